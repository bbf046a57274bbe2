//! The scenes that come with a build of the mod.

use anyhow::Result;

use super::coded::CODED;
use super::written::Written;
use super::{Scene, Source};
use crate::generate::{SceneText, built_in_scenes};
use crate::simulate::build::Build;
use crate::simulate::document::Document;

/// Programs that read the results of all scenes have always found these first, in this order.
const FIRST: [&str; 11] = [
    "follow", "chase", "ride", "duel", "brawl", "berserk", "revive", "laden", "knockout",
    "newgame", "cost",
];

/// Returns the scenes of the build's features, and those of our core whatever the build has.
pub fn all_scenes(build: &Build) -> Result<Vec<Scene>> {
    let mut texts = of_features(build);
    let of_core = built_in_scenes().into_iter().filter(|text| text.is_of_core);
    for text in of_core {
        if !texts.iter().any(|own| own.name == text.name) {
            texts.push(text);
        }
    }
    let mut scenes: Vec<Scene> = texts.iter().map(parse).collect::<Result<_>>()?;
    scenes.extend(coded());
    let place = |scene: &Scene| FIRST.iter().position(|name| *name == scene.name);
    scenes.sort_by_key(|scene| place(scene).unwrap_or(FIRST.len()));
    Ok(scenes)
}

/// Returns the scenes of the user's own features.
pub fn own_scenes(build: &Build) -> Result<Vec<Scene>> {
    of_features(build).iter().filter(|text| !text.is_built_in).map(parse).collect()
}

/// A user's scene comes before ours of the same name.
pub fn scene_named(build: &Build, name: &str) -> Result<Option<Scene>> {
    let mut texts = of_features(build);
    texts.sort_by_key(|text| text.is_built_in);
    texts.extend(built_in_scenes());
    match texts.iter().find(|text| text.name.eq_ignore_ascii_case(name)) {
        Some(text) => parse(text).map(Some),
        None => Ok(coded().find(|scene| scene.name.eq_ignore_ascii_case(name))),
    }
}

pub fn scene_names(build: &Build) -> Vec<String> {
    let texts = of_features(build).into_iter().chain(built_in_scenes());
    let mut names: Vec<String> = texts.map(|text| text.name).collect();
    names.extend(coded().map(|scene| scene.name));
    names.sort();
    names.dedup();
    names
}

fn of_features(build: &Build) -> Vec<SceneText> {
    match build {
        Build::Templates(templates, _) => templates.scenes(),
        Build::Folder(_) => Vec::new(),
    }
}

fn coded() -> impl Iterator<Item = Scene> {
    CODED.iter().map(|coded| Scene { name: coded.name.to_owned(), source: Source::Coded(coded) })
}

fn parse(text: &SceneText) -> Result<Scene> {
    let mut written = Written::parse(Document::new(&text.text, text.place.clone()))?;
    written.skips_unknown_settings = text.is_built_in && text.is_of_core;
    Ok(Scene { name: text.name.clone(), source: Source::Written(Box::new(written)) })
}
