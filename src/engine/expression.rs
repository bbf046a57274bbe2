//! Prepares an expression so that the interpreter can evaluate it quickly.
//!
//! The game stores postfix tokens, and evaluates them with a stack. Here they become operations on
//! one accumulator, so that the stack is seldom needed. `a * (b + c)` becomes:
//!
//! 1. Start with `a`.
//! 2. Push the accumulator on the stack, and start with `b`.
//! 3. Add `c`.
//! 4. Pop the stack, and multiply that value by the accumulator.
//!
//! Which operands are integers, and whether the expression is well formed, do not depend on any
//! value. So both are decided here, once, and not in every frame.

use super::event::Fault;
use crate::base::FormId;
use crate::base::number::is_script_number;
use crate::script::code::{Call, Operator, ReferenceIndex, Token, Variable};
use crate::script::{Reference, Script, commands};

pub(super) struct LinkedExpression {
    /// The operations read the operands in the order of the tokens.
    pub operations: Box<[Operation]>,
    /// The units of work that one evaluation costs: one for each token.
    pub work: usize,
}

pub(super) struct Operation {
    pub input: Input,
    pub action: Action,
    /// Whether the game computes this operation with integers.
    pub is_integer: bool,
}

/// Where an operation gets its operand.
#[repr(u8)]
pub(super) enum Input {
    Number(f64),
    // The next three variants repeat those of `Address`, so that the interpreter needs only one
    // `match`.
    Own(u16),
    OfQuest {
        quest: usize,
        index: u16,
    },
    Other(Variable),
    Form(ReferenceIndex),
    Call(Box<LinkedCall>),
    /// The operand is the accumulator's value. The accumulator is then refilled by popping the
    /// stack.
    Accumulator,
    /// The game fails here, because a literal is not a number, or because operands and operators do
    /// not match up.
    Malformed,
}

/// What an operation does with its input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    /// The input is stored in the accumulator.
    Start,
    /// The accumulator is pushed on the stack, and the input replaces it.
    PushAndStart,
    /// The accumulator is the left operand, and the input is the right. Negation ignores the input.
    Apply(Operator),
}

/// Where a variable is kept, as far as that is known before the script runs.
#[derive(Clone, Copy)]
pub(super) enum Address {
    /// One of the script's own variables, by its index.
    Own(u16),
    /// A variable of the quest at this position in `World::quests`.
    OfQuest { quest: usize, index: u16 },
    /// A variable that must be looked up at each use.
    Other(Variable),
}

/// A call, with the facts about its command that the interpreter needs.
pub(super) struct LinkedCall {
    pub call: Call,
    pub name: &'static str,
    /// The first OBSE release that has the command.
    pub obse_version: u8,
}

impl LinkedCall {
    pub fn new(call: Call) -> Self {
        match commands::by_opcode(call.opcode) {
            Some(command) => Self { call, name: command.name, obse_version: command.obse_version },
            None => Self { call, name: "a third party's command", obse_version: 0 },
        }
    }

    pub fn too_new_fault(&self) -> Fault {
        Fault::CommandTooNew { command: self.name, version: self.obse_version }
    }
}

/// Looks up the variables and commands that one script names.
pub(super) struct Linker<'l> {
    pub script: &'l Script,
    /// The FormIDs of `World::quests`, in order. Any other quest is looked up at each use.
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
        let mut builder = Builder::default();
        if self.add_all(tokens, &mut builder).is_err() {
            builder.push_operand(Input::Malformed, NumberType::Float);
        }
        LinkedExpression { operations: builder.operations.into(), work }
    }

    /// Stops at the first token on which the game fails. The operations before it still run.
    fn add_all(&self, tokens: Vec<Token>, builder: &mut Builder) -> Result<(), Malformed> {
        for token in tokens {
            match token {
                Token::Literal(text) => builder.push_literal(&text)?,
                Token::Variable(variable) => {
                    builder.push_operand(self.address(variable).into(), NumberType::Float);
                }
                Token::Form(index) => builder.push_operand(Input::Form(index), NumberType::Float),
                Token::Call(call) => {
                    let input = Input::Call(Box::new(LinkedCall::new(call)));
                    builder.push_operand(input, NumberType::Float);
                }
                Token::Operator(Operator::Negate) => builder.negate()?,
                Token::Operator(operator) => builder.apply(operator)?,
            }
        }
        // A well-formed expression leaves exactly one value.
        if builder.stack_types.len() == 1 { Ok(()) } else { Err(Malformed) }
    }
}

