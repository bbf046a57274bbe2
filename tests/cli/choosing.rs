//! Which set-up and which saves are taken when there are several, and what is said about it.

use crate::games::{LIST, PLUGIN, SAVES};
use crate::mod_organizer::{add_instance, add_instance_for};
use crate::sandbox::{RF_GEN, Run, Sandbox};
use crate::saves::TestSave;

const GLOBAL: &str = "me/AppData/Local/ModOrganizer/Oblivion";
const ONE_DRIVE_SAVES: &str = "me/OneDrive - Work/Dokumente/My Games/Oblivion/Saves";

fn save_on(sandbox: &Sandbox, folder: &str, day: u64) {
    let save = format!("{folder}/day {day}.ess");
    sandbox.write(&save, TestSave::drained(40.0).bytes()).date(&save, day);
}

fn opened_on(sandbox: &Sandbox, instance: &str, day: u64) {
    sandbox.date(&format!("{instance}/ModOrganizer.ini"), day);
}

fn has_mod(sandbox: &Sandbox, instance: &str) -> bool {
    sandbox.path(&format!("{instance}/mods/Realistic Fatigue")).exists()
}

fn with_global_instance() -> Sandbox {
    let sandbox = Sandbox::with_game();
    add_instance(&sandbox, GLOBAL, GLOBAL, "");
    sandbox
}

/// Adds a portable instance in `list`, with its own copy of the game.
fn add_mod_list(sandbox: &Sandbox) {
    sandbox.game_at("list/Stock Game");
    add_instance_for(sandbox, "list/Stock Game", "list", "list", "");
}

#[test]
fn an_instance_is_taken_only_while_it_is_in_use() {
    let sandbox = with_global_instance();
    save_on(&sandbox, SAVES, 500);
    opened_on(&sandbox, GLOBAL, 10);
    let direct = sandbox.run("install --dry-run --user-dir me").ok().says("add Data/Realistic");
    let direct =
        direct.complains("game, which you played last. To take another, give:\n --mo2 me/");
    assert!(!direct.stderr.contains("manages this game"), "{}", direct.stderr);

    opened_on(&sandbox, GLOBAL, 500);
    let managed = sandbox.run("install --user-dir me").ok();
    managed.complains("(Mod Organizer 2), which you played last").complains("--game ");
    assert!(has_mod(&sandbox, GLOBAL) && !sandbox.path(PLUGIN).exists());
}

#[test]
fn of_two_instances_the_one_with_the_newer_saves_is_taken() {
    let sandbox = with_global_instance();
    let second = format!("{GLOBAL} 2");
    add_instance(&sandbox, &second, &second, "[Settings]\r\nprofile_local_saves=true\r\n");
    save_on(&sandbox, SAVES, 20);
    save_on(&sandbox, &format!("{second}/profiles/Default/saves"), 30);
    opened_on(&sandbox, &second, 30);
    opened_on(&sandbox, GLOBAL, 40);
    sandbox.run("repair --latest --dry-run --user-dir me").ok().says("day 30.ess");

    sandbox.write(&format!("{GLOBAL}/profiles/Hard/modlist.txt"), "");
    sandbox.run("repair --latest --dry-run --user-dir me --profile hard").ok().says("day 20.ess");
}

#[test]
fn with_no_saves_an_install_decides_and_then_the_instance_that_was_open_last() {
    let sandbox = with_global_instance();
    sandbox.run("install --dry-run --user-dir me").ok().complains("which was opened last");
    sandbox.in_game("install").ok();
    sandbox.run("uninstall --user-dir me").ok().complains("which has the mod installed");
    assert!(!sandbox.path(PLUGIN).exists());
}

#[test]
fn set_ups_that_nothing_tells_apart_are_not_guessed_between() {
    let sandbox = with_global_instance();
    let second = format!("{GLOBAL} 2");
    add_instance(&sandbox, &second, &second, "");
    opened_on(&sandbox, GLOBAL, 5);
    opened_on(&sandbox, &second, 5);
    let run = sandbox.run("install --user-dir me").fails("nothing shows which one you play");
    assert_eq!(run.stderr.matches("--mo2").count(), 2, "{}", run.stderr);
}

#[test]
fn the_set_up_that_rf_gen_lies_or_starts_in_beats_the_one_that_was_played_last() {
    let sandbox = with_global_instance();
    add_mod_list(&sandbox);
    opened_on(&sandbox, "list", 1);
    save_on(&sandbox, SAVES, 500);
    let install = |program: &str, folder: &str| {
        let mut command = sandbox.command(program);
        command.current_dir(sandbox.path(folder)).args(["install", "--dry-run", "--user-dir"]);
        Run::from(command.arg(sandbox.path("me")).output().unwrap()).ok()
    };
    install(RF_GEN, "list/Stock Game")
        .complains("list (Mod Organizer 2), which rf-gen was started in");

    let copy = sandbox.path("list/profiles/rf-gen.exe");
    std::fs::hard_link(RF_GEN, &copy).or_else(|_| std::fs::copy(RF_GEN, &copy).map(drop)).unwrap();
    install(copy.to_str().unwrap(), "game")
        .complains("list (Mod Organizer 2), which rf-gen lies in");
}

