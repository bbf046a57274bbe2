//! Game folders for the tests to install into.

use crate::plugins::{field, named, plugin, record};
use crate::sandbox::{Run, Sandbox};

pub const PLUGIN: &str = "game/data/RealisticFatigue.esp";
pub const INI: &str = "game/data/RealisticFatigue.ini";
pub const LIST: &str = "me/AppData/Local/Oblivion/plugins.txt";
pub const SAVES: &str = "me/Documents/My Games/Oblivion/Saves";

pub const GAME_INI: &str = "me/Documents/My Games/Oblivion/Oblivion.ini";

/// As messages name them. Where case does not count, rf-gen has no need to learn their spelling.
pub const DATA_SHOWN: &str = if cfg!(windows) { "game/Data" } else { "game/data" };
pub const LIST_SHOWN: &str =
    if cfg!(windows) { "me/AppData/Local/Oblivion/Plugins.txt" } else { LIST };

/// Wrye Bash knows its own patch by its author.
pub fn bashed_patch(masters: &[&str], groups: &[u8]) -> Vec<u8> {
    let mut fields = vec![field("HEDR", &[0; 12]), named("CNAM", "BASHED PATCH")];
    fields.extend(masters.iter().flat_map(|it| [named("MAST", it), field("DATA", &[0; 8])]));
    [&record("TES4", 0, &fields), groups].concat()
}

/// All of a plugin but its header.
pub fn groups_of(plugin: &[u8]) -> &[u8] {
    &plugin[20 + u32::from_le_bytes(plugin[4..8].try_into().unwrap()) as usize..]
}

impl Sandbox {
    /// With OBSE, and with names in another case than ours.
    pub fn game_at(&self, folder: &str) -> &Self {
        for name in ["Oblivion.exe", "obse_1_2_416.dll", "obse_loader.exe"] {
            self.write(&format!("{folder}/{name}"), "");
        }
        self.write(&format!("{folder}/data/Oblivion.esm"), plugin(&[], &[]))
    }

    /// A game in `game`, and its player's profile in `me`.
    pub fn with_game() -> Self {
        let sandbox = Self::new();
        sandbox.game_at("game").write(LIST, b"# Caf\xE9\r\nOblivion.esm\r\n");
        sandbox
    }

    pub fn installed() -> Self {
        let sandbox = Self::with_game();
        sandbox.in_game("install").ok();
        sandbox
    }

    pub fn remove(&self, names: &[&str]) -> &Self {
        names.iter().for_each(|name| std::fs::remove_file(self.path(name)).unwrap());
        self
    }

    pub fn rename(&self, from: &str, to: &str) -> &Self {
        std::fs::rename(self.path(from), self.path(to)).unwrap();
        self
    }

    /// Puts a plugin into Data, and into the list.
    pub fn activate(&self, name: &str, bytes: Vec<u8>) -> &Self {
        self.write(&format!("game/data/{name}"), bytes)
            .write(LIST, [self.read(LIST), format!("{name}\r\n").into()].concat())
    }

    pub fn in_game(&self, arguments: &str) -> Run {
        self.run(&format!("{arguments} --game game --user-dir me"))
    }
}
