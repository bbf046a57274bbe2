//! Runs one block of one script, as unkindly as the game does.

use super::ScriptLine;
use super::answers::Unanswered;
use super::commands::Invocation;
use super::event::Fault;
use super::expression::{Action, Address, Input, LinkedExpression};
use super::program::{Code, LinkedCall, Step};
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
    Double,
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
    /// An effect's variables are moved here while it runs, where they are quicker to reach.
    effect_variables: Vec<f64>,
    /// The values that an expression has set aside.
    stack: Vec<f64>,
}

impl<'w, 'p> Run<'w, 'p> {
    /// The world lacks the effect's variables until [`Self::end`] is called.
    pub fn begin(world: &'w mut World<'p>, code: &'w Code, home: Home, seconds: f64) -> Self {
        // A console line that runs inside a call finds no stack here, and makes its own.
        let mut stack = std::mem::take(&mut world.spare_stack);
        stack.clear();
        let place = Place::default();
        let mut run =
            Self { world, code, home, seconds, place, effect_variables: Vec::new(), stack };
        run.swap_effect_variables();
        run
    }

    pub fn end(mut self) {
        self.swap_effect_variables();
        self.world.spare_stack = self.stack;
    }

    fn swap_effect_variables(&mut self) {
        if let Home::Effect { actor, effect } = self.home
            && let Some(effect) = self.world[actor].effects.get_mut(effect)
        {
            std::mem::swap(&mut effect.variables, &mut self.effect_variables);
        }
    }

    pub fn execute(&mut self, first_step: usize) -> Result<()> {
        self.place = Place { step: first_step, taken: 0 };
        let steps = self.code.steps.as_slice();
        for _ in 0..MOST_STEPS {
            self.world.budget.spend(1);
            self.world.budget.check()?;
            let Some(step) = steps.get(self.place.step) else { return Ok(()) };
            self.place.step += 1;
            self.world.statements_run += 1;
            match step {
                Step::Set { target, kept_as, value } => {
                    let value = self.evaluate(value)?;
                    *self.at(*target)? = kept_as.round(value);
                }
                Step::If { skip, condition } => {
                    self.place.taken <<= 1;
                    let holds = self.evaluate(condition)? != 0.0;
                    self.branch(holds, *skip);
                }
                Step::ElseIf { skip, condition } => {
                    let holds = self.is_undecided() && self.evaluate(condition)? != 0.0;
                    self.branch(holds, *skip);
                }
                Step::Else { skip } => self.branch(self.is_undecided(), *skip),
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

    /// Whether no branch of the innermost open `if` has run.
    fn is_undecided(&self) -> bool {
        self.place.taken & 1 == 0
    }

    fn branch(&mut self, is_taken: bool, skip: usize) {
        if is_taken {
            self.place.taken |= 1;
        } else {
            self.place.step += skip;
        }
    }

    /// Postfix order leaves no way to skip an operand, so `&&` and `||` always evaluate both.
    #[inline(always)]
    fn evaluate(&mut self, expression: &LinkedExpression) -> Result<f64> {
        self.world.budget.spend(expression.work);
        let mut running = 0.0;
        for operation in &expression.operations {
            let input = match &operation.input {
                Input::Number(number) => *number,
                Input::Own(index) => *self.own(*index)?,
                Input::OfQuest { quest, index } => *self.of_quest(*quest, *index)?,
                Input::Other(variable) => *self.variable(*variable)?,
                Input::Form(index) => self.form(*index)?.0.into(),
                // As a statement an unknown command only ends the run. Here it spoils the expression.
                Input::Call(call) if call.obse_version > self.world.obse_version => {
                    self.report(call.too_new());
                    return Err(malformed());
                }
                Input::Call(call) => self.call(call)?,
                Input::Running => {
                    let set_aside = self.stack.pop().ok_or_else(malformed)?;
                    std::mem::replace(&mut running, set_aside)
                }
                Input::Malformed => return Err(malformed()),
            };
            running = match operation.action {
                Action::Start => input,
                Action::SetAsideAndStart => {
                    self.stack.push(running);
                    input
                }
                Action::Apply(operator) => {
                    apply(operator, running, input, operation.is_integer, self.world.precision)?
                }
            };
        }
        if running.is_finite() { Ok(running) } else { Err(Halt::Fault(Fault::NotFinite)) }
    }

    #[inline(always)]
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

    #[inline(always)]
    fn at(&mut self, address: Address) -> Result<&mut f64> {
        match address {
            Address::Own(index) => self.own(index),
            Address::OfQuest { quest, index } => self.of_quest(quest, index),
            Address::Other(variable) => self.variable(variable),
        }
    }

    #[inline(always)]
    fn own(&mut self, index: u16) -> Result<&mut f64> {
        match self.home {
            Home::Quest(quest) => self.of_quest(quest, index),
            _ => self.effect_variables.get_mut(usize::from(index)).ok_or_else(malformed),
        }
    }

    #[inline(always)]
    fn of_quest(&mut self, quest: usize, index: u16) -> Result<&mut f64> {
        let quest = self.world.quests.get_mut(quest).ok_or_else(malformed)?;
        quest.variables.get_mut(usize::from(index)).ok_or_else(malformed)
    }

    pub fn variable(&mut self, variable: Variable) -> Result<&mut f64> {
        match variable {
            Variable::Local(slot) => self.own(slot.index),
            Variable::Remote(owner, slot) => {
                let quest = self.quest(owner)?;
                self.of_quest(quest, slot.index)
            }
            Variable::Global(index) => {
                let id = self.form(index)?;
                self.world.global(id).ok_or_else(|| {
                    unanswered(format_args!("reads the global {id}"), Unanswered::Global(id))
                })
            }
        }
    }

    /// A `ref` variable holds its FormID as a number.
    #[inline]
    pub fn form(&mut self, index: ReferenceIndex) -> Result<FormId> {
        match self.code.script.reference(index) {
            Some(Reference::Form(id)) => Ok(id),
            Some(Reference::Local(index)) => Ok(FormId(whole(*self.own(index)?).cast_unsigned())),
            None => Err(malformed()),
        }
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

#[cold]
fn malformed() -> Halt {
    Halt::Fault(Fault::Malformed)
}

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
