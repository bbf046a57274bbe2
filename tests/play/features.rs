//! Each feature of the mod works without the others, and a user can add one.

use rf_gen::internals::generate::{File, Mod, Templates, built_in_files};
use rf_gen::internals::settings::Preset;

use crate::game::*;

/// Returns the templates of the core, and of the features in these folders.
fn core_with(folders: &[&str]) -> Templates {
    let mut files = built_in_files("");
    files.retain(|path, _| {
        path.split_once('/')
            .is_some_and(|(folder, _)| folder == "core" || folders.contains(&folder))
    });
    Templates::with(files).unwrap()
}

#[test]
fn the_core_builds_and_runs_alone_and_with_each_feature_alone() {
    let files = built_in_files("");
    let folders = files.keys().filter_map(|path| path.strip_suffix("/feature.toml"));
    let core = core_with(&[]);
    for folder in folders {
        let templates = core_with(&[folder]);
        let own = templates.table.all().filter(|setting| core.table.named(&setting.name).is_none());
        let all_on: String = own
            .filter(|setting| setting.is_switch())
            .map(|setting| format!("{}=1 ", setting.name))
            .collect();
        assert_eq!(all_on.is_empty(), ["core", "self-test"].contains(&folder), "{folder}");
        let settings = settings_of(&templates, Preset::Normal, &format!("tripGain=0 {all_on}"));
        assert_eq!(Mod::without_sounds(&settings, &templates).unwrap().warnings, [""; 0]);

        let mut game = Game::built(&settings, &templates, actor(Species::Man, 40.0, 160.0));
        let npc = game.meet(Actor { is_in_combat: true, ..actor(Species::Woman, 40.0, 160.0) });
        // Half a load takes a quarter of the bar, whatever else is on.
        assert_eq!(game.variable("playerLimit"), 120.0, "{folder}");
        let events = game.run(PLAYER).run(npc).play(60.0).take_events();
        assert!(events.iter().any(|event| matches!(event, Event::Blur(_))), "{folder}");
    }
}

#[test]
fn the_core_names_no_feature_s_setting_or_record() {
    let core = core_with(&[]);
    let theirs = BUILT_IN.table.all().filter(|setting| core.table.named(&setting.name).is_none());
    let names: Vec<&str> = theirs.map(|setting| &*setting.name).chain(["aaRFNeeds"]).collect();
    for (path, File { text, .. }) in built_in_files("core/") {
        let mut words = text.split(|c: char| !c.is_alphanumeric());
        assert_eq!(words.find(|word| names.contains(word)), None, "{path}");
    }
}

/// In docs/scripts.md, each file of the example is a block of code whose first line names it.
#[test]
fn the_manuals_example_burns_in_the_rain_and_only_then() {
    let blocks = include_str!("../../docs/scripts.md").split("```").skip(1).step_by(2);
    let files = blocks.filter_map(|block| {
        let text = block.split_once('\n')?.1;
        let path = text.lines().next()?.split_once(" mine/")?.1;
        Some((path.to_owned(), File::new(text, path.to_owned())))
    });
    let templates = Templates::with(files.collect()).unwrap();
    for (changes, is_raining, rate) in [
        ("", true, 2.4),
        ("", false, 4.4),
        ("myRainBurn=0", true, 4.4),
        ("myRainBurn=3", true, 1.4),
    ] {
        let settings = settings_of(&templates, Preset::Normal, changes);
        let mut game = Game::built(&settings, &templates, actor(Species::Man, 40.0, 0.0));
        game.is_raining = is_raining;
        assert_near(game.rate(PLAYER), rate, 0.01);
    }
}
