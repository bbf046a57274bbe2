//! A console line or an expression that is compiled once, and whose every failure is reported.

use super::SimulationError;
use super::interpreter::{Halt, Home};
use super::program::Code;
use super::world::World;
use crate::base::FormId;
use crate::script::code::Slot;
use crate::script::{self, Diagnostic, DiagnosticKind, Form, FormKind, Forms};

/// An expression is compiled as a `set` of this global, which no plugin can have.
const RESULT: (&str, FormId) = ("rfGenResult", FormId(0xFF00_0000));

pub struct Line(Code);

pub struct Expression(Line);

impl Line {
    pub fn compile(text: &str, forms: &dyn Forms) -> Result<Self, Diagnostic> {
        let whole_line =
            |message: String| Diagnostic::new(DiagnosticKind::Syntax, 0..text.len(), message);
        if text.contains(['\r', '\n']) {
            return Err(whole_line("this must be one line".to_owned()));
        }
        let script = script::compile_checked_line(text, forms).map_err(|faults| {
            faults.into_iter().next().unwrap_or_else(|| whole_line("this is no command".to_owned()))
        })?;
        Code::link(script).map(Self).map_err(|error| whole_line(error.to_string()))
    }
}

impl Expression {
    pub fn compile(text: &str, forms: &dyn Forms) -> Result<Self, Diagnostic> {
        let start = format!("set {} to ", RESULT.0);
        let line = Line::compile(&format!("{start}{text}"), &WithResult(forms));
        line.map(Self).map_err(|fault| {
            let in_text = |offset: usize| offset.saturating_sub(start.len());
            Diagnostic { span: in_text(fault.span.start)..in_text(fault.span.end), ..fault }
        })
    }
}

struct WithResult<'f>(&'f dyn Forms);

impl Forms for WithResult<'_> {
    fn form(&self, editor_id: &str) -> Option<Form> {
        let (name, id) = RESULT;
        if editor_id == name {
            Some(Form { id, kind: FormKind::Global })
        } else {
            self.0.form(editor_id)
        }
    }

    fn variable(&self, owner: &str, name: &str) -> Option<Slot> {
        self.0.variable(owner, name)
    }
}

impl World<'_> {
    /// A command that names no reference acts on `selected`, as it does in the console.
    pub fn run_line(&mut self, line: &Line, selected: usize) -> Result<(), SimulationError> {
        let home = Home::Console { selected: Some(selected) };
        match self.execute(&line.0, 0, home, 0.0) {
            Ok(()) => Ok(()),
            Err((Halt::Fault(fault), _)) => Err(SimulationError::Line(fault.to_string(), None)),
            Err((Halt::Unmodelled(problem), _)) => Err(SimulationError::Line(problem.into(), None)),
            Err((Halt::Unanswered(problem, asked), _)) => {
                Err(SimulationError::Line(problem.into(), Some(*asked)))
            }
        }
    }

    pub fn evaluate(
        &mut self,
        expression: &Expression,
        selected: usize,
    ) -> Result<f64, SimulationError> {
        let (_, result) = RESULT;
        self.set_global(result, 0.0);
        // Looking at the game is no part of what its scripts cost.
        let statements_run = self.statements_run;
        self.run_line(&expression.0, selected)?;
        self.statements_run = statements_run;
        Ok(self.global(result).map_or(0.0, |value| *value))
    }
}
