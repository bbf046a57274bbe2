//! A plugin, loaded and ready to run.

use std::collections::{BTreeSet, HashMap};
use std::io::Cursor;
use std::sync::Arc;

use super::SimulationError;
use super::budget::{MOST_RECORDS, MOST_SCRIPTED};
use super::commands::{self, Handler};
use super::console::CompiledLines;
use super::event::Fault;
use super::expression::{Address, LinkedExpression, Linker};
use crate::base::FormId;
use crate::base::number::{single, whole};
use crate::base::text::printable;
use crate::plugin::{self, Ability, GameSetting, Quest, Reader, RecordType, Sound, Spell, vanilla};
use crate::script::code::{Call, Slot, Statement, Variable};
use crate::script::{self, Form, FormKind, Forms, Script};

/// With no plugin, it is the unmodded game.
#[derive(Default)]
pub struct Program {
    pub(super) game_settings: Vec<GameSetting>,
    pub(super) sounds: HashMap<FormId, Sound>,
    pub(super) spells: HashMap<FormId, Spell>,
    pub(super) tokens: HashMap<FormId, plugin::Token>,
    /// Each with the text of its line.
    pub(super) topics: HashMap<FormId, String>,
    /// The objects that it places in the world.
    pub(super) placed: BTreeSet<FormId>,
    pub(super) quests: Vec<Owner>,
    pub(super) abilities: Vec<Owner>,
    pub(super) compiled_lines: CompiledLines,
}

/// A quest or ability with its script.
pub(super) struct Owner {
    pub id: FormId,
    pub editor_id: String,
    /// For a spell: whether it is an ability, which starts as soon as an actor has it.
    pub starts_by_itself: bool,
    /// Several may share one.
    pub code: Arc<Code>,
}

/// A script with its numbers parsed and its commands looked up.
pub(super) struct Code {
    pub script: Script,
    pub steps: Vec<Step>,
    /// Each block's type, and the position of its first step.
    pub blocks: Vec<(u16, usize)>,
}

/// `Stop` is `return`, `end`, and what only stands between blocks.
#[repr(u8)]
pub(super) enum Step {
    Set { target: Address, kept_as: Storage, value: LinkedExpression },
    If { skip: usize, condition: LinkedExpression },
    ElseIf { skip: usize, condition: LinkedExpression },
    Else { skip: usize },
    EndIf,
    Call(Box<LinkedCall>),
    Stop,
}

/// The type of number that a variable holds.
#[derive(Clone, Copy)]
pub(super) enum Storage {
    Double,
    Single,
    Integer,
}

pub(super) struct LinkedCall {
    pub call: Call,
    pub name: &'static str,
    pub obse_version: u8,
    /// Nothing for a command that is not modelled.
    pub handler: Option<Handler>,
}

impl Program {
    /// The largest plugin that is loaded. Ours is a hundredth of this.
    pub const LIMIT_MB: u64 = 16;

    pub fn load(plugin: &[u8]) -> Result<Self, SimulationError> {
        let (_, mut reader) = Reader::open(Cursor::new(plugin))?;
        let (mut program, mut scripts) = (Self::default(), HashMap::<FormId, Script>::new());
        let (mut quests, mut abilities) = (Vec::new(), Vec::new());
        let mut records = 0;
        let mut last_topic = None;
        while let Some(head) = reader.advance()? {
            records += 1;
            if records > MOST_RECORDS {
                return Err(SimulationError::TooMany(MOST_RECORDS, "records"));
            }
            match head.tag {
                GameSetting::TAG => program.game_settings.push(reader.parse()?),
                Sound::TAG => program.sounds.extend([(head.id, reader.parse()?)]),
                Script::TAG => scripts.extend([(head.id, reader.parse()?)]),
                Quest::TAG => quests.push((head.id, reader.parse::<Quest>()?)),
                Ability::TAG if reader.record()?.field(b"SCIT").is_some() => {
                    abilities.push((head.id, reader.parse::<Ability>()?));
                }
                Spell::TAG => program.spells.extend([(head.id, reader.parse()?)]),
                plugin::Token::TAG => program.tokens.extend([(head.id, reader.parse()?)]),
                tag if &tag == b"DIAL" => {
                    program.topics.insert(head.id, String::new());
                    last_topic = Some(head.id);
                }
                // A topic's lines follow it in the file.
                tag if &tag == b"INFO" => {
                    if let Some(topic) = last_topic {
                        program.topics.insert(topic, reader.record()?.name(b"NAM1"));
                    }
                }
                tag if &tag == b"REFR" => program.placed.extend([head.id]),
                _ => {}
            }
        }
        if quests.iter().filter(|(_, it)| it.script.is_some()).count() + abilities.len()
            > MOST_SCRIPTED
        {
            return Err(SimulationError::TooMany(
                MOST_SCRIPTED,
                "quests and abilities with a script",
            ));
        }
        let scripted = quests.iter().filter(|(_, quest)| quest.script.is_some());
        let quest_ids: Vec<FormId> = scripted.map(|(id, _)| *id).collect();
        let mut linked = HashMap::new();
        let mut owner = |id, editor_id: String, script: FormId, starts_by_itself| {
            let missing = || SimulationError::Script {
                script: format!("of {}", printable(&editor_id)),
                problem: "is not in the plugin".to_owned(),
            };
            if let Some(unlinked) = scripts.remove(&script) {
                linked.insert(script, Arc::new(Code::link_among(unlinked, &quest_ids)?));
            }
            let code = linked.get(&script).ok_or_else(missing)?.clone();
            Ok::<_, SimulationError>(Owner { id, editor_id, starts_by_itself, code })
        };
        for (id, Quest { editor_id, script, starts_with_game }) in quests {
            program
                .quests
                .extend(script.map(|it| owner(id, editor_id, it, starts_with_game)).transpose()?);
        }
        for (id, Ability { editor_id, script, is_power, .. }) in abilities {
            program.abilities.push(owner(id, editor_id, script, !is_power)?);
        }
        Ok(program)
    }

