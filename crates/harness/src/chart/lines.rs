//! Figures across the number of disks: panels one above another, each under its own legend.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::axis::Axis;
use super::{Area, Drawn, GRID, INK, Look, Scale, WIDTH, font, label, sheet};

const PLOT_HEIGHT: u32 = 300;
const ROW_HEIGHT: u32 = 21;
const LEGEND_COLUMNS: u32 = 3;

pub(crate) struct Panel<'a> {
    pub(crate) title: String,
    pub(crate) scale: Scale,
    pub(crate) series: Vec<Series<'a>>,
    /// What to say if there is nothing to plot.
    pub(crate) if_empty: &'static str,
}

pub(crate) struct Series<'a> {
    pub(crate) name: &'a str,
    pub(crate) look: Look,
    pub(crate) points: Vec<(f64, f64)>,
}

pub(crate) fn line_chart(title: &str, sizes: &[u8], panels: &[Panel<'_>]) -> String {
    let height = |panel: &Panel<'_>| panel.header_height() + PLOT_HEIGHT;
    sheet(title, panels.iter().map(height).sum(), |area| {
        let mut rest = area.clone();
        panels.iter().try_for_each(|panel| {
            let (own, below) = rest.split_vertically(height(panel));
            rest = below;
            panel.draw(&own, sizes)
        })
    })
}

impl Panel<'_> {
    fn header_height(&self) -> u32 {
        8 + ROW_HEIGHT * (1 + (self.series.len() as u32).div_ceil(LEGEND_COLUMNS))
    }

    fn draw(&self, area: &Area<'_>, sizes: &[u8]) -> Drawn {
        let values: Vec<f64> =
            self.series.iter().flat_map(|s| &s.points).map(|&(_, y)| y).collect();
        let axis = Axis::spanning(self.scale, &values);
        let scale = if axis.is_logarithmic() { " (log scale)" } else { "" };
        area.draw_text(&format!("{}{scale}", self.title), &font(15.0), (14, 8))?;
        if values.is_empty() {
            let centred = font(15.0).pos(Pos::new(HPos::Center, VPos::Center));
            return area.draw_text(self.if_empty, &centred, (WIDTH as i32 / 2, 160));
        }
        self.draw_legend(area)?;

        let mut chart = ChartBuilder::on(area)
            .margin_top(self.header_height())
            .margin_right(14)
            .margin_bottom(6)
            .x_label_area_size(44)
            .y_label_area_size(84)
            .build_cartesian_2d(Axis::disks(sizes), axis)?;
        let mut mesh = chart.configure_mesh();
        mesh.disable_x_mesh().light_line_style(TRANSPARENT).bold_line_style(GRID).axis_style(INK);
        mesh.label_style(font(13.0)).axis_desc_style(font(14.0)).x_desc("disks").draw()?;
        for series in &self.series {
            let line = series.look.colour.stroke_width(2);
            chart.draw_series(LineSeries::new(series.points.iter().copied(), line))?;
        }
        let (left, top) = area.get_base_pixel();
        self.series.iter().try_for_each(|series| {
            let mut pixels = series.points.iter().map(|point| chart.backend_coord(point));
            pixels.try_for_each(|(x, y)| series.look.mark(area, (x - left, y - top)))
        })
    }

    fn draw_legend(&self, area: &Area<'_>) -> Drawn {
        let beside = font(14.0).pos(Pos::new(HPos::Left, VPos::Center));
        (0..).zip(&self.series).try_for_each(|(index, series)| {
            let x = (30 + index % LEGEND_COLUMNS * (WIDTH - 28) / LEGEND_COLUMNS) as i32;
            let y = (38 + index / LEGEND_COLUMNS * ROW_HEIGHT) as i32;
            area.draw(&PathElement::new(
                [(x - 14, y), (x + 14, y)],
                series.look.colour.stroke_width(2),
            ))?;
            series.look.mark(area, (x, y))?;
            area.draw_text(&label(series.name), &beside, (x + 20, y))
        })
    }
}
