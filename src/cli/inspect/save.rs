//! Explains the fatigue bar in a save: its parts, the values that it depends on, and the effects
//! that are active.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

use crate::base::ActorValue;
use crate::base::files::{self, shown};
use crate::base::number::rounded;
use crate::base::text::printable;
use crate::cli::output::{self, Format, heading, paragraph};
use crate::cli::remedy;
use crate::cli::repair::note::WordedNote;
use crate::repair::{
    self, Diagnosis, JudgedModifier, JudgedValue, PlayerEffect, PluginIndex, Request, Verdict,
};
use crate::save::{self, ModifierKind, Save};

/// A smaller amount would be printed as 0.
const SMALLEST_SHOWN: f32 = 0.05;

/// What `inspect` reports about a save. The field names are also the JSON keys.
#[derive(Serialize)]
struct SaveSummary {
    character: String,
    level: u16,
    location: String,
    plugins: Vec<String>,
    fatigue: FatigueBar,
    effects: Vec<PlayerEffect>,
    values: Vec<JudgedValue>,
    notes: Vec<WordedNote>,
    animation_timer: Option<f32>,
    #[serde(skip)]
    were_plugins_at_hand: bool,
}

/// The game computes `current` fatigue as `base` plus three modifiers: `max` from Fortify and Drain
/// effects, `script` from scripts, and `damage` from tiredness.
#[derive(Serialize)]
struct FatigueBar {
    base: Option<f32>,
    max: f32,
    script: f32,
    damage: f32,
    current: Option<f32>,
    /// The value that `max` should have: the sum of the active effects. It is `None` if some effect
    /// could not be identified.
    rightful_max: Option<f32>,
}

/// Prints the whole report on the save that `bytes` were read from.
pub fn show(
    path: &Path,
    bytes: &[u8],
    plugins: Option<PluginIndex>,
    format: Format,
    out: &mut dyn Write,
) -> Result<()> {
    let summary = summarise(bytes, plugins).with_context(|| cannot_read(path))?;
    if let Some(failure) = summary.effects.iter().find_map(|effect| effect.failure.as_ref()) {
        output::warning(&remedy::joined(failure));
    }
    match format {
        Format::Json => output::json(out, &summary),
        Format::Table => Ok(print(path, &summary, out)?),
    }
}

/// Prints only the start of the report: whose save it is, and the parts of the bar.
pub fn show_bar(path: &Path, plugins: Option<PluginIndex>, out: &mut dyn Write) -> Result<()> {
    let bytes = files::read(path, save::LIMIT_MB)?;
    let summary = summarise(&bytes, plugins).with_context(|| cannot_read(path))?;
    Ok(print_title_and_bar(path, &summary, out)?)
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", shown(path))
}

fn summarise(bytes: &[u8], plugins: Option<PluginIndex>) -> Result<SaveSummary> {
    let save = Save::parse(bytes)?;
    let request = Request { plugins, ..Request::default() };
    let diagnosis = Diagnosis::of(&save, request.plugins.as_ref())?;
    let plan = repair::plan_for_player(&save, &diagnosis, &request);
    Ok(SaveSummary {
        character: save.header.character,
        level: save.header.level,
        location: save.header.location,
        plugins: save.plugins,
        fatigue: FatigueBar::of(&diagnosis),
        values: diagnosis.of_interest().copied().collect(),
        effects: diagnosis.effects,
        notes: plan.notes.iter().map(WordedNote::of).collect(),
        animation_timer: save.animation_timer.map(|(_, seconds)| seconds),
        were_plugins_at_hand: request.plugins.is_some(),
    })
}

impl FatigueBar {
    fn of(diagnosis: &Diagnosis) -> Self {
        let fatigue = diagnosis.judge(ActorValue::FATIGUE);
        let rightful_max = match fatigue.max.verdict {
            Verdict::Effects(sum) => Some(sum),
            _ => None,
        };
        Self {
            base: fatigue.base,
            max: fatigue.max.amount,
            script: fatigue.script.amount,
            damage: fatigue.damage.amount,
            current: fatigue.current,
            rightful_max,
        }
    }
}

fn print(path: &Path, summary: &SaveSummary, out: &mut dyn Write) -> io::Result<()> {
    print_title_and_bar(path, summary, out)?;
    print_values(&summary.values, out)?;
    if !summary.notes.is_empty() {
        writeln!(out, "\n{}", heading("For `rf-gen repair`"))?;
        for note in &summary.notes {
            paragraph(out, "  ", &note.to_string())?;
        }
    }
    print_effects(summary, out)?;
    writeln!(out, "\n{}", heading(format!("Plugins ({})", summary.plugins.len())))?;
    for plugin in &summary.plugins {
        writeln!(out, "  {}", printable(plugin))?;
    }
    Ok(())
}

