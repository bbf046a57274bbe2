//! Runs when rf-gen is compiled, and writes what the program embeds into Cargo's `OUT_DIR`.
//!
//! It lists every template, so that adding one needs no change to Rust code. It also synthesises
//! the sounds. They never vary, and making them at run time would double the time that rf-gen needs
//! to build the mod.
#![expect(clippy::disallowed_methods, reason = "this writes only into Cargo's own folder")]
#![expect(clippy::print_stdout, reason = "Cargo listens there")]

#[path = "../src/base/number.rs"]
#[expect(dead_code, reason = "the program uses the rest")]
mod number;
mod sound;
#[path = "../src/generate/sound_sets.rs"]
#[expect(dead_code, reason = "the program uses the rest")]
mod sound_sets;

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out_dir.join("templates.rs"), list_texts("templates")?)?;
    fs::write(out_dir.join("format_1.rs"), list_texts("compat/format-1")?)?;
    write_sounds(&out_dir)
}

/// Returns Rust source for a slice that has the path and the text of each file below `folder`.
fn list_texts(folder: &str) -> Result<String> {
    println!("cargo::rerun-if-changed={folder}");
    let project = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let mut items = String::new();
    for path in glob::glob(&format!("{folder}/**/*.*"))? {
        let path = path?;
        let name = path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
        let full_path = project.join(&path);
        writeln!(items, "({name:?}, include_str!({full_path:?})),")?;
    }
    Ok(format!("&[{items}]"))
}

/// Writes each sound file, and Rust source for a slice that has each breath's name and bytes.
fn write_sounds(out_dir: &Path) -> Result<()> {
    fs::write(out_dir.join("pant.lip"), sound::lips::file(&sound::breath::mouth()))?;
    fs::write(out_dir.join("pant.mp3"), sound::silent_mp3())?;
    let mut items = String::new();
    for (name, bytes) in sound::breaths()? {
        let path = out_dir.join(&name);
        fs::write(&path, bytes)?;
        writeln!(items, "({name:?}, include_bytes!({path:?})),")?;
    }
    fs::write(out_dir.join("breaths.rs"), format!("&[{items}]"))?;
    Ok(())
}
