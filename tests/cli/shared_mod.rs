//! Our mod in Mod Organizer 2, which players rename, and which all profiles share.

use crate::games::bashed_patch;
use crate::mod_organizer::{OUR_MOD, PROFILE, in_instance, with_instance};
use crate::plugins::plugin;
use crate::sandbox::Sandbox;

const NEW_NAME: &str = "[NoDelete] M\u{FC}de + more";

fn rename_our_mod(sandbox: &Sandbox) -> String {
    let renamed = format!("mo2/mods/{NEW_NAME}");
    sandbox.rename(OUR_MOD, &renamed);
    sandbox.edit(&format!("{PROFILE}/modlist.txt"), "Realistic Fatigue", NEW_NAME);
    renamed
}

#[test]
fn a_renamed_mod_is_updated_checked_and_removed_where_it_is() {
    let sandbox = with_instance();
    // This is a copy that the player once made from a zip, and has switched off.
    sandbox.run("build --preset easy --out mo2/mods/Old").ok();
    in_instance(&sandbox, "check").exits(1).says("The mod Old is switched off");
    sandbox.rename("mo2/mods/Old", "Old");
    in_instance(&sandbox, "install").ok();
    let renamed = rename_our_mod(&sandbox);
    sandbox.rename("Old", "mo2/mods/Old");
    let old_copy = sandbox.tree("mo2/mods/Old");

    in_instance(&sandbox, "install --set tripGain=0").ok().says(NEW_NAME);
    assert!(sandbox.text(&format!("{renamed}/RealisticFatigue.ini")).contains("tripGain to 0\r"));
    assert!(!sandbox.path(OUR_MOD).exists());
    in_instance(&sandbox, "check").ok().says("Nothing is wrong");

    sandbox.edit(&format!("{PROFILE}/modlist.txt"), "+[NoDelete]", "-[NoDelete]");
    in_instance(&sandbox, "uninstall").ok();
    assert!(!sandbox.path(&renamed).exists() && sandbox.tree("mo2/mods/Old") == old_copy);
    assert!(!sandbox.text(&format!("{PROFILE}/modlist.txt")).contains("NoDelete"));
}

#[test]
fn a_mod_from_our_zip_is_updated_with_its_choices_and_the_mod_of_2009_is_left_alone() {
    let sandbox = with_instance();
    sandbox.write("mo2/mods/Lanterns/RealisticFatigue.esp", plugin(&["Oblivion.esm"], &[]));
    sandbox.run("build --preset easy --out mo2/mods/Old").ok();
    let before = sandbox.tree("");
    in_instance(&sandbox, "install --set tripGain=0").ok().says("the preset easy");
    assert!(sandbox.text("mo2/mods/Old/RealisticFatigue.ini").contains("tripGain to 0\r"));
    in_instance(&sandbox, "uninstall").ok();
    assert!(sandbox.tree("") == before);
}

#[test]
fn other_profiles_that_have_the_mod_on_are_named_with_their_patches() {
    let sandbox = with_instance();
    in_instance(&sandbox, "install").ok();
    sandbox.write("mo2/mods/Patch/Patch.esp", bashed_patch(&["RealisticFatigue.esp"], &[]));
    sandbox.write("mo2/profiles/Mage/modlist.txt", "+Patch\r\n+Realistic Fatigue\r\n");
    sandbox.write("mo2/profiles/Mage/plugins.txt", "RealisticFatigue.esp\r\nPatch.esp\r\n");
    sandbox.write("mo2/profiles/Thief/modlist.txt", "-Realistic Fatigue\r\n");

    assert_eq!(in_instance(&sandbox, "install").ok().stderr, "");
    in_instance(&sandbox, "install --preset hard").ok().reports(&[
        "note: The profile Mage uses the same mod, so it changes too.",
        "note: In the profile Mage, Patch.esp needs RealisticFatigue.esp.",
    ]);
    let removed = in_instance(&sandbox, "uninstall").ok().complains("The profile Mage uses");
    removed.complains("warning: In the profile Mage, Patch.esp needs RealisticFatigue.esp, and");
}

#[test]
fn a_launcher_that_starts_mod_organizer_is_never_to_be_replaced() {
    let sandbox = Sandbox::with_game();
    sandbox.game_at("steamapps/Oblivion");
    let install = || sandbox.run("install --dry-run --game steamapps/Oblivion --user-dir me").ok();
    install().complains("obse_loader.exe");
    sandbox.write("steamapps/Oblivion/modorganizer2/instance_path.txt", "Z:\\a\\ModOrganizer.exe");
    assert_eq!(install().stderr, "");
}

#[test]
fn a_copy_that_wins_over_our_mod_is_named_even_while_ours_is_switched_off() {
    let sandbox = with_instance();
    in_instance(&sandbox, "install").ok();
    sandbox.run("build --out mo2/mods/Copy").ok();
    sandbox.edit(&format!("{PROFILE}/modlist.txt"), "+Realistic", "+Copy\r\n-Realistic");
    let updated = in_instance(&sandbox, "install --preset hard").ok();
    updated.complains("The game reads mo2/mods/Copy/RealisticFatigue.esp, not the one in the mod");
    in_instance(&sandbox, "uninstall")
        .ok()
        .complains("Another copy of the plugin stays, as mo2/mods/Copy");
}

#[test]
fn a_backup_a_switched_off_bundle_and_a_copy_that_was_never_recorded_are_left_alone() {
    let sandbox = with_instance();
    let others = ["mo2/mods/Old", "mo2/mods/Realistic Fatigue_backup1"];
    for folder in others {
        sandbox.run_with(&["build", "--preset", "easy", "--out", folder]).ok();
    }
    sandbox.write("mo2/mods/Old/Other.esp", plugin(&[], &[]));
    let before = others.map(|folder| sandbox.tree(folder));
    in_instance(&sandbox, "install").ok().says("mods/Realistic Fatigue/RealisticFatigue.esp");

    std::fs::remove_dir_all(sandbox.path(OUR_MOD)).unwrap();
    sandbox.edit(&format!("{PROFILE}/modlist.txt"), "-Old", "+Old");
    in_instance(&sandbox, "uninstall").ok().complains("Another copy of the plugin stays");
    assert!(others.map(|folder| sandbox.tree(folder)) == before);
}
