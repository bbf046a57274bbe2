//! A chart for the terminal. Chart crates draw in Braille, which the fonts of the Windows console
//! lack; they all have these two blocks.

use crate::simulate::Sample;

const COLUMNS: u8 = 68;

/// `value` of the samples from `bottom` to `top`, as lines of text with both axes.
pub fn chart(
    samples: &[Sample],
    value: fn(&Sample) -> f64,
    [bottom, top]: [f64; 2],
    rows: u8,
) -> String {
    let end = samples.last().map_or(0.0, |last| last.time);
    let span = if top > bottom { top - bottom } else { 1.0 };
    // An axis of shares needs its decimals.
    let decimals = if span < 5.0 { 2 } else { 0 };
    let heights: Vec<f64> = (0..COLUMNS)
        .map(|column| {
            let time = end * f64::from(column) / f64::from(COLUMNS - 1);
            let sample = samples.get(samples.partition_point(|sample| sample.time < time - 0.25));
            (sample.map_or(0.0, value) - bottom) / span * f64::from(rows)
        })
        .collect();
    let mut lines = Vec::new();
    for row in (0..rows).rev() {
        let cell = |height: &f64| match height - f64::from(row) {
            0.75.. => '█',
            0.25.. => '▄',
            _ => ' ',
        };
        let label = if row == rows - 1 { format!("{top:.decimals$}") } else { String::new() };
        lines.push(format!(
            "{label:>6} │{}",
            heights.iter().map(cell).collect::<String>().trim_end()
        ));
    }
    let width = usize::from(COLUMNS);
    lines.push(format!("{bottom:>6.decimals$} └{}", "─".repeat(width)));
    lines.push(format!("        0{:>rest$}", format!("{end:.0} s"), rest = width - 1));
    lines.join("\n")
}
