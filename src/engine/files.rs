//! The files in the simulated game's folder, such as an INI that a script runs.

use std::collections::HashMap;

/// The contents of each file, by its path from the game's folder.
#[derive(Clone, Debug, Default)]
pub struct Files(HashMap<String, Vec<u8>>);

impl Files {
    pub fn put(&mut self, path: &str, bytes: Vec<u8>) {
        self.0.insert(normalized(path), bytes);
    }

    /// Removes a file, and returns its contents.
    pub fn take(&mut self, path: &str) -> Option<Vec<u8>> {
        self.0.remove(&normalized(path))
    }
}

/// Windows ignores letter case, and accepts both kinds of slash, so paths are compared in lower
/// case and with `/`.
fn normalized(path: &str) -> String {
    let parts = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    parts.collect::<Vec<_>>().join("/").to_lowercase()
}
