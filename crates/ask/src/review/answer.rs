//! The answer to a review.

use oddsmith::engine::{Board, Direction, FourChance, Replay};
use oddsmith::players::{Basis, Recipe, Review, ValueScale, Verdict};
use serde::{Serialize, Serializer};

/// The most points in [`ReviewAnswer::outlook`], which is all that a chart has room for.
const MAX_POINTS: usize = 600;

/// The mistakes of a game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReviewAnswer {
    /// The number of moves in the game.
    pub moves: usize,
    /// The final score.
    pub score: u64,
    /// The final board.
    pub board: Board,
    /// Whether no move is legal on the final board.
    pub over: bool,
    /// The player that made the estimates.
    pub player: String,
    /// The probability of a 4 that the verdicts assume.
    pub four: FourChance,
    /// The scale of the first move's values, which is also that of [`outlook`](Self::outlook).
    #[serde(serialize_with = "scale_name")]
    pub scale: ValueScale,
    /// The number of moves that were judged exactly.
    pub exact_moves: usize,
    /// Always 0, because every move gets the full search. It is a documented JSON field.
    glanced_moves: usize,
    /// The number of mistakes, including any that `mistakes` leaves out.
    pub mistake_count: usize,
    /// The mistakes, the costliest first.
    pub mistakes: Vec<Mistake>,
    /// The game.
    #[serde(skip)]
    pub replay: Replay,
    /// The verdict on every move.
    #[serde(skip)]
    pub review: Review,
    #[serde(skip)]
    search_scale: ValueScale,
}

/// A move that was worse than another.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// The move, counted from 1.
    #[serde(rename = "move")]
    pub number: usize,
    /// The board before the move.
    pub board: Board,
    /// The move that was made.
    pub played: Direction,
    /// The best move.
    pub best: Direction,
    /// The value of the move that was made.
    pub played_value: f64,
    /// The value of the best move.
    pub best_value: f64,
    /// The difference between the two values.
    pub cost: f64,
    /// What the values measure. A search's [`ValueScale::Chance`] is a rating, not a probability.
    #[serde(serialize_with = "scale_name")]
    pub scale: ValueScale,
    /// Where the values come from. JSON says only whether they are `exact`.
    #[serde(rename = "exact", serialize_with = "exactness")]
    pub basis: Basis,
}

/// A review with what it takes to draw the game and step through it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Walkthrough {
    /// The review.
    #[serde(flatten)]
    pub review: ReviewAnswer,
    /// See [`ReviewAnswer::outlook`].
    pub outlook: Vec<(f64, f64)>,
    /// A line for each position: the packed board, the score, and the move made there. As JSON
    /// objects, a long game would take a hundred times the memory.
    pub positions: String,
}

impl ReviewAnswer {
    pub(super) fn new(replay: Replay, review: Review, recipe: &Recipe, top: Option<usize>) -> Self {
        let (search_scale, mistakes) = (recipe.scale(), review.mistakes());
        let mistake = |verdict: &&Verdict| Mistake {
            number: verdict.number,
            board: verdict.board,
            played: verdict.played,
            best: verdict.best,
            played_value: verdict.played_value,
            best_value: verdict.best_value,
            cost: verdict.cost(),
            scale: verdict.basis.scale(search_scale),
            basis: verdict.basis,
        };
        let bases = || review.verdicts().iter().map(|verdict| verdict.basis);
        Self {
            moves: replay.moves(),
            score: replay.score(),
            board: *replay.board(),
            over: replay.board().is_over(),
            player: recipe.name().to_owned(),
            four: recipe.rules().four(),
            // An endgame table never covers the first move, so this is the scale of most moves.
            scale: bases().next().unwrap_or(Basis::Search).scale(search_scale),
            exact_moves: bases().filter(|basis| basis.is_exact()).count(),
            glanced_moves: 0,
            mistake_count: mistakes.len(),
            mistakes: Vec::from_iter(mistakes.iter().take(top.unwrap_or(usize::MAX)).map(mistake)),
            search_scale,
            replay,
            review,
        }
    }

    /// The value of the move played, by move number, as [`point`](Self::point) draws it. A long game
    /// is divided into at most 600 parts, and each part gives its lowest value.
    pub fn outlook(&self) -> Vec<(f64, f64)> {
        let verdicts = self.review.verdicts();
        let parts = verdicts.chunks(verdicts.len().div_ceil(MAX_POINTS).max(1));
        let lowest = |part: &[Verdict]| {
            let points = part.iter().filter_map(|verdict| self.point(verdict));
            points.min_by(|a, b| a.1.total_cmp(&b.1))
        };
        parts.filter_map(lowest).collect()
    }

    /// Where a chart draws a move: its number, and the expected final score, a rating out of 100, or
    /// the logarithm of a heuristic value. It is `None` for a move that is on a different scale.
    pub fn point(&self, verdict: &Verdict) -> Option<(f64, f64)> {
        let value = verdict.played_value;
        let height = match self.scale {
            ValueScale::Points => verdict.score as f64 + value,
            ValueScale::Chance => 100.0 * value,
            // A heuristic values a loss so low that the rest of the game would be a flat line.
            _ => value.signum() * value.abs().ln_1p(),
        };
        let is_comparable = verdict.basis.scale(self.search_scale) == self.scale;
        is_comparable.then_some((verdict.number as f64, height))
    }
}

impl From<ReviewAnswer> for Walkthrough {
    fn from(review: ReviewAnswer) -> Self {
        let steps = review.replay.steps();
        let lines = steps.map(|step| {
            format!(
                "{} {} {}\n",
                step.board.packed(),
                step.score,
                step.direction
            )
        });
        let last = format!("{} {}", review.board.packed(), review.score);
        Self {
            outlook: review.outlook(),
            positions: lines.chain([last]).collect(),
            review,
        }
    }
}

fn scale_name<S: Serializer>(scale: &ValueScale, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(scale)
}

fn exactness<S: Serializer>(basis: &Basis, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(basis.is_exact())
}
