//! `dice`: the exact chance of each total of a roll.

use std::path::PathBuf;
use std::time::Instant;

use oddsmith::dice::{BigRational, Expression, ExpressionError};
use serde::{Serialize, Serializer};
use unicode_width::UnicodeWidthStr;

use crate::chart::{Chart, Series, stack};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::exact::{Text, expectation_cells, float, fraction, percent};
use crate::files::Output;
use crate::output;
use crate::table::Table;

/// Characters in the bar of the likeliest total.
const LONGEST_BAR: f64 = 24.0;

/// A plot has fewer pixels across than this, so more points would add only bytes.
const MOST_POINTS: usize = 1000;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Dice such as 4d6dl1, 2d6r1+3, 'd6!', 'd20+5 >= 15' or 'count(10d10>=8)'
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
    /// Give a name in the expression its value; may be repeated
    #[arg(long, value_name = "NAME=N", value_parser = parse_setting)]
    set: Vec<(String, i64)>,
    /// Draw the chances as an SVG chart
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

fn parse_setting(text: &str) -> Result<(String, i64), &'static str> {
    let setting = text
        .split_once('=')
        .and_then(|(name, value)| Some((name.trim().to_lowercase(), value.trim().parse().ok()?)));
    setting.ok_or("expected a name and a whole number, as in strength=7")
}

/// A chance for each total, in ascending order.
struct Column(Vec<(i64, BigRational)>);

#[derive(Serialize)]
struct Report {
    chances: Column,
    at_least: Column,
    at_most: Column,
    mean: Text<BigRational>,
    variance: Text<BigRational>,
    seconds: f64,
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    let plot = Output::plot(args.plot.as_deref())?;
    let refused = |error| pointed_out(&error, &args.expression);
    let started = Instant::now();
    let expression: Expression = args.expression.parse().map_err(refused)?;
    let is_used = |name: &str| expression.parameters().any(|used| used == name);
    if let Some((name, _)) = args.set.iter().find(|(name, _)| !is_used(name)) {
        return Err(Error::input(format!("the expression has no parameter `{name}`")).at("--set"));
    }
    let value = |name: &str| args.set.iter().rfind(|set| set.0 == name).map(|set| set.1);
    let totals = expression.totals_with(value).map_err(refused)?;
    let report = Report {
        chances: totals.iter().collect(),
        at_least: totals.at_least().collect(),
        at_most: totals.at_most().collect(),
        mean: Text(totals.mean(|&total| total)),
        variance: Text(totals.variance(|&total| total)),
        seconds: started.elapsed().as_secs_f64(),
    };
    for note in expression.notes() {
        output::message(format_args!("note: {note}"));
    }
    if let Some(plot) = plot {
        plot.write(report.svg(args.expression.trim())?)?;
    }
    if context.json {
        return output::json(&report);
    }
    if expression.is_comparison() {
        let holds = totals.chance_of(&1);
        output::line(format_args!(
            "It holds with a chance of {} ({}).\n",
            percent(&holds),
            fraction(&holds)
        ))?;
    }
    report.print()
}

/// The message, above the text with the fault underlined if that fits on a line.
fn pointed_out(error: &ExpressionError, text: &str) -> Error {
    if text.width() > 76 || text.contains(char::is_control) {
        return Error::input(error);
    }
    let indent = " ".repeat(text[..error.place().start].width());
    let marks = "^".repeat(text[error.place()].width().max(1));
    Error::input(format!("{}\n  {text}\n  {indent}{marks}", error.cause()))
}

impl Report {
    fn print(self) -> Result {
        // Fractions stand beside the percentages as long as the table stays readable.
        let columns = [
            ("chance", &self.chances, 100),
            ("at least", &self.at_least, 24),
            ("at most", &self.at_most, 24),
        ];
        let columns = columns.map(|(name, column, most_bits)| {
            let is_short = column
                .0
                .iter()
                .all(|(_, chance)| chance.denom().bits() <= most_bits);
            (name, column, is_short)
        });
        let mut header = vec!["total"];
        for (name, _, is_short) in columns {
            header.push(name);
            header.extend(is_short.then_some(""));
        }
        let mut table = Table::new(&header).left(header.len());
        let likeliest = self
            .chances
            .0
            .iter()
            .map(|(_, chance)| float(chance))
            .fold(0.0, f64::max);
        for (row, (total, chance)) in self.chances.0.iter().enumerate() {
            let mut cells = vec![total.to_string()];
            for (_, column, is_short) in columns {
                let chance = &column.0[row].1;
                cells.push(percent(chance));
                cells.extend(is_short.then(|| chance.to_string()));
            }
            cells.push("█".repeat((LONGEST_BAR * float(chance) / likeliest).round() as usize));
            table.row(cells);
        }
        let row = |name: &str, value: Text<BigRational>| {
            [name.to_owned()]
                .into_iter()
                .chain(expectation_cells(&value.0.into()))
        };
        let mut moments = Table::new(row("mean", self.mean)).left(2);
        moments.row(row("variance", self.variance));
        output::line(format_args!("{table}\n\n{moments}"))?;
        if columns.iter().any(|&(_, _, is_short)| !is_short) {
            output::line("\n--json gives every chance as a fraction.")?;
        }
        Ok(())
    }

    fn svg(&self, title: &str) -> Result<String> {
        let line = |name: &str, column: &Column| Series {
            name: name.to_owned(),
            points: column.points(),
            ..Series::default()
        };
        let chart = |title| Chart {
            title,
            x_label: "total",
            y_label: "chance in %",
            ..Chart::default()
        };
        let cumulative = Chart {
            series: vec![
                line("at least", &self.at_least),
                line("at most", &self.at_most),
            ],
            ..chart("At least and at most")
        };
        stack(
            [
                chart(title).svg(&self.chances.points()),
                cumulative.svg(&[]),
            ]
            .into_iter(),
        )
    }
}

impl Column {
    /// Totals with their percentages. Of totals that would share a pixel, the highest point stays.
    fn points(&self) -> Vec<(f64, f64)> {
        let points: Vec<_> = self
            .0
            .iter()
            .map(|(total, chance)| (*total as f64, 100.0 * float(chance)))
            .collect();
        let pixel = (points[points.len() - 1].0 - points[0].0 + 1.0) / MOST_POINTS as f64;
        let groups = points.chunk_by(|a, b| (a.0 / pixel).floor() == (b.0 / pixel).floor());
        groups
            .filter_map(|group| group.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1)))
            .collect()
    }
}

impl<'a> FromIterator<(&'a i64, BigRational)> for Column {
    fn from_iter<I: IntoIterator<Item = (&'a i64, BigRational)>>(chances: I) -> Self {
        Self(
            chances
                .into_iter()
                .map(|(&total, chance)| (total, chance))
                .collect(),
        )
    }
}

impl Serialize for Column {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(total, chance)| (total, Text(chance))))
    }
}
