//! The whole state of a simulated game at one moment: its actors, quests, settings and clock.
//!
//! `schedule.rs` moves this state forward in time.

use std::collections::{BTreeSet, HashMap};

use super::actor::{Actor, BaseRecord};
use super::budget::Budget;
use super::error::{ScriptLine, SimulationError};
use super::event::{Event, Fault};
use super::files::Files;
use super::game_settings::GameSettings;
use super::linked::Storage;
use super::program::{Program, ScriptOwner};
use super::question::Answer;
use super::session::Session;
use crate::base::FormId;
use crate::plugin::{SettingValue, Spell, vanilla};
use crate::script;
use crate::script::code::Variable;

/// The player's position in [`World::actors`].
pub const PLAYER: usize = 0;
/// Any other actor's FormID is this number plus its position.
const FIRST_ACTOR_ID: u32 = 0x0010_0000;

/// The width of the floats in a script's arithmetic. Sources disagree on which the game uses, so
/// scripts must work with both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    #[default]
    Single,
    Double,
}

#[derive(Clone, Debug)]
pub struct QuestState {
    pub is_running: bool,
    pub variables: Vec<f64>,
    /// The position of the variable `fQuestDelayTime`, by which a script says how often it runs.
    pub(super) delay_variable: Option<usize>,
    /// The seconds since the script last ran.
    pub(super) waited: f64,
    /// The seconds before the script's first run. With `None`, the delay between later runs
    /// applies.
    pub(super) first_delay: Option<f64>,
}

impl QuestState {
    fn new(quest: &ScriptOwner) -> Self {
        let delay_variable = quest.linked.variable_position("fQuestDelayTime");
        Self {
            is_running: quest.starts_by_itself,
            variables: quest.linked.fresh_variables(),
            delay_variable,
            waited: 0.0,
            // A script that sets its own delay runs in the first frame.
            first_delay: if delay_variable.is_some() { Some(0.0) } else { None },
        }
    }
}

#[derive(Clone)]
pub struct World<'p> {
    pub(super) program: &'p Program,
    /// No actor is ever removed, so its position in this list identifies it. `world[position]`
    /// returns the actor.
    pub actors: Vec<Actor>,
    pub base_records: Vec<BaseRecord>,
    /// There is one entry for each quest of the program, in the same order.
    pub quests: Vec<QuestState>,
    /// The positions of the quests, in the order in which they run in each frame.
    pub(super) quest_order: Vec<usize>,
    pub settings: GameSettings,
    pub session: Session,
    pub files: Files,
    /// The version of the script extender OBSE, or 0 if it is not installed.
    pub obse_version: u8,
    pub precision: Precision,
    pub is_god_mode: bool,
    pub is_raining: bool,
    /// Whether each hour of rest restores the player's health, magicka and fatigue before the
    /// effects run, rather than after. The game's order is not known.
    pub refills_before_effects: bool,
    pub lacks_voice_files: bool,
    /// The subtitle on the screen. The game shows only one at a time.
    pub subtitle: String,
    /// The DirectInput codes of the keys that the player holds down.
    pub keys_held: Vec<i32>,
    /// The DirectInput codes of the keys that the game or another mod has bound to an action.
    pub keys_in_use: Vec<i32>,
    /// The file names of the other plugins that are active.
    pub other_plugins: Vec<String>,
    /// For tests: the command of this name does nothing and returns 0.
    #[cfg(feature = "internals")]
    pub broken_command: Option<&'static str>,
    /// The results that [`World::answer`] has supplied for commands, sorted so that those with the
    /// most conditions come first.
    pub(super) answers: Vec<Answer>,
    /// The globals that `set_global` has made, each with its value.
    pub(super) other_globals: Vec<(FormId, f64)>,
    pub(super) is_in_menu: bool,
    /// The button of a message box that the player has pressed, until a script asks for it.
    pub button: Option<u8>,
    /// The experience that scripts have given the player, by the number of each skill.
    pub experience: HashMap<u8, f64>,
    /// The number of ingredients that the player has eaten, as the game's statistics count them.
    pub things_eaten: f64,
    /// The number of hours that the player has slept, as the game's statistics count them.
    pub hours_slept: f64,
    /// The game's own potions that scripts may name, each with the seconds that its effects last.
    pub potions: HashMap<FormId, Vec<f64>>,
    /// The spells that the command `CloneForm` has created. They are stored in a save.
    pub copied_spells: Vec<Spell>,
    /// The actor next to whom a script last moved a placed object. When a script makes that object
    /// cast a spell, the spell can hit only this actor.
    pub(super) actor_beside_caster: Option<usize>,
    pub random: fastrand::Rng,

    /// The real seconds that have been played.
    pub time: f64,
    pub game_hour: f64,
    pub days_passed: f64,
    /// The seconds of game time that pass in one real second.
    pub time_scale: f64,

    /// Each event comes with the `time` at which it happened.
    pub events: Vec<(f64, Event)>,
    /// Each fault comes with the name of its script.
    pub faults: BTreeSet<(String, Fault)>,
    pub first_fault: Option<(ScriptLine, Fault)>,
    pub statements_run: u64,
    pub(super) budget: Budget,
    /// Each run of a script reuses this buffer as its stack, to avoid an allocation.
    pub(super) spare_stack: Vec<f64>,
}

