//! Shows what a choice does for the player's own character, by playing it in the simulator.

use anyhow::Result;

use super::draft::{Change, Draft};
use super::session::Menu;
use crate::base::files;
use crate::base::text::printable;
use crate::cli::output::{self, say};
use crate::generate::names::BLUR_GAIN;
use crate::settings::Preset;
use crate::simulate::{self, Character, Stamina, Trial};

/// Trips are rare, so they are counted over a long run.
const LONG_RUN_MINUTES: f64 = 10.0;

/// What the simulator has measured for one set of choices.
pub struct Effects {
    stamina: Stamina,
    falls_in_long_run: usize,
    /// The strength of the blur, as a share of what the difficulty gives.
    blur_share: f64,
}

/// One line of the table of effects.
struct Figure {
    title: &'static str,
    text: fn(&Effects) -> String,
}

/// The first of these is always shown. The others are shown only when they differ.
const FIGURES: [Figure; 7] = [
    Figure { title: "You can run for", text: Effects::run_time },
    Figure { title: "Your rested bar holds", text: Effects::rested_bar },
    Figure { title: "An empty bar fills in", text: Effects::refill_time },
    Figure { title: "You can walk for ever with", text: Effects::walking_load },
    Figure { title: "The blur in a run is", text: Effects::blur },
    Figure { title: "In a run you pant", text: Effects::panting },
    Figure { title: "In a 10-minute run you fall", text: Effects::falls },
];

impl Effects {
    pub fn measure(draft: &Draft, character: Character) -> Result<Self> {
        let game = draft.game()?;
        let trial = Trial::running(character);
        let long_run = Trial { seconds: Some(LONG_RUN_MINUTES * 60.0), ..trial };
        let (stamina, long_run) =
            rayon::join(|| simulate::stamina(&trial, &game), || long_run.play(&game));
        let blur_share = match draft.templates.table.named(BLUR_GAIN) {
            Some(gain) => draft.settings.of(gain).value / draft.usual_value(gain)?,
            None => 1.0,
        };
        Ok(Self { stamina: stamina?, falls_in_long_run: long_run?.trips.len(), blur_share })
    }

    pub fn run_time(&self) -> String {
        let run = &self.stamina.run;
        match run.exhausted_after {
            _ if run.is_overloaded => "no step".to_owned(),
            Some(seconds) => format!("{seconds:.0} seconds"),
            None if self.stamina.runs_for_ever() => "ever".to_owned(),
            None => format!("over {:.0} seconds", run.seconds),
        }
    }

    fn rested_bar(&self) -> String {
        format!("{:.0} points", self.stamina.run.limit)
    }

    fn refill_time(&self) -> String {
        match self.stamina.refills_in {
            Some(seconds) => format!("{seconds:.0} seconds"),
            None => "never".to_owned(),
        }
    }

    fn walking_load(&self) -> String {
        match self.stamina.walks_for_ever_with {
            Some(load) => format!("a weight of {load:.0}"),
            None => "no load".to_owned(),
        }
    }

    fn blur(&self) -> String {
        if self.stamina.run.strongest_blur == 0.0 {
            return "no blur".to_owned();
        }
        format!("{:.0}% of normal", 100.0 * self.blur_share)
    }

    fn panting(&self) -> String {
        match self.stamina.run.panting_after {
            Some(seconds) => format!("after {seconds:.0} seconds"),
            None => "never".to_owned(),
        }
    }

    fn falls(&self) -> String {
        match self.falls_in_long_run {
            0 => "never".to_owned(),
            1 => "once".to_owned(),
            count => format!("{count} times"),
        }
    }
}

/// Prints the figures before and after a change, side by side.
pub fn print_comparison(menu: &mut Menu, before: &Effects, after: &Effects) -> Result<()> {
    let mut rows = vec![vec![String::new(), "Now".to_owned(), "After".to_owned()]];
    let mut is_any_different = false;
    for (index, figure) in FIGURES.iter().enumerate() {
        let old = (figure.text)(before);
        let new = (figure.text)(after);
        is_any_different |= old != new;
        if index == 0 || old != new {
            rows.push(vec![figure.title.to_owned(), old, new]);
        }
    }
    if is_any_different {
        writeln!(menu.out, "\n{}\n", output::table(rows, &[1, 2]))?;
    } else {
        say!(menu.out, "This changes none of your figures for running on flat ground.")?;
    }
    Ok(())
}

/// Prints the main figures for each preset, with the other choices of `draft`.
pub fn print_presets(menu: &mut Menu, draft: &Draft) -> Result<()> {
    let character = introduce_character(menu)?;
    let titles = ["", "You can run for", "An empty bar fills in", "In a 10-minute run you fall"];
    let mut rows = vec![titles.map(str::to_owned).to_vec()];
    for preset in Preset::ALL {
        let effects = Effects::measure(&draft.with(&Change::Preset(preset))?, character)?;
        let name = preset.name().to_owned();
        rows.push(vec![name, effects.run_time(), effects.refill_time(), effects.falls()]);
    }
    Ok(writeln!(menu.out, "\n{}\n", output::table(rows, &[1, 2, 3]))?)
}

/// Returns the character in the newest save, or else a beginner, and says which it is.
pub fn introduce_character(menu: &mut Menu) -> Result<Character> {
    if menu.has_game
        && let Ok(save) = menu.game.newest_save()
        && let Ok(saved) = Character::from_save(&save, menu.game.plugins(None)?.as_ref())
    {
        let name = printable(&files::name_of(&save));
        let load = saved.character.load;
        say!(
            menu.out,
            "The figures are simulated for your character in {name}, carrying a weight of {load:.0}."
        )?;
        return Ok(saved.character);
    }
    say!(menu.out, "The figures are simulated for a beginner, since no save could be read.")?;
    Ok(Character::BEGINNER)
}
