//! Loads a plugin for the simulator: its records, and its scripts in a form that can run.

use std::collections::{BTreeSet, HashMap};
use std::io::Cursor;
use std::sync::Arc;

use super::budget::{MOST_RECORDS, MOST_SCRIPT_OWNERS};
use super::console::LineCache;
use super::error::SimulationError;
use super::linked::LinkedScript;
use crate::base::FormId;
use crate::base::text::printable;
use crate::plugin::{self, Ability, GameSetting, Quest, Reader, RecordType, Sound, Spell, vanilla};
use crate::script::code::Slot;
use crate::script::{Form, FormKind, Forms, Script};

/// A loaded plugin, which many worlds can share. The default stands for the game with no plugin.
#[derive(Default)]
pub struct Program {
    pub(super) game_settings: Vec<GameSetting>,
    pub(super) sounds: HashMap<FormId, Sound>,
    /// The spells that have no script.
    pub(super) spells: HashMap<FormId, Spell>,
    pub(super) tokens: HashMap<FormId, plugin::Token>,
    /// The text that an actor says for each topic of dialogue.
    pub(super) topics: HashMap<FormId, String>,
    /// The objects that the plugin places in the world.
    pub(super) placed_objects: BTreeSet<FormId>,
    /// The quests that have a script.
    pub(super) quests: Vec<ScriptOwner>,
    /// The abilities and lesser powers that have a script.
    pub(super) abilities: Vec<ScriptOwner>,
    pub(super) console_lines: LineCache,
}

/// A quest or ability with its script.
pub(super) struct ScriptOwner {
    pub id: FormId,
    pub editor_id: String,
    /// Whether the script starts without being told to: a quest's when the game starts, and an
    /// ability's when an actor gets the ability. It is false for a lesser power, which must be
    /// cast.
    pub starts_by_itself: bool,
    /// Several owners may share one script.
    pub linked: Arc<LinkedScript>,
}

/// A quest or ability whose script has not been looked up yet, because the script may come later in
/// the file.
struct UnlinkedOwner {
    id: FormId,
    editor_id: String,
    starts_by_itself: bool,
    script: FormId,
}

/// The records that can be linked only when the whole plugin has been read.
#[derive(Default)]
struct Unlinked {
    scripts: HashMap<FormId, Script>,
    quests: Vec<UnlinkedOwner>,
    abilities: Vec<UnlinkedOwner>,
}

impl Program {
    /// The size of the largest plugin that may be loaded.
    pub const LIMIT_MB: u64 = 16;

    pub fn load(plugin: &[u8]) -> Result<Self, SimulationError> {
        let mut program = Self::default();
        let unlinked = program.read_records(plugin)?;
        if unlinked.quests.len() + unlinked.abilities.len() > MOST_SCRIPT_OWNERS {
            let things = "quests and abilities with a script";
            return Err(SimulationError::TooMany { limit: MOST_SCRIPT_OWNERS, things });
        }
        let mut scripts = Scripts {
            unlinked: unlinked.scripts,
            linked: HashMap::new(),
            quest_ids: unlinked.quests.iter().map(|quest| quest.id).collect(),
        };
        for quest in unlinked.quests {
            program.quests.push(scripts.attach_to(quest)?);
        }
        for ability in unlinked.abilities {
            program.abilities.push(scripts.attach_to(ability)?);
        }
        Ok(program)
    }

    /// Stores the records that need no script, and returns the others.
    fn read_records(&mut self, plugin: &[u8]) -> Result<Unlinked, SimulationError> {
        let (_header, mut reader) = Reader::open(Cursor::new(plugin))?;
        let mut unlinked = Unlinked::default();
        let mut record_count = 0;
        let mut last_topic = None;
        while let Some(head) = reader.advance()? {
            record_count += 1;
            if record_count > MOST_RECORDS {
                return Err(SimulationError::TooMany { limit: MOST_RECORDS, things: "records" });
            }
            let id = head.id;
            match head.tag {
                GameSetting::TAG => self.game_settings.push(reader.parse()?),
                Sound::TAG => {
                    self.sounds.insert(id, reader.parse()?);
                }
                Script::TAG => {
                    unlinked.scripts.insert(id, reader.parse()?);
                }
                Quest::TAG => unlinked.add_quest(id, reader.parse()?),
                // Abilities and spells have the same tag. Only a scripted one has the field SCIT.
                Ability::TAG if reader.record()?.field(b"SCIT").is_some() => {
                    unlinked.add_ability(id, reader.parse()?);
                }
                Spell::TAG => {
                    self.spells.insert(id, reader.parse()?);
                }
                plugin::Token::TAG => {
                    self.tokens.insert(id, reader.parse()?);
                }
                TOPIC => {
                    self.topics.insert(id, String::new());
                    last_topic = Some(id);
                }
                // A topic's lines follow it in the file.
                LINE_OF_TOPIC => {
                    if let Some(topic) = last_topic {
                        self.topics.insert(topic, reader.record()?.text(b"NAM1"));
                    }
                }
                PLACED_OBJECT => {
                    self.placed_objects.insert(id);
                }
                _ => {}
            }
        }
        Ok(unlinked)
    }

