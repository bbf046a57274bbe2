//! Says which features fill a script that has grown too large.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::Templates;
use super::feature::Feature;
use super::feature::MANIFEST;
use super::render::Source;
use crate::base::text::printable;
use crate::script::{self, Options};

/// A statement that a loop wrote for a setting counts for the feature that declares the setting.
pub fn shares(templates: &Templates, owner: &str, source: &Source, options: &Options) -> String {
    let mut declarers = HashMap::new();
    for feature in &templates.features {
        for setting in feature.groups.iter().flat_map(|group| &group.settings) {
            declarers.insert(setting.name.as_str(), feature);
            if let Some(label) = &setting.label {
                declarers.insert(label.as_str(), feature);
            }
        }
    }

    let mut bytes_by_feature = BTreeMap::new();
    let mut total = 0;
    for size in script::statement_sizes(&source.text, options) {
        let file = source.file_at(size.offset);
        let writer = templates.features.iter().find(|feature| file.starts_with(&feature.folder));
        let declarer = source.values_in_line(size.offset).find_map(|value| declarers.get(value));
        let name =
            declarer.copied().or(writer).map_or("other files", |feature| place(templates, feature));
        *bytes_by_feature.entry(name).or_insert(0) += size.bytes;
        total += size.bytes;
    }

    let mut rows = Vec::from_iter(bytes_by_feature);
    rows.sort_by_key(|(_, bytes)| Reverse(*bytes));
    let mut lines = vec![format!("The script of {owner} needs {total} bytes. These fill it:")];
    for (name, bytes) in rows {
        lines.push(format!("{bytes:>8}  {}", printable(name)));
    }
    lines.push("Move some of the work into a quest of its own, or declare fewer settings.".into());
    lines.join("\n")
}

/// The feature's manifest, as errors name it.
fn place<'t>(templates: &'t Templates, feature: &'t Feature) -> &'t str {
    let manifest = templates.files.get(&format!("{}{MANIFEST}", feature.folder));
    manifest.map_or(&feature.folder, |file| &file.place)
}
