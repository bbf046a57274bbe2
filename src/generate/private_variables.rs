//! Warns when a feature uses a private variable of the core, the feature that is always on.
//!
//! The core's `feature.toml` lists its public variables under `offers`, and every release keeps
//! those. The rest are private, and may change.

use std::collections::BTreeSet;

use super::feature::Feature;
use super::file::{Files, SCRIPT_ENDING};
use crate::script::is_declaration;

/// Returns a warning for each private variable in each file that uses it. The first of `features`
/// is the core.
pub fn warnings(features: &[Feature], files: &Files) -> Vec<String> {
    let Some((core, others)) = features.split_first() else {
        return Vec::new();
    };
    let mut private = declared_variables(core, files);
    private.retain(|name| !core.offers.iter().any(|offered| offered.eq_ignore_ascii_case(name)));

    let mut warnings = Vec::new();
    for feature in others {
        let own = declared_variables(feature, files);
        for (path, file) in feature.files(files) {
            if !path.ends_with(SCRIPT_ENDING) {
                continue;
            }
            let code = without_jinja_comments(&file.text);
            let used: BTreeSet<String> = code.lines().flat_map(words_of_code).collect();
            for name in used.intersection(&private).filter(|name| !own.contains(*name)) {
                warnings.push(format!(
                    "{} uses `{name}`, which the core does not offer; a later release may change it",
                    file.place
                ));
            }
        }
    }
    warnings
}

fn declared_variables(feature: &Feature, files: &Files) -> BTreeSet<String> {
    let lines = feature.files(files).flat_map(|(_, file)| file.text.lines());
    let declarations = lines.filter(|line| is_declaration(line));
    // The first word of a declaration is the type, and the second is the name.
    declarations.filter_map(|line| words_of_code(line).nth(1)).collect()
}

/// A comment between `{#` and `#}` can span several lines.
fn without_jinja_comments(text: &str) -> String {
    let mut pieces = text.split("{#");
    let mut code = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (_comment, after_comment) = piece.split_once("#}").unwrap_or_default();
        code += after_comment;
    }
    code
}

/// Yields the words of a line in lower case, up to its first comment or Jinja tag. Quoted text is
/// left out.
fn words_of_code(line: &str) -> impl Iterator<Item = String> {
    let code = line.split([';', '{']).next().unwrap_or_default();
    let outside_quotes = code.split('"').step_by(2);
    let words = outside_quotes.flat_map(|part| part.split(ends_name));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// Whether `character` can be no part of a name in a script.
pub fn ends_name(character: char) -> bool {
    !character.is_ascii_alphanumeric() && character != '_'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_of_several_lines_holds_no_code() {
        assert_eq!(without_jinja_comments("a\n{#\nlimit\n#}\nb {# pool #}c"), "a\n\nb c");
    }

    #[test]
    fn quotes_comments_and_tags_hold_no_words_of_code() {
        for (line, expected) in [
            ("set Burn to aaRF.myWind*2", "set burn to aarf mywind 2"),
            ("Message \"excess\" pool ; limit", "message pool"),
            ("float {{ name }}", "float"),
            ("; short limit", ""),
            ("set my_limit to 1", "set my_limit to 1"),
        ] {
            let words: Vec<String> = words_of_code(line).collect();
            assert_eq!(words.join(" "), expected);
        }
    }
}
