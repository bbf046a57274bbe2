//! All that the game holds at one moment.

use std::collections::{BTreeSet, HashMap};

use super::actor::Actor;
use super::answers::Question;
use super::base_record::BaseRecord;
use super::budget::Budget;
use super::event::{Event, Fault};
use super::files::Files;
use super::game_settings::GameSettings;
use super::interpreter::{Halt, Home, Place, Precision, Run};
use super::program::{Code, Program, Storage};
use super::{ScriptLine, SimulationError};
use crate::base::FormId;
use crate::plugin::{SettingValue, Spell, vanilla};
use crate::script;
use crate::script::code::Variable;

type Result<T> = std::result::Result<T, SimulationError>;

/// The player's place in the list of actors.
pub const PLAYER: usize = 0;
/// The FormIDs of the other actors follow this one.
const ACTOR_IDS: u32 = 0x0010_0000;

#[derive(Clone, Debug)]
pub struct QuestState {
    pub is_running: bool,
    pub variables: Vec<f64>,
    /// Where `fQuestDelayTime` is, which the engine finds by name.
    pub(super) delay_index: Option<usize>,
    pub(super) waited: f64,
    /// How long it waits before its first run; nothing once it has run.
    pub(super) first_delay: Option<f64>,
}

/// What OBSE keeps in memory, and no save holds.
#[derive(Clone, Debug, Default)]
pub struct Session {
    /// The scripts that `GetGameLoaded` has answered since the last load.
    pub told_of_load: BTreeSet<String>,
    /// Shared by all scripts.
    pub labels: HashMap<i32, Place>,
    /// What `GetNextRef` has yet to give; nothing once it has given 0.
    pub actors_left: Option<Vec<usize>>,
    pub speed_bonus: f64,
    /// Of the items that scripts have weighed.
    pub weights: HashMap<FormId, f64>,
    /// The scripts that a failed expression has switched off.
    switched_off: BTreeSet<String>,
}

#[derive(Clone)]
pub struct World<'p> {
    pub(super) program: &'p Program,
    pub actors: Vec<Actor>,
    pub base_records: Vec<BaseRecord>,
    pub quests: Vec<QuestState>,
    pub(super) quest_order: Vec<usize>,
    pub settings: GameSettings,
    pub session: Session,
    pub files: Files,
    /// 0 without OBSE.
    pub obse_version: u8,
    pub precision: Precision,
    pub is_god_mode: bool,
    pub is_raining: bool,
    /// Whether an hour of rest refills the player before the effects run, or after. Both may be true of the game.
    pub refills_before_effects: bool,
    pub lacks_voice_files: bool,
    /// The game shows one at a time.
    pub subtitle: String,
    /// By their DirectInput codes: those that are held, and those that the game or a mod uses.
    pub keys_held: Vec<i32>,
    pub keys_in_use: Vec<i32>,
    pub other_plugins: Vec<String>,
    /// It does nothing and gives 0, as in a game that is not as we think.
    pub broken_command: Option<&'static str>,
    /// The most detailed come first.
    pub(super) answers: Vec<(Question, f64)>,
    /// The globals that were given a value from outside.
    pub(super) other_globals: Vec<(FormId, f64)>,
    pub(super) is_in_menu: bool,
    /// The button that the player has pressed, until a script asks for it.
    pub button: Option<u8>,
    /// The player's experience, by the number of each skill.
    pub experience: HashMap<u8, f64>,
    /// Two of the player's statistics.
    pub things_eaten: f64,
    pub hours_slept: f64,
    /// The game's own potions that scripts may name, each with the seconds that its effects last.
    pub potions: HashMap<FormId, Vec<f64>>,
    /// Made by `CloneForm`, and kept in the save.
    pub copied_spells: Vec<Spell>,
    /// The actor to whom a script last moved an object.
    pub(super) caster_beside: Option<usize>,
    pub random: fastrand::Rng,

    /// Real seconds of play.
    pub time: f64,
    pub game_hour: f64,
    pub days_passed: f64,
    pub time_scale: f64,

    pub events: Vec<(f64, Event)>,
    /// Each with the name of its script.
    pub faults: BTreeSet<(String, Fault)>,
    pub first_fault: Option<(ScriptLine, Fault)>,
    pub statements_run: u64,
    pub(super) budget: Budget,
    pub(super) spare_stack: Vec<f64>,
}

