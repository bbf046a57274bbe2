//! The values that a template can use, such as `settings` and `hooks`.
//!
//! Users' templates rely on these values, so a release may add one but never remove or rename one.
//! docs/scripts.md lists them.

use std::collections::BTreeMap;

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Value, context};

use crate::base::number::script_literal;
use crate::generate::mod_file::INI_FILE;
use crate::generate::names::MAIN_QUEST;
use crate::generate::sound_sets::{NPC_VOICES, PLAYER_TAKES, SOUND_SETS};
use crate::generate::sounds;
use crate::generate::templates::Templates;
use crate::script::OBSE_VERSION;
use crate::settings::{Preset, Resolved, Start};

/// The values that one preset gives, by the name of their setting.
type PresetValues = BTreeMap<String, Start>;

pub fn template_values(settings: &[Resolved], templates: &Templates) -> Result<Value> {
    let mut presets = Vec::new();
    for preset in Preset::ALL {
        presets.push(preset.given()?);
    }
    let left_alone = settings.iter().filter(|resolved| resolved.is_left_alone);
    let left_alone: Vec<String> =
        left_alone.map(|resolved| resolved.setting.name.clone()).collect();
    let settings: Value = settings.iter().map(|resolved| setting(resolved, &presets)).collect();
    Ok(context! {
        settings,
        left_alone,
        presets => Preset::ALL.map(Preset::name).to_vec(),
        ini_file => INI_FILE,
        sounds => sound_ids(templates),
        // The number of takes, or slightly different versions, of each of the player's sounds.
        variants => PLAYER_TAKES,
        npc_voices => NPC_VOICES,
        obse_version => OBSE_VERSION,
        hooks => hooks(templates),
        copies => Serde(&templates.copies),
        // One template is compiled into two ability scripts: the player's, which sets `for_others`
        // to false, and everyone else's, which sets `for_player` to false. A user's `core` folder
        // from an earlier release has one script for all actors, so both default to true.
        for_player => true,
        for_others => true,
    })
}

/// Returns a setting as templates see it. Its numbers are formatted as script literals.
fn setting(resolved: &Resolved, presets: &[PresetValues]) -> Value {
    let setting = resolved.setting;
    let (least, most) = setting.range;
    // No menu, preset or formula may change a setting that the user leaves to other mods.
    let is_ours = !resolved.is_left_alone;
    let label = setting.label.as_ref().filter(|_| is_ours);
    let in_presets = values_in_presets(resolved, presets).filter(|_| is_ours);
    let formula = setting.formula().filter(|_| is_ours);
    // Some of the game's own settings are left alone, so that other mods can change them. For
    // those, `left_at` is the unmodded value, and the script sets one only if our value differs
    // from that.
    let left_at = if resolved.is_applied_to_game() { None } else { setting.vanilla() };
    context! {
        name => &setting.name,
        value => script_literal(resolved.value),
        least => script_literal(least),
        most => script_literal(most),
        is_switch => setting.is_switch(),
        is_game_setting => setting.vanilla().is_some(),
        is_overridden => resolved.is_overridden,
        label,
        step => script_literal(setting.step()),
        // Whether the in-game menu can change the setting, on its own page or through a preset.
        can_be_chosen => label.is_some() || in_presets.is_some(),
        in_presets,
        formula,
        alternative => Serde(&setting.alternative),
        left_at => left_at.map(script_literal),
    }
}

/// Returns a setting's value in each preset. Returns `None` if no preset changes it, or if its
/// value in some preset is not a plain number.
fn values_in_presets(resolved: &Resolved, presets: &[PresetValues]) -> Option<Vec<String>> {
    let setting = resolved.setting;
    if !presets.iter().any(|preset| preset.contains_key(&setting.name)) {
        return None;
    }
    let mut values = Vec::new();
    for preset in presets {
        let start = preset.get(&setting.name).unwrap_or(&setting.start);
        values.push(script_literal(start.number()?));
    }
    Some(values)
}

/// Returns the editor IDs of each set of sounds, by the set's name.
fn sound_ids(templates: &Templates) -> Value {
    let mut ids_by_set = Vec::new();
    for set in &SOUND_SETS {
        let records = sounds::records(set, &templates.identities);
        let ids: Vec<String> = records.into_iter().map(|sound| sound.editor_id).collect();
        ids_by_set.push((set.name, ids));
    }
    Value::from_pairs(ids_by_set)
}

/// Returns the files of each hook, by the hook's name. A hook is a place in a script where every
/// feature can have a file of its own included.
fn hooks(templates: &Templates) -> Value {
    let names = templates.features.iter().flat_map(|feature| &feature.hooks);
    Value::from_pairs(names.map(|hook| (hook.clone(), files_of_hook(hook, templates))))
}

/// Returns each feature's file for `hook` in running order, with the condition that turns it on.
fn files_of_hook(hook: &str, templates: &Templates) -> Vec<Value> {
    let mut files = Vec::new();
    for feature in &templates.features {
        let path = feature.hook_path(hook);
        if !templates.files.contains_key(&path) {
            continue;
        }
        let switch = match &feature.switch {
            Some(setting) => format!("{MAIN_QUEST}.{setting}"),
            None => "1".to_owned(),
        };
        files.push(context! { path, switch });
    }
    files
}