impl<'p> World<'p> {
    /// Makes the game as it is just after loading, before its first frame.
    pub fn new(program: &'p Program, player: Actor, seed: u64) -> Self {
        let mut settings = GameSettings::vanilla();
        for record in &program.game_settings {
            let value = match record.value {
                SettingValue::Float(value) => f64::from(value),
                SettingValue::Integer(value) => f64::from(value),
                SettingValue::Text(_) => continue,
            };
            settings.set(&record.name, value);
        }
        let last_attribute_sum = Some(player.attribute_sum());
        Self {
            program,
            actors: vec![Actor { base_record: 0, last_attribute_sum, ..player }],
            base_records: vec![BaseRecord::default()],
            quests: program.quests.iter().map(QuestState::new).collect(),
            quest_order: (0..program.quests.len()).collect(),
            settings,
            session: Session::default(),
            files: Files::default(),
            obse_version: script::OBSE_VERSION,
            precision: Precision::default(),
            is_god_mode: false,
            is_raining: false,
            refills_before_effects: false,
            lacks_voice_files: false,
            subtitle: String::new(),
            keys_held: Vec::new(),
            keys_in_use: Vec::new(),
            other_plugins: Vec::new(),
            #[cfg(feature = "internals")]
            broken_command: None,
            answers: Vec::new(),
            other_globals: Vec::new(),
            is_in_menu: false,
            button: None,
            experience: HashMap::new(),
            things_eaten: 0.0,
            hours_slept: 0.0,
            potions: HashMap::new(),
            copied_spells: Vec::new(),
            actor_beside_caster: None,
            random: fastrand::Rng::with_seed(seed),
            time: 0.0,
            game_hour: 9.0,
            days_passed: 1.0,
            time_scale: 30.0,
            events: Vec::new(),
            faults: BTreeSet::new(),
            first_fault: None,
            statements_run: 0,
            budget: Budget::default(),
            spare_stack: Vec::new(),
        }
    }

    /// Moves the game's clock forward, without running any script.
    pub fn pass_hours(&mut self, hours: f64) {
        self.game_hour += hours;
        if self.game_hour >= 24.0 {
            self.days_passed += (self.game_hour / 24.0).floor();
            self.game_hour %= 24.0;
        }
    }

    /// Reads a variable of a quest, as a HUD mod would.
    pub fn quest_variable(&self, quest: &str, name: &str) -> Option<f64> {
        let (index, owner) = self.program.quest_named(quest)?;
        let position = owner.linked.variable_position(name)?;
        self.quests.get(index)?.variables.get(position).copied()
    }

