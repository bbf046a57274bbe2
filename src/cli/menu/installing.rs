//! The menu's entries that put the mod into the game or into a zip, change it, and take it out.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::draft::{Change, Draft};
use super::editor::Editor;
use super::session::Menu;
use super::{ask, effects, game, topics};
use crate::base::files::shown;
use crate::cli::install::{self, CommonArgs, InstallArgs, Planned};
use crate::cli::language_args::LanguageArgs;
use crate::cli::output::say;
use crate::cli::package;
use crate::cli::settings_args::SettingsArgs;
use crate::generate::Language;
use crate::install::{Choices, Edition};

/// Updates an install with the choices that it has. For a first install, the player chooses.
pub fn install(menu: &mut Menu) -> Result<()> {
    let setup = menu.game.setup_to_change()?;
    let installed = Choices::installed(&setup)?;
    let mut args = install_args(menu);
    let has_simple_version = installed.as_ref().is_some_and(|choices| choices.is_settings_only);
    if setup.edition == Edition::GamePass && !has_simple_version {
        say!(
            menu.out,
            "The Game Pass edition cannot run the mod's scripts. So you get the simple version, \
             which changes only the game's own settings. It has no blur, panting or trips."
        )?;
        args.settings_only = true;
    }
    match installed {
        Some(_) => offer_install(menu, &args).map(drop),
        None => install_first_time(menu, args),
    }
}

/// Installs the choices in a file that someone has shared, on top of those that are there.
pub fn install_settings(menu: &mut Menu, file: &Path) -> Result<()> {
    if !menu.has_game {
        game::introduce(menu)?;
    }
    say!(menu.out, "These are settings for the mod: {}", shown(file))?;
    let mut args = install_args(menu);
    args.settings.config = Some(std::path::absolute(file)?);
    args.keep_changes = true;
    offer_install(menu, &args).map(drop)
}

/// Asks for the difficulty, the language and the player's consent. Esc goes back one question.
fn install_first_time(menu: &mut Menu, mut args: InstallArgs) -> Result<()> {
    let mut draft = Draft::of(Choices::default())?;
    draft.is_settings_only = args.settings_only;
    effects::print_presets(menu, &draft)?;
    loop {
        args.settings.preset = Some(topics::ask_difficulty(&draft)?);
        // The simple version has no messages to translate.
        let rest = if args.settings_only {
            offer_install(menu, &args)
        } else {
            ask_language_and_offer(menu, &draft, &mut args)
        };
        if ask::unless_back(rest)?.is_some() {
            return Ok(());
        }
    }
}

fn ask_language_and_offer(menu: &mut Menu, draft: &Draft, args: &mut InstallArgs) -> Result<bool> {
    loop {
        args.language = language_args(topics::ask_language(draft)?);
        if let Some(is_installed) = ask::unless_back(offer_install(menu, args))? {
            return Ok(is_installed);
        }
    }
}

/// Installs each change as soon as the player has agreed to it.
pub fn change(menu: &mut Menu) -> Result<()> {
    let setup = menu.game.setup_to_change()?;
    let draft = Draft::of(Choices::installed(&setup)?.unwrap_or_default())?;
    Editor::open(menu, draft)?.run(menu, "Go back", |menu, change| {
        let mut args = install_args(menu);
        match change {
            Change::Preset(preset) => {
                args.settings.preset = Some(*preset);
                args.keep_changes = true;
            }
            Change::Values(values) => args.settings.set = values.clone(),
            Change::Language(language) => args.language.language = Some(*language),
        }
        offer_install(menu, &args)
    })
}

pub fn uninstall(menu: &mut Menu) -> Result<()> {
    let args = CommonArgs { dry_run: false, game: menu.game.clone() };
    offer(menu, install::plan_uninstall(&args)?, &args.to_uninstall_args()).map(drop)
}

pub fn package(menu: &mut Menu) -> Result<()> {
    let mut editor = Editor::open(menu, Draft::of(choices_for_zip(menu)?)?)?;
    let out = std::path::absolute(package::DEFAULT_NAME)?;
    loop {
        editor.run(menu, "Nothing more: make the zip", |_, _| Ok(true))?;
        say!(menu.out, "This will write {}.", shown(&out))?;
        match ask::unless_back(menu.is_confirmed())? {
            Some(true) => break,
            Some(false) => return Ok(()),
            None => {}
        }
    }
    let mut settings = SettingsArgs::default();
    settings.preset = Some(editor.draft.settings.preset);
    settings.set = editor.draft.chosen_values();
    let args = package::Args { out, language: language_args(editor.draft.language), settings };
    let written = package::write_zip(&args)?;
    let usual_choice = package::default_choice(&written);
    say!(menu.out, "Done. Give the zip to your mod manager, and choose \"{usual_choice}\" there.")?;
    menu.print_command(&args.to_args())
}

/// A zip starts from the installed choices, if the menu can put those into one.
fn choices_for_zip(menu: &Menu) -> Result<Choices> {
    let Some(setup) = menu.setup() else { return Ok(Choices::default()) };
    let installed = Choices::installed(&setup)?;
    let fits =
        |choices: &Choices| choices.templates_folder().is_none() && !choices.is_settings_only;
    Ok(installed.filter(fits).unwrap_or_default())
}

/// Returns the flags of an `install` that changes no choice.
fn install_args(menu: &Menu) -> InstallArgs {
    let common = CommonArgs { dry_run: false, game: menu.game.clone() };
    InstallArgs { common, ..InstallArgs::default() }
}

/// English needs no flag in a first install or a zip.
fn language_args(language: Language) -> LanguageArgs {
    LanguageArgs { language: Some(language).filter(|chosen| *chosen != Language::default()) }
}

fn offer_install(menu: &mut Menu, args: &InstallArgs) -> Result<bool> {
    offer(menu, install::plan_install(args)?, &args.to_args())
}

/// Shows the plan, and applies it if the player agrees. Returns `false` if they do not.
fn offer(menu: &mut Menu, planned: Planned, arguments: &[OsString]) -> Result<bool> {
    if planned.is_empty() {
        say!(menu.out, "There is nothing to do: every file is already as it should be.")?;
        planned.print_warnings(menu.out)?;
        return Ok(true);
    }
    say!(menu.out, "This is the plan:")?;
    planned.print_steps(menu.out)?;
    planned.print_warnings(menu.out)?;
    if !menu.is_confirmed()? {
        return Ok(false);
    }
    planned.apply()?;
    say!(menu.out, "Done.")?;
    menu.print_command(arguments)?;
    Ok(true)
}
