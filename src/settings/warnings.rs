//! Warns of combinations of values that are allowed, but that the user is unlikely to want.

use super::formula::Values;
use super::names::{FATIGUE_BURN, RETURN_BASE, RETURN_MULT, RUN_COST, WALK_COST};
use super::table::Table;
use crate::base::number::rounded;

/// Returns the warnings about the final `values`, of which the user gave those in `overrides`.
pub fn about(table: &Table, values: &Values, overrides: &Values) -> Vec<String> {
    let mut warnings = Vec::new();
    if let Some(&walk_cost) = values.get(WALK_COST)
        && let Some(&run_cost) = values.get(RUN_COST)
        && walk_cost > run_cost
    {
        warnings.push(format!(
            "walking costs more than running ({} against {} a second), as it does at a runMult \
             under about 2.52",
            rounded(walk_cost, 2),
            rounded(run_cost, 2)
        ));
    }
    if values.get(RETURN_BASE) == Some(&0.0) && values.get(RETURN_MULT) == Some(&0.0) {
        warnings.push(format!(
            "{RETURN_BASE} and {RETURN_MULT} are both 0, so fatigue never returns by itself"
        ));
    }
    for setting in table.all() {
        let name = &setting.name;
        let is_changed = overrides.get(name).is_some_and(|&value| !setting.is_default(value));
        if is_changed && name.starts_with("fAIPowerAttack") {
            let working_name = name.replace("fAI", "fAIDefault");
            warnings.push(format!(
                "{name} does nothing, because the game never reads it; set {working_name}"
            ));
        }
    }
    if overrides.contains_key(FATIGUE_BURN) && values.get(FATIGUE_BURN) != values.get(RUN_COST) {
        warnings.push(format!(
            "{RUN_COST} is overridden, so {FATIGUE_BURN} no longer sets the cost of moving"
        ));
    }
    warnings
}
