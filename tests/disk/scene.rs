//! A folder of files, and a disk that misbehaves.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rf_gen::internals::base::faults::INTERFERENCE;

pub struct Scene(tempfile::TempDir);

impl Scene {
    pub fn of(files: &[(&str, &[u8])]) -> Self {
        let scene = Self(tempfile::tempdir().unwrap());
        for (name, bytes) in files {
            fs::create_dir_all(scene.path(name).parent().unwrap()).unwrap();
            fs::write(scene.path(name), bytes).unwrap();
        }
        scene
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Every file, the hidden ones too.
    pub fn tree(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let (mut folders, mut tree) = (vec![self.path("")], BTreeMap::new());
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
                if path.is_dir() {
                    folders.push(path);
                } else {
                    tree.insert(
                        path.strip_prefix(self.0.path()).unwrap().to_owned(),
                        fs::read(path).unwrap(),
                    );
                }
            }
        }
        tree
    }

    pub fn holds(&self, bytes: &[u8]) -> bool {
        self.tree().values().any(|it| it == bytes)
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
