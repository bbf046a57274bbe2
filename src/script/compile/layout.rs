//! Puts a script's statements together, and checks their order and nesting.
//!
//! It pairs each `begin` and each branch of an `if` with its end, and writes the distance between
//! the two into the statement, so that the game can jump over it.

use std::collections::HashSet;

use super::diagnostic::{Diagnostic, DiagnosticKind, Result};
use super::options::{SourceKind, Strictness};
use super::scanner::Word;
use crate::base::number::stored_size;
use crate::script::code::Statement::{self, Begin, Else, ElseIf, End, EndIf, If, ScriptName};
use crate::script::encode;

const DEEPEST_IF: usize = 10;
/// The game's editor has room for this much bytecode. `Strictness::Editor` allows twice as much,
/// because many published scripts were made with the Construction Set Extender, which does too.
const MAX_BYTECODE_BYTES: usize = 16_384 - 10;
/// The game has room for 512 bytes of one statement, after its opcode and size.
const LONGEST_STATEMENT: usize = 512 + 4;

/// A `begin` whose `end` has not come yet.
struct OpenBlock {
    /// The position of the `begin` in the list of statements.
    position: usize,
    /// The size of the bytecode up to the end of the `begin`.
    bytes_before_body: usize,
    /// This is reported if the `end` never comes.
    unclosed_error: Diagnostic,
}

/// An `if`, `elseif` or `else` whose end has not come yet.
struct OpenBranch {
    /// The position of its first line in the list of statements.
    position: usize,
    /// The value of [`Layout::counted_lines`] just after that line.
    count_before_body: usize,
    /// This is reported if the `endif` never comes.
    unclosed_error: Diagnostic,
}

/// What one statement adds to the bytecode.
pub struct StatementSize {
    /// Where the statement starts in the source.
    pub offset: usize,
    pub bytes: usize,
}

#[derive(Default)]
pub(super) struct Layout {
    strictness: Strictness,
    source_kind: SourceKind,
    statements: Vec<Statement>,
    pub sizes: Vec<StatementSize>,
    total_bytes: usize,
    /// The number of lines so far that count towards the length of a jump: every statement, and
    /// every declaration of a `ref`.
    counted_lines: usize,
    open_block: Option<OpenBlock>,
    /// The innermost branch is the last.
    open_branches: Vec<OpenBranch>,
    /// The names of the variables declared so far, in lower case.
    declared_names: HashSet<String>,
}

impl Layout {
    pub fn new(strictness: Strictness, source_kind: SourceKind) -> Self {
        Self { strictness, source_kind, ..Self::default() }
    }

    /// The editor counts the declaration of a `ref` in jumps, although it writes no bytes for it.
    pub fn count_ref_declaration(&mut self) {
        self.counted_lines += 1;
    }

    /// Refuses a variable that is declared twice, or after any statement but `scn`.
    pub fn check_declaration(&mut self, name: &Word) -> Result<()> {
        let is_new = self.declared_names.insert(name.text.to_ascii_lowercase());
        if !is_new {
            return Err(name.risky_code_error(format!("`{}` is declared twice", name.text)));
        }
        if self.statements.len() > 1 {
            let message = "declare variables at the top of the file, before any statement";
            return Err(name.risky_code_error(message));
        }
        Ok(())
    }

    /// Adds a statement even if it has an error, so that later lines are checked with the right
    /// nesting. `word` is the first word of its line.
    pub fn push(&mut self, statement: Statement, word: &Word) -> Result<()> {
        let bytes = encode::statement(&statement).len();
        let size_check = self.check_size(bytes, word);
        let order_check = self.check_order(&statement, word);

        self.total_bytes += bytes;
        self.sizes.push(StatementSize { offset: word.start, bytes });
        self.counted_lines += 1;
        let nesting_check = self.open_or_close(&statement, word);
        self.statements.push(statement);

        size_check?;
        order_check?;
        nesting_check
    }

    fn check_size(&self, bytes: usize, word: &Word) -> Result<()> {
        let limit =
            if self.strictness.is_strict() { MAX_BYTECODE_BYTES } else { 2 * MAX_BYTECODE_BYTES };
        // Only the statement that crosses the limit is reported.
        if self.total_bytes < limit && self.total_bytes + bytes >= limit {
            let message = format!("here the script passes the limit of {limit} compiled bytes");
            return Err(word.diagnostic(DiagnosticKind::Overflow, message));
        }
        if self.strictness.is_strict() && bytes > LONGEST_STATEMENT {
            let error = word.limit_error("this statement compiles to over 512 bytes");
            return Err(error.with_remedy("split it"));
        }
        Ok(())
    }

