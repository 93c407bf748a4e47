//! The rules of 2048 as an [`oddsmith_game::Game`]: the player slides, and chance spawns.

use oddsmith_engine::{Direction, FourChance, LargeBoard, LargeSpawn, Tile};
use oddsmith_eval::{Contract, LargeEvaluator};
use oddsmith_game::{Evaluator, Game, Turn};

/// The result of making 131072, which outweighs any evaluation. A power of two, so that the mean of
/// sure wins cannot round to more than a win at once.
pub(super) const WIN: i64 = 1 << 62;

/// The game with its evaluator, whose contract says what a loss and the points are worth.
pub(super) struct Twenty48<'a, E> {
    evaluator: &'a E,
    contract: Contract,
    four: FourChance,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub(super) board: LargeBoard,
    /// Whether the board has been slid, and waits for its spawn.
    pub(super) is_afterstate: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Slide(Direction),
    /// The row and the column in a byte each, since every entry of the table holds an action.
    Spawn(u8, u8, Tile),
}

impl Action {
    pub(super) fn direction(self) -> Option<Direction> {
        match self {
            Self::Slide(direction) => Some(direction),
            Self::Spawn(..) => None,
        }
    }

    #[inline]
    pub(super) fn spawn(self) -> Option<LargeSpawn> {
        let Self::Spawn(row, column, tile) = self else {
            return None;
        };
        let (row, column) = (row.into(), column.into());
        Some(LargeSpawn { row, column, tile })
    }
}

impl<'a, E: LargeEvaluator> Twenty48<'a, E> {
    pub(super) fn new(evaluator: &'a E, four: FourChance) -> Self {
        let contract = evaluator.contract();
        Self {
            evaluator,
            contract,
            four,
        }
    }

    /// The result of a lost game: the contract's loss, as far as an integer goes.
    pub(super) fn loss(&self) -> i64 {
        self.contract.loss().floor() as i64
    }
}

impl<E: LargeEvaluator> Game for Twenty48<'_, E> {
    type State = Position;
    type Action = Action;

    #[inline]
    fn turn(&self, position: &Position) -> Turn {
        if position.board.max_tile() == Tile::MAX {
            Turn::Over(WIN)
        } else if position.is_afterstate {
            Turn::Chance
        } else if position.board.is_over() {
            Turn::Over(self.loss())
        } else {
            Turn::Max
        }
    }

    #[inline]
    fn actions(&self, position: &Position) -> impl IntoIterator<Item = Action> {
        position.board.legal_moves().map(Action::Slide)
    }

    #[inline]
    fn events(&self, position: &Position) -> impl IntoIterator<Item = (Action, u32)> {
        position.board.empty_cells().flat_map(|(row, column)| {
            let spawn = |tile| Action::Spawn(row as u8, column as u8, tile);
            [Tile::TWO, Tile::FOUR].map(|tile| (spawn(tile), self.four.weight_of(tile)))
        })
    }

    #[inline]
    fn play(&self, Position { board, .. }: &Position, action: Action) -> Position {
        let next = match action {
            Action::Slide(direction) => board.slide(direction).map(|slide| slide.after),
            Action::Spawn(..) => action.spawn().and_then(|spawn| board.with_spawn(spawn)),
        };
        Position {
            board: next.unwrap_or(*board),
            is_afterstate: matches!(action, Action::Slide(_)),
        }
    }

    #[inline]
    fn reward(&self, position: &Position, action: Action) -> i64 {
        let counted = action.direction().filter(|_| self.contract.adds_gains());
        let slide = counted.and_then(|direction| position.board.slide(direction));
        slide.map_or(0, |slide| slide.gain.into())
    }
}

impl<'a, E: LargeEvaluator> Evaluator<&Twenty48<'a, E>> for &Twenty48<'a, E> {
    #[inline]
    fn evaluate(&self, position: &Position) -> f32 {
        let value = self.evaluator.evaluate(&position.board);
        // Search also asks about boards before the slide, but only to order spawns.
        if position.is_afterstate {
            self.contract.debug_check(value);
        }
        value.max(self.contract.loss())
    }
}
