//! `rf-gen inspect` explains a save or a plugin. The first bytes of the file tell which it is.

mod input;
mod plugin;
mod save;
mod script;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use self::input::Input;
pub use self::save::show_bar;
use super::Usage;
use super::game_args::GameArgs;
use super::output::Format;
use crate::base::files::shown;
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

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    args.game.verify()?;
    let path = match &args.file {
        Some(file) => file.clone(),
        None => args.game.newest_save()?,
    };
    let input = Input::open(&path)?;
    match input.kind() {
        FileKind::Save => show_save(&path, input, args, out),
        FileKind::Plugin => show_plugin(&path, input, args, out),
        other => {
            let lead_in = format!("{} is not an Oblivion save or plugin but", shown(&path));
            bail!(other.refusal(&lead_in))
        }
    }
}

pub fn show_plugin_file(path: &Path, out: &mut dyn Write) -> Result<()> {
    let mut source = Input::open(path)?.into_plugin_source()?;
    plugin::show(path, &mut source, Format::Table, out)
}

fn show_save(path: &Path, input: Input, args: &Args, out: &mut dyn Write) -> Result<()> {
    if args.script.is_some() {
        bail!(Usage("--script is for a plugin, and this is a save".into()));
    }
    let plugins = args.game.plugins(args.data.as_deref())?;
    save::show(path, &input.into_bytes()?, plugins, args.format, out)
}

fn show_plugin(path: &Path, input: Input, args: &Args, out: &mut dyn Write) -> Result<()> {
    if args.data.is_some() {
        bail!(Usage("--data is for a save, and this is a plugin".into()));
    }
    let mut source = input.into_plugin_source()?;
    match &args.script {
        Some(name) => script::show(path, &mut source, name, args.format, out),
        None => plugin::show(path, &mut source, args.format, out),
    }
}
