//! Every name from the built-in templates that Rust code relies on.
//!
//! A misspelt name would read as 0 or as absent, with no error. So each is spelled only here, and
//! a test finds each in the built-in plugin. A user's templates may still lack any of them.

/// Defines a constant for each name, and for the test a list of them all.
macro_rules! names {
    ($list:ident: $($(#[$doc:meta])* $constant:ident = $name:expr;)*) => {
        $($(#[$doc])* pub const $constant: &str = $name;)*

        #[cfg(test)]
        const $list: &[&str] = &[$($constant),*];
    };
}

names! { FEATURES:
    /// The feature that is always on, and runs before all others.
    CORE = "core";
}

/// The hooks (places where a feature adds script code) that are skipped while the setting named by
/// the feature's `switch` is 0.
pub const SWITCHED_HOOKS: [&str; 2] = ["burn", "pant"];
/// The hooks that run even while that setting is 0, which a feature's author may not expect. The
/// two `undo` hooks are not listed, because they are meant to run then.
pub const UNSWITCHED_HOOKS: [&str; 3] = ["load", "player-frame", "self-check"];

names! { QUESTS:
    /// The quest that has a variable for each setting.
    MAIN_QUEST = crate::settings::ini::QUEST;
    /// The quest that makes the choices in the game's menu take effect.
    CHOICES_QUEST = "aaRFChoices";
    /// The quest that has a variable for the result of each check of the self-test.
    SELF_TEST_QUEST = "aaRFSelfTest";
}

// These are settings. Each is also a variable of the main quest.
names! { SETTINGS:
    MODE = "mode";
    FATIGUE_BURN = "fatigueBurn";
    ENCUMB_MULT = "encumbMult";
    RETURN_BASE = "fFatigueReturnBase";
    RETURN_MULT = "fFatigueReturnMult";
    BLUR_GAIN = "blurGain";
    PANT_GAIN = "pantGain";
    TRIP_GAIN = "tripGain";
    STAGGER_GAIN = "staggerGain";
    LIP_SYNC = "lipSync";
    MUSCLE_RECOVERY = "muscleRecovery";
    NEED_SLEEP = "needSleep";
    NEED_FOOD = "needFood";
    NEED_DRINK = "needDrink";
    SLOWING = "slowing";
    SPRINTING = "sprinting";
    SPRINT_KEY = "sprintKey";
}

names! { MAIN_QUEST_VARIABLES:
    /// The last line of the INI sets this to 1.
    INI_LOADED = crate::settings::ini::LOADED_FLAG;
    /// How many more times the main quest will try to run the INI.
    INI_TRIES_LEFT = "iniTriesLeft";
    /// The most fatigue that the player's load and wounds allow.
    PLAYER_LIMIT = "playerLimit";
    /// The seconds between two runs of the quest. It is 0 until the quest has found OBSE.
    QUEST_DELAY = "fQuestDelayTime";
}

names! { ABILITY_VARIABLES:
    /// The random number that was last rolled to decide whether the actor trips and falls.
    DICE = "dice";
    /// The seconds since the last roll for a trip.
    SINCE_ROLL = "sinceRoll";
    /// The chance of a trip, before it is multiplied by the setting `tripGain`.
    TRIP_LEVEL = "tripLevel";
}

/// Returns the variable of [`CHOICES_QUEST`] that holds the INI's value for `setting`.
pub fn value_in_ini(setting: &str) -> String {
    format!("{setting}InIni")
}

/// Returns the variable of [`CHOICES_QUEST`] that has the value of `setting` after the player's
/// choices in the game's menu.
pub fn value_in_force(setting: &str) -> String {
    format!("{setting}InForce")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Program;
    use crate::generate::{Mod, Templates, records};
    use crate::plugin::{Entry, RecordType};
    use crate::script::{Script, ScriptKind};
    use crate::settings::{Preset, SIMPLE, Settings};

    #[test]
    fn each_name_is_in_the_built_in_plugin() {
        let templates = Templates::built_in().unwrap();
        let settings = Settings::resolve(&templates.table, Preset::Normal, &[]).unwrap();
        let built = Mod::without_sounds(&settings, &templates).unwrap();
        let program = Program::load(&built.plugin.bytes).unwrap();

        for name in FEATURES {
            let folder = format!("{name}/");
            assert!(templates.features.iter().any(|feature| feature.folder == folder), "{name}");
        }
        for name in SWITCHED_HOOKS.into_iter().chain(UNSWITCHED_HOOKS) {
            let mut hooks = templates.features.iter().flat_map(|feature| &feature.hooks);
            assert!(hooks.any(|hook| hook == name), "{name}");
        }
        for name in QUESTS {
            assert!(program.quest_id(name).is_some(), "{name}");
        }
        for name in SETTINGS {
            assert!(templates.table.named(name).is_some(), "{name}");
        }
        for name in SETTINGS.iter().chain(MAIN_QUEST_VARIABLES) {
            assert!(program.has_variable(MAIN_QUEST, name), "{name}");
        }
        for name in SIMPLE.into_iter().chain([NEED_SLEEP, NEED_FOOD, NEED_DRINK]) {
            assert!(program.has_variable(CHOICES_QUEST, &value_in_force(name)), "{name}");
            assert!(program.has_variable(CHOICES_QUEST, &value_in_ini(name)), "{name}");
        }

        let (entries, _) =
            records::scripted(&templates.applied_settings(&settings), &templates).unwrap();
        let records = entries.iter().flat_map(Entry::records);
        let abilities: Vec<Script> = records
            .filter(|record| record.editor_id().ends_with("AbilityScript"))
            .map(|record| Script::from_record(record).unwrap())
            .collect();
        assert_eq!(abilities.len(), 2, "the player has one ability, and all others share one");
        for script in &abilities {
            assert_eq!(script.kind, ScriptKind::MagicEffect);
            for name in ABILITY_VARIABLES {
                assert!(script.local(name).is_some(), "{name}");
            }
        }
    }
}
