//! Lists and finds the scenes that come with the mod's features, both built-in and the user's.

use anyhow::Result;

use super::coded::CODED_SCENES;
use super::scene::Scene;
use super::written::WrittenScene;
use crate::generate::{SceneText, built_in_scenes};
use crate::simulate::build::Build;
use crate::simulate::document::Document;

/// These scenes are listed first, in this order, because programs that read the JSON may rely on
/// the order.
const FIRST_SCENES: [&str; 11] = [
    "follow", "chase", "ride", "duel", "brawl", "berserk", "revive", "laden", "knockout",
    "newgame", "cost",
];

/// Returns the scenes of the build's features. The built-in scenes of `core`, the feature that is
/// always on, are included even if the user has replaced it.
pub fn all_scenes(build: &Build) -> Result<Vec<Scene>> {
    let mut texts = texts_of_features(build);
    for built_in in built_in_scenes() {
        let is_listed = texts.iter().any(|text| text.name == built_in.name);
        if built_in.is_of_core && !is_listed {
            texts.push(built_in);
        }
    }
    let mut scenes: Vec<Scene> = texts.iter().map(parse).collect::<Result<_>>()?;
    scenes.extend(coded_scenes());
    scenes.sort_by_key(|scene| {
        let position = FIRST_SCENES.iter().position(|name| *name == scene.name);
        position.unwrap_or(FIRST_SCENES.len())
    });
    Ok(scenes)
}

/// Returns the scenes of the user's own features.
pub fn own_scenes(build: &Build) -> Result<Vec<Scene>> {
    texts_of_features(build).iter().filter(|text| !text.is_built_in).map(parse).collect()
}

/// Returns the scene called `name`. A user's scene hides a built-in one of the same name.
pub fn scene_named(build: &Build, name: &str) -> Result<Option<Scene>> {
    let mut texts = texts_of_features(build);
    // `false` sorts first, which puts the user's scenes at the front.
    texts.sort_by_key(|text| text.is_built_in);
    texts.extend(built_in_scenes());
    if let Some(text) = texts.iter().find(|text| text.name.eq_ignore_ascii_case(name)) {
        return Ok(Some(parse(text)?));
    }
    Ok(coded_scenes().find(|scene| scene.name.eq_ignore_ascii_case(name)))
}

/// Returns each name that `scene_named` knows, in alphabetical order.
pub fn scene_names(build: &Build) -> Vec<String> {
    let texts = texts_of_features(build).into_iter().chain(built_in_scenes());
    let mut names: Vec<String> = texts.map(|text| text.name).collect();
    names.extend(coded_scenes().map(|scene| scene.name));
    names.sort();
    names.dedup();
    names
}

fn texts_of_features(build: &Build) -> Vec<SceneText> {
    match build {
        Build::Templates(templates, _) => templates.scenes(),
        Build::Folder(_) => Vec::new(),
    }
}

fn coded_scenes() -> impl Iterator<Item = Scene> {
    CODED_SCENES.iter().map(Scene::from_coded)
}

fn parse(text: &SceneText) -> Result<Scene> {
    let mut written = WrittenScene::parse(Document::new(&text.text, text.place.clone()))?;
    written.skips_unknown_settings = text.is_built_in && text.is_of_core;
    Scene::from_written(&text.name, written)
}
