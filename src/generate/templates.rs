//! The mod as text: all its features, with their settings and scripts, ready to be built.
//!
//! Here a user's features are merged with the built-in ones, and all are checked together. The
//! feature `core` is always on, and the others add their code to its scripts.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::copies::{self, CopyIds};
use super::feature::{Feature, MANIFEST, ScriptedRecord};
use super::file::{self, Files, built_in_file, built_in_files};
use super::identities::Identities;
use super::language::{LANGUAGES_FOLDER, Language};
use super::names::{CHOICES_QUEST, CORE};
use super::phrases::Phrases;
use super::{feature_limits, labels, no_effect, private_variables};
use crate::settings::{Resolved, Settings, Table};

/// The file that lists the features in the order in which their scripts run.
const ORDER_FILE: &str = "features.toml";

#[derive(Clone, Debug)]
pub struct Templates {
    pub table: Arc<Table>,
    pub(super) files: Arc<Files>,
    /// The features, in the order in which their scripts run.
    pub(super) features: Vec<Feature>,
    pub(super) copies: CopyIds,
    pub(super) identities: Identities,
    /// This is `Some` if the scripts come from an earlier release, and so lack the newer settings.
    pub(super) outdated: Option<Outdated>,
    /// The warnings that every build gives, whatever its settings are.
    pub(super) warnings: Vec<String>,
    pub(super) user_translations: Files,
    pub(super) language: Language,
    pub(super) phrases: Phrases,
}

/// Describes scripts from an earlier release, which lack the newer settings.
#[derive(Clone, Debug)]
pub struct Outdated {
    /// The settings that the scripts have, in the scripts' order.
    pub applied_settings: Vec<String>,
    /// The start of the warning that each build gives.
    pub explanation: String,
    /// The end of that warning.
    pub advice: &'static str,
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Order {
    features: Vec<String>,
}

impl Templates {
    pub fn built_in() -> Result<Self> {
        Self::with(Files::new())
    }

    /// Adds a user's features to the built-in ones. A user's folder replaces the whole built-in
    /// folder of its name. If the user has a `core` folder, no built-in feature is used at all.
    pub fn with(mut user_files: Files) -> Result<Self> {
        let user_translations = take_translations(&mut user_files);
        let built_in = built_in_files("");
        let order = running_order(&user_files, &built_in)?;
        let identities = Identities::read(&built_in)?.with_user_lists(&user_files)?;
        let files = laid_over(built_in, user_files);
        let (mut features, table) = read_features(&files, &order)?;

        let hooks: Vec<&str> =
            features.iter().flat_map(|feature| &feature.hooks).map(String::as_str).collect();
        for feature in &features {
            feature.check_all_files_are_used(&files, &hooks)?;
        }
        let copies = copies::expand(&mut features, &table);
        feature_limits::check(&features, "with the copies of their quests,")?;

        let templates = Self {
            table: Arc::new(table),
            warnings: warnings_about(&features, &files, &user_translations),
            files: Arc::new(files),
            features,
            copies,
            identities,
            outdated: None,
            user_translations,
            language: Language::default(),
            phrases: Phrases::default(),
        };
        if templates.has_menu() {
            labels::check(&templates.features)?;
        }
        Ok(templates)
    }

    /// Translates what the player reads. A user's file for `language` adds to the built-in one.
    pub fn in_language(mut self, language: Language) -> Result<Self> {
        let path = language.file_path();
        if let Some(built_in) = built_in_file(&path) {
            self.phrases.add_file(&built_in, language)?;
        }
        if let Some(from_user) = self.user_translations.get(&path) {
            self.phrases.add_file(from_user, language)?;
        }
        self.language = language;
        Ok(self)
    }

    pub(super) fn scripted_records(&self) -> impl Iterator<Item = ScriptedRecord<'_>> {
        self.features.iter().flat_map(Feature::scripted_records)
    }

    /// Whether the templates have the quest that applies the player's choices from an in-game menu.
    pub(super) fn has_menu(&self) -> bool {
        self.scripted_records().any(|record| record.id == CHOICES_QUEST)
    }

    pub(super) fn has_user_files(&self) -> bool {
        file::has_user_files(&self.files)
    }

