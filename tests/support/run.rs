//! What a run of rf-gen printed, and checks on it. `fails_with`, `misused` and `reports` compare a
//! whole message; `fails`, `complains` and `says` look for a part.
//!
//! Write paths with `/`, and `<OS error>` for the system's own words. `RF_GEN_UPDATE_EXPECTED=1`
//! rewrites the files in `expected/` instead of comparing them.

use std::fs;
use std::path::Path;
use std::process::Output;

pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        self.exits(0)
    }

    /// The whole of standard output, with nothing on standard error.
    #[track_caller]
    pub fn prints(self, lines: &[&str]) -> Self {
        assert_whole(&self.stdout, &(lines.join("\n") + "\n"));
        assert_whole(&self.stderr, "");
        self
    }

    /// As `prints`, for long output that is kept in `expected/`.
    #[track_caller]
    pub fn prints_file(self, name: &str) -> Self {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/expected").join(name);
        if is_asked_to_update("RF_GEN_UPDATE_EXPECTED") {
            fs::write(&path, &self.stdout).unwrap();
        }
        self.prints(&fs::read_to_string(path).unwrap().lines().collect::<Vec<_>>())
    }

    /// The whole of standard error.
    #[track_caller]
    pub fn reports(self, lines: &[&str]) -> Self {
        assert_whole(&self.stderr, &(lines.join("\n") + "\n"));
        self
    }

    /// Status 0, with this warning and no other.
    #[track_caller]
    pub fn warns(self, message: &str) -> Self {
        self.ok().reports(&[&format!("warning: {message}")])
    }

    /// Status 1, with this error and no other output.
    #[track_caller]
    pub fn fails_with(self, message: &str) -> Self {
        self.stops(1, message)
    }

    /// Status 2, with this error and no other output.
    #[track_caller]
    pub fn misused(self, message: &str) -> Self {
        self.stops(2, message)
    }

    /// Misuse that the parser of arguments finds, and follows with a hint.
    #[track_caller]
    pub fn rejects(mut self, message: &str) -> Self {
        self.stderr = self.stderr.replace("Usage: rf-gen.exe ", "Usage: rf-gen ");
        self.misused(&format!("{message}\n\nFor more information, try '--help'."))
    }

    #[track_caller]
    fn stops(self, status: i32, message: &str) -> Self {
        assert_whole(&self.stdout, "");
        self.exits(status).reports(&[&format!("error: {message}")])
    }

    /// Looks in standard output, with runs of spaces as one and paths written with `/`.
    #[track_caller]
    pub fn says(self, expected: &str) -> Self {
        assert!(
            plain(&self.stdout).contains(&plain(expected)),
            "no {expected:?} in:\n{}",
            self.stdout
        );
        self
    }

    #[track_caller]
    pub fn omits(self, unexpected: &str) -> Self {
        assert!(!plain(&self.stdout).contains(unexpected), "{unexpected:?} in:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn complains(self, expected: &str) -> Self {
        assert!(
            plain(&self.stderr).contains(&plain(expected)),
            "no {expected:?} in:\n{}",
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn fails(self, expected: &str) -> Self {
        self.exits(1).complains(expected)
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.ok().stdout).unwrap()
    }
}

#[track_caller]
fn assert_whole(found: &str, expected: &str) {
    let [found, expected] = [found, expected].map(portable);
    let same = found.lines().zip(expected.lines()).take_while(|(a, b)| a == b).count();
    let from_there = |text: &str| text.lines().skip(same).take(6).collect::<Vec<_>>().join("\n");
    let [shown, wanted] = [&found, &expected].map(|it| from_there(it));
    assert!(found == expected, "from line {}, found:\n{shown}\nExpected:\n{wanted}", same + 1);
}

/// Takes out what differs between systems: separators, and text such as `Not found (os error 2)`.
fn portable(text: &str) -> String {
    let mut text = text.replace(std::path::MAIN_SEPARATOR, "/");
    while let Some(code) = text.find(" (os error ") {
        let start = text[..code].rfind(": ").unwrap() + 2;
        let end = code + text[code..].find(')').unwrap();
        text.replace_range(start..=end, "<OS error>");
    }
    text
}

fn plain(text: &str) -> String {
    text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").replace('\\', "/")
}

/// A snapshot that is rewritten is only compared with itself, so CI must never ask for that.
pub fn is_asked_to_update(variable: &str) -> bool {
    let is_asked = std::env::var_os(variable).is_some();
    assert!(!is_asked || std::env::var_os("CI").is_none(), "{variable} must not be set in CI");
    is_asked
}
