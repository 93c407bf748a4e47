//! A walk to a target, and the exact questions about it.
//!
//! The rules form a graph, whose states are the moments in `node`. `options` says what the player may
//! do at each, and `outcome` where that leads. A question either puts this graph to the optimiser, or
//! has `turn` fold it into a chain under a policy that is known.

mod advice;
mod choice;
mod cup;
mod game;
mod journey;
mod moment;
mod node;
mod options;
mod outcome;
#[cfg(feature = "simulate")]
mod random;
mod shares;
mod shortlist;
#[cfg(feature = "simulate")]
mod simulate;
mod turn;

pub use self::advice::{Advice, RollAdvice};
pub use self::choice::Choice;
use self::game::Game;
pub use self::journey::{Journey, TurnCount};
pub use self::moment::Moment;
use self::node::{Node, Phase};
pub use self::node::{Position, Status};
use self::turn::AtTarget;
use crate::markov::{Chain, Control, Goal, Simd};
use crate::targets::Targets;
use crate::{BigRational, Board, Cell, Dice, Direction, Error, Policy, PolicyName, Result};

/// A player who rolls dice each turn and moves on a board, to land exactly on a target.
///
/// Every question fails if a cell is off the board, if a turn can go on for ever, or if it is past
/// the [`limits`](crate::limits).
#[derive(Debug, Clone)]
pub struct Walk {
    board: Board,
    targets: Targets,
    dice: Dice,
    /// `None` until a policy is chosen.
    policy: Option<Policy>,
    again: bool,
    control: Control,
    simd: Simd,
}

impl Walk {
    /// A walk on a [`Ring`](crate::Ring) or a [`Board`] that ends on any of the `targets`.
    ///
    /// The `dice` are rolled in every region that has none of its own. The player plays best, unless the
    /// board names another [policy](Self::policy).
    ///
    /// # Errors
    ///
    /// If there is no target, one is off the board, or the board has a rule for doubles that the
    /// dice cannot roll.
    pub fn new(
        board: impl Into<Board>,
        dice: Dice,
        targets: impl IntoIterator<Item = Cell>,
    ) -> Result<Self> {
        let board = board.into();
        let targets = Targets::new(&board, targets)?;
        targets.cells.first().ok_or(Error::NoTarget)?;
        Self::assemble(board, dice, targets)
    }

    /// Like [`new`](Self::new), with the board's own dice, or else a d6.
    pub fn on(board: impl Into<Board>, targets: impl IntoIterator<Item = Cell>) -> Result<Self> {
        let board = board.into();
        let dice = usual_dice(&board)?;
        Self::new(board, dice, targets)
    }

    /// A walk that has no target and goes on for ever, to ask for its [`shares`](Self::shares).
    ///
    /// It has the board's own dice, or else a d6, and [`Policy::Forward`].
    pub fn roaming(board: impl Into<Board>) -> Result<Self> {
        let board = board.into();
        let (dice, targets) = (usual_dice(&board)?, Targets::new(&board, [])?);
        Ok(Self::assemble(board, dice, targets)?.with_policy(Policy::Forward))
    }

    fn assemble(board: Board, dice: Dice, targets: Targets) -> Result<Self> {
        check_doubles(&board, &dice)?;
        let fixed = board.policy().filter(|&name| name != PolicyName::Optimal);
        Ok(Self {
            policy: fixed.map(|name| Policy::named(name, 0)).transpose()?,
            board,
            targets,
            dice,
            again: false,
            control: Control::default(),
            simd: Simd::detect(),
        })
    }

    /// The same walk, in which only landings after the start count. A player who starts on a target
    /// must then land on one again.
    #[must_use]
    pub fn again(self) -> Self {
        Self {
            again: true,
            ..self
        }
    }

    /// The same walk under another policy.
    #[must_use]
    pub fn with_policy(self, policy: Policy) -> Self {
        let policy = Some(policy);
        Self { policy, ..self }
    }

    /// Lets `control` end any question early, with [`markov::Error::Cancelled`](crate::markov::Error::Cancelled).
    #[must_use]
    pub fn with_control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// Solves with these vector instructions, in place of the best that the CPU has.
    #[must_use]
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// How the player chooses: as [`with_policy`](Self::with_policy) or the board says, or else
    /// [`Policy::Optimal`] without re-rolls.
    pub fn policy(&self) -> Policy {
        self.policy.clone().unwrap_or_default()
    }

    /// The policy of [`chain`](Self::chain), [`shares`](Self::shares) and the
    /// [independent estimate](Self::independent_estimate). They go on past the targets, so there is no
    /// best play for them, and the default is [`Policy::Nearest`].
    ///
    /// # Errors
    ///
    /// If the walk was given [`Policy::Optimal`].
    pub fn fixed_policy(&self) -> Result<Policy> {
        match self.policy.clone().unwrap_or(Policy::Nearest) {
            Policy::Optimal { .. } => Err(Error::NeedsFixedPolicy),
            fixed => Ok(fixed),
        }
    }

    /// The cells that end the walk, in ascending order.
    pub fn targets(&self) -> &[Cell] {
        &self.targets.cells
    }

