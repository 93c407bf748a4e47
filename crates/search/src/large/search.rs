//! The player of large boards.

use oddsmith_engine::{Direction, FourChance, GameId, LargeBoard, LargePlayer, LargeRules, Tile};
use oddsmith_eval::{Explanation, LargeEvaluator};
use oddsmith_game::{self as game, Analysis, Chance};

use super::rules::{Action, Position, Twenty48, WIN};
use crate::{
    Advice, Cutoff, Depth, ExpectedMove, LargeForecast, Limits, Random, RatedMove,
    forecast::{Ending, Spawns},
};

/// The most memory for the transposition table of one decision.
pub(super) const TABLE_BYTES: usize = 12 << 20;
/// With no more empty cells than this, a board is both risky and cheap to search.
const CROWDED: usize = 4;
/// With this many, a board is dear to search, and in no danger.
const ROOMY: usize = 25;

/// Any of the usual searches, on a [`LargeBoard`] of up to 8x8 cells and on one thread.
///
/// Without [limits](Self::with_limits) it looks one move ahead on a board with 25 empty cells or
/// more, three on one with 4 or fewer, and two on the others. A line that makes 131072 ends the game, and outweighs every other.
///
/// ```
/// use oddsmith_engine::{GameId, LargeGame, LargeSize};
/// use oddsmith_eval::LargeHeuristic;
/// use oddsmith_search::LargeSearch;
///
/// let mut player = LargeSearch::expectimax(LargeHeuristic::tuned());
/// let mut game = LargeGame::new(LargeSize::new(5, 5)?, GameId::new(1, 0));
/// game.play_until(&mut player, |game| game.moves() == 100)?;
///
/// for rated in player.advise(game.board()).ranked() {
///     println!("{}: {}", rated.direction, rated.value);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "5x5", alias = "6x6", alias = "8x8")]
#[derive(Clone, Debug)]
pub struct LargeSearch<E> {
    method: Method,
    evaluator: E,
    limits: Option<Limits>,
    cutoff: Cutoff,
    four: FourChance,
}

#[derive(Clone, Debug)]
enum Method {
    Random(Box<Random>),
    Greedy,
    Minimax,
    AlphaBeta,
    Expectimax,
}

impl<E: LargeEvaluator> LargeSearch<E> {
    /// Values a move by the mean over all spawns.
    pub fn expectimax(evaluator: E) -> Self {
        Self::new(Method::Expectimax, evaluator)
    }

    /// Values a move by the worst spawns, and skips the lines that cannot matter.
    pub fn alpha_beta(evaluator: E) -> Self {
        Self::new(Method::AlphaBeta, evaluator)
    }

    /// The values of [`alpha_beta`](Self::alpha_beta), from trying every line.
    pub fn minimax(evaluator: E) -> Self {
        Self::new(Method::Minimax, evaluator)
    }

    /// Plays the move with the best afterstate, whatever the limits.
    pub fn greedy(evaluator: E) -> Self {
        Self::new(Method::Greedy, evaluator)
    }

    /// The baseline, which plays as [`Random`] does and never asks `evaluator`.
    pub fn random(evaluator: E) -> Self {
        Self::new(Method::Random(Box::default()), evaluator)
    }

    fn new(method: Method, evaluator: E) -> Self {
        Self {
            method,
            evaluator,
            limits: None,
            cutoff: Cutoff::NONE,
            four: FourChance::STANDARD,
        }
    }

    /// Sets the limits of a decision. The rule of [`Limits::adaptive`] cannot read a large board, so
    /// this search's own choice of depth takes its place.
    #[must_use]
    pub fn with_limits(self, limits: impl Into<Limits>) -> Self {
        let limits = Some(limits.into());
        Self { limits, ..self }
    }

    /// Stops expectimax from expanding lines that are less likely than `cutoff`.
    #[must_use]
    pub fn with_cutoff(self, cutoff: Cutoff) -> Self {
        Self { cutoff, ..self }
    }

    /// The evaluator at the leaves.
    pub fn evaluator(&self) -> &E {
        &self.evaluator
    }

    /// Values every legal move on `board`.
    pub fn advise(&mut self, board: &LargeBoard) -> Advice<LargeBoard> {
        let rated = |direction, value| {
            let slide = board.slide(direction)?;
            let (gain, after) = (slide.gain, slide.after);
            Some(RatedMove {
                direction,
                value,
                gain,
                after,
            })
        };
        if let Method::Random(_) = self.method {
            let choice = self.choose(board);
            let mut moves: Vec<_> = board
                .legal_moves()
                .filter_map(|way| rated(way, 0.0))
                .collect();
            moves.sort_by_key(|rated| Some(rated.direction) != choice);
            return Advice::ranking(moves, Depth::MIN, 0);
        }
        let analyses = self.analyse(before_slide(board), self.limits_for(board), true);
        let (depth, nodes) = analyses
            .first()
            .map_or((1, 0), |best| (best.depth(), best.nodes()));
        let moves =
            (analyses.iter()).filter_map(|line| rated(line.best()?.direction()?, line.value()));
        Advice::ranking(moves.collect(), Depth(depth), nodes)
    }

