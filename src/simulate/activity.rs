//! The things that a simulated actor can keep doing, such as running or casting spells.

use serde::{Deserialize, Serialize};

use crate::engine::{Actor, Direction, Posture, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    pub const ALL: [Self; 13] = [
        Self::Stand,
        Self::Sit,
        Self::Walk,
        Self::Run,
        Self::Swim,
        Self::Fight,
        Self::Ride,
        Self::Jump,
        Self::Sneak,
        Self::Backpedal,
        Self::Sprint,
        Self::Cast,
        Self::Shoot,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Stand => "stand",
            Self::Sit => "sit",
            Self::Walk => "walk",
            Self::Run => "run",
            Self::Swim => "swim",
            Self::Fight => "fight",
            Self::Ride => "ride",
            Self::Jump => "jump",
            Self::Sneak => "sneak",
            Self::Backpedal => "backpedal",
            Self::Sprint => "sprint",
            Self::Cast => "cast",
            Self::Shoot => "shoot",
        }
    }

    /// Makes the actor start this activity, and stop its previous one.
    ///
    /// The caller must provide the foe of a fight, the horse of a ride and the key of a sprint.
    pub fn begin(self, actor: &mut Actor) {
        use Activity::{Backpedal, Ride, Run, Shoot, Sit, Sneak, Sprint, Swim, Walk};
        actor.heading = match self {
            Walk | Run | Swim | Ride | Sneak | Sprint => Some(Direction::Forward),
            Backpedal => Some(Direction::Backward),
            _ => None,
        };
        actor.is_running = matches!(self, Run | Swim | Ride | Backpedal | Sprint);
        actor.is_sneaking = self == Sneak;
        if self == Shoot {
            actor.has_weapon_out = true;
        }
        actor.posture = match (self, actor.posture) {
            (Swim, _) => Posture::Swimming,
            (Sit, _) => Posture::Seated,
            (_, Posture::Swimming | Posture::Seated) => Posture::Standing,
            (_, unchanged) => unchanged,
        };
    }

    /// Starts the next jump, spell or shot, if the actor is ready. Call this before each frame.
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
