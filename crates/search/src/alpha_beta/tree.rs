//! The recursion of alpha-beta. Values are fail-soft: exact inside the window, and bounds outside it.

use std::hint::select_unpredictable;

use oddsmith_engine::{Bitboard, Direction, Simd};
use oddsmith_eval::Evaluator;

use super::{
    spawns::{SpawnBit, Spawns},
    table::Table,
};
use crate::{Depth, adversary::Adversary, budget::Meter};

/// The values that could still matter: the player is sure of `alpha`, and the opponent of `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: f32,
    pub(super) beta: f32,
}

/// The spawn that last cut a search short at each depth, and so is tried first.
pub(super) type Killers = [Option<SpawnBit>; Depth::MAX.0 as usize];

/// The least value so far, and the spawn that gives it.
type Worst = (f32, Option<SpawnBit>);

pub(super) struct Tree<'a, E> {
    pub(super) evaluator: &'a E,
    pub(super) game: Adversary,
    pub(super) simd: Simd,
    pub(super) meter: Meter<'a>,
    pub(super) table: Option<&'a mut Table>,
    pub(super) killers: &'a mut Killers,
}

impl<E: Evaluator> Tree<'_, E> {
    /// The value of `after` with `moves_left` moves to go, at least one.
    #[inline(always)]
    pub(super) fn worst_spawn(
        &mut self,
        after: Bitboard,
        moves_left: u8,
        reward: f32,
        window: Window,
    ) -> f32 {
        self.simd.run(
            #[inline(always)]
            move || self.worst_spawn_by_table(after, moves_left, reward, window),
        )
    }

    #[inline(always)]
    fn worst_spawn_by_table(
        &mut self,
        after: Bitboard,
        moves_left: u8,
        reward: f32,
        window: Window,
    ) -> f32 {
        let mut entry = self
            .table
            .as_ref()
            .map(|table| table.get(after, moves_left));
        if let Some(known) = &entry {
            if known.at_most <= window.alpha {
                return known.at_most;
            }
            if known.at_least >= window.beta || known.at_least == known.at_most {
                return known.at_least;
            }
        }
        if self.meter.must_stop() {
            return window.alpha;
        }

        let hint = entry
            .and_then(|known| known.refutation)
            .or(self.killers[usize::from(moves_left)]);
        let spawns = Spawns::new(after, self.game.size, self.game.spawned, hint);
        let (value, refutation) = match moves_left {
            1 => self.last_spawns(after, spawns, reward, window),
            _ => self.inner_spawns(after, spawns, moves_left, reward, window),
        };
        if value <= window.alpha {
            self.killers[usize::from(moves_left)] = refutation;
        }

        if let Some((table, entry)) = self.table.as_mut().zip(entry.as_mut()) {
            entry.refutation = refutation;
            if value > window.alpha {
                entry.at_least = value;
            }
            if value < window.beta {
                entry.at_most = value;
            }
            table.put(*entry);
        }
        value
    }

    #[inline(always)]
    fn inner_spawns(
        &mut self,
        after: Bitboard,
        spawns: Spawns,
        moves_left: u8,
        reward: f32,
        window: Window,
    ) -> Worst {
        let (mut worst, mut answer): (Worst, _) = ((f32::INFINITY, None), None);
        for spawn in spawns {
            let window = Window {
                beta: window.beta.min(worst.0),
                ..window
            };
            let value = self.best_move(spawn.on(after), &mut answer, moves_left, reward, window);
            if value < worst.0 {
                worst = (value, Some(spawn));
                if value <= window.alpha {
                    break;
                }
            }
        }
        worst
    }

    /// Tries `answer`, the best move after the previous spawn, and then the others in the order of their
    /// afterstates' own values. Leaves the best move in `answer`.
    #[inline(always)]
    fn best_move(
        &mut self,
        board: Bitboard,
        answer: &mut Option<Direction>,
        moves_left: u8,
        reward: f32,
        mut window: Window,
    ) -> f32 {
        let afterstates = board.slides(self.game.size);
        let mut best = self.game.lost(moves_left);
        let first = answer.filter(|direction| afterstates[direction.index()] != board);
        if let Some(direction) = first {
            let reward = self.game.reward(reward, board, direction);
            best = self.worst_spawn(
                afterstates[direction.index()],
                moves_left - 1,
                reward,
                window,
            );
            if best >= window.beta {
                return best;
            }
        }
        let mut promise = self.rate_moves(board, reward);
        if let Some(direction) = first {
            promise[direction.index()] = f32::NEG_INFINITY;
        }
        while best < window.beta {
            let Some((direction, _)) = highest(promise) else {
                break;
            };
            promise[direction.index()] = f32::NEG_INFINITY;
            window.alpha = window.alpha.max(best);
            let reward = self.game.reward(reward, board, direction);
            let value = self.worst_spawn(
                afterstates[direction.index()],
                moves_left - 1,
                reward,
                window,
            );
            if value > best {
                (best, *answer) = (value, Some(direction));
            }
        }
        best
    }

    /// The move that answers the first spawn usually answers all the others too. So that move is valued
    /// for all of them in one batch, and the other moves only where it falls short.
    #[inline(always)]
    fn last_spawns(
        &mut self,
        after: Bitboard,
        mut spawns: Spawns,
        reward: f32,
        window: Window,
    ) -> Worst {
        let Some(first) = spawns.next() else {
            return (f32::INFINITY, None);
        };
        let Some((answer, value)) = highest(self.rate_moves(first.on(after), reward)) else {
            return (self.game.lost(1), Some(first));
        };
        let mut worst: Worst = (value, Some(first));
        if value <= window.alpha {
            return worst;
        }

        let (mut answers, mut values) = ([Bitboard::EMPTY; Spawns::MOST], [0.0; Spawns::MOST]);
        let mut count = 0;
        for (slot, spawn) in answers.iter_mut().zip(spawns.clone()) {
            *slot = spawn.on(after).slide(answer, self.game.size);
            count += 1;
        }
        self.evaluator
            .evaluate_batch(&answers[..count], &mut values[..count]);
        self.meter.count(count as u64);

        for ((spawn, answered), evaluation) in spawns.zip(&answers).zip(&values) {
            let board = spawn.on(after);
            let mut value = self
                .game
                .alive(self.game.reward(reward, board, answer), *evaluation);
            if *answered == board || value < window.beta.min(worst.0) {
                value = highest(self.rate_moves(board, reward))
                    .map_or(self.game.lost(1), |best| best.1);
            }
            if value < worst.0 {
                worst = (value, Some(spawn));
                if value <= window.alpha {
                    break;
                }
            }
        }
        worst
    }

    /// The values of the four moves as ends of the line: minus infinity if illegal.
    ///
    /// An illegal move is evaluated and counted too, which is cheaper than a branch.
    #[inline(always)]
    fn rate_moves(&mut self, board: Bitboard, reward: f32) -> [f32; 4] {
        let (afterstates, mut values) = (board.slides(self.game.size), [0.0; 4]);
        self.evaluator.evaluate_batch(&afterstates, &mut values);
        self.meter.count(4);
        for ((value, after), direction) in values.iter_mut().zip(afterstates).zip(Direction::ALL) {
            let alive = self
                .game
                .alive(self.game.reward(reward, board, direction), *value);
            *value = select_unpredictable(after == board, f32::NEG_INFINITY, alive);
        }
        values
    }
}

/// The direction with the highest value, unless all are minus infinity.
#[inline(always)]
fn highest(values: [f32; 4]) -> Option<(Direction, f32)> {
    let higher = |a: usize, b: usize| select_unpredictable(values[b & 3] > values[a & 3], b, a);
    let top = higher(higher(0, 1), higher(2, 3)) & 3;
    (values[top] > f32::NEG_INFINITY).then_some((Direction::ALL[top], values[top]))
}
