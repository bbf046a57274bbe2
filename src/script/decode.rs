//! Reads the game's bytecode into statements. `encode` does the opposite.
//!
//! Each private function reads the element that it is named after, and moves the cursor past it.

use super::blocks;
use super::code::{
    Argument, Arguments, Call, Operator, ReferenceIndex, Slot, Statement, Token, Variable, opcode,
};
use super::commands::{self, ArgumentLayout, Command, Encoding};
use crate::base::cursor::{Cursor, Damage, Problem};
use crate::base::text::from_game;

type Result<T> = std::result::Result<T, Damage>;

/// Returns each statement with its offset in `bytecode`.
pub fn decode(bytecode: &[u8]) -> Result<Vec<(usize, Statement)>> {
    let mut code = Cursor::new(bytecode, 0, "the bytecode");
    let mut statements = Vec::new();
    while !code.is_empty() {
        let offset = code.offset();
        statements.push((offset, statement(&mut code)?));
    }
    Ok(statements)
}

fn statement(code: &mut Cursor) -> Result<Statement> {
    let start = code.clone();
    let opcode = code.u16()?;
    if opcode == opcode::ON_REFERENCE {
        let on = reference(code)?;
        let command_opcode = code.u16()?;
        return Ok(Statement::Call(call(Some(on), command_opcode, code)?));
    }
    if opcode >= opcode::FIRST_COMMAND {
        return Ok(Statement::Call(call(None, opcode, code)?));
    }
    let payload = &mut code.sized()?;
    let statement = match opcode {
        opcode::SCRIPT_NAME => Statement::ScriptName,
        opcode::BEGIN => {
            let block = payload.u16()?;
            let length = payload.u32()?;
            let arguments = arguments(payload, blocks::by_number(block))?;
            Statement::Begin { block, length, arguments }
        }
        opcode::END => Statement::End,
        opcode::SET => Statement::Set { target: variable(payload)?, value: expression(payload)? },
        opcode::IF => Statement::If { skip: payload.u16()?, condition: expression(payload)? },
        opcode::ELSE_IF => {
            Statement::ElseIf { skip: payload.u16()?, condition: expression(payload)? }
        }
        opcode::ELSE => Statement::Else { skip: payload.u16()? },
        opcode::END_IF => Statement::EndIf,
        opcode::RETURN => Statement::Return,
        _ => return Err(start.damage(Problem::Unknown("statement", opcode.into()))),
    };
    payload.finish()?;
    Ok(statement)
}

fn expression(code: &mut Cursor) -> Result<Vec<Token>> {
    let code = &mut code.sized()?;
    let mut tokens = Vec::new();
    while !code.is_empty() {
        if code.rest().starts_with(b" ") {
            code.skip(1)?;
        } else {
            tokens.push(token(code)?);
        }
    }
    Ok(tokens)
}

/// The first letter tells the kind of token. A reference is `r` and a two-byte index, and is
/// followed by either a call (`X`) or a variable.
fn token(code: &mut Cursor) -> Result<Token> {
    match code.rest() {
        [b'Z', ..] => Ok(Token::Form(reference_after_letter(code)?)),
        [b'r', _, _, b'X', ..] => {
            let on = reference_after_letter(code)?;
            call_in_expression(Some(on), code)
        }
        [b'X', ..] => call_in_expression(None, code),
        [b's' | b'l' | b'f' | b'G' | b'r', ..] => Ok(Token::Variable(variable(code)?)),
        _ => operator_or_literal(code),
    }
}

fn operator_or_literal(code: &mut Cursor) -> Result<Token> {
    if let Some(operator) = Operator::at_start_of(code.rest()) {
        code.skip(operator.symbol().len())?;
        return Ok(Token::Operator(operator));
    }
    let length = code.rest().iter().take_while(|&&byte| byte != b' ').count();
    Ok(Token::Literal(from_game(code.bytes(length)?)))
}

fn call_in_expression(on: Option<ReferenceIndex>, code: &mut Cursor) -> Result<Token> {
    // The first byte is the letter `X`.
    code.skip(1)?;
    let opcode = code.u16()?;
    Ok(Token::Call(call(on, opcode, code)?))
}