    fn check_order(&self, statement: &Statement, word: &Word) -> Result<()> {
        if *statement == ScriptName {
            if self.strictness.is_strict() && !self.statements.is_empty() {
                return Err(word.risky_code_error("the script already has a name"));
            }
            return Ok(());
        }
        if self.source_kind == SourceKind::ConsoleLine {
            return Ok(());
        }
        if self.statements.is_empty() {
            return Err(word.syntax_error("a script starts with `scn` and its name"));
        }
        let is_in_block = self.open_block.is_some() || matches!(statement, Begin { .. });
        if self.strictness.is_strict() && !is_in_block {
            return Err(word.risky_code_error("this stands outside any `begin` and `end`"));
        }
        Ok(())
    }

    fn open_or_close(&mut self, statement: &Statement, word: &Word) -> Result<()> {
        match statement {
            Begin { .. } => self.begin_block(word),
            End => self.end_block(word),
            If { .. } => self.begin_if(word),
            ElseIf { .. } | Else { .. } => self.switch_branch(word),
            EndIf => self.end_if(word),
            _ => Ok(()),
        }
    }

    fn begin_block(&mut self, word: &Word) -> Result<()> {
        let block = OpenBlock {
            position: self.statements.len(),
            bytes_before_body: self.total_bytes,
            unclosed_error: word.syntax_error(format!("this `{}` has no `end`", word.text)),
        };
        match self.open_block.replace(block) {
            Some(earlier_block) => Err(earlier_block.unclosed_error),
            None => Ok(()),
        }
    }

    fn end_block(&mut self, word: &Word) -> Result<()> {
        let Some(block) = self.open_block.take() else {
            return Err(word.syntax_error("this `end` has no `begin`"));
        };
        if let Some(Begin { length, .. }) = self.statements.get_mut(block.position) {
            *length = stored_size(self.total_bytes - block.bytes_before_body);
        }
        if let Some(innermost) = self.open_branches.pop() {
            self.open_branches.clear();
            return Err(innermost.unclosed_error);
        }
        Ok(())
    }

    fn begin_if(&mut self, word: &Word) -> Result<()> {
        self.open_branch(word);
        // Only the first `if` that is too deep is reported, and not those inside it.
        if self.open_branches.len() == DEEPEST_IF + 1 {
            return Err(word.limit_error(format!("`if` nests at most {DEEPEST_IF} deep")));
        }
        Ok(())
    }

    /// An `elseif` or `else` closes one branch and opens the next.
    fn switch_branch(&mut self, word: &Word) -> Result<()> {
        let previous = self.open_branches.pop();
        self.open_branch(word);
        let Some(previous) = previous else {
            return Err(word.syntax_error(format!("this `{}` has no `if`", word.text)));
        };
        self.fill_in_skip(&previous);
        let follows_else = matches!(self.statements.get(previous.position), Some(Else { .. }));
        if self.strictness.is_strict() && follows_else {
            return Err(word.risky_code_error("only `endif` can follow `else`"));
        }
        Ok(())
    }

    fn end_if(&mut self, word: &Word) -> Result<()> {
        if let Some(branch) = self.open_branches.pop() {
            self.fill_in_skip(&branch);
        } else if self.strictness.is_strict() {
            // Only strict mode refuses this, because the editor accepts a surplus `endif`.
            return Err(word.risky_code_error(format!("this `{}` has no `if`", word.text)));
        }
        Ok(())
    }

    fn open_branch(&mut self, word: &Word) {
        self.open_branches.push(OpenBranch {
            position: self.statements.len(),
            count_before_body: self.counted_lines,
            unclosed_error: word.syntax_error(format!("this `{}` has no `endif`", word.text)),
        });
    }

    /// Writes the length of a branch that has just ended into its first statement.
    fn fill_in_skip(&mut self, branch: &OpenBranch) {
        // The line that ends the branch has been counted, but is not skipped.
        let body_length = self.counted_lines - branch.count_before_body - 1;
        if let Some(If { skip, .. } | ElseIf { skip, .. } | Else { skip }) =
            self.statements.get_mut(branch.position)
        {
            *skip = u16::try_from(body_length).unwrap_or(u16::MAX);
        }
    }

    /// Returns the bytecode, or an error if a `begin` or `if` is still open, or the script is
    /// empty.
    pub fn finish(mut self) -> Result<Vec<u8>> {
        if let Some(block) = self.open_block {
            return Err(block.unclosed_error);
        }
        if let Some(branch) = self.open_branches.pop() {
            return Err(branch.unclosed_error);
        }
        if self.statements.is_empty() && self.source_kind == SourceKind::WholeScript {
            let error = Diagnostic::new(DiagnosticKind::Syntax, 0..0, "the script is empty");
            return Err(error.with_remedy("start it with `scn`"));
        }
        let mut bytecode = Vec::with_capacity(self.total_bytes);
        for statement in &self.statements {
            bytecode.extend(encode::statement(statement));
        }
        Ok(bytecode)
    }
}
