//! Runs the statements of one block of a script, and evaluates their expressions.
//!
//! The simulator spends most of its time here, so nothing on the usual path may allocate.

use super::commands::{self, Invocation};
use super::error::Unanswered;
use super::event::Fault;
use super::expression::{Action, Input, LinkedCall, LinkedExpression};
use super::halt::{Halt, Result};
use super::linked::LinkedStatement;
use super::run::Run;
use super::session::ScriptPosition;
use super::world::Precision;
use crate::base::number::single;
use crate::script::code::Operator;

/// A run of more statements than this is treated as an endless loop.
const MOST_STATEMENTS: u32 = 200_000;

impl Run<'_, '_> {
    /// Runs from `first_statement` to the next `return` or `end`.
    pub fn execute(&mut self, first_statement: usize) -> Result<()> {
        self.position = ScriptPosition::at(first_statement);
        let statements = self.linked.statements.as_slice();
        for _ in 0..MOST_STATEMENTS {
            self.world.budget.spend(1);
            self.world.budget.check()?;
            let Some(statement) = statements.get(self.position.next_statement) else {
                return Ok(());
            };
            self.position.next_statement += 1;
            self.world.statements_run += 1;
            match statement {
                LinkedStatement::Set { target, storage, value } => {
                    let value = self.evaluate(value)?;
                    *self.variable_at(*target)? = storage.round(value);
                }
                LinkedStatement::If { skip, condition } => {
                    self.position.enter_if();
                    let should_run = self.evaluate(condition)? != 0.0;
                    self.position.enter_or_skip_branch(should_run, *skip);
                }
                LinkedStatement::ElseIf { skip, condition } => {
                    let should_run =
                        !self.position.has_run_a_branch() && self.evaluate(condition)? != 0.0;
                    self.position.enter_or_skip_branch(should_run, *skip);
                }
                LinkedStatement::Else { skip } => {
                    let should_run = !self.position.has_run_a_branch();
                    self.position.enter_or_skip_branch(should_run, *skip);
                }
                LinkedStatement::EndIf => self.position.leave_if(),
                LinkedStatement::Call(call) => {
                    self.call(call)?;
                }
                LinkedStatement::Stop => return Ok(()),
            }
        }
        Err(Halt::Unmodelled("never ends, and would freeze the game".into()))
    }

    /// As in the game, `&&` and `||` always evaluate both of their sides.
    #[inline(always)]
    fn evaluate(&mut self, expression: &LinkedExpression) -> Result<f64> {
        self.world.budget.spend(expression.work);
        let mut accumulator = 0.0;
        for operation in &expression.operations {
            let input = match &operation.input {
                Input::Number(number) => *number,
                Input::Own(index) => *self.own_variable(*index)?,
                Input::OfQuest { quest, index } => *self.quest_variable(*quest, *index)?,
                Input::Other(variable) => *self.variable(*variable)?,
                Input::Form(index) => self.form(*index)?.0.into(),
                // A command that the installed OBSE lacks only ends the run if it is a statement.
                // Inside an expression, it also makes the game switch the script off.
                Input::Call(call) if call.obse_version > self.world.obse_version => {
                    self.note_fault(call.too_new_fault());
                    return Err(Halt::malformed());
                }
                Input::Call(call) => self.call(call)?,
                Input::Accumulator => {
                    let popped = self.stack.pop().ok_or_else(Halt::malformed)?;
                    std::mem::replace(&mut accumulator, popped)
                }
                Input::Malformed => return Err(Halt::malformed()),
            };
            accumulator = match operation.action {
                Action::Start => input,
                Action::PushAndStart => {
                    self.stack.push(accumulator);
                    input
                }
                Action::Apply(operator) => {
                    apply(operator, accumulator, input, operation.is_integer, self.world.precision)?
                }
            };
        }
        if accumulator.is_finite() { Ok(accumulator) } else { Err(Halt::Fault(Fault::NotFinite)) }
    }

    /// Runs a command, and returns its result.
    #[inline(always)]
    fn call(&mut self, linked: &LinkedCall) -> Result<f64> {
        if linked.obse_version > self.world.obse_version {
            return Err(Halt::Fault(linked.too_new_fault()));
        }
        #[cfg(feature = "internals")]
        if self.world.broken_command == Some(linked.name) {
            return Ok(0.0);
        }
        if !self.world.answers.is_empty()
            && let Some(result) = self.answer_to(linked)?
        {
            return Ok(result);
        }
        let Some(handler) = commands::handler(linked.call.opcode) else {
            let name = linked.name;
            return Err(Halt::unanswered(format_args!("calls {name}"), Unanswered::Command(name)));
        };
        let subject = self.subject_of(linked)?;
        handler(&mut Invocation { run: self, linked, subject })
    }

    /// Returns the actor on whom a command acts. Returns `None` if the command acts on a placed
    /// object, or has nothing to act on.
    #[inline(always)]
    fn subject_of(&mut self, linked: &LinkedCall) -> Result<Option<usize>> {
        let Some(index) = linked.call.on else { return Ok(self.host.actor()) };
        if self.world.program.placed_objects.contains(&self.form(index)?) {
            return Ok(None);
        }
        Ok(Some(self.actor(index)?))
    }
}

/// Computes `left operator right`. With `is_integer`, it uses integer arithmetic, as the game does.
#[inline(always)]
fn apply(
    operator: Operator,
    left: f64,
    right: f64,
    is_integer: bool,
    precision: Precision,
) -> Result<f64> {
    let rounded = |value: f64| {
        if is_integer || precision == Precision::Double { value } else { single(value).into() }
    };
    Ok(match operator {
        Operator::Negate => -left,
        Operator::Add => rounded(left + right),
        Operator::Subtract => rounded(left - right),
        Operator::Multiply => rounded(left * right),
        Operator::Divide if right != 0.0 && is_integer => (left / right).trunc(),
        Operator::Divide if right != 0.0 => rounded(left / right),
        Operator::Remainder if right.trunc() != 0.0 => rounded(left.trunc() % right.trunc()),
        Operator::Divide | Operator::Remainder => return Err(Halt::Fault(Fault::DividedByZero)),
        Operator::Less => f64::from(left < right),
        Operator::LessOrEqual => f64::from(left <= right),
        Operator::Greater => f64::from(left > right),
        Operator::GreaterOrEqual => f64::from(left >= right),
        Operator::Equal => f64::from(left == right),
        Operator::NotEqual => f64::from(left != right),
        Operator::And => f64::from(left != 0.0 && right != 0.0),
        Operator::Or => f64::from(left != 0.0 || right != 0.0),
    })
}
