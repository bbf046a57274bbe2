//! Where the mod in a simulation comes from, and so how it can be changed and explained.

use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::games::Game;
use crate::base::FormId;
use crate::base::files::shown;
use crate::engine::{ScriptLine, SimulationError, Unanswered};
use crate::generate::{self, Templates};
use crate::script::Form;
use crate::settings::{Preset, Settings};

#[derive(Clone, Debug)]
pub enum Build {
    Templates(Box<Templates>, Settings),
    /// A folder that is laid out like `Data`.
    Folder(PathBuf),
}

impl Build {
    pub fn name(&self) -> String {
        match self {
            Self::Templates(_, settings) => settings.label(),
            Self::Folder(folder) => shown(folder),
        }
    }

    pub fn preset(&self) -> Option<Preset> {
        match self {
            Self::Templates(_, settings) => Some(settings.preset),
            Self::Folder(_) => None,
        }
    }

    /// Also returns the warnings of the build.
    pub fn game(&self) -> Result<(Game, Vec<String>)> {
        match self {
            Self::Templates(templates, settings) => Game::built(settings, templates),
            Self::Folder(folder) => Ok((Game::installed(folder)?, Vec::new())),
        }
    }

    /// Returns the records of Oblivion.esm that features have named.
    pub fn vanilla_forms(&self) -> Vec<(String, Form)> {
        match self {
            Self::Templates(templates, _) => templates.vanilla_forms(),
            Self::Folder(_) => Vec::new(),
        }
    }

    /// Adds the template's line to a script's failure, and the answer that would let it go on.
    pub fn explain(&self, error: SimulationError) -> anyhow::Error {
        let SimulationError::Stopped { at, unanswered, .. } = &error else { return error.into() };
        let traced = self.at_template(at, &error.to_string());
        match unanswered {
            Some(asked) => anyhow!("{traced}\n{}", self.how_to_answer(*asked)),
            None => anyhow!(traced),
        }
    }

    /// The same, for an error that may be of any kind.
    pub fn explain_any(&self, error: anyhow::Error) -> anyhow::Error {
        match error.downcast_ref() {
            Some(SimulationError::Stopped { .. }) if matches!(self, Self::Templates(..)) => {
                error.downcast().map_or_else(|other| other, |stopped| self.explain(stopped))
            }
            _ => error,
        }
    }

    /// Returns `message` with the line that wrote the statement, if there are templates.
    pub fn at_template(&self, at: &ScriptLine, message: &str) -> String {
        let Self::Templates(templates, settings) = self else { return message.to_owned() };
        let traced = generate::trace(settings, templates, &at.script, at.statement, message);
        traced.unwrap_or_else(|| message.to_owned())
    }

    pub fn how_to_answer(&self, asked: Unanswered) -> String {
        let name = match asked {
            Unanswered::Command(name) => name.to_owned(),
            Unanswered::Global(id) => self.name_of(id),
        };
        format!("A scene can say what it gives. Add this line to its [answers]:\n  {name} = 0")
    }

    fn name_of(&self, id: FormId) -> String {
        let named = self.vanilla_forms().into_iter().find(|(_, form)| form.id == id);
        named.map_or_else(|| id.to_string(), |(name, _)| name)
    }
}
