//! An expression, turned from the game's postfix tokens into operations on one running value.
//!
//! Which operands are whole numbers, and whether the tokens fit together, does not depend on any
//! value. So both are settled here, once, and not in every frame.

use super::program::LinkedCall;
use crate::base::FormId;
use crate::base::number::is_script_number;
use crate::script::code::{Operator, ReferenceIndex, Token, Variable};
use crate::script::{Reference, Script};

pub(super) struct LinkedExpression {
    /// They read the operands in the order of the tokens.
    pub operations: Box<[Operation]>,
    /// The number of tokens, by which the budget counts.
    pub work: usize,
}

pub(super) struct Operation {
    pub input: Input,
    pub action: Action,
    /// Whether the game works this out in whole numbers.
    pub is_integer: bool,
}

#[repr(u8)]
pub(super) enum Input {
    Number(f64),
    Own(u16),
    OfQuest {
        quest: usize,
        index: u16,
    },
    Other(Variable),
    Form(ReferenceIndex),
    Call(Box<LinkedCall>),
    /// The running value, whose place is taken by the value that was last set aside.
    Running,
    /// The game fails here, on text that is no number or on tokens that do not fit together.
    Malformed,
}

/// What becomes of the running value. An operator has it on the left, and the input on the right.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Start,
    SetAsideAndStart,
    /// Negation takes no input.
    Apply(Operator),
}

/// Where a variable is kept, as far as that is known before the script runs.
#[derive(Clone, Copy)]
pub(super) enum Address {
    Own(u16),
    OfQuest { quest: usize, index: u16 },
    Other(Variable),
}

/// Looks up what a script names.
pub(super) struct Linker<'l> {
    pub script: &'l Script,
    /// In the order of the world's quests. A quest that is not here is looked for at each use.
    pub quests: &'l [FormId],
}

impl Linker<'_> {
    pub fn address(&self, variable: Variable) -> Address {
        match variable {
            Variable::Local(slot) => Address::Own(slot.index),
            Variable::Remote(owner, slot) => match self.quest(owner) {
                Some(quest) => Address::OfQuest { quest, index: slot.index },
                None => Address::Other(variable),
            },
            Variable::Global(_) => Address::Other(variable),
        }
    }

    fn quest(&self, owner: ReferenceIndex) -> Option<usize> {
        let Reference::Form(id) = self.script.reference(owner)? else { return None };
        self.quests.iter().position(|quest| *quest == id)
    }

    pub fn expression(&self, tokens: Vec<Token>) -> LinkedExpression {
        let work = tokens.len();
        let mut draft = Draft::default();
        let fits = tokens.into_iter().all(|token| self.add(token, &mut draft).is_some());
        if !fits || draft.are_integers.len() != 1 {
            draft.start(Input::Malformed, false);
        }
        LinkedExpression { operations: draft.operations.into(), work }
    }

    /// Returns `None` for a token on which the game fails.
    fn add(&self, token: Token, draft: &mut Draft) -> Option<()> {
        match token {
            Token::Literal(text) => {
                let value = text.parse().ok().filter(|_| is_script_number(&text))?;
                draft.start(Input::Number(value), !text.contains('.'));
            }
            Token::Variable(variable) => draft.start(self.address(variable).into(), false),
            Token::Form(index) => draft.start(Input::Form(index), false),
            Token::Call(call) => draft.start(Input::Call(Box::new(call.into())), false),
            Token::Operator(Operator::Negate) => draft.negate()?,
            Token::Operator(operator) => draft.apply(operator)?,
        }
        Some(())
    }
}

#[derive(Default)]
struct Draft {
    operations: Vec<Operation>,
    /// For each value on the game's stack, whether it is a whole number. Whole literals and
    /// comparisons are. Variables and calls never are.
    are_integers: Vec<bool>,
}

impl Draft {
    fn start(&mut self, input: Input, is_integer: bool) {
        let is_first = self.are_integers.is_empty();
        let action = if is_first { Action::Start } else { Action::SetAsideAndStart };
        self.operations.push(Operation { input, action, is_integer });
        self.are_integers.push(is_integer);
    }

    fn negate(&mut self) -> Option<()> {
        let is_integer = *self.are_integers.last()?;
        let action = Action::Apply(Operator::Negate);
        self.operations.push(Operation { input: Input::Number(0.0), action, is_integer });
        Some(())
    }

    fn apply(&mut self, operator: Operator) -> Option<()> {
        use Operator::{Add, Divide, Multiply, Remainder, Subtract};
        let is_right_integer = self.are_integers.pop()?;
        let is_left_integer = self.are_integers.pop()?;
        let is_integer = is_left_integer && is_right_integer;
        let is_arithmetic = matches!(operator, Add | Subtract | Multiply | Divide | Remainder);
        self.are_integers.push(is_integer || !is_arithmetic);

        // With a lone operand on the right, nothing needs to be set aside.
        let lone = self.operations.pop_if(|last| last.action == Action::SetAsideAndStart);
        let input = lone.map_or(Input::Running, |operation| operation.input);
        self.operations.push(Operation { input, action: Action::Apply(operator), is_integer });
        Some(())
    }
}

impl From<Address> for Input {
    fn from(address: Address) -> Self {
        match address {
            Address::Own(index) => Self::Own(index),
            Address::OfQuest { quest, index } => Self::OfQuest { quest, index },
            Address::Other(variable) => Self::Other(variable),
        }
    }
}