    /// The dice of the regions that have none of their own.
    pub fn dice(&self) -> &Dice {
        &self.dice
    }

    /// The board that is walked.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The dice of a move that starts on `cell`.
    pub fn dice_at(&self, cell: Cell) -> &Dice {
        self.board.region_dice(cell).unwrap_or(&self.dice)
    }

    /// The probability of having landed on a target by turn 0, 1, ..., `turns`.
    ///
    /// Under [`Policy::Optimal`], each entry is the best probability with that many turns left.
    pub fn within(&self, from: Cell, turns: usize) -> Result<Vec<BigRational>> {
        Ok(self.table(&[from], turns)?.remove(0))
    }

    /// What [`within`](Self::within) would be if the turns were independent, which they are not.
    /// The player follows the [fixed policy](Self::fixed_policy).
    ///
    /// # Errors
    ///
    /// If the walk was given [`Policy::Optimal`], which does not say how to walk on past a target.
    pub fn independent_estimate(&self, from: Cell, turns: usize) -> Result<Vec<BigRational>> {
        Ok(self.estimate_table(&[from], turns)?.remove(0))
    }

    /// [`within`](Self::within) for each of the `starts`, at the cost of one.
    pub fn table(&self, starts: &[Cell], turns: usize) -> Result<Vec<Vec<BigRational>>> {
        let (game, starts) = self.game(starts)?;
        let target = |node: &Node| game.is_target(node);
        Ok(match game.policy.rule() {
            Some(_) => game
                .fixed_chain(&starts, AtTarget::Stay)?
                .reach_by_turn(&starts, target, turns)?,
            None => game.process_within(&starts, &[], turns)?.reach_by_turn(
                Goal::Max,
                &starts,
                target,
                turns,
            )?,
        })
    }

    /// [`independent_estimate`](Self::independent_estimate) for each of the `starts`.
    pub fn estimate_table(&self, starts: &[Cell], turns: usize) -> Result<Vec<Vec<BigRational>>> {
        let game = Game::fixed(self)?;
        let starts = game.starts(starts)?;
        let chain = game.fixed_chain(&starts, AtTarget::WalkOn)?;
        Ok(chain.independent_estimate(&starts, |node| game.is_target(node), turns)?)
    }

    /// The starts of a table: [`all_starts_by_distance`](Self::all_starts_by_distance), but only up
    /// to half way round if the board is a single ring.
    pub fn starts_by_distance(&self) -> Vec<Cell> {
        let mut starts = self.all_starts_by_distance();
        if self.board.is_single_ring() {
            starts.truncate(starts.len() / 2 + 1);
        }
        starts
    }

    /// Every cell. On a single ring, these are the cells 0, 1, ... steps before the first target.
    /// On any other board, those with the fewest steps to a target come first.
    pub fn all_starts_by_distance(&self) -> Vec<Cell> {
        let (ring, first) = (
            self.board.ring(),
            self.targets.cells.first().copied().unwrap_or(Cell(0)),
        );
        if self.board.is_single_ring() {
            let before =
                |steps: Cell| ring.advance(first, Direction::Anticlockwise, steps.0 as i64);
            return ring.cells().map(before).collect();
        }
        let mut starts: Vec<Cell> = ring.cells().collect();
        starts.sort_by_key(|&cell| self.targets.distance(cell));
        starts
    }

    /// The chain of the player's position from turn to turn, walking on past the targets, whose
    /// effects do not apply. Its first states are the cells, in order. The player follows the
    /// [fixed policy](Self::fixed_policy).
    ///
    /// # Errors
    ///
    /// If the walk was given [`Policy::Optimal`], which is not one chain.
    pub fn chain(&self) -> Result<Chain<Position>> {
        let game = Game::fixed(self)?;
        let cells = self
            .board
            .ring()
            .cells()
            .map(|cell| game.start(cell, false));
        let chain = game.fixed_chain(&cells.collect::<Result<Vec<_>>>()?, AtTarget::WalkOn)?;
        Ok(chain.map_states(|node| Position {
            cell: node.pawn.cell,
            waiting: if let Phase::Resting(waiting) = node.phase {
                waiting
            } else {
                0
            },
            status: node.pawn.status,
        })?)
    }

    fn game(&self, starts: &[Cell]) -> Result<(Game<'_>, Vec<Node>)> {
        let game = Game::new(self)?;
        let starts = game.starts(starts)?;
        Ok((game, starts))
    }
}

/// Refuses a rule for doubles that no roll on the board could trigger.
fn check_doubles(board: &Board, usual: &Dice) -> Result<()> {
    if board.doubles().is_none() {
        return Ok(());
    }
    let mut dice = usual;
    for cell in board
        .regions()
        .iter()
        .filter_map(|region| region.cells().next())
    {
        dice = board.region_dice(cell).unwrap_or(usual);
        if dice.doubles()?.outcomes().any(|&(_, is_double)| is_double) {
            return Ok(());
        }
    }
    Err(Error::NoDoubles(dice.to_string()))
}

fn usual_dice(board: &Board) -> Result<Dice> {
    Ok(board.dice().cloned().map_or_else(|| "d6".parse(), Ok)?)
}
