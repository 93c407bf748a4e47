//! Guaranteed moves against a plain recursion.

use oddsmith_engine::{Board, Direction, FourChance, Rules, Tile};
use oddsmith_search::{Depth, Limits, Safety};
use proptest::prelude::*;

use crate::{depth, positions, seeded, situations, spawn_chances};

fn guaranteed(after: Board, rules: Rules, most: u32) -> u32 {
    if most == 0 {
        return 0;
    }
    let tiles: Vec<Tile> = spawn_chances(rules).map(|(tile, _)| tile).collect();
    let boards = after.empty_cells().flat_map(|cell| {
        tiles
            .iter()
            .map(move |&tile| after.with_tile(cell, tile).unwrap())
    });
    let longest = |board: Board| {
        let slides = Direction::ALL
            .into_iter()
            .filter_map(|direction| board.slide(direction).unwrap());
        slides
            .map(|slide| 1 + guaranteed(slide.after, rules, most - 1))
            .max()
            .unwrap_or(0)
    };
    boards.map(longest).min().unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn safety_equals_a_plain_recursion((board, rules) in situations(), moves in 1..=4u32) {
        let safety = Safety::new(&board, rules.four(), depth(moves)).unwrap();
        for direction in Direction::ALL {
            let expected = board.slide(direction).unwrap().map(|slide| guaranteed(slide.after, rules, moves - 1));
            prop_assert_eq!(safety.safe_moves(direction), expected);
        }
    }
}

#[test]
fn a_limit_gives_the_last_complete_depth() {
    let board = positions().nth(3).unwrap();
    let cut = Safety::new(&board, FourChance::STANDARD, Limits::nodes(2000)).unwrap();
    assert!(cut.depth() > Depth::MIN && cut.depth() < Depth::MAX);
    assert_eq!(
        Safety::new(&board, FourChance::STANDARD, cut.depth()).unwrap(),
        cut
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_losing_line_ends_the_game_after_the_safe_moves((board, rules) in situations(), moves in 1..=5u32) {
        let safety = Safety::new(&board, rules.four(), depth(moves)).unwrap();
        for direction in Direction::ALL {
            let line = safety.losing_line(&board, rules.four(), direction);
            let safe_moves = safety.safe_moves(direction).filter(|&safe| safe < moves - 1);
            prop_assert_eq!(line.as_ref().map(|line| line.len() as u32 - 1), safe_moves);
            let Some(line) = line else { continue };
            let slid = |board: Board, direction| board.slide(direction).unwrap().unwrap().after;
            let mut board = slid(board, direction);
            for (spawn, reply) in line {
                prop_assert!(board.empty_cells().any(|cell| cell == spawn.cell));
                board = board.with_tile(spawn.cell, spawn.tile).unwrap();
                prop_assert_eq!(board.is_over(), reply.is_none());
                board = reply.map_or(board, |reply| slid(board, reply));
            }
        }
    }
}
