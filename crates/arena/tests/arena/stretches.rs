//! The estimate by stretches, against whole games.

use oddsmith_arena::{Arena, ArenaError, Interval};
use oddsmith_engine::{Board, Direction, Player, Rules, Size, Tile};

use crate::support::{FirstLegal, threads};

fn overlap(a: Interval, b: Interval) -> bool {
    a.low <= b.high && b.low <= a.high
}

#[test]
fn where_nothing_is_split_the_estimate_is_that_of_whole_games() {
    let arena = Arena::new(300).unwrap();
    let whole = arena.play(|| FirstLegal).unwrap();
    let split = arena.stretches(|| FirstLegal).unwrap();
    let scores = (whole.score_interval(), split.score_interval());
    assert!(overlap(scores.0.unwrap(), scores.1.unwrap()), "{scores:?}");
    for tile in Tile::all() {
        let chances = (whole.reached_interval(tile), split.reached_interval(tile));
        assert!(overlap(chances.0, chances.1), "{tile}: {chances:?}");
    }
    assert_eq!(split.losses().map(|losses| losses.lost).sum::<u64>(), 300);
}

#[test]
fn runs_stop_at_a_tile() {
    let goal = Tile::from_value(32).unwrap();
    let arena = Arena::new(50).unwrap().with_stop_at(goal);
    let split = arena.stretches(|| FirstLegal).unwrap();
    assert!(split.reached(goal) > 0.9 && split.reached(goal.doubled().unwrap()) == 0.0);
    assert!(split.losses().all(|losses| losses.share() < 0.1));
}

#[test]
fn threads_change_nothing_and_a_player_that_resigns_is_an_error() {
    struct Resigns;
    impl Player for Resigns {
        fn choose(&mut self, _: &Board) -> Option<Direction> {
            None
        }
    }
    let small = Rules::new(Size::new(3, 3).unwrap(), Rules::STANDARD.four());
    let arena = Arena::new(40).unwrap().with_rules(small);
    let [one, three] = [1, 3].map(|count| {
        let split = arena
            .clone()
            .with_threads(threads(count))
            .stretches(|| FirstLegal);
        split.unwrap().score_interval()
    });
    assert_eq!(one, three);
    let resigned = arena.stretches(|| Resigns);
    assert!(matches!(resigned, Err(ArenaError::Player { .. })));
}
