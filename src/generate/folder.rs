//! Reads a user's folder of templates from disk, and lists the files that a new folder starts with.
//!
//! A folder has one of two layouts. The current one has a subfolder for each feature of the mod.
//! Format 1, the layout of the first release, has all scripts directly in the folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::feature::MANIFEST;
use super::file::{File, Files, SCRIPT_ENDING, built_in_files, has_ending};
use super::format_1;
use super::identities::IDENTITIES_FILE;
use super::templates::Templates;
use crate::base::files::{self, lower_case_name, shown};
use crate::base::{Failure, Flag, text};

/// The built-in folders are two levels deep. The limit also stops a cycle of symbolic links.
const DEEPEST_FOLDER: usize = 4;
/// This limit covers all folders and files, whether or not they are templates.
const MOST_ENTRIES: usize = 10_000;
const MOST_TEMPLATES: usize = 1000;
const MOST_MB: usize = 8;

impl Templates {
    pub fn read(folder: &Path) -> Result<Self> {
        Self::from_files(folder, read_files(folder)?)
    }

    /// Returns the text of each template in `folder` by its path, for [`Self::from_texts`].
    pub fn texts_in(folder: &Path) -> Result<BTreeMap<String, String>> {
        Ok(texts_of(read_files(folder)?))
    }

    /// Loads templates from the result of [`Self::texts_in`]. `folder` is used only for the paths
    /// in error messages.
    pub fn from_texts(folder: &Path, texts: &BTreeMap<String, String>) -> Result<Self> {
        let mut user_files = Files::new();
        for (path, text) in texts {
            user_files.insert(path.clone(), File::new(text, shown(&folder.join(path))));
        }
        Self::from_files(folder, user_files)
    }

    fn from_files(folder: &Path, mut user_files: Files) -> Result<Self> {
        if format_1::is_format_of(&user_files) {
            return Self::format_1(user_files);
        }
        // At the top level, only features.toml and identities.toml belong to the templates. The
        // user may keep other TOML files there, such as their settings, so those are skipped.
        user_files.retain(|path, _| {
            path.contains('/') || path.starts_with("features.") || path.starts_with(IDENTITIES_FILE)
        });
        for (path, file) in &user_files {
            // Notepad may save `burn.obscript` as `burn.obscript.txt`. `read_files` includes such
            // files so that they can be reported here.
            if path.ends_with(".txt") {
                let message = format!("{} would be ignored", file.place);
                bail!(Failure::new(message, "take `.txt` off its name"));
            }
        }
        if !user_files.keys().any(|path| path.contains('/')) {
            bail!(Failure::new(
                format!("{} holds no feature's folder", shown(folder)),
                "name the one above it, or run `rf-gen templates` for some to start from",
            ));
        }
        Self::with(user_files)
    }
}

/// Returns the files that `rf-gen templates` may write into `folder`, as text by relative path. A
/// folder that is already of format 1 gets the scripts of that format.
pub fn starting_files(folder: &Path) -> Result<BTreeMap<String, String>> {
    if files::exists(folder)? && !format_1::scripts_in(folder)?.is_empty() {
        return Ok(texts_of(format_1::frozen_scripts()));
    }
    let mut built_in = built_in_files("");
    // The built-in identities.toml numbers the built-in records, and is always used. A user's
    // identities.toml lists only the records that they add, so it must not start as a copy.
    built_in.remove(IDENTITIES_FILE);
    Ok(texts_of(built_in))
}

fn texts_of(files: Files) -> BTreeMap<String, String> {
    files.into_iter().map(|(path, file)| (path, file.text.into_owned())).collect()
}

fn read_files(folder: &Path) -> Result<Files> {
    let top_scripts = format_1::scripts_in(folder)?;
    if is_one_feature(folder, &top_scripts)? {
        let message = format!("{} is one feature, since it has a {MANIFEST}", shown(folder));
        bail!(Failure::new(message, Flag::ParentOfFeature));
    }
    // Scripts at the top level mean format 1. Only those scripts are then read, so the user may
    // keep backups in subfolders.
    let entries = if top_scripts.is_empty() { files::list(folder)? } else { top_scripts };
    let mut walk = Walk::default();
    for entry in entries {
        walk.visit(&entry, lower_case_name(&entry))?;
    }
    Ok(walk.templates)
}

/// Whether the user gave the folder of a single feature, and not the folder that holds it.
///
/// A `feature.toml` alone does not prove that, because a valid folder of templates may contain a
/// stray one.
fn is_one_feature(folder: &Path, top_scripts: &[PathBuf]) -> Result<bool> {
    if !has_manifest(folder)? {
        return Ok(false);
    }
    if !top_scripts.is_empty() {
        // Format 1 has a fixed set of file names. A script with any other name belongs to a
        // feature.
        let is_of_format_1 = |path: &PathBuf| format_1::has_script_named(&lower_case_name(path));
        return Ok(!top_scripts.iter().all(is_of_format_1));
    }
    for path in files::list(folder)? {
        if files::is_folder(&path)? && has_manifest(&path)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn has_manifest(folder: &Path) -> Result<bool> {
    Ok(files::list(folder)?.iter().any(|path| lower_case_name(path) == MANIFEST))
}

/// A walk through a folder and its subfolders, with what it has found so far.
#[derive(Default)]
struct Walk {
    templates: Files,
    entries_seen: usize,
    bytes_read: usize,
}

impl Walk {
    /// Reads the file or the folder at `path`. `key` is its relative path in lower case, which is
    /// its key in [`Files`].
    fn visit(&mut self, path: &Path, key: String) -> Result<()> {
        self.entries_seen += 1;
        ensure!(
            self.entries_seen <= MOST_ENTRIES,
            too_much(path, MOST_ENTRIES, "files and folders")
        );
        if has_ending(&key, SCRIPT_ENDING) || has_ending(&key, ".toml") {
            return self.read_template(path, key);
        }
        let is_hidden = lower_case_name(path).starts_with('.');
        if files::is_folder(path)? && !is_hidden {
            self.visit_folder(path, &key)?;
        }
        Ok(())
    }

    fn read_template(&mut self, path: &Path, key: String) -> Result<()> {
        let text = text::from_user(&files::read(path, files::TEXT_LIMIT_MB)?);
        self.bytes_read += text.len();
        self.templates.insert(key, File::new(&text, shown(path)));
        ensure!(
            self.templates.len() <= MOST_TEMPLATES,
            too_much(path, MOST_TEMPLATES, "templates")
        );
        ensure!(self.bytes_read <= MOST_MB << 20, too_much(path, MOST_MB, "MB of templates"));
        Ok(())
    }

    fn visit_folder(&mut self, folder: &Path, key: &str) -> Result<()> {
        let depth = key.split('/').count();
        if depth > DEEPEST_FOLDER {
            let message =
                format!("{} is past the limit of {DEEPEST_FOLDER} folders deep", shown(folder));
            bail!(Failure::new(message, "move it"));
        }
        for entry in files::list(folder)? {
            self.visit(&entry, format!("{key}/{}", lower_case_name(&entry)))?;
        }
        Ok(())
    }
}

fn too_much(path: &Path, most: usize, things: &str) -> Failure {
    let message = format!("{} is past the limit of {most} {things} in one folder", shown(path));
    Failure::new(message, "move some out")
}
