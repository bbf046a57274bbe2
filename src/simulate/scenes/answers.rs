//! Reads a scene's `[answers]`, which set the result of a script command or the value of a global.
//!
//! A key is the start of a call as a script writes it: `IsRaining`, `GetItemCount Gold001`, or
//! `bandit.GetLevel`.

use anyhow::Result;
use toml::Value;

use super::scope::Scope;
use crate::base::number::{count_to_f64, single};
use crate::base::text::excerpt;
use crate::base::{Failure, FormId, Remedy};
use crate::engine::{Operand, Question, World};
use crate::script::commands::{self, Command, Encoding, Parameter};
use crate::script::{FormKind, Forms};
use crate::simulate::amount::Amount;
use crate::simulate::document::{Entries, in_file_order};

pub struct Answer {
    asked: Asked,
    result: Amount,
}

/// The command call or the global that an answer applies to.
enum Asked {
    Call(Question),
    Global(FormId),
}

impl Answer {
    pub fn compile_all(entries: &Entries, scope: &Scope) -> Result<Vec<Self>> {
        let document = scope.document;
        let mut answers = Vec::new();
        for (key, value) in in_file_order(entries) {
            // TOML reads `bandit.GetLevel = 5` as a table called `bandit`.
            if value.get_ref().is_table() {
                let advice = "put the whole call in quotes, as in \"bandit.GetLevel\" = 5";
                return Err(document.error_at(key.span(), advice));
            }
            let asked = read_key(key.get_ref(), scope)
                .map_err(|failure| document.failure_at(key.span(), failure))?;
            let result = read_result(value.get_ref(), scope)
                .map_err(|failure| document.failure_at(value.span(), failure))?;
            answers.push(Self { asked, result });
        }
        Ok(answers)
    }

    /// Makes scripts in `world` get this result from now on.
    pub fn give(&self, world: &mut World, random: &mut fastrand::Rng) {
        let result = self.result.draw(random);
        match &self.asked {
            Asked::Call(question) => world.answer(question.clone(), result),
            Asked::Global(id) => world.set_global(*id, result),
        }
    }
}

fn read_key(key: &str, scope: &Scope) -> Result<Asked, Failure> {
    let words = split_into_words(key);
    let Some((first_word, argument_words)) = words.split_first() else {
        return Err(Failure::without_remedy("name a command or a global"));
    };
    if let Some(form) = scope.form(first_word)
        && form.kind == FormKind::Global
        && argument_words.is_empty()
    {
        return Ok(Asked::Global(form.id));
    }

    let mut called_on = None;
    let mut command_name = *first_word;
    if let Some((reference, name)) = first_word.split_once('.') {
        called_on = Some(find_form(reference, scope)?);
        command_name = name;
    }
    let command = find_command(command_name)?;
    if argument_words.len() > command.parameters().count() {
        let problem = format!("{} does not take that many arguments", command.name);
        return Err(Failure::without_remedy(problem));
    }
    let mut arguments = Vec::new();
    for (word, parameter) in argument_words.iter().zip(command.parameters()) {
        arguments.push(read_argument(word, parameter, scope)?);
    }
    Ok(Asked::Call(Question { opcode: command.opcode, on: called_on, arguments }))
}

/// Splits at spaces and commas, but not inside quotes.
fn split_into_words(key: &str) -> Vec<&str> {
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

fn find_command(name: &str) -> Result<&'static Command, Failure> {
    if let Some(command) = commands::by_name(name) {
        return Ok(command);
    }
    let known = commands::all().iter().map(|command| command.name);
    let remedy = Remedy::nearest(name, known)
        .unwrap_or_else(|| "declare a global under [[vanilla]] in its feature".into());
    Err(Failure::new(format!("`{}` is neither a command nor a global", excerpt(name)), remedy))
}

fn find_form(name: &str, scope: &Scope) -> Result<FormId, Failure> {
    // A number is a made-up FormID, which another answer may return in place of a real record.
    if let Ok(number) = name.parse() {
        return Ok(FormId(number));
    }
    match scope.form(name) {
        Some(form) => Ok(form.id),
        None => Err(Failure::new(
            format!("`{}` is not in the cast, and is no record", excerpt(name)),
            "declare a record of the game under [[vanilla]] in its feature",
        )),
    }
}

/// Returns the operand that a script would pass for `word`, so that the two can be compared.
fn read_argument(word: &str, parameter: Parameter, scope: &Scope) -> Result<Operand, Failure> {
    let number = match parameter.encoding() {
        Encoding::Text => return Ok(Operand::Text(word.to_owned())),
        Encoding::Form => Some(f64::from(find_form(word, scope)?.0)),
        Encoding::Integer | Encoding::Code([]) => word.parse::<i32>().ok().map(f64::from),
        Encoding::Float => word.parse().ok().map(single).map(f64::from),
        Encoding::Code(names) => code_of_name(word, names),
        Encoding::Axis => code_of_axis(word),
        Encoding::VariableName => None,
    };
    match number {
        Some(number) => Ok(Operand::Number(number)),
        None => Err(Failure::without_remedy(format!(
            "`{}` is no {}",
            excerpt(word),
            parameter.type_name
        ))),
    }
}

/// The code of a name, such as that of an actor value, is its position in the list of names.
fn code_of_name(word: &str, names: &[&str]) -> Option<f64> {
    let position = names.iter().position(|name| name.eq_ignore_ascii_case(word))?;
    Some(count_to_f64(position))
}

/// The code of an axis is the ASCII code of its capital letter.
fn code_of_axis(word: &str) -> Option<f64> {
    match word.to_ascii_uppercase().as_bytes() {
        [letter @ b'X'..=b'Z'] => Some(f64::from(*letter)),
        _ => None,
    }
}

/// A result is an amount, `true` or `false`, or the name of a form.
fn read_result(value: &Value, scope: &Scope) -> Result<Amount, Failure> {
    match value {
        Value::Boolean(is_true) => Ok(Amount::exactly(f64::from(*is_true))),
        Value::String(name) if !name.ends_with('%') => {
            let FormId(number) = find_form(name, scope)?;
            Ok(Amount::exactly(f64::from(number)))
        }
        _ => Amount::try_from(value.clone())
            .map_err(|error| Failure::without_remedy(error.to_string())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_and_commas_part_words_but_not_inside_quotes() {
        assert_eq!(split_into_words(" a.Get\tb,, c "), ["a.Get", "b", "c"]);
        assert_eq!(split_into_words(r#"Get "My, Mod.esp" 2"#), ["Get", "My, Mod.esp", "2"]);
        assert_eq!(split_into_words(r#"Get """#), ["Get", ""]);
        assert!(split_into_words(" , ").is_empty());
    }

    #[test]
    fn codes_ignore_case() {
        assert_eq!(code_of_name("LUCK", &["Strength", "Luck"]), Some(1.0));
        assert_eq!(code_of_name("Lack", &["Strength", "Luck"]), None);
        assert_eq!(code_of_axis("z"), Some(90.0));
        assert_eq!(code_of_axis("w"), None);
        assert_eq!(code_of_axis("xy"), None);
    }
}
