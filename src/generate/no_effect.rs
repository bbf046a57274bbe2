//! Warns of what a user wrote in their templates that has no effect.
//!
//! Earlier releases built such templates, so none of this is an error.

use super::feature::Feature;
use super::file::{File, Files, SCRIPT_ENDING, built_in_file};
use super::language::Language;
use super::names::{MAIN_QUEST, SWITCHED_HOOKS, UNSWITCHED_HOOKS};

/// Returns a warning for each file of translations whose name is not that of a language.
pub fn unread_translations(user_translations: &Files) -> Vec<String> {
    let mut warnings = Vec::new();
    for (path, file) in user_translations {
        if !Language::ALL.into_iter().any(|language| language.file_path() == *path) {
            let names = Language::ALL.map(Language::file_name).join(", ");
            warnings.push(format!("{} is never read; name it one of {names}", file.place));
        }
    }
    warnings
}

/// Returns a warning for each place where an author seems to expect too much of `switch`.
pub fn ignored_switches(features: &[Feature], files: &Files) -> Vec<String> {
    let mut warnings = Vec::new();
    for feature in features {
        let Some(switch) = &feature.switch else { continue };
        let reason = format!(
            "`switch` turns off only `burn` and `pant`; test `{MAIN_QUEST}.{switch}` yourself"
        );
        let ignoring = hooks_that_ignore(switch, feature, files);
        for hook in &ignoring {
            warnings.push(format!("{} runs even while {switch} is 0, for {reason}", hook.place));
        }
        if ignoring.is_empty() && !has_any_effect(switch, feature, files) {
            warnings.push(format!("the switch in {} does nothing, for {reason}", feature.place));
        }
    }
    warnings
}

/// Returns the feature's hooks that run whatever `switch` is, and that never name it.
fn hooks_that_ignore<'f>(switch: &str, feature: &Feature, files: &'f Files) -> Vec<&'f File> {
    let mut hooks = Vec::new();
    for hook in UNSWITCHED_HOOKS {
        let path = feature.hook_path(hook);
        if let Some(file) = files.get(&path)
            && !mentions(file, switch)
            && !is_same_as_built_in(&path, file)
        {
            hooks.push(file);
        }
    }
    hooks
}

fn has_any_effect(switch: &str, feature: &Feature, files: &Files) -> bool {
    let has_switched_hook =
        SWITCHED_HOOKS.iter().any(|hook| files.contains_key(&feature.hook_path(hook)));
    let mut scripts = feature.files(files).filter(|(path, _)| path.ends_with(SCRIPT_ENDING));
    has_switched_hook || scripts.any(|(_, script)| mentions(script, switch))
}

/// A mention in a comment counts, so that an author can say that the hook is meant to run.
fn mentions(file: &File, name: &str) -> bool {
    let mut words = file.text.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.any(|word| word.eq_ignore_ascii_case(name))
}

fn is_same_as_built_in(path: &str, file: &File) -> bool {
    built_in_file(path).is_some_and(|built_in| built_in.text.lines().eq(file.text.lines()))
}
