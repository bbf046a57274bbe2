//! Fatigue over time, as an SVG file.

use anyhow::Result;
use plotters::prelude::{
    BLACK, ChartBuilder, Circle, Color, DashedLineSeries, IntoDrawingArea, LineSeries, PathElement,
    RGBColor, SVGBackend, SeriesLabelPosition, WHITE,
};

use super::character::described;
use super::{Reports, effort, speed_range};
use crate::base::seal::Seal;
use crate::simulate::Trial;

/// Grey for the unmodded game, then colours that the colour-blind can tell apart (Okabe and Ito).
pub(super) const COLOURS: [RGBColor; 5] = [
    RGBColor(120, 120, 120),
    RGBColor(0, 158, 115),
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(204, 121, 167),
];

const SPEED_COLOUR: RGBColor = RGBColor(230, 159, 0);

/// This is the file's last line.
pub const SEAL: Seal = Seal {
    before: "<!-- rf-gen sees by this number whether the file was edited: ",
    after: " -->\n",
};

pub fn svg(trial: &Trial, reports: &Reports) -> Result<Vec<u8>> {
    // A bar that never empties would squeeze the others into a corner.
    let spent =
        reports.iter().filter(|(_, report)| report.exhausted_after.is_some() || reports.len() == 1);
    let end = spent
        .filter_map(|(_, report)| report.samples.last().map(|last| last.time))
        .reduce(f64::max)
        .unwrap_or(120.0)
        .max(1.0);
    let all_fatigue =
        reports.iter().flat_map(|(_, report)| &report.samples).map(|sample| sample.fatigue);
    let top = reports.iter().map(|(_, report)| report.maximum).fold(1.0, f64::max);

    let slowed = if let [(_, only)] = &reports[..] { only.slowed_samples() } else { Vec::new() };
    let [slowest, fastest] = speed_range(&slowed).unwrap_or([0.0, 1.0]);

    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, (760, 380)).into_drawing_area();
        page.fill(&WHITE)?;
        let page = page
            .margin(10, 5, 5, 20)
            .titled(&format!("Fatigue: {}, then rest", effort(trial)), ("sans-serif", 22))?;
        let mut chart = ChartBuilder::on(&page)
            .caption(described(&trial.character), ("sans-serif", 15))
            .x_label_area_size(42)
            .y_label_area_size(52)
            .right_y_label_area_size(if slowed.is_empty() { 0 } else { 52 })
            .build_cartesian_2d(0.0..end, all_fatigue.fold(0.0, f64::min)..1.05 * top)?
            .set_secondary_coord(0.0..end, slowest..1.01 * fastest);
        let whole = |value: &f64| crate::base::number::rounded(*value, 1).to_string();
        (chart.configure_mesh().max_light_lines(0).bold_line_style(BLACK.mix(0.1)))
            .label_style(("sans-serif", 15))
            .x_label_formatter(&whole)
            .y_label_formatter(&whole)
            .x_desc("time (seconds)")
            .y_desc("fatigue (points)")
            .draw()?;
        let colours = COLOURS.into_iter().cycle().skip(if reports.len() == 1 { 2 } else { 0 });
        for ((name, report), colour) in reports.iter().zip(colours) {
            let points = report
                .samples
                .iter()
                .take_while(|it| it.time <= end)
                .map(|it| (it.time, it.fatigue));
            let line = colour.stroke_width(2);
            (chart.draw_series(LineSeries::new(points, line))?)
                .label(name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], line));
            chart.draw_series(
                report.trips.iter().map(|time| Circle::new((*time, 0.0), 4, colour.filled())),
            )?;
        }
        let thin = BLACK.mix(0.6).stroke_width(1);
        let mut limits = Vec::from_iter(reports.iter().map(|(_, report)| report.limit));
        limits.dedup();
        for (at, limit) in limits.into_iter().enumerate() {
            let line = chart.draw_series(DashedLineSeries::new(
                [(0.0, limit), (end, limit)],
                6,
                6,
                thin,
            ))?;
            if at == 0 {
                line.label("limit")
                    .legend(move |(x, y)| PathElement::new([(x, y), (x + 8, y)], thin));
            }
        }
        if !slowed.is_empty() {
            let line = SPEED_COLOUR.stroke_width(2);
            (chart.configure_secondary_axes().label_style(("sans-serif", 15)))
                .y_label_formatter(&whole)
                .y_desc("speed (units a second)")
                .draw()?;
            let points = slowed.iter().map(|it| (it.time, it.speed));
            (chart.draw_secondary_series(LineSeries::new(points, line))?)
                .label("speed")
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], line));
        }
        (chart.configure_series_labels().position(SeriesLabelPosition::LowerRight))
            .label_font(("sans-serif", 15))
            .background_style(WHITE.mix(0.85))
            .draw()?;
        page.present()?;
    }
    svg.push_str(&SEAL.blank());
    Ok(SEAL.close(svg.into_bytes()))
}
