//! The finished text of a script, with a map from each part of it back to its template.

use std::ops::Range;

use super::job::{FilledScript, Piece};
use super::tidy::{LineMoves, tidy};

pub struct ScriptSource {
    pub text: String,
    /// The path of the script's own template, which includes all the others.
    template: String,
    /// The `in_script` range of each piece refers to the text as it was before [`tidy`] ran.
    pieces: Vec<Piece>,
    moves: LineMoves,
}

impl ScriptSource {
    pub(super) fn new(template: &str, filled: FilledScript) -> Self {
        let FilledScript { text, pieces } = filled;
        let (text, moves) = tidy(&text, |offset| match piece_at(&pieces, offset) {
            Some(piece) => &piece.template,
            None => template,
        });
        Self { text, template: template.to_owned(), pieces, moves }
    }

    /// Maps `range` of the finished text to a template's path and a byte range in that template. If
    /// several templates wrote the range, the first is returned.
    pub fn origin_of(&self, range: Range<usize>) -> (&str, Range<usize>) {
        let offset = self.moves.offset_before_tidying(range.start);
        let Some(piece) = piece_at(&self.pieces, offset) else {
            return (&self.template, 0..0);
        };
        if !piece.is_copied {
            return (&piece.template, piece.in_template.clone());
        }
        let offset_in_piece = offset - piece.in_script.start;
        let start = (piece.in_template.start + offset_in_piece).min(piece.in_template.end);
        let end = (start + range.len()).min(piece.in_template.end);
        (&piece.template, start..end)
    }

    /// Returns what each `{{ }}` wrote between `offset` of the text and the end of that line.
    pub fn values_in_line(&self, offset: usize) -> Vec<&str> {
        let line = self.text.get(offset..).and_then(|rest| rest.lines().next()).unwrap_or_default();
        let line_start = self.moves.offset_before_tidying(offset);
        let first = self.pieces.partition_point(|piece| piece.in_script.start < line_start);
        let mut values = Vec::new();
        for piece in self.pieces.iter().skip(first).filter(|piece| !piece.is_copied) {
            let in_line = piece.in_script.start - line_start..piece.in_script.end - line_start;
            let Some(value) = line.get(in_line) else { break };
            values.push(value);
        }
        values
    }
}

fn piece_at(pieces: &[Piece], offset: usize) -> Option<&Piece> {
    let pieces_begun = pieces.partition_point(|piece| piece.in_script.start <= offset);
    pieces.get(pieces_begun.checked_sub(1)?)
}
