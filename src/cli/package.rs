//! `rf-gen package` writes the zip for mod managers, and lists the choices in it.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::command_line::Arguments;
use super::language_args::LanguageArgs;
use super::output::{self, paragraph};
use super::settings_args::SettingsArgs;
use crate::base::files::shown;
use crate::package::{self, Package, package};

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

/// Builds the zip and writes it. Only warnings are printed.
pub fn write_zip(args: &Args) -> Result<Package> {
    let language = args.settings.new_language(&args.language)?.unwrap_or_default();
    let templates = args.settings.templates()?.in_language(language)?;
    let settings = args.settings.resolve(&templates)?;
    let settings_file = args.settings.config_name();
    let package = package(&settings, settings_file.as_deref(), &templates)?;
    output::warnings(&package.warnings);
    let kept = package::write(&args.out, &package.zip)?;
    output::kept(&kept);
    Ok(package)
}

/// Returns the name of the choice that a mod manager proposes.
pub fn default_choice(package: &Package) -> &str {
    let default = package.choices.iter().find(|choice| choice.is_default);
    default.map_or("", |choice| &choice.name)
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let package = write_zip(args)?;
    let default_name = default_choice(&package);
    writeln!(out, "Wrote {}. It offers:", shown(&args.out))?;
    for choice in &package.choices {
        paragraph(out, &format!("  {:24}", choice.name), &choice.description)?;
    }
    writeln!(out)?;
    let advice = format!(
        "Next: install it with Mod Organizer 2, Vortex, Wrye Bash or OBMM, choose {default_name}, \
         and activate the plugin. {}",
        output::UNPLAYED
    );
    paragraph(out, "", &advice)?;
    Ok(())
}
