//! Checks for code that the game's editor compiles, but that would not do what it seems to do.

use super::diagnostic::{Diagnostic, DiagnosticKind, Result};
use super::scanner::Word;
use crate::script::code::{Operator, Precedence, Token};
use crate::script::commands::{Command, OBSE_VERSION};
use crate::script::encode;

/// The game copies each token into a buffer of this size, and does not check that it fits.
const LONGEST_TOKEN: usize = 63;

/// Returns a warning if the oldest OBSE that the mod accepts lacks `command`.
pub fn too_new_warning(command: &Command, word: &Word) -> Option<Diagnostic> {
    if command.obse_version <= OBSE_VERSION {
        return None;
    }
    let message = format!(
        "`{}` needs OBSE {}, but the mod asks only for {OBSE_VERSION}",
        command.name, command.obse_version
    );
    let warning = word.diagnostic(DiagnosticKind::Warning, message);
    Some(warning.with_remedy("use another command, or test `GetOBSEVersion` first"))
}

/// Refuses two operators that are easy to misread when no parenthesis separates them. `word` is the
/// source text of `later`.
pub fn check_operator_pair(earlier: Operator, later: Operator, word: &Word) -> Result<()> {
    let is_only_one_a_remainder =
        (earlier == Operator::Remainder) != (later == Operator::Remainder);
    let error = match (earlier.precedence(), later.precedence()) {
        (Precedence::And, Precedence::Or) | (Precedence::Or, Precedence::And) => word
            .risky_code_error("the game binds `||` tighter than `&&`")
            .with_remedy("add parentheses"),
        (Precedence::Comparison, Precedence::Comparison) => word
            .risky_code_error("comparisons do not chain")
            .with_remedy("join them with `&&`, or add parentheses"),
        (Precedence::Product, Precedence::Product) if is_only_one_a_remainder => word
            .risky_code_error("how `%` ranks beside `*` and `/` is unproven")
            .with_remedy("add parentheses"),
        (Precedence::Sign, Precedence::Sign) => word
            .risky_code_error("two minus signs in a row compile wrongly")
            .with_remedy("drop both"),
        _ => return Ok(()),
    };
    Err(error)
}

/// What is known about a value before the script runs.
#[derive(Clone, Copy, Default)]
struct ValueFacts {
    is_whole: bool,
    is_zero: bool,
}

/// Refuses a token that is too long for the game, a division by 0, and a division that is sure
/// to drop its fraction.
pub fn check_expression(postfix: &[(Token, Word)]) -> Result<()> {
    let mut stack: Vec<ValueFacts> = Vec::new();
    for (token, word) in postfix {
        if encode::token(token).len() > LONGEST_TOKEN {
            let error =
                word.risky_code_error("in an expression this takes over the game's 63 bytes");
            return Err(error.with_remedy("shorten it"));
        }
        match token {
            Token::Literal(text) => {
                let is_whole = !text.contains('.');
                let is_zero = text.parse() == Ok(0.0);
                stack.push(ValueFacts { is_whole, is_zero });
            }
            // Negation does not change whether a value is whole or zero.
            Token::Operator(Operator::Negate) => {}
            Token::Operator(operator) => {
                let right = stack.pop().unwrap_or_default();
                let left = stack.pop().unwrap_or_default();
                check_division(*operator, left, right, word)?;
                let is_whole = (left.is_whole && right.is_whole) || operator.gives_truth_value();
                stack.push(ValueFacts { is_whole, is_zero: false });
            }
            Token::Variable(_) | Token::Form(_) | Token::Call(_) => {
                stack.push(ValueFacts::default())
            }
        }
    }
    Ok(())
}

fn check_division(
    operator: Operator,
    left: ValueFacts,
    right: ValueFacts,
    word: &Word,
) -> Result<()> {
    if matches!(operator, Operator::Divide | Operator::Remainder) && right.is_zero {
        return Err(word.risky_code_error("dividing by 0 switches the script off"));
    }
    if operator == Operator::Divide && left.is_whole && right.is_whole {
        let error = word.risky_code_error("whole numbers divide to a whole number");
        return Err(error.with_remedy("write `2.0`, not `2`"));
    }
    Ok(())
}
