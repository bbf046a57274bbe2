//! Reads the values of the simulator's flags: numbers in a range, shares and activities.

use clap::builder::PossibleValue;

use crate::base::Failure;
use crate::simulate::Activity;

impl clap::ValueEnum for Activity {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

/// Returns a parser of a number from `least` to `most`.
pub fn ranged(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, Failure> + Clone {
    move |text| match text.parse() {
        Ok(number) if (least..=most).contains(&number) => Ok(number),
        _ => Err(Failure::without_remedy(format!("it takes a number from {least} to {most}"))),
    }
}

/// Returns a parser of a share from `least` to 1, which may also be written as a percentage.
pub fn share(least: f64) -> impl Fn(&str) -> Result<f64, Failure> + Clone {
    move |text| match parse_share(text) {
        Some(share) if (least..=1.0).contains(&share) => Ok(share),
        _ => {
            let least_percent = least * 100.0;
            Err(Failure::without_remedy(format!(
                "it takes {least} to 1, or {least_percent}% to 100%"
            )))
        }
    }
}

fn parse_share(text: &str) -> Option<f64> {
    let number: f64 = text.trim_end_matches('%').parse().ok()?;
    // A number past 1 can only be a percentage, so its `%` may be left out.
    let is_percentage = text.ends_with('%') || number.abs() > 1.0;
    Some(if is_percentage { number / 100.0 } else { number })
}

/// Reads a share of health. It refuses a number from 1 to 2, which is more likely to be a mistake
/// than to mean so few percent.
pub fn health(text: &str) -> Result<f64, Failure> {
    match text.parse::<f64>() {
        Ok(number) if number > 1.0 && number <= 2.0 => Err(Failure::without_remedy(format!(
            "write a share from 0 to 1, such as 0.5, or a percentage, such as 50% or {number}%"
        ))),
        _ => share(0.0)(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_a_fraction_or_a_percentage_with_or_without_its_sign() {
        for (text, expected) in
            [("0.2", 0.2), ("20%", 0.2), ("20", 0.2), ("-20", -0.2), ("1", 1.0), ("1%", 0.01)]
        {
            assert_eq!(share(-1.0)(text), Ok(expected), "{text}");
        }
        for text in ["101", "-101%", "6,5", "NaN", "%", ""] {
            assert!(share(-1.0)(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_health_just_past_1_needs_its_percent_sign() {
        assert!(health("1.5").is_err());
        assert!(health("2").is_err());
        assert_eq!(health("2%"), Ok(0.02));
        assert_eq!(health("3"), Ok(0.03));
    }

    #[test]
    fn a_range_has_both_its_ends_and_nothing_that_is_no_number() {
        assert_eq!(ranged(0.0, 255.0)("0"), Ok(0.0));
        assert_eq!(ranged(0.0, 255.0)("255"), Ok(255.0));
        for text in ["-1", "256", "NaN", "inf", "ten"] {
            assert!(ranged(0.0, 255.0)(text).is_err(), "{text}");
        }
    }

    #[test]
    fn an_activity_has_the_same_name_in_a_flag_as_in_json() {
        for activity in Activity::ALL {
            assert_eq!(serde_json::json!(activity), activity.name());
        }
    }
}