    /// Sets a variable of a quest, rounded as a script's `set` would round it.
    pub fn set_quest_variable(
        &mut self,
        quest: &str,
        name: &str,
        value: f64,
    ) -> Result<(), SimulationError> {
        let unknown =
            || SimulationError::NoSuchVariable { quest: quest.to_owned(), name: name.to_owned() };
        let (index, owner) = self.program.quest_named(quest).ok_or_else(unknown)?;
        let slot = owner.linked.script.local(name).ok_or_else(unknown)?.slot;
        let state = self.quests.get_mut(index).ok_or_else(unknown)?;
        let variable = state.variables.get_mut(usize::from(slot.index)).ok_or_else(unknown)?;
        *variable = Storage::of(Variable::Local(slot)).round(value);
        Ok(())
    }

    /// For tests: whether a quest is running. Returns `None` if there is no such quest.
    #[cfg(feature = "internals")]
    pub fn is_quest_running(&self, quest: &str) -> Option<bool> {
        let (index, _) = self.program.quest_named(quest)?;
        Some(self.quests.get(index)?.is_running)
    }

    /// Reads the variable `name` from the first of the actor's effects that has one.
    pub fn effect_variable(&self, actor: usize, name: &str) -> Option<f64> {
        self[actor].effects.iter().find_map(|effect| {
            let ability = self.program.abilities.get(effect.ability)?;
            effect.variables.get(ability.linked.variable_position(name)?).copied()
        })
    }

    pub(super) fn log(&mut self, event: Event) {
        let heap_bytes = match &event {
            Event::Sound { name, .. } => name.len(),
            Event::Message(text) | Event::MessageBox(text) | Event::Console(text) => {
                text.words.len() + size_of_val(text.values.as_slice())
            }
            _ => 0,
        };
        self.budget.keep(size_of::<(f64, Event)>() + heap_bytes);
        self.events.push((self.time, event));
    }

    pub(super) fn note_fault(&mut self, at: ScriptLine, fault: Fault) {
        self.faults.insert((at.script.clone(), fault.clone()));
        if self.first_fault.is_none() {
            self.first_fault = Some((at, fault));
        }
    }

    /// Makes the game play as it would without the plugin. The quests keep their variables, so
    /// that a console line which names them still runs.
    pub fn switch_off_plugin(&mut self) {
        self.settings = GameSettings::vanilla();
        self.quest_order.clear();
    }

    /// Returns `None` for a global that the model does not have.
    pub fn global(&mut self, id: FormId) -> Option<&mut f64> {
        match id {
            vanilla::GAME_HOUR => Some(&mut self.game_hour),
            vanilla::GAME_DAYS_PASSED => Some(&mut self.days_passed),
            vanilla::TIME_SCALE => Some(&mut self.time_scale),
            _ => {
                let (_, value) = self.other_globals.iter_mut().find(|(known, _)| *known == id)?;
                Some(value)
            }
        }
    }

    /// Returns the FormID by which scripts know an actor.
    pub fn id_of(actor: usize) -> FormId {
        if actor == PLAYER {
            FormId::PLAYER
        } else {
            FormId(FIRST_ACTOR_ID + u32::try_from(actor).unwrap_or(0))
        }
    }

    /// Whether `id` is valid. Only 0 and the FormID of a deleted actor are invalid.
    pub(super) fn exists(&self, id: FormId) -> bool {
        match self.actor_with_id(id) {
            Some(actor) => !self[actor].is_deleted,
            None => id != FormId(0),
        }
    }

    pub(super) fn actor_with_id(&self, id: FormId) -> Option<usize> {
        if id == FormId::PLAYER {
            return Some(PLAYER);
        }
        let actor = usize::try_from(id.0.checked_sub(FIRST_ACTOR_ID)?).ok()?;
        if actor != PLAYER && actor < self.actors.len() { Some(actor) } else { None }
    }
}

#[expect(clippy::indexing_slicing, reason = "no actor ever leaves the list")]
impl std::ops::Index<usize> for World<'_> {
    type Output = Actor;

    fn index(&self, actor: usize) -> &Actor {
        &self.actors[actor]
    }
}

#[expect(clippy::indexing_slicing, reason = "no actor ever leaves the list")]
impl std::ops::IndexMut<usize> for World<'_> {
    fn index_mut(&mut self, actor: usize) -> &mut Actor {
        &mut self.actors[actor]
    }
}
