//! Keeps rf-gen out of the way of the mod manager Vortex.
//!
//! Vortex "deploys" a mod: it links its own copies of the files into `Data`, lists them in a
//! manifest there, and expects to find them unchanged.

use anyhow::{Context, Result, bail};

use super::context::{AdviceContext, Command};
use crate::base::files::{self, shown};
use crate::base::{Failure, text};
use crate::generate::is_our_plugin;
use crate::install::finding::{Code, Finding};
use crate::install::setup::Setup;

const MANIFEST: &str = "vortex.deployment.json";
const MANIFEST_LIMIT_MB: u64 = 128;
const USE_THE_ZIP: &str = "run `rf-gen package`, and drop its zip on Vortex's Mods page";

#[derive(serde::Deserialize)]
struct Manifest {
    #[serde(default)]
    files: Vec<DeployedFile>,
}

#[derive(serde::Deserialize)]
struct DeployedFile {
    /// The file's path below `Data`.
    #[serde(default, rename = "relPath")]
    path: String,
}

pub fn advise(context: &AdviceContext) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    if context.command == Command::Install && files::contains(&context.setup.destination, MANIFEST)?
    {
        findings.push(Finding::warning(
            Code::VortexManagesGame,
            "Vortex manages this game, and will not know this install as one of its mods.",
            format!("To let it, run `rf-gen uninstall`, then {USE_THE_ZIP}."),
        ));
    }
    Ok(findings)
}

/// Fails if Vortex has deployed our plugin, because rf-gen must then leave it alone.
pub fn ensure_not_deployed(setup: &Setup) -> Result<()> {
    let data = &setup.destination;
    let Some(path) = files::find_existing(data, MANIFEST)? else { return Ok(()) };
    // The manifest can outlive its files, so it counts only for a plugin that is there.
    let mut our_plugins: Vec<String> =
        files::list(data)?.iter().map(|path| files::lower_case_name(path)).collect();
    our_plugins.retain(|name| is_our_plugin(name));
    if our_plugins.is_empty() {
        return Ok(());
    }
    let text = text::from_user(&files::read(&path, MANIFEST_LIMIT_MB)?);
    if text.is_empty() {
        return Ok(());
    }
    let manifest: Manifest = serde_json::from_str(&text).with_context(|| {
        Failure::new(format!("{} is damaged", shown(&path)), "let Vortex deploy again")
    })?;
    let mut deployed = manifest.files.iter().map(|file| &file.path);
    if let Some(plugin) = deployed.find(|name| our_plugins.contains(&name.to_lowercase())) {
        let plugin = text::printable(plugin);
        bail!(Failure::new(
            format!("Vortex put {plugin} into {}, so it was left alone", shown(data)),
            format!("remove the mod in Vortex, or to change it, {USE_THE_ZIP}"),
        ));
    }
    Ok(())
}
