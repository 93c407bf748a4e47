//! 2048 written as any other game, against the solver that is particular to it.

#![cfg(all(feature = "game", feature = "solve"))]

use oddsmith::engine::{Board, Cell, Direction, FourChance, Rules, Tile};
use oddsmith::game::{self, Chance, Game, Turn};
use oddsmith::solve::{Goal, Problem, Solver};

struct Small2048(Goal);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Slide(Direction),
    Spawn(Cell, Tile),
}

impl Game for Small2048 {
    /// The board, and how many tiles are about to spawn.
    type State = (Board, u8);
    type Action = Action;

    fn turn(&self, &(board, spawns): &(Board, u8)) -> Turn {
        match self.0 {
            _ if spawns > 0 => Turn::Chance,
            Goal::Tile(tile) if board.max_tile() >= tile => Turn::Over(1),
            _ if !board.is_over() => Turn::Max,
            Goal::Forced => Turn::Over(board.max_tile().value().into()),
            _ => Turn::Over(0),
        }
    }

    fn actions(&self, (board, _): &(Board, u8)) -> impl IntoIterator<Item = Action> {
        board.legal_moves().map(Action::Slide)
    }

    fn events(&self, (board, _): &(Board, u8)) -> impl IntoIterator<Item = (Action, u32)> {
        let both = |cell| {
            [
                (Action::Spawn(cell, Tile::TWO), 9),
                (Action::Spawn(cell, Tile::FOUR), 1),
            ]
        };
        board.empty_cells().flat_map(both)
    }

    fn play(&self, &(board, spawns): &(Board, u8), action: Action) -> (Board, u8) {
        match action {
            Action::Slide(direction) => (board.slide(direction).unwrap().unwrap().after, 1),
            Action::Spawn(cell, tile) => (board.with_tile(cell, tile).unwrap(), spawns - 1),
        }
    }

    fn reward(&self, (board, _): &(Board, u8), action: Action) -> i64 {
        match (self.0, action) {
            (Goal::Score, Action::Slide(direction)) => {
                board.slide(direction).unwrap().unwrap().gain.into()
            }
            _ => 0,
        }
    }
}

#[test]
fn the_general_solver_agrees_on_small_boards() {
    for (size, tile) in [("2x2", 32), ("2x3", 256)] {
        let rules = Rules::new(size.parse().unwrap(), FourChance::STANDARD);
        let start = (Board::empty(rules.size()), 2);
        for (goal, chance) in [
            (Goal::Score, Chance::Random),
            (Goal::Tile(Tile::from_value(tile).unwrap()), Chance::Random),
            (Goal::Forced, Chance::Min),
        ] {
            let problem = Problem::game(rules, goal).unwrap();
            let expected = Solver::new().solve_exactly(&problem).unwrap();
            let general = game::solve::Solver::new(Small2048(goal)).with_chance(chance);
            assert_eq!(
                general.exact(&start).unwrap().value(),
                expected,
                "{size} {goal:?}"
            );
            assert!(
                general
                    .bounds(&start, 9)
                    .unwrap()
                    .value()
                    .contains(&expected)
            );
        }
    }
}
