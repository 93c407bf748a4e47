//! SVG charts.

use std::ops::Range;

use plotters::prelude::*;

use crate::error::{Error, Result};
use crate::files::Output;

const WIDTH: u32 = 900;
const HEIGHT: u32 = 560;

/// More series than this would bury the chart under its legend.
const MAX_LEGEND: usize = 25;

/// Lines through marked points. A series of one point is a labelled dot.
#[derive(Debug, Default)]
pub(crate) struct Chart<'a> {
    pub(crate) title: &'a str,
    pub(crate) x_label: &'a str,
    pub(crate) y_label: &'a str,
    pub(crate) log_x: bool,
    pub(crate) series: Vec<Series>,
}

#[derive(Debug, Default)]
pub(crate) struct Series {
    pub(crate) name: String,
    pub(crate) points: Vec<(f64, f64)>,
    /// Vertical error bars, as `(x, low, high)`.
    pub(crate) intervals: Vec<(f64, f64, f64)>,
}

impl Chart<'_> {
    pub(crate) fn save(&self, plot: &Output) -> Result {
        plot.write(self.svg(&[])?)
    }

    /// One picture, with the charts one above another.
    pub(crate) fn stacked(charts: &[Self]) -> Result<String> {
        stack(charts.iter().map(|chart| chart.svg(&[])))
    }

    /// The picture, with `columns` up from zero, given as `(x, height)` in ascending order.
    pub(crate) fn svg(&self, columns: &[(f64, f64)]) -> Result<String> {
        let mut svg = String::new();
        self.draw(columns, &mut svg)
            .map_err(|error| Error::failure(format!("cannot draw the chart: {error}")))?;
        Ok(svg)
    }

    fn place(&self, x: f64) -> f64 {
        if self.log_x { x.max(1e-9).log10() } else { x }
    }

    fn draw(
        &self,
        columns: &[(f64, f64)],
        svg: &mut String,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let lines = || self.series.iter().flat_map(|series| &series.points);
        let points = || lines().chain(columns);
        let gaps = columns.windows(2).map(|pair| pair[1].0 - pair[0].0);
        let gap = gaps.reduce(f64::min).unwrap_or(1.0);
        let bars = self.series.iter().flat_map(|series| &series.intervals);
        let mut xs = span(points().map(|point| self.place(point.0)));
        if self.log_x {
            xs = (xs.start - 0.05).floor()..(xs.end + 0.05).ceil();
        }
        if !columns.is_empty() {
            xs = xs.start - gap / 2.0..xs.end + gap / 2.0;
        }
        let ys = span(
            points()
                .map(|point| point.1)
                .chain(bars.map(|bar| bar.2))
                .chain([0.0]),
        );
        let ticks = if self.log_x {
            (xs.end - xs.start) as usize + 1
        } else {
            10
        };

        let area = SVGBackend::with_string(svg, (WIDTH, HEIGHT)).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .caption(printable(self.title), ("sans-serif", 22))
            .margin(20)
            .x_label_area_size(45)
            .y_label_area_size(75)
            .build_cartesian_2d(xs, ys.start..ys.end * 1.04)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .label_style(("sans-serif", 15))
            .x_desc(self.x_label)
            .y_desc(self.y_label)
            .x_labels(ticks)
            .x_label_formatter(&|&x| tick(if self.log_x { 10f64.powf(x) } else { x }))
            .y_label_formatter(&|&y| tick(y))
            .draw()?;

        for &(x, height) in columns {
            let corners = [(x - 0.4 * gap, 0.0), (x + 0.4 * gap, height)];
            // The line keeps a column visible that is narrower than a pixel.
            let (colour, edge) = (Palette99::pick(3), [(x, 0.0), (x, height)]);
            chart.draw_series([Rectangle::new(corners, colour.filled())])?;
            chart.draw_series([PathElement::new(edge, colour.to_rgba())])?;
        }
        for (index, series) in self.series.iter().enumerate() {
            let colour = Palette99::pick(index).to_rgba();
            let points = series.points.iter().map(|&(x, y)| (self.place(x), y));
            chart.draw_series(series.intervals.iter().map(|&(x, low, high)| {
                PathElement::new([(self.place(x), low), (self.place(x), high)], colour)
            }))?;
            let radius = if series.points.len() > 50 { 0 } else { 4 };
            let line = LineSeries::new(points, colour.filled().stroke_width(2)).point_size(radius);
            let drawn = chart.draw_series(line)?;
            if self.series.len() <= MAX_LEGEND {
                drawn
                    .label(printable(&series.name))
                    .legend(move |(x, y)| Circle::new((x + 10, y), 4, colour.filled()));
            }
        }
        // An empty legend would still paint its background.
        if self.series.is_empty() {
            return Ok(area.present()?);
        }
        chart
            .configure_series_labels()
            .position(if self.log_x {
                SeriesLabelPosition::UpperLeft
            } else {
                SeriesLabelPosition::LowerRight
            })
            .label_font(("sans-serif", 14))
            .background_style(WHITE.mix(0.8))
            .draw()?;
        Ok(area.present()?)
    }
}

/// One picture, with the given ones above one another.
pub(crate) fn stack(pictures: impl ExactSizeIterator<Item = Result<String>>) -> Result<String> {
    let height = HEIGHT * pictures.len() as u32;
    let mut svg = format!(
        r#"<svg width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" xmlns="http://www.w3.org/2000/svg">"#
    );
    for (index, picture) in (0..).zip(pictures) {
        svg += &format!(
            r#"<g transform="translate(0 {})">{}</g>"#,
            index * HEIGHT,
            picture?
        );
    }
    Ok(svg + "</svg>\n")
}

/// The smallest range around `values` that is not empty.
fn span(values: impl Iterator<Item = f64>) -> Range<f64> {
    let finite = values.filter(|value| value.is_finite());
    match finite
        .map(|value| (value, value))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    {
        Some((low, high)) if low < high => low..high,
        Some((only, _)) => only..only + 1.0,
        None => 0.0..1.0,
    }
}

fn tick(value: f64) -> String {
    let text = format!("{value:.6}");
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Plotters escapes markup, but XML has no way to write control characters.
fn printable(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'),
        " ",
    )
}
