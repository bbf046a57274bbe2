//! Loads a folder of templates in format 1, the layout that the first release of rf-gen wrote.
//!
//! Such a folder has its scripts at the top level, and no subfolders for features. Those scripts
//! rely on the names and variables of the first release's other scripts, so `compat/format-1/`
//! keeps a frozen copy of them all. Each of the user's files replaces the frozen file of its name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use super::copies::CopyIds;
use super::feature::Feature;
use super::file::{File, Files, SCRIPT_ENDING, has_ending};
use super::identities::Identities;
use super::language::Language;
use super::names::MAIN_QUEST;
use super::phrases::Phrases;
use super::templates::{Outdated, Templates};
use crate::base::files::{self, lower_case_name};
use crate::base::text::excerpt;
use crate::base::{Failure, Remedy};

/// The name and the text of each file of the frozen copy. The build script lists them.
const FROZEN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/format_1.rs"));

/// Two files of the frozen copy have had a bug fixed. These are the CRC-32s of their unfixed
/// versions, by which a user's unedited copy of either is recognised.
const CHECKSUMS_BEFORE_FIXES: [u32; 2] = [0x0CF6_9408, 0xF5DF_FD0E];

/// Returns the scripts at the top of `folder`. Only a folder of format 1 has any.
pub fn scripts_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = files::list(folder)?;
    paths.retain(|path| has_ending(&lower_case_name(path), SCRIPT_ENDING));
    Ok(paths)
}

pub fn is_format_of(user_files: &Files) -> bool {
    user_files.keys().any(|path| !path.contains('/') && has_ending(path, SCRIPT_ENDING))
}

pub fn has_script_named(name: &str) -> bool {
    FROZEN.iter().any(|(frozen_name, _)| *frozen_name == name)
}

/// Returns every script that a complete folder of format 1 has.
pub fn frozen_scripts() -> Files {
    let mut files = frozen_files();
    files.retain(|name, _| name.ends_with(SCRIPT_ENDING));
    files
}

fn frozen_files() -> Files {
    FROZEN.iter().map(|&(name, text)| (name.to_owned(), File::built_in(name, text))).collect()
}

impl Templates {
    pub fn format_1(user_files: Files) -> Result<Self> {
        let mut files = frozen_files();
        let mut changed_names = Vec::new();
        for (name, file) in user_files {
            let Some(frozen) = files.get(&name) else {
                bail!(replaces_nothing(&name, &file));
            };
            // If the user never edited a file, the frozen version is kept, because it has the bug
            // fixes.
            if is_changed(&file, frozen) {
                changed_names.push(name.clone());
                files.insert(name, file);
            }
        }

        let identities = Identities::read(&files)?;
        // Each setting that these scripts know is a variable of their main quest.
        let main_variables = identities.variables(MAIN_QUEST);
        let outdated = Outdated {
            applied_settings: main_variables.into_iter().map(|(name, _)| name).collect(),
            explanation: explanation(&changed_names),
            advice: "To move on, let `rf-gen templates` write a new folder, and make your changes \
                     there.",
        };
        Ok(Self {
            // The defaults and the ranges of the settings come from the current release.
            table: Self::built_in()?.table,
            features: vec![Feature::read(&files, "")?],
            files: Arc::new(files),
            copies: CopyIds::new(),
            identities,
            outdated: Some(outdated),
            warnings: Vec::new(),
            user_translations: Files::new(),
            language: Language::default(),
            phrases: Phrases::default(),
        })
    }
}

fn is_changed(file: &File, frozen: &File) -> bool {
    let text = file.text.replace("\r\n", "\n");
    let checksum = crc32fast::hash(text.as_bytes());
    text != frozen.text && !CHECKSUMS_BEFORE_FIXES.contains(&checksum)
}

fn replaces_nothing(name: &str, file: &File) -> Failure {
    let message = format!(
        "{} would be ignored, because no template is called `{}`",
        file.place,
        excerpt(name)
    );
    let remedy = Remedy::nearest(name, frozen_scripts().keys().map(String::as_str))
        .unwrap_or_else(|| "move it into a feature's subfolder, or out".into());
    Failure::new(message, remedy)
}

fn explanation(changed_names: &[String]) -> String {
    let changed =
        if changed_names.is_empty() { "none".to_owned() } else { changed_names.join(", ") };
    format!(
        "these templates are of format 1, so they build on a frozen copy of the first release's \
         scripts and get no new features. Files that differ from that copy: {changed}."
    )
}
