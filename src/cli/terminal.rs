//! Standard output, made safe for a terminal.
//!
//! Names from saves and plugins can hold control characters, which could move the cursor or hide
//! text. Everything printed passes through here, where they are spelled out.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};

use crate::base::text::printable;

const ESCAPE: &str = "\x1b";
/// These escape sequences turn bold on and off. They pass, since rf-gen prints headings with them.
const STYLES: [&str; 2] = ["[1m", "[0m"];

/// Returns `text` with every control character spelled out, but for line ends.
pub fn escape_controls(text: &str) -> String {
    let lines: Vec<String> = text.split('\n').map(printable).collect();
    lines.join("\n")
}

/// Once the reader of a pipe has gone, the rest of the output is dropped. So the work still ends
/// properly, and the exit status still tells the truth.
pub struct Stdout {
    /// A line is held back until it ends, since a character or a style may come in pieces.
    line: Vec<u8>,
    inner: BufWriter<io::Stdout>,
    /// On a terminal each line is shown at once, since a question may follow it.
    is_terminal: bool,
}

impl Default for Stdout {
    fn default() -> Self {
        Self {
            line: Vec::new(),
            inner: BufWriter::new(io::stdout()),
            is_terminal: io::stdout().is_terminal(),
        }
    }
}

impl Stdout {
    fn write_held_line(&mut self) -> io::Result<()> {
        let safe = escape_all_but_styles(&String::from_utf8_lossy(&self.line));
        self.line.clear();
        self.inner.write_all(safe.as_bytes()).or_else(ignore_closed_pipe)
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.line.extend(bytes);
        if bytes.ends_with(b"\n") {
            self.write_held_line()?;
            if self.is_terminal {
                self.flush()?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.write_held_line()?;
        self.inner.flush().or_else(ignore_closed_pipe)
    }
}

fn escape_all_but_styles(text: &str) -> String {
    let mut pieces = text.split(ESCAPE);
    let mut safe = escape_controls(pieces.next().unwrap_or_default());
    for after_escape in pieces {
        let is_style = STYLES.iter().any(|style| after_escape.starts_with(style));
        if is_style && console::colors_enabled() {
            safe += ESCAPE;
        } else {
            safe += &escape_controls(ESCAPE);
        }
        safe += &escape_controls(after_escape);
    }
    safe
}

fn ignore_closed_pipe(error: io::Error) -> io::Result<()> {
    if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
}
