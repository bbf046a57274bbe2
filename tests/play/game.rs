//! Builds the mod and plays it, for the tests in this folder.
//!
//! After every frame it checks that no script has failed.

use std::ops::{Deref, DerefMut};
use std::sync::LazyLock;

pub use rf_gen::internals::base::ActorValue as AV;
use rf_gen::internals::engine::World;
pub use rf_gen::internals::engine::{
    Actor, Airborne, Direction, Event, Magic, MagicSource, PLAYER, Posture, Species,
};
use rf_gen::internals::generate::{Templates, ini};
use rf_gen::internals::settings::{Layer, Preset, Settings};
use rf_gen::internals::simulate;

pub static BUILT_IN: LazyLock<Templates> = LazyLock::new(|| Templates::built_in().unwrap());
pub const INI: &str = "Data/RealisticFatigue.ini";
pub const MAGICKA: AV = AV(9);

/// These changes turn on the options that the realism preset leaves off.
pub const OTHER_OPTIONS: &str = "needSleep=1 needFood=1 needDrink=1 disease=1 fright=1 lipSync=1";

/// `changes` is a list of `name=value`, with spaces between.
pub fn settings(preset: Preset, changes: &str) -> Settings {
    settings_of(&BUILT_IN, preset, changes)
}

pub fn settings_of(templates: &Templates, preset: Preset, changes: &str) -> Settings {
    let mut layer = Layer::default();
    for change in changes.split_whitespace() {
        let (name, value) = change.split_once('=').unwrap();
        layer.add_flag(&templates.table, "test", name, value).unwrap();
    }
    Settings::resolve(&templates.table, preset, &[layer]).unwrap()
}

pub fn ini_of(settings: &Settings) -> Vec<u8> {
    ini::write(settings, &settings.iter().collect::<Vec<_>>())
}

/// Makes an actor with `level` in the four attributes behind fatigue. At 40 and the normal preset,
/// it has a bar of 160, can carry 320, and regains 4.4 a second. It walks at 121 units a second and
/// runs at 369.05.
pub fn actor(species: Species, level: f32, load: f32) -> Actor {
    let attributes = [AV::STRENGTH, AV::ENDURANCE, AV::AGILITY, AV::WILLPOWER]
        .map(|attribute| (attribute, level));
    Actor::new(species, &[&attributes[..], &[(AV::ENCUMBRANCE, load)]].concat())
}

#[derive(Clone)]
pub struct Game {
    pub world: World<'static>,
    pub frames_per_second: f64,
}

impl Game {
    /// Makes a game that has not yet had its first frame.
    pub fn unstarted(settings: &Settings, player: Actor) -> Self {
        Self::built(settings, &BUILT_IN, player)
    }

    pub fn built(settings: &Settings, templates: &Templates, player: Actor) -> Self {
        let (game, _) = simulate::Game::built(settings, templates).unwrap();
        let world = Box::leak(Box::new(game)).start(player, 1);
        Self { world, frames_per_second: 60.0 }
    }

    /// Plays five seconds of the normal preset without trips, with a player of level 40 who carries
    /// `load`. The changes reach the game through the INI alone.
    pub fn new(changes: &str, load: f32) -> Self {
        let mut game =
            Self::unstarted(&settings(Preset::Normal, ""), actor(Species::Man, 40.0, load));
        game.set_ini(Some(ini_of(&settings(
            Preset::Normal,
            &format!("tripGain=0 staggerGain=0 {changes}"),
        ))));
        game.play(5.0);
        game
    }

    /// Does the same as `new`, with the scripts of format 1.
    pub fn first_release(changes: &str, load: f32) -> Self {
        let settings = settings(Preset::Normal, &format!("tripGain=0 staggerGain=0 {changes}"));
        let templates = Templates::format_1(Default::default()).unwrap();
        let mut game = Self::built(&settings, &templates, actor(Species::Man, 40.0, load));
        game.play(5.0);
        game
    }

    /// Saves, quits, and loads that save with today's plugin and the same INI.
    pub fn saved_and_loaded(&self) -> Self {
        let (game, _) = simulate::Game::built(&settings(Preset::Normal, ""), &BUILT_IN).unwrap();
        let mut world = self.loaded_with(&Box::leak(Box::new(game)).program);
        world.files = self.files.clone();
        Self { world, ..*self }
    }

    /// Adds an actor, and plays until the mod has found it.
    pub fn meet(&mut self, actor: Actor) -> usize {
        let who = self.add(actor);
        self.play(6.0);
        who
    }

    pub fn play(&mut self, seconds: f64) -> &mut Self {
        self.play_with(seconds, |_| ())
    }

    pub fn play_with(
        &mut self,
        seconds: f64,
        mut after_frame: impl FnMut(&mut World),
    ) -> &mut Self {
        for _ in 0..(seconds * self.frames_per_second).round() as u32 {
            self.world.frame(1.0 / self.frames_per_second).unwrap();
            assert!(self.faults.is_empty(), "{:?}", self.faults);
            after_frame(&mut self.world);
        }
        self
    }

