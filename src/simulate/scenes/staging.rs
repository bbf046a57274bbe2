//! The caller's options for playing a scene, as opposed to what the scene's own file says.

use crate::simulate::character::Character;
use crate::simulate::character_file::Traits;

/// All actors stand still for this many seconds before the scene's clock starts, so that the mod
/// has started.
pub const SETTLING_SECONDS: f64 = 15.0;
pub const USUAL_FRAME_RATE: f64 = 20.0;

#[derive(Clone, Debug, Default)]
pub struct Staging {
    pub seed: u64,
    /// This character takes the place of the scene's player.
    pub player: Option<Character>,
    /// These values are applied to the player last, after any replacement by `player`.
    pub player_traits: Traits,
    /// This overrides the scene's own frame rate.
    pub frame_rate: Option<f64>,
    /// Each actor's attributes, load and health are changed at random by up to this share.
    pub spread: f32,
    /// These script expressions are sampled throughout the first run.
    pub traces: Vec<String>,
}

impl Staging {
    /// Returns the character who plays in place of the scene's own player.
    pub(super) fn draw_player(&self, own: Character, random: &mut fastrand::Rng) -> Character {
        let player = self.player.unwrap_or(own);
        self.player_traits.drawn_for(player, random)
    }

    /// Returns `character` with its values changed at random, by up to the share `spread`.
    pub(super) fn vary(&self, mut character: Character, random: &mut fastrand::Rng) -> Character {
        if self.spread == 0.0 {
            return character;
        }
        for value in [
            &mut character.strength,
            &mut character.endurance,
            &mut character.agility,
            &mut character.willpower,
            &mut character.speed,
            &mut character.luck,
            &mut character.athletics,
            &mut character.load,
            &mut character.max_health,
        ] {
            let factor = 1.0 + self.spread * (2.0 * random.f32() - 1.0);
            *value = (*value * factor).round();
        }
        character
    }
}
