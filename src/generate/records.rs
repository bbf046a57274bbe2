//! The records of the mod's plugins.

use std::collections::HashSet;

use anyhow::{Result, bail};

use super::feature::Declared;
use super::identities::Identities;
use super::language::Phrases;
use super::sound_sets::SOUND_SETS;
use super::{Templates, scripts, sounds, voices};
use crate::base::ActorValue;
use crate::base::number::{single, whole};
use crate::base::text::excerpt;
use crate::plugin::{
    self, Ability, Entry, GameSetting, Quest, RecordType, SettingValue, Spell, Token, vanilla,
};
use crate::settings::Resolved;

pub fn settings_only(settings: &[Resolved], templates: &Templates) -> Result<Vec<Entry>> {
    let identities = &mut templates.identities.clone();
    let entries = game_settings(settings, identities);
    identities.finish().map(|()| entries)
}

/// The records, and the compiler's warnings.
pub fn scripted(settings: &[Resolved], templates: &Templates) -> Result<(Vec<Entry>, Vec<String>)> {
    let identities = &mut templates.identities.clone();
    let sounds = SOUND_SETS
        .iter()
        .flat_map(|set| sounds::records(set, &templates.identities))
        .map(|it| it.to_record(identities.form(&it.editor_id)));
    let mut entries: Vec<Entry> = sounds.map(Entry::Record).collect();
    for declared in templates.features.iter().flat_map(|feature| &feature.records) {
        entries.extend(entries_of(declared, &templates.phrases, identities)?);
    }
    entries.extend(game_settings(settings, identities));
    identities.finish()?;
    let mut seen = HashSet::new();
    if let Some(twice) = entries.iter().flat_map(Entry::records).find(|it| !seen.insert(it.id)) {
        bail!("the record {} is declared twice; give one another id", twice.editor_id());
    }
    let (scripts, warnings) = scripts::compile_all(settings, templates, &entries)?;
    entries.extend(scripts.into_iter().map(|(owner, script)| {
        Entry::Record(script.to_record(identities.form(&script_of(owner))))
    }));
    Ok((entries, warnings))
}

fn script_of(owner: &str) -> String {
    format!("{owner}Script")
}

fn entries_of(
    declared: &Declared,
    phrases: &Phrases,
    identities: &mut Identities,
) -> Result<Vec<Entry>> {
    let record = match declared.clone() {
        Declared::Quest { id, waits, .. } => {
            let (form, script) = (identities.form(&id.0), Some(identities.form(&script_of(&id.0))));
            Quest { editor_id: id.0, script, starts_with_game: waits != Some(true) }.to_record(form)
        }
        Declared::Ability { id, name, .. } | Declared::Power { id, name, .. } => {
            let (form, script) = (identities.form(&id.0), identities.form(&script_of(&id.0)));
            let is_power = matches!(declared, Declared::Power { .. });
            Ability { editor_id: id.0, name: phrases.of(&name.0), script, is_power }.to_record(form)
        }
        Declared::Spell { id, name, effect, acts_on, magnitude, seconds } => {
            let Some(value) = ActorValue::named(&acts_on) else {
                let named = excerpt(&acts_on);
                bail!("{} acts on `{named}`; name an actor value, such as Fatigue", id.0);
            };
            let (form, actor_value) = (identities.form(&id.0), value.0.into());
            let (editor_id, name, effect) = (id.0, phrases.of(&name.0), effect.0);
            Spell { editor_id, name, effect, magnitude, seconds, is_by_touch: true, actor_value }
                .to_record(form)
        }
        Declared::Token { id } => {
            Token { editor_id: id.0.clone(), weight: 0.0 }.to_record(identities.form(&id.0))
        }
        Declared::Caster { id } => {
            return Ok(plugin::caster(&id.0, |it| identities.form(it)).into());
        }
        Declared::PantLine { id } => return Ok(vec![voices::topic(&id.0, identities).to_entry()]),
    };
    Ok(vec![Entry::Record(record)])
}

/// As the editor does, overrides Oblivion.esm's record where it has one, so that conflicts show.
fn game_settings(settings: &[Resolved], identities: &mut Identities) -> Vec<Entry> {
    let entry = |&Resolved { setting, value, .. }| {
        let overridden = vanilla::setting(&setting.name).and_then(|vanilla| vanilla.record);
        let id = overridden.unwrap_or_else(|| identities.form(&setting.name));
        let value = match setting.name.starts_with(['i', 'I']) {
            true => SettingValue::Integer(whole(value)),
            false => SettingValue::Float(single(value)),
        };
        Entry::Record(GameSetting { name: setting.name.clone(), value }.to_record(id))
    };
    settings.iter().filter(|it| it.is_applied_to_game()).map(entry).collect()
}
