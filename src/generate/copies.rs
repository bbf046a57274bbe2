//! Builds several copies of a quest whose script would otherwise exceed the game's size limit.
//!
//! Some scripts have lines for every setting, and a user can add settings. Such a quest declares
//! `copies`, and each copy handles a share of the settings.

use std::collections::BTreeMap;

use super::declared::{CopyRule, Counted, DeclaredRecord, EditorId};
use super::feature::Feature;
use crate::settings::Table;

/// The editor IDs of each such quest's copies, by the ID that it was declared with.
pub type CopyIds = BTreeMap<String, Vec<String>>;

/// Replaces each quest that declares `copies` with as many copies as `table` calls for.
pub fn expand(features: &mut [Feature], table: &Table) -> CopyIds {
    let mut all_ids = CopyIds::new();
    for feature in features {
        for record in std::mem::take(&mut feature.records) {
            let DeclaredRecord::Quest { id, script, waits, copies: Some(rule), variables_of } =
                record
            else {
                feature.records.push(record);
                continue;
            };
            let ids = all_ids.entry(id.0.clone()).or_default();
            // All copies take the indexes of their variables from the same list in identities.toml.
            let variables_of = variables_of.unwrap_or_else(|| id.clone());
            for number in 1..=copies_needed(rule, table) {
                let copy_id = if number == 1 { id.0.clone() } else { format!("{}{number}", id.0) };
                ids.push(copy_id.clone());
                feature.records.push(DeclaredRecord::Quest {
                    id: EditorId(copy_id),
                    script: script.clone(),
                    waits,
                    copies: None,
                    variables_of: Some(variables_of.clone()),
                });
            }
        }
    }
    all_ids
}

/// Returns the index of `editor_id` among the copies of its quest, or 0 if it is not a copy.
pub fn position(all_ids: &CopyIds, editor_id: &str) -> usize {
    all_ids.values().find_map(|ids| ids.iter().position(|id| id == editor_id)).unwrap_or(0)
}

fn copies_needed(rule: CopyRule, table: &Table) -> usize {
    let count = match rule.of {
        Counted::Settings => table.all().count(),
        Counted::Labels => table.all().filter(|setting| setting.label.is_some()).count(),
    };
    if rule.above.is_some_and(|above| count <= above) {
        return 0;
    }
    count.div_ceil(rule.per.get()).max(1)
}
