//! The code's imports run one way, as docs/architecture.md says.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

fn source_folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name)
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// Returns the code of a file, or of all files below a folder, without their unit tests.
fn code_of(path: &Path) -> String {
    if path.is_dir() {
        return entries(path).iter().map(|entry| code_of(entry)).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    text.split("#[cfg(test)]").next().unwrap().to_owned()
}

#[test]
fn each_layer_imports_only_those_below_it() {
    let page = include_str!("../../docs/architecture.md");
    let rows = page.lines().filter_map(|line| line.strip_prefix("| `src/"));
    let layers: Vec<&str> = rows.map(|row| row.split('/').next().unwrap()).collect();
    let folders = entries(&source_folder("")).into_iter().filter(|entry| entry.is_dir());
    assert_eq!(layers.len(), folders.count());
    for (depth, layer) in layers.iter().enumerate() {
        let code = code_of(&source_folder(layer));
        // These two ways to write an import would hide it from this test.
        assert!(!code.contains("crate::{") && !code.contains("super::super"), "{layer}");
        for above in &layers[..depth] {
            assert!(!code.contains(&format!("crate::{above}")), "{layer} imports {above}");
        }
        assert!(*layer == "cli" || !code.contains("clap::"), "{layer} uses clap");
    }
}

#[test]
fn the_engine_knows_nothing_of_the_mod() {
    let code = code_of(&source_folder("engine"));
    for name in ["crate::settings", "aaRF", "Realistic"] {
        assert!(!code.contains(name), "the engine names {name}");
    }
}

/// Returns the first name of each path that follows `prefix`, also within braces.
fn names_after(code: &str, prefix: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for rest in code.split(prefix).skip(1) {
        let paths = match rest.strip_prefix('{') {
            Some(group) => group.split('}').next().unwrap().split(',').collect(),
            None => vec![rest],
        };
        for path in paths {
            let name = path.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next();
            names.insert(name.unwrap().to_owned());
        }
    }
    names.remove("");
    names
}

/// Returns what each module of a folder imports from that folder.
fn imports_within(folder: &str) -> BTreeMap<String, BTreeSet<String>> {
    let whole_path = format!("crate::{}::", folder.replace('/', "::"));
    let mut imports = BTreeMap::new();
    for entry in entries(&source_folder(folder)) {
        let module = entry.file_stem().unwrap().to_str().unwrap().to_owned();
        let top_file = if entry.is_dir() { entry.join("mod.rs") } else { entry.clone() };
        if module == "mod" || top_file.extension().unwrap() != "rs" {
            continue;
        }
        let mut names = names_after(&code_of(&top_file), "super::");
        names.extend(names_after(&code_of(&entry), &whole_path));
        names.remove(&module);
        imports.insert(module, names);
    }
    imports
}

#[test]
fn the_modules_of_these_folders_import_in_no_circle() {
    for folder in ["base/write", "generate", "install", "plugin", "settings", "simulate"] {
        let mut left = imports_within(folder);
        let mut placed = BTreeSet::new();
        // An item of mod.rs is never placed, since that file imports every module.
        while let Some((module, _)) = left.iter().find(|(_, names)| names.is_subset(&placed)) {
            let module = module.clone();
            left.remove(&module);
            placed.insert(module);
        }
        let unplaced: Vec<_> =
            left.iter().map(|(module, names)| (module, names - &placed)).collect();
        assert!(unplaced.is_empty(), "in {folder}: {unplaced:#?}");
    }
}
