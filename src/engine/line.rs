//! Script code from a scene (a scripted run of the simulator): a line to run, or an expression to
//! evaluate.
//!
//! The game's console silently ignores a line that fails. Here every failure is returned as an
//! error, so that the scene's author sees it.

use super::error::SimulationError;
use super::halt::Halt;
use super::linked::LinkedScript;
use super::run::Host;
use super::world::World;
use crate::base::FormId;
use crate::script::code::Slot;
use crate::script::{self, Diagnostic, DiagnosticKind, Form, FormKind, Forms};

/// An expression is compiled as a line that sets a global of this name.
const RESULT_NAME: &str = "rfGenResult";
/// No plugin can have a record with this FormID.
const RESULT_ID: FormId = FormId(0xFF00_0000);

pub struct Line(LinkedScript);

pub struct Expression(Line);

impl Line {
    pub fn compile(text: &str, forms: &dyn Forms) -> Result<Self, Diagnostic> {
        let error_in_line =
            |message: &str| Diagnostic::new(DiagnosticKind::Syntax, 0..text.len(), message);
        if text.contains(['\r', '\n']) {
            return Err(error_in_line("this must be one line"));
        }
        let script = script::compile_checked_line(text, forms).map_err(|errors| {
            let first_error = errors.into_iter().next();
            first_error.unwrap_or_else(|| error_in_line("this is no command"))
        })?;
        let linked =
            LinkedScript::new(script).map_err(|error| error_in_line(&error.to_string()))?;
        Ok(Self(linked))
    }
}

impl Expression {
    pub fn compile(text: &str, forms: &dyn Forms) -> Result<Self, Diagnostic> {
        let prefix = format!("set {RESULT_NAME} to ");
        match Line::compile(&format!("{prefix}{text}"), &FormsWithResult(forms)) {
            Ok(line) => Ok(Self(line)),
            Err(error) => {
                // The error's span must be relative to `text`, which has no prefix.
                let start = error.span.start.saturating_sub(prefix.len());
                let end = error.span.end.saturating_sub(prefix.len());
                Err(Diagnostic { span: start..end, ..error })
            }
        }
    }
}

/// The caller's forms, and the global that receives an expression's result.
struct FormsWithResult<'f>(&'f dyn Forms);

impl Forms for FormsWithResult<'_> {
    fn form(&self, editor_id: &str) -> Option<Form> {
        if editor_id == RESULT_NAME {
            Some(Form { id: RESULT_ID, kind: FormKind::Global })
        } else {
            self.0.form(editor_id)
        }
    }

    fn variable(&self, owner: &str, name: &str) -> Option<Slot> {
        self.0.variable(owner, name)
    }
}

impl World<'_> {
    /// Runs a line. A command with no reference before it acts on the actor `selected`.
    pub fn run_line(&mut self, line: &Line, selected: usize) -> Result<(), SimulationError> {
        let host = Host::Console { selected: Some(selected) };
        let Err(halted) = self.execute(&line.0, 0, host, 0.0) else { return Ok(()) };
        Err(match halted.halt {
            Halt::Fault(fault) => SimulationError::Line(fault.to_string(), None),
            Halt::Unmodelled(problem) => SimulationError::Line(problem.into(), None),
            Halt::Unanswered(problem, asked) => SimulationError::Line(problem.into(), Some(*asked)),
        })
    }

    pub fn evaluate(
        &mut self,
        expression: &Expression,
        selected: usize,
    ) -> Result<f64, SimulationError> {
        self.set_global(RESULT_ID, 0.0);
        // The expression is not part of the plugin, so it is left out of the count of statements
        // run.
        let statements_run = self.statements_run;
        self.run_line(&expression.0, selected)?;
        self.statements_run = statements_run;
        Ok(self.global(RESULT_ID).copied().unwrap_or(0.0))
    }
}