impl<'p> World<'p> {
    /// The game just after it has loaded, before its first frame.
    pub fn new(program: &'p Program, player: Actor, seed: u64) -> Self {
        let mut settings = GameSettings::vanilla();
        for record in &program.game_settings {
            match record.value {
                SettingValue::Float(value) => settings.set(&record.name, value.into()),
                SettingValue::Integer(value) => settings.set(&record.name, value.into()),
                SettingValue::Text(_) => false,
            };
        }
        let quests = program.quests.iter().map(|quest| QuestState {
            is_running: quest.starts_by_itself,
            variables: quest.code.fresh_variables(),
            delay_index: quest.code.script.local("fQuestDelayTime").map(|it| it.slot.index.into()),
            waited: 0.0,
            first_delay: quest.code.script.local("fQuestDelayTime").map(|_| 0.0),
        });
        let attributes_in_bar = Some(player.sum_of_bar_attributes());
        Self {
            program,
            actors: vec![Actor { base_record: 0, attributes_in_bar, ..player }],
            base_records: vec![BaseRecord::default()],
            quests: quests.collect(),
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
            caster_beside: None,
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

    pub fn pass_hours(&mut self, hours: f64) {
        self.game_hour += hours;
        if self.game_hour >= 24.0 {
            self.days_passed += (self.game_hour / 24.0).floor();
            self.game_hour %= 24.0;
        }
    }

    /// Compiles and runs one line alone. A line that does not compile does nothing.
    pub fn console(&mut self, line: &str) -> Result<()> {
        let Some(code) = self.program.console_line(line)? else { return Ok(()) };
        self.run(&code, 0, Home::Console { selected: None }, 0.0)
    }

    /// A variable of a quest, as a HUD mod would read it.
    pub fn quest_variable(&self, quest: &str, name: &str) -> Option<f64> {
        let (index, owner) = self.program.quest_named(quest)?;
        self.quests
            .get(index)?
            .variables
            .get(usize::from(owner.code.script.local(name)?.slot.index))
            .copied()
    }

    /// Sets a variable of a quest, rounded as a script's `set` would round it.
    #[allow(dead_code, reason = "the simulator calls it from the next commit on")]
    pub fn set_quest_variable(&mut self, quest: &str, name: &str, value: f64) -> Result<()> {
        let unknown =
            || SimulationError::NoSuchVariable { quest: quest.to_owned(), name: name.to_owned() };
        let (index, owner) = self.program.quest_named(quest).ok_or_else(unknown)?;
        let slot = owner.code.script.local(name).ok_or_else(unknown)?.slot;
        let state = self.quests.get_mut(index).ok_or_else(unknown)?;
        let variable = state.variables.get_mut(usize::from(slot.index)).ok_or_else(unknown)?;
        *variable = Storage::of(Variable::Local(slot)).round(value);
        Ok(())
    }

    /// A variable of the first effect on the actor that has one of this name.
    pub fn effect_variable(&self, actor: usize, name: &str) -> Option<f64> {
        self[actor].effects.iter().find_map(|effect| {
            let local = self.program.abilities.get(effect.ability)?.code.script.local(name)?;
            effect.variables.get(usize::from(local.slot.index)).copied()
        })
    }

    pub(super) fn log(&mut self, event: Event) {
        let text = match &event {
            Event::Sound { name, .. } => name.len(),
            Event::Message(text) | Event::MessageBox(text) | Event::Console(text) => {
                text.words.len() + size_of_val(&*text.values)
            }
            _ => 0,
        };
        self.budget.keep(size_of::<(f64, Event)>() + text);
        self.events.push((self.time, event));
    }

    pub(super) fn run_blocks(
        &mut self,
        code: &Code,
        block: u16,
        home: Home,
        seconds: f64,
    ) -> Result<()> {
        self.budget.spend(code.blocks.len());
        for (_, first_step) in code.blocks.iter().filter(|(kind, _)| *kind == block) {
            if !self.session.switched_off.contains(&code.script.name) {
                // The `scn` and the `begin`.
                self.statements_run += 2;
                self.run(code, *first_step, home, seconds)?;
            }
        }
        Ok(())
    }

    fn run(&mut self, code: &Code, first_step: usize, home: Home, seconds: f64) -> Result<()> {
        let Err((halt, statement)) = self.execute(code, first_step, home, seconds) else {
            return Ok(());
        };
        let at = ScriptLine { script: code.name(), statement };
        match halt {
            // A console line is thrown away after it runs, so its failure harms nothing.
            Halt::Fault(_) if matches!(home, Home::Console { .. }) => Ok(()),
            Halt::Fault(fault) => {
                if matches!(fault, Fault::DividedByZero | Fault::Malformed) {
                    self.session.switched_off.insert(code.script.name.clone());
                }
                self.note_fault(at, fault);
                Ok(())
            }
            Halt::Unmodelled(problem) => {
                Err(SimulationError::Stopped { at, problem: problem.into(), unanswered: None })
            }
            Halt::Unanswered(problem, asked) => Err(SimulationError::Stopped {
                at,
                problem: problem.into(),
                unanswered: Some(*asked),
            }),
        }
    }

    /// Runs one block. A failure comes with the number of its statement.
    pub(super) fn execute(
        &mut self,
        code: &Code,
        first_step: usize,
        home: Home,
        seconds: f64,
    ) -> std::result::Result<(), (Halt, usize)> {
        let mut run = Run::begin(self, code, home, seconds);
        let result = run.execute(first_step);
        let statement = run.place.step.saturating_sub(1);
        run.end();
        result.map_err(|halt| (halt, statement))
    }

    pub(super) fn note_fault(&mut self, at: ScriptLine, fault: Fault) {
        self.faults.insert((at.script.clone(), fault.clone()));
        self.first_fault.get_or_insert((at, fault));
    }

    /// Makes this the game without the plugin, in which lines that name its quests still run.
    pub fn switch_off_plugin(&mut self) {
        self.settings = GameSettings::vanilla();
        self.quest_order.clear();
    }

    pub fn global(&mut self, id: FormId) -> Option<&mut f64> {
        match id {
            vanilla::GAME_HOUR => Some(&mut self.game_hour),
            vanilla::GAME_DAYS_PASSED => Some(&mut self.days_passed),
            vanilla::TIME_SCALE => Some(&mut self.time_scale),
            _ => {
                let global = self.other_globals.iter_mut().find(|(known, _)| *known == id);
                global.map(|(_, value)| value)
            }
        }
    }

    pub fn id_of(actor: usize) -> FormId {
        if actor == PLAYER {
            FormId::PLAYER
        } else {
            FormId(ACTOR_IDS + u32::try_from(actor).unwrap_or(0))
        }
    }

    pub(super) fn exists(&self, id: FormId) -> bool {
        id != FormId(0) && self.actor_with_id(id).is_none_or(|actor| !self[actor].is_deleted)
    }

    pub(super) fn actor_with_id(&self, id: FormId) -> Option<usize> {
        if id == FormId::PLAYER {
            return Some(PLAYER);
        }
        let actor = usize::try_from(id.0.checked_sub(ACTOR_IDS)?).ok()?;
        (actor != PLAYER && actor < self.actors.len()).then_some(actor)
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
