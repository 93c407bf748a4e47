//! Playing batches.

use oddsmith_arena::{Arena, ArenaError};
use oddsmith_engine::{Board, Direction, Game, GameId, MoveError, Player, Rules, Tile};

use crate::support::{FirstLegal, threads, untimed};

#[test]
fn the_summary_equals_a_plain_loop_over_the_games() {
    let rules = Rules::new("3x4".parse().unwrap(), "1/4".parse().unwrap());
    let games: Vec<_> = (0..11)
        .map(|index| {
            let mut game = Game::new(rules, GameId::new(9, index));
            game.play_out(&mut FirstLegal).unwrap();
            game
        })
        .collect();
    let arena = Arena::new(11).unwrap().with_seed(9).with_rules(rules);
    let summary = arena.play(|| FirstLegal).unwrap();

    let scores = || games.iter().map(|game| game.score() as f64);
    let mean = scores().sum::<f64>() / 11.0;
    let variance = scores().map(|score| (score - mean).powi(2)).sum::<f64>() / 10.0;
    let high = mean + 2.2281 * (variance / 11.0).sqrt();
    assert_eq!(summary.mean_score(), mean);
    assert!((summary.score_interval().unwrap().high - high).abs() < 0.01);
    assert_eq!(summary.moves(), games.iter().map(Game::moves).sum::<u64>());
    for tile in Tile::all() {
        let count = games
            .iter()
            .filter(|game| game.board().max_tile() >= tile)
            .count();
        assert_eq!(summary.reached(tile), count as f64 / 11.0);
    }
}

#[test]
fn threads_change_nothing_but_the_seed_does() {
    let play = |seed, count| {
        let arena = Arena::new(50).unwrap().with_seed(seed);
        untimed(
            &arena
                .with_threads(threads(count))
                .play(|| FirstLegal)
                .unwrap(),
        )
    };
    assert_eq!(play(1, 1), play(1, 7));
    assert_ne!(play(1, 1), play(2, 1));
}

#[test]
fn games_stop_at_the_tile() {
    let tile = Tile::from_value(16).unwrap();
    let summary = Arena::new(20)
        .unwrap()
        .with_stop_at(tile)
        .play(|| FirstLegal)
        .unwrap();
    assert_eq!((summary.largest_tile(), summary.reached(tile)), (tile, 1.0));
}

#[test]
fn one_game_has_no_interval() {
    let summary = Arena::new(1).unwrap().play(|| FirstLegal).unwrap();
    assert_eq!(summary.score_interval(), None);
}

#[test]
fn the_number_of_games_is_limited() {
    for games in [0, Arena::MAX_GAMES + 1] {
        assert!(matches!(Arena::new(games), Err(ArenaError::Games(_))));
    }
}

#[test]
fn an_illegal_move_stops_even_the_longest_run() {
    struct Stubborn;
    impl Player for Stubborn {
        fn choose(&mut self, _: &Board) -> Option<Direction> {
            Some(Direction::Left)
        }
    }
    let error = Arena::new(Arena::MAX_GAMES)
        .unwrap()
        .play(|| Stubborn)
        .unwrap_err();
    let illegal = MoveError::Illegal(Direction::Left);
    assert!(matches!(error, ArenaError::Player { cause, .. } if cause == illegal));
}
