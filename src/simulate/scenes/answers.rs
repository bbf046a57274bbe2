//! What a scene says that a command or a global gives.
//!
//! A key is the start of a call as a script writes it: `IsRaining`, `GetItemCount Gold001`, or
//! `bandit.GetLevel`.

use anyhow::Result;
use toml::Value;

use super::scope::Names;
use crate::base::FormId;
use crate::base::number::single;
use crate::base::text::{excerpt, suggestion};
use crate::engine::{Operand, Question, World};
use crate::script::commands::{self, Command, Encoding, Parameter};
use crate::script::{FormKind, Forms};
use crate::simulate::amount::Amount;
use crate::simulate::document::{Entries, in_file_order};

pub struct Answer {
    asked: Asked,
    result: Amount,
}

enum Asked {
    Call(Question),
    Global(FormId),
}

impl Answer {
    pub fn compile_all(entries: &Entries, names: &Names) -> Result<Vec<Self>> {
        let document = &names.scene.document;
        let mut answers = Vec::new();
        for (key, value) in in_file_order(entries) {
            if value.get_ref().is_table() {
                let remedy = "put the whole call in quotes, as in \"bandit.GetLevel\" = 5";
                return Err(document.fault(key.span(), remedy));
            }
            let asked = asked(key.get_ref(), names);
            let asked = asked.map_err(|problem| document.fault(key.span(), problem))?;
            let result = result(value.get_ref(), names);
            let result = result.map_err(|problem| document.fault(value.span(), problem))?;
            answers.push(Self { asked, result });
        }
        Ok(answers)
    }

    pub fn give(&self, world: &mut World, random: &mut fastrand::Rng) {
        let result = self.result.draw(random);
        match &self.asked {
            Asked::Call(question) => world.answer(question.clone(), result),
            Asked::Global(id) => world.set_global(*id, result),
        }
    }
}

fn asked(key: &str, names: &Names) -> Result<Asked, String> {
    let words = words(key);
    let (first, arguments) = words.split_first().ok_or("name a command or a global")?;
    if let Some(form) = names.form(first)
        && form.kind == FormKind::Global
        && arguments.is_empty()
    {
        return Ok(Asked::Global(form.id));
    }
    let (on, name) = match first.split_once('.') {
        Some((owner, name)) => (Some(form(owner, names)?), name),
        None => (None, *first),
    };
    let command = command(name)?;
    if arguments.len() > command.parameters().count() {
        return Err(format!("{} does not take that many arguments", command.name));
    }
    let operands = arguments.iter().zip(command.parameters());
    let arguments = operands.map(|(word, parameter)| operand(word, parameter, names));
    let arguments = arguments.collect::<Result<_, _>>()?;
    Ok(Asked::Call(Question { opcode: command.opcode, on, arguments }))
}

/// Splits at spaces and commas, but not inside quotes.
fn words(key: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (index, piece) in key.split('"').enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            words.push(piece);
        } else {
            words.extend(piece.split([' ', '\t', ',']).filter(|word| !word.is_empty()));
        }
    }
    words
}

fn command(name: &str) -> Result<&'static Command, String> {
    commands::by_name(name).ok_or_else(|| {
        let known = commands::all().iter().map(|command| command.name);
        let hint = suggestion(name, known, "; declare a global under [[vanilla]] in its feature");
        format!("`{}` is neither a command nor a global{hint}", excerpt(name))
    })
}

fn form(name: &str, names: &Names) -> Result<FormId, String> {
    let unknown = || {
        let remedy = "declare a record of the game under [[vanilla]] in its feature";
        format!("`{}` is not in the cast, and is no record; {remedy}", excerpt(name))
    };
    // A number stands for a form that another answer has made up.
    let made_up = name.parse().ok().map(FormId);
    made_up.or(names.form(name).map(|form| form.id)).ok_or_else(unknown)
}

fn operand(word: &str, parameter: Parameter, names: &Names) -> Result<Operand, String> {
    let number = match parameter.encoding() {
        Encoding::Text => return Ok(Operand::Text(word.to_owned())),
        Encoding::Form => Some(form(word, names)?.0.into()),
        Encoding::Integer | Encoding::Code([]) => word.parse::<i32>().ok().map(f64::from),
        Encoding::Float => word.parse().ok().map(|number| single(number).into()),
        Encoding::Code(codes) => {
            let mut numbered = codes.iter().zip(0_u16..);
            numbered.find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, code)| code.into())
        }
        Encoding::Axis => match word.to_ascii_uppercase().as_bytes() {
            [letter @ b'X'..=b'Z'] => Some((*letter).into()),
            _ => None,
        },
        Encoding::VariableName => None,
    };
    let wrong = || format!("`{}` is no {}", excerpt(word), parameter.type_name);
    number.map(Operand::Number).ok_or_else(wrong)
}

fn result(value: &Value, names: &Names) -> Result<Amount, String> {
    match value {
        Value::Boolean(is_true) => Ok(Amount::exactly((*is_true).into())),
        Value::String(name) if !name.ends_with('%') => {
            Ok(Amount::exactly(form(name, names)?.0.into()))
        }
        _ => Amount::try_from(value.clone()).map_err(str::to_owned),
    }
}
