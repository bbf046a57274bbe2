//! Reads the outer structure of a save: its header, the state of the world, the list of change
//! records, and the tables at its end. A change record says how one form (a game object) differs
//! from its plugin's version, and is decoded only on demand.

use std::collections::BTreeMap;

use super::actor::SavedActor;
use super::fields::FormIndex;
use super::player::Player;
use super::record::{ChangeRecord, NPC, PLACED_CREATURE, PLACED_NPC, QUEST};
use super::saved_at::SavedAt;
use super::variables;
use crate::base::cursor::{Cursor, Damage, Problem};
use crate::base::signature::FileKind;
use crate::base::text::game_name;
use crate::base::{Failure, FormId};

/// The last patch of the PC game, 1.2.0416, writes this version of the format.
const VERSION: u8 = 125;
/// The game also loads this version, in which the player's record has more bytes at its end.
const LONGER_PLAYER_VERSION: u8 = 126;
const EXTRA_PLAYER_BYTES: usize = 5;
const REMASTERED_VERSION: u8 = 127;

/// The record with this ID looks like an actor's, but holds only two more fields of the player.
const NOT_AN_ACTOR: FormId = FormId(0xFEFF_FFFF);

/// A save with more actors is refused. Real saves have a few thousand.
const MOST_ACTORS: usize = 500_000;

/// What the game's list of saves shows of one save.
#[derive(Clone, Debug)]
pub struct SaveHeader {
    version: u8,
    pub character: String,
    pub level: u16,
    pub location: String,
    /// This is `None` if the header holds no valid date.
    pub saved_at: Option<SavedAt>,
}

/// A spell, potion or other form that was made during play. Its fields are laid out as in a plugin.
#[derive(Clone, Debug)]
pub struct CreatedForm<'a> {
    pub tag: [u8; 4],
    pub id: FormId,
    pub flags: u32,
    pub fields: Cursor<'a>,
}

/// A save whose outer structure has been checked. It borrows the file's bytes and copies few of
/// them.
#[derive(Debug)]
pub struct Save<'a> {
    pub header: SaveHeader,
    /// The plugins that were active. The top byte of a FormID is an index into this list.
    pub plugins: Vec<String>,
    /// The timer that drives the world's animations: its offset in the file, and its value in
    /// seconds.
    pub animation_timer: Option<(usize, f32)>,
    created_forms: Cursor<'a>,
    records: ChangeRecords<'a>,
    form_table: &'a [[u8; 4]],
}

/// The list of change records, with the places of those that are needed most.
#[derive(Debug)]
struct ChangeRecords<'a> {
    /// The file from the first record on.
    start: Cursor<'a>,
    count: u32,
    /// The offset from `start` of the record of each placed NPC and creature, including the player.
    actor_offsets: Vec<usize>,
    player_base: Option<ChangeRecord<'a>>,
}

/// What is kept of the part of a save between the plugins and the change records.
struct WorldState<'a> {
    animation_timer: Option<(usize, f32)>,
    created_forms: Cursor<'a>,
}

