//! Why the fatigue bar in a save is as it is.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

use crate::base::ActorValue;
use crate::base::files::{self, shown};
use crate::base::number::rounded;
use crate::base::text::printable;
use crate::cli::output::{self, Format, heading, paragraph};
use crate::repair::{
    self, Diagnosis, JudgedModifier, JudgedValue, Note, PlayerEffect, PluginIndex, Request, Verdict,
};
use crate::save::{self, ModifierKind, Save, SaveError};

#[derive(Serialize)]
struct Summary {
    character: String,
    level: u16,
    location: String,
    plugins: Vec<String>,
    fatigue: Fatigue,
    effects: Vec<PlayerEffect>,
    values: Vec<JudgedValue>,
    notes: Vec<Note>,
    animation_timer: Option<f32>,
}

#[derive(Serialize)]
struct Fatigue {
    base: Option<f32>,
    max: f32,
    script: f32,
    damage: f32,
    current: Option<f32>,
    /// What the active effects add up to, if all of them are known.
    rightful_max: Option<f32>,
}

pub fn show(
    path: &Path,
    library: Option<PluginIndex>,
    format: Format,
    out: &mut dyn Write,
) -> Result<()> {
    let request = Request { library, ..Request::default() };
    let summary = summarise(&files::read(path, save::LIMIT_MB)?, &request);
    let summary = summary.with_context(|| format!("cannot read {}", shown(path)))?;
    if let Some(failure) = summary.effects.iter().find_map(|cause| cause.failure.as_deref()) {
        output::warning(failure);
    }
    match format {
        Format::Json => output::json(out, &summary),
        Format::Table => Ok(print(path, &summary, request.library.is_some(), out)?),
    }
}

/// The bar in a few plain lines.
pub fn briefly(path: &Path, request: &Request, out: &mut dyn Write) -> Result<()> {
    let Summary { character, level, location, fatigue, values, .. } =
        summarise(&files::read(path, save::LIMIT_MB)?, request)?;
    output::save_title(out, path, &character, level, &location)?;
    let Fatigue { base, max, script, damage, current, .. } = fatigue;
    let mut lines = Vec::from_iter(base.zip(current).map(|(base, now)| {
        format!("Fatigue is {now:.0}. Strength, Endurance, Agility and Willpower give {base:.0}.")
    }));
    let harm = |value: &JudgedValue| {
        value.parts().iter().filter(|it| it.is_harm()).map(JudgedModifier::unexplained).sum()
    };
    let others = values.iter().filter(|it| it.name != ActorValue::FATIGUE);
    let others =
        others.map(|it| (harm(it), format!("on {}, which nothing explains", it.name.name())));
    let own = [
        (max, "from spells, diseases or enchantments"),
        (script, "from a script, and it never goes away"),
        (damage, "from tiredness, which rest heals"),
    ];
    for (amount, cause) in
        own.map(|(amount, cause)| (amount, cause.to_owned())).into_iter().chain(others)
    {
        lines.extend((amount.abs() >= 0.5).then(|| format!("{amount:+.0} is {cause}.")));
    }
    Ok(lines.iter().try_for_each(|line| paragraph(out, "  ", line))?)
}

fn summarise(bytes: &[u8], request: &Request) -> Result<Summary, SaveError> {
    let save = Save::parse(bytes)?;
    let diagnosis = Diagnosis::of(&save, request.library.as_ref())?;
    let player = &diagnosis.player;
    let [max, script, damage] =
        ModifierKind::ALL.map(|kind| player.modifier(kind, ActorValue::FATIGUE).value);
    let values = Vec::from_iter(diagnosis.of_interest().copied());
    let rightful_max = values.iter().find_map(|it| match (it.name, it.max.verdict) {
        (ActorValue::FATIGUE, Verdict::Effects(sum)) => Some(sum),
        _ => None,
    });
    let (base, current) =
        (player.base_of(ActorValue::FATIGUE), player.current(ActorValue::FATIGUE));
    Ok(Summary {
        notes: repair::plan_for_player(&save, &diagnosis, request).notes,
        animation_timer: save.animation_timer.map(|(_, seconds)| seconds),
        character: save.header.character,
        level: save.header.level,
        location: save.header.location,
        plugins: save.plugins,
        fatigue: Fatigue { base, max, script, damage, current, rightful_max },
        effects: diagnosis.effects,
        values,
    })
}

