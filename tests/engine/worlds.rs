//! Makes the world for these tests. Its plugin has one quest, `Q`, and one ability, `Gift`.

pub use rf_gen::internals::base::ActorValue as AV;
use rf_gen::internals::base::FormId;
pub use rf_gen::internals::engine::*;
use rf_gen::internals::plugin::{self, Ability, Entry, Header, Quest, RecordType};
use rf_gen::internals::script::code::Slot;
use rf_gen::internals::script::{self, Form, FormKind, Forms, Options, ScriptKind, Strictness};

pub const NPC: usize = 1;
const GIFT: FormId = FormId(0x801);

struct Names;

impl Forms for Names {
    fn form(&self, name: &str) -> Option<Form> {
        if name == "Gift" { Some(Form { id: GIFT, kind: FormKind::Spell }) } else { None }
    }

    fn variable(&self, _: &str, _: &str) -> Option<Slot> {
        None
    }
}

/// Makes a world with a player and one NPC. The arguments are the bodies of the two scripts, which
/// both have the variables `x`, `n` and `who`.
pub fn world(quest: &str, ability: &str) -> World<'static> {
    let compile = |name: &str, kind, block: &str, body: &str, id| {
        let source = format!("scn {name}\nfloat x\nshort n\nref who\nbegin {block}\n{body}\nend");
        let options = Options { kind, strictness: Strictness::Editor, forms: &Names, indexes: &[] };
        script::compile(&source, &options).unwrap().0.to_record(FormId(id))
    };
    let records = [
        Quest { editor_id: "Q".into(), script: Some(FormId(0x802)), starts_with_game: true }
            .to_record(FormId(0x800)),
        Ability {
            editor_id: "Gift".into(),
            name: String::new(),
            script: FormId(0x803),
            is_power: false,
        }
        .to_record(GIFT),
        compile("T", ScriptKind::Quest, "GameMode", quest, 0x802),
        compile("A", ScriptKind::MagicEffect, "ScriptEffectUpdate", ability, 0x803),
    ];
    let header = Header {
        version: 1.0,
        author: String::new(),
        description: String::new(),
        masters: Vec::new(),
    };
    let program = Program::load(&plugin::write(&header, &records.map(Entry::Record))).unwrap();
    let mut world = World::new(Box::leak(Box::new(program)), Actor::new(Species::Man, &[]), 1);
    world.add(Actor::new(Species::Man, &[]));
    world
}

/// Returns the world as it is after the first run of a quest with this body.
pub fn after(quest: &str) -> World<'static> {
    let mut world = world(quest, "");
    world.frame(5.0).unwrap();
    world
}

pub fn play_frames(world: &mut World, count: usize, seconds: f64) {
    for _ in 0..count {
        world.frame(seconds).unwrap();
    }
}

pub fn variable(world: &World, name: &str) -> f64 {
    world.quest_variable("Q", name).unwrap()
}

pub fn faults(world: &World) -> Vec<String> {
    world.faults.iter().map(|(script, fault)| format!("{script} {fault}")).collect()
}
