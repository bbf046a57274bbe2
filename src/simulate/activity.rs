//! What an actor can keep doing, frame after frame.

use serde::{Deserialize, Serialize};

use crate::engine::{Actor, Direction, Posture, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Activity {
    Stand,
    Sit,
    Walk,
    Run,
    Swim,
    Fight,
    Ride,
    Jump,
    Sneak,
    Backpedal,
    Sprint,
    Cast,
    Shoot,
}

impl Activity {
    /// Takes the place of the actor's last activity. The foe of a fight, the horse of a ride and
    /// the key of a sprint are the caller's to give.
    pub fn begin(self, actor: &mut Actor) {
        use Activity::{Backpedal, Ride, Run, Sit, Sneak, Sprint, Swim, Walk};
        actor.heading = match self {
            Walk | Run | Swim | Ride | Sneak | Sprint => Some(Direction::Forward),
            Backpedal => Some(Direction::Backward),
            _ => None,
        };
        actor.is_running = matches!(self, Run | Swim | Ride | Backpedal | Sprint);
        actor.is_sneaking = self == Sneak;
        actor.has_weapon_out |= self == Self::Shoot;
        actor.posture = match (self, actor.posture) {
            (Swim, _) => Posture::Swimming,
            (Sit, _) => Posture::Seated,
            (_, Posture::Swimming | Posture::Seated) => Posture::Standing,
            (_, other) => other,
        };
    }

    /// Call this before each frame.
    pub fn keep_up(self, world: &mut World, actor: usize) {
        match self {
            Self::Jump if world[actor].can_jump() => {
                let settings = world.settings.clone();
                world[actor].jump(&settings);
            }
            Self::Cast => world[actor].cast(),
            Self::Shoot => world[actor].shoot(),
            _ => {}
        }
    }
}
