//! The game that minimax and alpha-beta both solve: the spawn is an opponent.

use oddsmith_engine::{Bitboard, Direction, FourChance, Size};
use oddsmith_eval::{Contract, Spawned};

use crate::{
    driver::Outcome,
    root::{Root, Values},
};

/// The spawns that can happen at all.
pub(crate) fn possible_spawns(four: FourChance) -> Spawned {
    match four.numerator() {
        0 => Spawned::Twos,
        numerator if numerator == four.denominator() => Spawned::Fours,
        _ => Spawned::Both,
    }
}

/// What the opponent may do, and what each end of a line is worth.
#[derive(Clone, Copy)]
pub(crate) struct Adversary {
    pub(crate) size: Size,
    pub(crate) spawned: Spawned,
    loss: f32,
    adds_gains: bool,
}

impl Adversary {
    pub(crate) fn new(size: Size, four: FourChance, contract: Contract) -> Self {
        let spawned = possible_spawns(four);
        Self {
            size,
            spawned,
            loss: contract.loss(),
            adds_gains: contract.adds_gains(),
        }
    }

    /// The rewards of a line after one more move.
    #[inline(always)]
    pub(crate) fn reward(&self, so_far: f32, board: Bitboard, direction: Direction) -> f32 {
        if self.adds_gains {
            so_far + board.gain(direction) as f32
        } else {
            so_far
        }
    }

    /// The value of a line that is alive at the full depth.
    #[inline(always)]
    pub(crate) fn alive(&self, reward: f32, evaluation: f32) -> f32 {
        let value = reward + evaluation;
        if value > self.loss { value } else { self.loss }
    }

    /// The value of a line that is lost with `moves_short` moves to go: below every live line, and the
    /// lower the sooner.
    #[inline(always)]
    pub(crate) fn lost(&self, moves_short: u8) -> f32 {
        // A step that an `f32` of the size of the loss can still tell apart.
        let step = (self.loss.abs() / 4096.0).max(1.0);
        self.loss - f32::from(moves_short) * step
    }

    /// Once every move loses, a deeper search only finds the same losses.
    pub(crate) fn outcome(&self, root: &Root, values: Values) -> Outcome {
        let can_deepen = root
            .moves()
            .any(|first| values[first.direction.index()] >= self.loss);
        Outcome { values, can_deepen }
    }
}