impl<'a> Save<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Failure> {
        let mut file = Cursor::new(bytes, 0, "the header");
        let version = read_version(&mut file)?;
        Self::read_after_version(&mut file, version).map_err(damaged)
    }

    fn read_after_version(file: &mut Cursor<'a>, version: u8) -> Result<Self, Damage> {
        let header = read_header(file, version)?;
        let plugins = read_plugins(file)?;
        let form_table_offset = file.size32()?;
        let record_count = file.u32()?;
        let WorldState { animation_timer, created_forms } = read_world_state(file)?;
        let records = ChangeRecords::read(file, record_count)?;

        file.enter("the list of temporary effects");
        file.long_list(1)?;

        file.enter("the table of forms");
        if file.offset() != form_table_offset {
            return Err(file.damage(Problem::Other("is not where the header says")));
        }
        let (form_table, _) = file.long_list(4)?.rest().as_chunks();

        file.enter("the table of worlds");
        file.long_list(4)?;
        file.finish()?;
        Ok(Self { header, plugins, animation_timer, created_forms, records, form_table })
    }

    pub fn player(&self) -> Result<Player, Failure> {
        let Some(record) = self.records.actors().find(|record| record.id == FormId::PLAYER) else {
            let problem = Problem::Other("has no player");
            return Err(damaged(Damage { offset: 0, part: "the save", problem }));
        };
        let is_longer = self.header.version == LONGER_PLAYER_VERSION;
        let extra_bytes = if is_longer { EXTRA_PLAYER_BYTES } else { 0 };
        Player::decode(&record, self.records.player_base.as_ref(), extra_bytes).map_err(damaged)
    }

    /// Decodes every placed NPC and creature but the player. If one record is corrupt, the others
    /// are still returned.
    pub fn other_actors(&self) -> impl Iterator<Item = (FormId, Result<SavedActor, Damage>)> {
        let others = self.records.actors().filter(|record| record.id != FormId::PLAYER);
        others.map(|record| (record.id, SavedActor::decode(&record)))
    }

    /// Returns the variables of a quest by their indexes. A save leaves out those that are 0.
    pub fn quest_variables(&self, quest: FormId) -> Result<BTreeMap<u32, f64>, Damage> {
        match self.records.all().find(|record| record.id == quest && record.kind == QUEST) {
            Some(record) => variables::of_quest(&record),
            None => Ok(BTreeMap::new()),
        }
    }

    /// Returns the forms that were made during play.
    pub fn created(&self) -> impl Iterator<Item = CreatedForm<'a>> {
        let mut rest = self.created_forms.clone();
        // `parse` has checked each form, so reading fails only at the end of the list.
        std::iter::from_fn(move || CreatedForm::read(&mut rest).ok())
    }

    /// Returns the FormID that `index` stands for, or `None` if the form's plugin was removed before
    /// this save was made.
    pub fn form_id(&self, index: FormIndex) -> Option<FormId> {
        if index.is_created() {
            return Some(FormId(index.0));
        }
        let entry = self.form_table.get(usize::try_from(index.0).ok()?)?;
        match u32::from_le_bytes(*entry) {
            0 => None,
            id => Some(FormId(id)),
        }
    }

    /// Returns the name of the plugin that the form `id` comes from.
    pub fn plugin_of(&self, id: FormId) -> Option<&str> {
        self.plugins.get(usize::from(id.plugin())).map(String::as_str)
    }
}

impl<'a> ChangeRecords<'a> {
    fn read(file: &mut Cursor<'a>, count: u32) -> Result<Self, Damage> {
        file.enter("the list of change records");
        let start = file.clone();
        let mut actor_offsets = Vec::new();
        let mut player_base = None;
        for _ in 0..count {
            let offset = file.offset() - start.offset();
            let record = ChangeRecord::read(file)?;
            match record.kind {
                PLACED_NPC | PLACED_CREATURE if record.id != NOT_AN_ACTOR => {
                    actor_offsets.push(offset);
                }
                NPC if record.id == FormId::PLAYER_BASE => player_base = Some(record),
                _ => {}
            }
            if actor_offsets.len() > MOST_ACTORS {
                return Err(file.damage(Problem::Other("is past the limit of 500,000 actors")));
            }
        }
        Ok(Self { start, count, actor_offsets, player_base })
    }

    fn all(&self) -> impl Iterator<Item = ChangeRecord<'a>> {
        let mut rest = self.start.clone();
        // `read` has checked each record, so none fails here.
        (0..self.count).filter_map(move |_| ChangeRecord::read(&mut rest).ok())
    }

    fn actors(&self) -> impl Iterator<Item = ChangeRecord<'a>> {
        // `read` has checked each record, so none fails here.
        self.actor_offsets.iter().filter_map(|offset| {
            let mut rest = self.start.clone();
            rest.skip(*offset).ok()?;
            ChangeRecord::read(&mut rest).ok()
        })
    }
}

