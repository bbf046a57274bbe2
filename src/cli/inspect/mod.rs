//! `rf-gen inspect`

mod plugin;
mod save;
mod script;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};

pub use self::save::show_bar;
use super::Usage;
use super::game_args::GameArgs;
use super::output::Format;
use crate::base::files::{self, shown};
use crate::base::signature::FileKind;

#[derive(clap::Args)]
pub struct Args {
    /// A save (.ess) or a plugin (.esp, .esm)
    #[arg(required_unless_present = "latest")]
    file: Option<PathBuf>,
    /// The newest save in the game's save folder
    #[arg(long, conflicts_with = "file")]
    latest: bool,
    /// For a save: the game's Data folder, to name the active effects [default: found]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// For a plugin: show this script's source beside its disassembly
    #[arg(long, value_name = "NAME", conflicts_with = "data")]
    script: Option<String>,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(
    Args { file, data, script, format, game, .. }: &Args,
    out: &mut dyn Write,
) -> Result<()> {
    game.verify()?;
    let file = &file.clone().map_or_else(|| game.newest_save(), Ok)?;
    let kind = files::open(file)
        .and_then(|it| files::with_path_context("read", file, || FileKind::read(it)))?;
    match (kind, script) {
        (FileKind::Save, None) => save::show(
            file,
            &files::read(file, crate::save::LIMIT_MB)?,
            game.library(data.as_deref())?,
            *format,
            out,
        ),
        (FileKind::Save, Some(_)) => {
            Err(Usage("--script is for a plugin, and this is a save".into()).into())
        }
        (FileKind::Plugin, _) if data.is_some() => {
            Err(Usage("--data is for a save, and this is a plugin".into()).into())
        }
        (FileKind::Plugin, Some(name)) => script::show(file, name, *format, out),
        (FileKind::Plugin, None) => plugin::show(file, *format, out),
        (other, _) => bail!("{} is not an Oblivion save or plugin but {other}", shown(file)),
    }
}