fn print(path: &Path, summary: &Summary, has_plugins: bool, out: &mut dyn Write) -> io::Result<()> {
    let Summary { character, level, location, plugins, fatigue, effects, values, notes, .. } =
        summary;
    output::save_title(out, path, character, *level, location)?;
    print_bar(fatigue, out)?;
    print_values(values, out)?;
    if !notes.is_empty() {
        writeln!(out, "\n{}", heading("For `rf-gen repair`"))?;
        notes.iter().try_for_each(|note| paragraph(out, "  ", &note.to_string()))?;
    }

    writeln!(out, "\n{}", heading(format!("Active effects ({})", effects.len())))?;
    let effect = |cause: &PlayerEffect| {
        let mark = match cause.acts_on {
            Some(ActorValue::FATIGUE) => "on the bar".to_owned(),
            other => other.map(|it| format!("on {}", it.name())).unwrap_or_default(),
        };
        let code = printable(cause.effect.as_deref().unwrap_or("?"));
        vec![format!("  {}", cause.label()), code, format!("{:+.1}", cause.magnitude), mark]
    };
    if !effects.is_empty() {
        writeln!(out, "{}", output::table(effects.iter().map(effect), &[2]))?;
    }
    if fatigue.rightful_max.is_none() && !has_plugins {
        let advice =
            "Those marked ? are in plugins. --data with the game's Data folder names them.";
        paragraph(out, "  ", advice)?;
    }
    writeln!(out, "\n{}", heading(format!("Plugins ({})", plugins.len())))?;
    plugins.iter().try_for_each(|plugin| writeln!(out, "  {}", printable(plugin)))
}

fn print_values(values: &[JudgedValue], out: &mut dyn Write) -> io::Result<()> {
    let number = |value: Option<f32>| value.map_or("?".to_owned(), |it| format!("{:.1}", it + 0.0));
    let row = |value: &JudgedValue| {
        let [max, script, damage] = value.parts().map(|it| Some(it.amount));
        let numbers = [value.base, max, script, damage, value.current].map(number);
        let why = Vec::from_iter(value.parts().iter().flat_map(explanation)).join(", ");
        [format!("  {}", value.name.name())].into_iter().chain(numbers).chain([why]).collect()
    };
    let head = ["", "base", "max", "script", "damage", "now", ""].map(str::to_owned).to_vec();
    let rows = [head]
        .into_iter()
        .chain(values.iter().filter(|it| it.name != ActorValue::FATIGUE).map(row));
    writeln!(
        out,
        "\n{}\n{}",
        heading("What the bar and the mod depend on"),
        output::table(rows, &[1, 2, 3, 4, 5])
    )
}

fn explanation(part: &JudgedModifier) -> impl Iterator<Item = String> + use<> {
    let known = match (part.verdict, part.modifier.kind) {
        (Verdict::Effects(amount), _) => Some((amount, "by effects")),
        (Verdict::PerhapsEffects, _) => Some((part.amount, "perhaps by effects")),
        (Verdict::Game(amount), ModifierKind::Damage) => Some((amount, "can be healed")),
        (Verdict::Game(amount), _) => Some((amount, "by the game")),
        (Verdict::Nobody | Verdict::Unknown, _) => None,
    };
    let shares = known.into_iter().chain([(part.unexplained(), "unexplained")]);
    shares
        .filter(|(amount, _)| amount.abs() >= 0.05)
        .map(|(amount, why)| format!("{:+} {why}", rounded(amount.into(), 1)))
}

fn print_bar(fatigue: &Fatigue, out: &mut dyn Write) -> io::Result<()> {
    let max_note = match fatigue.rightful_max {
        Some(rightful) => format!("Fortify and Drain effects; the active ones give {rightful:+}"),
        None => "Fortify and Drain effects".to_owned(),
    };
    let script_note = if fatigue.script < 0.0 {
        "a leftover: `rf-gen repair` clears it"
    } else {
        "set by scripts; never heals"
    };
    let rows = [
        ("base", fatigue.base, "Strength + Endurance + Agility + Willpower"),
        ("max", Some(fatigue.max), &max_note),
        ("script", Some(fatigue.script), script_note),
        ("damage", Some(fatigue.damage), "tiredness; returns by itself"),
        ("now", fatigue.current, ""),
    ];
    let row = |(name, value, note): (&str, Option<f32>, &str)| {
        let value = value.map_or("?".to_owned(), |it| format!("{it:.1}"));
        vec![format!("  {name}"), value, note.to_owned()]
    };
    writeln!(out, "\n{}\n{}", heading("Fatigue"), output::table(rows.map(row), &[1]))
}
