//! What `check` says of other mods for sleep, hunger and thirst.

use crate::games::INI;
use crate::last_run::{CHOICES, MAIN, RAN, played_quests};
use crate::plugins::plugin;
use crate::sandbox::Sandbox;

const TWICE: &str = "You would suffer twice";

#[test]
fn a_needs_mod_counts_only_if_it_is_active_and_the_same_need_of_ours_is_on() {
    let sandbox = Sandbox::installed();
    sandbox.activate("Real Hunger v1.4.ESP", plugin(&[], &[]));
    sandbox.write("game/data/Basic Primary Needs.esp", plugin(&[], &[]));
    sandbox.in_game("check").ok().omits(TWICE);
    sandbox.edit(INI, "needSleep to 0", "needSleep to 1").in_game("check").ok().omits(TWICE);
    let checked = sandbox.edit(INI, "needFood to 0", "needFood to 1").in_game("check").ok();
    checked.says("Real Hunger v1.4.ESP adds hunger, and so").says("(1 warning)");
}

#[test]
fn a_choice_in_the_games_menu_holds_until_the_ini_changes() {
    let sandbox = played_quests(true, &[(MAIN, &RAN), (CHOICES, &[("needFoodInForce", 1.0)])]);
    sandbox.activate("RealHunger.esp", plugin(&[], &[]));
    sandbox.in_game("check").says("Turn off hunger in this mod's menu in the game");

    let sandbox = played_quests(true, &[(MAIN, &RAN), (CHOICES, &[("needFoodInIni", 1.0)])]);
    sandbox.activate("RealHunger.esp", plugin(&[], &[]));
    sandbox.edit(INI, "needFood to 0", "needFood to 1").in_game("check").omits(TWICE);
}
