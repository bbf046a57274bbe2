//! What a player would see or hear, and what goes wrong unseen.

use crate::base::number::single;

/// Actors are named by their place in the world's list.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Fell(usize),
    Rose(usize),
    Staggered(usize),
    Spoke(usize),
    /// A shout or a grunt was dropped, because a line was playing.
    Muted(usize),
    /// It breaks off whatever it was doing, even if it cannot flee.
    ToldToFlee(usize),
    /// The sound's editor ID, and the actor from whom it comes if it is played in 3D.
    Sound {
        name: String,
        from: Option<usize>,
    },
    Blur(f64),
    Message(Text),
    MessageBox(Text),
    Console(Text),
}

/// Words as a script gives them, and the values that the game would put into them.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub words: String,
    pub values: Vec<f64>,
}

/// The game would say nothing of any of these.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Fault {
    #[error("divided by zero, which switches it off for every actor")]
    DividedByZero,
    #[error("has a malformed expression, which switches it off for every actor")]
    Malformed,
    #[error("worked out a number that is not finite")]
    NotFinite,
    #[error("used an empty reference, which may act on the wrong actor")]
    EmptyReference,
    #[error("asked for another actor after the last, which crashes OBSE before 22.11")]
    PastLastActor,
    #[error("made a creature speak, which can crash the game")]
    SpeakingCreature,
    #[error("asked whether an actor with no process runs, which can crash the game")]
    RunningWithoutProcess,
    #[error("asked for a sound that a creature only inherits, which can crash the game")]
    InheritedSound,
    #[error("called {command}, which needs OBSE {version}")]
    CommandTooNew { command: &'static str, version: u8 },
    #[error("set `{0}`, which is not a game setting that the simulator knows")]
    UnknownSetting(String),
}

/// Fills in the values as the game does. A `%` that it does not know, such as a form's name,
/// shows the value as a plain number.
impl std::fmt::Display for Text {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut values = self.values.iter();
        let mut rest = self.words.as_str();
        while let Some((before, after)) = rest.split_once('%') {
            f.write_str(before)?;
            let from_letter = after.trim_start_matches(|c: char| "0123456789.+- ".contains(c));
            let flags = after.strip_suffix(from_letter).unwrap_or_default();
            let mut characters = from_letter.chars();
            let letter = characters.next();
            rest = characters.as_str();
            let decimals = flags.split_once('.').and_then(|(_, digits)| digits.parse::<u8>().ok());
            match letter {
                Some('%') | None => f.write_str("%")?,
                Some('r' | 'R') => f.write_str(" ")?,
                Some('q' | 'Q') => f.write_str("\"")?,
                Some('f' | 'F') => {
                    let value = values.next().unwrap_or(&0.0);
                    write!(f, "{value:.*}", decimals.unwrap_or(6).into())?;
                }
                Some(_) => write!(f, "{}", single(*values.next().unwrap_or(&0.0)))?,
            }
        }
        f.write_str(rest)
    }
}
