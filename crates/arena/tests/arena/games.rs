//! Playing batches.

use oddsmith_arena::{Arena, ArenaError};
use oddsmith_base::{Classify, ErrorKind};
use oddsmith_engine::{Board, Direction, Game, GameId, MoveError, Player, Rules, Tile};

use crate::support::{FirstLegal, rules, threads, untimed};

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
fn scores_that_do_not_vary_give_no_interval() {
    let one_game = Arena::new(1).unwrap();
    assert_eq!(one_game.play(|| FirstLegal).unwrap().score_interval(), None);
    assert_eq!(
        one_game.stretches(|| FirstLegal).unwrap().score_interval(),
        None
    );

    let no_moves = Arena::new(9).unwrap().with_stop_at(Tile::TWO);
    assert_eq!(no_moves.play(|| FirstLegal).unwrap().score_interval(), None);
    assert_eq!(
        no_moves.stretches(|| FirstLegal).unwrap().score_interval(),
        None
    );
}

#[test]
fn the_scores_of_stopped_games_are_not_compared() {
    let (arena, tile) = (Arena::new(9).unwrap(), Tile::from_value(16).unwrap());
    let whole = arena.play(|| FirstLegal).unwrap();
    let stopped = arena.with_stop_at(tile).play(|| FirstLegal).unwrap();
    assert_eq!(
        (stopped.stopped_games(), stopped.stopped_at()),
        (9, Some(tile))
    );
    assert!(whole.score_difference(&whole).is_some());
    assert_eq!(whole.score_difference(&stopped), None);
}

#[test]
fn a_large_board_refuses_replays_and_stretches() {
    let arena = Arena::new(1).unwrap().with_rules(rules("5x5"));
    assert_eq!(arena.rules(), rules("5x5"));
    let stretches = arena.stretches(|| FirstLegal);
    assert!(matches!(stretches, Err(ArenaError::LargeBoard { .. })));
    let kept = arena.with_replays(|_, _| Ok(())).play(|| FirstLegal);
    assert!(matches!(kept, Err(ArenaError::LargeBoard { .. })));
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

#[test]
fn a_player_whose_data_is_damaged_stops_the_run_with_the_cause() {
    struct Damaged;
    impl Player for Damaged {
        fn choose(&mut self, _: &Board) -> Option<Direction> {
            None
        }
        fn fault(&self) -> Option<String> {
            Some("seven.table is corrupt".into())
        }
    }
    let error = Arena::new(9).unwrap().play(|| Damaged).unwrap_err();
    assert!(error.to_string().ends_with("seven.table is corrupt"));
    assert_eq!(error.kind(), ErrorKind::BadInput);
}
