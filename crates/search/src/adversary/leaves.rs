//! What each end of a line is worth against the worst spawns, with the last move valued in batches.

use std::hint::select_unpredictable;

use oddsmith_engine::{Bitboard, Direction, Size};
use oddsmith_eval::Evaluator;
use oddsmith_game::tree::{Meter, Window};

use super::spawns::{SpawnBit, Spawns};

/// With `UNCOUNTED`, the evaluations of a batch do not count as nodes.
pub(super) struct Leaves<'a, E, const UNCOUNTED: bool> {
    evaluator: &'a E,
    pub(super) size: Size,
    loss: f32,
    /// How much worse it is to lose one move sooner: enough for an `f32` as large as the loss to tell.
    step: f32,
    adds_gains: bool,
}

impl<'a, E: Evaluator, const UNCOUNTED: bool> Leaves<'a, E, UNCOUNTED> {
    pub(super) fn new(evaluator: &'a E, size: Size) -> Self {
        let contract = evaluator.contract();
        Self {
            evaluator,
            size,
            loss: contract.loss(),
            step: (contract.loss().abs() / 4096.0).max(1.0),
            adds_gains: contract.adds_gains(),
        }
    }

    /// What a move adds to the reward of its line.
    #[inline(always)]
    pub(super) fn gain(&self, board: Bitboard, direction: Direction) -> u32 {
        if self.adds_gains {
            board.gain(direction)
        } else {
            0
        }
    }

    /// The value of a line that is lost with `moves_short` moves to go. It is the lower the sooner, and
    /// with none to go it is the least that a live line is worth.
    #[inline(always)]
    pub(super) fn lost(&self, moves_short: u8) -> f32 {
        self.loss - f32::from(moves_short) * self.step
    }

    /// The value of a line that is alive at the full depth.
    #[inline(always)]
    fn alive(&self, reward: f32, evaluation: f32) -> f32 {
        let value = reward + evaluation;
        if value > self.loss { value } else { self.loss }
    }

    /// The value of a line that ends in `after`.
    #[inline(always)]
    pub(super) fn evaluate(&self, after: Bitboard, reward: u32, meter: &mut Meter<'_>) -> f32 {
        meter.count(1);
        let evaluation = self.evaluator.evaluate(after);
        self.debug_check(true, evaluation);
        self.alive(reward as f32, evaluation)
    }

    /// The contract says nothing of the board that an illegal move leaves, which may be lost.
    #[inline(always)]
    fn debug_check(&self, is_legal: bool, evaluation: f32) {
        if cfg!(debug_assertions) && is_legal {
            self.evaluator.contract().debug_check(evaluation);
        }
    }

    #[inline(always)]
    fn evaluate_batch(&self, afterstates: &[Bitboard], values: &mut [f32], meter: &mut Meter<'_>) {
        self.evaluator.evaluate_batch(afterstates, values);
        if !UNCOUNTED {
            meter.count(afterstates.len() as u64);
        }
    }

    /// The four afterstates, and their values as ends of the line: minus infinity if illegal.
    ///
    /// An illegal move is evaluated and counted too, which is cheaper than a branch.
    #[inline(always)]
    pub(super) fn rate_moves(
        &self,
        board: Bitboard,
        reward: u32,
        meter: &mut Meter<'_>,
    ) -> ([Bitboard; 4], [f32; 4]) {
        let (afterstates, mut values) = (board.slides(self.size), [0.0; 4]);
        self.evaluate_batch(&afterstates, &mut values, meter);
        let gains = if self.adds_gains {
            board.gains()
        } else {
            [0; 4]
        };
        for ((value, after), gain) in values.iter_mut().zip(afterstates).zip(gains) {
            self.debug_check(after != board, *value);
            // A signed number converts in one vector instruction, and no reward comes near its end.
            let alive = self.alive((reward + gain) as i32 as f32, *value);
            *value = select_unpredictable(after == board, f32::NEG_INFINITY, alive);
        }
        (afterstates, values)
    }

    /// The worst of `spawns` with one move to go, and its value as far as `window` needs it.
    ///
    /// The move that answers the first spawn usually answers all the others too. So that move is valued
    /// for all of them in one batch, and the other moves only where it falls short.
    #[inline(always)]
    pub(super) fn worst_spawn(
        &self,
        after: Bitboard,
        reward: u32,
        mut spawns: Spawns,
        window: Window,
        meter: &mut Meter<'_>,
    ) -> Option<(f32, SpawnBit)> {
        let first = spawns.next()?;
        let Some((answer, value)) = highest(self.rate_moves(first.on(after), reward, meter).1)
        else {
            return Some((self.lost(1), first));
        };
        let mut worst = (value, first);
        if value <= window.alpha {
            return Some(worst);
        }

        let (mut answers, mut values) = ([Bitboard::EMPTY; Spawns::MOST], [0.0; Spawns::MOST]);
        let mut count = 0;
        for (slot, spawn) in answers.iter_mut().zip(spawns.clone()) {
            *slot = spawn.on(after).slide(answer, self.size);
            count += 1;
        }
        self.evaluate_batch(&answers[..count], &mut values[..count], meter);

        for ((spawn, answered), evaluation) in spawns.zip(&answers).zip(&values) {
            let board = spawn.on(after);
            self.debug_check(*answered != board, *evaluation);
            let mut value = self.alive((reward + self.gain(board, answer)) as f32, *evaluation);
            if *answered == board || value < window.beta.min(worst.0) {
                let best = highest(self.rate_moves(board, reward, meter).1);
                value = best.map_or(self.lost(1), |best| best.1);
            }
            if value < worst.0 {
                worst = (value, spawn);
                if value <= window.alpha {
                    break;
                }
            }
        }
        Some(worst)
    }
}

/// The direction with the highest value, unless all are minus infinity.
#[inline(always)]
pub(super) fn highest(values: [f32; 4]) -> Option<(Direction, f32)> {
    let higher = |a: usize, b: usize| select_unpredictable(values[b & 3] > values[a & 3], b, a);
    let top = higher(higher(0, 1), higher(2, 3)) & 3;
    (values[top] > f32::NEG_INFINITY).then_some((Direction::ALL[top], values[top]))
}
