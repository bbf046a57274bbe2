//! A folder of its own for each test, and rf-gen run inside it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

pub use crate::run::Run;

pub const RF_GEN: &str = env!("CARGO_BIN_EXE_rf-gen");

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    /// Every test runs under a path with spaces, a comma and letters outside ASCII.
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("Zoe's g\u{E4}mes, 2 ").tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Replaces text that the file is known to hold.
    pub fn edit(&self, name: &str, old: &str, new: &str) -> &Self {
        let text = self.text(name);
        assert!(text.contains(old), "{name} lacks {old}");
        self.write(name, text.replacen(old, new, 1))
    }

    /// Dates a file some days into 2010.
    pub fn date(&self, name: &str, day: u64) -> SystemTime {
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(1_262_304_000 + day * 86_400);
        fs::File::options().write(true).open(self.path(name)).unwrap().set_modified(time).unwrap();
        time
    }

    pub fn modified(&self, name: &str) -> SystemTime {
        fs::metadata(self.path(name)).unwrap().modified().unwrap()
    }

    /// Every file below `folder`, by its path from there.
    pub fn tree(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        fn below(folder: &Path) -> Vec<PathBuf> {
            let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
            entries.flat_map(|path| if path.is_dir() { below(&path) } else { vec![path] }).collect()
        }
        let root = self.path(folder);
        let name =
            |path: &Path| path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        below(&root).iter().map(|path| (name(path), fs::read(path).unwrap())).collect()
    }

    pub fn names(&self, folder: &str) -> Vec<String> {
        self.tree(folder).into_keys().collect()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("HOME", self.path("home"))
            .env("LANGUAGE", "en_US")
            .env_remove("CLICOLOR_FORCE");
        command
            .env_remove("XDG_DATA_HOME")
            .env_remove("XDG_CONFIG_HOME")
            .env_remove("SNAP_USER_DATA");
        command
    }

    /// Runs rf-gen with arguments that have no spaces in them.
    pub fn run(&self, arguments: &str) -> Run {
        self.run_with(&arguments.split_whitespace().collect::<Vec<_>>())
    }

    pub fn run_with(&self, arguments: &[&str]) -> Run {
        self.command(RF_GEN).args(arguments).output().unwrap().into()
    }
}
