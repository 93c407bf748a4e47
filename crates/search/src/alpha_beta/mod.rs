//! Minimax with alpha-beta pruning.

mod spawns;
mod table;
mod tree;

use oddsmith_eval::Evaluator;
use rayon::prelude::*;

use self::{
    table::Table,
    tree::{Killers, Tree, Window},
};
use crate::{
    Depth, Limits, Threads,
    adversary::Adversary,
    advice::comparable,
    driver::{Driver, Goal, Method, Outcome, Pass, WarmUp, drive},
    root::RootMove,
};

/// The values of [`Minimax`](crate::Minimax), without the lines that cannot change them.
///
/// It deepens one move at a time, and orders moves by their own values, and spawns by a
/// transposition table and by what worked last.
///
/// ```
/// use oddsmith_eval::Matrices;
/// use oddsmith_search::{AlphaBeta, Depth, Minimax, Search};
///
/// let (board, depth) = ("100021003233a985".parse()?, Depth::new(3)?);
/// let pruned = AlphaBeta::new(Matrices::untuned(), depth).advise(&board)?;
/// let plain = Minimax::new(Matrices::untuned(), depth).advise(&board)?;
/// assert_eq!(pruned.ranked(), plain.ranked());
/// assert!(pruned.nodes() < plain.nodes());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct AlphaBeta<E>(Driver<Pruning, E>);

impl<E: Evaluator> AlphaBeta<E> {
    /// Alpha-beta on `evaluator`, within `limits`.
    pub fn new(evaluator: E, limits: impl Into<Limits>) -> Self {
        let method = Pruning {
            workers: Default::default(),
            threads: Threads::default(),
            cached: true,
        };
        Self(Driver::new(method, evaluator, limits.into()))
    }

    /// Spreads the first moves of a deep search over `threads`, so at most four have work.
    #[must_use]
    pub fn with_threads(mut self, threads: Threads) -> Self {
        self.0.method.threads = threads;
        self
    }

    /// Turns the transposition table off, which changes no value.
    #[must_use]
    pub fn without_cache(mut self) -> Self {
        self.0.method.cached = false;
        self
    }
}

drive!(AlphaBeta);

/// Below this depth a pass is over before other threads have woken.
const PARALLEL_DEPTH: Depth = Depth(6);

#[derive(Clone, Debug)]
struct Pruning {
    /// One for each first move; a single thread uses only the first.
    workers: [Worker; 4],
    threads: Threads,
    cached: bool,
}

#[derive(Clone, Debug)]
struct Worker {
    table: Table,
    killers: Killers,
}

impl Default for Worker {
    fn default() -> Self {
        Self {
            table: Table::default(),
            killers: [None; _],
        }
    }
}

impl Worker {
    fn tree<'a, E: Evaluator>(
        &'a mut self,
        pass: &Pass<'a, E>,
        game: Adversary,
        cached: bool,
    ) -> Tree<'a, E> {
        if cached {
            self.table.begin_pass(pass.depth);
        }
        Tree {
            evaluator: pass.evaluator,
            game,
            simd: pass.evaluator.contract().simd(),
            meter: pass.budget.meter(),
            table: cached.then_some(&mut self.table),
            killers: &mut self.killers,
        }
    }
}

impl Method for Pruning {
    fn begin(&mut self, _: Depth) -> WarmUp {
        for worker in &mut self.workers {
            worker.table.begin_decision();
            worker.killers.fill(None);
        }
        WarmUp::EveryDepth
    }

    fn search<E: Evaluator>(&mut self, pass: &Pass<'_, E>) -> Outcome {
        let game = Adversary::new(pass.root.size, pass.four, pass.evaluator.contract());
        let value = |tree: &mut Tree<'_, E>, first: &RootMove, alpha| {
            let window = Window {
                alpha,
                beta: f32::INFINITY,
            };
            tree.worst_spawn(first.after, pass.depth.0 - 1, first.reward, window)
        };

        let mut values = [f32::NEG_INFINITY; 4];
        if let Some(pool) = self.threads.pool().filter(|_| pass.depth >= PARALLEL_DEPTH) {
            let jobs = self.workers.par_iter_mut().zip(&mut values).enumerate();
            pool.install(|| {
                jobs.for_each(|(index, (worker, slot))| {
                    if let Some(first) = pass
                        .root
                        .moves()
                        .find(|first| first.direction.index() == index)
                    {
                        *slot = value(
                            &mut worker.tree(pass, game, self.cached),
                            first,
                            f32::NEG_INFINITY,
                        );
                    }
                });
            });
            return game.outcome(pass.root, values);
        }

        let mut tree = self.workers[0].tree(pass, game, self.cached);
        let mut order = [None; 4];
        order
            .iter_mut()
            .zip(pass.root.moves())
            .for_each(|(slot, first)| *slot = Some(first));
        let promise = |slot: &Option<&RootMove>| {
            slot.map_or(0.0, |first| {
                comparable(pass.previous[first.direction.index()])
            })
        };
        order.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
        let mut alpha = f32::NEG_INFINITY;
        for first in order.into_iter().flatten() {
            let found = value(&mut tree, first, alpha);
            values[first.direction.index()] = found;
            if pass.goal == Goal::BestMove {
                // Just below the best so far, so that a tie is seen as one and broken as minimax would.
                alpha = alpha.max(found.next_down());
            }
        }
        game.outcome(pass.root, values)
    }
}
