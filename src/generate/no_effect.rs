//! Warns about parts of a user's templates that have no effect.
//!
//! These are warnings and not errors, because earlier releases accepted such templates.

use super::feature::Feature;
use super::file::{File, Files, SCRIPT_ENDING, built_in_file};
use super::language::Language;
use super::names::{MAIN_QUEST, SWITCHED_HOOKS, UNSWITCHED_HOOKS};
use super::private_variables::ends_name;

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

/// Returns a warning wherever a feature's `switch` does less than its author may expect.
///
/// `switch` names a setting. While that setting is 0, the feature's `burn` and `pant` scripts are
/// skipped, but its other hook scripts still run.
pub fn ignored_switches(features: &[Feature], files: &Files) -> Vec<String> {
    let mut warnings = Vec::new();
    for feature in features {
        let Some(switch) = &feature.switch else { continue };
        let reason = format!(
            "`switch` turns off only `burn` and `pant`; test `{MAIN_QUEST}.{switch}` yourself"
        );
        let ignoring = hooks_that_ignore(switch, feature, files);
        for hook in &ignoring {
            warnings
                .push(format!("{} runs even while {switch} is 0, because {reason}", hook.place));
        }
        if ignoring.is_empty() && !has_any_effect(switch, feature, files) {
            warnings
                .push(format!("the switch in {} does nothing, because {reason}", feature.place));
        }
    }
    warnings
}

/// Returns a warning for each script that may set one of the game settings in `left_alone`.
pub fn scripts_that_ignore_left_alone(left_alone: &[&str], files: &Files) -> Vec<String> {
    let mut warnings = Vec::new();
    for file in files.values() {
        if !mentions(file, "SetNumericGameSetting") || file.text.contains("left_alone") {
            continue;
        }
        // A script copied from an earlier release sets all game settings in a loop, by no name.
        let sets_all = file.text.contains("is_game_setting");
        let mut names = left_alone.to_vec();
        names.retain(|name| sets_all || mentions(file, name));
        if !names.is_empty() {
            warnings.push(format!(
                "{} does not test `left_alone`, so the scripts may set {}, or ignore what another \
                 mod sets",
                file.place,
                names.join(", ")
            ));
        }
    }
    warnings
}

/// Returns the feature's hook scripts that run even while `switch` is 0, and never mention it.
/// Unedited copies of built-in scripts are left out.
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

/// Whether `file` contains the word `name`. Comments are searched too, so that an author can
/// silence the warning with one.
fn mentions(file: &File, name: &str) -> bool {
    let mut words = file.text.split(ends_name);
    words.any(|word| word.eq_ignore_ascii_case(name))
}

fn is_same_as_built_in(path: &str, file: &File) -> bool {
    built_in_file(path).is_some_and(|built_in| built_in.text.lines().eq(file.text.lines()))
}
