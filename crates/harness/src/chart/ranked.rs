//! Ratios with their intervals, one to a row, either side of a line at 1.

use plotters::coord::ranged1d::{BoldPoints, Ranged, ValueFormatter};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::axis::Axis;
use super::{Area, Drawn, GRID, INK, Look, Scale, WIDTH, font, label, sheet};
use crate::stats::Interval;

const ROW_HEIGHT: i32 = 23;
const ABOVE_ROWS: i32 = 34;
const BELOW_ROWS: i32 = 34;
/// The plot lies between the names and the figures.
const PLOT: (i32, i32) = (170, WIDTH as i32 - 70);

pub(crate) struct RankedPanel<'a> {
    pub(crate) title: String,
    pub(crate) bars: Vec<Bar<'a>>,
}

pub(crate) struct Bar<'a> {
    pub(crate) name: &'a str,
    pub(crate) look: Look,
    pub(crate) ratio: Interval,
}

/// The panels share one axis, so that a difference which shrinks is seen to shrink.
pub(crate) fn ranked_chart(title: &str, panels: &[RankedPanel<'_>]) -> String {
    let bars = panels.iter().flat_map(|panel| &panel.bars);
    let ends: Vec<f64> = bars.flat_map(|bar| [bar.ratio.low, bar.ratio.high]).collect();
    let axis = Axis::spanning(Scale::Ratio, &ends);
    let height = |panel: &RankedPanel<'_>| panel.rows_end() + BELOW_ROWS;
    sheet(title, panels.iter().map(height).sum::<i32>() as u32, |area| {
        let mut top = 0;
        panels.iter().try_for_each(|panel| {
            top += height(panel);
            panel.draw(&area.split_vertically(top - height(panel)).1, &axis)
        })
    })
}

impl RankedPanel<'_> {
    fn rows_end(&self) -> i32 {
        ABOVE_ROWS + ROW_HEIGHT * self.bars.len() as i32
    }

    fn draw(&self, area: &Area<'_>, axis: &Axis) -> Drawn {
        let x = |ratio: f64| axis.map(&ratio, PLOT);
        let line = |from, to, style: ShapeStyle| area.draw(&PathElement::new([from, to], style));
        let text = |text: &str, side, at| {
            area.draw_text(text, &font(14.0).pos(Pos::new(side, VPos::Center)), at)
        };
        area.draw_text(&self.title, &font(15.0), (14, 8))?;
        for tick in axis.key_points(BoldPoints(usize::MAX)) {
            let colour = if x(tick) == x(1.0) { INK } else { GRID };
            line((x(tick), ABOVE_ROWS), (x(tick), self.rows_end()), colour.into())?;
            text(&axis.format_ext(&tick), HPos::Center, (x(tick), self.rows_end() + 12))?;
        }
        (0..).zip(&self.bars).try_for_each(|(row, Bar { name, look, ratio })| {
            let y = ABOVE_ROWS + ROW_HEIGHT * row + ROW_HEIGHT / 2;
            let bar = [(x(1.0), y - 7), (x(ratio.median), y + 7)];
            area.draw(&Rectangle::new(bar, look.colour.mix(0.55).filled()))?;
            line((x(ratio.low), y), (x(ratio.high), y), INK.stroke_width(2))?;
            for end in [x(ratio.low), x(ratio.high)] {
                line((end, y - 4), (end, y + 4), INK.into())?;
            }
            text(&label(name), HPos::Right, (PLOT.0 - 22, y))?;
            look.mark(area, (PLOT.0 - 10, y))?;
            text(&format!("{:.2}x", ratio.median), HPos::Right, (WIDTH as i32 - 14, y))
        })
    }
}
