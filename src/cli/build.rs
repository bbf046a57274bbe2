//! `rf-gen build`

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
use crate::settings::{Layer, Preset};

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
    settings: SettingsArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    // The settings file may be the INI of an earlier build in the same folder.
    output::recovered(&Lock::recover(&args.out)?);
    let templates =
        args.settings.templates()?.in_language(args.language.language.unwrap_or_default())?;
    let all = if args.all {
        args.settings.resolve_each(&templates, &Preset::DIFFICULTIES, Layer::default())?
    } else {
        vec![args.settings.resolve(&templates)?]
    };
    // Everything is built and checked before anything is written.
    let builds = all.iter().map(|settings| match args.settings_only {
        true => Mod::settings_only(settings, &templates),
        false => Mod::full(settings, &templates),
    });
    let builds: Vec<Mod> = builds.collect::<Result<_, _>>()?;
    output::warnings(builds.iter().flat_map(|built| &built.warnings));

    let mut mod_files = Vec::new();
    let mut listing = Vec::new();
    for (settings, built) in all.iter().zip(builds) {
        let mut own_files = built.into_files();
        let preset = settings.preset.name();
        let folder = if args.all { args.out.join(preset) } else { args.out.clone() };
        say!(
            &mut listing,
            "Built Realistic Fatigue ({}) in {}:",
            settings.label(),
            shown(&folder)
        )?;
        list(&own_files, &mut listing)?;
        if args.all {
            for file in &mut own_files {
                file.path = format!("{preset}/{}", file.path);
            }
        }
        mod_files.extend(own_files);
    }
    let kept = write_into(&args.out, mod_files)?;
    out.write_all(&listing)?;
    name_copies(kept, out)?;

    let source = if args.all { "one of these folders" } else { "this folder" };
    let activate = if args.settings_only {
        "the plugin".to_owned()
    } else {
        format!("{PLUGIN_FILE} (it needs OBSE {OBSE_VERSION} or later)")
    };
    writeln!(out)?;
    say!(
        out,
        "Next: copy the contents of {source} into Oblivion's Data folder, and activate {activate}."
    )?;
    Ok(paragraph(out, "", UNPLAYED)?)
}

fn list(mod_files: &[ModFile], out: &mut dyn Write) -> Result<()> {
    for run in mod_files.chunk_by(|a, b| bulk_folder(&a.path) == bulk_folder(&b.path)) {
        if let Some(folder) = run.first().and_then(|file| bulk_folder(&file.path)) {
            writeln!(out, "  {folder}/ ({} files)", run.len())?;
            continue;
        }
        for file in run {
            writeln!(out, "  {}", file.path)?;
        }
    }
    Ok(())
}

fn name_copies(kept: Vec<Kept>, out: &mut dyn Write) -> Result<()> {
    let (inis, others): (Vec<_>, Vec<_>) =
        kept.into_iter().partition(|file| files::has_extension(&file.copy, "ini"));
    for ini in inis {
        let copy = shown(&ini.copy);
        say!(out, "Your edited INI is kept as {copy}; pass it to --config to build with it.")?;
    }
    output::kept(&others);
    Ok(())
}
