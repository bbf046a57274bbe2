//! Finds our plugin in the player's game, loads it, and looks for the files that it needs.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::path::Path;

use anyhow::{Result, ensure};
use esplugin::{GameId, ParseOptions};

use crate::base::Flag;
use crate::base::files::{self, Layers, shown};
use crate::base::text::{counted, printable};
use crate::engine::{Program, SimulationError};
use crate::generate::names::{INI_LOADED, MAIN_QUEST};
use crate::generate::{self, GHOST, PLUGIN_FILE, VERSION, Version};
use crate::install::advice::{AdviceContext, why_hidden};
use crate::install::finding::{Code, Finding};
use crate::install::load_order::LoadOrder;

/// Our plugin, read in the two ways that the checks need.
pub struct OurPlugin {
    /// The crate esplugin can tell which of these records another plugin overrides.
    pub records: esplugin::Plugin,
    /// The simulator can run this.
    pub program: Program,
}

/// Returns the name of the plugin that the player uses. That is the full one with scripts, unless
/// the player has chosen a build that has only game settings.
pub fn file_name(order: &LoadOrder) -> Result<String> {
    let is_listed = order.listed.iter().any(|name| name.eq_ignore_ascii_case(PLUGIN_FILE));
    if is_listed || order.has(PLUGIN_FILE) {
        return Ok(PLUGIN_FILE.to_owned());
    }
    let mut names: Vec<&str> = order.plugins.iter().map(|plugin| plugin.name.as_str()).collect();
    names.extend(order.listed.iter().map(String::as_str));
    // An inactive plugin counts only if the full one is not there at all.
    if order.in_data.find(PLUGIN_FILE)?.is_none() {
        names.extend(order.in_data.names());
    }
    match names.into_iter().find(|name| generate::is_settings_only(Path::new(name))) {
        Some(settings_only) => Ok(settings_only.trim_end_matches(GHOST).to_owned()),
        None => Ok(PLUGIN_FILE.to_owned()),
    }
}

/// Explains why the game does not find our plugin in `Data`.
pub fn why_missing(context: &AdviceContext) -> Result<Finding> {
    let name = printable(context.plugin);
    if context.order.in_data.has_name(&format!("{}{GHOST}", context.plugin)) {
        return Ok(Finding::problem(
            Code::PluginGhosted,
            format!(
                "Wrye Bash has renamed {name} to {name}{GHOST}, as it does with inactive plugins."
            ),
            context.reinstall()?.followed_by("Or tick it in Wrye Bash."),
        ));
    }
    if context.setup.instance.is_none() {
        let message = format!("{name} is not in {}.", shown(&context.setup.destination));
        let remedy = context.reinstall()?.followed_by(Flag::InstanceIfUsed);
        return Ok(Finding::problem(Code::PluginMissing, message, remedy));
    }
    if let Some(switched_off) = why_hidden(context)? {
        return Ok(switched_off);
    }
    Ok(Finding::problem(
        Code::PluginMissing,
        format!("{name} is in no mod that is switched on."),
        context.reinstall()?,
    ))
}

pub fn load(context: &AdviceContext, path: &Path) -> Result<OurPlugin> {
    let bytes = files::read(path, Program::LIMIT_MB)?;
    // Our own loader goes first, because esplugin has no size or depth limits.
    let program = match Program::load(&bytes) {
        Ok(program) => program,
        // The reader's remedy would be lost inside the simulator's error.
        Err(SimulationError::Plugin(failure)) => return Err(failure.into()),
        Err(other) => return Err(other.into()),
    };
    let mut records = esplugin::Plugin::new(GameId::Oblivion, path);
    records.parse_reader(Cursor::new(bytes), ParseOptions::whole_plugin())?;
    if context.has_scripts() {
        let is_ours = program.has_variable(MAIN_QUEST, INI_LOADED);
        ensure!(is_ours, "rf-gen did not build it; it may be the mod of 2009");
    }
    Ok(OurPlugin { records, program })
}

impl OurPlugin {
    /// The plugin's own version is read, so that one from a zip is judged too.
    pub fn age_warning(&self, context: &AdviceContext) -> Result<Option<Finding>> {
        let description = self.records.description()?.unwrap_or_default();
        let version = Version::in_description(&description);
        let Some(old) = version.filter(Version::is_older_than_this_program) else {
            return Ok(None);
        };
        let message = format!(
            "The installed mod is version {old}, and is older than this rf-gen, {VERSION}."
        );
        Ok(Some(Finding::warning(Code::ModOutdated, message, context.reinstall()?)))
    }

    /// Reports the masters and the sounds that the plugin names, but `Data` lacks.
    pub fn missing_files(&self, context: &AdviceContext) -> Result<Vec<Finding>> {
        let mut findings = Vec::new();
        for master in self.records.masters()? {
            if context.order.in_data.find(&master)?.is_none() {
                let message = format!("Its master {} is missing.", printable(&master));
                findings.push(Finding::problem(
                    Code::GameMasterMissing,
                    message,
                    "Verify or reinstall the game.",
                ));
            }
        }

        let missing_sounds = self.missing_sounds(&context.setup.data)?;
        if let Some(first) = missing_sounds.first() {
            let count = counted(missing_sounds.len(), "sound");
            let message =
                format!("Data lacks {count}, such as Sound\\{first}. Panting will be silent.");
            findings.push(Finding::warning(Code::SoundsMissing, message, context.reinstall()?));
        }
        Ok(findings)
    }

    fn missing_sounds(&self, data: &Layers) -> Result<BTreeSet<String>> {
        // Thousands of mods may lie over `Data`, so each folder is looked for in them only once.
        let mut by_folder: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for path in self.program.sound_paths() {
            let (folder, name) = path.rsplit_once('\\').unwrap_or(("", path));
            by_folder.entry(folder).or_default().push(name);
        }
        let mut missing = BTreeSet::new();
        for (folder, names) in by_folder {
            let layers = data.below(&format!("Sound/{folder}"))?;
            for name in names {
                if !layers.contains(name)? {
                    missing.insert(printable(format!("{folder}\\{name}").trim_start_matches('\\')));
                }
            }
        }
        Ok(missing)
    }
}
