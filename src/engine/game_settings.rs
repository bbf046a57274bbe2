//! The engine's settings, as they stand in memory.

use crate::base::number::single;
use crate::plugin::vanilla;

macro_rules! game_settings {
    ($($field:ident = $name:literal,)*) => {
        /// Those that the model reads are fields. The rest are only kept.
        #[derive(Clone, Debug, Default)]
        pub struct GameSettings {
            $(pub $field: f64,)*
            others: Vec<(&'static str, f64)>,
        }

        impl GameSettings {
            /// Nothing for a name that the engine does not have, or that we do not know.
            fn slot(&mut self, name: &str) -> Option<&mut f64> {
                $(if name.eq_ignore_ascii_case($name) { return Some(&mut self.$field); })*
                let other = self.others.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name));
                other.map(|(_, value)| value)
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
    jump_expert = "fPerkJumpFatigueExpertMult",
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
    force_base = "fFatigueBase",
    force_mult = "fFatigueMult",
    fist_base = "fHandFatigueDamageBase",
    fist_mult = "fHandFatigueDamageMult",
    novice = "fPerkAthleticsNoviceFatigueMult",
    apprentice = "fPerkAthleticsApprenticeFatigueMult",
    journeyman = "fPerkAthleticsJourneymanFatigueMult",
    expert = "fPerkAthleticsExpertFatigueMult",
    master = "fPerkAthleticsMasterFatigueMult",
    weight_per_strength = "fActorStrengthEncumbranceMult",
    walk_min = "fMoveCharWalkMin",
    walk_max = "fMoveCharWalkMax",
    creature_walk_min = "fMoveCreatureWalkMin",
    creature_walk_max = "fMoveCreatureWalkMax",
    sheathed = "fMoveNoWeaponMult",
    run_speed = "fMoveRunMult",
    run_speed_athletics = "fMoveRunAthleticsMult",
    swim_speed = "fMoveSwimRunBase",
    swim_speed_athletics = "fMoveSwimRunAthleticsMult",
    jump_height_min = "fJumpHeightMin",
    jump_height_max = "fJumpHeightMax",
}

impl GameSettings {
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
        self.slot(name).copied()
    }

    /// Whether there is such a setting.
    pub fn set(&mut self, name: &str, value: f64) -> bool {
        let stored =
            if name.starts_with(['i', 'I']) { value.trunc() } else { single(value).into() };
        self.slot(name).map(|slot| *slot = stored).is_some()
    }
}
