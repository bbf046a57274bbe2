//! A scene that comes from a TOML file, and its variants: one for each `[[case]]` in the file.

use anyhow::Result;
use toml::{Spanned, Value};

use super::file::{CaseFile, EventFile, SceneFile, Text};
use super::staging::{Staging, USUAL_FRAME_RATE};
use crate::simulate::document::{Document, Entries, in_file_order};

#[derive(Clone, Debug)]
pub struct WrittenScene {
    pub document: Document,
    pub file: SceneFile,
    /// This is true for the built-in scenes of `core`, the feature that is always on. They are also
    /// played on users' builds of the mod, which may lack some of the settings that the scenes set.
    pub skips_unknown_settings: bool,
}

/// The scene with one of its cases applied. A case overrides some of the scene's keys, and extends
/// others.
#[derive(Clone, Copy)]
pub struct Variant<'s> {
    pub scene: &'s WrittenScene,
    /// This is `None` for a scene without cases.
    case: Option<&'s CaseFile>,
    /// The case's number, from 1.
    number: usize,
}

impl WrittenScene {
    pub fn parse(document: Document) -> Result<Self> {
        let file = document.parse()?;
        Ok(Self { document, file, skips_unknown_settings: false })
    }

    /// Returns a variant for each case. A scene without cases has one variant.
    pub fn variants(&self) -> Vec<Variant<'_>> {
        if self.file.case.is_empty() {
            return vec![Variant { scene: self, case: None, number: 1 }];
        }
        let mut variants = Vec::new();
        for (index, case) in self.file.case.iter().enumerate() {
            variants.push(Variant { scene: self, case: Some(case.get_ref()), number: index + 1 });
        }
        variants
    }
}

impl<'s> Variant<'s> {
    /// Returns the case's name, or else its number. Returns `None` for a scene without cases.
    pub fn name(&self) -> Option<String> {
        let case = self.case?;
        Some(case.name.clone().unwrap_or_else(|| self.number.to_string()))
    }

    pub fn seconds(&self) -> f64 {
        let of_case = self.case.and_then(|case| case.seconds.as_ref());
        *of_case.unwrap_or(&self.scene.file.seconds).get_ref()
    }

    pub fn runs(&self) -> u32 {
        let of_case = self.case.and_then(|case| case.runs.as_ref());
        match of_case.or(self.scene.file.runs.as_ref()) {
            Some(runs) => *runs.get_ref(),
            None => 1,
        }
    }

    pub fn frame_rate(&self, staging: &Staging) -> f64 {
        if let Some(frame_rate) = staging.frame_rate {
            return frame_rate;
        }
        let of_case = self.case.and_then(|case| case.frames_per_second.as_ref());
        match of_case.or(self.scene.file.frames_per_second.as_ref()) {
            Some(frame_rate) => *frame_rate.get_ref(),
            None => USUAL_FRAME_RATE,
        }
    }

    /// Returns the name of the default actor for events and measures.
    pub fn who(&self) -> Option<&'s Text> {
        let of_case = self.case.and_then(|case| case.who.as_ref());
        of_case.or(self.scene.file.who.as_ref())
    }

    pub fn has_own_settings(&self) -> bool {
        self.case.is_some_and(|case| !case.settings.is_empty())
    }

    /// Returns the scene's settings and then the case's, each as a name and a value.
    pub fn settings(&self) -> Vec<(&'s Text, &'s Spanned<Value>)> {
        let mut settings = in_file_order(&self.scene.file.settings);
        if let Some(case) = self.case {
            settings.extend(in_file_order(&case.settings));
        }
        settings
    }

    /// Returns the scene's roles and then the case's, each as a name and its keys. A name appears
    /// twice if the case changes a role of the scene.
    pub fn cast(&self) -> Vec<(&'s Text, &'s Entries)> {
        let mut cast = in_file_order(&self.scene.file.cast);
        if let Some(case) = self.case {
            cast.extend(in_file_order(&case.cast));
        }
        cast
    }

    /// Returns the scene's `[answers]` and then the case's. They set the results of script
    /// commands.
    pub fn answers(&self) -> Vec<&'s Entries> {
        let mut answers = vec![&self.scene.file.answers];
        if let Some(case) = self.case {
            answers.push(&case.answers);
        }
        answers
    }

    /// Returns the scene's events, and then the case's.
    pub fn events(&self) -> Vec<&'s Spanned<EventFile>> {
        let mut events: Vec<_> = self.scene.file.at.iter().collect();
        if let Some(case) = self.case {
            events.extend(&case.at);
        }
        events
    }
}
