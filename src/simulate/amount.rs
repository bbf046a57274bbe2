//! A number in a scene or a character file. It may be a range, from which each run of the scene
//! picks a random value.

use std::ops::RangeInclusive;

use serde::Deserialize;
use toml::Value;

/// A range of numbers. A single number is a range whose ends are equal.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub struct Amount {
    pub least: f64,
    pub most: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AmountError {
    #[error("write a number such as 0.5, a share such as \"50%\", or a range such as [1, 5]")]
    NotAnAmount,
    #[error("write the smaller end of a range first")]
    Reversed,
}

impl Amount {
    pub const fn exactly(value: f64) -> Self {
        Self { least: value, most: value }
    }

    pub fn is_range(self) -> bool {
        self.least != self.most
    }

    pub fn is_within(self, limits: &RangeInclusive<f64>) -> bool {
        limits.contains(&self.least) && limits.contains(&self.most)
    }

    pub fn draw(self, random: &mut fastrand::Rng) -> f64 {
        self.least + (self.most - self.least) * random.f64()
    }
}

impl TryFrom<Value> for Amount {
    type Error = AmountError;

    fn try_from(value: Value) -> Result<Self, AmountError> {
        let Value::Array(ends) = &value else {
            let only = number(&value).ok_or(AmountError::NotAnAmount)?;
            return Ok(Self::exactly(only));
        };
        let [least, most] = ends.as_slice() else { return Err(AmountError::NotAnAmount) };
        let least = number(least).ok_or(AmountError::NotAnAmount)?;
        let most = number(most).ok_or(AmountError::NotAnAmount)?;
        if least > most {
            return Err(AmountError::Reversed);
        }
        Ok(Self { least, most })
    }
}

/// Reads a finite number, or a percentage such as `"50%"`. Returns `None` for anything else.
pub fn number(value: &Value) -> Option<f64> {
    let number = match value {
        Value::Integer(whole) => f64::from(i32::try_from(*whole).ok()?),
        Value::Float(number) => *number,
        Value::String(text) => {
            let percent: f64 = text.strip_suffix('%')?.trim().parse().ok()?;
            percent / 100.0
        }
        _ => return None,
    };
    if number.is_finite() { Some(number) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Amount, AmountError> {
        let mut table: toml::Table = toml::from_str(&format!("key = {text}")).unwrap();
        Amount::try_from(table.remove("key").unwrap())
    }

    #[test]
    fn a_number_a_percentage_and_a_range_of_either_are_amounts() {
        assert_eq!(read("3"), Ok(Amount::exactly(3.0)));
        assert_eq!(read("-0.5"), Ok(Amount::exactly(-0.5)));
        assert_eq!(read("'25 %'"), Ok(Amount::exactly(0.25)));
        assert_eq!(read("['50%', 2]"), Ok(Amount { least: 0.5, most: 2.0 }));
    }

    #[test]
    fn all_else_is_refused() {
        for text in ["nan", "inf", "'inf%'", "'5'", "true", "[]", "[1]", "[1, 2, 3]", "[1, 'a']"] {
            assert_eq!(read(text), Err(AmountError::NotAnAmount), "{text}");
        }
        assert_eq!(read("[9, 1]"), Err(AmountError::Reversed));
    }
}
