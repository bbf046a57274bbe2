//! Vortex links its own copies of a mod's files into `Data`, and expects to find them there.

use anyhow::{Context, Result, ensure};

use super::{AdviceContext, Command};
use crate::base::files::{self, shown};
use crate::base::text;
use crate::generate::PLUGIN_FILE;
use crate::install::finding::Finding;
use crate::install::setup::Setup;

const MANIFEST: &str = "vortex.deployment.json";
const MANIFEST_LIMIT_MB: u64 = 128;
const USE_THE_ZIP: &str = "run `rf-gen package`, and drop its zip on Vortex's Mods page";

#[derive(serde::Deserialize)]
struct Manifest {
    #[serde(default)]
    files: Vec<Deployed>,
}

#[derive(serde::Deserialize)]
struct Deployed {
    #[serde(default, rename = "relPath")]
    path: String,
}

pub fn advise(AdviceContext { setup, command, .. }: &AdviceContext) -> Result<Vec<Finding>> {
    let is_relevant =
        *command == Command::Install && files::contains(&setup.destination, MANIFEST)?;
    Ok(Vec::from_iter(is_relevant.then(|| {
        Finding::warning(
            "Vortex manages this game, and will not know this install as one of its mods.",
            format!("To let it, run `rf-gen uninstall`, then {USE_THE_ZIP}."),
        )
    })))
}

/// The manifest can outlive its files, so it counts only for a plugin that is there.
pub fn ensure_not_deployed(setup: &Setup) -> Result<()> {
    let path = files::join_ignoring_case(&setup.destination, MANIFEST)?;
    if !files::exists(&path)? || !files::contains(&setup.destination, PLUGIN_FILE)? {
        return Ok(());
    }
    let text = text::from_user(&files::read(&path, MANIFEST_LIMIT_MB)?);
    let manifest: Manifest = serde_json::from_str(if text.is_empty() { "{}" } else { &text })
        .with_context(|| format!("{} is damaged; let Vortex deploy again", shown(&path)))?;
    ensure!(
        !manifest.files.iter().any(|it| it.path.eq_ignore_ascii_case(PLUGIN_FILE)),
        "Vortex put {PLUGIN_FILE} into {}, so it was left alone; remove the mod in Vortex, or to \
         change it, {USE_THE_ZIP}",
        shown(&setup.destination)
    );
    Ok(())
}
