//! Small saves, laid out byte by byte as docs/save-format.md describes. Nothing here uses rf-gen.

pub const FATIGUE: usize = 10;

#[derive(Clone)]
pub struct TestSave {
    pub name: Vec<u8>,
    pub plugins: Vec<&'static str>,
    pub max: [f32; 72],
    pub script: [f32; 72],
    pub fatigue_damage: f32,
    pub stored_fatigue: i16,
    pub damage: [f32; 72],
    pub health_damage: f32,
    pub skills: u8,
    pub timer: f32,
    pub version: u8,
    /// The time of saving, which the game stamps into the header.
    pub saved_at: [u8; 16],
    /// FormID, count, and whether one is worn.
    pub inventory: Vec<(u32, i32, bool)>,
    /// The magic item's FormID, the effect's place in it, and its magnitude.
    pub effects: Vec<(u32, u8, f32)>,
    /// Tag, FormID and fields.
    pub created: Vec<([u8; 4], u32, Vec<u8>)>,
    /// FormID, type, flags and data.
    pub records: Vec<(u32, u8, u32, Vec<u8>)>,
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

fn text(bytes: &[u8]) -> Vec<u8> {
    [&[bytes.len() as u8], bytes].concat()
}

fn size(bytes: usize) -> Vec<u8> {
    (bytes as u32).to_le_bytes().to_vec()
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

    /// Adds an actor at the lowest level of processing, with a script modifier on Fatigue.
    pub fn actor(mut self, id: u32, is_horse: bool, is_dead: bool, script: f32) -> Self {
        let modifiers = [vec![2, 0, 9], zeros(4), vec![10], floats(&[script])].concat();
        let data = [
            vec![3, 0, 0],
            zeros(4 + 8 + 37 + 5),
            zeros(7),
            vec![if is_dead { 2 } else { 0 }],
            if is_horse { vec![1, 0xFF, 0xFF, 0xFF, 0xFF] } else { vec![] },
            zeros(2 + 8),
            modifiers,
            zeros(29),
        ];
        self.records.push((id, if is_horse { 51 } else { 50 }, 0x20_0040, data.concat()));
        self
    }

    /// The table of forms has the effects' items first, and then these.
    fn items(&self) -> Vec<u8> {
        let mut bytes = (self.inventory.len() as u16).to_le_bytes().to_vec();
        for (&(item, count, is_worn), index) in
            self.inventory.iter().zip(self.effects.len() as u32 + 1..)
        {
            bytes.extend(
                [if item >> 24 == 0xFF { item } else { index }, count as u32, is_worn.into()]
                    .map(u32::to_le_bytes)
                    .concat(),
            );
            bytes.extend(if is_worn { &[2, 0, 0x2A, 1, 0, 0x1B][..] } else { &[] });
        }
        bytes
    }

    fn player(&self) -> Vec<u8> {
        let mut effects = (self.effects.len() as u16).to_le_bytes().to_vec();
        for (&(item, position, magnitude), table_index) in self.effects.iter().zip(1_u32..) {
            let index = if item >> 24 == 0xFF { item } else { table_index };
            let body = [zeros(4), vec![1, 0, 0], floats(&[magnitude, 0.0]), zeros(12 + 6)].concat();
            effects
                .extend([vec![33, 0], index.to_le_bytes().to_vec(), vec![position], body].concat());
        }
        [
            zeros(28),
            floats(&self.max),
            floats(&self.script),
            floats(&self.damage),
            floats(&[self.health_damage, 0.0, self.fatigue_damage]),
            vec![255],
            self.items(),
            zeros(2),
            zeros(7 + 2 + 8 + 29),
            zeros(256 + 1 + 79 + 2 + 4 + 2 + 2),
            effects,
            zeros(84 + 4 + 96 + 2 + 2 + 4 + 541),
            text(&self.name),
            zeros(4 + 4),
            self.player_tail.clone(),
        ]
        .concat()
    }

    /// Attributes of 60, but Strength 50.
    fn player_base(&self) -> Vec<u8> {
        let fatigue = self.stored_fatigue.to_le_bytes().to_vec();
        [vec![50], vec![60; 7], zeros(6), fatigue, zeros(8), vec![self.skills; 21]].concat()
    }

    pub fn bytes(&self) -> Vec<u8> {
        let name = text(&[&self.name[..], b"\0"].concat());
        let summary = [
            zeros(4),
            name,
            vec![7, 0],
            text(b"Bruma\0"),
            zeros(8),
            self.saved_at.to_vec(),
            size(8),
            zeros(8),
        ]
        .concat();
        let mut head = [
            b"TES4SAVEGAME\0".to_vec(),
            vec![self.version],
            zeros(16),
            size(125),
            size(summary.len()),
            summary,
        ]
        .concat();
        head.push(self.plugins.len() as u8);
        head.extend(self.plugins.iter().flat_map(|plugin| text(plugin.as_bytes())));

        let mut records = vec![
            (0x14, 50, 0x800_0004, self.player()),
            (0xFEFF_FFFF, 50, 0x4, zeros(5)),
            (0x7, 35, 0x218, self.player_base()),
        ];
        records.extend(self.records.clone());
        let mut body = [
            size(records.len()),
            zeros(32 + 2),
            vec![14, 0],
            size(1),
            zeros(6),
            floats(&[self.timer]),
            zeros(3 * 2 + 4),
            size(self.created.len()),
        ]
        .concat();
        for (tag, id, fields) in &self.created {
            body.extend(
                [&tag[..], &size(fields.len()), &zeros(4), &id.to_le_bytes(), &zeros(4), fields]
                    .concat(),
            );
        }
        body.extend(zeros(4 * 2));
        for (id, kind, flags, data) in records {
            let length = (data.len() as u16).to_le_bytes();
            body.extend(
                [&id.to_le_bytes()[..], &[kind], &flags.to_le_bytes(), &[125], &length, &data]
                    .concat(),
            );
        }
        body.extend(zeros(4));

        let table: Vec<u8> = self
            .effects
            .iter()
            .map(|it| it.0)
            .chain(self.inventory.iter().map(|it| it.0))
            .flat_map(u32::to_le_bytes)
            .collect();
        let pointer = size(head.len() + 4 + body.len());
        [head, pointer, body, size(table.len() / 4 + 1), zeros(4), table, zeros(4)].concat()
    }
}
