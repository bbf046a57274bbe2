//! Console lines, each compiled once for all the worlds of a program.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::SimulationError;
use super::program::{Code, Program};
use crate::script;

/// These keep the memory small, whatever a batch file holds. Other lines are compiled at each use.
const MOST_LINES_KEPT: usize = 2000;
const LONGEST_LINE_KEPT: usize = 256;

/// `None` stands for a line that does not compile.
type Lines = HashMap<String, Option<Arc<Code>>>;

#[derive(Default)]
pub(super) struct CompiledLines(Mutex<Lines>);

impl CompiledLines {
    fn lock(&self) -> MutexGuard<'_, Lines> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Program {
    /// Returns `None` for a line that does not compile.
    pub(super) fn console_line(&self, line: &str) -> Result<Option<Arc<Code>>, SimulationError> {
        if let Some(known) = self.compiled_lines.lock().get(line) {
            return Ok(known.clone());
        }
        let code = match script::compile_console_line(line, self) {
            Ok(script) => Some(Arc::new(Code::link(script)?)),
            Err(_) => None,
        };
        let mut lines = self.compiled_lines.lock();
        if lines.len() < MOST_LINES_KEPT && line.len() <= LONGEST_LINE_KEPT {
            lines.insert(line.to_owned(), code.clone());
        }
        Ok(code)
    }
}
