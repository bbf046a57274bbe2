//! `rf-gen templates`

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::output::{self, paragraph, say};
use crate::base::files::{self, shown};
use crate::base::text::counted;
use crate::base::write::{Handling, Lock, NewFile, deliver};
use crate::generate::starting_files;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write into
    #[arg(long, value_name = "DIR", default_value = "my-templates")]
    out: PathBuf,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    // What a killed run left would otherwise pass for the user's own.
    output::recovered(&Lock::recover(&args.out)?);
    let (all, mut kept, mut missing) = (starting_files(&args.out)?, BTreeSet::new(), Vec::new());
    for (name, text) in &all {
        // A feature's folder is kept whole, since files of two releases may not fit together.
        match files::find_existing(&args.out, name.split('/').next().unwrap_or(name))? {
            Some(theirs) => _ = kept.insert(theirs),
            None => missing.push(NewFile {
                path: args.out.join(name),
                bytes: text.clone().into_bytes(),
                handling: Handling::default(),
            }),
        }
    }
    let (count, folder) = (counted(missing.len(), "file"), shown(&args.out));
    output::kept(&deliver(&args.out, missing)?);
    kept.iter().try_for_each(|path| writeln!(out, "Kept your {}", shown(path)))?;
    say!(out, "Wrote {count} into {folder}.")?;
    if files::contains(&args.out, "core")? {
        let advice = "Delete the folders that you do not change, so that they follow later releases. \
                      While `core` is there, your folders are the whole mod.";
        paragraph(out, "", advice)?;
    }
    Ok(writeln!(out, "Next: rf-gen build --templates \"{folder}\"")?)
}