fn print_title_and_bar(path: &Path, summary: &SaveSummary, out: &mut dyn Write) -> io::Result<()> {
    output::save_title(out, path, &summary.character, summary.level, &summary.location)?;
    let bar = &summary.fatigue;
    let about_max = match bar.rightful_max {
        Some(rightful) => format!("Fortify and Drain effects; the active ones give {rightful:+}"),
        None => "Fortify and Drain effects".to_owned(),
    };
    let about_script = if bar.script < 0.0 {
        "a leftover: `rf-gen repair` clears it"
    } else {
        "set by scripts; never heals"
    };
    let rows = [
        bar_row("base", bar.base, "Strength + Endurance + Agility + Willpower"),
        bar_row("max", Some(bar.max), &about_max),
        bar_row("script", Some(bar.script), about_script),
        bar_row("damage", Some(bar.damage), "tiredness; returns by itself"),
        bar_row("now", bar.current, ""),
    ];
    writeln!(out, "\n{}", heading("Fatigue"))?;
    writeln!(out, "{}", output::table(rows, &[1]))
}

fn bar_row(name: &str, amount: Option<f32>, explanation: &str) -> Vec<String> {
    vec![format!("  {name}"), number_cell(amount), explanation.to_owned()]
}

fn number_cell(amount: Option<f32>) -> String {
    match amount {
        // Adding zero turns -0 into 0.
        Some(amount) => format!("{:.1}", amount + 0.0),
        None => "?".to_owned(),
    }
}

fn print_values(values: &[JudgedValue], out: &mut dyn Write) -> io::Result<()> {
    let titles = ["", "base", "max", "script", "damage", "now", ""];
    let mut rows = vec![titles.map(str::to_owned).to_vec()];
    for value in values.iter().filter(|value| value.name != ActorValue::FATIGUE) {
        let explanations: Vec<String> = value.modifiers().iter().flat_map(explanations).collect();
        rows.push(vec![
            format!("  {}", value.name.name()),
            number_cell(value.base),
            number_cell(Some(value.max.amount)),
            number_cell(Some(value.script.amount)),
            number_cell(Some(value.damage.amount)),
            number_cell(value.current),
            explanations.join(", "),
        ]);
    }
    writeln!(out, "\n{}", heading("What the bar and the mod depend on"))?;
    writeln!(out, "{}", output::table(rows, &[1, 2, 3, 4, 5]))
}

/// Says where the parts of a modifier come from, as in "-5 by effects" and "-20 unexplained".
fn explanations(judged: &JudgedModifier) -> Vec<String> {
    let mut shares = Vec::new();
    let mut add_share = |amount: f32, origin: &str| {
        if amount.abs() >= SMALLEST_SHOWN {
            shares.push(format!("{:+} {origin}", rounded(amount.into(), 1)));
        }
    };
    match judged.verdict {
        Verdict::Effects(amount) => add_share(amount, "by effects"),
        Verdict::PerhapsEffects => add_share(judged.amount, "perhaps by effects"),
        Verdict::Game(amount) if judged.modifier.kind == ModifierKind::Damage => {
            add_share(amount, "can be healed");
        }
        Verdict::Game(amount) => add_share(amount, "by the game"),
        Verdict::Nobody | Verdict::Unknown => {}
    }
    add_share(judged.unexplained(), "unexplained");
    shares
}

fn print_effects(summary: &SaveSummary, out: &mut dyn Write) -> io::Result<()> {
    let effects = &summary.effects;
    writeln!(out, "\n{}", heading(format!("Active effects ({})", effects.len())))?;
    if !effects.is_empty() {
        writeln!(out, "{}", output::table(effects.iter().map(effect_row), &[2]))?;
    }
    if summary.fatigue.rightful_max.is_none() && !summary.were_plugins_at_hand {
        let advice =
            "Those marked ? are in plugins. --data with the game's Data folder names them.";
        paragraph(out, "  ", advice)?;
    }
    Ok(())
}

fn effect_row(effect: &PlayerEffect) -> Vec<String> {
    let code = printable(effect.code.as_deref().unwrap_or("?"));
    let target = match effect.acts_on {
        Some(ActorValue::FATIGUE) => "on the bar".to_owned(),
        Some(value) => format!("on {}", value.name()),
        None => String::new(),
    };
    vec![format!("  {}", effect.label()), code, format!("{:+.1}", effect.magnitude), target]
}
