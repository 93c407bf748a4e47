//! The libraries as WebAssembly, where there are no threads, memory maps or system clock.
//! `.ci/platforms` runs these tests under Node.js.

#![cfg(all(target_family = "wasm", feature = "ring", feature = "players"))]

use std::time::Duration;

use oddsmith::engine::{Board, Direction, Game, GameId, Player, Rules};
use oddsmith::eval::Matrices;
use oddsmith::players::DefaultPlayer;
use oddsmith::ring::{Cell, Policy, Ring, Walk};
use oddsmith::search::{AlphaBeta, Depth, Expectimax, Limits, Search};
use wasm_bindgen_test::wasm_bindgen_test;

#[wasm_bindgen_test]
fn ring_odds_are_exact() {
    let walk = Walk::new(Ring::new(24).unwrap(), "d6".parse().unwrap(), [Cell(4)]).unwrap();
    assert_eq!(walk.within(Cell(0), 3).unwrap()[3].to_string(), "91/216");
    let best = walk.with_policy(Policy::Optimal { rerolls: 0 });
    assert_eq!(best.duration(Cell(0)).unwrap().mean.to_string(), "6");
}

#[wasm_bindgen_test]
fn a_time_limit_ends_a_search() {
    // Without a clock, neither search would ever come back from so open a board.
    let board: Board = "2 4 8 16 / . . . 2 / . . . . / . . . .".parse().unwrap();
    let limits = Limits::time(Duration::from_millis(20));
    let advice = [
        AlphaBeta::new(Matrices::untuned(), limits.clone()).advise(&board),
        Expectimax::new(Matrices::untuned(), limits).advise(&board),
    ];
    for advice in advice.map(Result::unwrap) {
        assert!(advice.best().is_some());
        assert!(advice.depth() < Depth::MAX);
    }
}

#[wasm_bindgen_test]
fn the_default_player_plays() {
    let mut player = DefaultPlayer::new().unwrap();
    let forced = "2 4 8 16 / 4 8 16 32 / 8 16 32 64 / . . . ."
        .parse()
        .unwrap();
    assert_eq!(player.choose(&forced), Some(Direction::Down));

    // Random play seldom gets past 256. This test is built unoptimised, so search would take minutes.
    player.set_limits(Depth::MIN.into());
    let mut game = Game::new(Rules::STANDARD, GameId::new(1, 0));
    game.play_until(&mut player, |game| game.moves() >= 400)
        .unwrap();
    assert_eq!(game.moves(), 400);
}
