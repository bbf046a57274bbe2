//! A number in a scene or a character file, or a range from which each run draws one.

use std::ops::RangeInclusive;

use serde::Deserialize;
use toml::Value;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub struct Amount {
    pub least: f64,
    pub most: f64,
}

impl Amount {
    pub const fn exactly(value: f64) -> Self {
        Self { least: value, most: value }
    }

    pub fn is_range(self) -> bool {
        self.least != self.most
    }

    pub fn draw(self, random: &mut fastrand::Rng) -> f64 {
        self.least + (self.most - self.least) * random.f64()
    }

    pub fn within(self, limits: &RangeInclusive<f64>) -> Result<Self, String> {
        if limits.contains(&self.least) && limits.contains(&self.most) {
            return Ok(self);
        }
        Err(format!("this is out of range; it takes {} to {}", limits.start(), limits.end()))
    }
}

impl TryFrom<Value> for Amount {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let remedy =
            "write a number such as 0.5, a share such as \"50%\", or a range such as [1, 5]";
        let Value::Array(ends) = &value else {
            return number(&value).map(Self::exactly).ok_or(remedy);
        };
        let [least, most] = ends.as_slice() else { return Err(remedy) };
        let least = number(least).ok_or(remedy)?;
        let most = number(most).ok_or(remedy)?;
        if least > most {
            return Err("write the smaller end of a range first");
        }
        Ok(Self { least, most })
    }
}

pub fn number(value: &Value) -> Option<f64> {
    let number = match value {
        Value::Integer(whole) => f64::from(i32::try_from(*whole).ok()?),
        Value::Float(number) => *number,
        Value::String(text) => text.strip_suffix('%')?.trim().parse::<f64>().ok()? / 100.0,
        _ => return None,
    };
    number.is_finite().then_some(number)
}
