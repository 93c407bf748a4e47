//! The odds of rolls as an SVG picture.

use oddsmith_ask::dice::{Column, RollOdds};

use super::text::letter;
use crate::chart::{Chart, Series, stack};
use crate::error::Result;
use crate::exact::float;

/// A plot has fewer pixels across than this, so more points would add only bytes.
const MOST_POINTS: usize = 1000;

/// One roll is drawn as columns and several as lines, above a chart of cumulative probabilities.
pub(super) fn svg(rolls: &[RollOdds]) -> Result<String> {
    let line = |name: String, roll: &RollOdds, column| Series {
        name,
        points: points(roll, column),
        ..Series::default()
    };
    let chart = |title, series| Chart {
        title,
        series,
        x_label: "total",
        y_label: "probability in %",
        ..Chart::default()
    };
    let pictures = if let [roll] = rolls {
        let cumulative = vec![
            line("at least".into(), roll, Column::AtLeast),
            line("at most".into(), roll, Column::AtMost),
        ];
        [
            chart(&roll.dice, Vec::new()).svg(&points(roll, Column::Exactly)),
            chart("At least and at most", cumulative).svg(&[]),
        ]
    } else {
        [("Exactly", Column::Exactly), ("At least", Column::AtLeast)].map(|(title, column)| {
            let lines = rolls.iter().enumerate().map(|(index, roll)| {
                line(format!("{}: {}", letter(index), roll.dice), roll, column)
            });
            chart(title, lines.collect()).svg(&[])
        })
    };
    stack(pictures.into_iter())
}

/// Totals with their percentages. Of totals that would share a pixel, the highest point stays.
fn points(roll: &RollOdds, column: Column) -> Vec<(f64, f64)> {
    let chances = roll.column(column).into_iter();
    let points: Vec<_> = chances
        .map(|(total, chance)| (total as f64, 100.0 * float(&chance)))
        .collect();
    let pixel = (points[points.len() - 1].0 - points[0].0 + 1.0) / MOST_POINTS as f64;
    let groups = points.chunk_by(|a, b| (a.0 / pixel).floor() == (b.0 / pixel).floor());
    groups
        .filter_map(|group| group.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1)))
        .collect()
}
