//! The mod as text: its features, built in or a user's, with their settings and scripts.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use serde::de::DeserializeOwned;

use super::copies::{self, CopyIds};
use super::feature::{Feature, check_counts};
use super::identities::Identities;
use super::labels;
use super::language::{LANGUAGES, Language, Phrases};
use crate::base::text::{excerpt, printable, suggestion, with_plain_spaces};
use crate::script::is_declaration;
use crate::settings::Table;

pub const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/templates.rs"));
pub const SCRIPT: &str = ".obscript";
pub const MANIFEST: &str = "feature.toml";
pub const IDENTITIES: &str = "identities.toml";
const ORDER: &str = "features.toml";
const CORE: &str = "core";

#[derive(Clone, Debug)]
pub struct File {
    pub text: Cow<'static, str>,
    /// The file, as errors name it.
    pub place: String,
}

/// By their path in a folder of templates, in lower case and with `/` between the parts.
pub type Files = BTreeMap<String, File>;

#[derive(Clone, Debug)]
pub struct Templates {
    pub table: Arc<Table>,
    pub(super) files: Arc<Files>,
    /// In running order.
    pub(super) features: Vec<Feature>,
    pub(super) copies: CopyIds,
    pub(super) identities: Identities,
    /// For a folder of format 1, its files that differ from the frozen copy.
    pub(super) changed_in_format_1: Option<Vec<String>>,
    pub(super) own_languages: Files,
    pub(super) language: Language,
    pub(super) phrases: Phrases,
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

    /// Each of the user's folders is added, or replaces ours whole. With a core, they are all.
    pub fn with(theirs: Files) -> Result<Self> {
        // A folder of that name with a manifest is a feature.
        let is_feature = theirs.contains_key(&format!("{LANGUAGES}/{MANIFEST}"));
        let (own_languages, theirs): (Files, Files) = theirs
            .into_iter()
            .partition(|(path, _)| !is_feature && path.starts_with(&format!("{LANGUAGES}/")));
        let mut files = built_in_files("");
        let mut order = vec![CORE.to_owned()];
        for file in [&theirs, &files].into_iter().filter_map(|files| files.get(ORDER)) {
            order.extend(file.parse::<Order>()?.features);
        }
        let identities = Identities::new(&files, &theirs)?;

        let replaced = folders(&theirs);
        let stays = |folder: &str| {
            folder != LANGUAGES && !replaced.contains(folder) && !replaced.contains(CORE)
        };
        files.retain(|path, _| path.split_once('/').is_some_and(|(folder, _)| stays(folder)));
        files.extend(theirs);
        let mut names = Vec::from_iter(folders(&files));
        names.sort_by_cached_key(|name| {
            order.iter().position(|it| it.eq_ignore_ascii_case(name)).unwrap_or(order.len())
        });

        let (mut table, mut features) = (Table::default(), Vec::new());
        for name in names {
            let (manifest, feature) = read_feature(&files, format!("{name}/"))?;
            features.push(feature);
            check_counts(&features).map_err(|it| anyhow!("{}: {it}", manifest.place))?;
            let Some(feature) = features.last_mut() else { continue };
            let added = feature.groups.iter().cloned().try_for_each(|group| table.add(group));
            let switch =
                |()| feature.switch.as_ref().map(|it| Ok(table.find(it)?.name.clone())).transpose();
            feature.switch =
                added.and_then(switch).map_err(|failure| failure.at(&manifest.place))?;
        }
        let (table, files) = (Arc::new(table), Arc::new(files));
        let mut templates = Self {
            table,
            files,
            features,
            copies: CopyIds::new(),
            identities,
            changed_in_format_1: None,
            own_languages,
            language: Language::default(),
            phrases: Phrases::default(),
        };
        templates.features.iter().try_for_each(|feature| templates.check_names(feature))?;
        templates.copies = copies::expand(&mut templates.features, &templates.table);
        check_counts(&templates.features)
            .map_err(|fault| anyhow!("with the copies of their quests, {fault}"))?;
        labels::check(&templates)?;
        Ok(templates)
    }

    /// Whether a script makes the choices in a menu take effect.
    pub(super) fn has_menu(&self) -> bool {
        self.features.iter().flat_map(Feature::scripted).any(|(_, id, _)| id == "aaRFChoices")
    }

    /// Ours need none of the guards against a user's mistakes.
    pub(super) fn has_theirs(&self) -> bool {
        self.files.values().any(|file| matches!(file.text, Cow::Owned(_)))
    }

