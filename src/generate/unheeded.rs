//! Warnings for what a user wrote that has no effect. Earlier releases built it, so it is no error.

use clap::ValueEnum;

use super::feature::Feature;
use super::language::LANGUAGES;
use super::templates::{BUILT_IN, File, MANIFEST, SCRIPT};
use super::{Language, Templates};

const SWITCHED_HOOKS: [&str; 2] = ["burn", "pant"];
/// The two `undo` hooks are not here, since their job is to run once the switch is off.
const UNSWITCHED_HOOKS: [&str; 3] = ["load", "player-frame", "self-check"];

pub fn warnings(templates: &Templates) -> Vec<String> {
    let mut warnings = unread_languages(templates);
    if templates.has_theirs() {
        for feature in &templates.features {
            warnings.extend(unheeded_switch(templates, feature));
        }
    }
    warnings
}

fn unread_languages(templates: &Templates) -> Vec<String> {
    let names = Language::value_variants().iter().map(|known| format!("{}.toml", known.code()));
    let names = Vec::from_iter(names);
    let mut warnings = Vec::new();
    for (path, file) in &templates.own_languages {
        if !names.iter().any(|name| *path == format!("{LANGUAGES}/{name}")) {
            let place = &file.place;
            warnings.push(format!("{place} is never read; name it one of {}", names.join(", ")));
        }
    }
    warnings
}

fn unheeded_switch(templates: &Templates, feature: &Feature) -> Vec<String> {
    let Some(switch) = &feature.switch else { return Vec::new() };
    let hook_path = |hook: &str| format!("{}{hook}{SCRIPT}", feature.folder);
    let remedy =
        format!("`switch` turns off only `burn` and `pant`; test `aaRF.{switch}` yourself");

    let mut warnings = Vec::new();
    for path in UNSWITCHED_HOOKS.map(hook_path) {
        let Some(file) = templates.files.get(&path) else { continue };
        if !mentions(file, switch) && !is_as_built_in(&path, file) {
            warnings.push(format!("{} runs even while {switch} is 0, for {remedy}", file.place));
        }
    }

    let has_switched_hook =
        SWITCHED_HOOKS.iter().any(|hook| templates.files.contains_key(&hook_path(hook)));
    let is_tested = templates
        .files_of(feature)
        .any(|(name, file)| name.ends_with(SCRIPT) && mentions(file, switch));
    if warnings.is_empty()
        && !has_switched_hook
        && !is_tested
        && let Some(manifest) = templates.files.get(&format!("{}{MANIFEST}", feature.folder))
    {
        warnings.push(format!("the switch in {} does nothing, for {remedy}", manifest.place));
    }
    warnings
}

/// A comment counts, so that an author can say that the hook is meant to run.
fn mentions(file: &File, name: &str) -> bool {
    let mut words = file.text.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.any(|word| word.eq_ignore_ascii_case(name))
}

fn is_as_built_in(path: &str, file: &File) -> bool {
    BUILT_IN.iter().any(|(ours, text)| *ours == path && text.lines().eq(file.text.lines()))
}
