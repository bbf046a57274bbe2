//! The options needSleep, needFood, needDrink and disease.
//!
//! The player has 100 health and 100 magicka.

use crate::game::*;

/// In this game, an hour takes ten seconds.
fn game(changes: &str) -> Game {
    let mut game = Game { frames_per_second: 4.0, ..Game::new(changes, 0.0) };
    game.time_scale = 360.0;
    game
}

impl Game {
    fn live(&mut self, hours: f64) -> &mut Self {
        self.play(10.0 * hours)
    }

    /// As in the game, this refills health.
    fn wait(&mut self, hours: f64) -> &mut Self {
        self.pass_hours(hours);
        self.wound(PLAYER, 0.0).play(0.5)
    }

    fn sleep(&mut self, hours: f64) -> &mut Self {
        self.hours_slept += hours;
        self.wait(hours)
    }

    fn eat(&mut self, things: f64) -> &mut Self {
        self.things_eaten += things;
        self.play(0.5)
    }

    fn swallow(&mut self, source: MagicSource) -> &mut Self {
        self[PLAYER].receive(source, Magic::FORTIFY_FATIGUE, 20.0, 180.0);
        self.play(0.5)
    }

    fn sicken(&mut self) -> &mut Self {
        self[PLAYER].receive(MagicSource::Disease, Magic::DRAIN_ATTRIBUTE, 5.0, f64::INFINITY);
        self
    }

    fn health(&self) -> f64 {
        self[PLAYER].current(AV::HEALTH)
    }

    fn magicka(&self) -> f64 {
        self[PLAYER].current(MAGICKA)
    }

    fn hours(&self, need: &str) -> f64 {
        self.quest_variable("aaRFNeeds", &format!("{need}Hours")).unwrap()
    }
}

#[test]
fn each_need_warns_four_hours_before_it_harms_however_long_the_wait() {
    for (switch, quiet_hours, warning, complaint) in [
        ("needSleep", 12.0, "sleepy", "Find a bed"),
        ("needFood", 20.0, "hungry", "starving"),
        ("needDrink", 8.0, "getting thirsty", "very thirsty"),
    ] {
        let mut patient = game(&format!("{switch}=1"));
        let mut traveller = patient.clone();
        assert!(patient.live(quiet_hours - 0.2).told().is_empty());
        patient.live(0.3);
        traveller.wait(24.0);
        for mut game in [patient, traveller] {
            game.assert_told_once(warning);
            game.live(3.7);
            assert_eq!((game.health(), game.magicka()), (100.0, 100.0), "{switch}");
            game.live(1.0).assert_told_once(complaint);
            assert!(game.health() + game.magicka() < 200.0, "{switch}");
        }
    }
}

#[test]
fn with_the_switches_off_weeks_do_nothing_and_the_quest_does_not_run() {
    let mut game = game("");
    game.sicken().wait(500.0).live(30.0);
    assert_eq!((game.health(), game.magicka(), game.told().len()), (100.0, 100.0, 0));
    assert_eq!(game.quests.iter().filter(|quest| quest.is_running).count(), 3);
}

#[test]
fn lack_of_sleep_burns_magicka_then_health() {
    // The burns grow from 0 to their settings over 16 hours, so they take 8 hours' worth.
    let mut game = game("needSleep=1 sleepMagickaBurn=0.02 blackoutRate=0");
    game.live(32.0);
    assert_near(game.magicka(), 100.0 - 8.0 * 2.0, 0.2);
    assert_near(game.health(), 100.0, 0.01);
    assert_near(game.live(16.0).health(), 100.0 - 8.0 * 0.5, 0.1);
}

#[test]
fn a_bed_cures_sleepiness_and_waiting_does_not() {
    let mut game = game("needSleep=1");
    assert_near(game.live(13.0).wait(7.0).hours("awake"), 20.0, 0.2);
    assert_near(game.sleep(2.0).hours("awake"), 15.0, 0.2);
    assert_eq!(game.sleep(8.0).hours("awake"), 0.0);
}

#[test]
fn more_than_a_day_at_once_counts_as_sleep_and_the_longest_wait_does_not() {
    let mut sleepy = game("needSleep=1");
    sleepy.live(13.0);
    for (jump, awake) in [(24.0, 37.0), (25.0, 0.0), (120.0, 0.0)] {
        assert_near(sleepy.clone().wait(jump).hours("awake"), awake, 0.2);
    }
}

#[test]
fn after_two_days_come_brief_blackouts_but_never_in_water() {
    let mut game = game("needSleep=1 sleepHealthBurn=0");
    assert_eq!(count(&game.live(47.5).take_events(), &Event::Fell(PLAYER)), 0.0);
    let mut swimmer = game.clone();
    swimmer[PLAYER].posture = Posture::Swimming;
    assert_eq!(count(&swimmer.live(50.0).take_events(), &Event::Fell(PLAYER)), 0.0);

    game.until(200.0, |world| world[PLAYER].is_down).unwrap();
    assert_near(game.until(9.0, |world| !world[PLAYER].is_down).unwrap(), 3.0, 0.3);
    // One an hour of the time on foot, and each keeps the player down for 0.3 of an hour.
    assert_near(count(&game.live(390.0).take_events(), &Event::Fell(PLAYER)), 300.0, 40.0);
}

