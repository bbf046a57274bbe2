//! A user's own features.

use crate::bytes::holds;
use crate::sandbox::Sandbox;

const BUILD: &str = "build --templates mine";
const WIND: &str = "switch = \"myWind\"\n[[group]]\ntitle = \"Wind\"\n[[group.setting]]\n\
                    name = \"myWind\"\nmeaning = \"per second\"\ndefault = 2\nrange = [0, 9]\n";

fn with_feature(manifest: &str, burn: &str) -> Sandbox {
    let sandbox = Sandbox::with_game();
    sandbox.write("mine/Wind/feature.toml", manifest).write("mine/Wind/Burn.obscript", burn);
    sandbox
}

fn windy() -> Sandbox {
    with_feature(WIND, "set burn to burn + aaRF.myWind")
}

#[test]
fn the_exported_templates_build_the_same_mod_however_they_are_saved() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("templates --out mine");
    run.prints(&[
        &format!("Wrote {} files into mine.", sandbox.names("mine").len()),
        "Delete the folders that you do not change, so that they follow later releases. While \
         `core` is there, your folders are the whole mod.",
        "Next: rf-gen build --templates mine",
    ]);
    for name in sandbox.names("mine") {
        let name = format!("mine/{name}");
        sandbox.write(
            &name,
            format!("\u{FEFF}{}", sandbox.text(&name).replace('\n', "\r\n").trim_end()),
        );
    }
    assert_eq!(sandbox.run(BUILD).ok().stderr, "");
    sandbox.run("build --out plain").ok();
    assert!(sandbox.tree("dist") == sandbox.tree("plain"));
}

#[test]
fn a_feature_reaches_every_subcommand() {
    let sandbox = windy();
    assert_eq!(
        sandbox.run("derive --templates mine --set MYWIND=3 --format json").json()["myWind"],
        3.0
    );
    let rows = sandbox.run("simulate --templates mine --format json").json()["comparison"].clone();
    // 144.4 to refill, at 4.4 a second less 0.625 for standing and 2 for the wind.
    assert_eq!(rows[4]["name"], "yours");
    assert!((rows[4]["refills_in"].as_f64().unwrap() - 81.3).abs() < 0.2, "{rows}");
    sandbox.run("package --templates mine").ok().says("refills in 81 s");
    sandbox.in_game("install --templates mine").ok();
    sandbox.in_game("check").ok().says("Nothing is wrong.");
}

#[test]
fn a_folder_replaces_ours_whole_and_with_a_core_nothing_of_ours_is_added() {
    let sandbox = Sandbox::new();
    let has = |name: &str| {
        sandbox.run("derive --templates mine --format json").json().get(name).is_some()
    };
    sandbox.write("mine/fright/feature.toml", "");
    assert_eq!([has("fright"), has("slopes")], [false, true]);
    sandbox.run("templates --out mine").ok().says("Kept your mine/fright\n");
    assert_eq!(sandbox.names("mine/fright"), ["feature.toml"]);
    std::fs::remove_dir_all(sandbox.path("mine/slopes")).unwrap();
    assert_eq!([has("slowing"), has("slopes")], [true, false]);
    sandbox.run("build --templates mine --preset realism").ok();
}

#[test]
fn a_users_records_must_be_listed_and_are_numbered_apart() {
    let manifest = "[[record]]\ntype = \"quest\"\nid = \"myQuest\"\nscript = \"quest.obscript\"\n\
                    [[vanilla]]\ntype = \"MISC\"\nid = \"Gold001\"\nform = 0xF";
    let sandbox = with_feature(manifest, "set myQuest.kept to 1");
    sandbox.write(
        "mine/Wind/quest.obscript",
        "scn Mine\nshort other\nshort kept\nbegin GameMode\nplayer.AddItem Gold001 1\nend",
    );
    sandbox.run(BUILD).fails_with(
        "saves know records by number; add \"myQuest\", \"myQuestScript\" to the end of `forms = [...]` \
         in the identities.toml at the top of your templates",
    );
    sandbox.write(
        "mine/identities.toml",
        "forms = [\"myQuest\", \"myQuestScript\"]\n[variables]\nmyQuest = [\"kept\"]",
    );
    sandbox.run(BUILD).ok();
    let plugin = sandbox.read("dist/RealisticFatigue.esp");
    let has = |bytes: &[u8]| holds(&plugin, bytes);
    assert!(has(b"\x00\x80\x7F\x01\0\0\0\0EDID\x08\0myQuest\0") && has(b"SCRO\x04\0\x0F\0\0\0"));
    for (index, name) in [(1001_u32, "\x05\0kept"), (1002, "\x06\0other")] {
        assert!(has(&[
            &index.to_le_bytes()[..],
            &[0; 12],
            &[1],
            &[0; 7],
            b"SCVR",
            name.as_bytes()
        ]
        .concat()));
    }
}

