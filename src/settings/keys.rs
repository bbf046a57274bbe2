//! The names of keys and mouse buttons, for a setting that holds a key.
//!
//! The keyboard's codes are the `DIK_` constants of DirectInput's `dinput.h`. A code stands for a
//! place on the keyboard, and the names are those of the US layout. OBSE numbers the mouse buttons
//! from 256.

/// Returns the code of the key `name`. Letter case, spaces, `-` and `_` make no difference.
pub fn code_of(name: &str) -> Option<f64> {
    let wanted = name.replace([' ', '-', '_'], "");
    let (_, code) = all().find(|(known, _)| known.eq_ignore_ascii_case(&wanted))?;
    Some(code)
}

/// Returns the usual name of the key with this code.
pub fn name_of(code: f64) -> Option<&'static str> {
    let (name, _) = all().find(|(_, known)| *known == code)?;
    Some(name)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    all().map(|(name, _)| name)
}

/// Returns each name with its code. A key may have several names, and the usual one comes first.
fn all() -> impl Iterator<Item = (&'static str, f64)> {
    let rows = include_str!("keys.tsv").lines().skip(1).filter_map(parse_row);
    rows.flat_map(|(code, names)| names.split(' ').map(move |name| (name, code)))
}

fn parse_row(row: &str) -> Option<(f64, &str)> {
    let (code, names) = row.split_once('\t')?;
    Some((code.parse().ok()?, names))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_means_one_key_and_is_no_number() {
        for (name, code) in all() {
            assert_eq!(code_of(name), Some(code), "{name}");
            assert!(name.parse::<f64>().is_err(), "{name}");
        }
    }

    #[test]
    fn no_row_of_the_table_is_dropped() {
        for row in include_str!("keys.tsv").lines().skip(1) {
            assert!(parse_row(row).is_some(), "{row}");
        }
    }
}
