//! Draws a value over time as lines of text, for the terminal.
//!
//! Chart crates draw in Braille, which the fonts of the Windows console lack. This uses only a full
//! block and a half block, which they all have.

use super::axis::Axis;

const COLUMNS: u8 = 68;

#[derive(Clone, Copy)]
pub struct ChartPoint {
    pub second: f64,
    pub value: f64,
}

/// Returns a chart that is `rows` high, with both axes. The points must be in the order of time.
pub fn chart(points: &[ChartPoint], axis: Axis, rows: u8) -> String {
    let Axis { bottom, top } = axis;
    let last_second = points.last().map_or(0.0, |last| last.second);
    let axis_height = if top > bottom { axis.height() } else { 1.0 };
    // A short axis, such as one of shares, needs decimals.
    let decimals = if axis_height < 5.0 { 2 } else { 0 };

    // Each column's height is counted in rows.
    let mut heights = Vec::new();
    for column in 0..COLUMNS {
        let second = last_second * f64::from(column) / f64::from(COLUMNS - 1);
        heights.push((value_near(points, second) - bottom) / axis_height * f64::from(rows));
    }

    let mut lines = Vec::new();
    for row in (0..rows).rev() {
        let is_top_row = row == rows - 1;
        let label = if is_top_row { format!("{top:.decimals$}") } else { String::new() };
        let blocks: String = heights.iter().map(|height| block(height - f64::from(row))).collect();
        lines.push(format!("{label:>6} │{}", blocks.trim_end()));
    }
    let width = usize::from(COLUMNS);
    lines.push(format!("{bottom:>6.decimals$} └{}", "─".repeat(width)));
    let end_label = format!("{last_second:.0} s");
    lines.push(format!("        0{end_label:>rest$}", rest = width - 1));
    lines.join("\n")
}

/// Returns the value of the first point that is at most a quarter of a second before `second`.
fn value_near(points: &[ChartPoint], second: f64) -> f64 {
    let index = points.partition_point(|point| point.second < second - 0.25);
    points.get(index).map_or(0.0, |point| point.value)
}

/// Returns the character for a cell, of which the column fills the share `filled`.
fn block(filled: f64) -> char {
    match filled {
        0.75.. => '█',
        0.25.. => '▄',
        _ => ' ',
    }
}
