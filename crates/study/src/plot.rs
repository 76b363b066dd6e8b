//! The reports' figures, as SVG with a key in HTML.

use std::ops::Range;

use plotters::prelude::*;
use quick_xml::escape::escape;

/// Okabe and Ito's colours, which stay apart under colour blindness.
const COLOURS: [RGBColor; 5] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(90, 90, 90),
    RGBColor(204, 121, 167),
];
const FONT: (&str, u32) = ("sans-serif", 16);
const WIDTH: u32 = 960;

type Drawn = Result<(), Box<dyn std::error::Error>>;
type Area<'a> = DrawingArea<SVGBackend<'a>, plotters::coord::Shift>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Line,
    Dashes,
    Dots,
}

pub(super) struct Series {
    pub name: String,
    pub colour: usize,
    pub mark: Mark,
    pub points: Vec<(f64, f64)>,
}

impl Series {
    pub fn new(name: &str, colour: usize, mark: Mark, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { name: name.into(), colour, mark, points: points.into_iter().collect() }
    }
}

fn svg(height: u32, draw: impl FnOnce(&Area) -> Drawn) -> String {
    let mut svg = String::new();
    draw(&SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area())
        .expect("drawing into a string does no I/O");
    svg
}

fn span(values: impl Iterator<Item = f64>, margin: f64) -> Range<f64> {
    match values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) {
        Some((low, high)) if high - low > 1e-6 => low - margin * (high - low)..high + margin * (high - low),
        Some((only, _)) => only - 0.5..only + 0.5,
        None => 0.0..1.0,
    }
}

fn tick(value: &f64) -> String {
    ((value * 1e4).round() / 1e4 + 0.0).to_string()
}

/// One chart.
pub(super) fn chart(axes: [&str; 2], series: Vec<Series>) -> String {
    panels(axes, 1, &[(String::new(), series)])
}

/// Titled charts in rows of `columns`, with the same axes and key.
pub(super) fn panels(axes: [&str; 2], columns: usize, panels: &[(String, Vec<Series>)]) -> String {
    let points = || panels.iter().flat_map(|(_, series)| series).flat_map(|series| &series.points);
    let (xs, ys) = (span(points().map(|point| point.0), 0.01), span(points().map(|point| point.1), 0.04));
    let rows = panels.len().div_ceil(columns);
    let drawing = svg(310 * rows as u32, |root| {
        for (area, (title, series)) in root.split_evenly((rows, columns)).iter().zip(panels) {
            let mut chart = ChartBuilder::on(area);
            if !title.is_empty() {
                chart.caption(title, FONT);
            }
            chart.margin(8).margin_right(20).x_label_area_size(42).y_label_area_size(60);
            let mut chart = chart.build_cartesian_2d(xs.clone(), ys.clone())?;
            (chart.configure_mesh().x_desc(axes[0]).y_desc(axes[1]).label_style(FONT))
                .max_light_lines(0)
                .bold_line_style(BLACK.mix(0.08))
                .x_label_formatter(&tick)
                .y_label_formatter(&tick)
                .y_labels(7)
                .draw()?;
            for series in series {
                let (points, colour) = (series.points.iter().copied(), COLOURS[series.colour]);
                match series.mark {
                    Mark::Line => chart.draw_series(LineSeries::new(points, colour.stroke_width(2))),
                    Mark::Dashes => {
                        chart.draw_series(DashedLineSeries::new(points, 5, 4, colour.stroke_width(2)))
                    }
                    Mark::Dots => {
                        chart.draw_series(points.map(|at| Circle::new(at, 2, colour.mix(0.5).filled())))
                    }
                }?;
            }
        }
        Ok(())
    });
    let key = |series: &Series| {
        let RGBColor(red, green, blue) = COLOURS[series.colour];
        let line = ["solid", "dashed", "dotted"][series.mark as usize];
        let name = escape(&series.name);
        format!(
            "<span class=\"key\"><i style=\"border-top:3px {line} rgb({red},{green},{blue})\"></i>{name}</span>"
        )
    };
    let keys: String = panels.iter().take(1).flat_map(|(_, series)| series).map(key).collect();
    format!("{drawing}<div>{keys}</div>")
}

/// A grid of gains (circles) and losses (squares), whose areas grow with their size up to `largest`.
///
/// Each row has a name and, for each of the `groups`, the same number of values, which are numbered from 1.
pub(super) fn changes(groups: &[String], rows: &[(String, Vec<f64>)], largest: f64) -> String {
    const LEFT: i32 = 130;
    const TOP: i32 = 52;
    const CELL: i32 = 16;
    const ROW: i32 = 24;
    svg((TOP + ROW * rows.len() as i32) as u32, |root| {
        let font = FONT.into_font().color(&BLACK);
        let each = rows.first().map_or(1, |(_, values)| values.len() / groups.len()) as i32;
        let x = |column: i32| LEFT + column * CELL + column / each * 10;
        for (group, name) in (0..).zip(groups) {
            root.draw_text(name, &font, (x(group * each) - 4, 2))?;
            for at in 0..each {
                root.draw_text(&(at + 1).to_string(), &font, (x(group * each + at) - 4, 22))?;
            }
        }
        for (y, (name, values)) in (0..).map(|row| TOP + row * ROW).zip(rows) {
            root.draw_text(name, &font, (0, y - 6))?;
            for (x, &value) in (0..).map(x).zip(values) {
                let size = (value.abs() / largest.max(1e-9)).sqrt();
                let (radius, half) = ((size * 8.0).round() as i32, (size * 7.0).round() as i32);
                if value >= 0.0 {
                    root.draw(&Circle::new((x, y), radius, COLOURS[0].filled()))?;
                } else {
                    root.draw(&Rectangle::new(
                        [(x - half, y - half), (x + half, y + half)],
                        COLOURS[1].filled(),
                    ))?;
                }
            }
        }
        Ok(())
    })
}
