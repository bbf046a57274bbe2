//! An error that keeps what went wrong apart from what to do about it.
//!
//! A terminal, the menu and a JSON report each show the remedy in their own way.

use std::path::PathBuf;

use super::text;

/// An error with its remedy. It displays as the message alone.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    pub message: String,
    pub remedy: Option<Remedy>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Advice that names no flag, such as "free some disk space".
    Text(String),
    /// The known name that is nearest to a misspelt one.
    DidYouMean(String),
    /// Something to add to the command. Only `cli` knows how the flag is spelled.
    Give(Flag),
    /// A command of rf-gen to run. Only `cli` knows how it is spelled, and which game it is for.
    Run(Task),
    /// Several remedies. Each becomes a sentence, in this order.
    Sentences(Vec<Remedy>),
}

/// What a command of rf-gen can do to end a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    Install(Box<Build>),
    /// Makes the zip for a mod manager.
    Package(Box<Build>),
    /// Repairs the save at this path.
    Repair(PathBuf),
}

/// How the mod is to be built. The default keeps the choices of the install that is there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Build {
    /// The name of a preset from which to start again.
    pub preset: Option<&'static str>,
    /// An INI from which to take the values.
    pub ini: Option<PathBuf>,
    /// Whether to build the plugin that has no scripts.
    pub is_settings_only: bool,
    /// The names of the game's settings to leave to other mods.
    pub left_to_others: Vec<String>,
    /// The names of the switches to turn off.
    pub turned_off: Vec<String>,
}

/// What a command needs to be told, so that it can go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flag {
    GameFolder,
    /// The folder that was given for the game is wrong.
    RightGameFolder,
    OneSetupOf(Vec<SetupFolder>),
    UserFolder,
    /// The folder that was given for the user is wrong.
    RightUserFolder,
    /// The folder of an instance of Mod Organizer 2.
    Instance,
    /// The folder that was given holds no instance.
    RightInstance,
    /// The instance that was given is for another game.
    AnotherInstance,
    /// The instance that has taken over the saves.
    InstanceWithSaves,
    /// This instance manages the game that was given, and may be what the player meant.
    InstanceInPlaceOfGame(PathBuf),
    /// The mod is not in the game's folder, and may be in an instance.
    InstanceIfUsed,
    OneProfileOf(Vec<String>),
    /// The build that has no scripts, for a game that cannot run OBSE.
    SettingsOnly,
    /// The code page of the game's names, when one of them may have been read wrongly.
    CodePage,
    DataFolder,
    Preset,
    ParentOfFeature,
    NewOutput,
    UndoOnTheSave,
}

/// The folder by which a user names one way to play the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SetupFolder {
    Game(PathBuf),
    /// An instance of Mod Organizer 2.
    Instance(PathBuf),
}

impl Failure {
    pub fn new(message: impl Into<String>, remedy: impl Into<Remedy>) -> Self {
        Self { message: message.into(), remedy: Some(remedy.into()) }
    }

    pub fn without_remedy(message: impl Into<String>) -> Self {
        Self { message: message.into(), remedy: None }
    }

    /// Joins the causes of `error` into one message, and takes the outermost remedy among them.
    pub fn of(error: &anyhow::Error) -> Self {
        let outermost = error.downcast_ref::<Self>();
        let remedy = outermost.and_then(|failure| failure.remedy.clone());
        Self { message: format!("{error:#}"), remedy }
    }

    /// Puts `place`, such as a file and a line, in front of the message.
    pub fn at(self, place: &str) -> Self {
        Self { message: format!("{place}: {}", self.message), remedy: self.remedy }
    }

    /// Returns the message and the remedy as one text, for a warning. A remedy that is about a flag
    /// is left out.
    pub fn in_words(&self) -> String {
        match self.remedy.as_ref().and_then(Remedy::in_words) {
            Some(advice) => format!("{}; {advice}", self.message),
            None => self.message.clone(),
        }
    }
}

impl Remedy {
    /// Proposes the candidate that `name` may be a misspelling of, if there is one.
    pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let nearest = text::nearest(name, candidates)?;
        Some(Self::DidYouMean(nearest.to_owned()))
    }

    /// Adds `next` as a further sentence.
    pub fn followed_by(self, next: impl Into<Self>) -> Self {
        Self::Sentences(vec![self, next.into()])
    }

    /// Returns the advice in words, or `None` if it is about a flag or a command.
    pub fn in_words(&self) -> Option<String> {
        match self {
            Self::Text(advice) => Some(advice.clone()),
            Self::DidYouMean(name) => Some(format!("did you mean `{name}`?")),
            Self::Give(_) | Self::Run(_) | Self::Sentences(_) => None,
        }
    }
}

impl From<&str> for Remedy {
    fn from(advice: &str) -> Self {
        Self::Text(advice.to_owned())
    }
}

impl From<String> for Remedy {
    fn from(advice: String) -> Self {
        Self::Text(advice)
    }
}

impl From<Flag> for Remedy {
    fn from(flag: Flag) -> Self {
        Self::Give(flag)
    }
}
