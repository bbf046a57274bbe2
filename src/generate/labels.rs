//! Checks the labels of settings, which are the names that menus show for them.
//!
//! Each label becomes a string literal in two scripts: our own in-game menu, and our page for LINK,
//! a third-party mod that gives other mods a settings menu. So a label must not contain a character
//! that is special in scripts, such as `;` (a comment) or `%` (a placeholder).

use anyhow::{Result, bail};

use super::feature::Feature;
use crate::base::Failure;
use crate::base::text::{excerpt, fits_game};

pub fn check(features: &[Feature]) -> Result<()> {
    for feature in features {
        for setting in feature.groups.iter().flat_map(|group| &group.settings) {
            if let Some(label) = &setting.label
                && let Some(Fault { has, remedy }) = fault_in(label)
            {
                let name = excerpt(&setting.name);
                let message = format!("{}: the label of `{name}` has {has}", feature.place);
                bail!(Failure::new(message, remedy));
            }
        }
    }
    Ok(())
}

struct Fault {
    /// What the label has that it must not have.
    has: &'static str,
    remedy: &'static str,
}

fn fault_in(label: &str) -> Option<Fault> {
    if label.contains(|letter: char| letter == ';' || (letter.is_control() && letter != '\t')) {
        Some(Fault {
            has: "a semicolon, a line break or a control character",
            remedy: "leave it out",
        })
    } else if label.replace("%%", "").contains('%') {
        Some(Fault {
            has: "a `%`, which the game takes for the place of a number",
            remedy: "write `percent`",
        })
    } else if !fits_game(label) {
        Some(Fault {
            has: "a letter that the English game lacks",
            remedy: "write it in English, and translate it in `languages`",
        })
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::fault_in;

    #[test]
    fn a_label_may_not_hold_what_ends_a_line_or_stands_for_a_number() {
        for label in ["Wind", "50%%", "a\tb", "Böe"] {
            assert!(fault_in(label).is_none(), "{label}");
        }
        for (label, has) in [
            ("a;b", "a semicolon"),
            ("a\nb", "a semicolon"),
            ("a\u{1A}b", "a semicolon"),
            ("50%", "a `%`"),
            ("50%%%", "a `%`"),
            ("Ветер", "a letter"),
        ] {
            assert!(fault_in(label).unwrap().has.starts_with(has), "{label}");
        }
    }
}