fn call(on: Option<ReferenceIndex>, opcode: u16, code: &mut Cursor) -> Result<Call> {
    let mut payload = code.sized()?;
    let arguments = arguments(&mut payload, commands::by_opcode(opcode))?;
    Ok(Call { on, opcode, arguments })
}

/// Reads all of `payload`. Bytes that do not fit the command's layout are kept as they are,
/// because they may be in OBSE's own encoding.
fn arguments(payload: &mut Cursor, command: Option<&Command>) -> Result<Arguments> {
    let mut attempt = payload.clone();
    let bytes = payload.bytes(payload.rest().len())?;
    if let Some(command) = command
        && let Ok(arguments) = arguments_of(command, &mut attempt)
        && attempt.is_empty()
    {
        return Ok(arguments);
    }
    Ok(Arguments::Opaque(bytes.to_vec()))
}

fn arguments_of(command: &Command, code: &mut Cursor) -> Result<Arguments> {
    Ok(match command.layout {
        ArgumentLayout::None | ArgumentLayout::Obse => Arguments::None,
        ArgumentLayout::List => Arguments::List(argument_list(command, code)?),
        ArgumentLayout::Message => Arguments::Message {
            text: list_of_one_text(code)?,
            variables: list_of(variable, code)?,
            seconds: code.u32()?,
        },
        ArgumentLayout::MessageBox => Arguments::MessageBox {
            text: list_of_one_text(code)?,
            variables: list_of(variable, code)?,
            buttons: list_of(list_of_one_text, code)?,
        },
    })
}

fn argument_list(command: &Command, code: &mut Cursor) -> Result<Vec<Argument>> {
    let count = code.u16()?;
    let mut parameters = command.parameters();
    let mut list = Vec::new();
    for _ in 0..count {
        let Some(parameter) = parameters.next() else {
            return Err(code.damage(Problem::Other("has too many arguments")));
        };
        list.push(argument(code, parameter.encoding())?);
    }
    Ok(list)
}

/// Reads a count, and then that many items.
fn list_of<T>(read_item: fn(&mut Cursor) -> Result<T>, code: &mut Cursor) -> Result<Vec<T>> {
    let count = code.u16()?;
    (0..count).map(|_| read_item(code)).collect()
}

fn argument(code: &mut Cursor, encoding: Encoding) -> Result<Argument> {
    Ok(match (encoding, code.rest()) {
        (Encoding::Integer | Encoding::Float, [b'n', ..]) => {
            code.skip(1)?;
            Argument::Integer(code.i32()?)
        }
        (Encoding::Integer | Encoding::Float, [b'z', ..]) => {
            code.skip(1)?;
            Argument::Float(code.f64()?)
        }
        (Encoding::Integer | Encoding::Float, _) => Argument::Variable(variable(code)?),
        (Encoding::Text, _) => Argument::Text(text(code)?),
        (Encoding::Axis, _) => Argument::Axis(code.u8()?),
        (Encoding::Code(_), _) => Argument::Code(code.u16()?),
        (Encoding::Form, [b'r', ..]) => Argument::Form(reference_after_letter(code)?),
        _ => return Err(code.damage(Problem::Other("has an argument of the wrong type"))),
    })
}

fn list_of_one_text(code: &mut Cursor) -> Result<String> {
    // The first two bytes are the count, which is 1.
    code.skip(2)?;
    text(code)
}

fn text(code: &mut Cursor) -> Result<String> {
    Ok(from_game(code.sized()?.rest()))
}

fn variable(code: &mut Cursor) -> Result<Variable> {
    Ok(match code.rest() {
        [b'G', ..] => Variable::Global(reference_after_letter(code)?),
        [b'r', ..] => {
            let owner = reference_after_letter(code)?;
            Variable::Remote(owner, slot(code)?)
        }
        _ => Variable::Local(slot(code)?),
    })
}

fn slot(code: &mut Cursor) -> Result<Slot> {
    let is_integer = match code.u8()? {
        b's' | b'l' => true,
        b'f' => false,
        other => return Err(code.damage(Problem::Unknown("variable type", other.into()))),
    };
    Ok(Slot { index: code.u16()?, is_integer })
}

fn reference_after_letter(code: &mut Cursor) -> Result<ReferenceIndex> {
    code.skip(1)?;
    reference(code)
}

fn reference(code: &mut Cursor) -> Result<ReferenceIndex> {
    code.u16().map(ReferenceIndex)
}
