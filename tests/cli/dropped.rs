//! Files and folders that are dropped on the program. Its window must stay until it has been read.

use crate::games::{INI, SAVES};
use crate::menu::{MENU, SURE, agree, pick};
use crate::sandbox::Sandbox;
use crate::saves::TestSave;
use crate::terminal::{ENTER, ESC, Terminal};

const CLOSE: &str = "Press Enter to close.";

#[test]
fn dropped_saves_are_explained_and_repaired_on_request() {
    let sandbox = Sandbox::new();
    let healthy = TestSave::default().bytes();
    let harmed = TestSave::drained(40.0).with(|save| save.script[0] = -9.0).bytes();
    sandbox.write("a.ess", &healthy).write("b.ESS", harmed);
    sandbox.run("a.ess b.ESS").ok().says("2 saves: 1 to change");
    let terminal = &mut Terminal::start(&sandbox, &["a.ess", "b.ESS"]);
    terminal.sees("a.ess").sees("Nothing to repair.").sees("Strength by -9");
    agree(terminal.answers("may want that.", &[" ", ENTER])).answers(CLOSE, &[ENTER]).exits(0);
    assert!(sandbox.read("b.ESS") == healthy);
}

#[test]
fn a_co_save_stands_for_its_save_and_the_games_own_copy_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ess", TestSave::drained(40.0).bytes()).write("a.obse", "OBSE and more");
    sandbox.write("a.bak", TestSave::default().bytes());
    let terminal = &mut Terminal::start(&sandbox, &["a.obse", "a.ess", "a.bak"]);
    agree(terminal.sees("a.ess: ")).sees("only if its name ends in .ess").sees("Nothing to repair");
    terminal.answers(CLOSE, &[ENTER]).exits(0);
    assert!(sandbox.read("a.ess") == TestSave::default().bytes());

    let terminal = &mut Terminal::start(&sandbox, &["a.ess.1.rfbak"]);
    agree(terminal.sees("a backup of a.ess")).answers(CLOSE, &[ENTER]).exits(0);
    assert!(sandbox.read("a.ess") == TestSave::drained(40.0).bytes());
}

#[test]
fn a_folder_of_saves_or_one_above_it_is_listed() {
    let sandbox = Sandbox::new();
    sandbox.write(&format!("{SAVES}/a.ess"), TestSave::drained(40.0).bytes());
    for folder in [SAVES, "me/Documents/My Games/Oblivion"] {
        let terminal = &mut Terminal::start(&sandbox, &[folder]);
        pick(terminal, "Another file", "HARMED").answers(SURE, &[ENTER]);
        terminal.answers("Another file", &[ESC]).answers(CLOSE, &[ENTER]).exits(0);
    }
}

#[test]
fn the_game_opens_the_menu_for_it_and_shared_settings_are_offered() {
    let sandbox = Sandbox::with_game();
    let terminal = &mut Terminal::start(&sandbox, &["game/Oblivion.exe"]);
    terminal.answers("Windows user folder", &["me", ENTER]).sees("Your game is in game.");
    pick(terminal, MENU, "Find out").sees("Checked game");
    pick(terminal, MENU, "Leave").answers(CLOSE, &[ENTER]).exits(0);

    sandbox.in_game("install --set tripGain=0").ok();
    sandbox.write("friend.toml", "preset = 'hard'\nblurGain = 0\n");
    let terminal = &mut Terminal::start(&sandbox, &["friend.toml"]);
    agree(terminal).answers(CLOSE, &[ENTER]).exits(0);
    assert!(sandbox.text(INI).contains("(hard, with changes)"));
    assert!(sandbox.text(INI).contains("tripGain to 0\r"));

    sandbox.write("MO2/ModOrganizer.exe", "MZ");
    Terminal::start(&sandbox, &["MO2/ModOrganizer.exe"]).sees("Which one do you play?");
}

#[test]
fn a_plugin_is_shown_and_anything_else_is_explained() {
    let sandbox = Sandbox::with_game();
    sandbox.write("notes/a.txt", "hello").write("b.sav", "GVAS");
    let dropped = ["notes/a.txt", "notes", "b.sav", "game/data/Oblivion.esm"];
    let terminal = &mut Terminal::start(&sandbox, &dropped);
    terminal
        .sees("has no use for notes/a.txt; drop a save")
        .sees("notes holds no game and no saves");
    terminal.sees("an Oblivion Remastered save").sees("Oblivion.esm");
    terminal.answers(CLOSE, &[ENTER]).exits(1);
}
