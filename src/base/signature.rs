//! Tells by a file's first bytes what kind it is, so that an error can say what a player has given
//! by mistake: the script extender's companion file (a co-save) instead of a save, say, or a plugin
//! of another game.

use std::fmt;
use std::io::{self, Read};

use super::failure::{Failure, Remedy};

/// This many bytes are enough to recognise every kind.
const BYTES_NEEDED: u64 = 28;
/// Later games have a longer record header, so the first field of their plugins starts here.
const FIRST_FIELD_IN_LATER_GAMES: usize = 24;

const PLUGIN_SIGNATURE: &[u8] = b"TES4";
const SAVE_SIGNATURE: &[u8] = b"TES4SAVEGAME";

/// The kinds of file that rf-gen cannot use, each with the bytes that it starts with.
const OTHER_SIGNATURES: [(&[u8], FileKind); 9] = [
    (b"TES3", FileKind::OtherGame("a Morrowind save or plugin")),
    (b"TESV_SAVEGAME", FileKind::OtherGame("a Skyrim save")),
    (b"FO3SAVEGAME", FileKind::OtherGame("a Fallout save")),
    (b"FO4_SAVEGAME", FileKind::OtherGame("a Fallout save")),
    (b"OBSE", FileKind::CoSave),
    (b"GVAS", FileKind::RemasteredSave),
    (b"CON ", FileKind::Xbox360),
    (b"LIVE", FileKind::Xbox360),
    (b"PIRS", FileKind::Xbox360),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Save,
    Plugin,
    CoSave,
    RemasteredSave,
    Xbox360,
    /// A file of another game, with its description for messages.
    OtherGame(&'static str),
    Empty,
    /// The file ends within the four bytes with which both saves and plugins start.
    CutSaveOrPlugin,
    Unknown,
}

impl FileKind {
    /// Reads the first bytes of `source`, and returns its kind.
    pub fn read(source: impl Read) -> io::Result<Self> {
        let mut start = Vec::new();
        source.take(BYTES_NEEDED).read_to_end(&mut start)?;
        Ok(Self::of(&start))
    }

    pub fn of(bytes: &[u8]) -> Self {
        if bytes.is_empty() {
            return Self::Empty;
        }
        if PLUGIN_SIGNATURE.starts_with(bytes) {
            return Self::CutSaveOrPlugin;
        }
        // A save that is cut inside its signature is still a save.
        if bytes.starts_with(SAVE_SIGNATURE) || SAVE_SIGNATURE.starts_with(bytes) {
            return Self::Save;
        }
        if bytes.starts_with(PLUGIN_SIGNATURE) {
            let later_field = bytes.get(FIRST_FIELD_IN_LATER_GAMES..).unwrap_or_default();
            if later_field.starts_with(b"HEDR") {
                return Self::OtherGame("a Skyrim or Fallout plugin");
            }
            return Self::Plugin;
        }
        for (signature, kind) in OTHER_SIGNATURES {
            if bytes.starts_with(signature) {
                return kind;
            }
        }
        Self::Unknown
    }

    /// Returns the error for a file of this kind where another was wanted. Its message is `lead_in`,
    /// such as "it is not an Oblivion save but", and then the name of this kind.
    pub fn refusal(self, lead_in: &str) -> Failure {
        Failure { message: format!("{lead_in} {self}"), remedy: self.advice().map(Remedy::from) }
    }

    fn advice(self) -> Option<&'static str> {
        match self {
            Self::Save | Self::Plugin | Self::Empty => None,
            Self::CoSave => Some("use the .ess file of the same name"),
            Self::RemasteredSave => Some("rf-gen works only with the original game of 2006"),
            Self::Xbox360 => Some("rf-gen works only with the PC game"),
            Self::OtherGame(_) => Some("rf-gen works only with Oblivion"),
            Self::CutSaveOrPlugin => Some("use another copy"),
            Self::Unknown => Some("check the path"),
        }
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Save => "an Oblivion save",
            Self::Plugin => "an Oblivion plugin",
            Self::CoSave => "an OBSE co-save, which holds no fatigue",
            Self::RemasteredSave => "an Oblivion Remastered save",
            Self::Xbox360 => "an Xbox 360 package",
            Self::OtherGame(words) => words,
            Self::Empty => "an empty file",
            Self::CutSaveOrPlugin => "only the first bytes of one",
            Self::Unknown => "some other kind of file",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_that_start_alike_are_told_apart() {
        let plugin = |header_bytes: usize| format!("{:\0<header_bytes$}HEDR", "TES4");
        for (start, kind) in [
            ("", FileKind::Empty),
            ("TE", FileKind::CutSaveOrPlugin),
            ("TES4", FileKind::CutSaveOrPlugin),
            ("TES4SA", FileKind::Save),
            ("TES4SAVEGAME\0}", FileKind::Save),
            (&plugin(20), FileKind::Plugin),
            (&plugin(24), FileKind::OtherGame("a Skyrim or Fallout plugin")),
            ("TESV_SAVEGAME", FileKind::OtherGame("a Skyrim save")),
            ("TESV", FileKind::Unknown),
        ] {
            assert_eq!(FileKind::read(start.as_bytes()).unwrap(), kind, "{start:?}");
        }
    }

    #[test]
    fn a_refusal_has_its_remedy_apart() {
        let expected =
            Failure::new("it is an Xbox 360 package", "rf-gen works only with the PC game");
        assert_eq!(FileKind::Xbox360.refusal("it is"), expected);
    }
}
