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
