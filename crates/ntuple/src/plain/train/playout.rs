//! One game of self-play, a half-move at a time.

use std::hint::select_unpredictable;

use oddsmith_engine::{Bitboard, Size, Spawner};

use super::learner::{Learner, Step};
use super::trail::Trail;
use crate::Objective;
use crate::kernel::Kernel;

#[derive(Debug)]
pub(crate) struct Playout {
    spawner: Spawner,
    /// The afterstates since the start, or since the last restart.
    line: Vec<Bitboard>,
    trail: Trail,
    /// The moves to choose from, up to `legal`.
    moves: [Step; 4],
    legal: usize,
    tile_sum: u32,
    points: u64,
}

impl Playout {
    pub(crate) fn new(learner: &Learner, spawner: Spawner) -> Self {
        Self {
            spawner,
            line: Vec::new(),
            trail: Trail::new(learner),
            moves: std::array::from_fn(|_| learner.blank_step()),
            legal: 0,
            tile_sum: 0,
            points: 0,
        }
    }

    /// Begins a game at the afterstate `start`; at the empty board, with an opening.
    pub(crate) fn begin(&mut self, spawner: Spawner, mut start: Bitboard) {
        self.spawner = spawner;
        if start == Bitboard::EMPTY {
            start = self.spawn(start);
        }
        self.return_to(start);
    }

    /// Goes back to the middle of the line, unless that is too short to be worth it.
    pub(crate) fn restart(&mut self) -> bool {
        let long_enough = self.line.len() >= 10;
        if long_enough {
            self.return_to(self.line[self.line.len() / 2]);
        }
        long_enough
    }

    fn return_to(&mut self, after: Bitboard) {
        self.line.clear();
        self.line.push(after);
        self.points = 0;
        self.tile_sum = after.tile_sum();
    }

    pub(crate) fn after(&self) -> Bitboard {
        self.line.last().copied().unwrap_or_default()
    }

    pub(crate) fn tile_sum(&self) -> u32 {
        self.tile_sum
    }

    pub(crate) fn points(&self) -> u64 {
        self.points
    }

    #[inline(always)]
    fn spawn(&mut self, after: Bitboard) -> Bitboard {
        let Some(spawn) = self.spawner.draw(after.empty_cells(Size::STANDARD)) else {
            return after;
        };
        self.tile_sum += spawn.tile.value();
        after.with_tile(spawn.cell, spawn.tile)
    }

    /// Spawns a tile, lists the legal moves and asks for their weights. False if there are none.
    #[inline(always)]
    pub(crate) fn list_moves(&mut self, kernel: impl Kernel, learner: &Learner) -> bool {
        let board = self.spawn(self.after());
        let mut legal = 0;
        for (after, gain) in board.slides(Size::STANDARD).into_iter().zip(board.gains()) {
            let step = &mut self.moves[legal % 4];
            (step.after, step.gain) = (after, gain);
            legal += usize::from(after != board);
        }
        self.legal = legal;
        // The fourth footprint is found even if it is not needed, which saves a hard branch.
        for step in &mut self.moves {
            step.footprint.locate(kernel, learner.layout, step.after);
        }
        for step in &self.moves[..legal] {
            step.footprint.prefetch(learner.weights);
        }
        legal > 0
    }

    /// Plays the best of the listed moves.
    #[inline(always)]
    pub(crate) fn play_best(&mut self, kernel: impl Kernel, learner: &Learner) {
        self.trail.learn_one(kernel, learner);
        let worth_of_point = f32::from(learner.objective == Objective::Points);
        let (mut best, mut best_value) = (0, f32::NEG_INFINITY);
        for (index, step) in self.moves[..self.legal].iter().enumerate() {
            let value =
                step.gain as f32 * worth_of_point + step.footprint.sum(kernel, learner.weights);
            best = select_unpredictable(value > best_value, index, best);
            best_value = if value > best_value {
                value
            } else {
                best_value
            };
        }
        let step = &mut self.moves[best];
        if let Some(coherence) = learner.coherence {
            step.footprint.prefetch(coherence);
        }
        self.line.push(step.after);
        self.points += u64::from(step.gain);
        self.trail.take(step);
    }

    /// Learns from the moves that are left when a game is lost or cut short.
    #[inline(always)]
    pub(crate) fn finish(&mut self, kernel: impl Kernel, learner: &Learner, lost: bool) {
        self.trail.learn_all(kernel, learner, lost);
    }
}
