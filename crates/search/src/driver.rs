//! What all tree searches share: the first move, and the passes that value it.

use std::ops::ControlFlow;

use oddsmith_engine::{Bitboard, Board, Direction, FourChance};
use oddsmith_eval::{Evaluator, Explanation, Rooted};
use oddsmith_game::tree::{Budget, deepen};

use crate::{
    Advice, Depth, Limits, RatedMove, SearchError,
    adversary::Line,
    advice::comparable,
    forecast::{Ending, Forecast, Spawns, on_real_board},
    large::{Kind, WholeBoard},
    root::{Root, RootMove, Values},
    tie_break,
};

/// Which values a decision needs to be exact.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// That of the best move. The others may be upper bounds.
    BestMove,
    AllValues,
}

/// One search of the root to one depth of 2 or more.
pub(crate) struct Pass<'a, E> {
    pub(crate) evaluator: &'a E,
    pub(crate) four: FourChance,
    pub(crate) root: &'a Root,
    pub(crate) depth: Depth,
    pub(crate) goal: Goal,
    /// The values of the previous pass, or of depth 1.
    pub(crate) previous: Values,
    pub(crate) budget: &'a Budget<'a>,
}

/// The result of a [`Pass`], which counts only if the budget held.
pub(crate) struct Outcome {
    pub(crate) values: Values,
    /// Whether a deeper pass could change anything.
    pub(crate) can_deepen: bool,
}

impl Outcome {
    /// Against the worst spawns, once every move loses, a deeper search only finds the same losses.
    pub(crate) fn against_worst_spawns<E: Evaluator>(pass: &Pass<'_, E>, values: Values) -> Self {
        let loss = pass.evaluator.contract().loss();
        let can_deepen = values.iter().any(|&value| value >= loss);
        Self { values, can_deepen }
    }
}

/// The part in which tree searches differ.
pub(crate) trait Method {
    const SPAWNS: Spawns = Spawns::Worst;

    /// The same search for boards that do not fit a bitboard.
    fn kind(&self) -> Kind;

    /// Prepares a decision that aims for `target`, and forgets the last one. Returns the depths
    /// worth searching first even when nothing can cut the search short.
    fn begin(&mut self, target: Depth) -> WarmUp {
        let _ = target;
        WarmUp::None
    }

