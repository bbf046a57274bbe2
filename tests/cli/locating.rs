//! Finding the game and its saves. The registry is tried by `.ci/windows`.

use crate::sandbox::Sandbox;
use crate::saves::TestSave;

const REMASTERED: &str = "is Oblivion Remastered, and was left alone. Its script extender cannot \
    run this mod, and its fatigue works differently: rf-gen works only with the original game of 2006";

#[test]
fn the_save_folder_is_the_one_that_oblivion_ini_names() {
    for ini in [
        &b"[General]\r\nSLocalSavePath=Saves\\Zo\xEB\\\r\nSLocalMasterPath=Data\\\r\n"[..],
        b"; \xE9\n[general]\nstray words\nsOther=Data\\xyz\\\nslocalsavepath = Saves\\Zo\xEB\\\nSLocalSavePath=No\\",
        b"\xEF\xBB\xBF[General]\n[Display]\nSLocalSavePath=No\n[General]\nSLocalSavePath=SAVES\\Zo\xC3\xAB",
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("me/Documents/My Games/oblivion/oblivion.ini", ini);
        for (name, day) in [("a", 1), ("b", 3), ("c", 2)] {
            let name = format!("me/Documents/My Games/oblivion/Saves/Zo\u{EB}/{name}.ess");
            sandbox.write(&name, TestSave::drained(40.0).bytes()).date(&name, day);
        }
        sandbox.run("repair --latest --user-dir me").ok().says("b.ess.1.rfbak");
        sandbox.run("repair --dry-run --user-dir me").ok().says("3 saves: 2 to change");
        sandbox
            .run("repair --user-dir me")
            .misused("name a save, or give --latest for the newest, or --dry-run to look at all");
    }
}

#[test]
fn a_game_that_keeps_everything_in_its_own_folder_needs_no_profile() {
    let sandbox = Sandbox::new();
    sandbox.game_at("game").write("game/Oblivion.ini", "[General]\nbUseMyGamesDirectory=0\n");
    sandbox
        .write("game/Saves/a.ess", TestSave::drained(1.0).bytes())
        .run("install --game game/data")
        .ok();
    assert_eq!(sandbox.text("game/Plugins.txt"), "RealisticFatigue.esp\r\n");
    sandbox.run("repair --latest --game game").ok().says("Changed");
}

#[test]
fn the_remaster_is_recognised_and_left_alone() {
    let sandbox = Sandbox::new();
    let inner = "remaster/OblivionRemastered/Content/Dev/ObvData";
    let saves = "me/Documents/My Games/Oblivion Remastered/Saved/SaveGames";
    let before = sandbox.game_at(inner).write(&format!("{saves}/a.sav"), "GVAS").tree("");
    for folder in ["remaster", inner, &format!("{inner}/data")] {
        sandbox
            .run(&format!("install --game {folder} --user-dir me"))
            .fails_with(&format!("{folder} {REMASTERED}"));
    }
    sandbox.run("repair --latest --user-dir me").fails_with(&format!(
        "me/Documents/My Games/Oblivion Remastered {REMASTERED}. Or name the save itself"
    ));
    sandbox.run_with(&["repair", saves]).fails_with(&format!(
        "{saves}/a.sav is named like an Oblivion Remastered save; rf-gen works only with the \
         original game of 2006"
    ));
    sandbox.run("install --game me").fails_with(
        "me is not the game's folder; --game takes the one that holds Oblivion.exe and Data",
    );
    assert_eq!(sandbox.tree(""), before);
}

#[cfg(target_os = "linux")]
mod linux {
    use super::*;

    /// Steam in the home folder, with `app` in a second library.
    fn with_steam(app: u32) -> Sandbox {
        let sandbox = Sandbox::new();
        let libraries = format!(
            "\"libraryfolders\" {{ \"0\" {{ \"path\" \"{}\" }} }}",
            sandbox.path("card").display()
        );
        sandbox.write("home/.local/share/Steam/steamapps/libraryfolders.vdf", libraries);
        let manifest =
            format!("\"AppState\" {{ \"appid\" \"{app}\" \"installdir\" \"Oblivion\" }}");
        sandbox.write(&format!("card/steamapps/appmanifest_{app}.acf"), manifest);
        sandbox
    }

