//! Compiles an expression, such as `1 + 2 * x`, to the postfix order of bytecode: `1 2 x * +`.
//!
//! It uses the shunting-yard method. Operators of the same precedence apply from left to right.

use super::compiler::Compiler;
use super::diagnostic::Result;
use super::lint;
use super::scanner::{Scanner, Word};
use super::symbols::Meaning;
use crate::base::number::is_script_number;
use crate::script::code::{Operator, Precedence, Token};

/// The stack of the game's editor holds this many operators and open parentheses.
const MOST_PENDING: usize = 64;

/// An operator or parenthesis that has been read, and that waits for what follows it.
#[derive(Clone, Copy)]
enum Pending {
    Operator(Operator),
    OpenParenthesis,
}

/// The state of the shunting-yard algorithm. Each entry keeps its source word, so that an error can
/// point at it.
#[derive(Default)]
struct ShuntingYard<'s> {
    postfix: Vec<(Token, Word<'s>)>,
    pending: Vec<(Pending, Word<'s>)>,
    /// Whether an operand has been read since the last operator.
    is_after_operand: bool,
}

impl<'s> ShuntingYard<'s> {
    fn push_pending(&mut self, pending: Pending, word: Word<'s>) -> Result<()> {
        if self.pending.len() == MOST_PENDING {
            let message = format!("an expression nests at most {MOST_PENDING} deep");
            return Err(word.limit_error(message).with_remedy("split it"));
        }
        self.pending.push((pending, word));
        Ok(())
    }

    /// Moves the pending operators of precedence `lowest` or higher to the output. It stops at an
    /// open parenthesis.
    fn output_operators_from(&mut self, lowest: Precedence) {
        while let Some(&(Pending::Operator(operator), word)) = self.pending.last()
            && operator.precedence() >= lowest
        {
            self.pending.pop();
            self.postfix.push((Token::Operator(operator), word));
        }
    }

    /// Moves every operator since the last open parenthesis to the output.
    fn output_all_operators(&mut self) {
        self.output_operators_from(Precedence::And);
    }

    /// Checks a new operator against those that are pending in the same parentheses.
    fn check_for_ambiguity(&self, operator: Operator, word: &Word) -> Result<()> {
        for (pending, _) in self.pending.iter().rev() {
            let Pending::Operator(earlier) = *pending else { break };
            lint::check_operator_pair(earlier, operator, word)?;
            // A minus sign can clash only with the operator just before it.
            if operator == Operator::Negate {
                break;
            }
        }
        Ok(())
    }
}

impl Compiler<'_> {
    /// Reads the rest of the line as one expression.
    pub(super) fn expression(&mut self, line: &mut Scanner) -> Result<Vec<Token>> {
        let mut yard = ShuntingYard::default();
        while !line.is_empty() {
            if let Some(parenthesis) = line.symbol("(") {
                self.open_parenthesis(&mut yard, parenthesis)?;
            } else if let Some(parenthesis) = line.symbol(")") {
                self.close_parenthesis(&mut yard, parenthesis)?;
            } else if let Some((operator, word)) = line.operator() {
                self.add_operator(&mut yard, operator, word)?;
            } else {
                self.add_operand(&mut yard, line)?;
            }
        }
        if self.is_strict() && !yard.is_after_operand {
            return Err(line.remainder().risky_code_error("expected a value"));
        }
        yard.output_all_operators();
        if let Some((_, parenthesis)) = yard.pending.pop() {
            return Err(parenthesis.syntax_error("this `(` is never closed"));
        }
        if self.is_strict() {
            lint::check_expression(&yard.postfix)?;
        }
        Ok(yard.postfix.into_iter().map(|(token, _)| token).collect())
    }

    fn open_parenthesis<'s>(
        &self,
        yard: &mut ShuntingYard<'s>,
        parenthesis: Word<'s>,
    ) -> Result<()> {
        if self.is_strict() && yard.is_after_operand {
            return Err(parenthesis.risky_code_error("expected an operator before this"));
        }
        yard.push_pending(Pending::OpenParenthesis, parenthesis)
    }

    fn close_parenthesis(&self, yard: &mut ShuntingYard, parenthesis: Word) -> Result<()> {
        if self.is_strict() && !yard.is_after_operand {
            return Err(parenthesis.risky_code_error("expected a value before this"));
        }
        yard.output_all_operators();
        if yard.pending.pop().is_none() {
            return Err(parenthesis.syntax_error("this closes no `(`"));
        }
        Ok(())
    }

    fn add_operator<'s>(
        &self,
        yard: &mut ShuntingYard<'s>,
        mut operator: Operator,
        word: Word<'s>,
    ) -> Result<()> {
        if !yard.is_after_operand {
            if operator == Operator::Subtract {
                operator = Operator::Negate;
            } else if self.is_strict() {
                return Err(word.risky_code_error("expected a value before this"));
            }
        }
        if self.is_strict() {
            yard.check_for_ambiguity(operator, &word)?;
        }
        yard.output_operators_from(operator.precedence());
        yard.push_pending(Pending::Operator(operator), word)?;
        yard.is_after_operand = false;
        Ok(())
    }

    fn add_operand<'s>(
        &mut self,
        yard: &mut ShuntingYard<'s>,
        line: &mut Scanner<'s>,
    ) -> Result<()> {
        let Some(word) = line.operand() else {
            let message = "expected a value, or one of + - * / % < <= > >= == != && ||";
            return Err(line.remainder().syntax_error(message));
        };
        if self.is_strict() && line.touches_minus() && !is_script_number(word.text) {
            let error = word.risky_code_error("the editor may take a `-` as part of this name");
            return Err(error.with_remedy("put spaces around it"));
        }
        if self.is_strict() && yard.is_after_operand {
            return Err(word.risky_code_error("expected an operator before this"));
        }
        let token = self.operand(&word, line)?;
        yard.postfix.push((token, word));
        yard.is_after_operand = true;
        Ok(())
    }

    /// If `word` is a command, its arguments are read from `line`.
    fn operand(&mut self, word: &Word, line: &mut Scanner) -> Result<Token> {
        if is_script_number(word.text) {
            let is_whole = !word.text.contains('.');
            if self.is_strict() && is_whole && word.text.parse::<i32>().is_err() {
                let error = word.risky_code_error("too large for a whole number");
                return Err(error.with_remedy("add `.0`"));
            }
            return Ok(Token::Literal(word.text.to_owned()));
        }
        match self.symbols.meaning(word)? {
            Meaning::Variable(variable) => Ok(Token::Variable(variable)),
            Meaning::Form(index) => Ok(Token::Form(index)),
            Meaning::Command { on, command } => {
                // `Label` and `Goto` are the short names of these two.
                if self.is_strict() && matches!(command.name, "SaveIP" | "RestoreIP") {
                    let message = "`Label` and `Goto` crash the game inside an expression";
                    return Err(word.risky_code_error(message));
                }
                Ok(Token::Call(self.call(on, command, word, line)?))
            }
        }
    }
}
