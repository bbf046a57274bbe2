//! Warns of copies of our files in the VirtualStore of Windows.
//!
//! When an old program writes below Program Files without the right to, Windows keeps the file in
//! the user's `AppData/Local/VirtualStore`. It then shows the game that copy, and hides the real one.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::context::{AdviceContext, Command};
use crate::base::files::{self, shown};
use crate::base::protection;
use crate::generate::INI_FILE;
use crate::install::finding::{Code, Finding};

const REMEDY: &str = "Move that file to another folder, such as your desktop.";

pub fn advise(context: &AdviceContext) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    if context.command == Command::Uninstall {
        return Ok(findings);
    }
    let Some(data) = data_in_store(context)? else { return Ok(findings) };
    let message = |copy: &Path| {
        format!("Windows shows the game {} in place of the file in Data.", shown(copy))
    };
    if let Some(plugin) = files::find_existing(&data, context.plugin)? {
        findings.push(Finding::problem(Code::VirtualStoreCopy, message(&plugin), REMEDY));
    }
    if context.has_scripts()
        && let Some(ini) = files::find_existing(&data, INI_FILE)?
    {
        findings.push(Finding::warning(Code::VirtualStoreCopy, message(&ini), REMEDY));
    }
    Ok(findings)
}

/// Returns the store's folder for the game's `Data`, if there is one.
fn data_in_store(context: &AdviceContext) -> Result<Option<PathBuf>> {
    let Some(app_data) = context.setup.user_files.local_app_data() else { return Ok(None) };
    let Some(game) = protection::from_program_files(&context.setup.game) else { return Ok(None) };
    files::find_existing(app_data, &format!("VirtualStore/{}/Data", game.to_string_lossy()))
}
