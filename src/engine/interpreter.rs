//! Runs one block of one script, as unkindly as the game does.

use super::ScriptLine;
use super::answers::Unanswered;
use super::commands::Invocation;
use super::event::Fault;
use super::program::{Code, LinkedCall, Operation, Step};
use super::world::World;
use crate::base::FormId;
use crate::base::number::{single, whole};
use crate::script::Reference;
use crate::script::code::{Operator, ReferenceIndex, Variable};

/// A run that takes more would freeze the game.
const MOST_STEPS: u32 = 200_000;

/// Sources disagree on the width of the game's arithmetic, so scripts must work at both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    #[default]
    Single,
    #[cfg_attr(not(feature = "internals"), expect(dead_code, reason = "only tests choose it"))]
    Double,
}

#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: f64,
    /// Whole literals and comparisons are. Variables and calls never are.
    pub is_integer: bool,
}

/// Why a run ends early.
#[derive(Debug)]
pub enum Halt {
    /// What the game would suffer in silence.
    Fault(Fault),
    /// The script does something of which we cannot say what the game would do.
    Unmodelled(Box<str>),
    /// The same, where an answer from outside would let the script go on.
    Unanswered(Box<str>, Box<Unanswered>),
}

pub type Result<T> = std::result::Result<T, Halt>;

pub fn unmodelled(what: impl std::fmt::Display) -> Halt {
    Halt::Unmodelled(format!("{what}, which the simulator does not model").into())
}

pub fn unanswered(what: impl std::fmt::Display, asked: Unanswered) -> Halt {
    Halt::Unanswered(format!("{what}, which the simulator does not model").into(), asked.into())
}

/// Whose variables a script's own are.
#[derive(Clone, Copy, Debug)]
pub enum Home {
    Quest(usize),
    Effect { actor: usize, effect: usize },
    Console { selected: Option<usize> },
}

impl Home {
    /// Returns the actor on whom a command acts if it names none.
    pub fn actor(self) -> Option<usize> {
        match self {
            Self::Quest(_) => None,
            Self::Effect { actor, .. } => Some(actor),
            Self::Console { selected } => selected,
        }
    }
}

/// What `Label` saves and `Goto` restores.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub step: usize,
    /// One bit for each open `if`, the innermost lowest: whether one of its branches has run.
    taken: u32,
}

pub struct Run<'w, 'p> {
    pub world: &'w mut World<'p>,
    pub code: &'w Code,
    pub home: Home,
    /// Since this script last ran here.
    pub seconds: f64,
    pub place: Place,
}

impl Run<'_, '_> {
    pub fn execute(&mut self, first_step: usize) -> Result<()> {
        self.place = Place { step: first_step, taken: 0 };
        for _ in 0..MOST_STEPS {
            self.world.budget.spend(1);
            self.world.budget.check()?;
            let Some(step) = self.code.steps.get(self.place.step) else { return Ok(()) };
            self.place.step += 1;
            self.world.statements_run += 1;
            match step {
                Step::Set(target, value) => {
                    let value = self.evaluate(value)?;
                    *self.variable(*target)? = match target {
                        Variable::Global(_) => single(value).into(),
                        Variable::Local(slot) | Variable::Remote(_, slot) if slot.is_integer => {
                            whole(value).into()
                        }
                        _ => value,
                    };
                }
                Step::If { skip, condition } => {
                    self.place.taken <<= 1;
                    self.branch(*skip, Some(condition))?;
                }
                Step::ElseIf { skip, condition } => self.branch(*skip, Some(condition))?,
                Step::Else { skip } => self.branch(*skip, None)?,
                Step::EndIf => self.place.taken >>= 1,
                Step::Call(call) => drop(self.call(call)?),
                Step::Stop => return Ok(()),
            }
        }
        Err(Halt::Unmodelled("never ends, and would freeze the game".into()))
    }

    /// Notes a fault after which the run goes on.
    pub fn report(&mut self, fault: Fault) {
        let statement = self.place.step.saturating_sub(1);
        self.world.note_fault(ScriptLine { script: self.code.name(), statement }, fault);
    }

    fn branch(&mut self, skip: usize, condition: Option<&[Operation]>) -> Result<()> {
        let is_open = self.place.taken & 1 == 0;
        if is_open && condition.map_or(Ok(1.0), |it| self.evaluate(it))? != 0.0 {
            self.place.taken |= 1;
        } else {
            self.place.step += skip;
        }
        Ok(())
    }

