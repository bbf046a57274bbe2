//! A script that is ready for the interpreter: its bytecode is decoded, and its names looked up.

use super::error::SimulationError;
use super::expression::{Address, LinkedCall, LinkedExpression, Linker};
use crate::base::FormId;
use crate::base::number::{single, whole};
use crate::base::text::printable;
use crate::script::code::{Statement, Variable};
use crate::script::{self, Script};

pub(super) struct LinkedScript {
    pub script: Script,
    /// There is one of these for each statement of the bytecode.
    pub statements: Vec<LinkedStatement>,
    pub blocks: Vec<Block>,
}

/// The part of a script from a `begin` to its `end`.
pub(super) struct Block {
    /// One of the numbers in `script::blocks`.
    pub block_type: u16,
    /// The position of the statement after the `begin`.
    pub first_statement: usize,
}

/// In a branch, `skip` is the number of statements to jump over if the branch does not run.
#[repr(u8)]
pub(super) enum LinkedStatement {
    Set {
        target: Address,
        storage: Storage,
        value: LinkedExpression,
    },
    If {
        skip: usize,
        condition: LinkedExpression,
    },
    ElseIf {
        skip: usize,
        condition: LinkedExpression,
    },
    Else {
        skip: usize,
    },
    EndIf,
    Call(Box<LinkedCall>),
    /// This stands for `return`, `end`, `begin` and `scn`. The interpreter stops when it reaches
    /// any of them.
    Stop,
}

/// The type of number that a variable holds.
#[derive(Clone, Copy)]
pub(super) enum Storage {
    Double,
    Single,
    Integer,
}

impl LinkedScript {
    /// Links a script that can run in any world.
    pub fn new(script: Script) -> Result<Self, SimulationError> {
        Self::for_quests(script, &[])
    }

    /// Links a script for worlds that have exactly these quests, in this order. The script can then
    /// access their variables without a search.
    pub fn for_quests(script: Script, quests: &[FormId]) -> Result<Self, SimulationError> {
        let decoded = script::decode(&script.bytecode).map_err(|damage| {
            let problem = format!("is damaged: {damage}");
            SimulationError::Script { script: printable(&script.name), problem }
        })?;
        let linker = Linker { script: &script, quests };
        let mut statements = Vec::new();
        let mut blocks = Vec::new();
        for (_offset, statement) in decoded {
            if let Statement::Begin { block, .. } = statement {
                blocks.push(Block { block_type: block, first_statement: statements.len() + 1 });
            }
            statements.push(LinkedStatement::new(statement, &linker));
        }
        Ok(Self { script, statements, blocks })
    }

    /// Returns the script's name, to follow the words "the script" in a message. A line of an INI
    /// has no name, so for it the result is "in the INI".
    pub fn name(&self) -> String {
        if self.script.name.is_empty() {
            "in the INI".to_owned()
        } else {
            printable(&self.script.name)
        }
    }

    /// Returns where the variable `name` is in a list from [`Self::fresh_variables`].
    pub fn variable_position(&self, name: &str) -> Option<usize> {
        Some(self.script.local(name)?.slot.index.into())
    }

    /// Returns the initial values of the script's variables: a 0 for each index, up to the highest
    /// in use.
    pub fn fresh_variables(&self) -> Vec<f64> {
        let highest = self.script.locals.iter().map(|local| usize::from(local.slot.index)).max();
        vec![0.0; highest.unwrap_or(0) + 1]
    }
}

impl LinkedStatement {
    fn new(statement: Statement, linker: &Linker) -> Self {
        match statement {
            Statement::Set { target, value } => Self::Set {
                target: linker.address(target),
                storage: Storage::of(target),
                value: linker.expression(value),
            },
            Statement::If { skip, condition } => {
                Self::If { skip: skip.into(), condition: linker.expression(condition) }
            }
            Statement::ElseIf { skip, condition } => {
                Self::ElseIf { skip: skip.into(), condition: linker.expression(condition) }
            }
            Statement::Else { skip } => Self::Else { skip: skip.into() },
            Statement::EndIf => Self::EndIf,
            Statement::Call(call) => Self::Call(Box::new(LinkedCall::new(call))),
            Statement::ScriptName
            | Statement::Begin { .. }
            | Statement::End
            | Statement::Return => Self::Stop,
        }
    }
}

impl Storage {
    pub fn of(variable: Variable) -> Self {
        match variable {
            Variable::Global(_) => Self::Single,
            Variable::Local(slot) | Variable::Remote(_, slot) if slot.is_integer => Self::Integer,
            Variable::Local(_) | Variable::Remote(..) => Self::Double,
        }
    }

    /// Rounds `value` to what a variable of this type can hold.
    #[inline(always)]
    pub fn round(self, value: f64) -> f64 {
        match self {
            Self::Double => value,
            Self::Single => single(value).into(),
            Self::Integer => whole(value).into(),
        }
    }
}
