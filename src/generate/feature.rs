//! One feature of the mod: a folder of scripts, and the `feature.toml` that describes it.
//!
//! A hook is a place in one feature's script where other features can add code. For the hook
//! `burn`, each feature's file `burn.obscript` is included at that place.

use anyhow::{Result, bail};
use serde::Deserialize;

use super::declared::{DeclaredRecord, SelfTestCheck, VanillaForm};
use super::file::{File, Files, SCRIPT_ENDING};
use crate::base::text::excerpt;
use crate::base::{Failure, Remedy};
use crate::script::ScriptKind;
use crate::settings::Group;

pub const MANIFEST: &str = "feature.toml";

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    /// The prefix of its files' paths, such as `needs/`.
    #[serde(skip)]
    pub folder: String,
    /// The path of its `feature.toml`, as error messages show it.
    #[serde(skip)]
    pub place: String,
    /// The name of a setting. While that setting is 0, the feature's `burn` and `pant` files do not
    /// run.
    pub switch: Option<String>,
    #[serde(default, rename = "group")]
    pub groups: Vec<Group>,
    #[serde(default, rename = "record")]
    pub records: Vec<DeclaredRecord>,
    #[serde(default)]
    pub vanilla: Vec<VanillaForm>,
    #[serde(default, rename = "check")]
    pub checks: Vec<SelfTestCheck>,
    /// The hooks that this feature's scripts provide for all features to add code to.
    #[serde(default)]
    pub hooks: Vec<String>,
    /// The variables of its scripts that other features may use.
    #[serde(default)]
    pub offers: Vec<String>,
}

/// A quest, an ability or a power, with the data needed to compile its script.
pub struct ScriptedRecord<'f> {
    pub id: &'f str,
    pub kind: ScriptKind,
    /// The path of the script's template.
    pub template: String,
    /// The record whose list in identities.toml numbers the variables. It is usually `id`.
    pub variables_of: &'f str,
}

impl Feature {
    /// Reads the feature whose files' paths start with `folder`.
    pub fn read(files: &Files, folder: &str) -> Result<Self> {
        let Some(manifest) = files.get(&format!("{folder}{MANIFEST}")) else {
            let first_file = files_below(files, folder).next();
            let place = first_file.map(|(_, file)| file.place.as_str()).unwrap_or_default();
            let folder = excerpt(folder);
            let message = format!(
                "{place} would be ignored, because the folder `{folder}` has no {MANIFEST}"
            );
            bail!(Failure::new(message, "add one"));
        };
        let mut feature: Self = manifest.parse_toml()?;
        feature.folder = folder.to_owned();
        feature.place = manifest.place.clone();
        feature.replace_quotes_in_labels();
        feature.check_scripts_exist(files)?;
        Ok(feature)
    }

    /// Yields its files, each with its path inside the feature's folder.
    pub fn files<'f>(&'f self, all: &'f Files) -> impl Iterator<Item = (&'f str, &'f File)> {
        files_below(all, &self.folder)
    }

    /// Returns the path of the feature's file for `hook`. The file may not exist.
    pub fn hook_path(&self, hook: &str) -> String {
        format!("{}{hook}{SCRIPT_ENDING}", self.folder)
    }

    pub fn scripted_records(&self) -> impl Iterator<Item = ScriptedRecord<'_>> {
        self.records.iter().filter_map(|record| self.as_scripted(record))
    }

    fn as_scripted<'f>(&self, record: &'f DeclaredRecord) -> Option<ScriptedRecord<'f>> {
        let (kind, id, script, variables_of) = match record {
            DeclaredRecord::Quest { id, script, variables_of, .. } => {
                (ScriptKind::Quest, id, script, variables_of.as_ref())
            }
            DeclaredRecord::Ability { id, script, variables_of, .. } => {
                (ScriptKind::MagicEffect, id, script, variables_of.as_ref())
            }
            DeclaredRecord::Power { id, script, .. } => (ScriptKind::MagicEffect, id, script, None),
            _ => return None,
        };
        Some(ScriptedRecord {
            id: &id.0,
            kind,
            template: format!("{}{}", self.folder, script.to_lowercase()),
            variables_of: &variables_of.unwrap_or(id).0,
        })
    }

    /// Refuses a file at the top of the folder that nothing would ever read. `hooks` lists the
    /// hooks of every feature.
    pub fn check_all_files_are_used(&self, files: &Files, hooks: &[&str]) -> Result<()> {
        let mut used: Vec<String> = Vec::new();
        for hook in hooks {
            used.push(format!("{hook}{SCRIPT_ENDING}"));
        }
        for record in self.scripted_records() {
            used.push(record.template.replacen(&self.folder, "", 1));
        }
        used.push(MANIFEST.to_owned());

        for (name, file) in self.files(files) {
            let is_in_subfolder = name.contains('/');
            if is_in_subfolder || used.iter().any(|known| known == name) {
                continue;
            }
            let message = format!(
                "{} would be ignored, because it is not a hook or the script of a record",
                file.place
            );
            let remedy = Remedy::nearest(name, used.iter().map(String::as_str))
                .unwrap_or_else(|| "move it into a subfolder to include it".into());
            bail!(Failure::new(message, remedy));
        }
        Ok(())
    }

    fn check_scripts_exist(&self, files: &Files) -> Result<()> {
        for record in self.scripted_records() {
            if !files.contains_key(&record.template) {
                let message = format!("{}: the script of {} is missing", self.place, record.id);
                let remedy = format!(
                    "add {}. `script` is the name of a file in the feature's folder",
                    excerpt(&record.template)
                );
                bail!(Failure::new(message, remedy));
            }
        }
        Ok(())
    }

    /// A label becomes a string in a script, which cannot hold a double quote. Earlier releases
    /// accepted such labels, so the quotes are replaced instead of causing an error.
    fn replace_quotes_in_labels(&mut self) {
        for setting in self.groups.iter_mut().flat_map(|group| &mut group.settings) {
            if let Some(label) = &mut setting.label {
                *label = label.replace('"', "'");
            }
        }
    }
}

fn files_below<'f>(files: &'f Files, folder: &'f str) -> impl Iterator<Item = (&'f str, &'f File)> {
    // The paths are sorted, so those that start with `folder` stand together.
    let from_folder = files.range(folder.to_owned()..);
    from_folder.map_while(move |(path, file)| Some((path.strip_prefix(folder)?, file)))
}
