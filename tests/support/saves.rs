//! Builds small saves byte by byte, as docs/save-format.md lays them out. Nothing here uses rf-gen,
//! so tests can check its reader.

/// The number of the actor value Fatigue.
pub const FATIGUE: usize = 10;
const MAGICKA: u8 = 9;

// These are kinds of change record.
const NPC: u8 = 35;
pub const PLACED_NPC: u8 = 50;
const PLACED_CREATURE: u8 = 51;

// These change flags say which parts the record of a placed actor has.
const MOVED_FLAG: u32 = 0x4;
const LIFE_STATE_FLAG: u32 = 0x40;
const SCRIPT_MODIFIERS_FLAG: u32 = 0x20_0000;
pub const INVENTORY_FLAG: u32 = 0x800_0000;
/// With these change flags, a base record has attributes, base data and skills.
const PLAYER_BASE_FLAGS: u32 = 0x8 | 0x10 | 0x200;

const LOW_PROCESS: u8 = 3;
const NO_PROCESS: u8 = 255;

/// The contents of a save. Its fields describe the player, unless they say otherwise.
#[derive(Clone)]
pub struct TestSave {
    pub name: Vec<u8>,
    pub plugins: Vec<&'static str>,
    /// The max modifier of each actor value.
    pub max: [f32; 72],
    /// The script modifier of each actor value.
    pub script: [f32; 72],
    pub fatigue_damage: f32,
    pub stored_fatigue: i16,
    /// The damage modifier of each actor value but Health, Magicka and Fatigue.
    pub damage: [f32; 72],
    pub health_damage: f32,
    /// Every skill has this level.
    pub skills: u8,
    /// The world's animation timer, in seconds.
    pub timer: f32,
    /// The version of the save's format.
    pub version: u8,
    /// The time of saving, which the game stamps into the header.
    pub saved_at: [u8; 16],
    /// Each item has its FormID, its count, and whether one is worn.
    pub inventory: Vec<(u32, i32, bool)>,
    /// Each effect has the FormID of its magic item, its position in that item, and its magnitude.
    pub effects: Vec<(u32, u8, f32)>,
    /// Each form that was made during play has its tag, its FormID and its fields.
    pub created: Vec<([u8; 4], u32, Vec<u8>)>,
    /// Each further change record has its FormID, its kind, its flags and its data.
    pub records: Vec<(u32, u8, u32, Vec<u8>)>,
    /// These bytes are added to the end of the player's record.
    pub player_tail: Vec<u8>,
}

impl Default for TestSave {
    fn default() -> Self {
        Self {
            name: b"Zo\xEB".to_vec(),
            plugins: vec!["Oblivion.esm"],
            max: [0.0; 72],
            script: [0.0; 72],
            fatigue_damage: -12.5,
            stored_fatigue: 0,
            damage: [0.0; 72],
            health_damage: 0.0,
            skills: 55,
            timer: 100.0,
            version: 125,
            saved_at: [0; 16],
            inventory: Vec::new(),
            effects: Vec::new(),
            created: Vec::new(),
            records: Vec::new(),
            player_tail: Vec::new(),
        }
    }
}

fn zeros(count: usize) -> Vec<u8> {
    vec![0; count]
}

/// Returns `bytes` after a length of one byte.
fn text(bytes: &[u8]) -> Vec<u8> {
    [&[bytes.len() as u8], bytes].concat()
}

fn size16(size: usize) -> Vec<u8> {
    (size as u16).to_le_bytes().to_vec()
}

fn size32(size: usize) -> Vec<u8> {
    (size as u32).to_le_bytes().to_vec()
}

/// Returns the bytes by which a record names the form `id`. A form that was made during play is
/// named by its FormID, and any other by its index in the table of forms.
fn form(id: u32, table_index: usize) -> Vec<u8> {
    let is_created = id >> 24 == 0xFF;
    if is_created { id.to_le_bytes().to_vec() } else { size32(table_index) }
}

fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

impl TestSave {
    pub fn drained(amount: f32) -> Self {
        Self::default().with(|save| save.script[FATIGUE] = -amount)
    }

    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    /// Adds an actor whose script modifier on Fatigue is `script`.
    pub fn actor(mut self, id: u32, is_horse: bool, is_dead: bool, script: f32) -> Self {
        let no_extra_data = size16(0);
        let low_process = zeros(4 + 8 + 37 + 5);
        let life_state = if is_dead { 2 } else { 0 };
        let rider = if is_horse { vec![1, 0xFF, 0xFF, 0xFF, 0xFF] } else { vec![] };
        let script_modifiers =
            [size16(2), vec![MAGICKA], floats(&[0.0]), vec![FATIGUE as u8], floats(&[script])];
        let data = [
            vec![LOW_PROCESS],
            no_extra_data,
            low_process,
            zeros(7),
            vec![life_state],
            rider,
            zeros(2 + 8),
            script_modifiers.concat(),
            zeros(29),
        ];
        let kind = if is_horse { PLACED_CREATURE } else { PLACED_NPC };
        self.records.push((id, kind, SCRIPT_MODIFIERS_FLAG | LIFE_STATE_FLAG, data.concat()));
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        let header = self.header();
        let body = self.body();
        // The offset itself takes four bytes.
        let form_table_offset = size32(header.len() + 4 + body.len());
        let no_worlds = size32(0);
        [header, form_table_offset, body, self.form_table(), no_worlds].concat()
    }

