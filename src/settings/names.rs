//! The settings that this folder knows by name. All others are only rows of the table.
//!
//! A user's own copy of `core` may lack any of them.

/// This setting is 1 if the game works out the derived settings, and 0 if it takes them as given.
pub const MODE: &str = "mode";
pub const FATIGUE_BURN: &str = "fatigueBurn";
/// The derived settings are worked out from these three.
pub const SIMPLE: [&str; 3] = [FATIGUE_BURN, "encumbMult", "runMult"];

pub const WALK_COST: &str = "fFatigueWalkBase";
pub const RUN_COST: &str = "fFatigueRunBase";
pub const RETURN_BASE: &str = "fFatigueReturnBase";
pub const RETURN_MULT: &str = "fFatigueReturnMult";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_core_declares_every_name() {
        let core = include_str!("../../templates/core/feature.toml");
        let others = [MODE, WALK_COST, RUN_COST, RETURN_BASE, RETURN_MULT];
        for name in SIMPLE.into_iter().chain(others) {
            assert!(core.contains(&format!("name = \"{name}\"")), "{name}");
        }
    }
}