    pub fn has_variable(&self, quest: &str, name: &str) -> bool {
        self.variable(quest, name).is_some()
    }

    pub fn quest_id(&self, quest: &str) -> Option<FormId> {
        self.quest_named(quest).map(|(_, owner)| owner.id)
    }

    /// Returns the index by which a save identifies a quest's variable.
    pub fn variable_index(&self, quest: &str, name: &str) -> Option<u16> {
        self.variable(quest, name).map(|slot| slot.index)
    }

    /// Returns the path of each sound, from the folder `Data\Sound`.
    pub fn sound_paths(&self) -> impl Iterator<Item = &str> {
        self.sounds.values().map(|sound| sound.path.as_str())
    }

    /// Returns a quest with its position in the list.
    pub(super) fn quest_named(&self, editor_id: &str) -> Option<(usize, &ScriptOwner)> {
        let mut quests = self.quests.iter().enumerate();
        quests.find(|(_, quest)| quest.editor_id.eq_ignore_ascii_case(editor_id))
    }
}

const TOPIC: plugin::Tag = *b"DIAL";
const LINE_OF_TOPIC: plugin::Tag = *b"INFO";
const PLACED_OBJECT: plugin::Tag = *b"REFR";

impl Unlinked {
    /// A quest that has no script is left out.
    fn add_quest(&mut self, id: FormId, quest: Quest) {
        let Some(script) = quest.script else { return };
        self.quests.push(UnlinkedOwner {
            id,
            editor_id: quest.editor_id,
            starts_by_itself: quest.starts_with_game,
            script,
        });
    }

    fn add_ability(&mut self, id: FormId, ability: Ability) {
        self.abilities.push(UnlinkedOwner {
            id,
            editor_id: ability.editor_id,
            starts_by_itself: !ability.is_power,
            script: ability.script,
        });
    }
}

/// A plugin's scripts. Each is linked once, when the first quest or ability that uses it is loaded.
struct Scripts {
    unlinked: HashMap<FormId, Script>,
    linked: HashMap<FormId, Arc<LinkedScript>>,
    quest_ids: Vec<FormId>,
}

impl Scripts {
    fn attach_to(&mut self, owner: UnlinkedOwner) -> Result<ScriptOwner, SimulationError> {
        if let Some(script) = self.unlinked.remove(&owner.script) {
            let linked = LinkedScript::for_quests(script, &self.quest_ids)?;
            self.linked.insert(owner.script, Arc::new(linked));
        }
        let Some(linked) = self.linked.get(&owner.script) else {
            return Err(SimulationError::Script {
                script: format!("of {}", printable(&owner.editor_id)),
                problem: "is not in the plugin".to_owned(),
            });
        };
        Ok(ScriptOwner {
            id: owner.id,
            editor_id: owner.editor_id,
            starts_by_itself: owner.starts_by_itself,
            linked: Arc::clone(linked),
        })
    }
}

/// A console line can refer to the plugin's records, and to the game's globals for the date and
/// time.
impl Forms for Program {
    fn form(&self, editor_id: &str) -> Option<Form> {
        let is_wanted = |name: &str| name.eq_ignore_ascii_case(editor_id);
        if let Some(id) = self.quest_id(editor_id) {
            return Some(Form { id, kind: FormKind::Quest });
        }
        if let Some(&(_, id)) = vanilla::GLOBALS.iter().find(|(name, _)| is_wanted(name)) {
            return Some(Form { id, kind: FormKind::Global });
        }
        if let Some(ability) = self.abilities.iter().find(|ability| is_wanted(&ability.editor_id)) {
            return Some(Form { id: ability.id, kind: FormKind::Spell });
        }
        if let Some((&id, _)) = self.spells.iter().find(|(_, spell)| is_wanted(&spell.editor_id)) {
            return Some(Form { id, kind: FormKind::Spell });
        }
        if let Some((&id, _)) = self.sounds.iter().find(|(_, sound)| is_wanted(&sound.editor_id)) {
            return Some(Form { id, kind: FormKind::Sound });
        }
        if let Some((&id, _)) = self.tokens.iter().find(|(_, token)| is_wanted(&token.editor_id)) {
            return Some(Form { id, kind: FormKind::Other });
        }
        None
    }

    fn variable(&self, owner: &str, name: &str) -> Option<Slot> {
        let (_, quest) = self.quest_named(owner)?;
        Some(quest.linked.script.local(name)?.slot)
    }
}
