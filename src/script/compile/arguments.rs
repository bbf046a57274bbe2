//! Compiles the call of a command, with its arguments.
//!
//! In this language an argument is always one word, and never an expression.

use std::str::FromStr;

use super::compiler::Compiler;
use super::diagnostic::{Diagnostic, Result};
use super::lint;
use super::options::FormKind;
use super::scanner::{Scanner, Word};
use crate::base::number::is_script_number;
use crate::base::text::fits_game;
use crate::script::code::{Argument, Arguments, Call, ReferenceIndex, Variable};
use crate::script::commands::{ArgumentLayout, Command, Encoding, Parameter};
use crate::script::compiled::ScriptKind;

const MOST_MESSAGE_VARIABLES: usize = 9;
const MOST_BUTTONS: usize = 10;
const LAST_CRIME_TYPE: u16 = 5;

impl Compiler<'_> {
    /// `name` is the command as it was written, such as `player.Kill`. `on` is the reference
    /// before its dot.
    pub(super) fn call(
        &mut self,
        on: Option<ReferenceIndex>,
        command: &Command,
        name: &Word,
        line: &mut Scanner,
    ) -> Result<Call> {
        let arguments = self.arguments(command, name, line)?;
        if self.kind == ScriptKind::Quest && command.needs_reference && on.is_none() {
            let message = format!("a quest has no actor for `{}` to act on", command.name);
            let remedy = format!("write `player.{0}` or `someRef.{0}`", name.text);
            return Err(name.syntax_error(message).with_remedy(remedy));
        }
        if self.is_strict() {
            if let Some((owner, _)) = name.split_member()
                && self.is_wrong_kind_of_form(&owner, FormKind::Reference)
            {
                return Err(
                    owner.risky_code_error("commands act on references, and this is not one")
                );
            }
            if let Some(warning) = lint::too_new_warning(command, name) {
                self.warnings.push(warning);
            }
        }
        Ok(Call { on, opcode: command.opcode, arguments })
    }

    pub(super) fn arguments(
        &mut self,
        command: &Command,
        name: &Word,
        line: &mut Scanner,
    ) -> Result<Arguments> {
        match command.layout {
            ArgumentLayout::None => Ok(Arguments::None),
            ArgumentLayout::List => Ok(Arguments::List(self.argument_list(command, line)?)),
            ArgumentLayout::Message => {
                let (text, variables) = self.message(line)?;
                Ok(Arguments::Message { text, variables, seconds: seconds(line)? })
            }
            ArgumentLayout::MessageBox => {
                let (text, variables) = self.message(line)?;
                Ok(Arguments::MessageBox { text, variables, buttons: buttons(line)? })
            }
            ArgumentLayout::Obse => Err(name.obse_language_error()),
        }
    }

    fn argument_list(&mut self, command: &Command, line: &mut Scanner) -> Result<Vec<Argument>> {
        let mut list = Vec::new();
        for parameter in command.parameters() {
            match line.word() {
                Some(word) => list.push(self.argument(parameter, &word)?),
                None if parameter.is_optional => break,
                None => {
                    let message = format!("`{}` lacks its {}", command.name, parameter.type_name);
                    let remedy = format!("it takes: {}", command.signature);
                    return Err(line.remainder().syntax_error(message).with_remedy(remedy));
                }
            }
        }
        Ok(list)
    }

    fn argument(&mut self, parameter: Parameter, word: &Word) -> Result<Argument> {
        let without_sign = word.text.strip_prefix('-').unwrap_or(word.text);
        let is_number = is_script_number(without_sign);
        Ok(match parameter.encoding() {
            Encoding::Integer if is_number => {
                Argument::Integer(number(word, "a 32-bit whole number")?)
            }
            Encoding::Float if is_number => Argument::Float(number(word, "a number")?),
            Encoding::Integer | Encoding::Float => Argument::Variable(self.symbols.variable(word)?),
            Encoding::Text => Argument::Text(text(word)?),
            Encoding::Axis => Argument::Axis(axis(word)?),
            Encoding::Code([]) => Argument::Code(numbered_code(parameter, word)?),
            Encoding::Code(names) => Argument::Code(named_code(parameter, names, word)?),
            Encoding::Form => Argument::Form(self.form_argument(parameter, word)?),
            Encoding::VariableName => {
                let error = word.syntax_error("only dialogue conditions take this");
                return Err(error.with_remedy("write `owner.variable`"));
            }
        })
    }

    fn form_argument(&mut self, parameter: Parameter, word: &Word) -> Result<ReferenceIndex> {
        if self.is_strict() && self.is_wrong_kind_of_form(word, form_kind_of(parameter)) {
            return Err(word.risky_code_error(format!("expected a {} here", parameter.type_name)));
        }
        self.symbols.reference(word)
    }

    /// Whether `word` names a form that is certainly not of the kind `wanted`.
    fn is_wrong_kind_of_form(&self, word: &Word, wanted: FormKind) -> bool {
        let Some(form) = self.symbols.form(word.text) else { return false };
        let are_both_known = form.kind != FormKind::Other && wanted != FormKind::Other;
        are_both_known && form.kind != wanted
    }

    /// Reads a message's text, and then a variable for each `%` in it. `%%` is a percent sign, and
    /// needs no variable.
    fn message(&mut self, line: &mut Scanner) -> Result<(String, Vec<Variable>)> {
        let word = line.expect_word("the message's text")?;
        let text = text(&word)?;
        let count = text.replace("%%", "").matches('%').count();
        if count > MOST_MESSAGE_VARIABLES {
            let message = format!("a message shows at most {MOST_MESSAGE_VARIABLES} variables");
            return Err(word.limit_error(message));
        }
        let mut variables = Vec::new();
        for _ in 0..count {
            let name = line
                .expect_word("a variable for each `%` in the text")
                .map_err(|error| error.with_remedy("write `%%` for a percent sign"))?;
            variables.push(self.symbols.variable(&name)?);
        }
        Ok((text, variables))
    }
}