#[test]
fn faults_show_their_own_file_line_and_caret_several_at_once() {
    let sandbox = with_feature("", "float mine\n{% if true %}\n  set mine to 1 / 2\n{% endif %}\n");
    sandbox.write("mine/Wind/load.obscript", "let x := 1");
    sandbox.run(BUILD).exits(1).reports(&[
        "error: the templates do not compile\n",
        "error: whole numbers divide to a whole number; write `2.0`, not `2`",
        " --> mine/Wind/Burn.obscript:3:17\n  |",
        "3 |   set mine to 1 / 2",
        "  |                 ^\n",
        "error: `let` belongs to OBSE's expression language, which rf-gen does not compile; use \
         `set`, `if`, and `Label` with `Goto`",
        " --> mine/Wind/load.obscript:1:1\n  |",
        "1 | let x := 1",
        "  | ^^^",
    ]);
    assert!(!sandbox.path("dist").exists());
}

#[test]
fn a_private_variable_and_a_command_that_is_too_new_only_warn() {
    with_feature("", "set burn to burn + excess ; limit").run(BUILD).warns(
        "mine/Wind/Burn.obscript uses `excess`, which the core does not offer; a later release may change it",
    );
    with_feature("", "set burn to HasTail")
        .run(BUILD)
        .ok()
        .complains("mine/Wind/Burn.obscript:1:13");
}

#[test]
fn a_command_that_the_simulator_lacks_costs_package_and_check_only_their_figures() {
    let sandbox = with_feature("", "");
    sandbox.write("mine/Wind/load.obscript", "short myGold\nset myGold to player.GetGold");
    let lack = "the script aaRFScript calls GetGold, which the simulator does not model";
    (sandbox.run("package --templates mine"))
        .warns(&format!("{lack}, so the installer does not say how long a run lasts"));
    sandbox.in_game("install --templates mine").ok();
    sandbox.edit(crate::games::INI, "fatigueBurn to 8", "fatigueBurn to 7");
    sandbox.in_game("check").ok().says(&format!("were not checked: {lack}."));
}

#[test]
fn a_template_that_is_faulty_or_endless_is_refused_at_its_place() {
    for (text, first_lines) in [
        ("\n{{ setings }}", "undefined value"),
        ("{% if %}", "syntax error"),
        ("{% include 'Wind/burn.obscript' %}", "recursion limit"),
        ("{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}", "fuel"),
        ("{% for a in range(99) %}{{ label('a' ~ a) }}{% endfor %}", "over 55 labels"),
        ("{{ code('FOF') }}", "has four letters"),
    ] {
        with_feature("", text)
            .run(BUILD)
            .fails(first_lines)
            .complains("--> mine/Wind/Burn.obscript:");
    }
}

#[test]
fn a_file_that_would_be_ignored_is_refused() {
    for (name, message) in [
        (
            "Wind/brun.obscript",
            "would be ignored, because it is not a hook or the script of a record; did you mean `burn.obscript`?",
        ),
        ("Wind/load.obscript.txt", "would be ignored; take `.txt` off its name"),
        (
            "rain/burn.obscript",
            "would be ignored, because the folder `rain/` has no feature.toml; add one",
        ),
    ] {
        windy()
            .write(&format!("mine/{name}"), "")
            .run(BUILD)
            .fails_with(&format!("mine/{name} {message}"));
    }
    Sandbox::new().write("mine/notes.txt", "").run(BUILD).fails_with(
        "mine holds no feature's folder; name the one above it, or run `rf-gen templates` for some to start from",
    );
}

