//! An actor's voice: the lines that scripts make it say, its shouts and grunts in a fight, and the
//! subtitle.

use super::actor::Actor;
use super::event::Event;
use super::world::World;
use crate::base::number::count_to_f64;

/// Every line is assumed to last this long, because the simulator reads no sound files.
const LINE_SECONDS: f64 = 0.9;
/// If a line's sound file is missing, the game derives its duration from the length of its text.
/// The figure is a guess.
const SECONDS_PER_LETTER: f64 = 0.08;

impl Actor {
    /// Returns the result of the command `IsTalking`, which in the game stays true after a shout or
    /// grunt has ended.
    pub fn is_talking(&self) -> bool {
        self.speech_left > 0.0 || self.is_talking_stuck
    }

    pub(super) fn advance_speech(&mut self, seconds: f64) {
        self.speech_left -= seconds;
        if self.is_in_conversation {
            self.is_talking_stuck = false;
        }
        if self.is_down || self.is_dead {
            self.fall_silent();
        }
    }

    pub(super) fn fall_silent(&mut self) {
        self.speech_left = 0.0;
        self.is_talking_stuck = false;
    }
}

impl World<'_> {
    /// Cuts off whatever the speaker was saying, and returns the duration of the new line in
    /// seconds.
    pub(super) fn say(&mut self, speaker: usize, text: &str) -> f64 {
        let seconds = if self.lacks_voice_files {
            count_to_f64(text.chars().count()) * SECONDS_PER_LETTER
        } else {
            LINE_SECONDS
        };
        // Any text replaces the subtitle, even a space.
        if !text.is_empty() {
            text.clone_into(&mut self.subtitle);
        }
        self[speaker].fall_silent();
        self[speaker].speech_left = seconds;
        self.log(Event::Spoke(speaker));
        seconds
    }

    /// The actor gives a combat shout or a grunt of pain, unless it is speaking a line.
    pub fn cry_out(&mut self, who: usize) {
        if self[who].speech_left > 0.0 {
            self.log(Event::Muted(who));
        } else {
            self[who].is_talking_stuck = true;
        }
    }
}
