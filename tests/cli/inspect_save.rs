//! What `inspect` says of a save.

use crate::plugins::plugin;
use crate::repairs::{DISEASE, spell, with_max};
use crate::sandbox::Sandbox;
use crate::saves::FATIGUE;

#[test]
fn inspect_explains_the_bar_and_spells_out_control_codes() {
    let save = with_max(-5.0, &[(DISEASE, 0, -5.0)])
        .with(|save| {
            save.script[FATIGUE] = -40.0;
            save.name = b"\x1b[2J".to_vec();
        })
        .with(|save| {
            save.script[5] = -37.0;
            save.health_damage = -6.0;
        });
    let sandbox = Sandbox::new();
    sandbox
        .write("a.ess", save.bytes())
        .write("Data/Oblivion.esm", plugin(&[], &[spell(DISEASE, "Fever\x07", 1, &["DRFA"])]));
    sandbox.run("inspect a.ess").ok().prints(&[
        "a.ess: \\u{1b}[2J, level 7, Bruma",
        "",
        "Fatigue",
        "  base    193.0  Strength + Endurance + Agility + Willpower",
        "  max      -5.0  Fortify and Drain effects",
        "  script  -40.0  a leftover: `rf-gen repair` clears it",
        "  damage  -12.5  tiredness; returns by itself",
        "  now     135.5",
        "",
        "What the bar and the mod depend on",
        "               base  max  script  damage   now",
        "  Strength     50.0  0.0     0.0     0.0  50.0",
        "  Endurance    60.0  0.0   -37.0     0.0  23.0  -37 unexplained",
        "  Agility      60.0  0.0     0.0     0.0  60.0",
        "  Willpower    60.0  0.0     0.0     0.0  60.0",
        "  Health       46.0  0.0     0.0    -6.0  40.0  -6 can be healed",
        "  Encumbrance     ?  0.0     0.0     0.0     ?",
        "  Speed        60.0  0.0     0.0     0.0  60.0",
        "  Athletics    55.0  0.0     0.0     0.0  55.0",
        "  Acrobatics   55.0  0.0     0.0     0.0  55.0",
        "",
        "For `rf-gen repair`",
        "  A script changed the player's Endurance by -37; a quest or mod may want that. To fix it: --clear Endurance",
        "",
        "Active effects (1)",
        "  0003DB3D in Oblivion.esm  ?  -5.0",
        "  Those marked ? are in plugins. --data with the game's Data folder names them.",
        "",
        "Plugins (1)",
        "  Oblivion.esm",
    ]);
    sandbox.run("inspect a.ess --data Data").ok().says("Fever\\u{7} DRFA -5.0 on the bar");
    assert_eq!(
        sandbox.run("inspect a.ess --data Data --format json").json()["fatigue"]["rightful_max"],
        -5.0
    );
    sandbox.run("repair a.ess --data Data").ok().omits("\x1b").omits("\x07");
}
