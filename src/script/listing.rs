//! Shows a script's bytecode as text, with one line for each statement.
//!
//! Variables and forms get their names where those are known. Expressions stay in postfix order.

use super::blocks;
use super::code::{Argument, Arguments, Call, ReferenceIndex, Slot, Statement, Token, Variable};
use super::commands::{self, Command, Encoding};
use super::compiled::{Reference, Script};
use super::decode::decode;
use crate::base::FormId;
use crate::base::cursor::Damage;

/// Returns each statement's offset and text. `editor_id` returns a form's name, if that is known.
pub fn listing(
    script: &Script,
    editor_id: &dyn Fn(FormId) -> Option<String>,
) -> Result<Vec<(usize, String)>, Damage> {
    let printer = Printer { script, editor_id };
    let mut lines = Vec::new();
    for (offset, statement) in decode(&script.bytecode)? {
        lines.push((offset, printer.statement(&statement)));
    }
    Ok(lines)
}

/// Each method returns the text of the element that it is named after.
struct Printer<'a> {
    script: &'a Script,
    editor_id: &'a dyn Fn(FormId) -> Option<String>,
}

impl Printer<'_> {
    fn statement(&self, statement: &Statement) -> String {
        match statement {
            Statement::ScriptName => "scn".to_owned(),
            Statement::Begin { block, length, arguments } => {
                let block_type = blocks::by_number(*block);
                let name = match block_type {
                    Some(block_type) => block_type.name.to_owned(),
                    None => format!("block{block}"),
                };
                let arguments = self.arguments(arguments, block_type);
                format!("begin {name}{arguments} ({length} bytes)")
            }
            Statement::End => "end".to_owned(),
            Statement::Set { target, value } => {
                format!("set {} [{}]", self.variable(*target), self.expression(value))
            }
            Statement::If { skip, condition } => {
                format!("if [{}] (skip {skip})", self.expression(condition))
            }
            Statement::ElseIf { skip, condition } => {
                format!("elseif [{}] (skip {skip})", self.expression(condition))
            }
            Statement::Else { skip } => format!("else (skip {skip})"),
            Statement::EndIf => "endif".to_owned(),
            Statement::Return => "return".to_owned(),
            Statement::Call(call) => self.call(call),
        }
    }

    fn expression(&self, tokens: &[Token]) -> String {
        let words: Vec<String> = tokens.iter().map(|token| self.token(token)).collect();
        words.join(" ")
    }

    fn token(&self, token: &Token) -> String {
        match token {
            Token::Literal(text) => text.clone(),
            Token::Variable(variable) => self.variable(*variable),
            Token::Form(index) => self.reference(*index),
            Token::Call(call) => format!("({})", self.call(call)),
            Token::Operator(operator) => operator.symbol().to_owned(),
        }
    }

    fn call(&self, call: &Call) -> String {
        let command = commands::by_opcode(call.opcode);
        let name = match command {
            Some(command) => command.name.to_owned(),
            None => format!("command{:#06X}", call.opcode),
        };
        let arguments = self.arguments(&call.arguments, command);
        match call.on {
            Some(index) => format!("{}.{name}{arguments}", self.reference(index)),
            None => format!("{name}{arguments}"),
        }
    }

    /// The text has a space before each argument.
    fn arguments(&self, arguments: &Arguments, command: Option<&Command>) -> String {
        let mut words = Vec::new();
        match arguments {
            Arguments::None => {}
            Arguments::Opaque(bytes) => words.push(format!("<{} bytes not decoded>", bytes.len())),
            Arguments::List(list) => {
                let parameters = command.into_iter().flat_map(Command::parameters);
                for (parameter, argument) in parameters.zip(list) {
                    words.push(self.argument(argument, parameter.encoding()));
                }
            }
            Arguments::Message { text, variables, seconds } => {
                words.push(format!("{text:?}"));
                words.extend(variables.iter().map(|variable| self.variable(*variable)));
                words.push(seconds.to_string());
            }
            Arguments::MessageBox { text, variables, buttons } => {
                words.push(format!("{text:?}"));
                words.extend(variables.iter().map(|variable| self.variable(*variable)));
                words.extend(buttons.iter().map(|button| format!("{button:?}")));
            }
        }
        words.iter().map(|word| format!(" {word}")).collect()
    }

    fn argument(&self, argument: &Argument, encoding: Encoding) -> String {
        match (argument, encoding) {
            (Argument::Code(code), Encoding::Code(names)) => match names.get(usize::from(*code)) {
                Some(name) => (*name).to_owned(),
                None => code.to_string(),
            },
            (Argument::Code(code), _) => code.to_string(),
            (Argument::Integer(value), _) => value.to_string(),
            (Argument::Float(value), _) => format!("{value:?}"),
            (Argument::Variable(variable), _) => self.variable(*variable),
            (Argument::Text(text), _) => format!("{text:?}"),
            (Argument::Axis(letter), _) => char::from(*letter).to_string(),
            (Argument::Form(index), _) => self.reference(*index),
        }
    }

    fn variable(&self, variable: Variable) -> String {
        match variable {
            Variable::Local(slot) => self.local(slot.index),
            Variable::Global(index) => self.reference(index),
            Variable::Remote(owner, Slot { index, .. }) => {
                format!("{}.#{index}", self.reference(owner))
            }
        }
    }

    fn local(&self, index: u16) -> String {
        match self.script.locals.iter().find(|local| local.slot.index == index) {
            Some(local) => local.name.clone(),
            None => format!("#{index}"),
        }
    }

    fn reference(&self, index: ReferenceIndex) -> String {
        match self.script.reference(index) {
            Some(Reference::Form(FormId::PLAYER)) => "player".to_owned(),
            Some(Reference::Form(id)) => (self.editor_id)(id).unwrap_or_else(|| id.to_string()),
            Some(Reference::Local(index)) => self.local(index),
            None => format!("<no reference {}>", index.0),
        }
    }
}
