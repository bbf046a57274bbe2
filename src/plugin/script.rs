//! The SCPT record, which holds a script: its bytecode, its source, its variables, and the table of
//! references that the bytecode points into.

use super::field::{Field, Tag, size_bytes};
use super::record::{Record, RecordType};
use crate::base::FormId;
use crate::base::cursor::{Cursor, Damage, Problem};
use crate::base::text::{game_name, to_game};
use crate::script::code::Slot;
use crate::script::{Local, Reference, Script, ScriptKind};

// These flags in the field SCHR give the kind of script. An object script has neither.
const QUEST: u32 = 0x1;
const MAGIC_EFFECT: u32 = 0x100;

/// This flag in the field SLSD marks a variable that holds a whole number.
const INTEGER: u8 = 0x1;

impl RecordType for Script {
    const TAG: Tag = *b"SCPT";

    fn to_fields(&self) -> Vec<Field> {
        let mut fields = vec![
            Field::text(b"EDID", &self.name),
            header_field(self),
            Field::new(b"SCDA", &[&self.bytecode]),
            Field::new(b"SCTX", &[&to_game(&self.source)]),
        ];
        for Local { name, slot } in &self.locals {
            let index = u32::from(slot.index).to_le_bytes();
            let flags = if slot.is_integer { INTEGER } else { 0 };
            fields.push(Field::new(b"SLSD", &[&index, &[0; 12], &[flags], &[0; 7]]));
            fields.push(Field::text(b"SCVR", name));
        }
        for reference in &self.references {
            fields.push(match reference {
                Reference::Form(id) => Field::new(b"SCRO", &[&id.0.to_le_bytes()]),
                Reference::Local(index) => Field::new(b"SCRV", &[&u32::from(*index).to_le_bytes()]),
            });
        }
        fields
    }

    fn from_record(record: &Record) -> Result<Self, Damage> {
        Ok(Self {
            name: record.editor_id(),
            kind: read_kind(record)?,
            source: record.text(b"SCTX"),
            bytecode: record.field(b"SCDA").map(|field| field.data.clone()).unwrap_or_default(),
            locals: read_locals(record)?,
            references: read_references(record)?,
        })
    }
}

fn header_field(script: &Script) -> Field {
    let reference_count = size_bytes(script.references.len());
    let bytecode_size = size_bytes(script.bytecode.len());
    // The header holds the highest index of a variable, not their count. The editor numbers the
    // next new variable from it.
    let highest_index = script.locals.iter().map(|local| local.slot.index).max().unwrap_or(0);
    let highest_index = u32::from(highest_index).to_le_bytes();
    let flags = match script.kind {
        ScriptKind::Object => 0,
        ScriptKind::Quest => QUEST,
        ScriptKind::MagicEffect => MAGIC_EFFECT,
    };
    let flags = flags.to_le_bytes();
    Field::new(b"SCHR", &[&[0; 4], &reference_count, &bytecode_size, &highest_index, &flags])
}

fn read_kind(record: &Record) -> Result<ScriptKind, Damage> {
    let mut header = record.required(b"SCHR")?;
    let _counts_and_sizes = header.bytes(16)?;
    let flags = header.u32()?;
    if flags & MAGIC_EFFECT != 0 {
        Ok(ScriptKind::MagicEffect)
    } else if flags & QUEST != 0 {
        Ok(ScriptKind::Quest)
    } else {
        Ok(ScriptKind::Object)
    }
}

/// Reads the variables. Each has two fields: SLSD with its index and type, and SCVR with its name.
fn read_locals(record: &Record) -> Result<Vec<Local>, Damage> {
    let mut locals = Vec::new();
    for (slot_field, name_field) in record.all(b"SLSD").zip(record.all(b"SCVR")) {
        let mut data = slot_field.cursor();
        let index = read_variable_index(&mut data)?;
        data.skip(12)?;
        let is_integer = data.u8()? & INTEGER != 0;
        locals.push(Local { name: game_name(&name_field.data), slot: Slot { index, is_integer } });
    }
    Ok(locals)
}

fn read_references(record: &Record) -> Result<Vec<Reference>, Damage> {
    let mut references = Vec::new();
    for field in &record.fields {
        let mut data = field.cursor();
        match &field.tag {
            b"SCRO" => references.push(Reference::Form(FormId(data.u32()?))),
            b"SCRV" => references.push(Reference::Local(read_variable_index(&mut data)?)),
            _ => {}
        }
    }
    Ok(references)
}

/// Reads the index of a variable. The field stores it in 32 bits, but bytecode has room for only
/// 16.
fn read_variable_index(data: &mut Cursor) -> Result<u16, Damage> {
    let index = data.u32()?;
    u16::try_from(index).map_err(|_| data.damage(Problem::Unknown("variable index", index)))
}
