//! The one way to print. Whatever a file put into the text, it cannot drive the terminal.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};

use crate::base::text::printable;

/// The only escape sequences that pass: those with which rf-gen itself styles a heading.
const STYLES: [&str; 2] = ["[1m", "[0m"];

/// `text` with every control character spelled out, but for line ends.
pub fn escape_controls(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// Standard output. Once its reader has gone the rest is dropped, so that the work still ends
/// properly and the exit status still tells the truth.
pub struct Stdout {
    /// Kept until its end, since a character or a style may come in pieces.
    line: Vec<u8>,
    inner: BufWriter<io::Stdout>,
    /// Somebody is reading along, and may be asked a question next.
    is_watched: bool,
}

impl Default for Stdout {
    fn default() -> Self {
        Self {
            line: Vec::new(),
            inner: BufWriter::new(io::stdout()),
            is_watched: io::stdout().is_terminal(),
        }
    }
}

impl Stdout {
    fn pass_on(&mut self) -> io::Result<()> {
        let text = String::from_utf8_lossy(&self.line).into_owned();
        self.line.clear();
        let mut pieces = text.split('\x1b');
        let mut safe = escape_controls(pieces.next().unwrap_or_default());
        for piece in pieces {
            let is_style =
                console::colors_enabled() && STYLES.iter().any(|it| piece.starts_with(it));
            safe += &if is_style { "\x1b".to_owned() } else { escape_controls("\x1b") };
            safe += &escape_controls(piece);
        }
        self.inner.write_all(safe.as_bytes()).or_else(unless_closed)
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.line.extend(bytes);
        if bytes.ends_with(b"\n") {
            if self.is_watched { self.flush()? } else { self.pass_on()? }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pass_on()?;
        self.inner.flush().or_else(unless_closed)
    }
}

fn unless_closed(error: io::Error) -> io::Result<()> {
    if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
}
