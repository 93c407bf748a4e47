//! The course of a game as SVG: the outlook with the worst mistakes, above the score.

use oddsmith::players::ValueScale;

use super::verdicts::Verdicts;
use crate::chart::{Chart, Series};
use crate::error::Result;
use crate::statistics::grouped;

const MARKED_MISTAKES: usize = 5;

impl Verdicts<'_> {
    pub(super) fn chart(&self) -> Result<String> {
        let line = |name: &str, points| Series {
            name: name.to_owned(),
            points,
            ..Series::default()
        };
        let mut series = vec![line("outlook", self.outlook())];
        let mistakes = self
            .review
            .mistakes()
            .into_iter()
            .filter(|mistake| self.scale(mistake) == self.main_scale());
        series.extend(mistakes.take(MARKED_MISTAKES).map(|mistake| {
            let name = format!(
                "move {}: {} instead of {}",
                mistake.number, mistake.played, mistake.best
            );
            line(&name, vec![(mistake.number as f64, self.height(mistake))])
        }));
        let outlook = Chart {
            title: &format!(
                "{} moves, {} points",
                grouped(self.replay.moves() as u64),
                grouped(self.replay.score())
            ),
            x_label: "move",
            y_label: match self.main_scale() {
                ValueScale::Points => "expected final score",
                ValueScale::Chance => "survival rating, out of 100",
                _ => "value, on a log scale",
            },
            series,
            ..Chart::default()
        };

        let steps = self
            .replay
            .steps()
            .enumerate()
            .step_by(self.replay.moves() / 500 + 1);
        let scores = steps.map(|(made, step)| (made as f64, step.score as f64));
        let last = (self.replay.moves() as f64, self.replay.score() as f64);
        let series = vec![line("score", scores.chain([last]).collect())];
        let score = Chart {
            x_label: "move",
            y_label: "score",
            series,
            ..Chart::default()
        };
        Chart::stacked(&[outlook, score])
    }
}