    /// Postfix order leaves no way to skip an operand, so `&&` and `||` always evaluate both.
    fn evaluate(&mut self, expression: &[Operation]) -> Result<f64> {
        self.world.budget.spend(expression.len());
        // A console line that runs inside a call finds no stack here, and makes its own.
        let mut stack = std::mem::take(&mut self.world.spare_stack);
        let real = |value| Number { value, is_integer: false };
        let malformed = || Halt::Fault(Fault::Malformed);
        for operation in expression {
            let number = match operation {
                Operation::Number(number) => *number,
                Operation::Variable(variable) => real(*self.variable(*variable)?),
                Operation::Form(index) => real(self.form(*index)?.0.into()),
                // As a statement an unknown command only ends the run. Here it spoils the expression.
                Operation::Call(call) if call.obse_version > self.world.obse_version => {
                    self.report(call.too_new());
                    return Err(malformed());
                }
                Operation::Call(call) => real(self.call(call)?),
                Operation::Operator(Operator::Negate) => {
                    let operand = stack.pop().ok_or_else(malformed)?;
                    Number { value: -operand.value, ..operand }
                }
                Operation::Operator(operator) => {
                    let (right, left) = stack.pop().zip(stack.pop()).ok_or_else(malformed)?;
                    apply(*operator, left, right, self.world.precision)?
                }
                Operation::Junk => return Err(malformed()),
            };
            stack.push(number);
        }
        let result = stack.pop().filter(|_| stack.is_empty()).ok_or_else(malformed)?.value;
        self.world.spare_stack = stack;
        if result.is_finite() { Ok(result) } else { Err(Halt::Fault(Fault::NotFinite)) }
    }

    fn call(&mut self, linked: &LinkedCall) -> Result<f64> {
        if linked.obse_version > self.world.obse_version {
            return Err(Halt::Fault(linked.too_new()));
        } else if self.world.broken_command == Some(linked.name) {
            return Ok(0.0);
        }
        if !self.world.answers.is_empty()
            && let Some(result) = self.answer_to(linked)?
        {
            return Ok(result);
        }
        let Some(handler) = linked.handler else {
            let name = linked.name;
            return Err(unanswered(format_args!("calls {name}"), Unanswered::Command(name)));
        };
        let actor = match (linked.call.on, self.home) {
            (Some(index), _) if self.world.program.placed.contains(&self.form(index)?) => None,
            (Some(index), _) => Some(self.actor(index)?),
            (None, home) => home.actor(),
        };
        handler(&mut Invocation { run: self, linked, actor })
    }

    #[inline]
    pub fn variable(&mut self, variable: Variable) -> Result<&mut f64> {
        let (home, slot) = match variable {
            Variable::Local(slot) => (self.home, slot),
            Variable::Remote(owner, slot) => (Home::Quest(self.quest(owner)?), slot),
            Variable::Global(index) => {
                let id = self.form(index)?;
                return self.world.global(id).ok_or_else(|| {
                    unanswered(format_args!("reads the global {id}"), Unanswered::Global(id))
                });
            }
        };
        self.world.variable(home, slot.index).ok_or(Halt::Fault(Fault::Malformed))
    }

    /// A `ref` variable holds its FormID as a number.
    #[inline]
    pub fn form(&mut self, index: ReferenceIndex) -> Result<FormId> {
        match self.code.script.reference(index) {
            Some(Reference::Form(id)) => Some(id),
            Some(Reference::Local(index)) => self
                .world
                .variable(self.home, index)
                .map(|value| FormId(whole(*value).cast_unsigned())),
            None => None,
        }
        .ok_or(Halt::Fault(Fault::Malformed))
    }

    #[inline]
    pub fn quest(&mut self, index: ReferenceIndex) -> Result<usize> {
        let id = self.form(index)?;
        let position = self.world.program.quests.iter().position(|quest| quest.id == id);
        position.ok_or_else(|| unmodelled(format_args!("uses {id} as a quest")))
    }

    pub fn actor(&mut self, index: ReferenceIndex) -> Result<usize> {
        let id = self.form(index)?;
        match self.world.actor_with_id(id) {
            Some(actor) if !self.world[actor].is_deleted => Ok(actor),
            None if id != FormId(0) => Err(unmodelled(format_args!("uses {id} as an actor"))),
            _ => Err(Halt::Fault(Fault::EmptyReference)),
        }
    }
}

#[inline]
fn apply(operator: Operator, left: Number, right: Number, precision: Precision) -> Result<Number> {
    let (a, b, is_integer) = (left.value, right.value, left.is_integer && right.is_integer);
    let truth = |holds: bool| Ok(Number { value: f64::from(holds), is_integer: true });
    let value = match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide if b != 0.0 && is_integer => (a / b).trunc(),
        Operator::Divide if b != 0.0 => a / b,
        Operator::Remainder if b.trunc() != 0.0 => a.trunc() % b.trunc(),
        Operator::Divide | Operator::Remainder => return Err(Halt::Fault(Fault::DividedByZero)),
        Operator::Less => return truth(a < b),
        Operator::LessOrEqual => return truth(a <= b),
        Operator::Greater => return truth(a > b),
        Operator::GreaterOrEqual => return truth(a >= b),
        Operator::Equal => return truth(a == b),
        Operator::NotEqual => return truth(a != b),
        Operator::And => return truth(a != 0.0 && b != 0.0),
        Operator::Or => return truth(a != 0.0 || b != 0.0),
        Operator::Negate => return Err(Halt::Fault(Fault::Malformed)),
    };
    let is_rounded = precision == Precision::Single && !is_integer;
    Ok(Number { value: if is_rounded { single(value).into() } else { value }, is_integer })
}