#[test]
fn a_faulty_declaration_is_refused_with_its_remedy() {
    for (old, new, message) in [
        (
            "name = \"myWind\"",
            "name = \"TRIPGAIN\"",
            "the setting `TRIPGAIN` is declared twice; give it another name",
        ),
        (
            "name = \"myWind\"",
            "name = \"my wind\"",
            "the setting `my wind` needs a name of plain letters and digits",
        ),
        (
            "per second",
            "a\\nset aaRF.mode to 0",
            "the setting `myWind` needs a meaning and a group title of one line each, and at most 400 characters",
        ),
        (
            "default = 2",
            "default = 10",
            "the setting `myWind` has a default outside its range; write a range such as [0, 10]",
        ),
        ("[0, 9]", "[nan, 9]", "the setting `myWind` needs a range such as [0, 10]"),
        (
            "default = 2",
            "default = { formula = \"9 ** 9\" }",
            "the setting `myWind` needs a short formula of settings, numbers, + - * / and parentheses",
        ),
        (
            "switch = \"myWind\"",
            "switch = \"myWnd\"",
            "no setting is called `myWnd`; did you mean `myWind`?",
        ),
    ] {
        let run = with_feature(&WIND.replace(old, new), "").run(BUILD);
        run.fails_with(&format!("mine/Wind/feature.toml: {message}"));
    }
}

#[test]
fn a_vanilla_form_with_a_load_order_byte_is_refused() {
    let manifest = "[[vanilla]]\ntype = 'QUST'\nid = 'Frost'\nform = 0x01000ED3";
    with_feature(manifest, "").run(BUILD).fails("load-order byte").complains("GetFormFromMod");
}

#[test]
fn the_manuals_way_to_reach_another_mod_compiles() {
    let section = include_str!("../../docs/scripts.md").split_once("## Reach another mod").unwrap();
    let block = section.1.split("```").nth(1).unwrap().strip_prefix("obscript").unwrap();
    assert_eq!(with_feature("", block).run(BUILD).ok().stderr, "");
}

#[test]
fn an_unknown_editor_id_says_how_to_declare_it() {
    with_feature("", "player.AddItem Gold001 1").run(BUILD).fails("under `[[vanilla]]`");
}

#[test]
fn a_features_own_folder_is_refused_with_the_advice_to_give_its_parent() {
    let command = "build --templates mine/Wind";
    windy().run(command).fails("give `--templates` its parent");
    let sandbox = Sandbox::new();
    sandbox.write("mine/Wind/feature.toml", WIND).run(command).fails("its parent");
}

#[test]
fn a_missing_script_says_that_the_key_is_a_file_name() {
    let manifest = "[[record]]\ntype = 'quest'\nid = 'myQuest'\nscript = 'myQuestScript'";
    with_feature(manifest, "").run(BUILD).fails("`script` is the name of a file");
}

#[test]
fn a_switch_that_a_hook_does_not_heed_gives_a_warning() {
    let hook = "mine/Wind/player-frame.obscript";
    let sandbox = windy();
    sandbox.write(hook, "set nextAt to lastAt").run(BUILD).warns(
        "mine/Wind/player-frame.obscript runs even while myWind is 0, because `switch` turns off only \
         `burn` and `pant`; test `aaRF.myWind` yourself",
    );
    assert_eq!(sandbox.write(hook, "if aaRF.myWind\nendif").run(BUILD).ok().stderr, "");
    let sandbox = Sandbox::new();
    sandbox.write("mine/Wind/feature.toml", WIND).run(BUILD).ok().complains("does nothing");
}

#[test]
fn a_language_file_that_is_never_read_gives_a_warning() {
    windy().write("mine/languages/german.toml", "").run(BUILD).warns(
        "mine/languages/german.toml is never read; name it one of en.toml, de.toml, fr.toml, \
         es.toml, it.toml, pl.toml, ru.toml",
    );
}

#[test]
fn a_label_stays_one_string_or_is_refused() {
    let sandbox = with_feature(&format!("{WIND}label = 'Wind \"cold\"'"), "");
    sandbox.run(BUILD).ok();
    assert!(sandbox.text("dist/RealisticFatigue.cfg").contains("\"Wind 'cold'\"\r\n"));
    with_feature(&format!("{WIND}label = 'a;b'"), "").run(BUILD).fails_with(
        "mine/Wind/feature.toml: the label of `myWind` has a semicolon, a line break or a control \
         character; leave it out",
    );
}
