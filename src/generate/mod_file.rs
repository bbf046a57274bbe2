//! One file of the built mod, and the names of the plugin and the INI.

pub const PLUGIN_FILE: &str = "RealisticFatigue.esp";
pub const INI_FILE: &str = "RealisticFatigue.ini";

#[derive(Clone, Debug)]
pub struct ModFile {
    /// Its path below the game's `Data` folder, with `/` between the parts.
    pub path: String,
    pub bytes: Vec<u8>,
}
