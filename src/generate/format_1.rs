//! Folders of templates as the first release wrote them. Each file replaces the one of its name
//! in a frozen copy of that release's, whose names and variables it relies on.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::identities::Identities;
use super::templates::{Files, SCRIPT, Templates, embedded_files, read_feature};
use crate::base::text::{excerpt, suggestion};
use crate::settings::ini::QUEST;
use crate::settings::{Resolved, Settings};

/// The CRC-32 of each file as it was released, where the copy has had a bug fixed since.
const FIXED_SINCE: [u32; 2] = [0x0CF6_9408, 0xF5DF_FD0E];

pub fn frozen_files() -> Files {
    embedded_files(include!(concat!(env!("OUT_DIR"), "/format_1.rs")), "")
}

impl Templates {
    pub fn format_1(theirs: Files) -> Result<Self> {
        let (mut files, mut changed) = (frozen_files(), Vec::new());
        for (name, file) in theirs {
            let Some(frozen) = files.get(&name) else {
                let scripts = files.keys().map(String::as_str).filter(|it| it.ends_with(SCRIPT));
                let hint =
                    suggestion(&name, scripts, "; move it into a feature's subfolder, or out");
                let (place, name) = (file.place, excerpt(&name));
                bail!("{place} would be ignored, because no template is called `{name}`{hint}");
            };
            // A file that the user never changed gets the fixes.
            let text = file.text.replace("\r\n", "\n");
            if text != frozen.text && !FIXED_SINCE.contains(&crc32fast::hash(text.as_bytes())) {
                changed.push(name.clone());
                files.insert(name, file);
            }
        }
        Ok(Self {
            features: vec![read_feature(&files, String::new())?.1],
            identities: Identities::frozen(&files)?,
            files: Arc::new(files),
            changed_in_format_1: Some(changed),
            ..Self::built_in()?
        })
    }

    /// The settings that these scripts have, in their order.
    pub(super) fn settings_in<'s>(&self, settings: &'s Settings) -> Vec<Resolved<'s>> {
        if self.changed_in_format_1.is_none() {
            return settings.iter().collect();
        }
        let listed = self.identities.variables(QUEST);
        let known = listed.iter().filter_map(|(name, _)| settings.table.named(name));
        known.map(|setting| settings.of(setting)).collect()
    }

    pub(super) fn format_1_warning(&self, settings: &Settings) -> Option<String> {
        let changed = self.changed_in_format_1.as_ref()?;
        let applied = self.settings_in(settings);
        let is_applied = |name: &str| applied.iter().any(|it| it.setting.name == name);
        let too_new = settings.iter().filter(|it| it.is_changed() && !is_applied(&it.setting.name));
        let too_new: Vec<&str> = too_new.map(|it| &*it.setting.name).collect();
        let mut warning = format!(
            "these templates are of format 1, so they build on a frozen copy of the first release's \
             scripts and get no new features. Files that differ from that copy: {}.",
            if changed.is_empty() { "none".to_owned() } else { changed.join(", ") }
        );
        if !too_new.is_empty() {
            warning += &format!(" Settings that are too new to apply: {}.", too_new.join(", "));
        }
        Some(warning + " To move on, run `rf-gen templates --out NEW` and make your changes there.")
    }
}