    pub fn in_menu(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds * self.frames_per_second).round() as u32 {
            self.world.menu_frame(1.0 / self.frames_per_second).unwrap();
        }
        self
    }

    /// Plays until `is_done`, and returns the seconds that took. It gives up after `most` seconds.
    pub fn until(&mut self, most: f64, is_done: impl Fn(&World) -> bool) -> Option<f64> {
        let start = self.time;
        while !is_done(&self.world) && self.time < start + most {
            self.play(1.0 / self.frames_per_second);
        }
        if is_done(&self.world) { Some(self.time - start) } else { None }
    }

    /// Returns the fatigue that `who` gains per second, starting from 60. The mod first gets a
    /// second to notice what the actor does.
    pub fn rate(&mut self, who: usize) -> f64 {
        self.play(1.0)[who].set_fatigue(60.0);
        (self.play(3.0)[who].fatigue() - 60.0) / 3.0
    }

    /// Returns the player's gain per second at one level of fatigue, for burns that depend on it.
    pub fn rate_at(&mut self, fatigue: f64) -> f64 {
        self.held_at(PLAYER, fatigue, 2.0);
        self[PLAYER].set_fatigue(fatigue);
        (self.play(1.0 / 60.0)[PLAYER].fatigue() - fatigue) * 60.0
    }

    /// Saves, quits, and loads that save without the plugin. Effects of its spells would be
    /// dropped and never undone, but the simulator refuses to cast those.
    pub fn without_the_plugin(&self) -> Self {
        Self { world: self.loaded_with(Box::leak(Box::default())), ..*self }
    }

    /// Plays with the fatigue of `who` held at one value, and returns the events of that time.
    pub fn held_at(&mut self, who: usize, fatigue: f64, seconds: f64) -> Vec<Event> {
        // Each frame gives some fatigue back before the scripts run, so it starts that much lower.
        let return_rate = 2.0 + 0.06 * self[who].current(AV::ENDURANCE);
        let before = fatigue - return_rate / self.frames_per_second;
        self[who].set_fatigue(before);
        self.take_events();
        self.play_with(seconds, |world| world[who].set_fatigue(before)).take_events()
    }

    pub fn go(&mut self, who: usize, heading: Direction, is_running: bool) -> &mut Self {
        self[who].heading = Some(heading);
        self[who].is_running = is_running;
        self
    }

    pub fn walk(&mut self, who: usize) -> &mut Self {
        self.go(who, Direction::Forward, false)
    }

    pub fn run(&mut self, who: usize) -> &mut Self {
        self.go(who, Direction::Forward, true)
    }

    pub fn run_backward(&mut self, who: usize) -> &mut Self {
        self.go(who, Direction::Backward, true)
    }

    pub fn wait_in_menu(&mut self, hours: u8) {
        let is_asleep = false;
        self.rest(hours, is_asleep).unwrap();
    }

    pub fn sleep_in_bed(&mut self, hours: u8) {
        let is_asleep = true;
        self.rest(hours, is_asleep).unwrap();
    }

    /// Sets the share of its base health that `who` has lost.
    pub fn wound(&mut self, who: usize, share: f32) -> &mut Self {
        self[who][AV::HEALTH].damage = -share * self[who][AV::HEALTH].base;
        self
    }

    /// Loads the present state as a save, in the same session, with these lines in the INI.
    pub fn reload(&mut self, changes: &str) -> &mut Self {
        self.set_ini(Some(ini_of(&settings(Preset::Normal, changes))));
        self.session.scripts_told_of_load.clear();
        self
    }

    pub fn set_ini(&mut self, ini: Option<Vec<u8>>) {
        self.files.take(INI);
        if let Some(ini) = ini {
            self.files.put(INI, ini);
        }
    }

    pub fn add_to_ini(&mut self, lines: &str) {
        let ini = [&self.files.take(INI).unwrap(), lines.as_bytes()].concat();
        self.files.put(INI, ini);
    }

    pub fn variable(&self, name: &str) -> f64 {
        self.quest_variable("aaRF", name).unwrap_or_else(|| panic!("no variable {name}"))
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.events.drain(..).map(|(_, event)| event).collect()
    }

    /// Returns the messages and boxes that the player has seen since the events were last taken.
    pub fn told(&mut self) -> Vec<String> {
        let mut told = Vec::new();
        for event in self.take_events() {
            if let Event::Message(text) | Event::MessageBox(text) = event {
                told.push(format!("{} {:.2?}", text.words, text.values));
            }
        }
        told
    }

    #[track_caller]
    pub fn assert_told_once(&mut self, words: &str) {
        let told = self.told();
        assert!(told.len() == 1 && told[0].contains(words), "{told:?}");
    }
}

impl Deref for Game {
    type Target = World<'static>;

    fn deref(&self) -> &Self::Target {
        &self.world
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.world
    }
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} within {tolerance}");
}

pub fn count(events: &[Event], wanted: &Event) -> f64 {
    events.iter().filter(|event| *event == wanted).count() as f64
}
