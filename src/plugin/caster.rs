//! Writes the records of a caster: an invisible object, in a room of its own, from which scripts
//! cast spells. An actor cannot serve as the caster, because casting needs an animation that most
//! beasts lack.
//!
//! The records (ACTI, CELL and REFR) are laid out as in released mods that cast in this way.

use super::field::Field;
use super::record::Record;
use super::write::Entry;
use crate::base::FormId;

/// With these flags a placed object is always loaded and never drawn.
const PERSISTENT_AND_DISABLED: u32 = 0xC00;
const INTERIOR: u8 = 0x01;

/// Returns the base object, and the room with the placed object in it. Scripts refer to the placed
/// object as `editor_id`. `id_of` maps the editor ID of each of the three records to its FormID.
pub fn caster(editor_id: &str, mut id_of: impl FnMut(&str) -> FormId) -> [Entry; 2] {
    let base_name = format!("{editor_id}Base");
    let base = base_object(&base_name, id_of(&base_name));
    let room_name = format!("{editor_id}Cell");
    let room = room(&room_name, id_of(&room_name));
    let placed = placed_object(editor_id, id_of(editor_id), base.id);
    [Entry::Record(base), Entry::Cell { record: room, placed: vec![placed] }]
}

fn base_object(editor_id: &str, id: FormId) -> Record {
    let model_radius = 20_f32.to_le_bytes();
    let fields = vec![
        Field::text(b"EDID", editor_id),
        // Any of the game's own models will do, because a disabled object is never drawn.
        Field::text(b"MODL", r"Clutter\Books\MysteriumXarxes.NIF"),
        Field::new(b"MODB", &[&model_radius]),
    ];
    Record::new(b"ACTI", id, fields)
}

fn room(editor_id: &str, id: FormId) -> Record {
    // The lighting is the editor's default: no light, the least fog, and full directional fade.
    let fog_near = 0.0001_f32.to_le_bytes();
    let directional_fade = 1_f32.to_le_bytes();
    let fields = vec![
        Field::text(b"EDID", editor_id),
        Field::new(b"DATA", &[&[INTERIOR]]),
        Field::new(b"XCLL", &[&[0; 12], &fog_near, &[0; 12], &directional_fade, &[0; 4]]),
    ];
    Record::new(b"CELL", id, fields)
}

fn placed_object(editor_id: &str, id: FormId, base: FormId) -> Record {
    let position_and_rotation = [0; 24];
    let fields = vec![
        Field::text(b"EDID", editor_id),
        Field::new(b"NAME", &[&base.0.to_le_bytes()]),
        Field::new(b"DATA", &[&position_and_rotation]),
    ];
    Record { tag: *b"REFR", id, flags: PERSISTENT_AND_DISABLED, fields }
}
