//! Scenes: who is there, what happens, and what should come of it. `docs/scenes.md` has the format.
//!
//! A file is parsed (`file`), checked and compiled against one build of the mod (`case`), played
//! many times (`run`), and its runs are summed up (`results`).

mod answers;
mod case;
mod cast;
mod catalogue;
mod coded;
mod effects;
mod events;
mod file;
mod gauges;
mod measures;
mod random_person;
mod results;
mod run;
mod scope;
mod written;

use std::path::Path;

use anyhow::Result;

pub use self::catalogue::{all_scenes, own_scenes, scene_named, scene_names};
use self::coded::Coded;
pub use self::results::{Measure, Played, Trace};
use self::written::Written;
use super::build::Build;
use super::character::Character;
use super::character_file::Traits;
use super::document::Document;

/// Everyone stands for this long before second 0, so that the mod has started.
const SETTLING_SECONDS: f64 = 15.0;
const USUAL_FRAME_RATE: f64 = 20.0;

#[derive(Clone, Debug)]
pub struct Scene {
    pub name: String,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    Written(Box<Written>),
    Coded(&'static Coded),
}

/// What may differ from one playing of a scene to the next.
#[derive(Clone, Debug, Default)]
pub struct Staging {
    pub seed: u64,
    /// This character takes the place of the scene's player.
    pub player: Option<Character>,
    /// These go on top of whoever the player is.
    pub player_traits: Traits,
    /// This takes the place of the scene's own frames a second.
    pub frame_rate: Option<f64>,
    /// Each figure of the cast strays by up to this share.
    pub spread: f32,
    /// The expressions to follow through the first run.
    pub traces: Vec<String>,
}

impl Scene {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Self::parse(&name, Document::read(path)?)
    }

    pub fn parse(name: &str, document: Document) -> Result<Self> {
        let written = Written::parse(document)?;
        Ok(Self { name: name.to_owned(), source: Source::Written(Box::new(written)) })
    }

    /// Returns how many updates a file asks for, so that the fuzzer can pass over long ones.
    #[cfg(feature = "internals")]
    pub fn work(&self, staging: &Staging) -> Option<f64> {
        match &self.source {
            Source::Written(written) => Some(written.work(staging)),
            Source::Coded(_) => None,
        }
    }

    pub fn play(&self, build: &Build, staging: &Staging) -> Result<Played> {
        let mut played = match &self.source {
            Source::Written(written) => written.play(build, staging)?,
            Source::Coded(coded) => coded.play(build, staging)?,
        };
        played.name.clone_from(&self.name);
        Ok(played)
    }
}
