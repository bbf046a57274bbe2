//! The menu's entries that put the mod into the game or into a zip, and take it out.

use std::ffi::OsString;

use anyhow::Result;

use super::game;
use super::session::Menu;
use super::settings::{Chosen, choose_settings};
use crate::base::files::shown;
use crate::cli::install::{self, CommonArgs, InstallArgs, Planned};
use crate::cli::output::say;
use crate::cli::package;
use crate::install::Choices;

/// Updates an install with the choices that it has. For a first install, the player chooses.
pub fn install(menu: &mut Menu) -> Result<()> {
    let setup = game::require(menu)?;
    match Choices::installed(&setup)? {
        Some(_) => offer_install(menu, Chosen::default()),
        None => change(menu),
    }
}

pub fn change(menu: &mut Menu) -> Result<()> {
    let setup = game::require(menu)?;
    let chosen = choose_settings(menu, Choices::installed(&setup)?)?;
    offer_install(menu, chosen)
}

pub fn uninstall(menu: &mut Menu) -> Result<()> {
    game::require(menu)?;
    let args = CommonArgs { dry_run: false, game: menu.game.clone() };
    offer(menu, install::plan_uninstall(&args)?, &args.to_uninstall_args())
}

pub fn package(menu: &mut Menu) -> Result<()> {
    let Chosen { settings, language } = choose_settings(menu, None)?;
    let out = std::path::absolute(package::DEFAULT_NAME)?;
    say!(menu.out, "Would write {}.", shown(&out))?;
    if !menu.is_confirmed()? {
        return Ok(());
    }
    let args = package::Args { out, language, settings };
    package::run(&args, menu.out)?;
    menu.print_command(&args.to_args())
}

fn offer_install(menu: &mut Menu, chosen: Chosen) -> Result<()> {
    let common = CommonArgs { dry_run: false, game: menu.game.clone() };
    let args = InstallArgs {
        language: chosen.language,
        common,
        settings: chosen.settings,
        ..InstallArgs::default()
    };
    offer(menu, install::plan_install(&args)?, &args.to_args())
}

/// Shows the plan, and applies it if it changes anything and the player agrees.
fn offer(menu: &mut Menu, planned: Planned, arguments: &[OsString]) -> Result<()> {
    planned.print(menu.out)?;
    planned.print_warnings(menu.out)?;
    if planned.is_empty() || !menu.is_confirmed()? {
        return Ok(());
    }
    planned.apply()?;
    say!(menu.out, "Done.")?;
    menu.print_command(arguments)
}
