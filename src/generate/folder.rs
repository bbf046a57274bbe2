//! A user's folder of templates on disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::format_1::frozen_files;
use super::templates::{File, Files, IDENTITIES, MANIFEST, SCRIPT, Templates, built_in_files};
use crate::base::files::{self, lower_case_name, shown};
use crate::base::text;

/// Ours go two deep. The limit also ends a walk along links that form a circle.
const DEEPEST_FOLDER: usize = 4;
/// Folders and files of every kind.
const MOST_ENTRIES: usize = 10_000;
const MOST_TEMPLATES: usize = 1000;
const MOST_MB: usize = 8;

#[derive(Default)]
struct Found {
    files: Files,
    entries: usize,
    bytes: usize,
}

impl Templates {
    pub fn read(folder: &Path) -> Result<Self> {
        Self::from_files(folder, files_in(folder)?)
    }

    /// A copy of the folder that `from_texts` can build.
    pub fn texts_in(folder: &Path) -> Result<BTreeMap<String, String>> {
        Ok(files_in(folder)?.into_iter().map(|(name, it)| (name, it.text.into_owned())).collect())
    }

    pub fn from_texts(folder: &Path, texts: &BTreeMap<String, String>) -> Result<Self> {
        let file = |(name, text): (&String, &String)| {
            (name.clone(), File::new(text, shown(&folder.join(name))))
        };
        Self::from_files(folder, texts.iter().map(file).collect())
    }

    fn from_files(folder: &Path, mut theirs: Files) -> Result<Self> {
        if theirs.keys().any(|name| !name.contains('/') && ends_in(name, SCRIPT)) {
            return Self::format_1(theirs);
        }
        // Settings files may lie beside the features.
        theirs.retain(|name, _| {
            name.contains('/') || name.starts_with("features.") || name.starts_with(IDENTITIES)
        });
        if let Some((_, file)) = theirs.iter().find(|(name, _)| name.ends_with(".txt")) {
            bail!("{} would be ignored; take `.txt` off its name", file.place);
        }
        ensure!(
            theirs.keys().any(|name| name.contains('/')),
            "{} holds no feature's folder; name the one above it, or run `rf-gen templates` for some to start from",
            shown(folder)
        );
        Self::with(theirs)
    }
}

fn files_in(folder: &Path) -> Result<Files> {
    let (old, mut found) = (format_1_files(folder)?, Found::default());
    ensure!(
        !is_one_feature(folder, &old)?,
        "{} is one feature, since it has a {MANIFEST}; give `--templates` its parent, the folder that holds it",
        shown(folder)
    );
    for path in if old.is_empty() { files::list(folder)? } else { old } {
        gather(&path, lower_case_name(&path), &mut found)?;
    }
    Ok(found.files)
}

/// A stray manifest beside features, or beside scripts of format 1, does not make it one.
fn is_one_feature(folder: &Path, scripts: &[PathBuf]) -> Result<bool> {
    if !has_manifest(folder)? {
        return Ok(false);
    }
    if !scripts.is_empty() {
        let frozen = frozen_files();
        return Ok(scripts.iter().any(|path| !frozen.contains_key(&lower_case_name(path))));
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

/// The files that `rf-gen templates` gives to `folder`, by their path from there.
pub fn starting_files(folder: &Path) -> Result<Vec<(String, String)>> {
    let is_old = files::exists(folder)? && !format_1_files(folder)?.is_empty();
    let mut files = if is_old { frozen_files() } else { built_in_files("") };
    files.retain(|name, _| match is_old {
        true => name.ends_with(SCRIPT),
        false => name != IDENTITIES,
    });
    Ok(files.into_iter().map(|(name, file)| (name, file.text.into_owned())).collect())
}

fn format_1_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = files::list(folder)?;
    paths.retain(|path| ends_in(&lower_case_name(path), SCRIPT));
    Ok(paths)
}

/// Notepad adds `.txt` unasked. Such a file is refused by name, never passed over.
fn ends_in(name: &str, ending: &str) -> bool {
    name.strip_suffix(".txt").unwrap_or(name).ends_with(ending)
}

fn gather(path: &Path, name: String, found: &mut Found) -> Result<()> {
    let past = |most: usize, what: &str| {
        format!("{} is past the limit of {most} {what} in one folder; move some out", shown(path))
    };
    found.entries += 1;
    ensure!(found.entries <= MOST_ENTRIES, past(MOST_ENTRIES, "files and folders"));
    if ends_in(&name, SCRIPT) || ends_in(&name, ".toml") {
        let text = text::from_user(&files::read(path, files::TEXT_LIMIT_MB)?);
        found.bytes += text.len();
        found.files.insert(name, File::new(&text, shown(path)));
        ensure!(found.files.len() <= MOST_TEMPLATES, past(MOST_TEMPLATES, "templates"));
        ensure!(found.bytes <= MOST_MB << 20, past(MOST_MB, "MB of templates"));
    } else if files::is_folder(path)? && !lower_case_name(path).starts_with('.') {
        let depth = name.split('/').count();
        ensure!(
            depth <= DEEPEST_FOLDER,
            "{} is past the limit of {DEEPEST_FOLDER} folders deep; move it",
            shown(path)
        );
        for inner in files::list(path)? {
            gather(&inner, format!("{name}/{}", lower_case_name(&inner)), found)?;
        }
    }
    Ok(())
}
