//! The shape of a script: which statement closes which, and the distances between them.

use std::collections::HashSet;

use super::DiagnosticKind::{Limit, Overflow, Syntax};
use super::scanner::Word;
use super::{Diagnostic, Result, Strictness};
use crate::base::number::stored_size;
use crate::script::code::Statement::{self, Begin, Else, ElseIf, End, EndIf, If, ScriptName};
use crate::script::encode;

const DEEPEST_IF: usize = 10;
/// The editor's buffer for bytecode, less its margin. The Construction Set Extender doubles it.
const MOST_BYTES: usize = 16_384 - 10;
/// The game's buffer for one statement, with the 4 bytes before its payload.
const LONGEST_STATEMENT: usize = 512 + 4;

/// A `begin` or a branch that awaits its end.
struct Open {
    position: usize,
    /// The bytes (for a block) or statements (for a branch) up to and including it.
    distance: usize,
    never_closed: Diagnostic,
}

/// What one statement adds to the bytecode.
pub struct StatementSize {
    /// Where it starts in the source.
    pub offset: usize,
    pub bytes: usize,
}

#[derive(Default)]
pub struct Layout {
    strictness: Strictness,
    is_console: bool,
    statements: Vec<Statement>,
    pub sizes: Vec<StatementSize>,
    bytes: usize,
    /// Statements as the editor counts them for jumps.
    counted: usize,
    block: Option<Open>,
    branches: Vec<Open>,
    declared: HashSet<String>,
}

impl Layout {
    pub fn new(strictness: Strictness, is_console: bool) -> Self {
        Self { strictness, is_console, ..Self::default() }
    }

    pub fn declare(&mut self, name: &Word, is_reference: bool) -> Result<()> {
        // The editor counts a `ref` line in jumps, although it emits nothing.
        self.counted += usize::from(is_reference);
        let is_new = self.declared.insert(name.text.to_ascii_lowercase());
        self.strictness.forbid(!is_new, name, format_args!("`{}` is declared twice", name.text))?;
        let why = "declare variables at the top of the file, before any statement";
        self.strictness.forbid(self.statements.len() > 1, name, why)
    }

    pub fn push(&mut self, statement: Statement, at: &Word) -> Result<()> {
        let size = encode::statement(&statement).len();
        let is_safe = self.strictness == Strictness::Safe;
        let most = if is_safe { MOST_BYTES } else { 2 * MOST_BYTES };
        let overflows = self.bytes < most && self.bytes + size >= most;
        self.bytes += size;
        self.sizes.push(StatementSize { offset: at.start, bytes: size });
        self.counted += 1;
        let order = self.check_order(&statement, at);
        let nesting = self.nest(&statement, at);
        self.statements.push(statement);
        let why = format_args!("here the script passes the limit of {most} compiled bytes");
        at.refuse_if(overflows, Overflow, why)?;
        let why = "this statement compiles to over 512 bytes; split it";
        at.refuse_if(is_safe && size > LONGEST_STATEMENT, Limit, why)?;
        order.and(nesting)
    }

    fn check_order(&self, statement: &Statement, at: &Word) -> Result<()> {
        let is_name = *statement == ScriptName;
        let is_loose = self.block.is_none() && !is_name && !matches!(statement, Begin { .. });
        let is_first = self.statements.is_empty();
        let is_nameless = is_first && !is_name && !self.is_console;
        at.refuse_if(is_nameless, Syntax, "a script starts with `scn` and its name")?;
        self.strictness.forbid(is_name && !is_first, at, "the script already has a name")?;
        self.strictness.forbid(
            is_loose && !self.is_console,
            at,
            "this stands outside any `begin` and `end`",
        )
    }

    fn nest(&mut self, statement: &Statement, at: &Word) -> Result<()> {
        let position = self.statements.len();
        let open = |distance: usize, closer: &str| Open {
            position,
            distance,
            never_closed: at.fault(format!("this `{}` has no `{closer}`", at.text)),
        };
        match statement {
            Begin { .. } => self
                .block
                .replace(open(self.bytes, "end"))
                .map_or(Ok(()), |it| Err(it.never_closed)),
            End => self.close_block(at),
            If { .. } => {
                self.branches.push(open(self.counted, "endif"));
                let why = format_args!("`if` nests at most {DEEPEST_IF} deep");
                at.refuse_if(self.branches.len() == DEEPEST_IF + 1, Limit, why)
            }
            ElseIf { .. } | Else { .. } => {
                let closed = self.close_branch(at, true);
                self.branches.push(open(self.counted, "endif"));
                closed
            }
            EndIf => self.close_branch(at, false),
            _ => Ok(()),
        }
    }

    fn close_block(&mut self, at: &Word) -> Result<()> {
        let open = self.block.take().ok_or_else(|| at.fault("this `end` has no `begin`"))?;
        if let Some(Begin { length, .. }) = self.statements.get_mut(open.position) {
            *length = stored_size(self.bytes - open.distance);
        }
        std::mem::take(&mut self.branches).pop().map_or(Ok(()), |branch| Err(branch.never_closed))
    }

    fn close_branch(&mut self, at: &Word, another_follows: bool) -> Result<()> {
        let Some(open) = self.branches.pop() else {
            let why = format_args!("this `{}` has no `if`", at.text);
            at.refuse_if(another_follows, Syntax, why)?;
            // The editor compiles a surplus `endif`.
            return self.strictness.forbid(true, at, why);
        };
        let between = u16::try_from(self.counted - open.distance - 1).unwrap_or(u16::MAX);
        let mut branch = self.statements.get_mut(open.position);
        if let Some(If { skip, .. } | ElseIf { skip, .. } | Else { skip }) = &mut branch {
            *skip = between;
        }
        let follows_else = another_follows && matches!(branch, Some(Else { .. }));
        self.strictness.forbid(follows_else, at, "only `endif` can follow `else`")
    }

    pub fn finish(mut self) -> Result<Vec<u8>> {
        if let Some(open) = self.block.or(self.branches.pop()) {
            return Err(open.never_closed);
        } else if self.statements.is_empty() && !self.is_console {
            let message = "the script is empty; start it with `scn`".into();
            return Err(Diagnostic { kind: Syntax, span: 0..0, message });
        }
        Ok(Vec::from_iter(self.statements.iter().map(encode::statement)).concat())
    }
}