    #[test]
    fn steam_and_its_proton_prefix_are_found() {
        let sandbox = with_steam(22330);
        sandbox.game_at("card/steamapps/common/Oblivion").run("install").fails_with(
            "cannot tell where the game keeps your files; start it once, or give --user-dir the \
             Windows profile folder, which holds AppData and Documents",
        );
        let user = "card/steamapps/compatdata/22330/pfx/drive_c/users/steamuser";
        sandbox.write(
            &format!("{user}/My Documents/My Games/Oblivion/Saves/a.ess"),
            TestSave::drained(1.0).bytes(),
        );
        sandbox.run("install").ok();
        assert_eq!(
            sandbox.text(&format!("{user}/AppData/Local/Oblivion/Plugins.txt")),
            "RealisticFatigue.esp\r\n"
        );
        sandbox.run("check").exits(1).says("Under Proton");
        sandbox.run("repair --latest").ok().says("Changed");
    }

    #[test]
    fn a_gog_game_in_a_wine_prefix_uses_the_profile_that_has_played() {
        let sandbox = Sandbox::new();
        let list = "wine/drive_c/users/zoe/AppData/Local/Oblivion/Plugins.txt";
        sandbox
            .game_at("wine/drive_c/GOG/Oblivion")
            .write(list, "")
            .write("wine/drive_c/users/al/x", "");
        sandbox.run("install --game wine/drive_c/GOG/Oblivion").ok();
        assert_eq!(sandbox.text(list), "RealisticFatigue.esp\r\n");
    }

    #[test]
    fn no_game_or_only_the_remaster_is_explained() {
        Sandbox::new()
            .run("check")
            .fails_with("cannot find Oblivion; give --game the folder that holds Oblivion.exe");
        with_steam(2_623_190)
            .run("install")
            .fails_with(&format!("the only Oblivion that Steam has {REMASTERED}"));
    }

    #[test]
    fn a_file_that_a_mod_manager_linked_in_is_left_to_it() {
        let sandbox = Sandbox::with_game();
        std::os::unix::fs::symlink(
            sandbox.write("staging.esp", "x").path("staging.esp"),
            sandbox.path("game/data/RealisticFatigue.esp"),
        )
        .unwrap();
        sandbox.in_game("install").fails_with(
            "game/data/RealisticFatigue.esp is a link, such as Vortex makes; remove the mod \
             there, or give that manager the zip of `rf-gen package`",
        );
    }
}

#[test]
fn a_wrong_folder_is_refused_by_commands_that_could_do_without_a_game() {
    let sandbox = Sandbox::with_game();
    sandbox.write("a.ess", TestSave::default().bytes());
    let commands = [
        "tune --runs-for 60",
        "inspect a.ess",
        "inspect a.ess --data game/data",
        "inspect game/data/Oblivion.esm",
        "repair a.ess --fix-max",
        "repair a.ess --undo",
        "simulate",
    ];
    for command in commands {
        for flag in ["--game", "--mo2", "--user-dir"] {
            sandbox.run(&format!("{command} {flag} nowhere")).fails("nowhere");
        }
    }
}

#[test]
fn an_instance_that_was_found_but_is_broken_is_not_taken_for_no_game() {
    let sandbox = Sandbox::with_game();
    sandbox.write("a.ess", TestSave::default().bytes());
    sandbox.run("inspect a.ess --user-dir me").ok();
    sandbox.write(
        "me/AppData/Local/ModOrganizer/Old/ModOrganizer.ini",
        "[General]\r\ngameName=Oblivion\r\ngamePath=../../../../../game\r\n",
    );
    sandbox.run("inspect a.ess --user-dir me").fails("has no profile `Default`");
}
