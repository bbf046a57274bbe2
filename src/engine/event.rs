//! What the world logs as it runs: events that a player would see or hear, and the mistakes that
//! scripts make.

use crate::base::number::single;

/// Each `usize` is the position of an actor in `World::actors`.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Fell(usize),
    Rose(usize),
    Staggered(usize),
    Spoke(usize),
    /// The actor's shout or grunt was dropped, because it was speaking a line.
    Muted(usize),
    /// A script called `ForceFlee`. The call interrupts the actor, even if the actor cannot flee.
    ToldToFlee(usize),
    Sound {
        /// The sound's editor ID.
        name: String,
        /// The actor from whom the sound comes, if it is played in 3D.
        from: Option<usize>,
    },
    /// The screen was blurred, with this strength.
    Blur(f64),
    Message(Text),
    MessageBox(Text),
    Console(Text),
}

/// A script's text with placeholders such as `%.2f`, and the values that fill them.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// The text, with its placeholders not yet replaced.
    pub words: String,
    pub values: Vec<f64>,
}

/// A mistake in a script that the game would not report. Each message is the end of a sentence
/// whose subject is the script, as in "the script NAME divided by zero".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Fault {
    #[error("divided by zero, so the game stops running the script for every actor")]
    DividedByZero,
    #[error("has a malformed expression, so the game stops running the script for every actor")]
    Malformed,
    #[error("worked out a number that is not finite")]
    NotFinite,
    #[error("used an empty reference, which may act on the wrong actor")]
    EmptyReference,
    /// The script called `GetNextRef` again after that command had returned 0.
    #[error("asked for another actor after the last, which crashes OBSE before 22.11")]
    PastLastActor,
    #[error("made a creature speak, which can crash the game")]
    SpeakingCreature,
    /// An AI process is the game's object for an actor's current movement and behaviour.
    #[error("called IsRunning on an actor that has no AI process, which can crash the game")]
    RunningWithoutProcess,
    #[error("asked for a sound that a creature only inherits, which can crash the game")]
    InheritedSound,
    #[error("called {command}, which needs OBSE {version}")]
    CommandTooNew { command: &'static str, version: u8 },
    #[error("set `{0}`, which is not a game setting that the simulator knows")]
    UnknownSetting(String),
}

/// Replaces each placeholder with its value, as the game does. A placeholder that the model does
/// not know, such as the one for a form's name, shows its value as a plain number.
impl std::fmt::Display for Text {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut values = self.values.iter().copied();
        let mut rest = self.words.as_str();
        while let Some((before, after_percent)) = rest.split_once('%') {
            f.write_str(before)?;
            let placeholder = Placeholder::at_start_of(after_percent);
            match placeholder.letter {
                Some('%') | None => f.write_str("%")?,
                // The game breaks the line here, but a report keeps each text on one line.
                Some('r' | 'R') => f.write_str(" ")?,
                Some('q' | 'Q') => f.write_str("\"")?,
                Some('f' | 'F') => {
                    let value = values.next().unwrap_or(0.0);
                    let decimals = usize::from(placeholder.decimals.unwrap_or(6));
                    write!(f, "{value:.decimals$}")?;
                }
                Some(_) => write!(f, "{}", single(values.next().unwrap_or(0.0)))?,
            }
            rest = placeholder.text_after;
        }
        f.write_str(rest)
    }
}

/// What follows a `%`, such as `.2f`.
struct Placeholder<'t> {
    decimals: Option<u8>,
    /// The character that ends the placeholder, such as `f`. It is `None` if the text ends before
    /// it.
    letter: Option<char>,
    text_after: &'t str,
}

impl<'t> Placeholder<'t> {
    fn at_start_of(text: &'t str) -> Self {
        let after_flags = text.trim_start_matches(|c: char| "0123456789.+- ".contains(c));
        let flags = text.strip_suffix(after_flags).unwrap_or_default();
        let decimals = flags.split_once('.').and_then(|(_, digits)| digits.parse().ok());
        let mut characters = after_flags.chars();
        let letter = characters.next();
        Self { decimals, letter, text_after: characters.as_str() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(words: &str, values: &[f64]) -> String {
        Text { words: words.to_owned(), values: values.to_vec() }.to_string()
    }

    #[test]
    fn each_placeholder_takes_the_next_value() {
        assert_eq!(
            shown("%.0f of %5.2f, %f, %g", &[2.6, 4.0, 0.5, 1.25]),
            "3 of 4.00, 0.500000, 1.25"
        );
    }

    #[test]
    fn a_percent_sign_a_quote_and_a_line_break_take_no_value() {
        assert_eq!(shown("%q%%%r%g%q", &[7.0]), "\"% 7\"");
    }

    #[test]
    fn a_missing_value_is_0_and_a_last_percent_sign_stays() {
        assert_eq!(shown("%.1f%", &[]), "0.0%");
    }
}
