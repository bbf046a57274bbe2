//! Starts a script or a console line in a world, and deals with its failure as the game would.

use super::error::{ScriptLine, SimulationError};
use super::event::Fault;
use super::halt::Halt;
use super::linked::LinkedScript;
use super::run::{Host, Run};
use super::world::World;

/// A run that has ended early.
pub(super) struct HaltedRun {
    pub halt: Halt,
    /// The number of the statement at which the run ended.
    pub statement: usize,
}

impl World<'_> {
    /// Runs one line as the game's console does. A line that does not compile does nothing.
    pub fn console(&mut self, line: &str) -> Result<(), SimulationError> {
        let Some(linked) = self.program.console_lines.compile(line, self.program)? else {
            return Ok(());
        };
        self.run_block(&linked, 0, Host::Console { selected: None }, 0.0)
    }

    /// Runs each block of the script that has this type, unless an earlier fault made the game
    /// switch the script off.
    pub(super) fn run_blocks(
        &mut self,
        linked: &LinkedScript,
        block_type: u16,
        host: Host,
        seconds: f64,
    ) -> Result<(), SimulationError> {
        self.budget.spend(linked.blocks.len());
        for block in linked.blocks.iter().filter(|block| block.block_type == block_type) {
            if !self.session.switched_off_scripts.contains(&linked.script.name) {
                // The game also executes the `scn` and `begin` statements, so they are counted.
                self.statements_run += 2;
                self.run_block(linked, block.first_statement, host, seconds)?;
            }
        }
        Ok(())
    }

    /// Runs one block. A `Fault`, which the game would survive, is only recorded. Anything that the
    /// simulator does not model is returned as an error.
    fn run_block(
        &mut self,
        linked: &LinkedScript,
        first_statement: usize,
        host: Host,
        seconds: f64,
    ) -> Result<(), SimulationError> {
        let Err(halted) = self.execute(linked, first_statement, host, seconds) else {
            return Ok(());
        };
        let at = ScriptLine { script: linked.name(), statement: halted.statement };
        match halted.halt {
            // A console line is thrown away after it runs, so its fault harms nothing.
            Halt::Fault(_) if matches!(host, Host::Console { .. }) => Ok(()),
            Halt::Fault(fault) => {
                if matches!(fault, Fault::DividedByZero | Fault::Malformed) {
                    self.session.switched_off_scripts.insert(linked.script.name.clone());
                }
                self.note_fault(at, fault);
                Ok(())
            }
            Halt::Unmodelled(problem) => {
                Err(SimulationError::Stopped { at, problem: problem.into(), unanswered: None })
            }
            Halt::Unanswered(problem, asked) => Err(SimulationError::Stopped {
                at,
                problem: problem.into(),
                unanswered: Some(*asked),
            }),
        }
    }

    /// Runs one block, and leaves it to the caller to deal with an early end.
    pub(super) fn execute(
        &mut self,
        linked: &LinkedScript,
        first_statement: usize,
        host: Host,
        seconds: f64,
    ) -> Result<(), HaltedRun> {
        let mut run = Run::begin(self, linked, host, seconds);
        let result = run.execute(first_statement);
        let statement = run.position.current_statement();
        run.end();
        result.map_err(|halt| HaltedRun { halt, statement })
    }
}
