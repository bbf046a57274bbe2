//! Makes the records of the mod's plugin: its sounds, the records that features declare, the game
//! settings that it changes, and its scripts.

use std::collections::HashSet;

use anyhow::{Result, bail};

use super::declared::DeclaredRecord;
use super::identities::FormLookup;
use super::phrases::Phrases;
use super::sound_sets::SOUND_SETS;
use super::templates::Templates;
use super::{scripts, sounds, voices};
use crate::base::number::{single, whole};
use crate::base::text::excerpt;
use crate::base::{ActorValue, Failure};
use crate::plugin::{
    self, Ability, Entry, GameSetting, Quest, RecordType, SettingValue, Spell, Token, vanilla,
};
use crate::settings::Resolved;

/// Returns the records of a plugin that has only game settings.
pub fn settings_only(settings: &[Resolved], templates: &Templates) -> Result<Vec<Entry>> {
    let mut lookup = FormLookup::new(&templates.identities);
    let entries = game_settings(settings, &mut lookup);
    lookup.check_all_listed()?;
    Ok(entries)
}

/// Returns the records of the whole mod, and the compiler's warnings.
pub fn scripted(settings: &[Resolved], templates: &Templates) -> Result<(Vec<Entry>, Vec<String>)> {
    let mut lookup = FormLookup::new(&templates.identities);
    let mut entries = Vec::new();
    for set in &SOUND_SETS {
        for sound in sounds::records(set, &templates.identities) {
            entries.push(Entry::Record(sound.to_record(lookup.form(&sound.editor_id))));
        }
    }
    for declared in templates.features.iter().flat_map(|feature| &feature.records) {
        entries.extend(entries_of(declared, &templates.phrases, &mut lookup)?);
    }
    entries.extend(game_settings(settings, &mut lookup));
    lookup.check_all_listed()?;
    check_no_record_is_repeated(&entries)?;

    // The scripts come last, because they refer to the other records.
    let compiled = scripts::compile_all(settings, templates, &entries)?;
    for (owner, script) in compiled.scripts {
        entries.push(Entry::Record(script.to_record(lookup.form(&script_id(owner)))));
    }
    Ok((entries, compiled.warnings))
}

fn check_no_record_is_repeated(entries: &[Entry]) -> Result<()> {
    let mut seen = HashSet::new();
    for record in entries.iter().flat_map(Entry::records) {
        if !seen.insert(record.id) {
            let message = format!("the record {} is declared twice", record.editor_id());
            bail!(Failure::new(message, "give one another id"));
        }
    }
    Ok(())
}

/// Returns the name under which identities.toml lists the script of a quest or ability.
fn script_id(owner: &str) -> String {
    format!("{owner}Script")
}

fn entries_of(
    declared: &DeclaredRecord,
    phrases: &Phrases,
    lookup: &mut FormLookup,
) -> Result<Vec<Entry>> {
    let record = match declared {
        DeclaredRecord::Quest { id, waits, .. } => {
            let form = lookup.form(&id.0);
            let quest = Quest {
                editor_id: id.0.clone(),
                script: Some(lookup.form(&script_id(&id.0))),
                starts_with_game: !waits,
            };
            quest.to_record(form)
        }
        DeclaredRecord::Ability { id, name, .. } | DeclaredRecord::Power { id, name, .. } => {
            let form = lookup.form(&id.0);
            let ability = Ability {
                editor_id: id.0.clone(),
                name: phrases.translate(&name.0),
                script: lookup.form(&script_id(&id.0)),
                is_power: matches!(declared, DeclaredRecord::Power { .. }),
            };
            ability.to_record(form)
        }
        DeclaredRecord::Spell { id, name, effect, acts_on, magnitude, seconds } => {
            let Some(actor_value) = ActorValue::named(acts_on) else {
                let message = format!("{} acts on `{}`", id.0, excerpt(acts_on));
                bail!(Failure::new(message, "name an actor value, such as Fatigue"));
            };
            let spell = Spell {
                editor_id: id.0.clone(),
                name: phrases.translate(&name.0),
                effect: effect.0,
                magnitude: *magnitude,
                seconds: *seconds,
                is_by_touch: true,
                actor_value: actor_value.0.into(),
            };
            spell.to_record(lookup.form(&id.0))
        }
        DeclaredRecord::Token { id } => {
            let token = Token { editor_id: id.0.clone(), weight: 0.0 };
            token.to_record(lookup.form(&id.0))
        }
        DeclaredRecord::Caster { id } => {
            return Ok(plugin::caster(&id.0, |editor_id| lookup.form(editor_id)).into());
        }
        DeclaredRecord::PantLine { id } => {
            return Ok(vec![voices::topic(&id.0, lookup).to_entry()]);
        }
    };
    Ok(vec![Entry::Record(record)])
}

fn game_settings(settings: &[Resolved], lookup: &mut FormLookup) -> Vec<Entry> {
    let mut entries = Vec::new();
    for resolved in settings.iter().filter(|resolved| resolved.is_applied_to_game()) {
        let name = &resolved.setting.name;
        // Where Oblivion.esm has a record for the setting, ours overrides it, as one made in the
        // Construction Set would. Tools that look for conflicts between mods can then see the
        // override.
        let overridden = vanilla::setting(name).and_then(|vanilla| vanilla.record);
        let id = overridden.unwrap_or_else(|| lookup.form(name));
        // The first letter of a game setting's name gives its type.
        let value = if name.starts_with(['i', 'I']) {
            SettingValue::Integer(whole(resolved.value))
        } else {
            SettingValue::Float(single(resolved.value))
        };
        entries.push(Entry::Record(GameSetting { name: name.clone(), value }.to_record(id)));
    }
    entries
}
