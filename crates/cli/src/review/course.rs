//! The course of a game as SVG: the evaluation with the worst mistakes marked, above the score.

use oddsmith::players::ValueScale;
use oddsmith_ask::review::ReviewAnswer;

use crate::chart::{Chart, Series};
use crate::error::Result;
use crate::statistics::grouped;

const MARKED_MISTAKES: usize = 5;
const MAX_SCORE_POINTS: usize = 500;

pub(super) fn chart(answer: &ReviewAnswer) -> Result<String> {
    let line = |name: &str, points| Series {
        name: name.to_owned(),
        points,
        ..Series::default()
    };
    let mistakes = answer.review.mistakes().into_iter().filter_map(|mistake| {
        let (number, played, best) = (mistake.number, mistake.played, mistake.best);
        let name = format!("move {number}: {played} instead of {best}");
        Some(line(&name, vec![answer.point(mistake)?]))
    });
    let mut series = vec![line("evaluation", answer.outlook())];
    series.extend(mistakes.take(MARKED_MISTAKES));
    let (moves, points) = (grouped(answer.moves as u64), grouped(answer.score));
    let evaluation = Chart {
        title: &format!("{moves} moves, {points} points"),
        x_label: "move",
        y_label: match answer.scale {
            ValueScale::Points => "expected final score",
            ValueScale::Chance => "survival rating, out of 100",
            _ => "value, on a log scale",
        },
        series,
        ..Chart::default()
    };

    let steps = answer.replay.steps().enumerate();
    let scores = (steps.step_by(answer.moves / MAX_SCORE_POINTS + 1))
        .map(|(made, step)| (made as f64, step.score as f64));
    let last = (answer.moves as f64, answer.score as f64);
    let score = Chart {
        x_label: "move",
        y_label: "score",
        series: vec![line("score", scores.chain([last]).collect())],
        ..Chart::default()
    };
    Chart::stacked(&[evaluation, score])
}
