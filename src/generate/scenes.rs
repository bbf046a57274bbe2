//! Finds the scene files that features keep in their folder `scenes`. A scene describes a situation
//! for the simulator to play, and the results to expect.

use std::borrow::Cow;

use super::file::{FileOrigin, Files, built_in_files};
use super::names::CORE;
use super::templates::Templates;

/// A scene file that has not been parsed yet.
#[derive(Clone, Debug)]
pub struct SceneText {
    pub name: String,
    pub text: Cow<'static, str>,
    /// The file's path, as error messages show it.
    pub place: String,
    pub is_built_in: bool,
    /// Whether the scene belongs to `core`, the feature that is always on.
    pub is_of_core: bool,
}

impl Templates {
    pub fn scenes(&self) -> Vec<SceneText> {
        scenes_in(&self.files)
    }
}

pub fn built_in_scenes() -> Vec<SceneText> {
    scenes_in(&built_in_files(""))
}

fn scenes_in(files: &Files) -> Vec<SceneText> {
    let mut scenes = Vec::new();
    for (path, file) in files {
        if let Some((feature, path_in_feature)) = path.split_once('/')
            && let Some(file_name) = path_in_feature.strip_prefix("scenes/")
            && let Some(name) = file_name.strip_suffix(".toml")
        {
            scenes.push(SceneText {
                name: name.to_owned(),
                text: file.text.clone(),
                place: file.place.clone(),
                is_built_in: file.origin == FileOrigin::BuiltIn,
                is_of_core: feature == CORE,
            });
        }
    }
    scenes
}
