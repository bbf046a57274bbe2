//! Players' saves hold our FormIDs and variable indexes, so none may ever change.

use std::collections::BTreeSet;
use std::io::Cursor;

use rf_gen::internals::generate::{File, Mod, Templates};
use rf_gen::internals::plugin::{Reader, RecordType};
use rf_gen::internals::script::Script;
use rf_gen::internals::settings::{Layer, Preset, Settings, Start};

const PINNED: &str = include_str!("../../fixtures/identities.txt");

/// A line for each record of ours, and one for each variable of a script.
fn identities(templates: &Templates, preset: Preset, layer: Layer) -> BTreeSet<String> {
    let settings = Settings::resolve(&templates.table, preset, &[layer]).unwrap();
    let plugin = Mod::without_sounds(&settings, templates).unwrap().plugin;
    let (_, mut reader) = Reader::open(Cursor::new(plugin.bytes)).unwrap();
    let mut lines = BTreeSet::new();
    while let Some(head) = reader.advance().unwrap() {
        if head.id.plugin() == 1 {
            let id = head.id;
            let name = reader.record().unwrap().editor_id();
            lines.insert(format!("{id} {} {name}", head.tag.escape_ascii()).trim().to_owned());
        }
        if head.tag == Script::TAG {
            let locals = reader.parse::<Script>().unwrap().locals;
            lines.extend(
                locals
                    .iter()
                    .map(|local| format!("{} {} {}", head.id, local.slot.index, local.name)),
            );
        }
    }
    lines
}

/// The records that a user's many settings bring: the copies of the quests that grow with them.
fn records_of_a_crowded_build() -> BTreeSet<String> {
    let mut manifest = "[[group]]\ntitle = 'Mine'\n".to_owned();
    for number in 0..100 {
        manifest += &format!("[[group.setting]]\nname = 'my{number}'\nmeaning = 'mine'\n");
        manifest += "default = 0\nlabel = 'Mine'\n";
    }
    let files = [("mine/feature.toml".to_owned(), File::new(&manifest, "mine".to_owned()))];
    let templates = Templates::with(files.into()).unwrap();
    let mut lines = identities(&templates, Preset::Normal, Layer::default());
    lines.retain(|line| line.contains(" QUST ") || line.contains(" SCPT "));
    lines
}

#[test]
fn every_record_and_variable_has_its_pinned_number_in_every_build() {
    let pinned: BTreeSet<String> = PINNED.lines().map(str::to_owned).collect();
    // A setting that is left to the game gets a record only when it is changed.
    let mut everything = Layer::default();
    let templates = Templates::built_in().unwrap();
    let table = templates.table.clone();
    for setting in table.all().filter(|setting| setting.start == Start::Vanilla) {
        let (least, most) = setting.range;
        everything
            .add_flag(&table, "test", &setting.name, &(least + 0.3 * (most - least)).to_string())
            .unwrap();
    }
    // Format 1 still has the variables that have fallen out of use.
    let mut built = identities(
        &Templates::format_1(Default::default()).unwrap(),
        Preset::Normal,
        Layer::default(),
    );
    built.extend(identities(&templates, Preset::Normal, everything));
    built.extend(records_of_a_crowded_build());
    let moved: Vec<_> = pinned.difference(&built).collect();
    let new: Vec<_> = built.difference(&pinned).collect();
    assert!(moved.is_empty(), "saves rely on {moved:#?}");
    assert!(new.is_empty(), "add to identities.toml and fixtures/identities.txt: {new:#?}");

    for preset in Preset::ALL {
        assert!(identities(&templates, preset, Layer::default()).is_subset(&pinned));
    }
}
