//! A review with what it takes to present it, and its JSON.

use oddsmith::engine::Replay;
use oddsmith::players::{Basis, Recipe, Review, ValueScale, Verdict};
use serde_json::{Value, json};

/// A chart has no room for more.
const MAX_POINTS: usize = 600;

pub(crate) struct Verdicts<'a> {
    pub(crate) replay: &'a Replay,
    pub(crate) review: &'a Review,
    pub(crate) recipe: &'a Recipe,
}

impl Verdicts<'_> {
    pub(crate) fn json(&self, most_mistakes: usize) -> Value {
        let mistake = |verdict: &Verdict| {
            json!({
                "move": verdict.number,
                "board": verdict.board.rows(),
                "played": verdict.played.name(),
                "best": verdict.best.name(),
                "played_value": verdict.played_value,
                "best_value": verdict.best_value,
                "cost": verdict.cost(),
                "scale": self.scale(verdict).to_string(),
                "exact": verdict.basis.is_exact(),
            })
        };
        let mistakes = self.review.mistakes();
        json!({
            "moves": self.replay.moves(),
            "score": self.replay.score(),
            "board": self.replay.board().rows(),
            "over": self.replay.board().is_over(),
            "player": self.recipe.name(),
            "scale": self.main_scale().to_string(),
            "exact_moves": self.count(Basis::is_exact),
            "glanced_moves": self.count(|basis| basis == Basis::Glance),
            "mistake_count": mistakes.len(),
            "mistakes": Value::from_iter(mistakes.into_iter().take(most_mistakes).map(mistake)),
        })
    }

    pub(super) fn count(&self, counts: impl Fn(Basis) -> bool) -> usize {
        self.review
            .verdicts()
            .iter()
            .filter(|verdict| counts(verdict.basis))
            .count()
    }

    pub(super) fn scale(&self, verdict: &Verdict) -> ValueScale {
        verdict.basis.scale(self.recipe.scale())
    }

    /// The scale of the first move, which is that of most: a table of an endgame never covers it.
    pub(super) fn main_scale(&self) -> ValueScale {
        self.review
            .verdicts()
            .first()
            .map_or(self.recipe.scale(), |first| self.scale(first))
    }

    /// What the move played is worth, by move number. A long game keeps the low of each stretch.
    pub(crate) fn outlook(&self) -> Vec<(f64, f64)> {
        let verdicts = self.review.verdicts();
        let stretches = verdicts.chunks(verdicts.len().div_ceil(MAX_POINTS).max(1));
        let lows = stretches.filter_map(|stretch| {
            let comparable = stretch
                .iter()
                .filter(|verdict| self.scale(verdict) == self.main_scale());
            comparable.min_by(|a, b| a.played_value.total_cmp(&b.played_value))
        });
        lows.map(|low| (low.number as f64, self.height(low)))
            .collect()
    }

    /// Where a move is drawn. A heuristic goes on a log scale, since it values a loss so low that the
    /// rest would be a flat line.
    pub(super) fn height(&self, verdict: &Verdict) -> f64 {
        match self.scale(verdict) {
            ValueScale::Points => verdict.score as f64 + verdict.played_value,
            ValueScale::Chance => 100.0 * verdict.played_value,
            _ => verdict.played_value.signum() * verdict.played_value.abs().ln_1p(),
        }
    }
}
