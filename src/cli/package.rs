//! `rf-gen package`

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::command_line::Arguments;
use super::language_args::LanguageArgs;
use super::output::{self, paragraph};
use super::settings_args::SettingsArgs;
use crate::base::files::shown;
use crate::package::{self, package};

pub const DEFAULT_NAME: &str = "RealisticFatigue.zip";

#[derive(clap::Args)]
pub struct Args {
    /// The archive to write
    #[arg(long, value_name = "FILE", default_value = DEFAULT_NAME)]
    pub out: PathBuf,
    #[command(flatten)]
    pub language: LanguageArgs,
    #[command(flatten)]
    pub settings: SettingsArgs,
}

impl Args {
    pub fn to_args(&self) -> Vec<OsString> {
        let mut arguments = Arguments::of("package");
        self.settings.add_to(&mut arguments);
        self.language.add_to(&mut arguments);
        arguments.option("--out", Some(&self.out));
        arguments.into_vec()
    }
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let source = args.settings.config_name();
    let templates =
        args.settings.templates()?.in_language(args.language.language.unwrap_or_default())?;
    let package = package(&args.settings.resolve(&templates)?, source.as_deref(), &templates)?;
    output::warnings(&package.warnings);
    output::kept(&package::write(&args.out, &package.zip)?);
    writeln!(out, "Wrote {}. It offers:", shown(&args.out))?;
    for (name, description) in &package.choices {
        paragraph(out, &format!("  {name:24}"), description)?;
    }
    writeln!(out)?;
    let advice = format!(
        "Next: install it with Mod Organizer 2, Vortex, Wrye Bash or OBMM, choose {}, and activate \
         the plugin. {}",
        package.default,
        output::UNPLAYED
    );
    Ok(paragraph(out, "", &advice)?)
}
