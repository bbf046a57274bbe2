//! The traces of a scene over time, as an SVG file.

use anyhow::Result;
use plotters::prelude::{
    BLACK, ChartBuilder, Color, IntoDrawingArea, LineSeries, SVGBackend, WHITE,
};

use super::plot::{COLOURS, SEAL};
use crate::base::number::{rounded, stored_size};
use crate::base::text::printable;
use crate::simulate::scenes::Played;

const WIDTH: u32 = 760;
const PANEL_HEIGHT: u32 = 240;

/// Each trace gets a panel of its own, since their units differ.
pub fn svg(scene: &Played) -> Result<Vec<u8>> {
    let mut svg = String::new();
    {
        let height = PANEL_HEIGHT * stored_size(scene.traces.len());
        let page = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        page.fill(&WHITE)?;
        let panels = page.split_evenly((scene.traces.len(), 1));
        let colours = COLOURS.into_iter().skip(1).cycle();
        for ((trace, panel), colour) in scene.traces.iter().zip(&panels).zip(colours) {
            let end = trace.samples.last().map_or(0.0, |(time, _)| *time).max(1.0);
            let [bottom, top] = trace.axis();
            let title = printable(&format!("{}: {}", scene.name, trace.expression));
            let mut chart = ChartBuilder::on(panel)
                .margin(10)
                .caption(title, ("sans-serif", 18))
                .x_label_area_size(42)
                .y_label_area_size(60)
                .build_cartesian_2d(0.0..end, bottom..top + 0.05 * (top - bottom))?;
            let number = |value: &f64| rounded(*value, 3).to_string();
            chart
                .configure_mesh()
                .max_light_lines(0)
                .bold_line_style(BLACK.mix(0.1))
                .label_style(("sans-serif", 15))
                .y_labels(6)
                .x_label_formatter(&number)
                .y_label_formatter(&number)
                .x_desc("time (seconds)")
                .draw()?;
            let points = trace.samples.iter().copied();
            chart.draw_series(LineSeries::new(points, colour.stroke_width(2)))?;
        }
        page.present()?;
    }
    svg.push_str(&SEAL.blank());
    Ok(SEAL.close(svg.into_bytes()))
}
