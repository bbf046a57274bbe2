//! Compiles the lines that the game's console runs, and caches the results.
//!
//! Every simulated game runs the same INI line by line, so the cache saves compiling each line
//! again.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::error::SimulationError;
use super::linked::LinkedScript;
use crate::script::{self, Forms};

// These limits keep the cache small, whatever a batch file holds. A line that is not cached is
// compiled at each use.
const MOST_LINES_KEPT: usize = 2000;
const LONGEST_LINE_KEPT: usize = 256;

/// `None` stands for a line that does not compile.
type CompiledLine = Option<Arc<LinkedScript>>;

#[derive(Default)]
pub(super) struct LineCache(Mutex<HashMap<String, CompiledLine>>);

impl LineCache {
    pub fn compile(&self, line: &str, forms: &dyn Forms) -> Result<CompiledLine, SimulationError> {
        if let Some(known) = self.lock().get(line) {
            return Ok(known.clone());
        }
        let compiled = match script::compile_console_line(line, forms) {
            Ok(script) => Some(Arc::new(LinkedScript::new(script)?)),
            Err(_) => None,
        };
        let mut lines = self.lock();
        if lines.len() < MOST_LINES_KEPT && line.len() <= LONGEST_LINE_KEPT {
            lines.insert(line.to_owned(), compiled.clone());
        }
        Ok(compiled)
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<String, CompiledLine>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
