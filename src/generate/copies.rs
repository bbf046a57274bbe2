//! Quests whose work grows with the number of settings, and is shared among copies of them.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use serde::Deserialize;

use super::feature::{Declared, EditorId, Feature};
use crate::settings::Table;

/// The editor IDs of each such quest's copies, by the ID that it was declared with.
pub type CopyIds = BTreeMap<String, Vec<String>>;

/// One copy for each `per` things that are counted, and none while there are at most `above`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Copies {
    per: NonZeroUsize,
    of: Counted,
    above: Option<usize>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Counted {
    Settings,
    Labels,
}

impl Copies {
    fn needed(self, table: &Table) -> usize {
        let count = match self.of {
            Counted::Settings => table.all().count(),
            Counted::Labels => table.all().filter(|setting| setting.label.is_some()).count(),
        };
        if self.above.is_some_and(|above| count <= above) {
            return 0;
        }
        count.div_ceil(self.per.get()).max(1)
    }
}

/// Puts its copies in the place of each quest that asks for them.
pub fn expand(features: &mut [Feature], table: &Table) -> CopyIds {
    let mut all_ids = CopyIds::new();
    for feature in features {
        for record in std::mem::take(&mut feature.records) {
            let Declared::Quest { id, script, waits, copies: Some(copies), variables_of } = record
            else {
                feature.records.push(record);
                continue;
            };
            let ids = all_ids.entry(id.0.clone()).or_default();
            for number in 1..=copies.needed(table) {
                let copy_id = if number == 1 { id.0.clone() } else { format!("{}{number}", id.0) };
                ids.push(copy_id.clone());
                feature.records.push(Declared::Quest {
                    id: EditorId(copy_id),
                    script: script.clone(),
                    waits,
                    copies: None,
                    variables_of: Some(variables_of.as_ref().unwrap_or(&id).clone()),
                });
            }
        }
    }
    all_ids
}

/// Which copy `editor_id` is, from 0. A record without copies is its own first.
pub fn position(all_ids: &CopyIds, editor_id: &str) -> usize {
    all_ids.values().find_map(|ids| ids.iter().position(|id| id == editor_id)).unwrap_or(0)
}
