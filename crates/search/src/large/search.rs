//! The searches on boards that do not fit a bitboard.

use oddsmith_engine::{Board, Direction, FourChance};
use oddsmith_eval::Evaluator;
use oddsmith_game::{self as game, Analysis, Chance};

use super::rules::{Action, Position, Twenty48};
use crate::{
    Advice, Cutoff, Depth, Forecast, Limits, RatedMove, SearchError,
    forecast::{Ending, Spawns, on_real_board},
};

/// The most memory for the transposition table of one decision.
pub(super) const TABLE_BYTES: usize = 12 << 20;

/// Which search to run.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Minimax,
    AlphaBeta,
    Expectimax(Cutoff),
}

/// One decision on a whole board, on one thread. The evaluator must support the board.
pub(crate) struct WholeBoard<'a, E> {
    pub(crate) kind: Kind,
    pub(crate) evaluator: &'a E,
    pub(crate) limits: &'a Limits,
    pub(crate) four: FourChance,
}

impl<E: Evaluator> WholeBoard<'_, E> {
    pub(crate) fn choose(&self, board: &Board) -> Option<Direction> {
        self.decide(board, false).first()?.best()?.direction()
    }

    pub(crate) fn advise(&self, board: &Board) -> Result<Advice, SearchError> {
        let mut slides = [None; 4];
        for direction in Direction::ALL {
            slides[direction.index()] = board.slide(direction)?;
        }
        let analyses = self.decide(board, true);
        let (depth, nodes) = (analyses.first()).map_or((1, 0), |best| (best.depth(), best.nodes()));
        let moves = analyses.iter().filter_map(|analysis| {
            let direction = analysis.best()?.direction()?;
            let slide = slides[direction.index()]?;
            Some(RatedMove::new(direction, slide, analysis.value()))
        });
        Ok(Advice::new(moves, Depth(depth), nodes))
    }

    /// Under expectimax, the line takes the first of the likeliest spawns.
    pub(crate) fn forecast(&self, rated: &RatedMove, depth: Depth) -> Forecast {
        let position = Position {
            board: rated.after,
            is_afterstate: true,
        };
        let rest = (depth > Depth::MIN)
            .then(|| self.analyse(position, &game::Limits::depth(depth.0 - 1), false));
        let actions = rest.iter().flatten().flat_map(|rest| rest.line().chunks(2));
        let turns = Vec::from_iter(actions.filter_map(|turn| {
            let reply = turn.get(1).and_then(|reply| reply.direction());
            Some((turn[0].spawn()?, reply))
        }));
        let line = on_real_board(rated, &turns);

        let ending = match line.last().filter(|last| last.spawn.is_none()) {
            Some(last) => Ending::Evaluated(self.evaluator.explain_board(&last.after)),
            None => Ending::Lost(Twenty48::new(self.evaluator, self.four).loss() as f32),
        };
        let counted = (line.iter()).filter(|_| self.evaluator.contract().adds_gains());
        let points = counted.map(|step| step.gain as f32).sum();
        let spawns = match self.kind {
            Kind::Expectimax(_) => Spawns::Averaged,
            Kind::Minimax | Kind::AlphaBeta => Spawns::Worst,
        };
        Forecast::new(rated.value, line, (ending, points), spawns)
    }

    fn decide(&self, &board: &Board, each: bool) -> Vec<Analysis<Action>> {
        let depth = Depth::clamped(self.limits.depth_for(&board).into());
        let position = Position {
            board,
            is_afterstate: false,
        };
        self.analyse(position, &self.limits.clone().with_depth(depth), each)
    }

    /// The best line from `position`, or one for `each` legal move.
    fn analyse(
        &self,
        position: Position,
        limits: &game::Limits,
        each: bool,
    ) -> Vec<Analysis<Action>> {
        let rules = &Twenty48::new(self.evaluator, self.four);
        let (chance, cutoff, has_table) = match self.kind {
            Kind::Minimax => (Chance::Min, 0.0, false),
            Kind::AlphaBeta => (Chance::Min, 0.0, true),
            // The table pays for itself only once lines are long enough to meet.
            Kind::Expectimax(cutoff) => {
                let is_deep = limits.fixed_depth() > Some(2);
                (Chance::Random, cutoff.get(), is_deep)
            }
        };
        // The two searches have the same methods, but no trait in common.
        macro_rules! run {
            ($search:expr) => {{
                let mut search = $search.with_chance(chance).with_cutoff(cutoff);
                match each {
                    true => search.search_each(&position, limits),
                    false => vec![search.search(&position, limits)],
                }
            }};
        }
        match has_table {
            true => run!(game::AlphaBeta::new(rules, rules).with_table_size(TABLE_BYTES)),
            false => run!(game::Minimax::new(rules, rules)),
        }
    }
}