    /// Why a move of this search's [`Advice`] has its value, as [`Search::forecast`] tells it on a
    /// small board. Under expectimax the line takes the first of the likeliest spawns.
    ///
    /// [`Search::forecast`]: crate::Search::forecast
    pub fn forecast(&self, rated: &RatedMove<LargeBoard>, depth: Depth) -> LargeForecast {
        let spawns = match self.method {
            Method::Random(_) => {
                return LargeForecast::without_line(rated, Explanation::new(rated.value));
            }
            Method::Expectimax => Spawns::Averaged,
            Method::Greedy | Method::Minimax | Method::AlphaBeta => Spawns::Worst,
        };
        let (mut line, mut last) = (Vec::new(), ExpectedMove::first(rated));
        let mut board = rated.after;
        let position = Position {
            board,
            is_afterstate: true,
        };
        let rest =
            (depth > Depth::MIN).then(|| self.analyse(position, (Depth(depth.0 - 1), None), false));
        for &action in rest.iter().flatten().flat_map(Analysis::line) {
            if let Some(spawn) = action.spawn() {
                (last.spawn, board) = (Some(spawn), board.with_spawn(spawn).unwrap_or(board));
            } else if let Some((direction, slide)) = action
                .direction()
                .and_then(|way| Some((way, board.slide(way)?)))
            {
                line.push(last);
                board = slide.after;
                last = ExpectedMove {
                    direction,
                    gain: slide.gain,
                    after: board,
                    spawn: None,
                };
            }
        }
        line.push(last);

        let ending = if board.max_tile() == Tile::MAX {
            Ending::Won(WIN as f32)
        } else if last.spawn.is_some() {
            Ending::Lost(Twenty48::new(&self.evaluator, self.four).loss() as f32)
        } else {
            Ending::Evaluated(self.evaluator.explain(&board))
        };
        let counted = line
            .iter()
            .filter(|_| self.evaluator.contract().adds_gains());
        let points = counted.map(|step| step.gain as f32).sum();
        LargeForecast::new(rated.value, line, (ending, points), spawns)
    }

    /// The depth for `board`, and the other limits.
    fn limits_for(&self, board: &LargeBoard) -> (Depth, Option<&Limits>) {
        let usual = Depth(match board.empty_cells().len() {
            ..=CROWDED => 3,
            ROOMY.. => 1,
            _ => 2,
        });
        let limits = self.limits.as_ref();
        match self.method {
            Method::Greedy => (Depth::MIN, None),
            _ => (
                limits
                    .and_then(Limits::fixed_depth)
                    .map_or(usual, |depth| Depth::clamped(depth.into())),
                limits,
            ),
        }
    }

    /// The best line from `position`, or one for `each` legal move.
    fn analyse(
        &self,
        position: Position,
        (depth, limits): (Depth, Option<&Limits>),
        each: bool,
    ) -> Vec<Analysis<Action>> {
        let rules = &Twenty48::new(&self.evaluator, self.four);
        let budget = limits.cloned().unwrap_or(depth.into()).with_depth(depth);
        let (chance, cutoff) = match self.method {
            Method::Expectimax => (Chance::Random, self.cutoff.get()),
            _ => (Chance::Min, 0.0),
        };
        // The two searches have the same methods, but no trait in common.
        macro_rules! run {
            ($search:expr) => {{
                let mut search = $search.with_chance(chance).with_cutoff(cutoff);
                match each {
                    true => search.search_each(&position, &budget),
                    false => vec![search.search(&position, &budget)],
                }
            }};
        }
        match self.method {
            Method::AlphaBeta => {
                run!(game::AlphaBeta::new(rules, rules).with_table_size(TABLE_BYTES))
            }
            // The table pays for itself only once lines are long enough to meet.
            Method::Expectimax if depth.0 > 2 => {
                run!(game::AlphaBeta::new(rules, rules).with_table_size(TABLE_BYTES))
            }
            _ => run!(game::Minimax::new(rules, rules)),
        }
    }
}

fn before_slide(&board: &LargeBoard) -> Position {
    Position {
        board,
        is_afterstate: false,
    }
}

impl<E: LargeEvaluator> LargePlayer for LargeSearch<E> {
    fn choose(&mut self, board: &LargeBoard) -> Option<Direction> {
        if let Method::Random(random) = &mut self.method {
            return board
                .legal_moves()
                .nth(random.below(board.legal_moves().count()));
        }
        let best = self.analyse(before_slide(board), self.limits_for(board), false);
        best.first()?.best()?.direction()
    }

    fn start(&mut self, rules: LargeRules, id: GameId) {
        self.four = rules.four();
        if let Method::Random(random) = &mut self.method {
            **random = Random::for_game(id);
        }
    }
}
