//! The scene files that features keep in their folder `scenes`. The simulator reads them.

use std::borrow::Cow;

use super::templates::{Files, Templates, built_in_files};

#[derive(Clone, Debug)]
pub struct SceneText {
    pub name: String,
    pub text: Cow<'static, str>,
    /// The file, as errors name it.
    pub place: String,
    pub is_built_in: bool,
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
        let Some((feature, inside)) = path.split_once('/') else { continue };
        let name = inside.strip_prefix("scenes/").and_then(|name| name.strip_suffix(".toml"));
        scenes.extend(name.map(|name| SceneText {
            name: name.to_owned(),
            text: file.text.clone(),
            place: file.place.clone(),
            is_built_in: matches!(file.text, Cow::Borrowed(_)),
            is_of_core: feature == "core",
        }));
    }
    scenes
}
