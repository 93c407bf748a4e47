//! Why a move has its value: the line of play that search expects, and the board at its end.

use oddsmith_engine::{Board, Direction, Spawn, Symmetry};
use oddsmith_eval::Explanation;

use crate::RatedMove;

/// The line of play that a search expects after one move, and an account of that move's value.
///
/// Against the worst spawns the line is the principal variation, and its last board alone decides the
/// value. Expectimax averages over many lines, so this shows a typical one, and the account has a
/// term for how much the `other spawns` change it.
///
/// ```
/// use oddsmith_eval::Matrices;
/// use oddsmith_search::{AlphaBeta, Depth, Search};
///
/// let board = "100021003233a985".parse()?;
/// let mut search = AlphaBeta::new(Matrices::untuned(), Depth::new(3)?);
/// let advice = search.advise(&board)?;
/// let best = advice.ranked()[0];
///
/// let forecast = search.forecast(&board, &best, advice.depth());
/// assert_eq!(forecast.line().len(), 3);
/// assert_eq!(forecast.explanation().value(), best.value);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "pv", alias = "principal variation", alias = "explain")]
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    line: Vec<ExpectedMove>,
    is_lost: bool,
    explanation: Explanation,
}

/// One move of a [`Forecast`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExpectedMove {
    /// The move.
    pub direction: Direction,
    /// The points that it earns.
    pub gain: u32,
    /// The board after the slide, before the spawn.
    pub after: Board,
    /// The spawn that follows; `None` where the search stopped.
    pub spawn: Option<Spawn>,
}

/// How a line ends, and what search took that end to be worth.
pub(crate) enum Ending {
    Evaluated(Explanation),
    Lost(f32),
}

/// What a search makes of the spawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spawns {
    Averaged,
    Worst,
}

impl ExpectedMove {
    pub(crate) fn first(rated: &RatedMove) -> Self {
        Self {
            direction: rated.direction,
            gain: rated.gain,
            after: rated.after,
            spawn: None,
        }
    }
}

impl Forecast {
    /// The forecast of a move that was valued without looking ahead, for the reasons in `explanation`.
    pub fn without_line(rated: &RatedMove, explanation: Explanation) -> Self {
        Self {
            line: vec![ExpectedMove::first(rated)],
            is_lost: false,
            explanation,
        }
    }

    /// Accounts for `value` by the `ending` of `line`, and by the `points` that search added on the way.
    pub(crate) fn new(
        value: f32,
        line: Vec<ExpectedMove>,
        (ending, points): (Ending, f32),
        spawns: Spawns,
    ) -> Self {
        let is_lost = matches!(ending, Ending::Lost(_));
        let only = |name: &str, worth| Explanation::new(worth).with_term(name, worth);
        let (leaf, points) = match ending {
            // Minimax ranks a loss by how soon it comes, whatever was earned before it.
            Ending::Lost(_) if spawns == Spawns::Worst => (only("lost", value), 0.0),
            Ending::Lost(loss) => (only("lost", loss), points),
            Ending::Evaluated(leaf) if leaf.terms().len() == 0 => {
                let worth = leaf.value();
                (leaf.with_term("last board", worth), points)
            }
            Ending::Evaluated(leaf) => (leaf, points),
        };
        let rest = value - (leaf.value() + points);
        let rest_name = match spawns {
            Spawns::Averaged if line.len() > 1 || is_lost => "other spawns",
            _ => "raised to the loss",
        };
        // Less than this is the rounding of the points, which search adds in another order.
        let has_rest = rest.abs() > 4.0 * f32::EPSILON * value.abs();
        let added = [
            (points != 0.0).then_some(("points on the way", points)),
            has_rest.then_some((rest_name, rest)),
        ];
        let mut explanation = Explanation::new(value);
        for (name, part) in leaf.terms().chain(added.into_iter().flatten()) {
            explanation = explanation.with_term(name, part);
        }
        if let Some((name, orientation)) = leaf.formation() {
            explanation = explanation.with_formation(name, orientation);
        }
        Self {
            line,
            is_lost,
            explanation,
        }
    }

    /// The expected moves, starting with the one that was asked about.
    pub fn line(&self) -> &[ExpectedMove] {
        &self.line
    }

    /// Whether the line ends in a spawn that leaves no legal move.
    pub fn is_lost(&self) -> bool {
        self.is_lost
    }

    /// The move's value, exactly as advised, and terms that add up to it: those of the last board of
    /// the line, then any `points on the way`, and what the `other spawns` change.
    pub fn explanation(&self) -> &Explanation {
        &self.explanation
    }

    /// The same line on a board that is turned or mirrored. The explanation stays as it is.
    #[must_use]
    pub fn transformed(mut self, symmetry: Symmetry) -> Self {
        for step in &mut self.line {
            let size = step.after.size();
            step.direction = symmetry.direction(step.direction);
            step.after = step.after.transformed(symmetry);
            step.spawn = step.spawn.and_then(|Spawn { cell, tile }| {
                let cell = symmetry.cell(cell, size)?;
                Some(Spawn { cell, tile })
            });
        }
        self
    }
}

/// The line `rest` after `rated`, played on the real board. Search played it on a lowered copy, where
/// two large tiles can meet that do not here, so it ends early if a step is impossible.
pub(crate) fn on_real_board(
    rated: &RatedMove,
    rest: &[(Spawn, Option<Direction>)],
) -> Vec<ExpectedMove> {
    let (mut line, mut last) = (Vec::new(), ExpectedMove::first(rated));
    for &(spawn, reply) in rest {
        let is_free = last.after.tile(spawn.cell).is_empty();
        let (true, Ok(board)) = (is_free, last.after.with_tile(spawn.cell, spawn.tile)) else {
            break;
        };
        last.spawn = Some(spawn);
        let Some((direction, Ok(Some(slide)))) = reply.map(|reply| (reply, board.slide(reply)))
        else {
            break;
        };
        line.push(last);
        last = ExpectedMove::first(&RatedMove::new(direction, slide, 0.0));
    }
    line.push(last);
    line
}
