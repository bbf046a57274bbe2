//! Makes one well-formed script of the files that a template has included.
//!
//! Each feature's file starts with its own variables, but a script is safe in the game only if all
//! its variables come before the first block. So the declarations are moved there, and the whole
//! script is indented again.

use std::collections::HashSet;

use crate::script::is_declaration;

/// Deeper nesting than this does not compile, and indenting it would only make the text huge.
const DEEPEST_INDENT: usize = 11;

/// Where each line of the tidy text came from.
pub struct LineMoves(Vec<LineMove>);

/// The offset of a line's first word in each of the two texts.
struct LineMove {
    before: usize,
    after: usize,
}

impl LineMoves {
    pub fn offset_before_tidying(&self, offset: usize) -> usize {
        match self.0.iter().take_while(|line| line.after <= offset).last() {
            Some(line) => line.before + offset - line.after,
            None => 0,
        }
    }
}

/// A line without the space around it, and the offset at which its first word stood.
struct Line<'a> {
    text: &'a str,
    offset: usize,
}

/// Returns the tidy text. `file_at` takes an offset in `untidy`, and returns the path of the
/// template that wrote it.
pub fn tidy<'f>(untidy: &str, file_at: impl Fn(usize) -> &'f str) -> (String, LineMoves) {
    indented(&with_declarations_first(untidy, file_at))
}

/// A declaration is moved only from the top of its own file. One that follows a statement stays,
/// so that the compiler refuses it.
fn with_declarations_first<'a, 'f>(
    untidy: &'a str,
    file_at: impl Fn(usize) -> &'f str,
) -> Vec<Line<'a>> {
    let mut before_blocks = Vec::new();
    let mut blocks = Vec::new();
    let mut files_with_statements = HashSet::new();
    let mut line_end = 0;
    for whole_line in untidy.split_inclusive('\n') {
        line_end += whole_line.len();
        let line =
            Line { text: whole_line.trim(), offset: line_end - whole_line.trim_start().len() };
        let keyword = first_word(line.text);
        let is_before_first_block = blocks.is_empty() && keyword != "begin";
        if is_before_first_block
            || (is_declaration(line.text) && !files_with_statements.contains(file_at(line.offset)))
        {
            before_blocks.push(line);
            continue;
        }
        if !keyword.is_empty() {
            files_with_statements.insert(file_at(line.offset));
        }
        blocks.push(line);
    }

    let mut lines = before_blocks;
    if let Some(first_block) = blocks.first() {
        lines.push(Line { text: "", offset: first_block.offset });
    }
    lines.extend(blocks);
    lines
}

/// Joins the lines with CRLF, indented by tabs, and merges consecutive empty lines into one.
fn indented(lines: &[Line]) -> (String, LineMoves) {
    let mut text = String::new();
    let mut moves = Vec::new();
    let mut depth: usize = 0;
    for line in lines {
        let follows_empty_line = text.is_empty() || text.ends_with("\n\r\n");
        if line.text.is_empty() && follows_empty_line {
            continue;
        }
        let keyword = first_word(line.text);
        if matches!(keyword.as_str(), "end" | "endif" | "else" | "elseif") {
            depth = depth.saturating_sub(1);
        }
        if !line.text.is_empty() {
            text += &"\t".repeat(depth.min(DEEPEST_INDENT));
        }
        moves.push(LineMove { before: line.offset, after: text.len() });
        text += line.text;
        text += "\r\n";
        if matches!(keyword.as_str(), "begin" | "if" | "else" | "elseif") {
            depth += 1;
        }
    }
    (text, LineMoves(moves))
}

/// Returns the letters and digits with which `line` starts, in lower case.
fn first_word(line: &str) -> String {
    line.chars().take_while(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tidies a script in which `included` is a file of its own.
    fn tidy_with(before: &str, included: &str, after: &str) -> String {
        let range = before.len()..before.len() + included.len();
        let file_at = |offset| if range.contains(&offset) { "included" } else { "main" };
        let (text, _) = tidy(&format!("{before}{included}{after}"), file_at);
        text.replace("\r\n", "|")
    }

    #[test]
    fn a_declaration_moves_up_only_from_the_top_of_its_file() {
        let included = "; a comment\nshort early\nset early to 1\nshort late\n";
        assert_eq!(
            tidy_with("scn A\nbegin GameMode\n", included, "end\n"),
            "scn A|short early||begin GameMode|\t; a comment|\tset early to 1|\tshort late|end|"
        );
    }

    #[test]
    fn branches_are_indented_and_empty_lines_are_merged() {
        let script = "\n  Begin GameMode\nIF a\nx\n\n \n\t\telseif(b)\ny\nelse\nendif\nend\nend\nz";
        assert_eq!(
            tidy_with(script, "", ""),
            "Begin GameMode|\tIF a|\t\tx||\telseif(b)|\t\ty|\telse|\tendif|end|end|z|"
        );
    }

    #[test]
    fn each_word_can_be_found_again_in_the_untidy_text() {
        let untidy = "scn A\nbegin GameMode\n    float mine\n  set other to 7\nend\n";
        let (text, moves) = tidy(untidy, |offset| if offset < 21 { "main" } else { "included" });
        assert!(text.find("mine") < text.find("begin"));
        for word in ["scn", "GameMode", "mine", "other", "7"] {
            let offset = moves.offset_before_tidying(text.find(word).unwrap());
            assert_eq!(Some(offset), untidy.find(word), "{word}");
        }
    }
}
