//! Looks up the names in a scene's expressions and console commands: actors, measures, and records
//! of the mod or the game.

use std::ops::Range;

use anyhow::Result;
use toml::Spanned;

use super::cast::Cast;
use super::file::{MeasureFile, NameList, Text};
use super::written::WrittenScene;
use crate::base::number::stored_size;
use crate::base::{Failure, FormId};
use crate::engine::{Expression, Line, Program, World};
use crate::script::code::Slot;
use crate::script::{Diagnostic, Form, FormKind, Forms};
use crate::simulate::document::Document;

/// Each measure is stored in a global, so that expressions can read it. The FormIDs of those
/// globals start here, above any that a plugin can have.
const FIRST_MEASURE_ID: u32 = 0xFF00_0100;

pub struct Scope<'s> {
    pub document: &'s Document,
    pub cast: &'s Cast,
    pub program: &'s Program,
    measures: &'s [Spanned<MeasureFile>],
    /// These are the records of Oblivion.esm that the mod's features declare for their scripts to
    /// use.
    vanilla: Vec<(String, Form)>,
}

/// Returns the global that holds the value of the measure at `index`.
pub fn global_of_measure(index: usize) -> FormId {
    FormId(FIRST_MEASURE_ID + stored_size(index))
}

impl<'s> Scope<'s> {
    /// Fails if a measure has a name that already means something else.
    pub fn new(
        scene: &'s WrittenScene,
        cast: &'s Cast,
        program: &'s Program,
        vanilla: Vec<(String, Form)>,
    ) -> Result<Self> {
        let scope = Self {
            document: &scene.document,
            cast,
            program,
            measures: &scene.file.measure,
            vanilla,
        };
        for (index, measure) in scope.measures.iter().enumerate() {
            scope.check_name_of_measure(&measure.get_ref().name, index)?;
        }
        Ok(scope)
    }

    fn check_name_of_measure(&self, name: &Text, index: usize) -> Result<()> {
        let text = name.get_ref();
        let problem = if self.record(text).is_some() {
            "a record has this name"
        } else if self.cast.position(text).is_some()
            || self.first_measure_named(text) != Some(index)
        {
            "an actor or an earlier measure has this name"
        } else {
            return Ok(());
        };
        Err(self.document.failure_at(name.span(), Failure::new(problem, "choose another")))
    }

    /// Returns the actor called `name`. An error marks `span` in the file.
    pub fn actor(&self, name: &str, span: Range<usize>) -> Result<usize> {
        self.cast.find(name).map_err(|failure| self.document.failure_at(span, failure))
    }

    /// Returns the actors that `who` lists, or only `main_actor` if there is no `who`.
    pub fn actors(&self, who: Option<&Spanned<NameList>>, main_actor: usize) -> Result<Vec<usize>> {
        let Some(who) = who else { return Ok(vec![main_actor]) };
        who.get_ref().names.iter().map(|name| self.actor(name, who.span())).collect()
    }

    /// Compiles a console line of the scene's file.
    pub fn line(&self, text: &Text) -> Result<Line> {
        Line::compile(text.get_ref(), self).map_err(|diagnostic| self.error_in(text, diagnostic))
    }

    /// Compiles an expression of the scene's file.
    pub fn expression(&self, text: &Text) -> Result<Expression> {
        Expression::compile(text.get_ref(), self)
            .map_err(|diagnostic| self.error_in(text, diagnostic))
    }

    /// Compiles an expression from the command line, so an error has no line of the file to show.
    pub fn typed_expression(&self, text: &str) -> Result<Expression, Failure> {
        Expression::compile(text, self).map_err(|diagnostic| diagnostic.failure)
    }

    fn error_in(&self, text: &Text, diagnostic: Diagnostic) -> anyhow::Error {
        let span = self.document.span_in_string(text, diagnostic.span.clone());
        self.document.error_at(span, diagnostic)
    }

    fn record(&self, editor_id: &str) -> Option<Form> {
        match self.vanilla.iter().find(|(name, _)| name.eq_ignore_ascii_case(editor_id)) {
            Some((_, form)) => Some(*form),
            None => self.program.form(editor_id),
        }
    }

    fn first_measure_named(&self, name: &str) -> Option<usize> {
        let mut names = self.measures.iter().map(|measure| measure.get_ref().name.get_ref());
        names.position(|known| known.eq_ignore_ascii_case(name))
    }
}

impl Forms for Scope<'_> {
    fn form(&self, editor_id: &str) -> Option<Form> {
        if let Some(actor) = self.cast.position(editor_id) {
            return Some(Form { id: World::id_of(actor), kind: FormKind::Reference });
        }
        if let Some(index) = self.first_measure_named(editor_id) {
            return Some(Form { id: global_of_measure(index), kind: FormKind::Global });
        }
        self.record(editor_id)
    }

    fn variable(&self, owner: &str, name: &str) -> Option<Slot> {
        self.program.variable(owner, name)
    }
}
