//! A setting's label becomes a string in the menu's script and in LINK's file.

use anyhow::{Result, bail};

use super::Templates;
use super::feature::Feature;
use super::templates::MANIFEST;
use crate::base::text::{excerpt, fits_game};

/// A string cannot hold a double quote. Earlier releases built such labels, so they are not refused.
pub fn replace_quotes(feature: &mut Feature) {
    let settings = feature.groups.iter_mut().flat_map(|group| &mut group.settings);
    for label in settings.filter_map(|setting| setting.label.as_mut()) {
        *label = label.replace('"', "'");
    }
}

pub fn check(templates: &Templates) -> Result<()> {
    if !templates.has_menu() {
        return Ok(());
    }
    for feature in &templates.features {
        for setting in feature.groups.iter().flat_map(|group| &group.settings) {
            let Some(fault) = setting.label.as_deref().and_then(fault) else { continue };
            let manifest = templates.files.get(&format!("{}{MANIFEST}", feature.folder));
            let place = manifest.map_or(&feature.folder, |file| &file.place);
            bail!("{place}: the label of `{}` {fault}", excerpt(&setting.name));
        }
    }
    Ok(())
}

fn fault(label: &str) -> Option<&'static str> {
    if label.contains(|letter: char| letter == ';' || (letter.is_control() && letter != '\t')) {
        Some("has a semicolon, a line break or a control character; leave it out")
    } else if label.replace("%%", "").contains('%') {
        Some("has a `%`, which the game takes for the place of a number; write `percent`")
    } else if !fits_game(label) {
        Some(
            "has a letter that the English game lacks; write it in English, and translate it in `languages`",
        )
    } else {
        None
    }
}
