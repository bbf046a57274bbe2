//! `rf-gen install` and `rf-gen uninstall`
//!
//! Each first makes a `Planned` value. A dry run prints it, and the menu asks about it.

use std::ffi::OsString;
use std::io::Write;

use anyhow::Result;

use super::command_line::Arguments;
use super::game_args::{GameArgs, place};
use super::language_args::LanguageArgs;
use super::output::{self, paragraph, say};
use super::remedy;
use super::settings_args::SettingsArgs;
use crate::base::files::shown;
use crate::base::text::printable;
use crate::generate::{self, Language};
use crate::install::{Choice, Choices, Job, Payload, Plan, PlanStep, Setup, Severity};

#[derive(Clone, Default, clap::Args)]
pub struct InstallArgs {
    /// Install only RFSettings-PRESET.esp, which has no scripts and needs no OBSE
    #[arg(long)]
    pub settings_only: bool,
    /// Go back from --settings-only to the whole mod
    #[arg(long, conflicts_with = "settings_only")]
    pub whole_mod: bool,
    /// With another preset, keep the values and templates that you chose before
    #[arg(long)]
    pub keep_changes: bool,
    #[command(flatten)]
    pub language: LanguageArgs,
    #[command(flatten)]
    pub common: CommonArgs,
    #[command(flatten)]
    pub settings: SettingsArgs,
}

/// The flags that both subcommands take. `uninstall` takes no others.
#[derive(Clone, Default, clap::Args)]
pub struct CommonArgs {
    /// Show the plan, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    #[command(flatten)]
    pub game: GameArgs,
}

impl InstallArgs {
    pub fn to_args(&self) -> Vec<OsString> {
        let mut arguments = Arguments::of("install");
        self.settings.add_to(&mut arguments);
        arguments.switch("--keep-changes", self.keep_changes);
        arguments.switch("--settings-only", self.settings_only);
        arguments.switch("--whole-mod", self.whole_mod);
        self.language.add_to(&mut arguments);
        self.common.add_to(&mut arguments);
        arguments.into_vec()
    }
}

impl CommonArgs {
    pub fn to_uninstall_args(&self) -> Vec<OsString> {
        let mut arguments = Arguments::of("uninstall");
        self.add_to(&mut arguments);
        arguments.into_vec()
    }

    fn add_to(&self, arguments: &mut Arguments) {
        arguments.switch("--dry-run", self.dry_run);
        arguments.extend(self.game.flags());
    }

    fn setup(&self, language: Option<Language>) -> Result<Setup> {
        let game = self.game.clone().with_language(language);
        let setup = if self.dry_run { game.setup_to_read()? } else { game.setup_to_change()? };
        game.say_which_saves();
        Ok(setup)
    }
}

/// An install or uninstall with its plan.
pub struct Planned {
    setup: Setup,
    job: Job,
    plan: Plan,
    is_done: bool,
    /// An uninstall has no summary.
    summary: Option<InstallSummary>,
}

struct InstallSummary {
    /// The label names the preset, and says whether it was changed.
    label: String,
    kept: Vec<Choice>,
    replaced: Vec<Choice>,
}

impl InstallSummary {
    fn of(mut label: String, earlier: Vec<Choice>, new: &[Choice]) -> Self {
        if new.contains(&Choice::SettingsOnly) {
            label += "; game settings only";
        }
        let (mut kept, replaced): (Vec<_>, Vec<_>) =
            earlier.into_iter().partition(|choice| new.contains(choice));
        kept.retain(|choice| !choice.is_default());
        Self { label, kept, replaced }
    }
}

pub fn install(args: &InstallArgs, out: &mut dyn Write) -> Result<()> {
    finish(plan_install(args)?, &args.common, out)
}

pub fn uninstall(args: &CommonArgs, out: &mut dyn Write) -> Result<()> {
    finish(plan_uninstall(args)?, args, out)
}

fn finish(mut planned: Planned, args: &CommonArgs, out: &mut dyn Write) -> Result<()> {
    if !args.dry_run {
        planned = planned.apply()?;
    }
    planned.print(out)?;
    if planned.summary.is_some() {
        say!(out, "If you uninstall it with rf-gen, everything is put back. {}", output::UNPLAYED)?;
    }
    planned.print_warnings(out)
}

