//! Plain minimax, the reference for alpha-beta.

use oddsmith_engine::{Bitboard, Direction};
use oddsmith_eval::Evaluator;

use crate::{
    Limits,
    adversary::Adversary,
    budget::Meter,
    driver::{Driver, Method, Outcome, Pass, drive},
};

/// Treats the spawn as an opponent who places the worst tile, and tries every line.
///
/// A line that is lost ranks below every line that is not, and the lower the sooner it is lost.
/// [`AlphaBeta`](crate::AlphaBeta) finds the same values much faster.
#[derive(Clone, Debug)]
pub struct Minimax<E>(Driver<EveryLine, E>);

impl<E: Evaluator> Minimax<E> {
    /// Minimax on `evaluator`, within `limits`.
    pub fn new(evaluator: E, limits: impl Into<Limits>) -> Self {
        Self(Driver::new(EveryLine, evaluator, limits.into()))
    }
}

drive!(Minimax);

#[derive(Clone, Debug)]
struct EveryLine;

impl Method for EveryLine {
    fn search<E: Evaluator>(&mut self, pass: &Pass<'_, E>) -> Outcome {
        let game = Adversary::new(pass.root.size, pass.four, pass.evaluator.contract());
        let mut tree = Tree {
            evaluator: pass.evaluator,
            game,
            meter: pass.budget.meter(),
        };
        let values = pass
            .root
            .values(|first| tree.worst_spawn(first.after, pass.depth.0 - 1, first.reward));
        game.outcome(pass.root, values)
    }
}

struct Tree<'a, E> {
    evaluator: &'a E,
    game: Adversary,
    meter: Meter<'a>,
}

impl<E: Evaluator> Tree<'_, E> {
    fn worst_spawn(&mut self, after: Bitboard, moves_left: u8, reward: f32) -> f32 {
        if moves_left == 0 {
            self.meter.count(1);
            return self.game.alive(reward, self.evaluator.evaluate(after));
        }
        let mut worst = f32::INFINITY;
        if !self.meter.must_stop() {
            for cell in after.empty_cells(self.game.size) {
                for &tile in self.game.spawned.tiles() {
                    worst =
                        worst.min(self.best_move(after.with_tile(cell, tile), moves_left, reward));
                }
            }
        }
        worst
    }

    fn best_move(&mut self, board: Bitboard, moves_left: u8, reward: f32) -> f32 {
        let mut best = self.game.lost(moves_left);
        for (direction, after) in Direction::ALL.into_iter().zip(board.slides(self.game.size)) {
            if after != board {
                let reward = self.game.reward(reward, board, direction);
                best = best.max(self.worst_spawn(after, moves_left - 1, reward));
            }
        }
        best
    }
}
