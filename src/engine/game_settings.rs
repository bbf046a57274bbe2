//! The game's numeric settings, such as `fFatigueRunBase`, which plugins and scripts may change.

use crate::base::number::single;
use crate::plugin::vanilla;

/// Declares `GameSettings` with a field for each setting, and a way to find that field by name.
macro_rules! game_settings {
    ($($field:ident = $name:literal,)*) => {
        /// Each setting that the model's formulas read is a field.
        #[derive(Clone, Debug, Default)]
        pub struct GameSettings {
            $(pub $field: f64,)*
            /// The remaining settings, by name. Scripts can read and set them, but no formula here
            /// uses them.
            others: Vec<(&'static str, f64)>,
        }

        impl GameSettings {
            /// Returns `None` for a name that the model does not know.
            fn find_mut(&mut self, name: &str) -> Option<&mut f64> {
                $(
                    if name.eq_ignore_ascii_case($name) {
                        return Some(&mut self.$field);
                    }
                )*
                let mut others = self.others.iter_mut();
                let (_, value) = others.find(|(known, _)| known.eq_ignore_ascii_case(name))?;
                Some(value)
            }
        }
    };
}

game_settings! {
    return_base = "fFatigueReturnBase",
    return_mult = "fFatigueReturnMult",
    run_base = "fFatigueRunBase",
    run_mult = "fFatigueRunMult",
    jump_base = "fFatigueJumpBase",
    jump_mult = "fFatigueJumpMult",
    jump_mult_expert = "fPerkJumpFatigueExpertMult",
    attack_base = "fFatigueAttackWeaponBase",
    attack_mult = "fFatigueAttackWeaponMult",
    cast_base = "fFatigueCastBase",
    cast_mult = "fFatigueCastMult",
    bow_per_second = "fMarksmanFatigueBurnPerSecond",
    bow_per_shot = "fMarksmanFatigueBurnPerShot",
    power_attack_cost = "fPowerAttackFatiguePenalty",
    power_attack_chance = "iAIDefaultPowerAttackChance",
    power_attack_base = "fAIDefaultPowerAttackFatigueBase",
    power_attack_mult = "fAIDefaultPowerAttackFatigueMult",
    dodge_chance = "iAIDefaultDodgeChance",
    dodge_base = "fAIDefaultDodgeFatigueBase",
    dodge_mult = "fAIDefaultDodgeFatigueMult",
    block_base = "fFatigueBlockBase",
    block_mult = "fFatigueBlockMult",
    block_skill_base = "fFatigueBlockSkillBase",
    block_skill_mult = "fFatigueBlockSkillMult",
    fatigue_factor_base = "fFatigueBase",
    fatigue_factor_mult = "fFatigueMult",
    fist_base = "fHandFatigueDamageBase",
    fist_mult = "fHandFatigueDamageMult",
    run_mult_novice = "fPerkAthleticsNoviceFatigueMult",
    run_mult_apprentice = "fPerkAthleticsApprenticeFatigueMult",
    run_mult_journeyman = "fPerkAthleticsJourneymanFatigueMult",
    run_mult_expert = "fPerkAthleticsExpertFatigueMult",
    run_mult_master = "fPerkAthleticsMasterFatigueMult",
    weight_per_strength = "fActorStrengthEncumbranceMult",
    walk_min = "fMoveCharWalkMin",
    walk_max = "fMoveCharWalkMax",
    creature_walk_min = "fMoveCreatureWalkMin",
    creature_walk_max = "fMoveCreatureWalkMax",
    sheathed_speed_mult = "fMoveNoWeaponMult",
    run_speed = "fMoveRunMult",
    run_speed_athletics = "fMoveRunAthleticsMult",
    swim_speed = "fMoveSwimRunBase",
    swim_speed_athletics = "fMoveSwimRunAthleticsMult",
    jump_height_min = "fJumpHeightMin",
    jump_height_max = "fJumpHeightMax",
}

impl GameSettings {
    /// Returns the settings of the game without any mod.
    pub fn vanilla() -> Self {
        let mut settings = Self::default();
        for vanilla in vanilla::settings() {
            if !settings.set(vanilla.name, vanilla.value) {
                settings.others.push((vanilla.name, vanilla.value));
            }
        }
        settings
    }

    pub fn get(&mut self, name: &str) -> Option<f64> {
        self.find_mut(name).copied()
    }

    /// Stores `value` as the game would. Returns `false` if there is no such setting.
    pub fn set(&mut self, name: &str, value: f64) -> bool {
        let Some(setting) = self.find_mut(name) else { return false };
        // The first letter of a setting's name gives its type.
        let is_integer = name.starts_with(['i', 'I']);
        *setting = if is_integer { value.trunc() } else { single(value).into() };
        true
    }
}
