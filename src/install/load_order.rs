//! Works out which plugins the game would load, and in which order.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use encoding_rs::{Encoding, UTF_8};

use super::data_listing::DataListing;
use super::setup::{List, Setup};
use crate::base::files;
use crate::base::text::printable;
use crate::plugin::Reader;

/// The game cannot load more plugins than this.
pub const MOST_ACTIVE: usize = 255;
/// This flag in a plugin's header makes it a master file, whatever its extension is.
const MASTER_FLAG: u32 = 1;

pub struct LoadOrder {
    /// The plugins that the game would load, from first to last.
    pub plugins: Vec<ActivePlugin>,
    /// The names in the list of active plugins, whether or not there are such files.
    pub listed: Vec<String>,
    /// Everything that is in `Data`, active or not.
    pub in_data: DataListing,
}

pub struct ActivePlugin {
    pub name: String,
    pub path: PathBuf,
    pub modified: SystemTime,
    header: PluginHeader,
}

/// What the order needs from a plugin's header. It is empty for a plugin that cannot be read.
#[derive(Default)]
struct PluginHeader {
    author: String,
    masters: Vec<String>,
    is_master: bool,
}

impl LoadOrder {
    pub fn of(setup: &Setup) -> Result<Self> {
        let listed: Vec<String> = setup.read_active_list()?.names(setup.code_page).collect();
        let in_data = DataListing::of(&setup.data)?;
        let mut wanted = listed.clone();
        wanted.extend(setup.user_files.test_files().map(str::to_owned));
        let mut plugins = open_with_masters(wanted, &in_data, setup.code_page)?;

        // The game loads master files first, and sorts by the time of the file. Mod Organizer 2
        // sets those times from its own list, so that list counts before them.
        let places = places_in_mod_organizer(setup)?;
        plugins.sort_by_cached_key(|plugin| {
            let place = places.get(&plugin.name.to_lowercase()).copied().unwrap_or(usize::MAX);
            (!plugin.header.is_master, place, plugin.modified, Reverse(plugin.name.to_uppercase()))
        });
        Ok(Self { plugins, listed, in_data })
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.plugins.iter().position(|plugin| plugin.is_named(name))
    }

    /// Whether the game would load the plugin of this name.
    pub fn has(&self, name: &str) -> bool {
        self.position(name).is_some()
    }

    /// Returns the plugins that need `master`, directly or through another plugin.
    pub fn dependants_of(&self, master: &ActivePlugin) -> Vec<&ActivePlugin> {
        let mut dependants = Vec::new();
        let mut seen = HashSet::from([master.name.as_str()]);
        let mut masters_left = vec![master.name.as_str()];
        while let Some(needed) = masters_left.pop() {
            for plugin in &self.plugins {
                if !seen.contains(plugin.name.as_str()) && plugin.needs(needed) {
                    seen.insert(&plugin.name);
                    masters_left.push(&plugin.name);
                    dependants.push(plugin);
                }
            }
        }
        dependants
    }

    /// Returns the patch that Wrye Bash builds, which it too recognises by its author.
    pub fn bashed_patch(&self) -> Option<&ActivePlugin> {
        self.plugins.iter().find(|plugin| plugin.header.author == "BASHED PATCH")
    }
}

/// Opens the `wanted` plugins and all their masters, because the game loads those unasked.
fn open_with_masters(
    mut wanted: Vec<String>,
    in_data: &DataListing,
    code_page: &'static Encoding,
) -> Result<Vec<ActivePlugin>> {
    let mut plugins = Vec::new();
    let mut seen = HashSet::new();
    while let Some(name) = wanted.pop() {
        if !seen.insert(name.to_lowercase()) {
            continue;
        }
        // The game passes over a plugin that is missing or empty.
        let Some(path) = in_data.find(&name)? else { continue };
        if files::metadata(&path)?.is_none_or(|file| file.is_file() && file.len() == 0) {
            continue;
        }
        let plugin = ActivePlugin::open(path, code_page)?;
        wanted.extend(plugin.masters().map(str::to_owned));
        plugins.push(plugin);
    }
    Ok(plugins)
}

/// Maps each lower-case name in Mod Organizer 2's list of the order to its place in that list.
fn places_in_mod_organizer(setup: &Setup) -> Result<HashMap<String, usize>> {
    let mut places = HashMap::new();
    if let Some(instance) = &setup.instance {
        for (place, name) in List::read(&instance.order_list()?)?.names(UTF_8).enumerate() {
            places.insert(name.to_lowercase(), place);
        }
    }
    Ok(places)
}

impl ActivePlugin {
    fn open(path: PathBuf, code_page: &'static Encoding) -> Result<Self> {
        Ok(Self {
            name: files::name_of(&path),
            modified: files::modified(&path)?,
            // `check` reports a plugin that cannot be read when it looks for conflicts.
            header: read_header(&path, code_page).unwrap_or_default(),
            path,
        })
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }

    /// Returns the name as messages show it.
    pub fn shown(&self) -> String {
        printable(&self.name)
    }

    /// Returns the names of the plugins without which this one cannot load.
    pub fn masters(&self) -> impl Iterator<Item = &str> {
        self.header.masters.iter().map(String::as_str)
    }

    pub fn needs(&self, master: &str) -> bool {
        self.masters().any(|name| name.eq_ignore_ascii_case(master))
    }
}

fn read_header(path: &Path, code_page: &'static Encoding) -> Result<PluginHeader> {
    let (header, mut reader) = Reader::open(files::open(path)?)?;
    let record = reader.record()?;
    // The masters must be decoded as the list of plugins is, or their names would not match.
    let masters = record.all(b"MAST").map(|field| decoded_name(&field.data, code_page)).collect();
    Ok(PluginHeader { author: header.author, masters, is_master: record.flags & MASTER_FLAG != 0 })
}

/// A name in a plugin ends at its first zero byte.
fn decoded_name(bytes: &[u8], code_page: &'static Encoding) -> String {
    let name = bytes.split(|byte| *byte == 0).next().unwrap_or_default();
    code_page.decode_without_bom_handling(name).0.into_owned()
}
