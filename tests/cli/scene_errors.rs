//! What is wrong with a scene is shown at its place.

use crate::sandbox::Sandbox;
use crate::scenes::with_feature;

#[test]
fn a_fault_shows_its_line_with_a_caret() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.toml", "seconds = 1\n[[measure]]\nname = \"a\"\nvalue = \"1 + GetAVV Health\"\n");
    sandbox.run("simulate --scene a.toml").exits(1).reports(&[
        "error: `GetAVV` is not a variable, command or form; did you mean `GetMaxAV`?",
        " --> a.toml:4:14",
        "  |",
        "4 | value = \"1 + GetAVV Health\"",
        "  |              ^^^^^^",
    ]);
}

#[test]
fn each_kind_of_mistake_is_named() {
    let sandbox = Sandbox::new();
    for (line, problem) in [
        ("secs = 1", "unknown field `secs`"),
        ("runs = 0", "it takes 1 to 10000"),
        ("cast.player.strenght = 1", "did you mean `strength`?"),
        ("cast.player.load = [9, 1]", "write the smaller end of a range first"),
        ("cast.player.health = 50", "it takes 0 to 1"),
        ("cast.player.kind = 'horse'", "the player is always a person"),
        ("cast.Message = {}", "that no command has"),
        ("settings.tripGian = 0", "did you mean `tripGain`"),
        ("settings.tripGain = -1", "is out of range"),
        ("answers.IsRainin = 1", "did you mean `IsRaining`?"),
        ("answers.player.GetLevel = 1", "put the whole call in quotes"),
        ("answers = { 'GetItemCount Gold001' = 1 }", "under [[vanilla]]"),
        ("at = [{ second = 0 }]", "nothing happens here"),
        ("at = [{ second = 2, does = 'run' }]", "it takes 0 to 1"),
        ("at = [{ does = 'fly' }]", "unknown variant `fly`"),
        ("at = [{ does = 'ride' }]", "a rider needs a horse"),
        ("at = [{ who = 'wolf', does = 'run' }]", "add [cast.wolf]"),
        ("at = [{ every = 1, wait = 1 }]", "cannot repeat"),
        ("at = [{ console = ['set aaRF.nothing to 1'] }]", "`nothing` is neither"),
        ("at = [{ console = ['KillAllActors'] }]", "KillAllActors = 0"),
        ("at = [{ effect = { name = 'Drain Fatige', magnitude = 1 } }]", "`Drain Fatigue`?"),
        ("measure = [{ name = 'a' }]", "just one of `value`, `count`"),
        ("measure = [{ name = 'player', value = '1' }]", "choose another"),
        ("measure = [{ name = 'a', value = '1 / IsRunning' }]", "divided by zero"),
        ("measure = [{ name = 'a', value = '1', at_least = 2, at_most = 1 }]", "no number can"),
        ("measure = [{ name = 'a', value = '1', cases = 'b' }]", "no case is called `b`"),
    ] {
        sandbox.write("a.toml", format!("seconds = 1\n{line}\n"));
        sandbox.run("simulate --scene a.toml").fails(problem).complains("a.toml:2:");
    }
}

#[test]
fn a_scene_past_a_limit_is_refused_before_it_plays() {
    let sandbox = Sandbox::new();
    let crowd: String = (0..32).map(|number| format!("cast.a{number} = {{}}\n")).collect();
    for (scene, problem) in [
        (format!("seconds = 1\n{crowd}"), "limit of 32 actors"),
        ("seconds = 86400\nruns = 10000".to_owned(), "limit of 500 million updates"),
        (format!("seconds = 1\n{}", "[[case]]\n".repeat(101)), "limit of 100 cases"),
        ("seconds = nan".to_owned(), "it takes 0 to 86400"),
    ] {
        sandbox.write("a.toml", scene).run("simulate --scene a.toml").fails(problem);
    }
}

#[test]
fn a_command_without_an_answer_shows_the_template_and_the_line_to_add() {
    let sandbox = with_feature("; Snow tires too.\nif IsSnowing\n\tset burn to 1\nendif");
    sandbox.write("a.toml", "seconds = 1");
    for what in ["--scene a.toml", "--activity run"] {
        sandbox.run(&format!("simulate --templates mine {what}")).exits(1).reports(&[
            "error: the script aaRFPlayerAbilityScript calls IsSnowing, which the simulator does not model",
            " --> mine/rain/burn.obscript:2:1",
            "  |",
            "2 | if IsSnowing",
            "  | ^^^^^^^^^^^^",
            "A scene can say what it gives. Add this line to its [answers]:",
            "  IsSnowing = 0",
        ]);
    }
}

#[test]
fn a_script_that_faults_fails_the_test_at_its_line() {
    let sandbox = with_feature("set burn to 1.0 / (IsRunning == 0)");
    sandbox.run("test --templates mine").fails("no feature in mine has a scene");
    sandbox.write("mine/rain/scenes/a.toml", "seconds = 1\nruns = 2\nat = [{ does = 'run' }]");
    let failed = sandbox.run("test --templates mine").exits(1).says("divided by zero");
    failed.says("mine/rain/burn.obscript:1:1").says("This was run 1.");
}

#[test]
fn a_wrong_name_of_a_scene_is_wrong_usage() {
    let message = "no scene is called `dual`; did you mean `duel`?";
    Sandbox::new().run("simulate --scene dual").misused(message);
}