    /// Returns those of `settings` that the scripts have, in the scripts' order.
    pub(super) fn applied_settings<'s>(&self, settings: &'s Settings) -> Vec<Resolved<'s>> {
        let Some(outdated) = &self.outdated else {
            return settings.iter().collect();
        };
        let known = outdated.applied_settings.iter().filter_map(|name| settings.table.named(name));
        known.map(|setting| settings.of(setting)).collect()
    }

    /// Returns the warnings of a build with `settings`, apart from the compiler's.
    pub(super) fn warnings_for(&self, settings: &Settings) -> Vec<String> {
        let mut warnings = self.warnings.clone();
        if let Some(outdated) = &self.outdated {
            warnings.push(outdated.warning(settings));
        }
        warnings
            .extend(no_effect::scripts_that_ignore_left_alone(&settings.left_alone(), &self.files));
        warnings
    }
}

impl Outdated {
    fn warning(&self, settings: &Settings) -> String {
        let mut too_new = Vec::new();
        for resolved in settings.iter().filter(Resolved::is_changed) {
            let name = resolved.setting.name.as_str();
            if !self.applied_settings.iter().any(|applied| applied.eq_ignore_ascii_case(name)) {
                too_new.push(name);
            }
        }
        let mut warning = self.explanation.clone();
        if !too_new.is_empty() {
            warning += &format!(" Settings that are too new to apply: {}.", too_new.join(", "));
        }
        format!("{warning} {}", self.advice)
    }
}

/// Removes the translations from `files` and returns them. If their folder has a `feature.toml`, it
/// is a user's feature of the same name, and is left alone.
fn take_translations(files: &mut Files) -> Files {
    let folder = format!("{LANGUAGES_FOLDER}/");
    if files.contains_key(&format!("{folder}{MANIFEST}")) {
        return Files::new();
    }
    files.extract_if(.., |path, _| path.starts_with(&folder)).collect()
}

/// Returns the features' names in running order: the core, then those in the user's [`ORDER_FILE`],
/// then those in the built-in one.
fn running_order(user_files: &Files, built_in: &Files) -> Result<Vec<String>> {
    let mut order = vec![CORE.to_owned()];
    for files in [user_files, built_in] {
        if let Some(file) = files.get(ORDER_FILE) {
            order.extend(file.parse_toml::<Order>()?.features);
        }
    }
    Ok(order)
}

/// Returns the user's files, and the files of each built-in feature that the user has not replaced.
fn laid_over(built_in: Files, user_files: Files) -> Files {
    let replaced = top_folders(&user_files);
    if replaced.contains(CORE) {
        return user_files;
    }
    let mut files = built_in;
    files.retain(|path, _| {
        top_folder(path)
            .is_some_and(|folder| folder != LANGUAGES_FOLDER && !replaced.contains(folder))
    });
    files.extend(user_files);
    files
}

/// Reads each folder as a feature, and gathers their settings. A folder that `order` does not list
/// comes last.
fn read_features(files: &Files, order: &[String]) -> Result<(Vec<Feature>, Table)> {
    let mut folders: Vec<&str> = top_folders(files).into_iter().collect();
    folders.sort_by_cached_key(|folder| {
        let position = order.iter().position(|name| name.eq_ignore_ascii_case(folder));
        position.unwrap_or(order.len())
    });

    let mut features = Vec::new();
    let mut table = Table::default();
    for folder in folders {
        let feature = Feature::read(files, &format!("{folder}/"))?;
        let place = feature.place.clone();
        features.push(feature);
        // The limits come first, because adding too many settings would take long.
        feature_limits::check(&features, &format!("{place}:"))?;
        if let Some(feature) = features.last_mut() {
            add_settings(feature, &mut table).context(place)?;
        }
    }
    Ok((features, table))
}

/// Adds the feature's settings to `table`, and corrects the letter case of its `switch`, which is
/// the name of a setting.
fn add_settings(feature: &mut Feature, table: &mut Table) -> Result<()> {
    for group in &feature.groups {
        table.add(group.clone())?;
    }
    if let Some(switch) = &mut feature.switch {
        *switch = table.find(switch)?.name.clone();
    }
    Ok(())
}

fn warnings_about(features: &[Feature], files: &Files, user_translations: &Files) -> Vec<String> {
    let mut warnings = Vec::new();
    // Searching the scripts takes time, and the built-in ones have nothing to warn of.
    if file::has_user_files(files) {
        warnings.extend(private_variables::warnings(features, files));
        warnings.extend(no_effect::ignored_switches(features, files));
    }
    warnings.extend(no_effect::unread_translations(user_translations));
    warnings
}

fn top_folders(files: &Files) -> BTreeSet<&str> {
    files.keys().filter_map(|path| top_folder(path)).collect()
}

fn top_folder(path: &str) -> Option<&str> {
    let (folder, _) = path.split_once('/')?;
    Some(folder)
}
