//! `rf-gen build` writes the mod's files into a folder, for the user to install by hand.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::language_args::LanguageArgs;
use super::output::{self, UNPLAYED, paragraph, say};
use super::settings_args::SettingsArgs;
use crate::base::files::{self, shown};
use crate::base::write::{Kept, Lock};
use crate::generate::{Mod, ModFile, PLUGIN_FILE, bulk_folder, write_into};
use crate::script::OBSE_VERSION;
use crate::settings::{Layer, Preset, Settings};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write into, laid out like the game's Data folder
    #[arg(long, value_name = "DIR", default_value = "dist")]
    out: PathBuf,
    /// Build easy, normal and hard, each into a folder of its name
    #[arg(long, conflicts_with = "preset")]
    all: bool,
    /// Write only RFSettings-PRESET.esp, which has no scripts and needs no OBSE
    #[arg(long, conflicts_with = "templates")]
    settings_only: bool,
    #[command(flatten)]
    pub language: LanguageArgs,
    #[command(flatten)]
    pub settings: SettingsArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    // A killed build is put right before the settings are read, because `--config` may name the
    // INI in that folder.
    output::recovered(&Lock::recover(&args.out)?);
    // Everything is built and checked before anything is written.
    let builds = build_each(args)?;
    output::warnings(builds.iter().flat_map(|(_, built)| &built.warnings));

    let mut all_files = Vec::new();
    // The listing is printed only once the files are written.
    let mut listing = Vec::new();
    for (settings, built) in builds {
        let mut mod_files = built.into_files();
        let preset = settings.preset.name();
        let folder = if args.all { args.out.join(preset) } else { args.out.clone() };
        let label = settings.label();
        say!(&mut listing, "Built Realistic Fatigue ({label}) in {}:", shown(&folder))?;
        list_files(&mod_files, &mut listing)?;
        if args.all {
            for file in &mut mod_files {
                file.path = format!("{preset}/{}", file.path);
            }
        }
        all_files.extend(mod_files);
    }
    let kept = write_into(&args.out, all_files)?;
    out.write_all(&listing)?;
    report_kept_copies(kept, out)?;
    print_next_step(args, out)
}

fn build_each(args: &Args) -> Result<Vec<(Settings, Mod)>> {
    let language = args.settings.new_language(&args.language)?.unwrap_or_default();
    let templates = args.settings.templates()?.in_language(language)?;
    let all_settings = if args.all {
        args.settings.resolve_each(&templates, &Preset::DIFFICULTIES, Layer::default())?
    } else {
        vec![args.settings.resolve(&templates)?]
    };
    let mut builds = Vec::new();
    for settings in all_settings {
        let built = if args.settings_only {
            Mod::settings_only(&settings, &templates)?
        } else {
            Mod::full(&settings, &templates)?
        };
        builds.push((settings, built));
    }
    Ok(builds)
}

/// Prints a line for each file, but only one for each folder of sounds.
fn list_files(mod_files: &[ModFile], out: &mut dyn Write) -> Result<()> {
    for group in mod_files.chunk_by(|a, b| bulk_folder(&a.path) == bulk_folder(&b.path)) {
        if let Some(folder) = group.first().and_then(|file| bulk_folder(&file.path)) {
            writeln!(out, "  {folder}/ ({} files)", group.len())?;
            continue;
        }
        for file in group {
            writeln!(out, "  {}", file.path)?;
        }
    }
    Ok(())
}

/// Names the copies that were kept of files that the user had edited.
fn report_kept_copies(kept: Vec<Kept>, out: &mut dyn Write) -> Result<()> {
    let (inis, others): (Vec<_>, Vec<_>) =
        kept.into_iter().partition(|file| files::has_extension(&file.copy, "ini"));
    for ini in inis {
        let copy = shown(&ini.copy);
        say!(out, "Your edited INI is kept as {copy}; pass it to --config to build with it.")?;
    }
    output::kept(&others);
    Ok(())
}

fn print_next_step(args: &Args, out: &mut dyn Write) -> Result<()> {
    let folder = if args.all { "one of these folders" } else { "this folder" };
    let plugin = if args.settings_only {
        "the plugin".to_owned()
    } else {
        format!("{PLUGIN_FILE} (it needs OBSE {OBSE_VERSION} or later)")
    };
    writeln!(out)?;
    say!(
        out,
        "Next: copy the contents of {folder} into Oblivion's Data folder, and activate {plugin}."
    )?;
    paragraph(out, "", UNPLAYED)?;
    Ok(())
}
