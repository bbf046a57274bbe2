//! `rf-gen templates` writes the built-in templates into a folder, for the user to change.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::command_line::{Arguments, command_line};
use super::output::{self, paragraph, say};
use crate::base::files::{self, shown};
use crate::base::text::counted;
use crate::base::write::{Handling, Lock, NewFile, write_keeping_others};
use crate::generate::{names, starting_files};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write into
    #[arg(long, value_name = "DIR", default_value = "my-templates")]
    out: PathBuf,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    // What a killed run left would otherwise pass for the user's own.
    output::recovered(&Lock::recover(&args.out)?);
    let mut already_there = BTreeSet::new();
    let mut new_files = Vec::new();
    for (path, text) in starting_files(&args.out)? {
        // Nothing is added to a feature's folder, since files of two releases may not fit together.
        let top_entry = path.split('/').next().unwrap_or(&path);
        if let Some(existing) = files::find_existing(&args.out, top_entry)? {
            already_there.insert(existing);
            continue;
        }
        new_files.push(NewFile {
            path: args.out.join(&path),
            bytes: text.into_bytes(),
            handling: Handling::default(),
        });
    }
    let count = counted(new_files.len(), "file");
    let kept = write_keeping_others(&args.out, new_files)?;
    output::kept(&kept);

    for path in &already_there {
        writeln!(out, "Kept your {}", shown(path))?;
    }
    let folder = shown(&args.out);
    say!(out, "Wrote {count} into {folder}.")?;
    if files::contains(&args.out, names::CORE)? {
        let advice = "Delete the folders that you do not change, so that they follow later releases. \
                      While `core` is there, your folders are the whole mod.";
        paragraph(out, "", advice)?;
    }
    let mut build = Arguments::of("build");
    build.option("--templates", Some(&args.out));
    writeln!(out, "Next: {}", command_line(&build.into_vec()))?;
    Ok(())
}
