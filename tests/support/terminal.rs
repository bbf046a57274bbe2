//! rf-gen on a pseudo-terminal, with a player at the keys.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};

use crate::sandbox::{RF_GEN, Sandbox};

pub const ENTER: &str = "\r";
pub const ESC: &str = "\x1b";

pub struct Terminal {
    child: Child,
    keys: File,
    screen: Receiver<Vec<u8>>,
    shown: Vec<u8>,
    /// How much of it has been waited for.
    seen: usize,
    modes: LocalModes,
}

impl Terminal {
    pub fn start(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        let ours =
            pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        pty::grantpt(&ours).and_then(|()| pty::unlockpt(&ours)).unwrap();
        termios::tcsetwinsize(
            &ours,
            Winsize { ws_row: 50, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 },
        )
        .unwrap();
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let theirs = File::from(pty::ioctl_tiocgptpeer(&ours, flags).unwrap());
        let (modes, end) =
            (termios::tcgetattr(&ours).unwrap().local_modes, || theirs.try_clone().unwrap());
        let child = sandbox
            .command(RF_GEN)
            .args(arguments)
            .stdin(end())
            .stdout(end())
            .stderr(end())
            .spawn()
            .unwrap();

        let (keys, (sender, screen)) = (File::from(ours), channel());
        let (mut reader, mut buffer) = (keys.try_clone().unwrap(), [0; 4096]);
        std::thread::spawn(move || {
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                sender.send(buffer[..count].to_vec()).ok();
            }
        });
        Self { child, keys, screen, shown: Vec::new(), seen: 0, modes }
    }

    /// Waits until `text` is shown, wherever its lines break.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        let packed = |text: &str| text.replace(char::is_whitespace, "");
        loop {
            let shown =
                console::strip_ansi_codes(&String::from_utf8_lossy(&self.shown)).into_owned();
            if let Some(at) = packed(&shown).get(self.seen..).and_then(|it| it.find(&packed(text)))
            {
                self.seen += at + packed(text).len();
                return self;
            }
            // Only a test that is failing waits this long.
            let Ok(more) = self.screen.recv_timeout(Duration::from_secs(60)) else {
                panic!("no `{text}` in:\n{shown}")
            };
            self.shown.extend(more);
        }
    }

    #[track_caller]
    pub fn answers(&mut self, question: &str, keys: &[&str]) -> &mut Self {
        self.sees(question).keys.write_all(keys.concat().as_bytes()).unwrap();
        self
    }

    /// Waits for the next line that starts with `start`, and returns it.
    #[track_caller]
    pub fn line_starting(&mut self, start: &str) -> String {
        self.sees(start).sees("?");
        let shown = console::strip_ansi_codes(&String::from_utf8_lossy(&self.shown)).into_owned();
        shown.lines().map(str::trim).rfind(|line| line.starts_with(start)).unwrap().to_owned()
    }

    #[track_caller]
    pub fn never_showed(&self, text: &str) {
        let shown = String::from_utf8_lossy(&self.shown);
        assert!(!shown.contains(text), "`{text}` in:\n{shown}");
    }

    /// The terminal must be as it was: with its echo, and its cursor shown.
    #[track_caller]
    pub fn exits(&mut self, status: i32) {
        assert_eq!(self.child.wait().unwrap().code(), Some(status));
        assert_eq!(termios::tcgetattr(&self.keys).unwrap().local_modes, self.modes);
        self.shown.extend(self.screen.iter().flatten());
        let shown = String::from_utf8_lossy(&self.shown);
        assert!(shown.rfind("\x1b[?25h") >= shown.rfind("\x1b[?25l"));
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
