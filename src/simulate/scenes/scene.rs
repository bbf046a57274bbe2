//! A scene that is ready to play, whether it comes from a TOML file or is written in Rust.

use std::path::Path;

use anyhow::Result;

use super::coded::CodedScene;
use super::results::SceneResult;
use super::staging::Staging;
use super::written::WrittenScene;
use super::{limits, playing};
use crate::simulate::build::Build;
use crate::simulate::document::Document;

#[derive(Clone, Debug)]
pub struct Scene {
    pub name: String,
    kind: SceneKind,
}

#[derive(Clone, Debug)]
enum SceneKind {
    Written(Box<WrittenScene>),
    Coded(&'static CodedScene),
}

impl Scene {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Self::parse(&name, Document::read(path)?)
    }

    pub fn parse(name: &str, document: Document) -> Result<Self> {
        Self::from_written(name, WrittenScene::parse(document)?)
    }

    /// Fails if the scene is past one of the limits.
    pub(super) fn from_written(name: &str, written: WrittenScene) -> Result<Self> {
        limits::check(&written)?;
        Ok(Self { name: name.to_owned(), kind: SceneKind::Written(Box::new(written)) })
    }

    pub(super) fn from_coded(coded: &'static CodedScene) -> Self {
        Self { name: coded.name.to_owned(), kind: SceneKind::Coded(coded) }
    }

    /// Estimates the work of playing a scene file, so that the fuzzer can skip slow ones. Returns
    /// `None` for a scene that is written in Rust.
    #[cfg(feature = "internals")]
    pub fn work(&self, staging: &Staging) -> Option<f64> {
        match &self.kind {
            SceneKind::Written(written) => Some(limits::work(written, staging)),
            SceneKind::Coded(_) => None,
        }
    }

    pub fn play(&self, build: &Build, staging: &Staging) -> Result<SceneResult> {
        let result = match &self.kind {
            SceneKind::Written(written) => playing::play_scene(written, build, staging)?,
            SceneKind::Coded(coded) => coded.play(build, staging)?,
        };
        Ok(SceneResult { name: self.name.clone(), ..result })
    }
}
