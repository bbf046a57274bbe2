//! Draws the traces of a scene as SVG, for `rf-gen simulate --scene --plot`.

use anyhow::Result;
use plotters::prelude::{BLACK, ChartBuilder, Color, LineSeries, RGBColor};

use super::axis::Axis;
use super::svg::{self, BLUE, FONT, GREEN, LABEL_FONT, PURPLE, Page, RED};
use crate::base::number::{rounded, stored_size};
use crate::base::text::printable;
use crate::simulate::scenes::{SceneResult, Trace};

const PANEL_HEIGHT: u32 = 240;
const COLOURS: [RGBColor; 4] = [GREEN, BLUE, RED, PURPLE];

/// Each trace gets a panel of its own, since their units differ.
pub fn draw(scene: &SceneResult) -> Result<String> {
    let rows = scene.traces.len();
    svg::draw_page(PANEL_HEIGHT * stored_size(rows), |page| {
        let panels = page.split_evenly((rows, 1));
        let colours = COLOURS.into_iter().cycle();
        for ((trace, panel), colour) in scene.traces.iter().zip(&panels).zip(colours) {
            draw_panel(panel, &scene.name, trace, colour)?;
        }
        Ok(())
    })
}

fn draw_panel(panel: &Page, scene_name: &str, trace: &Trace, colour: RGBColor) -> Result<()> {
    let last_second = trace.samples.last().map_or(0.0, |last| last.second).max(1.0);
    let axis = Axis::of_trace(trace);
    let room_above = 0.05 * axis.height();
    let title = printable(&format!("{scene_name}: {}", trace.expression));
    let mut chart = ChartBuilder::on(panel)
        .margin(10)
        .caption(title, (FONT, 18))
        .x_label_area_size(42)
        .y_label_area_size(60)
        .build_cartesian_2d(0.0..last_second, axis.bottom..axis.top + room_above)?;
    let axis_label = |value: &f64| rounded(*value, 3).to_string();
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .label_style(LABEL_FONT)
        .y_labels(6)
        .x_label_formatter(&axis_label)
        .y_label_formatter(&axis_label)
        .x_desc("time (seconds)")
        .draw()?;
    let points = trace.samples.iter().map(|sample| (sample.second, sample.value));
    chart.draw_series(LineSeries::new(points, colour.stroke_width(2)))?;
    Ok(())
}
