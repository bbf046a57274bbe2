//! `rf-gen install` and `rf-gen uninstall`

use std::io::Write;

use anyhow::Result;

use super::game_args::{GameArgs, place};
use super::language_args::LanguageArgs;
use super::output::{self, paragraph, say};
use super::settings_args::SettingsArgs;
use crate::base::files::shown;
use crate::generate;
use crate::install::{self, Choices, Plan, Setup, Step};
use crate::settings::Preset;

#[derive(clap::Args)]
pub struct InstallArgs {
    #[command(flatten)]
    pub language: LanguageArgs,
    #[command(flatten)]
    common: UninstallArgs,
    #[command(flatten)]
    settings: SettingsArgs,
}

#[derive(clap::Args)]
pub struct UninstallArgs {
    /// Show the plan, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    game: GameArgs,
}

impl UninstallArgs {
    fn setup(&self, language: Option<generate::Language>) -> Result<Setup> {
        let game = self.game.clone().with_language(language);
        Ok(if self.dry_run { game.setup_to_read()? } else { game.setup_to_change()? })
    }

    fn plan(&self, setup: &Setup, make: impl Fn() -> Result<Option<Plan>>) -> Result<Option<Plan>> {
        if self.dry_run { make() } else { Plan::carry_out(setup, make) }
    }
}

pub fn install(args: &InstallArgs, out: &mut dyn Write) -> Result<()> {
    let setup = args.common.setup(args.language.language)?;
    let installed = Choices::installed(&setup)?;
    let (mut choices, templates, settings) = args.settings.over_install(installed.clone())?;
    // It belongs to the game, so not even --preset forgets it.
    choices.language =
        args.language.language.or(installed.as_ref().map(|it| it.language)).unwrap_or_default();
    let templates = templates.in_language(choices.language)?;
    let built = generate::Mod::full(&settings, &templates)?;
    output::warnings(&built.warnings);

    let (mod_files, remembered) = (built.into_files(), choices.remembered());
    let make = || install::install(&setup, &mod_files, &remembered).map(Some);
    let plan = args.common.plan(&setup, make)?.unwrap_or_default();
    let verb = if args.common.dry_run { "Would install" } else { "Installed" };
    show(&plan, &format!("{verb} Realistic Fatigue ({}) in", settings.label()), &setup, out)?;
    let mut earlier = installed.map(|it| own_choices(it, args.settings.preset)).unwrap_or_default();
    if args.settings.preset.is_some() {
        // What a flag gives again is not lost.
        let kept =
            Vec::from_iter(settings.changes().iter().map(|(name, it)| format!("{name} {it}")));
        earlier.retain(|it| !kept.contains(it));
    }
    if !earlier.is_empty() {
        let fate = match args.settings.preset {
            Some(_) => "The new preset replaces your earlier choices",
            None => "Kept from your last install, unless a flag changed it",
        };
        say!(out, "{fate}: {}.", earlier.join(", "))?;
    }
    say!(out, "If you uninstall it with rf-gen, everything is put back. {}", output::UNPLAYED)?;
    warn(&plan, out)
}

/// What sets an install apart from a plain one of `preset`.
fn own_choices(mut choices: Choices, preset: Option<Preset>) -> Vec<String> {
    let mut all = Vec::new();
    all.extend(
        (choices.preset != preset.unwrap_or_default())
            .then(|| format!("the preset {}", choices.preset.name())),
    );
    // Choices that no longer build must not stand in the way of a fresh start.
    let templates = choices.templates().or_else(|_| generate::Templates::built_in());
    all.extend(templates.and_then(|it| choices.changes(&it)).unwrap_or_default().told());
    all.extend(
        choices.templates_folder().map(|folder| format!("the templates of {}", shown(folder))),
    );
    all
}

pub fn uninstall(args: &UninstallArgs, out: &mut dyn Write) -> Result<()> {
    let setup = args.setup(None)?;
    let Some(plan) = args.plan(&setup, || install::uninstall(&setup))? else {
        let place = place(&setup);
        say!(out, "Nothing to uninstall: `rf-gen install` has put nothing into {place}.")?;
        return Ok(());
    };
    let verb = if args.dry_run { "Would remove" } else { "Removed" };
    show(&plan, &format!("{verb} Realistic Fatigue from"), &setup, out)?;
    warn(&plan, out)
}

fn show(plan: &Plan, title: &str, setup: &Setup, out: &mut dyn Write) -> Result<()> {
    say!(out, "{title} {}:", place(setup))?;
    let in_bulk = |step: &Step| step.bulk_folder.clone().map(|folder| (step.verb, folder));
    for run in plan.steps.chunk_by(|a, b| in_bulk(a) == in_bulk(b)) {
        if let Some((verb, folder)) = run.first().and_then(in_bulk).filter(|_| run.len() > 1) {
            writeln!(out, "  {verb:11}{folder}/ ({} files)", run.len())?;
        } else {
            run.iter().try_for_each(|it| paragraph(out, &format!("  {:11}", it.verb), &it.what))?;
        }
    }
    if plan.steps.is_empty() {
        writeln!(out, "  Every file is already as it should be.")?;
    }
    Ok(())
}

/// Last, where the player looks.
fn warn(plan: &Plan, out: &mut dyn Write) -> Result<()> {
    out.flush()?;
    plan.findings.iter().for_each(|finding| output::warning(&super::remedy::with_remedy(finding)));
    Ok(())
}
