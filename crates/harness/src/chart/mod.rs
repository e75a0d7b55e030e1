//! Drawing charts as SVG. Nothing here knows what a solver or a run is.

mod axis;
mod lines;
mod look;
mod ranked;

use plotters::coord::Shift;
use plotters::prelude::*;

pub(crate) use axis::Scale;
pub(crate) use lines::{Panel, Series, line_chart};
pub(crate) use look::Look;
pub(crate) use ranked::{Bar, RankedPanel, ranked_chart};

/// Marks a chart as ours, so that no one else's file is replaced or removed.
pub(crate) const SIGNATURE: &str = "data-generator=\"hanoi\"";

/// Narrow enough to be read when a phone shrinks it.
const WIDTH: u32 = 620;
const TITLE_HEIGHT: u32 = 34;
const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);
const GRID: RGBColor = RGBColor(0xe4, 0xe4, 0xe4);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

fn font(size: f64) -> TextStyle<'static> {
    // plotters shrinks the sizes that it writes by this factor.
    ("sans-serif", size * 1.24).into_font().color(&INK)
}

/// A name that is safe in XML and short enough for its place.
fn label(name: &str) -> String {
    const LONGEST: usize = 22;
    let name = hanoi_text::printable(name);
    match name.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name,
    }
}

/// Draws on a white sheet with a title, and returns the SVG.
fn sheet(title: &str, height: u32, draw: impl FnOnce(&Area<'_>) -> Drawn) -> String {
    let mut svg = String::new();
    let drawn = {
        let root =
            SVGBackend::with_string(&mut svg, (WIDTH, TITLE_HEIGHT + height)).into_drawing_area();
        let heading = ("sans-serif", 21.0, FontStyle::Bold).into_font().color(&INK);
        root.fill(&WHITE)
            .and_then(|()| root.draw_text(title, &heading, (14, 12)))
            .and_then(|()| draw(&root.split_vertically(TITLE_HEIGHT).1))
            .and_then(|()| root.present())
    };
    drawn.expect("drawing into a string cannot fail");
    svg.replacen("<svg ", &format!("<svg {SIGNATURE} "), 1)
}
