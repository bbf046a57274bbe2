//! What each edition needs of OBSE, and what its logs prove.

use crate::games::SAVES;
use crate::sandbox::Sandbox;
use crate::saves::TestSave;

const LOG: &str = "game/obse.log";

fn log(version: &str) -> String {
    format!("OBSE: initialize (version = {version} 010201A0)\r\npatched\r\n")
}

#[test]
fn the_one_missing_file_is_named() {
    for (file, message) in [("obse_1_2_416.dll", "obse_loader"), ("obse_loader.exe", "obse_1_2")] {
        let sandbox = Sandbox::installed();
        let checked = sandbox.remove(&[&format!("game/{file}")]).in_game("check");
        checked.exits(1).says(&format!("OBSE lacks {file}")).omits(message);
    }
}

#[test]
fn steam_needs_its_own_loader_and_proton_the_swap() {
    let steam = if cfg!(windows) { "steamapps/Oblivion" } else { "drive_c/steamapps/Oblivion" };
    let mut cases = vec![(steam, "OBSE lacks obse_steam_loader.dll", "obse_steam_loader.dll")];
    if cfg!(unix) {
        cases.push(("steamapps/Oblivion", "Under Proton", "OblivionLauncher.exe"));
    }
    for (folder, message, cure) in cases {
        let sandbox = Sandbox::with_game();
        let run = |command| sandbox.run(&format!("{command} --game {folder} --user-dir me"));
        sandbox.game_at(folder).write(&format!("{folder}/OblivionLauncher.exe"), "MZ");
        run("install").ok().complains(message);
        sandbox.write(&format!("{folder}/{cure}"), "MZ obse_loader.log");
        run("check").ok().says("Nothing is wrong");
    }
}

#[test]
fn game_pass_is_sent_to_the_plugin_without_scripts() {
    let sandbox = Sandbox::installed();
    sandbox
        .write("appxmanifest.xml", "")
        .in_game("check")
        .exits(1)
        .says("Game Pass")
        .says("--settings-only");
}

#[test]
fn the_newest_log_gives_the_version() {
    let sandbox = Sandbox::installed();
    sandbox.write(LOG, log("19.2")).date(LOG, 1);
    sandbox.in_game("check").exits(1).says("OBSE was version 19.2 when it last ran");
    sandbox.write("game/obse.log0", log("20.6")).in_game("check").ok().says("Nothing is wrong");
}

#[test]
fn a_save_that_is_newer_than_all_of_obses_files_was_made_without_it() {
    let sandbox = Sandbox::installed();
    let save = format!("{SAVES}/a.ess");
    sandbox.write(&save, TestSave::default().bytes()).date(&save, 5);
    sandbox.write(LOG, log("22.11")).date(LOG, 4);
    sandbox
        .in_game("check")
        .ok()
        .says("OBSE is installed, but was not running when")
        .says("The mod works only once OBSE starts")
        .omits("Nothing stops");
    for proof in [&format!("{SAVES}/a.obse"), LOG] {
        sandbox.write(proof, "").date(proof, 5);
        sandbox.in_game("check").ok().says("Nothing is wrong");
        sandbox.remove(&[proof]);
    }
}

#[test]
fn a_refusal_of_either_loader_counts_until_obse_has_started_again() {
    for (name, text) in [
        ("obse_loader.log", "crc = 12345678\r\nchecksum not found\r\n"),
        ("obse_steam_loader.log", "crc = A2408F04\r\ncouldn't load dll\r\n"),
    ] {
        let sandbox = Sandbox::installed();
        let loader_log = format!("game/{name}");
        sandbox.write(&loader_log, text).date(&loader_log, 5);
        sandbox.in_game("check").exits(1).says(&format!("could not start the game: {loader_log}"));
        sandbox.write(&loader_log, format!("launching editor\r\n{text}")).in_game("check").ok();
        sandbox.write(&loader_log, text).date(&loader_log, 5);
        sandbox.write(LOG, log("22.11")).in_game("check").ok().says("Nothing is wrong");
    }
}

#[test]
fn steams_game_needs_no_loader_of_its_own_once_the_other_has_started_it() {
    let sandbox = Sandbox::with_game();
    let steam = "drive_c/steamapps/Oblivion";
    let run = |command| sandbox.run(&format!("{command} --game {steam} --user-dir me"));
    sandbox.game_at(steam);
    run("install").ok();
    run("check").ok().says("starts only with obse_loader.exe");
    sandbox.write(&format!("{steam}/obse.log"), log("22.11"));
    run("check").ok().says("Nothing is wrong");
}