    /// Returns the save up to the end of its list of plugins.
    fn header(&self) -> Vec<u8> {
        let save_number = zeros(4);
        let name = text(&[&self.name[..], b"\0"].concat());
        let level = vec![7, 0];
        let location = text(b"Bruma\0");
        let days_and_time_played = zeros(8);
        let saved_at = self.saved_at.to_vec();
        let empty_screenshot = [size32(8), zeros(8)].concat();
        let summary =
            [save_number, name, level, location, days_and_time_played, saved_at, empty_screenshot]
                .concat();

        let mut bytes = b"TES4SAVEGAME".to_vec();
        bytes.extend([0, self.version]);
        let time_of_executable = zeros(16);
        bytes.extend(time_of_executable);
        let header_version = 125_u32;
        bytes.extend(header_version.to_le_bytes());
        bytes.extend(size32(summary.len()));
        bytes.extend(summary);
        bytes.push(self.plugins.len() as u8);
        for plugin in &self.plugins {
            bytes.extend(text(plugin.as_bytes()));
        }
        bytes
    }

    /// Returns the save from its count of change records up to its table of forms.
    fn body(&self) -> Vec<u8> {
        let mut records = vec![
            (0x14, PLACED_NPC, INVENTORY_FLAG | MOVED_FLAG, self.player()),
            // Every real save has this record, which looks like an actor's and is not.
            (0xFEFF_FFFF, PLACED_NPC, MOVED_FLAG, zeros(5)),
            (0x7, NPC, PLAYER_BASE_FLAGS, self.player_base()),
        ];
        records.extend(self.records.clone());

        let mut bytes = size32(records.len());
        bytes.extend(self.world_state());
        let record_version = 125;
        for (id, kind, flags, data) in records {
            bytes.extend(id.to_le_bytes());
            bytes.push(kind);
            bytes.extend(flags.to_le_bytes());
            bytes.push(record_version);
            bytes.extend(size16(data.len()));
            bytes.extend(data);
        }
        let no_temporary_effects = size32(0);
        bytes.extend(no_temporary_effects);
        bytes
    }

    fn world_state(&self) -> Vec<u8> {
        let position_and_no_globals = zeros(32 + 2);
        let death_count_and_timer = [size32(1), zeros(6), floats(&[self.timer])].concat();
        let empty_lists_and_combat_count = zeros(3 * 2 + 4);
        let mut bytes = [
            position_and_no_globals,
            size16(death_count_and_timer.len()),
            death_count_and_timer,
            empty_lists_and_combat_count,
            size32(self.created.len()),
        ]
        .concat();
        for (tag, id, fields) in &self.created {
            let no_flags = zeros(4);
            bytes.extend(tag);
            bytes.extend(size32(fields.len()));
            bytes.extend(no_flags);
            bytes.extend(id.to_le_bytes());
            bytes.extend(zeros(4));
            bytes.extend(fields);
        }
        let empty_state_of_interface = zeros(4 * 2);
        bytes.extend(empty_state_of_interface);
        bytes
    }

    /// Returns the table of forms: an unused entry 0, the items of the effects, and the inventory.
    fn form_table(&self) -> Vec<u8> {
        let mut ids = vec![0];
        ids.extend(self.effects.iter().map(|(item, _, _)| item));
        ids.extend(self.inventory.iter().map(|(item, _, _)| item));
        let mut bytes = size32(ids.len());
        bytes.extend(ids.into_iter().flat_map(u32::to_le_bytes));
        bytes
    }

    fn player(&self) -> Vec<u8> {
        let placement = zeros(28);
        let no_extra_data = size16(0);
        let rest_of_actor = zeros(7 + 2 + 8 + 29);
        let class = zeros(4);
        [
            placement,
            floats(&self.max),
            floats(&self.script),
            floats(&self.damage),
            floats(&[self.health_damage, 0.0, self.fatigue_damage]),
            vec![NO_PROCESS],
            self.inventory_bytes(),
            no_extra_data,
            rest_of_actor,
            zeros(256 + 1 + 79 + 2 + 4 + 2 + 2),
            self.effect_bytes(),
            zeros(84 + 4 + 96 + 2 + 2 + 4 + 541),
            text(&self.name),
            class,
            zeros(4),
            self.player_tail.clone(),
        ]
        .concat()
    }

    fn inventory_bytes(&self) -> Vec<u8> {
        let mut bytes = size16(self.inventory.len());
        let table_indexes = self.effects.len() + 1..;
        for (&(item, count, is_worn), table_index) in self.inventory.iter().zip(table_indexes) {
            bytes.extend(form(item, table_index));
            bytes.extend(count.to_le_bytes());
            let sets_of_extra_data = usize::from(is_worn);
            bytes.extend(size32(sets_of_extra_data));
            if is_worn {
                // The set has two extras: Count (0x2A) with the value 1, and Worn (0x1B).
                bytes.extend([2, 0, 0x2A, 1, 0, 0x1B]);
            }
        }
        bytes
    }

    fn effect_bytes(&self) -> Vec<u8> {
        let mut bytes = size16(self.effects.len());
        for (&(item, position, magnitude), table_index) in self.effects.iter().zip(1..) {
            let seconds_elapsed = zeros(4);
            let is_applied = vec![1, 0, 0];
            let duration = 0.0;
            let body = [seconds_elapsed, is_applied, floats(&[magnitude, duration]), zeros(12 + 6)]
                .concat();
            bytes.extend(size16(body.len()));
            bytes.extend(form(item, table_index));
            bytes.push(position);
            bytes.extend(body);
        }
        bytes
    }

    fn player_base(&self) -> Vec<u8> {
        let strength = vec![50];
        let other_attributes = vec![60; 7];
        let fatigue = self.stored_fatigue.to_le_bytes().to_vec();
        let base_data = [zeros(6), fatigue, zeros(8)].concat();
        let skills = vec![self.skills; 21];
        [strength, other_attributes, base_data, skills].concat()
    }
}
