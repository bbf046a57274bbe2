//! What all the SVG files of `--plot` share: their width, their colours, and how they are saved.

use std::path::Path;

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::{DrawingArea, IntoDrawingArea, RGBColor, SVGBackend, WHITE};

use crate::base::files;
use crate::base::seal::Seal;
use crate::base::write::{NewFile, write_keeping_others};
use crate::cli::output;

const WIDTH: u32 = 760;
pub const FONT: &str = "sans-serif";
pub const LABEL_FONT: (&str, u32) = (FONT, 15);

// The colour-blind can tell these apart. All but the grey are from Okabe and Ito's palette.
pub const GREY: RGBColor = RGBColor(120, 120, 120);
pub const GREEN: RGBColor = RGBColor(0, 158, 115);
pub const BLUE: RGBColor = RGBColor(0, 114, 178);
pub const RED: RGBColor = RGBColor(213, 94, 0);
pub const PURPLE: RGBColor = RGBColor(204, 121, 167);
pub const ORANGE: RGBColor = RGBColor(230, 159, 0);

/// The file's last line holds a checksum, so that an edited plot is never replaced without a copy.
const SEAL: Seal = Seal {
    before: "<!-- rf-gen sees by this number whether the file was edited: ",
    after: " -->\n",
};

pub type Page<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// Lets `draw` fill a white page, and returns the text of the SVG file.
pub fn draw_page(height: u32, draw: impl FnOnce(&Page) -> Result<()>) -> Result<String> {
    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    page.fill(&WHITE)?;
    draw(&page)?;
    page.present()?;
    drop(page);
    Ok(svg)
}

pub fn save(path: &Path, mut svg: String) -> Result<()> {
    svg.push_str(&SEAL.blank());
    let file = NewFile::sealed(path, SEAL.close(svg.into_bytes()), SEAL);
    let copies = write_keeping_others(files::folder_of(path), [file])?;
    output::kept(&copies);
    Ok(())
}
