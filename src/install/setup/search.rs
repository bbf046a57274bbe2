//! Chooses the set-up that the player means.
//!
//! That is the one that rf-gen lies in or was started in, or else the one that was played last. A
//! choice in the menu holds until another set-up is played.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use super::candidate::{Candidate, Reason, Selection};
use super::error::LocateError;
use super::game::Game;
use super::mod_organizer::Instance;
use super::options::GameOptions;
use super::traces::Traces;
use super::{game_folder, gather, mod_organizer, own_folder, remembered, shops};
use crate::base::{Failure, Flag, files};

/// The result of a search, with what the user should be told about it.
#[derive(Clone, Debug)]
pub struct Located {
    pub game: Game,
    /// This is `None` if the user named the set-up, or if none could be chosen.
    pub selection: Option<Selection>,
    /// Why the remembered folders could not be used.
    pub remembered_failure: Option<Failure>,
}

/// Searches for the game, and writes nothing. Returns an error if `options` has a wrong folder. A
/// failed search is no error yet, because saves can be found without a game.
pub fn locate(options: &GameOptions) -> Result<Located, LocateError> {
    let as_named = Game::named(options)?;
    if options.names_a_setup() {
        return Ok(Located { game: as_named, selection: None, remembered_failure: None });
    }

    let mut remembered_failure = None;
    let known = known_candidate(options).unwrap_or_else(|error| {
        remembered_failure = Some(Failure::of(&error));
        None
    });
    let mut candidates = gather::all(known.clone(), options.user.as_deref());
    if let Some(profile) = &options.profile {
        let named_game = known.filter(|_| options.game.is_some());
        candidates = instances_for(candidates, named_game.as_ref(), profile)?;
    }

    let selection = match select(&candidates) {
        Ok(selection) => selection,
        Err(reason) => {
            let game = as_named.missing_because(reason);
            return Ok(Located { game, selection: None, remembered_failure });
        }
    };
    let game = Game::found(&selection.taken, options)?;
    Ok(Located { game, selection: Some(selection), remembered_failure })
}

/// Keeps the instances that have `profile`. If none has it, all stay, so that the error about the
/// chosen one can list its profiles.
fn instances_for(
    mut candidates: Vec<Candidate>,
    named_game: Option<&Candidate>,
    profile: &str,
) -> Result<Vec<Candidate>, Failure> {
    candidates.retain(|candidate| {
        let is_for_game = named_game.is_none_or(|game| game.has_same_game(candidate));
        candidate.instance.is_some() && is_for_game
    });
    if candidates.is_empty() {
        return Err(Failure::new("cannot find Mod Organizer 2", Flag::Instance));
    }
    let has_profile = |candidate: &Candidate| {
        candidate
            .instance
            .as_ref()
            .is_some_and(|folder| Instance::open(folder, Some(profile)).is_ok())
    };
    if candidates.iter().any(has_profile) {
        candidates.retain(has_profile);
    }
    Ok(candidates)
}

/// Returns every set-up that can be found, for the player to pick from.
pub fn all_setups() -> Vec<Candidate> {
    let remembered = known_candidate(&GameOptions::default()).unwrap_or_default();
    gather::all(remembered, None)
}

/// Returns the game that the user named. If they named no folder, returns the remembered set-up.
fn known_candidate(options: &GameOptions) -> Result<Option<Candidate>> {
    if let Some(folder) = &options.game {
        let game = game_folder::named(folder)?;
        let user = options.user.clone();
        return Ok(Some(Candidate { game, instance: None, user, chosen_at: None }));
    }
    if options.user.is_some() {
        return Ok(None);
    }
    remembered::read()?.as_ref().map(gather::remembered_candidate).transpose()
}

fn select(candidates: &[Candidate]) -> Result<Selection, LocateError> {
    let (taken, reason) = match candidates {
        [] if shops::has_remastered() => return Err(LocateError::OnlyRemastered),
        [] => return Err(LocateError::NotFound),
        [only] if only.chosen_at.is_some() => (only, Reason::ChosenInMenu),
        [only] => (only, Reason::OnlyOne),
        _ => select_among_several(candidates)?,
    };
    let others = candidates.iter().filter(|other| *other != taken).cloned().collect();
    Ok(Selection { taken: taken.clone(), reason, others })
}

fn select_among_several(candidates: &[Candidate]) -> Result<(&Candidate, Reason), LocateError> {
    let mut contenders = with_evidence(candidates);
    let program = gather::program_folder();
    let current = gather::current_folder();
    let rules: [(Reason, &Rule); 6] = [
        (Reason::HoldsProgram, &|contender| contender.nearness_to(program.as_deref())),
        (Reason::HoldsCurrentFolder, &|contender| contender.nearness_to(current.as_deref())),
        (Reason::PlayedLast, &|contender| score_of_time(contender.last_used())),
        (Reason::ChosenInMenu, &|contender| contender.candidate.chosen_at.is_some().into()),
        (Reason::HasInstall, &|contender| own_folder::has_install(contender.candidate).into()),
        (Reason::OpenedLast, &|contender| score_of_time(contender.manager_opened)),
    ];
    for (reason, rule) in rules {
        let best_score = contenders.iter().map(rule).max();
        contenders.retain(|contender| Some(rule(contender)) == best_score);
        if let [winner] = contenders.as_slice() {
            let is_by_choice = winner.candidate.chosen_at > winner.last_played;
            if reason == Reason::PlayedLast && is_by_choice {
                return Ok((winner.candidate, Reason::ChosenInMenu));
            }
            return Ok((winner.candidate, reason));
        }
    }
    Err(LocateError::Several(candidates.iter().map(Candidate::folder).collect()))
}

/// Gives each contender a score. Only those with the highest go on to the next rule.
type Rule<'r> = dyn Fn(&Contender) -> u128 + 'r;

struct Contender<'c> {
    candidate: &'c Candidate,
    last_played: Option<SystemTime>,
    manager_opened: Option<SystemTime>,
}

fn with_evidence(candidates: &[Candidate]) -> Vec<Contender<'_>> {
    let all_traces: Vec<Traces> = candidates.iter().map(Game::traces_of).collect();
    let mut contenders = Vec::new();
    for (candidate, traces) in candidates.iter().zip(&all_traces) {
        let last_played = traces.last_played(&all_traces);
        contenders.push(Contender {
            candidate,
            last_played,
            manager_opened: traces.manager_opened,
        });
    }
    contenders
}

impl Contender<'_> {
    fn last_used(&self) -> Option<SystemTime> {
        self.last_played.max(self.candidate.chosen_at)
    }

    /// Returns the depth of the set-up's deepest folder that holds `folder`, or 0 if none does.
    fn nearness_to(&self, folder: Option<&Path>) -> u128 {
        let Some(folder) = folder.map(files::identity) else { return 0 };
        let mut own_folders: Vec<PathBuf> = vec![self.candidate.game.clone()];
        if let Some(instance) = &self.candidate.instance {
            own_folders.push(instance.clone());
            own_folders.extend(mod_organizer::base_folder_of(instance).ok());
        }
        let resolved = own_folders.iter().map(|own| files::identity(own));
        let holding = resolved.filter(|own| folder.starts_with(own));
        let depth = holding.map(|own| own.components().count()).max().unwrap_or(0);
        depth.try_into().unwrap_or(0)
    }
}

/// A later time scores higher, and no time scores 0.
fn score_of_time(time: Option<SystemTime>) -> u128 {
    let since_1970 = time.and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
    since_1970.map_or(0, |duration| duration.as_nanos() + 1)
}
