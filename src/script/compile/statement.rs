//! Compiles one line of source to a statement, or to the declaration of a variable.

use super::compiler::Compiler;
use super::diagnostic::{Diagnostic, Result};
use super::scanner::{Scanner, Word, has_open_quote};
use super::symbols::{Meaning, VariableType};
use crate::script::code::{Arguments, Statement};
use crate::script::compiled::ScriptKind;
use crate::script::{blocks, commands};

/// The buffer of the game's editor holds this many characters of a line, without its indent and
/// comment.
const LONGEST_LINE: usize = 511;

const KEYWORDS: [&str; 11] =
    ["scn", "scriptname", "begin", "end", "set", "to", "if", "elseif", "else", "endif", "return"];

impl Compiler<'_> {
    /// Adds a line to the script. If the line has several errors, only one is returned.
    pub(super) fn compile_line(&mut self, mut line: Scanner) -> Result<()> {
        let whole_line = line.remainder();
        let Some(first_word) = line.word() else {
            return if self.is_strict() { Err(ignored_prefix_error(&line)) } else { Ok(()) };
        };
        let added = self.add_line(&whole_line, &first_word, &mut line);
        // This error is reported first, because the `;` cuts the line short, which may have caused
        // the other errors.
        if self.is_strict()
            && let Some(semicolon) = line.quoted_semicolon
        {
            let error = semicolon.risky_code_error("`;` starts a comment even inside quotes");
            return Err(error.with_remedy("reword the text"));
        }
        added?;
        if self.is_strict() {
            check_for_stray_text(&whole_line, &first_word, &mut line)?;
        }
        Ok(())
    }

    fn add_line(&mut self, whole_line: &Word, first_word: &Word, line: &mut Scanner) -> Result<()> {
        if whole_line.text.chars().count() > LONGEST_LINE {
            self.add_placeholder(first_word);
            let message = format!("a line holds at most {LONGEST_LINE} characters");
            return Err(first_word.limit_error(message).with_remedy("split it"));
        }
        if let Some(variable_type) = VariableType::named(first_word.text) {
            return self.declaration(variable_type, first_word, line);
        }
        match self.statement(first_word, line) {
            Ok(statement) => self.layout.push(statement, first_word),
            Err(error) => {
                self.add_placeholder(first_word);
                Err(error)
            }
        }
    }

    /// Adds a placeholder for a `scn`, `begin` or `if` that failed to compile. Without it, a later
    /// line such as the `endif` would be reported too.
    fn add_placeholder(&mut self, keyword: &Word) {
        let placeholder = match keyword.text.to_ascii_lowercase().as_str() {
            "scn" | "scriptname" => Statement::ScriptName,
            "begin" => Statement::Begin { block: 0, length: 0, arguments: Arguments::None },
            "if" => Statement::If { skip: 0, condition: Vec::new() },
            _ => return,
        };
        // Any error here is dropped, because the line already has one to report.
        self.layout.push(placeholder, keyword).ok();
    }

    /// Each `skip` and `length` starts as 0. `Layout` fills it in when the branch or block ends.
    fn statement(&mut self, first_word: &Word, line: &mut Scanner) -> Result<Statement> {
        Ok(match first_word.text.to_ascii_lowercase().as_str() {
            "scn" | "scriptname" => {
                self.script_name = line.expect_word("the script's name")?.text.to_owned();
                Statement::ScriptName
            }
            "begin" => self.begin(line)?,
            "end" => Statement::End,
            "set" => self.set(line)?,
            "if" => Statement::If { skip: 0, condition: self.expression(line)? },
            "elseif" => Statement::ElseIf { skip: 0, condition: self.expression(line)? },
            "else" => Statement::Else { skip: 0 },
            "endif" => Statement::EndIf,
            "return" => Statement::Return,
            _ => self.command(first_word, line)?,
        })
    }

    fn begin(&mut self, line: &mut Scanner) -> Result<Statement> {
        let name = line.expect_word("a block type, such as `GameMode`")?;
        let Some(block) = blocks::by_name(name.text) else {
            // OBSE uses its own compiler for a block whose name starts with `_`.
            if name.text.starts_with('_') {
                return Err(name.obse_language_error());
            }
            let error = name.syntax_error(format!("`{}` is not a block type", name.text));
            return Err(error.with_nearest(name.text, blocks::names()));
        };
        if block.opcode == blocks::FUNCTION {
            return Err(name.obse_language_error());
        }
        let suits_a_quest = matches!(block.opcode, blocks::GAME_MODE | blocks::MENU_MODE);
        if self.kind == ScriptKind::Quest && !suits_a_quest {
            let message = "a quest script has only `GameMode` and `MenuMode` blocks";
            return Err(name.syntax_error(message));
        }
        let arguments = self.arguments(block, &name, line)?;
        Ok(Statement::Begin { block: block.opcode, length: 0, arguments })
    }

    fn set(&mut self, line: &mut Scanner) -> Result<Statement> {
        let name = line.expect_word("a variable")?;
        let target = self.symbols.variable(&name)?;
        let after_name = line.remainder();
        if !line.word().is_some_and(|word| word.is("to")) {
            return Err(after_name.syntax_error("expected `to`"));
        }
        Ok(Statement::Set { target, value: self.expression(line)? })
    }

    fn command(&mut self, name: &Word, line: &mut Scanner) -> Result<Statement> {
        let Meaning::Command { on, command } = self.symbols.meaning(name)? else {
            let error = name.syntax_error("expected a command");
            return Err(error.with_remedy("to assign, write `set x to 1`"));
        };
        Ok(Statement::Call(self.call(on, command, name, line)?))
    }

    fn declaration(
        &mut self,
        variable_type: VariableType,
        keyword: &Word,
        line: &mut Scanner,
    ) -> Result<()> {
        if variable_type == VariableType::Obse {
            return Err(keyword.obse_language_error());
        }
        let name = line.expect_word("the variable's name")?;
        // All variables were numbered in advance, so a missing one means that the indexes ran out.
        if !self.symbols.is_local(name.text) {
            return Err(name.limit_error("a script can have at most 65,535 variables"));
        }
        if variable_type == VariableType::Reference {
            self.symbols.reference(&name)?;
            self.layout.count_ref_declaration();
        }
        if self.is_strict() {
            self.layout.check_declaration(&name)?;
            self.check_variable_name(&name)?;
        }
        Ok(())
    }

    fn check_variable_name(&self, name: &Word) -> Result<()> {
        let is_plain = name.text.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_plain {
            return Err(name.risky_code_error("a name is a letter, then letters, digits or `_`"));
        }
        let is_in_use = commands::by_name(name.text).is_some()
            || self.symbols.form(name.text).is_some()
            || VariableType::named(name.text).is_some()
            || KEYWORDS.iter().any(|keyword| name.is(keyword));
        if is_in_use {
            let error = name.risky_code_error("a keyword, command or form has this name");
            return Err(error.with_remedy("choose another"));
        }
        Ok(())
    }
}

/// Refuses text in a compiled line that the editor would silently ignore.
fn check_for_stray_text(whole_line: &Word, first_word: &Word, line: &mut Scanner) -> Result<()> {
    if !line.ignored_prefix.text.is_empty() {
        return Err(ignored_prefix_error(line));
    }
    if has_open_quote(whole_line.text) {
        return Err(whole_line.risky_code_error("a quote is never closed"));
    }
    if line.is_empty() {
        return Ok(());
    }
    let error = line.remainder().risky_code_error("the editor would drop this text");
    if first_word.is("else") {
        return Err(error.with_remedy("for another test, write `elseif`"));
    }
    Err(error)
}

fn ignored_prefix_error(line: &Scanner) -> Diagnostic {
    let error = line.ignored_prefix.risky_code_error("the editor would ignore this");
    error.with_remedy("start a comment with `;`")
}
