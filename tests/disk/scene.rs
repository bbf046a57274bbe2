//! A folder of files, and a disk that misbehaves.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rf_gen::internals::base::faults::{CAN_EXCHANGE, INTERFERENCE};

pub type Tree = BTreeMap<PathBuf, Vec<u8>>;

pub struct Scene {
    folder: tempfile::TempDir,
    /// All the files lie in this subfolder, which stands for their drive.
    drive: Cell<&'static str>,
}

impl Scene {
    pub fn of(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Self {
        let scene = Self { folder: fast_folder(), drive: Cell::new("d") };
        for (name, bytes) in files {
            fs::create_dir_all(scene.path(name).parent().unwrap()).unwrap();
            fs::write(scene.path(name), bytes).unwrap();
        }
        scene
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(self.drive.get()).join(name)
    }

    pub fn change_drive_letter(&self) {
        fs::rename(self.folder.path().join("d"), self.folder.path().join("e")).unwrap();
        self.drive.set("e");
    }

    /// Returns every file, the hidden ones too.
    pub fn tree(&self) -> Tree {
        tree_below(&self.path(""))
    }

    pub fn holds(&self, bytes: &[u8]) -> bool {
        self.tree().values().any(|held| held == bytes)
    }

    /// Runs `work`, and returns the number of each operation that changes a file. A kill before
    /// any other leaves the disk as one before the next of these does.
    pub fn changing_operations<T>(&self, work: impl FnOnce() -> T) -> Vec<usize> {
        let root = self.path("");
        let mut last_seen = self.tree();
        let numbers = Rc::new(RefCell::new(Vec::new()));
        let noted = numbers.clone();
        let look = move |number: usize| {
            let now = tree_below(&root);
            if now != last_seen {
                noted.borrow_mut().push(number - 1);
                last_seen = now;
            }
            Ok(())
        };
        let (_, operations) = disturbed(look, work);
        numbers.borrow_mut().push(operations - 1);
        numbers.take()
    }
}

/// These tests make tens of thousands of folders, and only imitate a kill. So no flush need reach a
/// disk, and a folder in memory serves where the system has one.
fn fast_folder() -> tempfile::TempDir {
    tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap()
}

fn tree_below(root: &Path) -> Tree {
    let mut folders = vec![root.to_owned()];
    let mut tree = Tree::new();
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                folders.push(path);
            } else {
                let name = path.strip_prefix(root).unwrap().to_owned();
                tree.insert(name, contents(&path));
            }
        }
    }
    tree
}

/// Windows lets nobody read a journal that is locked, so its size stands for its bytes.
fn contents(path: &Path) -> Vec<u8> {
    if path.ends_with(".rf-gen.lock") {
        let size = || fs::metadata(path).unwrap().len().to_le_bytes().to_vec();
        return fs::read(path).unwrap_or_else(|_| size());
    }
    fs::read(path).unwrap()
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().unwrap().to_str().unwrap().starts_with(".rf-gen")
}

/// Runs `test` with files that trade places in one step, as on Linux, and with renames alone.
pub fn both_ways(test: impl Fn()) {
    if cfg!(target_os = "linux") {
        test();
    }
    CAN_EXCHANGE.set(false);
    test();
    CAN_EXCHANGE.set(true);
}

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// The operation with this number fails.
    Once(usize, ErrorKind),
    /// This operation and all after it fail, which leaves the disk as a kill does.
    Kill(usize),
}

impl Fault {
    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        let interference = move |number| match self {
            Self::Once(at, kind) if number == at => Err(kind.into()),
            Self::Kill(at) if number >= at => Err(ErrorKind::Other.into()),
            _ => Ok(()),
        };
        disturbed(interference, work).0
    }
}

/// Runs `work`, and calls `before` with the number of each operation. Also returns their count.
pub fn disturbed<T>(
    mut before: impl FnMut(usize) -> io::Result<()> + 'static,
    work: impl FnOnce() -> T,
) -> (T, usize) {
    let count = Rc::new(Cell::new(0));
    let counter = count.clone();
    INTERFERENCE.set(Some(Box::new(move |_: &Path| before(counter.replace(counter.get() + 1)))));
    let result = work();
    INTERFERENCE.set(None);
    (result, count.get())
}