fn form_kind_of(parameter: Parameter) -> FormKind {
    match parameter.type_name {
        "Global" => FormKind::Global,
        "Quest" => FormKind::Quest,
        "Sound" => FormKind::Sound,
        "SpellItem" | "MagicItem" => FormKind::Spell,
        "Actor" | "ObjectRef" | "Container" | "MapMarker" => FormKind::Reference,
        _ => FormKind::Other,
    }
}

fn wrong_argument(word: &Word, expected: &str) -> Diagnostic {
    word.syntax_error(format!("expected {expected}, not `{}`", word.text))
}

fn number<T: FromStr>(word: &Word, expected: &str) -> Result<T> {
    word.text.parse().map_err(|_| wrong_argument(word, expected))
}

fn axis(word: &Word) -> Result<u8> {
    match word.text.to_ascii_uppercase().as_bytes() {
        &[letter @ b'X'..=b'Z'] => Ok(letter),
        _ => Err(wrong_argument(word, "`X`, `Y` or `Z`")),
    }
}

/// Reads a code that scripts give as a number, such as a type of crime.
fn numbered_code(parameter: Parameter, word: &Word) -> Result<u16> {
    let last = if parameter.type_name == "CrimeType" { LAST_CRIME_TYPE } else { u16::MAX };
    match word.text.parse() {
        Ok(code) if code <= last => Ok(code),
        _ => Err(wrong_argument(word, &format!("a number from 0 to {last}"))),
    }
}

/// Reads a code that scripts give by its name, such as an actor value.
fn named_code(parameter: Parameter, names: &[&str], word: &Word) -> Result<u16> {
    for (code, name) in (0..).zip(names) {
        if word.is(name) {
            return Ok(code);
        }
    }
    let error = word.syntax_error(format!("`{}` is no {}", word.text, parameter.type_name));
    Err(error.with_nearest(word.text, names.iter().copied()))
}

/// Reads how long a message is shown. It is 0 if the script does not say.
fn seconds(line: &mut Scanner) -> Result<u32> {
    let Some(word) = line.word() else { return Ok(0) };
    word.text.parse().map_err(|_| word.syntax_error("expected a whole number of seconds"))
}

fn buttons(line: &mut Scanner) -> Result<Vec<String>> {
    let mut words = Vec::new();
    while let Some(word) = line.word() {
        if words.len() == MOST_BUTTONS {
            let message = format!("a message box has at most {MOST_BUTTONS} buttons");
            return Err(word.limit_error(message));
        }
        words.push(word);
    }
    words.iter().map(text).collect()
}

/// Reads a text argument. As OBSE's compiler does, it turns `%r` into a line break and `%q` into a
/// quote, and leaves `%%` unchanged.
fn text(word: &Word) -> Result<String> {
    if !fits_game(word.text) {
        let error = word.syntax_error("the game cannot show a character in this text");
        let remedy = "save the file as UTF-8, and keep to Western European letters";
        return Err(error.with_remedy(remedy));
    }
    let pieces = word.text.split("%%").map(|piece| piece.replace("%r", "\n").replace("%q", "\""));
    Ok(pieces.collect::<Vec<_>>().join("%%"))
}