#[test]
fn a_full_belly_heals_and_an_empty_one_takes_two_weeks_to_kill() {
    let mut game = game("needFood=1 healthDrainGain=0");
    assert_near(game.wound(PLAYER, 0.5).live(24.0).health(), 50.0 + 24.0, 0.2);
    assert_near(game.live(100.0).health(), 74.0 - 30.0, 0.2);
    // Rest would refill the bar, but what hunger burnt stays off it until the player eats.
    assert_near(game.wait(1.0).health(), 70.0, 0.2);
    assert_near(game.clone().eat(2.0).hours("hunger"), 12.0, 0.1);
    assert_near(game.clone().eat(1.0).wait(1.0).health(), 100.0, 0.01);
    let starves = game.until(3000.0, |world| world[PLAYER].current(AV::HEALTH) < 1.0);
    assert_near(100.0 + starves.unwrap() / 10.0, 330.0, 1.0);
}

#[test]
fn being_spent_doubles_hunger_and_thirst() {
    for (gain, hours) in [(1, 6.0), (0, 3.0)] {
        let mut game = game(&format!("needFood=1 needDrink=1 needEffortGain={gain}"));
        game.held_at(PLAYER, 0.0, 30.0);
        assert_near(game.hours("hunger"), hours, 0.15);
        assert_near(game.hours("thirst"), hours, 0.15);
    }
}

#[test]
fn thirst_kills_in_three_days_unless_some_health_is_spared() {
    let mut thirsty = game("needDrink=1 healthDrainGain=0");
    thirsty.live(13.0);
    assert_near(thirsty.health(), 100.0 - 1.4, 0.1);
    assert_near(thirsty.magicka(), 50.0, 3.0);
    let dies = thirsty.until(999.0, |world| world[PLAYER].current(AV::HEALTH) < 1.0);
    assert_near(1.0 + dies.unwrap() / 10.0, 99.0 / 1.4, 0.3);
    assert_eq!(thirsty.magicka(), 0.0);
    assert_near(game("needDrink=1 sparedHealth=0.25").live(150.0).health(), 26.0, 0.01);
}

#[test]
fn ale_or_a_swim_quenches_and_heals_once_and_poison_does_neither() {
    let mut thirsty = game("needDrink=1 thirstMagickaBurn=0.01 healthDrainGain=0");
    thirsty.live(22.0);
    let mut game = thirsty.clone();
    game.swallow(MagicSource::Potion).swallow(MagicSource::Potion);
    assert_near(game.health(), 86.0 + 5.0, 0.2);
    assert_near(game.magicka(), 90.0 + 5.0, 0.2);
    // The ale is still in force, but it was drunk long ago.
    assert_near(game.live(5.0).hours("thirst"), 5.0, 0.2);

    assert!(thirsty.swallow(MagicSource::Poison).hours("thirst") > 22.0);
    thirsty[PLAYER].posture = Posture::Swimming;
    assert_eq!(thirsty.play(0.5).hours("thirst"), 0.0);
}

#[test]
fn a_disease_tires_at_once_and_burns_health_after_its_warning() {
    let mut game = game("disease=1");
    assert_near(game.swallow(MagicSource::Spell).rate(PLAYER), 4.4, 0.01);
    assert_near(game.sicken().rate(PLAYER), 4.4 - 1.0, 0.01);
    game.assert_told_once("makes you weak");
    assert_eq!(game.live(3.5).health(), 100.0);
    assert_near(game.live(50.1).health(), 100.0 - 50.0 * 0.2, 0.1);

    game[PLAYER].magic.clear();
    assert_near(game.rate(PLAYER), 4.4, 0.01);
    assert_near(game.health(), 90.0, 0.1);
    assert_eq!(game.wait(1.0).health(), 100.0);
}

#[test]
fn the_four_burns_add_up_and_their_switches_give_all_back() {
    let all = "needSleep=1 needFood=1 needDrink=1 disease=1";
    let mut game = game(&format!("{all} fedHeal=0 healthDrainGain=0 diseaseFatigueBurn=0"));
    game.wound(PLAYER, 0.1).sicken().live(40.0);
    // Sleep for 8 hours at a quarter of 0.5, hunger for 16, thirst for 28 and disease for 36.
    assert_near(game.health(), 90.0 - 1.0 - 4.8 - 39.2 - 7.2, 0.3);
    assert_eq!(game.magicka(), 0.0);

    game.reload("").play(2.0);
    assert_near(game.health(), 90.0, 0.02);
    assert_near(game.magicka(), 100.0, 0.02);
    assert_near(game.live(30.0).health(), 90.0, 0.02);
    assert!(game.wait(300.0).reload(all).play(2.0).hours("hunger") < 0.3);
}

#[test]
fn an_ini_that_is_read_late_does_not_reset_the_needs() {
    let mut game = game("needFood=1");
    let ini = game.live(10.0).reload("needFood=1").files.take(INI);
    game.play(1.5).set_ini(ini);
    assert_near(game.play(3.5).hours("hunger"), 10.5, 0.2);
}

#[test]
fn a_god_has_no_needs() {
    let mut game = game("needDrink=1 needSleep=1");
    game.is_god_mode = true;
    assert!(game.live(60.0).told().is_empty());
    assert_eq!((game.health(), game.magicka()), (100.0, 100.0));
}
