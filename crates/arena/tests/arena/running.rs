//! Watching and cancelling a run, keeping its moves, and comparing two.

use std::ops::ControlFlow;
use std::sync::mpsc;

use oddsmith_arena::{Arena, ArenaError, GameRecord};
use oddsmith_base::Control;
use oddsmith_engine::{Board, Direction, Player, Tile};

use crate::support::{FirstLegal, rules, threads};

fn cancelling_at(done: u64) -> Control {
    Control::new().on_progress(move |progress| match progress.done < done {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    })
}

#[test]
fn an_observer_cancels_even_the_longest_run() {
    let arena = Arena::new(Arena::MAX_GAMES)
        .unwrap()
        .with_threads(threads(3));
    let games = arena
        .clone()
        .with_control(cancelling_at(2))
        .play(|| FirstLegal);
    assert!(matches!(games, Err(ArenaError::Cancelled)));
    let stretches = arena
        .with_control(cancelling_at(2))
        .stretches(|| FirstLegal);
    assert!(matches!(stretches, Err(ArenaError::Cancelled)));
}

#[test]
fn cancelling_stops_a_game_within_a_move() {
    struct Quitter(Control);
    impl Player for Quitter {
        fn choose(&mut self, board: &Board) -> Option<Direction> {
            assert!(!self.0.is_cancelled());
            self.0.cancel();
            FirstLegal.choose(board)
        }
    }
    let control = Control::new();
    let arena = Arena::new(1).unwrap().with_control(control.clone());
    let outcome = arena.play(|| Quitter(control.clone()));
    assert!(matches!(outcome, Err(ArenaError::Cancelled)));
}

#[test]
fn replays_are_the_games_that_were_reported() {
    let ((keep, replays), (report, games)) = (mpsc::channel(), mpsc::channel());
    let control = Control::new().on_progress(move |progress| {
        let game: &GameRecord = progress.detail().unwrap();
        assert_eq!(progress.total, Some(9));
        report
            .send((game.id().index(), game.score(), game.moves()))
            .unwrap();
        ControlFlow::Continue(())
    });
    (Arena::new(9).unwrap())
        .with_stop_at(Tile::from_value(64).unwrap())
        .with_control(control)
        .with_replays(move |id, replay| {
            keep.send((id.index(), replay.score(), replay.moves() as u64))
                .unwrap();
            Ok(())
        })
        .play(|| FirstLegal)
        .unwrap();
    let [replays, games] = [replays, games].map(std::collections::BTreeSet::from_iter);
    assert_eq!((replays.len(), replays), (9, games));
}

#[cfg(feature = "log")]
#[test]
fn a_log_does_not_count_a_game_whose_replay_was_lost() {
    let folder = tempfile::tempdir().unwrap();
    let arena = Arena::new(5).unwrap().with_threads(threads(1));
    let arena = arena.with_replays(|id, _| match id.index() {
        3 => Err(std::io::ErrorKind::StorageFull.into()),
        _ => Ok(()),
    });
    let path = folder.path().join("log");
    let open = || oddsmith_arena::Log::open(&path, arena.clone(), "first").unwrap();
    assert!(matches!(
        open().play(|| FirstLegal),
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
    let stopped = tuner
        .clone()
        .with_control(cancelling_at(11))
        .tune(&start, habit, |_| {});
    assert!(matches!(stopped, Err(ArenaError::Cancelled)));

    let mut events = Vec::new();
    let resumed = tuner.tune(&start, habit, |event| events.push(event));
    assert_eq!(events[0], TuneEvent::Resumed(1));
    assert_eq!(resumed.unwrap().parameters, unbroken.parameters);
}

#[test]
fn equal_players_seldom_differ_significantly() {
    let play = |seed| {
        let arena = Arena::new(20)
            .unwrap()
            .with_rules(rules("2x3"))
            .with_seed(seed);
        arena.with_threads(threads(1)).play(|| FirstLegal).unwrap()
    };
    let differs = |pair: &u64| {
        let difference = play(2 * pair).score_difference(&play(2 * pair + 1));
        difference.unwrap().is_significant()
    };
    // 20 of 400 are expected, give or take 4.4.
    let alarms = (0..400).filter(differs).count();
    assert!((8..=32).contains(&alarms), "{alarms}");
}
