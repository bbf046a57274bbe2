//! Phrases about characters, trials and measures, which several of the simulator's reports share.

use crate::base::text::counted;
use crate::cli::remedy;
use crate::simulate::scenes::MeasureResult;
use crate::simulate::{Character, LoadOrigin, SavedCharacter, Trial};

/// Returns one line with the character's main values.
pub fn described(character: &Character) -> String {
    let Character { strength, endurance, agility, willpower, athletics, load, .. } = character;
    let percent_of_health = character.health * 100.0;
    format!(
        "Strength {strength:.0}, Endurance {endurance:.0}, Agility {agility:.0}, \
         Willpower {willpower:.0}, Athletics {athletics:.0}, load {load:.0}, \
         health {percent_of_health:.0}%"
    )
}

/// Says how the load of a saved character was found. It does not offer `--load`, so the menu can show it.
pub fn load_note(saved: &SavedCharacter) -> String {
    let load = saved.character.load;
    match &saved.load_origin {
        LoadOrigin::Estimated { weight, unknown_items } => {
            let mut note = format!("the load of {weight:.0} is an estimate from the save's items");
            if *unknown_items > 0 {
                note += &format!(", less {} that no plugin has", counted(*unknown_items, "item"));
            }
            note
        }
        LoadOrigin::NoPlugins => {
            format!("a load of {load} is assumed, since the game's plugins were not found")
        }
        LoadOrigin::Unreadable { cause } => {
            format!("a load of {load} is assumed, since {}", remedy::joined(cause))
        }
    }
}

/// Returns the trial's activity with its slope, such as "run uphill at 20%".
pub fn activity_text(trial: &Trial) -> String {
    let activity = trial.activity.name();
    if trial.slope == 0.0 {
        return activity.to_owned();
    }
    let direction = if trial.slope > 0.0 { "uphill" } else { "downhill" };
    let percent = trial.slope.abs() * 100.0;
    format!("{activity} {direction} at {percent:.0}%")
}

pub fn value_text(measure: &MeasureResult) -> String {
    match measure.value {
        Some(value) => value.to_string(),
        None if measure.runs == 0 => "no run counts".to_owned(),
        None => "never".to_owned(),
    }
}

/// Returns the goal, such as "at most 10". The text is empty if the measure has none.
pub fn goal_text(measure: &MeasureResult) -> String {
    measure.goal.map(|goal| goal.to_string()).unwrap_or_default()
}
