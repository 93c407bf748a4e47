//! Plain minimax, the reference for alpha-beta.

use oddsmith_eval::Evaluator;
use oddsmith_game::tree::{Tree, Unpruned, Window};

use crate::{
    Limits,
    adversary::{Adversary, Line, Position},
    driver::{Driver, Method, Outcome, Pass, drive},
    large::Kind,
    root::RootMove,
};

/// Treats the spawn as an opponent who places the worst tile, and tries every line.
///
/// A line that is lost ranks below every line that is not, and the lower the sooner it is lost.
/// [`AlphaBeta`](crate::AlphaBeta) finds the same values much faster.
///
/// The worst case often gives several moves the same value. From depth 2, on boards up to 4x4, a tie
/// for the best move goes to the one that does best on average: the lowest risk of losing, and then
/// the highest expected value. That comparison looks two moves ahead, or three on a dangerous board. It
/// is not counted as nodes, and no limit interrupts it.
///
/// If every move loses, [`choose`](oddsmith_engine::Player::choose) treats them all as tied, because
/// real spawns are rarely the worst. Advice still ranks the latest loss first.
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
    fn kind(&self) -> Kind {
        Kind::Minimax
    }

    fn search<E: Evaluator>(&mut self, pass: &Pass<'_, E>) -> Outcome {
        let game: Adversary<'_, E> = Adversary::new(pass.evaluator, pass.root, pass.four);
        let mut tree = Unpruned::new(&game, pass.budget);
        let value =
            |first: &RootMove| tree.value(&Position::after(first), pass.depth.0 - 1, Window::ALL);
        Outcome::against_worst_spawns(pass, pass.root.values(value))
    }

    fn line<E: Evaluator>(&mut self, pass: &Pass<'_, E>, first: &RootMove) -> Line {
        let game: Adversary<'_, E> = Adversary::new(pass.evaluator, pass.root, pass.four);
        Adversary::line(&mut Unpruned::new(&game, pass.budget), first, pass.depth)
    }
}
