//! What the lines of a scene can name: the cast, the measures, and the mod's own records.

use std::ops::Range;

use anyhow::Result;
use toml::Spanned;

use super::cast::Cast;
use super::file::{self, Text};
use super::written::Written;
use crate::base::FormId;
use crate::base::number::stored_size;
use crate::engine::{Expression, Line, Program, World};
use crate::script::code::Slot;
use crate::script::{Diagnostic, Form, FormKind, Forms};

/// Each measure is a global to the scene's lines. No plugin can have these FormIDs.
const FIRST_MEASURE: u32 = 0xFF00_0100;

pub struct Names<'n> {
    pub scene: &'n Written,
    pub cast: &'n Cast,
    program: &'n Program,
    vanilla: Vec<(String, Form)>,
}

pub fn global_of_measure(index: usize) -> FormId {
    FormId(FIRST_MEASURE + stored_size(index))
}

impl<'n> Names<'n> {
    pub fn new(
        scene: &'n Written,
        cast: &'n Cast,
        program: &'n Program,
        vanilla: Vec<(String, Form)>,
    ) -> Result<Self> {
        let names = Self { scene, cast, program, vanilla };
        for (index, measure) in scene.file.measure.iter().enumerate() {
            let name = &measure.get_ref().name;
            if names.record(name.get_ref()).is_some() {
                let problem = "a record has this name; choose another";
                return Err(scene.document.fault(name.span(), problem));
            }
            let meaning = names.form(name.get_ref()).map(|form| form.id);
            if meaning != Some(global_of_measure(index)) {
                let problem = "an actor or an earlier measure has this name; choose another";
                return Err(scene.document.fault(name.span(), problem));
            }
        }
        Ok(names)
    }

    pub fn actor(&self, name: &str, span: Range<usize>) -> Result<usize> {
        self.cast.find(name).map_err(|problem| self.scene.document.fault(span, problem))
    }

    /// Returns those whom `who` names, or else `usual` alone.
    pub fn actors(&self, who: Option<&Spanned<file::Names>>, usual: usize) -> Result<Vec<usize>> {
        let Some(who) = who else { return Ok(vec![usual]) };
        who.get_ref().0.iter().map(|name| self.actor(name, who.span())).collect()
    }

    pub fn line(&self, text: &Text) -> Result<Line> {
        Line::compile(text.get_ref(), self).map_err(|fault| self.fault_in(text, fault))
    }

    pub fn expression(&self, text: &Text) -> Result<Expression> {
        Expression::compile(text.get_ref(), self).map_err(|fault| self.fault_in(text, fault))
    }

    fn fault_in(&self, text: &Text, fault: Diagnostic) -> anyhow::Error {
        self.scene.document.fault_in(text, fault.span.clone(), fault.to_string())
    }

    fn record(&self, editor_id: &str) -> Option<Form> {
        let vanilla = self.vanilla.iter().find(|(name, _)| name.eq_ignore_ascii_case(editor_id));
        vanilla.map(|(_, form)| *form).or_else(|| self.program.form(editor_id))
    }

    fn measure(&self, name: &str) -> Option<usize> {
        let mut names = self.scene.file.measure.iter().map(|measure| &measure.get_ref().name);
        names.position(|own| own.get_ref().eq_ignore_ascii_case(name))
    }
}

impl Forms for Names<'_> {
    fn form(&self, editor_id: &str) -> Option<Form> {
        if let Some(actor) = self.cast.position(editor_id) {
            return Some(Form { id: World::id_of(actor), kind: FormKind::Reference });
        }
        if let Some(index) = self.measure(editor_id) {
            return Some(Form { id: global_of_measure(index), kind: FormKind::Global });
        }
        self.record(editor_id)
    }

    fn variable(&self, owner: &str, name: &str) -> Option<Slot> {
        self.program.variable(owner, name)
    }
}
