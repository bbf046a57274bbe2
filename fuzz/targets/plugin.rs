//! Feeds arbitrary bytes to the plugin reader, which must read or refuse them without a panic.
//! Each record is also read as every type that we know, and a plugin that loads is run.
#![no_main]

use std::io::Cursor;

use rf_gen::internals::engine::{Actor, Program, Species, World};
use rf_gen::internals::plugin::{
    Ability, GameSetting, MagicItem, Quest, Reader, Record, RecordType, Sound, Spell, Token,
};
use rf_gen::internals::script::{Script, listing, statement_lines};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run_three_frames(bytes);
    let Ok((_, mut reader)) = Reader::open(Cursor::new(bytes)) else { return };
    while let Ok(Some(_)) = reader.advance() {
        if let Ok(record) = reader.record() {
            read_as_every_type(&record);
        }
    }
});

fn run_three_frames(plugin: &[u8]) {
    let Ok(program) = Program::load(plugin) else { return };
    let mut world = World::new(&program, Actor::new(Species::Man, &[]), 0);
    for _ in 0..3 {
        if world.frame(5.0).is_err() {
            return;
        }
    }
}

fn read_as_every_type(record: &Record) {
    let _ = GameSetting::from_record(record);
    let _ = Quest::from_record(record);
    let _ = Ability::from_record(record);
    let _ = Sound::from_record(record);
    let _ = Spell::from_record(record);
    let _ = Token::from_record(record);
    let _ = MagicItem::from_fields(&record.fields);
    if let Ok(script) = Script::from_record(record) {
        let _ = listing(&script, &|_| None);
        let _ = statement_lines(&script.source);
    }
}
