//! What effort brings besides tiredness: a blurred screen, panting, and experience in skills.

use crate::game::*;

fn blurs(events: &[Event]) -> Vec<f64> {
    events
        .iter()
        .filter_map(|event| if let Event::Blur(level) = event { Some(*level) } else { None })
        .collect()
}

pub fn sounds(events: &[Event]) -> Vec<&str> {
    events
        .iter()
        .filter_map(
            |event| if let Event::Sound { name, .. } = event { Some(&**name) } else { None },
        )
        .collect()
}

#[track_caller]
fn assert_sounds(events: &[Event], prefix: &str, expected: f64) {
    let sounds = sounds(events);
    assert!(sounds.iter().all(|name| name.starts_with(prefix)), "{sounds:?}");
    assert_near(sounds.len() as f64, expected, if expected == 0.0 { 0.0 } else { 1.5 });
}

#[test]
fn at_a_quarter_of_the_bar_the_heart_beats_96_times_a_minute() {
    let events = Game::new("", 0.0).held_at(PLAYER, 40.0, 60.0);
    assert_near(blurs(&events).len() as f64, 96.0, 1.5);
    assert_near(blurs(&events)[5], 2.0 * 0.421_875, 0.001);
    assert_sounds(&events, "aaRFPlayerMaleLevel3", 24.0);
    assert!(sounds(&events).windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn panting_grows_louder_then_softer_after_a_collapse() {
    for (fatigue, level, pants) in
        [(120.0, 0, 0.0), (80.0, 1, 18.0), (56.0, 2, 21.0), (8.0, 4, 37.5), (-20.0, 2, 45.0)]
    {
        let events = Game::new("", 0.0).held_at(PLAYER, fatigue, 60.0);
        assert_sounds(&events, &format!("aaRFPlayerMaleLevel{level}"), pants);
    }
}

#[test]
fn a_woman_has_her_own_voice_and_a_diver_chokes() {
    let mut game = Game::new("", 0.0);
    game[PLAYER].species = Species::Woman;
    assert_sounds(&game.held_at(PLAYER, 40.0, 60.0), "aaRFPlayerFemale", 24.0);
    game[PLAYER].posture = Posture::Diving;
    assert_sounds(&game.held_at(PLAYER, 40.0, 60.0), "aaRFPlayerChoke", 24.0);
    game[PLAYER].is_unconscious = true;
    assert_sounds(&game.held_at(PLAYER, 40.0, 60.0), "", 0.0);
}

#[test]
fn npcs_pant_every_two_beats_creatures_every_four_and_neither_blurs() {
    for (changes, species, name, pants) in [
        ("", Species::Man, "aaRFNpcMale", 48.0),
        ("", Species::Woman, "aaRFNpcFemale", 48.0),
        ("", Species::Beast, "CreatureCry", 24.0),
        ("", Species::Fish, "", 0.0),
        ("npcPantGain=0", Species::Man, "", 0.0),
        ("npcPantGain=0", Species::Beast, "", 0.0),
    ] {
        let mut game = Game::new(changes, 0.0);
        let other = game.meet(Actor { is_in_combat: true, ..actor(species, 40.0, 0.0) });
        let events = game.held_at(other, 40.0, 60.0);
        assert_sounds(&events, name, pants);
        assert!(blurs(&events).is_empty());
    }
}

#[test]
fn an_npcs_breaths_never_overlap_and_a_crowd_has_three_voices_of_its_own() {
    let mut game = Game::new("npcCombatReturn=0 fFatigueReturnBase=0 fFatigueReturnMult=0", 0.0);
    let crowd: Vec<usize> = (0..12)
        .map(|_| game.add(Actor { is_in_combat: true, ..actor(Species::Man, 40.0, 0.0) }))
        .collect();
    for who in &crowd {
        game[*who].set_fatigue(1.0);
    }
    game.play(300.0);
    let mut all_takes = std::collections::BTreeSet::new();
    for who in crowd {
        let breaths = game.events.iter().filter_map(|(time, event)| match event {
            Event::Sound { name, from } if *from == Some(who) => {
                Some((*time, name.chars().last().unwrap()))
            }
            _ => None,
        });
        let (times, takes): (Vec<f64>, std::collections::BTreeSet<char>) = breaths.unzip();
        assert!(times.len() > 200 && times.windows(2).all(|pair| pair[1] - pair[0] > 0.999));
        all_takes.insert(takes.into_iter().collect::<String>());
    }
    assert_eq!(all_takes.into_iter().collect::<Vec<_>>(), ["12", "34", "56"]);
}

#[test]
fn a_gain_of_zero_ends_blur_and_panting() {
    assert_eq!(Game::new("blurGain=0 pantGain=0", 0.0).held_at(PLAYER, 2.0, 20.0), []);
}

/// Returns the experience in Blade, Block, Sneak and Alchemy after 100 seconds at half load and a
/// quarter of the bar.
fn experience(changes: &str, heading: Option<Direction>) -> [f64; 4] {
    let mut game = Game::new(changes, 160.0);
    game[PLAYER].heading = heading;
    game.held_at(PLAYER, 40.0, 100.0);
    [14, 15, 31, 19].map(|skill| game.experience.get(&skill).copied().unwrap_or(0.0))
}

#[test]
fn effort_trains_the_skills_of_three_attributes_whatever_the_other_gains() {
    // Agility: 0.01 * 100 * (66 / 73) * (0.75^4 + 1) / 4
    for (found, expected) in experience("encumbDrainGain=0", Some(Direction::Backward))
        .into_iter()
        .zip([0.25, 0.5625, 0.2975, 0.0])
    {
        assert_near(found, expected, 0.03 * expected);
    }
    assert_eq!(experience("", None), [0.0; 4]);
    assert_eq!(
        experience(
            "fSkillStrengthEncumb=0 fSkillEnduranceFatigue=0 fSkillAgilityTrip=0",
            Some(Direction::Backward)
        ),
        [0.0; 4]
    );
}

#[test]
fn debug_prints_trips_staggers_and_experience() {
    for (debug, expected) in [(1, true), (0, false)] {
        let mut game = Game::new(&format!("debug={debug} tripGain=0.2 staggerGain=0.2"), 160.0);
        game[PLAYER].has_weapon_out = true;
        let events = game.run_backward(PLAYER).held_at(PLAYER, 40.0, 60.0);
        for word in ["trips", "staggers", "experience"] {
            assert_eq!(
                events.iter().any(
                    |event| matches!(event, Event::Console(text) if text.words.contains(word))
                ),
                expected
            );
        }
    }
}
