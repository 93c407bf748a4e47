//! The rules of 2048 as an [`oddsmith_game::Game`]: the player slides, and chance spawns.

use oddsmith_engine::{Board, Direction, FourChance, Spawn, Tile};
use oddsmith_eval::{Contract, Evaluator};
use oddsmith_game::{self as game, Game, Turn};

/// The game with its evaluator, whose contract says what a loss and the points are worth.
pub(super) struct Twenty48<'a, E> {
    evaluator: &'a E,
    contract: Contract,
    four: FourChance,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub(super) board: Board,
    /// Whether the board has been slid, and waits for its spawn.
    pub(super) is_afterstate: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Slide(Direction),
    Spawn(Spawn),
}

impl Action {
    pub(super) fn direction(self) -> Option<Direction> {
        match self {
            Self::Slide(direction) => Some(direction),
            Self::Spawn(..) => None,
        }
    }

    #[inline]
    pub(super) fn spawn(self) -> Option<Spawn> {
        match self {
            Self::Slide(_) => None,
            Self::Spawn(spawn) => Some(spawn),
        }
    }
}

impl<'a, E: Evaluator> Twenty48<'a, E> {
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

impl<E: Evaluator> Game for Twenty48<'_, E> {
    type State = Position;
    type Action = Action;

    #[inline]
    fn turn(&self, position: &Position) -> Turn {
        if position.is_afterstate {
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
        position.board.empty_cells().flat_map(|cell| {
            let spawn = |tile| Action::Spawn(Spawn { cell, tile });
            [Tile::TWO, Tile::FOUR].map(|tile| (spawn(tile), self.four.weight_of(tile)))
        })
    }

    #[inline]
    fn play(&self, Position { board, .. }: &Position, action: Action) -> Position {
        let next = match action {
            Action::Slide(direction) => board
                .slide(direction)
                .ok()
                .flatten()
                .map(|slide| slide.after),
            Action::Spawn(spawn) => board.with_tile(spawn.cell, spawn.tile).ok(),
        };
        Position {
            board: next.unwrap_or(*board),
            is_afterstate: matches!(action, Action::Slide(_)),
        }
    }

    #[inline]
    fn reward(&self, position: &Position, action: Action) -> i64 {
        let counted = action.direction().filter(|_| self.contract.adds_gains());
        let slide = counted.and_then(|direction| position.board.slide(direction).ok()?);
        slide.map_or(0, |slide| slide.gain.into())
    }
}

impl<'a, E: Evaluator> game::Evaluator<&Twenty48<'a, E>> for &Twenty48<'a, E> {
    #[inline]
    fn evaluate(&self, position: &Position) -> f32 {
        let value = self.evaluator.evaluate_board(&position.board);
        // Search also asks about boards before the slide, but only to order spawns.
        if position.is_afterstate {
            self.contract.debug_check(value);
        }
        value.max(self.contract.loss())
    }
}
