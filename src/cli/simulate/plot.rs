//! Draws fatigue over time as SVG, for `rf-gen simulate --plot`. Each game gets a line.

use anyhow::Result;
use plotters::chart::DualCoordChartContext;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{
    BLACK, Cartesian2d, ChartBuilder, Circle, Color, DashedLineSeries, LineSeries, PathElement,
    RGBColor, SVGBackend, SeriesLabelPosition, WHITE,
};

use super::axis::Axis;
use super::svg::{self, BLUE, FONT, GREEN, GREY, LABEL_FONT, ORANGE, PURPLE, Page, RED};
use super::wording::{activity_text, described};
use crate::base::number::rounded;
use crate::simulate::{Sample, Trial, TrialReport};

const HEIGHT: u32 = 380;
/// These are for the rows of the comparison, of which the first is the unmodded game.
const COMPARISON_COLOURS: [RGBColor; 5] = [GREY, GREEN, BLUE, RED, PURPLE];

type Coordinates = Cartesian2d<RangedCoordf64, RangedCoordf64>;
/// The chart has fatigue on its left axis, and speed on its right one.
type Chart<'a, 'svg> = DualCoordChartContext<'a, SVGBackend<'svg>, Coordinates, Coordinates>;

/// The report of a trial, with the name of the game in which it was played.
pub struct NamedReport {
    pub name: String,
    pub report: TrialReport,
}

pub fn draw(trial: &Trial, reports: &[NamedReport]) -> Result<String> {
    svg::draw_page(HEIGHT, |page| draw_chart(page, trial, reports))
}

fn draw_chart(page: &Page, trial: &Trial, reports: &[NamedReport]) -> Result<()> {
    let last_second = last_second_to_show(reports);
    let fatigue_axis = fatigue_axis(reports);
    // Speed is shown only for a single game, and only if the option `slowing` changes it.
    let slowed = match reports {
        [only] => only.report.slowed_samples(),
        _ => Vec::new(),
    };
    let speed_axis = Axis::of_speeds(&slowed).unwrap_or(Axis::ZERO_TO_ONE);

    let title = format!("Fatigue: {}, then rest", activity_text(trial));
    let area = page.margin(10, 5, 5, 20).titled(&title, (FONT, 22))?;
    let mut chart = ChartBuilder::on(&area)
        .caption(described(&trial.character), LABEL_FONT)
        .x_label_area_size(42)
        .y_label_area_size(52)
        .right_y_label_area_size(if slowed.is_empty() { 0 } else { 52 })
        .build_cartesian_2d(0.0..last_second, fatigue_axis.bottom..1.05 * fatigue_axis.top)?
        .set_secondary_coord(0.0..last_second, speed_axis.bottom..1.01 * speed_axis.top);
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .label_style(LABEL_FONT)
        .x_label_formatter(&axis_label)
        .y_label_formatter(&axis_label)
        .x_desc("time (seconds)")
        .y_desc("fatigue (points)")
        .draw()?;

    let colours = if reports.len() == 1 { &[BLUE] } else { COMPARISON_COLOURS.as_slice() };
    for (named, colour) in reports.iter().zip(colours.iter().cycle()) {
        draw_fatigue(&mut chart, named, *colour, last_second)?;
    }
    draw_limits(&mut chart, reports, last_second)?;
    if !slowed.is_empty() {
        draw_speed(&mut chart, &slowed)?;
    }

    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::LowerRight)
        .label_font(LABEL_FONT)
        .background_style(WHITE.mix(0.85))
        .draw()?;
    Ok(())
}

/// In a comparison, a bar that never empties is cut off. Its long run would squeeze the others
/// into a corner.
fn last_second_to_show(reports: &[NamedReport]) -> f64 {
    let mut ends = Vec::new();
    for NamedReport { report, .. } in reports {
        let is_shown_whole = report.exhausted_after.is_some() || reports.len() == 1;
        if is_shown_whole && let Some(last) = report.samples.last() {
            ends.push(last.time);
        }
    }
    ends.into_iter().reduce(f64::max).unwrap_or(120.0).max(1.0)
}

/// Returns an axis that holds each full bar, and any fatigue below 0.
fn fatigue_axis(reports: &[NamedReport]) -> Axis {
    let mut axis = Axis::ZERO_TO_ONE;
    for NamedReport { report, .. } in reports {
        axis.top = axis.top.max(report.maximum);
        for sample in &report.samples {
            axis.bottom = axis.bottom.min(sample.fatigue);
        }
    }
    axis
}

fn axis_label(value: &f64) -> String {
    rounded(*value, 1).to_string()
}

/// Draws one game's fatigue as a line, and each of its trips as a dot.
fn draw_fatigue(
    chart: &mut Chart,
    named: &NamedReport,
    colour: RGBColor,
    last_second: f64,
) -> Result<()> {
    let style = colour.stroke_width(2);
    let shown = named.report.samples.iter().take_while(|sample| sample.time <= last_second);
    let points = shown.map(|sample| (sample.time, sample.fatigue));
    chart
        .draw_series(LineSeries::new(points, style))?
        .label(&named.name)
        .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));

    let dots = named.report.trips.iter().map(|time| Circle::new((*time, 0.0), 4, colour.filled()));
    chart.draw_series(dots)?;
    Ok(())
}

/// Draws a dashed line at each game's fatigue when rested. The legend names them once.
fn draw_limits(chart: &mut Chart, reports: &[NamedReport], last_second: f64) -> Result<()> {
    let style = BLACK.mix(0.6).stroke_width(1);
    let mut limits: Vec<f64> = reports.iter().map(|named| named.report.limit).collect();
    limits.dedup();
    for (index, limit) in limits.into_iter().enumerate() {
        let ends = [(0.0, limit), (last_second, limit)];
        let series = chart.draw_series(DashedLineSeries::new(ends, 6, 6, style))?;
        if index == 0 {
            series
                .label("limit")
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 8, y)], style));
        }
    }
    Ok(())
}

fn draw_speed(chart: &mut Chart, samples: &[Sample]) -> Result<()> {
    chart
        .configure_secondary_axes()
        .label_style(LABEL_FONT)
        .y_label_formatter(&axis_label)
        .y_desc("speed (units a second)")
        .draw()?;
    let style = ORANGE.stroke_width(2);
    let points = samples.iter().map(|sample| (sample.time, sample.speed));
    chart
        .draw_secondary_series(LineSeries::new(points, style))?
        .label("speed")
        .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    Ok(())
}
