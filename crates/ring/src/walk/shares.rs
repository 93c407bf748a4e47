//! Where the rolls end in the long run.

use super::game::Game;
use super::turn::AtTarget;
use crate::markov::Distribution;
use crate::{BigRational, Cell, Result, Walk};

impl Walk {
    /// For each cell, the share of all rolls that end there in the long run.
    ///
    /// A roll ends where its effects leave the player, also if it is wasted. An offer that is taken
    /// counts as a roll, and so does a step back. The player follows the [fixed policy](Self::fixed_policy).
    /// The walk never ends: any targets only steer the policy. The start matters
    /// only if the player can be caught in different parts of the board.
    ///
    /// ```
    /// use oddsmith_ring::markov::Decimal;
    /// use oddsmith_ring::{Board, Cell, Walk};
    ///
    /// let board = Board::preset("monopoly").unwrap();
    /// let illinois = board.cell("Illinois Avenue")?;
    /// let shares = Walk::roaming(board)?.shares(Cell(0))?;
    /// assert_eq!(format!("{:.6}", Decimal(&shares[illinois.0])), "0.031858");
    /// # Ok::<(), oddsmith_ring::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the walk was given [`Policy::Optimal`](crate::Policy::Optimal), which has no goal here.
    pub fn shares(&self, from: Cell) -> Result<Vec<BigRational>> {
        let mut game = Game::fixed(self)?;
        game.counts_rolls = true;
        let chain = game.fixed_chain(&[game.start(from, false)?], AtTarget::WalkOn)?;
        let classes = chain.stationary()?;
        let caught_in = chain
            .absorption()?
            .into_iter()
            .map(|chances| chances.start());
        let ends = Distribution::new(caught_in.enumerate())?
            .and_then(|&class| classes[class].map(|node| node.pawn.cell));
        let mut shares = vec![BigRational::default(); self.board.ring().size()];
        for (cell, share) in ends.iter() {
            shares[cell.0] = share;
        }
        Ok(shares)
    }
}
