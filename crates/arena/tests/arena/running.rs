//! Watching and stopping a run, keeping its moves, and the verdict on two.

use std::ops::ControlFlow;
use std::sync::Mutex;

use oddsmith_arena::{Arena, ArenaError};
use oddsmith_base::Cancel;
use oddsmith_engine::{Board, Direction, Player, Tile};

use crate::support::{FirstLegal, threads};

#[test]
fn a_break_stops_the_run_and_leaves_the_signal_alone() {
    let (arena, cancel) = (Arena::new(Arena::MAX_GAMES).unwrap(), Cancel::new());
    let mut seen = Vec::new();
    let runner = arena.with_threads(threads(3)).runner();
    let runner = runner
        .with_cancel(cancel.clone())
        .with_progress(|progress| {
            seen.push((progress.done, progress.total));
            match progress.done {
                1 => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        });
    assert!(matches!(
        runner.play(|| FirstLegal),
        Err(ArenaError::Cancelled)
    ));
    assert_eq!(seen[..2], [(1, Arena::MAX_GAMES), (2, Arena::MAX_GAMES)]);
    assert!(!cancel.is_cancelled());
}

#[test]
fn the_signal_stops_a_game_within_a_move() {
    struct Quitter(Cancel);
    impl Player for Quitter {
        fn choose(&mut self, board: &Board) -> Option<Direction> {
            assert!(!self.0.is_cancelled());
            self.0.cancel();
            FirstLegal.choose(board)
        }
    }
    let cancel = Cancel::new();
    let runner = Arena::new(1).unwrap().runner().with_cancel(cancel.clone());
    let outcome = runner.play(|| Quitter(cancel.clone()));
    assert!(matches!(outcome, Err(ArenaError::Cancelled)));
}

#[test]
fn replays_are_the_games_that_were_counted() {
    let (replays, mut games) = (Mutex::new(Vec::new()), Vec::new());
    let arena = Arena::new(9)
        .unwrap()
        .with_stop_at(Tile::from_value(64).unwrap());
    (arena.runner())
        .with_games(|game| games.push((game.id().index(), game.score(), game.moves())))
        .with_replays(|id, replay| {
            let found = (id.index(), replay.score(), replay.moves() as u64);
            replays.lock().unwrap().push(found);
            Ok(())
        })
        .play(|| FirstLegal)
        .unwrap();
    let mut replays = replays.into_inner().unwrap();
    replays.sort_unstable();
    games.sort_unstable();
    assert_eq!((replays.len(), replays), (9, games));
}

#[cfg(feature = "log")]
#[test]
fn a_log_does_not_count_a_game_whose_replay_was_lost() {
    let folder = tempfile::tempdir().unwrap();
    let arena = Arena::new(5).unwrap().with_threads(threads(1));
    let open = || oddsmith_arena::Log::open(folder.path().join("log"), arena, "first").unwrap();
    let runner = open().runner().with_replays(|id, _| match id.index() {
        3 => Err(std::io::ErrorKind::StorageFull.into()),
        _ => Ok(()),
    });
    assert!(matches!(
        runner.play(|| FirstLegal),
        Err(ArenaError::Replay(_))
    ));
    assert_eq!(open().summary().games(), 3);
}

#[cfg(feature = "tune")]
#[test]
fn stopped_tuning_resumes_to_the_same_result() {
    use oddsmith_arena::{TuneEvent, Tuner};

    struct Habit(Vec<f64>);
    impl Player for Habit {
        fn choose(&mut self, board: &Board) -> Option<Direction> {
            let liking = |way: &Direction| self.0[way.index()];
            (board.legal_moves()).max_by(|a, b| liking(a).total_cmp(&liking(b)))
        }
    }
    let (start, habit) = ([0.0; 4], |liking: &[f64]| Habit(liking.to_vec()));
    let tuner = Tuner::new(Arena::new(2).unwrap()).with_generations(3);
    let tuner = tuner.with_population(4).with_games(2);
    let unbroken = tuner.tune(&start, habit, |_| {}).unwrap();

    let folder = tempfile::tempdir().unwrap();
    let tuner = tuner.with_checkpoint(folder.path().join("checkpoint"), "habit");
    let stopped = tuner.tune_with_progress(&start, habit, |event| match event {
        TuneEvent::Games { done: 11, .. } => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    });
    assert!(matches!(stopped, Err(ArenaError::Cancelled)));
    let signalled = tuner.clone().with_cancel(Cancel::when(|| true));
    assert!(matches!(
        signalled.tune(&start, habit, |_| {}),
        Err(ArenaError::Cancelled)
    ));

    let mut events = Vec::new();
    let resumed = tuner.tune(&start, habit, |event| events.push(event));
    assert_eq!(events[0], TuneEvent::Resumed(1));
    assert_eq!(resumed.unwrap().parameters, unbroken.parameters);
}

#[test]
fn equal_players_seldom_differ_significantly() {
    let arena = Arena::new(20)
        .unwrap()
        .with_rules(oddsmith_engine::Rules::new(
            "2x3".parse().unwrap(),
            Default::default(),
        ));
    let play = |seed| {
        arena
            .with_seed(seed)
            .with_threads(threads(1))
            .play(|| FirstLegal)
            .unwrap()
    };
    let differs = |pair: &u64| {
        let difference = play(2 * pair).score_difference(&play(2 * pair + 1));
        difference.unwrap().is_significant()
    };
    // 20 of 400 are expected, give or take 4.4.
    let alarms = (0..400).filter(differs).count();
    assert!((8..=32).contains(&alarms), "{alarms}");
}
