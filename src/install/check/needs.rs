//! Warns of another mod for sleep, hunger or thirst, if the same need of ours is on.

use anyhow::Result;

use super::ini::world_after_load;
use super::saved_variables::SavedVariables;
use crate::base::{Build, Remedy, files};
use crate::engine::{Program, World};
use crate::generate::INI_FILE;
use crate::generate::names::{self, CHOICES_QUEST, MAIN_QUEST};
use crate::install::advice::{AdviceContext, letters_of};
use crate::install::finding::{Code, Finding};
use crate::install::load_order::ActivePlugin;

#[derive(Clone, Copy)]
struct Need {
    /// The setting that turns our version of this need on.
    switch: &'static str,
    noun: &'static str,
}

const SLEEP: Need = Need { switch: names::NEED_SLEEP, noun: "sleep" };
const HUNGER: Need = Need { switch: names::NEED_FOOD, noun: "hunger" };
const THIRST: Need = Need { switch: names::NEED_DRINK, noun: "thirst" };

/// Only the letters of a name count, so other versions and spellings match too.
const NEEDS_MODS: &[(&str, &[Need])] = &[
    // These file names are in LOOT's masterlist for Oblivion.
    ("Basic Primary Needs.esp", &[SLEEP, HUNGER, THIRST]),
    ("Simple Primary Needs.esp", &[SLEEP, HUNGER, THIRST]),
    ("Tyler's Hungry, Thirsty, Sleepy, Tired.esp", &[SLEEP, HUNGER, THIRST]),
    ("Hunger and Thirst Survival v1.0.esp", &[HUNGER, THIRST]),
    ("HTS.esp", &[HUNGER, THIRST]),
    ("HTS with Cooking.esp", &[HUNGER, THIRST]),
    ("Axebane_RealHunger25.esp", &[HUNGER]),
    ("Natural Hunger v2_1 by QF.esp", &[HUNGER]),
    ("pmQFNaturalHunger.esp", &[HUNGER]),
    ("Real Hunger, Cobl.esp", &[HUNGER]),
    ("RealHunger.esp", &[HUNGER]),
    ("RealHungerEx.esp", &[HUNGER]),
    ("RealHungerv1.4.esp", &[HUNGER]),
    ("RealHungerv1.4_NO_MMM.esp", &[HUNGER]),
    ("FF_Real_Thirst.esp", &[THIRST]),
    ("FF_Real_Thirst, Cobl.esp", &[THIRST]),
    // These are the titles of the mods on their own pages, which do not give a file name.
    ("Bare Necessities.esp", &[SLEEP, HUNGER]),
    ("Real Sleep Extended.esp", &[SLEEP]),
    // The author's Skyrim version has this name, and the Nehrim version adds "Nehrim" to it.
    ("kuerteeEatAndSleep.esp", &[SLEEP, HUNGER]),
];

/// The two places in which a player can turn a need on.
struct Switches<'p> {
    /// The mod after it has read its INI.
    with_ini: World<'p>,
    /// This is `None` if there is no save, or if the newest cannot be read.
    in_save: Option<SavedVariables<'p>>,
}

pub fn check(context: &AdviceContext, program: &Program) -> Result<Vec<Finding>> {
    let mut needs_mods = Vec::new();
    for (name, needs) in NEEDS_MODS {
        let letters = letters_of(name);
        for plugin in &context.order.plugins {
            if letters_of(&plugin.name) == letters {
                needs_mods.push((plugin, *needs));
            }
        }
    }
    let mut findings = Vec::new();
    if needs_mods.is_empty() {
        return Ok(findings);
    }
    let Some(switches) = Switches::read(context, program)? else { return Ok(findings) };
    for (plugin, needs) in needs_mods {
        let shared: Vec<Need> =
            needs.iter().copied().filter(|need| switches.is_on(*need)).collect();
        if !shared.is_empty() {
            findings.push(warning(context, plugin, &shared, &switches)?);
        }
    }
    Ok(findings)
}

fn warning(
    context: &AdviceContext,
    plugin: &ActivePlugin,
    shared: &[Need],
    switches: &Switches,
) -> Result<Finding> {
    let nouns: Vec<&str> = shared.iter().map(|need| need.noun).collect();
    let nouns = nouns.join(" and ");
    let message =
        format!("{} adds {nouns}, and so does this mod. You would suffer twice.", plugin.shown());
    let turn_ours_off = if shared.iter().all(|need| switches.is_on_in_ini(*need)) {
        let turned_off = shared.iter().map(|need| need.switch.to_owned()).collect();
        context.reinstall_with(Build { turned_off, ..Build::default() })?
    } else {
        Remedy::from(format!("Turn off {nouns} in this mod's menu in the game, and save."))
    };
    let deactivate = context.how_to_deactivate(plugin);
    let remedy = Remedy::from(format!("{deactivate}. Or keep it, and turn ours off, as follows."));
    Ok(Finding::warning(Code::NeedsTwice, message, remedy.followed_by(turn_ours_off)))
}

impl<'p> Switches<'p> {
    /// Returns `None` if the simulator cannot run the plugin.
    fn read(context: &AdviceContext, program: &'p Program) -> Result<Option<Self>> {
        let ini = match context.order.in_data.find(INI_FILE)? {
            Some(path) => Some(files::read(&path, files::TEXT_LIMIT_MB)?),
            None => None,
        };
        let Ok(with_ini) = world_after_load(program, ini.as_deref()) else { return Ok(None) };
        let save = context.setup.newest_save()?;
        let in_save = save.and_then(|save| SavedVariables::read(&save.path, program).ok());
        Ok(Some(Self { with_ini, in_save }))
    }

    fn is_on_in_ini(&self, need: Need) -> bool {
        self.with_ini.quest_variable(MAIN_QUEST, need.switch).is_some_and(|value| value != 0.0)
    }

    /// A choice in the mod's menu in the game holds until the INI's value changes.
    fn is_on(&self, need: Need) -> bool {
        let is_on_in_ini = self.is_on_in_ini(need);
        let Some(saved) = &self.in_save else { return is_on_in_ini };
        let was_on_in_ini = saved.value(CHOICES_QUEST, &names::value_in_ini(need.switch)) != 0.0;
        if was_on_in_ini == is_on_in_ini {
            saved.value(CHOICES_QUEST, &names::value_in_force(need.switch)) != 0.0
        } else {
            is_on_in_ini
        }
    }
}
