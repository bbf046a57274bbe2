//! The mod that a simulation plays: either templates with settings, or a folder of built files.
//!
//! With templates, the failure of a script can be traced to the template line that wrote it.

use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::games::Game;
use crate::base::FormId;
use crate::base::files::shown;
use crate::engine::{ScriptLine, SimulationError, Unanswered, World};
use crate::generate::{self, Templates};
use crate::script::Form;
use crate::settings::{Preset, Settings};

#[derive(Clone, Debug)]
pub enum Build {
    Templates(Box<Templates>, Settings),
    /// The mod is already built, in a folder that is laid out like `Data`.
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

    /// Returns the game with this mod in it, and the warnings that building the mod gave.
    pub fn game(&self) -> Result<(Game, Vec<String>)> {
        match self {
            Self::Templates(templates, settings) => Game::built(settings, templates),
            Self::Folder(folder) => Ok((Game::installed(folder)?, Vec::new())),
        }
    }

    /// Returns the records of Oblivion.esm that the mod's features declare for their scripts to
    /// use.
    pub fn vanilla_forms(&self) -> Vec<(String, Form)> {
        match self {
            Self::Templates(templates, _) => templates.vanilla_forms(),
            Self::Folder(_) => Vec::new(),
        }
    }

    /// Adds the template's line to a script's error. If the script stopped at a command or global
    /// that the simulator does not model, it also adds how a scene can supply the result.
    pub fn explain(&self, error: SimulationError) -> anyhow::Error {
        let SimulationError::Stopped { at, unanswered, .. } = &error else { return error.into() };
        let traced = self.with_template_line(at, &error.to_string());
        match unanswered {
            Some(asked) => anyhow!("{traced}\n{}", self.how_to_answer(*asked)),
            None => anyhow!(traced),
        }
    }

    /// Explains `error` if a script from the templates caused it. Other errors are returned
    /// unchanged.
    pub fn explain_if_from_script(&self, error: anyhow::Error) -> anyhow::Error {
        let is_from_script = matches!(error.downcast_ref(), Some(SimulationError::Stopped { .. }));
        if !is_from_script || matches!(self, Self::Folder(_)) {
            return error;
        }
        match error.downcast() {
            Ok(stopped) => self.explain(stopped),
            Err(other) => other,
        }
    }

    /// Fails if a script in `world` has had a fault, such as a division by zero.
    pub fn ensure_no_fault(&self, world: &World) -> Result<()> {
        let Some((at, fault)) = &world.first_fault else { return Ok(()) };
        let message = format!("the script {} {fault}", at.script);
        Err(anyhow!(self.with_template_line(at, &message)))
    }

    /// Returns `message` with the template line that wrote the statement `at`, if there is one.
    fn with_template_line(&self, at: &ScriptLine, message: &str) -> String {
        let Self::Templates(templates, settings) = self else { return message.to_owned() };
        let traced = generate::trace(settings, templates, &at.script, at.statement, message);
        traced.unwrap_or_else(|| message.to_owned())
    }

    /// Returns advice on how a scene can supply the result of a command, or the value of a global,
    /// that the simulator does not model.
    pub fn how_to_answer(&self, asked: Unanswered) -> String {
        let name = match asked {
            Unanswered::Command(name) => name.to_owned(),
            Unanswered::Global(id) => self.name_of(id),
        };
        format!("A scene can say what it gives. Add this line to its [answers]:\n  {name} = 0")
    }

    fn name_of(&self, id: FormId) -> String {
        match self.vanilla_forms().into_iter().find(|(_, form)| form.id == id) {
            Some((name, _)) => name,
            None => id.to_string(),
        }
    }
}