    pub fn has_variable(&self, quest: &str, name: &str) -> bool {
        self.variable(quest, name).is_some()
    }

    pub fn quest_id(&self, quest: &str) -> Option<FormId> {
        self.quest_named(quest).map(|(_, owner)| owner.id)
    }

    /// By which a save knows it.
    pub fn variable_index(&self, quest: &str, name: &str) -> Option<u16> {
        self.variable(quest, name).map(|slot| slot.index)
    }

    /// Below `Data\Sound`.
    pub fn sound_paths(&self) -> impl Iterator<Item = &str> {
        self.sounds.values().map(|sound| sound.path.as_str())
    }

    fn other_form(&self, editor_id: &str) -> Option<Form> {
        let abilities = self.abilities.iter().map(|own| (&own.editor_id, own.id, FormKind::Spell));
        let spells = self.spells.iter().map(|(id, own)| (&own.editor_id, *id, FormKind::Spell));
        let sounds = self.sounds.iter().map(|(id, own)| (&own.editor_id, *id, FormKind::Sound));
        let tokens = self.tokens.iter().map(|(id, own)| (&own.editor_id, *id, FormKind::Other));
        let mut forms = abilities.chain(spells).chain(sounds).chain(tokens);
        let (_, id, kind) = forms.find(|(name, ..)| name.eq_ignore_ascii_case(editor_id))?;
        Some(Form { id, kind })
    }

    pub(super) fn quest_named(&self, editor_id: &str) -> Option<(usize, &Owner)> {
        self.quests
            .iter()
            .enumerate()
            .find(|(_, quest)| quest.editor_id.eq_ignore_ascii_case(editor_id))
    }
}

/// What a console line can name.
impl Forms for Program {
    fn form(&self, editor_id: &str) -> Option<Form> {
        let global = vanilla::GLOBALS.iter().find(|(name, _)| name.eq_ignore_ascii_case(editor_id));
        let quest = self
            .quest_named(editor_id)
            .map(|(_, quest)| Form { id: quest.id, kind: FormKind::Quest });
        let global = global.map(|&(_, id)| Form { id, kind: FormKind::Global });
        quest.or(global).or_else(|| self.other_form(editor_id))
    }

    fn variable(&self, owner: &str, name: &str) -> Option<Slot> {
        Some(self.quest_named(owner)?.1.code.script.local(name)?.slot)
    }
}

impl Code {
    pub fn link(script: Script) -> Result<Self, SimulationError> {
        Self::link_among(script, &[])
    }

    /// The code is faster, but runs only in a world that has these quests in this order.
    fn link_among(script: Script, quests: &[FormId]) -> Result<Self, SimulationError> {
        let damaged = |damage| SimulationError::Script {
            script: printable(&script.name),
            problem: format!("is damaged: {damage}"),
        };
        let linker = Linker { script: &script, quests };
        let (mut steps, mut blocks) = (Vec::new(), Vec::new());
        for (_, statement) in script::decode(&script.bytecode).map_err(damaged)? {
            if let Statement::Begin { block, .. } = statement {
                blocks.push((block, steps.len() + 1));
            }
            steps.push(match statement {
                Statement::Set { target, value } => Step::Set {
                    target: linker.address(target),
                    kept_as: Storage::of(target),
                    value: linker.expression(value),
                },
                Statement::If { skip, condition } => {
                    Step::If { skip: skip.into(), condition: linker.expression(condition) }
                }
                Statement::ElseIf { skip, condition } => {
                    Step::ElseIf { skip: skip.into(), condition: linker.expression(condition) }
                }
                Statement::Else { skip } => Step::Else { skip: skip.into() },
                Statement::EndIf => Step::EndIf,
                Statement::Call(call) => Step::Call(Box::new(call.into())),
                Statement::ScriptName
                | Statement::Begin { .. }
                | Statement::End
                | Statement::Return => Step::Stop,
            });
        }
        Ok(Self { script, steps, blocks })
    }

    /// As messages call it. A console line has no name of its own.
    pub fn name(&self) -> String {
        if self.script.name.is_empty() {
            "in the INI".to_owned()
        } else {
            printable(&self.script.name)
        }
    }

    pub fn fresh_variables(&self) -> Vec<f64> {
        let highest = self.script.locals.iter().map(|local| usize::from(local.slot.index)).max();
        vec![0.0; highest.unwrap_or(0) + 1]
    }
}

impl Storage {
    /// Returns `value` as a variable of this type keeps it.
    #[inline(always)]
    pub fn round(self, value: f64) -> f64 {
        match self {
            Self::Double => value,
            Self::Single => single(value).into(),
            Self::Integer => whole(value).into(),
        }
    }

    pub fn of(variable: Variable) -> Self {
        match variable {
            Variable::Global(_) => Self::Single,
            Variable::Local(slot) | Variable::Remote(_, slot) if slot.is_integer => Self::Integer,
            _ => Self::Double,
        }
    }
}

impl LinkedCall {
    pub fn too_new(&self) -> Fault {
        Fault::CommandTooNew { command: self.name, version: self.obse_version }
    }
}

impl From<Call> for LinkedCall {
    fn from(call: Call) -> Self {
        let command = script::commands::by_opcode(call.opcode);
        let (name, obse_version) =
            command.map_or(("a third party's command", 0), |it| (it.name, it.obse_version));
        Self { call, name, obse_version, handler: commands::handler(name) }
    }
}