    pub(super) fn files_of<'t>(
        &'t self,
        feature: &'t Feature,
    ) -> impl Iterator<Item = (&'t str, &'t File)> {
        self.files
            .iter()
            .filter_map(|(path, file)| Some((path.strip_prefix(&feature.folder)?, file)))
    }

    /// A script at the top of a feature that is neither a hook nor a record's would never run.
    fn check_names(&self, feature: &Feature) -> Result<()> {
        let hooks =
            self.features.iter().flat_map(|it| &it.hooks).map(|hook| format!("{hook}{SCRIPT}"));
        let scripts = feature.scripted().map(|(.., path)| path.replacen(&feature.folder, "", 1));
        let known: Vec<String> = hooks.chain(scripts).chain([MANIFEST.to_owned()]).collect();
        for (name, file) in self.files_of(feature).filter(|(name, _)| !name.contains('/')) {
            if !known.iter().any(|it| it == name) {
                let remedy = "; move it into a subfolder to include it";
                let hint = suggestion(name, known.iter().map(String::as_str), remedy);
                let place = &file.place;
                bail!(
                    "{place} would be ignored, because it is not a hook or the script of a record{hint}"
                );
            }
        }
        Ok(())
    }

    /// A warning for each use of a variable that the core does not offer, and so may drop.
    pub(super) fn private_uses(&self) -> Vec<String> {
        let Some((core, others)) = self.features.split_first().filter(|_| self.has_theirs()) else {
            return Vec::new();
        };
        let mut private = self.declared_by(core);
        private.retain(|name| !core.offers.iter().any(|it| it.eq_ignore_ascii_case(name)));
        let mut warnings = Vec::new();
        for feature in others {
            let own = self.declared_by(feature);
            for (_, file) in self.files_of(feature).filter(|(name, _)| name.ends_with(SCRIPT)) {
                let used: BTreeSet<String> = file.text.lines().flat_map(words).collect();
                warnings.extend(used.intersection(&private).filter(|it| !own.contains(*it)).map(|name| {
                    format!("{} uses `{name}`, which the core does not offer; a later release may change it", file.place)
                }));
            }
        }
        warnings
    }

    fn declared_by(&self, feature: &Feature) -> BTreeSet<String> {
        let lines = self.files_of(feature).flat_map(|(_, file)| file.text.lines());
        lines.filter(|line| is_declaration(line)).filter_map(|line| words(line).nth(1)).collect()
    }
}

impl File {
    /// Without a last line end, an included file would run into the next line of its parent.
    pub fn new(text: &str, place: String) -> Self {
        Self { text: format!("{}\n", text.trim_end()).into(), place }
    }

    pub(super) fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&with_plain_spaces(&self.text)).map_err(|error| {
            let short =
                |line: &str| console::truncate_str(&printable(line), 500, "...").into_owned();
            let lines: Vec<String> = error.to_string().lines().map(short).collect();
            anyhow!("{}: {}", self.place, lines.join("\n"))
        })
    }
}

/// Those below `folder`, by their path from there.
pub fn built_in_files(folder: &str) -> Files {
    embedded_files(BUILT_IN, folder)
}

pub fn embedded_files(texts: &[(&str, &'static str)], folder: &str) -> Files {
    let file = |&(path, text): &(&str, &'static str)| {
        let path = path.strip_prefix(folder)?;
        Some((path.to_owned(), File { text: text.into(), place: format!("{path} (built in)") }))
    };
    texts.iter().filter_map(file).collect()
}

pub(super) fn read_feature(files: &Files, folder: String) -> Result<(&File, Feature)> {
    let Some(manifest) = files.get(&format!("{folder}{MANIFEST}")) else {
        let place = files.range(folder.clone()..).next().map_or("", |(_, file)| &file.place);
        let folder = excerpt(&folder);
        bail!("{place} would be ignored, because the folder `{folder}` has no {MANIFEST}; add one");
    };
    let mut feature = Feature { folder, ..manifest.parse()? };
    labels::replace_quotes(&mut feature);
    if let Some((_, id, path)) = feature.scripted().find(|(.., path)| !files.contains_key(path)) {
        bail!(
            "{}: the script of {id} is missing; add {}. `script` is the name of a file in the feature's folder",
            manifest.place,
            excerpt(&path)
        );
    }
    Ok((manifest, feature))
}

fn folders(files: &Files) -> BTreeSet<String> {
    files.keys().filter_map(|path| Some(path.split_once('/')?.0.to_owned())).collect()
}

/// The words of a line of script in lower case, but for those in quotes, tags and comments.
fn words(line: &str) -> impl Iterator<Item = String> {
    let code = line.split([';', '{']).take(1).flat_map(|code| code.split('"').step_by(2));
    let words = code.flat_map(|code| code.split(|c: char| !c.is_ascii_alphanumeric()));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}