pub fn plan_install(args: &InstallArgs) -> Result<Planned> {
    let new_language = args.settings.new_language(&args.language)?;
    let setup = args.common.setup(new_language)?;
    let installed = Choices::installed(&setup)?;
    let (mut choices, templates, settings) =
        args.settings.over_install(installed.clone(), args.keep_changes)?;
    // The language belongs to the game, so not even --preset forgets it.
    let installed_language = installed.as_ref().map(|installed| installed.language);
    choices.language = new_language.or(installed_language).unwrap_or_default();
    let templates = templates.in_language(choices.language)?;
    // Whether scripts can run also belongs to the game.
    let was_settings_only = installed.as_ref().is_some_and(|installed| installed.is_settings_only);
    choices.is_settings_only = args.settings_only || (was_settings_only && !args.whole_mod);
    let built = if choices.is_settings_only {
        generate::Mod::settings_only(&settings, &templates)?
    } else {
        generate::Mod::full(&settings, &templates)?
    };
    output::warnings(&built.warnings);

    let earlier = match installed {
        Some(installed) => installed.list()?,
        None => Vec::new(),
    };
    let summary = InstallSummary::of(settings.label(), earlier, &choices.list_with(&settings));
    let choices = choices.for_record(&settings, &built);
    let job = Job::Install(Payload { files: built.into_files(), choices });
    let plan = job.plan(&setup)?;
    Ok(Planned { setup, job, plan, is_done: false, summary: Some(summary) })
}

pub fn plan_uninstall(args: &CommonArgs) -> Result<Planned> {
    let setup = args.setup(None)?;
    let job = Job::Uninstall;
    let plan = job.plan(&setup)?;
    Ok(Planned { setup, job, plan, is_done: false, summary: None })
}

impl Planned {
    pub fn is_empty(&self) -> bool {
        self.plan.is_empty()
    }

    pub fn apply(self) -> Result<Self> {
        let plan = self.job.carry_out(&self.setup, self.plan)?;
        Ok(Self { plan, is_done: true, ..self })
    }

    /// Prints what would be done, or what was done.
    pub fn print(&self, out: &mut dyn Write) -> Result<()> {
        let place = place(&self.setup);
        let Some(summary) = &self.summary else {
            if self.is_empty() {
                say!(out, "Nothing to uninstall: `rf-gen install` has put nothing into {place}.")?;
                return Ok(());
            }
            let verb = if self.is_done { "Removed" } else { "Would remove" };
            say!(out, "{verb} Realistic Fatigue from {place}:")?;
            return print_steps(&self.plan.steps, out);
        };
        let verb = if self.is_done { "Installed" } else { "Would install" };
        say!(out, "{verb} Realistic Fatigue ({}) in {place}:", summary.label)?;
        print_steps(&self.plan.steps, out)?;
        if !summary.kept.is_empty() {
            let kept = listed(&summary.kept);
            say!(out, "Kept from your last install: {kept}.")?;
        }
        if !summary.replaced.is_empty() {
            let replaced = listed(&summary.replaced);
            say!(out, "This replaces your earlier choices: {replaced}.")?;
        }
        Ok(())
    }

    /// Prints only the steps, for a caller that has already said where the game is.
    pub fn print_steps(&self, out: &mut dyn Write) -> Result<()> {
        print_steps(&self.plan.steps, out)
    }

    /// The warnings are printed last, where the player looks.
    pub fn print_warnings(&self, out: &mut dyn Write) -> Result<()> {
        out.flush()?;
        for finding in &self.plan.findings {
            let text = remedy::with_remedy(finding);
            match finding.severity {
                Severity::Note => output::note(&text),
                Severity::Warning | Severity::Problem => output::warning(&text),
            }
        }
        Ok(())
    }
}

fn print_steps(steps: &[PlanStep], out: &mut dyn Write) -> Result<()> {
    if steps.is_empty() {
        writeln!(out, "  Every file is already as it should be.")?;
    }
    for group in steps.chunk_by(are_one_line) {
        let Some(first) = group.first() else { continue };
        let verb = format!("  {:11}", first.verb.word());
        match &first.bulk_folder {
            Some(folder) if group.len() > 1 => {
                writeln!(out, "{verb}{folder}/ ({} files)", group.len())?;
            }
            _ => paragraph(out, &verb, &first.object)?,
        }
    }
    Ok(())
}

/// Steps that do the same to the many files of one folder are printed as one line.
fn are_one_line(step: &PlanStep, next: &PlanStep) -> bool {
    step.bulk_folder.is_some() && step.bulk_folder == next.bulk_folder && step.verb == next.verb
}

fn listed(choices: &[Choice]) -> String {
    let described: Vec<String> = choices.iter().map(described).collect();
    described.join(", ")
}

fn described(choice: &Choice) -> String {
    match choice {
        Choice::Preset(preset) => format!("the preset {}", preset.name()),
        Choice::Value { name, value } => format!("{} {value}", printable(name)),
        Choice::Templates(folder) => format!("the templates of {}", shown(folder)),
        Choice::Language(language) => format!("the language {}", language.own_name()),
        Choice::SettingsOnly => "game settings only".to_owned(),
        Choice::WholeMod => "the whole mod".to_owned(),
    }
}
