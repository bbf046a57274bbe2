//! Works out the formula of a derived setting, such as `fatigueBurn / 2`.
//!
//! A formula is valid both as Oblivion script and as a template expression. So the game and
//! rf-gen work from the same text.

use std::collections::BTreeMap;

use minijinja::{Environment, Value};

use crate::base::number::rounded;

/// The value of each setting, by its name.
pub type Values = BTreeMap<String, f64>;

const LONGEST_FORMULA: usize = 200;

/// Whether `formula` is short, and has only names, numbers, `+ - * /` and parentheses.
pub fn is_arithmetic(formula: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || " .+-*/()".contains(c);
    // A template reads these two as operators, but the game does not.
    let has_template_operator = formula.contains("**") || formula.contains("//");
    formula.len() <= LONGEST_FORMULA && formula.chars().all(is_allowed) && !has_template_operator
}

/// Returns the result, rounded to drop binary noise: 10.88, not 10.879999999999999.
pub fn evaluate(formula: &str, values: &Values) -> Result<f64, minijinja::Error> {
    let used_values = pieces(formula).filter_map(|name| Some((name, *values.get(name)?)));
    let environment = Environment::empty();
    let expression = environment.compile_expression(formula)?;
    let result = expression.eval(Value::from_pairs(used_values))?;
    Ok(rounded(f64::try_from(result)?, 10))
}

/// Returns the formula with each name replaced by its value.
pub fn filled_in(formula: &str, values: &Values) -> String {
    let fill = |piece: &str| match values.get(piece) {
        Some(value) => rounded(*value, 4).to_string(),
        None => piece.to_owned(),
    };
    pieces(formula).map(fill).collect()
}

/// Splits a formula into runs of letters and digits, and the runs of other characters between them.
fn pieces(formula: &str) -> impl Iterator<Item = &str> {
    let are_alike = |a: &u8, b: &u8| a.is_ascii_alphanumeric() == b.is_ascii_alphanumeric();
    formula.as_bytes().chunk_by(are_alike).flat_map(str::from_utf8)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values() -> Values {
        Values::from([("burn".into(), 8.0), ("burnMult".into(), 1.6)])
    }

    #[test]
    fn a_result_has_no_binary_noise() {
        assert_eq!(evaluate("0.85 * burnMult * burn", &values()).unwrap(), 10.88);
    }

    #[test]
    fn a_misspelt_name_is_an_error() {
        assert!(evaluate("brun", &values()).is_err());
        assert!(evaluate("brun * 2", &values()).is_err());
    }

    #[test]
    fn only_whole_names_are_filled_in() {
        assert_eq!(filled_in("(burn + 0.5) / burnMult", &values()), "(8 + 0.5) / 1.6");
    }

    #[test]
    fn what_only_a_template_could_work_out_is_not_arithmetic() {
        assert!(is_arithmetic("(a + 1.5) * b / 2 - c"));
        for formula in ["a ** 2", "a // 2", "a % 2", "a | round", "[a]", &"1+".repeat(101)] {
            assert!(!is_arithmetic(formula), "{formula}");
        }
    }
}