    fn search<E: Evaluator>(&mut self, pass: &Pass<'_, E>) -> Outcome;

    /// The play that the search expects after `first`, to the depth of `pass`.
    fn line<E: Evaluator>(&mut self, pass: &Pass<'_, E>, first: &RootMove) -> Line {
        let _ = (pass, first);
        Line::new()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WarmUp {
    None,
    /// Shallower passes order the moves of deeper ones.
    EveryDepth,
}

/// The result of the last depth that was completed.
struct Decision {
    values: Values,
    /// What ranks moves of equal value.
    tie_break: Values,
    depth: Depth,
    nodes: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Driver<M, E> {
    pub(crate) method: M,
    pub(crate) evaluator: Rooted<E>,
    pub(crate) limits: Limits,
    pub(crate) four: FourChance,
}

impl<M: Method, E: Evaluator> Driver<M, E> {
    pub(crate) fn new(method: M, evaluator: E, limits: Limits) -> Self {
        Self {
            method,
            evaluator: Rooted {
                evaluator,
                root: Bitboard::EMPTY,
            },
            limits,
            four: FourChance::STANDARD,
        }
    }

    fn whole_board(&self) -> WholeBoard<'_, E> {
        WholeBoard {
            kind: self.method.kind(),
            evaluator: &self.evaluator.evaluator,
            limits: &self.limits,
            four: self.four,
        }
    }

    pub(crate) fn choose(&mut self, board: &Board) -> Option<Direction> {
        if !board.size().fits_bitboard() {
            let is_supported = self.evaluator.contract().supports(board.size());
            return is_supported.then(|| self.whole_board().choose(board))?;
        }
        let root = Root::new(board, self.evaluator.contract());
        let best = if root.moves().count() < 2 {
            root.moves().next()
        } else {
            let decision = self.decide(board, &root, Goal::BestMove);
            root.best(&decision.values, &decision.tie_break)
        };
        best.map(|best| best.direction)
    }

    pub(crate) fn advise(&mut self, board: &Board) -> Result<Advice, SearchError> {
        let contract = self.evaluator.contract();
        if !contract.supports(board.size()) {
            return Err(SearchError::UnsupportedSize(board.size()));
        }
        if !board.size().fits_bitboard() {
            return self.whole_board().advise(board);
        }
        let root = Root::new(board, contract);
        if let Some(overflow) = root.overflow {
            return Err(overflow.into());
        }
        let decision = self.decide(board, &root, Goal::AllValues);
        // Advice keeps this order among moves of equal value.
        let mut order = Direction::ALL;
        let tie_break = |direction: &Direction| comparable(decision.tie_break[direction.index()]);
        order.sort_by(|a, b| tie_break(b).total_cmp(&tie_break(a)));
        let moves = order.into_iter().filter_map(|direction| {
            let (slide, value) = (
                board.slide(direction).ok()??,
                decision.values[direction.index()],
            );
            Some(RatedMove::new(direction, slide, value))
        });
        Ok(Advice::new(moves, decision.depth, decision.nodes))
    }

    pub(crate) fn forecast(&mut self, board: &Board, rated: &RatedMove, depth: Depth) -> Forecast {
        let contract = self.evaluator.contract();
        if !board.size().fits_bitboard() && contract.supports(board.size()) {
            return self.whole_board().forecast(rated, depth);
        }
        let root = Root::new(board, contract);
        let Some(first) = root
            .get(rated.direction)
            .filter(|_| contract.supports(root.size))
        else {
            return Forecast::without_line(rated, Explanation::new(rated.value));
        };
        self.evaluator.root = root.lowered;
        let line = self.line(&root, first, depth);

        let (mut leaf, mut points) = (Some(first.after), first.reward);
        for &(spawn, reply) in &line {
            leaf = leaf.zip(reply).map(|(after, reply)| {
                let board = after.with_tile(spawn.cell, spawn.tile);
                points += (u32::from(contract.adds_gains()) * board.gain(reply)) as f32;
                board.slide(reply, root.size)
            });
        }
        let evaluated = |leaf| Ending::Evaluated(self.evaluator.explain(leaf));
        let ending = leaf.map_or(Ending::Lost(contract.loss()), evaluated);
        Forecast::new(
            rated.value,
            on_real_board(rated, &line),
            (ending, points),
            M::SPAWNS,
        )
    }

    /// The expected play after `first`, searched to `depth` whatever the limits are.
    fn line(&mut self, root: &Root, first: &RootMove, depth: Depth) -> Line {
        if depth == Depth::MIN {
            return Line::new();
        }
        self.method.begin(depth);
        let pass = Pass {
            evaluator: &self.evaluator,
            four: self.four,
            root,
            depth,
            goal: Goal::AllValues,
            previous: [0.0; 4],
            budget: &Budget::default(),
        };
        self.method.line(&pass, first)
    }

    fn decide(&mut self, board: &Board, root: &Root, goal: Goal) -> Decision {
        self.evaluator.root = root.lowered;
        let evaluator = &self.evaluator;
        let target = Depth::clamped(self.limits.depth_for(board).into());
        let can_interrupt = self.limits.can_interrupt();
        let stepwise = self.method.begin(target) == WarmUp::EveryDepth || can_interrupt;
        let depths = if stepwise { 1 } else { target.0 }..=target.0;

        let deepest = deepen(&self.limits, depths, |depth, &previous, budget| {
            if depth == 1 {
                budget.meter().count(root.moves().count() as u64);
                return ControlFlow::Continue(root.values(|first| {
                    let value = evaluator.evaluate(first.after);
                    evaluator.contract().debug_check(value);
                    first.reward + value
                }));
            }
            let outcome = self.method.search(&Pass {
                evaluator,
                four: self.four,
                root,
                depth: Depth(depth),
                goal,
                previous,
                budget,
            });
            match outcome.can_deepen || !can_interrupt {
                true => ControlFlow::Continue(outcome.values),
                false => ControlFlow::Break(outcome.values),
            }
        });
        let (mut values, mut tie_break) = (deepest.result, [0.0; 4]);
        if M::SPAWNS == Spawns::Worst && deepest.depth > 1 {
            // Where the worst spawns beat every move, how soon they do says little about the real ones.
            let loss = evaluator.contract().loss();
            if goal == Goal::BestMove && values.iter().all(|&value| value < loss) {
                values = [loss.next_down(); 4];
            }
            tie_break = tie_break::ranks(evaluator, root, self.four, &values);
        }
        Decision {
            values,
            tie_break,
            depth: Depth(deepest.depth),
            nodes: deepest.nodes,
        }
    }
}

/// Makes a newtype around a [`Driver`] a `Player` and a `Search`.
macro_rules! drive {
    ($search:ident) => {
        impl<E> $search<E> {
            /// The evaluator at the leaves.
            pub fn evaluator(&self) -> &E {
                &self.0.evaluator.evaluator
            }
        }

        impl<E: oddsmith_eval::Evaluator> oddsmith_engine::Player for $search<E> {
            fn choose(
                &mut self,
                board: &oddsmith_engine::Board,
            ) -> Option<oddsmith_engine::Direction> {
                self.0.choose(board)
            }

            fn start(&mut self, rules: oddsmith_engine::Rules, _: oddsmith_engine::GameId) {
                self.0.four = rules.four();
            }

            fn supports(&self, size: oddsmith_engine::Size) -> bool {
                self.evaluator().contract().supports(size)
            }
        }

        impl<E: oddsmith_eval::Evaluator> crate::Search for $search<E> {
            fn advise(
                &mut self,
                board: &oddsmith_engine::Board,
            ) -> Result<crate::Advice, crate::SearchError> {
                self.0.advise(board)
            }

            fn set_limits(&mut self, limits: crate::Limits) {
                self.0.limits = limits;
            }

            fn forecast(
                &mut self,
                board: &oddsmith_engine::Board,
                rated: &crate::RatedMove,
                depth: crate::Depth,
            ) -> crate::Forecast {
                self.0.forecast(board, rated, depth)
            }
        }
    };
}

pub(crate) use drive;