impl<'a> CreatedForm<'a> {
    fn read(file: &mut Cursor<'a>) -> Result<Self, Damage> {
        let tag = file.array()?;
        let size = file.size32()?;
        let flags = file.u32()?;
        let id = FormId(file.u32()?);
        file.unknown(4)?;
        Ok(Self { tag, id, flags, fields: file.take(size)? })
    }
}

/// Reads the signature and the version, and refuses any file but a save of a supported version.
fn read_version(file: &mut Cursor) -> Result<u8, Failure> {
    let kind = FileKind::of(file.rest());
    if !matches!(kind, FileKind::Save | FileKind::CutSaveOrPlugin) {
        return Err(not_a_save(kind));
    }
    let _signature = file.bytes(12).map_err(damaged)?;
    let major_and_minor = file.array().map_err(damaged)?;
    match major_and_minor {
        [0, minor @ (VERSION | LONGER_PLAYER_VERSION)] => Ok(minor),
        [0, REMASTERED_VERSION] => Err(not_a_save(FileKind::RemasteredSave)),
        [0, minor] => Err(unknown_version(minor)),
        [major, _] => Err(unknown_version(major)),
    }
}

fn read_header(file: &mut Cursor, version: u8) -> Result<SaveHeader, Damage> {
    let _executable_time_and_header_version = file.bytes(20)?;
    let mut summary = file.long_list(1)?;
    let _save_number = summary.u32()?;
    let character = game_name(summary.text()?);
    let level = summary.u16()?;
    let location = game_name(summary.text()?);
    let saved_at = SavedAt::read_after_location(&mut summary);
    Ok(SaveHeader { version, character, level, location, saved_at })
}

fn read_plugins(file: &mut Cursor) -> Result<Vec<String>, Damage> {
    file.enter("the list of plugins");
    let count = file.u8()?;
    let mut plugins = Vec::new();
    for _ in 0..count {
        plugins.push(game_name(file.text()?));
    }
    Ok(plugins)
}

fn read_world_state<'a>(file: &mut Cursor<'a>) -> Result<WorldState<'a>, Damage> {
    file.enter("the state of the world");
    let _next_id_world_and_position = file.bytes(32)?;
    let _globals = file.list(8)?;
    let death_counts_and_timer = file.sized()?;
    let _processes = file.sized()?;
    let _spectator_events = file.sized()?;
    let _weather = file.sized()?;
    let _combat_count = file.u32()?;

    file.enter("the list of created forms");
    let count = file.u32()?;
    let mut from_first_form = file.clone();
    for _ in 0..count {
        CreatedForm::read(file)?;
    }
    let created_forms = from_first_form.take(file.offset() - from_first_form.offset())?;

    file.enter("the state of the interface");
    let _quick_keys = file.sized()?;
    let _reticle = file.sized()?;
    let _interface = file.sized()?;
    let _regions = file.sized()?;

    let animation_timer = read_animation_timer(death_counts_and_timer).ok();
    Ok(WorldState { animation_timer, created_forms })
}

/// Returns the offset and the value of the timer. It fails unless the timer ends its block, so that
/// a repair never changes a block that has some other layout.
fn read_animation_timer(mut block: Cursor) -> Result<(usize, f32), Damage> {
    let _death_counts = block.long_list(6)?;
    let offset = block.offset();
    let seconds = block.f32()?;
    block.finish()?;
    Ok((offset, seconds))
}

fn not_a_save(kind: FileKind) -> Failure {
    kind.refusal("it is not an Oblivion save but")
}

fn unknown_version(version: u8) -> Failure {
    let message = format!(
        "its format is version {version}, and rf-gen knows only {VERSION}, which the patched PC \
         game writes, and {LONGER_PLAYER_VERSION}"
    );
    Failure::new(message, "load it there and save again")
}

fn damaged(damage: Damage) -> Failure {
    let message = format!("it is truncated or damaged: {damage}");
    Failure::new(message, "go back to an earlier save or a copy of this one")
}
