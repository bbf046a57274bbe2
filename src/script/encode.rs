//! Writes statements as the bytes of the game's bytecode. `decode` reads them back.

use super::code::{
    Argument, Arguments, Call, ReferenceIndex, Slot, Statement, Token, Variable, opcode,
};
use crate::base::text::to_game;

/// Most statements fit in this many bytes, so that the buffer seldom has to grow.
const USUAL_SIZE: usize = 128;

pub fn statement(statement: &Statement) -> Vec<u8> {
    let mut writer = Writer::new();
    writer.statement(statement);
    writer.bytes
}

pub fn token(token: &Token) -> Vec<u8> {
    let mut writer = Writer::new();
    writer.token(token);
    writer.bytes
}

/// Each method appends the element that it is named after.
struct Writer {
    bytes: Vec<u8>,
}

impl Writer {
    fn new() -> Self {
        Self { bytes: Vec::with_capacity(USUAL_SIZE) }
    }

    /// A statement is its opcode, the size of its payload, and the payload.
    fn statement(&mut self, statement: &Statement) {
        let mut payload = Self::new();
        let opcode = match statement {
            Statement::ScriptName => opcode::SCRIPT_NAME,
            Statement::Begin { block, length, arguments } => {
                payload.u16(*block);
                payload.raw(&length.to_le_bytes());
                payload.arguments(arguments);
                opcode::BEGIN
            }
            Statement::End => opcode::END,
            Statement::Set { target, value } => {
                payload.variable(*target);
                payload.expression(value);
                opcode::SET
            }
            Statement::If { skip, condition } => {
                payload.u16(*skip);
                payload.expression(condition);
                opcode::IF
            }
            Statement::ElseIf { skip, condition } => {
                payload.u16(*skip);
                payload.expression(condition);
                opcode::ELSE_IF
            }
            Statement::Else { skip } => {
                payload.u16(*skip);
                opcode::ELSE
            }
            Statement::EndIf => opcode::END_IF,
            Statement::Return => opcode::RETURN,
            Statement::Call(call) => {
                if let Some(reference) = call.on {
                    self.u16(opcode::ON_REFERENCE);
                    self.u16(reference.0);
                }
                payload.arguments(&call.arguments);
                call.opcode
            }
        };
        self.u16(opcode);
        self.sized(&payload.bytes);
    }

    fn expression(&mut self, tokens: &[Token]) {
        let mut expression = Self::new();
        for token in tokens {
            expression.raw(b" ");
            expression.token(token);
        }
        self.sized(&expression.bytes);
    }

    fn token(&mut self, token: &Token) {
        match token {
            Token::Literal(text) => self.raw(&to_game(text)),
            Token::Variable(variable) => self.variable(*variable),
            Token::Form(index) => self.reference(b'Z', *index),
            Token::Operator(operator) => self.raw(operator.symbol().as_bytes()),
            Token::Call(call) => self.call_in_expression(call),
        }
    }

    fn call_in_expression(&mut self, call: &Call) {
        if let Some(reference) = call.on {
            self.reference(b'r', reference);
        }
        let mut payload = Self::new();
        payload.arguments(&call.arguments);
        self.raw(b"X");
        self.u16(call.opcode);
        self.sized(&payload.bytes);
    }

    fn arguments(&mut self, arguments: &Arguments) {
        match arguments {
            Arguments::None => {}
            Arguments::Opaque(bytes) => self.raw(bytes),
            Arguments::List(list) => {
                self.count(list.len());
                for argument in list {
                    self.argument(argument);
                }
            }
            Arguments::Message { text, variables, seconds } => {
                self.message(text, variables);
                self.raw(&seconds.to_le_bytes());
            }
            Arguments::MessageBox { text, variables, buttons } => {
                self.message(text, variables);
                self.count(buttons.len());
                for button in buttons {
                    self.list_of_one_text(button);
                }
            }
        }
    }

    fn message(&mut self, text: &str, variables: &[Variable]) {
        self.list_of_one_text(text);
        self.count(variables.len());
        for variable in variables {
            self.variable(*variable);
        }
    }

    fn list_of_one_text(&mut self, text: &str) {
        self.count(1);
        self.sized(&to_game(text));
    }

    fn argument(&mut self, argument: &Argument) {
        match argument {
            Argument::Integer(value) => {
                self.raw(b"n");
                self.raw(&value.to_le_bytes());
            }
            Argument::Float(value) => {
                self.raw(b"z");
                self.raw(&value.to_le_bytes());
            }
            Argument::Variable(variable) => self.variable(*variable),
            Argument::Text(text) => self.sized(&to_game(text)),
            Argument::Code(code) => self.u16(*code),
            Argument::Axis(letter) => self.raw(&[*letter]),
            Argument::Form(index) => self.reference(b'r', *index),
        }
    }

    fn variable(&mut self, variable: Variable) {
        match variable {
            Variable::Local(slot) => self.slot(slot),
            Variable::Global(index) => self.reference(b'G', index),
            Variable::Remote(owner, slot) => {
                self.reference(b'r', owner);
                self.slot(slot);
            }
        }
    }

    fn slot(&mut self, slot: Slot) {
        self.raw(if slot.is_integer { b"s" } else { b"f" });
        self.u16(slot.index);
    }

    /// The letter tells the game what the reference is used for.
    fn reference(&mut self, letter: u8, index: ReferenceIndex) {
        self.raw(&[letter]);
        self.u16(index.0);
    }

    /// Appends the length of `bytes`, and then the bytes.
    fn sized(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        self.raw(bytes);
    }

    fn count(&mut self, count: usize) {
        // The compiler limits the length of a line, so no count comes near `u16::MAX`.
        self.u16(u16::try_from(count).unwrap_or(u16::MAX));
    }

    fn u16(&mut self, value: u16) {
        self.raw(&value.to_le_bytes());
    }

    fn raw(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }
}