/// The game cannot evaluate the expression.
struct Malformed;

/// To the game, whole literals and the results of comparisons are integers. Variables and the
/// results of commands never are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NumberType {
    Integer,
    Float,
}

#[derive(Default)]
struct Builder {
    operations: Vec<Operation>,
    /// The type of each value that would now be on the game's stack.
    stack_types: Vec<NumberType>,
}

impl Builder {
    fn push_literal(&mut self, text: &str) -> Result<(), Malformed> {
        if !is_script_number(text) {
            return Err(Malformed);
        }
        let value = text.parse().map_err(|_| Malformed)?;
        let number_type = if text.contains('.') { NumberType::Float } else { NumberType::Integer };
        self.push_operand(Input::Number(value), number_type);
        Ok(())
    }

    fn push_operand(&mut self, input: Input, number_type: NumberType) {
        let is_first = self.stack_types.is_empty();
        let action = if is_first { Action::Start } else { Action::PushAndStart };
        let is_integer = number_type == NumberType::Integer;
        self.operations.push(Operation { input, action, is_integer });
        self.stack_types.push(number_type);
    }

    fn negate(&mut self) -> Result<(), Malformed> {
        let is_integer = *self.stack_types.last().ok_or(Malformed)? == NumberType::Integer;
        let action = Action::Apply(Operator::Negate);
        self.operations.push(Operation { input: Input::Number(0.0), action, is_integer });
        Ok(())
    }

    fn apply(&mut self, operator: Operator) -> Result<(), Malformed> {
        let right = self.stack_types.pop().ok_or(Malformed)?;
        let left = self.stack_types.pop().ok_or(Malformed)?;
        let is_integer = left == NumberType::Integer && right == NumberType::Integer;
        if is_integer || operator.gives_truth_value() {
            self.stack_types.push(NumberType::Integer);
        } else {
            self.stack_types.push(NumberType::Float);
        }

        // If the right side is a single operand, it can be the input, and nothing is pushed.
        let input = match self.operations.pop_if(|last| last.action == Action::PushAndStart) {
            Some(single_operand) => single_operand.input,
            None => Input::Accumulator,
        };
        self.operations.push(Operation { input, action: Action::Apply(operator), is_integer });
        Ok(())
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::ScriptKind;

    /// Links postfix text, and describes each operation.
    fn linked(postfix: &str) -> Vec<String> {
        let script = Script {
            name: String::new(),
            kind: ScriptKind::Quest,
            source: String::new(),
            bytecode: Vec::new(),
            locals: Vec::new(),
            references: Vec::new(),
        };
        let token = |word: &str| match Operator::at_start_of(word.as_bytes()) {
            Some(operator) => Token::Operator(operator),
            None => Token::Literal(word.to_owned()),
        };
        let tokens = postfix.split_whitespace().map(token).collect();
        let expression = Linker { script: &script, quests: &[] }.expression(tokens);
        expression.operations.iter().map(described).collect()
    }

    fn described(operation: &Operation) -> String {
        let input = match operation.input {
            Input::Number(number) => number.to_string(),
            Input::Accumulator => "accumulator".to_owned(),
            Input::Malformed => return "fail".to_owned(),
            _ => unreachable!("the tests use only literals"),
        };
        match operation.action {
            Action::Start => format!("start {input}"),
            Action::PushAndStart => format!("push, start {input}"),
            Action::Apply(operator) => format!("{} {input}", operator.symbol()),
        }
    }

    #[test]
    fn a_value_is_pushed_only_for_a_right_side_of_several_tokens() {
        assert_eq!(linked("1 2 + 3 *"), ["start 1", "+ 2", "* 3"]);
        assert_eq!(linked("1 2 3 + *"), ["start 1", "push, start 2", "+ 3", "* accumulator"]);
    }

    #[test]
    fn a_malformed_expression_fails_after_its_well_formed_part() {
        assert_eq!(linked(""), ["fail"]);
        assert_eq!(linked("~"), ["fail"]);
        assert_eq!(linked("1 + 2"), ["start 1", "fail"]);
        assert_eq!(linked("1 1e3 +"), ["start 1", "fail"]);
        assert_eq!(linked("1 2"), ["start 1", "push, start 2", "fail"]);
    }
}
