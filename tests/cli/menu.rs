//! The menu, and saves that are dropped on the program.

use crate::games::{INI, SAVES};
use crate::sandbox::Sandbox;
use crate::saves::TestSave;
use crate::terminal::{DOWN, ENTER, ESC, Terminal};

const FOLDER: &str = "Paste the folder of Oblivion.exe";
const MENU: &str = "Leave";
const SURE: &str = "Do this now? (y/N)";
const CLOSE: &str = "Press Enter to close.";

fn with_game_chosen(sandbox: &Sandbox) -> Terminal {
    let mut terminal = Terminal::start(sandbox, &[]);
    terminal.answers(FOLDER, &["nowhere", ENTER]).sees("nowhere is not the game's folder");
    terminal.answers(
        FOLDER,
        &[&format!(" \"{}\" ", sandbox.path("game/Oblivion.exe").display()), ENTER],
    );
    terminal.answers("Windows user folder", &["'me'", ENTER]).sees("The mod is not installed");
    terminal
}

fn choose(terminal: &mut Terminal, place: usize) -> &mut Terminal {
    terminal.answers(MENU, &[&DOWN.repeat(place), ENTER])
}

#[test]
fn from_nothing_to_installed_checked_repaired_undone_and_uninstalled() {
    let (sandbox, save) = (Sandbox::with_game(), format!("{SAVES}/a.ess"));
    let before = sandbox.write(&save, TestSave::drained(40.0).bytes()).tree("");
    let terminal = &mut with_game_chosen(&sandbox);

    choose(terminal, 0).sees("your character in").sees("Strength 50").sees("Runs for");
    terminal.answers("realism: Easier", &[DOWN, ENTER]).answers("squareGait:", &[" ", ENTER]);
    terminal.answers("Polski", &[DOWN, ENTER]);
    terminal.sees("Would install").answers(SURE, &["y", ENTER]);
    terminal.sees("rf-gen install --preset hard --set squareGait=on --language de --game");
    assert!(sandbox.text(INI).contains("(hard, with changes)"));

    choose(terminal, 2).sees("Checked").sees("rf-gen check --game");
    choose(terminal, 3).answers("Another file", &[ENTER]).sees("-40.0").sees("a leftover");
    terminal.answers(SURE, &["y", ENTER]).sees("rf-gen repair");
    assert!(sandbox.read(&save) == TestSave::default().bytes());
    choose(terminal, 4)
        .answers("Another file", &[ENTER])
        .answers(SURE, &["y", ENTER])
        .sees("--undo");
    choose(terminal, 6).answers(SURE, &["y", ENTER]).sees("rf-gen uninstall");
    choose(terminal, 8).answers(CLOSE, &[ENTER]).exits(0);
    assert!(sandbox.tree("") == before);
}

#[test]
fn no_is_the_default_and_errors_esc_and_ctrl_c_change_nothing() {
    let sandbox = Sandbox::with_game();
    let (before, terminal) = (sandbox.tree(""), &mut with_game_chosen(&sandbox));
    choose(terminal, 5).answers("realism: Easier", &[ENTER]).answers("squareGait:", &[ENTER]);
    terminal.answers("Polski", &[ENTER]);
    terminal.sees("Would write").answers(SURE, &[ENTER]).sees("Nothing was changed.");
    choose(terminal, 3)
        .answers("Another file", &[ENTER])
        .answers("path of the save:", &["gone.ess", ENTER]);
    choose(terminal.sees("error: cannot read gone.ess"), 0).answers("realism: Easier", &[ESC]);
    terminal.answers(MENU, &["\x03"]).exits(130);
    assert!(sandbox.tree("") == before);
}

#[test]
fn dropped_saves_are_explained_and_repaired_on_request() {
    let (sandbox, healthy) = (Sandbox::new(), TestSave::default().bytes());
    sandbox
        .write("a.ess", &healthy)
        .write("b.ESS", TestSave::drained(40.0).with(|it| it.script[0] = -9.0).bytes());
    sandbox.run("a.ess b.ESS").ok().says("2 saves: 1 to change");
    let terminal = &mut Terminal::start(&sandbox, &["a.ess", "b.ESS"]);
    terminal.sees("217.5").sees("Nothing to repair.").sees("Strength by -9");
    terminal
        .answers("may want that.", &[" ", ENTER])
        .answers(SURE, &["y", ENTER])
        .answers(CLOSE, &[ENTER])
        .exits(0);
    assert!(sandbox.read("b.ESS") == healthy);
}

#[test]
fn off_a_terminal_or_with_a_mistyped_command_there_is_no_menu() {
    let sandbox = Sandbox::new();
    sandbox.run_with(&[]).exits(2).complains("Usage: rf-gen");
    Terminal::start(&sandbox, &["instal"]).sees("'install'").exits(2);
}

#[test]
fn with_nothing_to_do_nothing_is_asked() {
    let sandbox = Sandbox::with_game();
    let terminal = &mut with_game_chosen(&sandbox);
    choose(terminal, 6).sees("Nothing to uninstall");
    choose(terminal, 8).answers(CLOSE, &[ENTER]).exits(0);
    terminal.never_showed(SURE);
    terminal.never_showed("--game takes");
}
