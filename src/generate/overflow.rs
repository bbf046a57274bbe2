//! Explains a script that has grown too large, by the bytes that each feature puts into it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::feature::Feature;
use super::render::ScriptSource;
use super::templates::Templates;
use crate::base::text::printable;
use crate::script::{self, Options};

/// Returns a table of the features in the script of the record `owner`, the largest first.
pub fn explain(
    templates: &Templates,
    owner: &str,
    source: &ScriptSource,
    options: &Options,
) -> String {
    let mut rows: Vec<(&str, usize)> =
        bytes_by_feature(&templates.features, source, options).into_iter().collect();
    rows.sort_by_key(|(_, bytes)| Reverse(*bytes));
    let total: usize = rows.iter().map(|(_, bytes)| bytes).sum();

    let mut lines = vec![format!("The script of {owner} needs {total} bytes. These fill it:")];
    for (place, bytes) in rows {
        lines.push(format!("{bytes:>8}  {}", printable(place)));
    }
    lines.push("Move some of the work into a quest of its own, or declare fewer settings.".into());
    lines.join("\n")
}

/// Adds up the sizes of the statements, by the path of their feature's `feature.toml`.
fn bytes_by_feature<'f>(
    features: &'f [Feature],
    source: &ScriptSource,
    options: &Options,
) -> BTreeMap<&'f str, usize> {
    let feature_of_setting = features_by_setting(features);
    let mut bytes_by_place = BTreeMap::new();
    for statement in script::statement_sizes(&source.text, options) {
        // A statement that a template's loop wrote for a setting is charged to the feature that
        // declares the setting. Every other statement is charged to the feature whose file has it.
        let values = source.values_in_line(statement.offset);
        let by_setting = values.iter().find_map(|value| feature_of_setting.get(value).copied());
        let (template, _) = source.origin_of(statement.offset..statement.offset);
        let by_file = features.iter().find(|feature| template.starts_with(&feature.folder));
        let place = match by_setting.or(by_file) {
            Some(feature) => feature.place.as_str(),
            None => "other files",
        };
        *bytes_by_place.entry(place).or_insert(0) += statement.bytes;
    }
    bytes_by_place
}

/// Returns the feature that declares each setting, by the setting's name and by its label.
fn features_by_setting(features: &[Feature]) -> HashMap<&str, &Feature> {
    let mut by_setting = HashMap::new();
    for feature in features {
        for setting in feature.groups.iter().flat_map(|group| &group.settings) {
            by_setting.insert(setting.name.as_str(), feature);
            if let Some(label) = &setting.label {
                by_setting.insert(label.as_str(), feature);
            }
        }
    }
    by_setting
}