#[test]
fn each_file_that_names_an_instance_is_followed() {
    let drive = if cfg!(windows) { "" } else { "Z:" };
    let mut files = vec![
        (
            "me/AppData/Local/ModOrganizer/nxmhandler.ini",
            "[handlers]\n1\\executable=Q:/gone.exe\n2\\executable=\"DRIVEPATH/ModOrganizer.exe\"\n",
        ),
        ("game/modorganizer2/instance_path.txt", "DRIVEPATH/ModOrganizer.exe\n"),
    ];
    if cfg!(unix) {
        files.push((
            "home/.config/mo2-lint/state.json",
            r#"{"instances": [{"instance_path": "PATH"}]}"#,
        ));
    }
    for (file, text) in files {
        let sandbox = Sandbox::with_game();
        add_instance(&sandbox, "far/away", "far/away", "");
        let path = sandbox.path("far/away").to_str().unwrap().replace('\\', "/");
        sandbox.write(file, text.replace("DRIVE", drive).replace("PATH", &path));
        let run = sandbox.in_game("install --dry-run").ok();
        run.complains("Mod Organizer 2 manages this game").complains("far/away");
    }
}

#[test]
fn an_instance_is_found_in_each_usual_folder() {
    let mut folders = vec!["game/Mod Organizer 2"];
    if cfg!(unix) {
        folders.extend(["home/Games/mo2-lint/mo2-oblivion", "home/.local/share/fluorine/Oblivion"]);
    }
    for folder in folders {
        let sandbox = Sandbox::with_game();
        add_instance(&sandbox, folder, folder, "");
        sandbox.in_game("install --profile Default").ok();
        assert!(has_mod(&sandbox, folder), "{folder}");
    }
}

#[test]
fn the_documents_with_the_newest_save_are_taken_and_the_others_can_be_named() {
    let sandbox = Sandbox::with_game();
    save_on(&sandbox, SAVES, 10);
    save_on(&sandbox, ONE_DRIVE_SAVES, 20);
    let newest = sandbox.in_game("repair --latest --dry-run").ok().says("day 20.ess");
    newest.complains("Dokumente, which are the newest").complains("--user-dir me/Documents");
    sandbox.run("repair --latest --dry-run --user-dir me/Documents").ok().says("day 10.ess");

    save_on(&sandbox, &format!("{SAVES}/A profile of Wrye Bash"), 30);
    sandbox.in_game("repair --latest --dry-run").ok().says("day 10.ess");
}

#[test]
fn a_part_of_the_user_folder_leads_to_the_real_list_of_plugins() {
    let parts =
        ["me/Documents", SAVES, "me/AppData/Local/Oblivion", "me/OneDrive - Work", ONE_DRIVE_SAVES];
    let sandbox = Sandbox::with_game();
    save_on(&sandbox, SAVES, 1);
    save_on(&sandbox, ONE_DRIVE_SAVES, 2);
    for part in parts {
        let run = sandbox.run_with(&["install", "--dry-run", "--game", "game", "--user-dir", part]);
        let plan = run.ok().stdout.to_lowercase().replace('\\', "/");
        assert!(plan.contains(&LIST.to_lowercase()), "{part}: {plan}");
    }
}

#[test]
fn a_folder_of_no_user_gets_no_list_of_plugins_but_its_saves_are_found() {
    let sandbox = Sandbox::with_game();
    save_on(&sandbox, "disk/Documents/My Games/Oblivion/Saves", 1);
    let before = sandbox.tree("");
    for folder in ["disk", "disk/Documents/My Games/Oblivion", "game"] {
        let run = sandbox.run_with(&["install", "--game", "game", "--user-dir", folder]);
        run.fails(&format!("{folder} is no Windows user's folder; --user-dir takes"));
    }
    assert!(sandbox.tree("") == before);
    sandbox.run("repair --latest --user-dir disk").ok().says("day 1.ess");
}

#[test]
fn the_virtual_folder_of_saves_is_explained_in_any_letter_case() {
    for path in ["__MO_Saves\\", "__mo_saves", ".\\__MO_SAVES\\"] {
        let sandbox = Sandbox::with_game();
        sandbox.write(crate::games::GAME_INI, format!("[General]\r\nsLocalSavePath={path}\r\n"));
        sandbox.in_game("repair --latest").fails("Mod Organizer 2 keeps your saves");
    }
}

#[test]
fn a_profile_with_newer_saves_than_the_selected_one_is_named() {
    let sandbox = with_global_instance();
    save_on(&sandbox, SAVES, 1);
    save_on(&sandbox, &format!("{GLOBAL}/profiles/Mage/saves"), 2);
    sandbox.write(&format!("{GLOBAL}/profiles/Mage/settings.ini"), "[General]\nLocalSaves=true\n");
    save_on(&sandbox, &format!("{GLOBAL}/profiles/Left over/saves"), 3);
    for command in ["install", "repair --latest"] {
        let run =
            |more| sandbox.run(&format!("{command} --dry-run --user-dir me --mo2 {GLOBAL} {more}"));
        run("").ok().complains("another has newer saves; --profile Mage takes that one");
        assert!(!run("--profile Default").ok().stderr.contains("newer saves"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_game_outside_every_prefix_borrows_the_one_played_last_and_says_so() {
    const HEROIC_USER: &str = "home/Games/Heroic/Prefixes/default/Oblivion/drive_c/users/zoe";
    let sandbox = Sandbox::new();
    sandbox.game_at("home/Games/Heroic/Oblivion").game_at("home/.wine/drive_c/GOG Games/Oblivion");
    save_on(&sandbox, "home/.wine/drive_c/users/zoe/Documents/My Games/Oblivion/Saves", 1);
    save_on(&sandbox, &format!("{HEROIC_USER}/Documents/My Games/Oblivion/Saves"), 9);
    let installed = sandbox.run("install").ok().complains("Heroic/Oblivion, which you played last");
    installed.complains("in the Wine prefix that was played last");
    assert!(sandbox.path(&format!("{HEROIC_USER}/AppData/Local/Oblivion/Plugins.txt")).exists());

    let older = sandbox.run_with(&["repair", "--latest", "--game", "home/.wine/drive_c/GOG Games"]);
    older.ok().says("day 1.ess").complains("but are not the newest").complains("Heroic/Prefixes");
}
