//! Tuning.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::sync::Mutex;

use oddsmith_arena::{Arena, ArenaError, FileError, Goal, Identity, TuneEvent, Tuned, Tuner};
use oddsmith_engine::{Board, Direction, GameId, Player, Rules, Tile};

use crate::support::{FirstLegal, threads};

/// Takes the move that its weights for points, empty cells and the corner tile like best.
struct Weighted(Vec<f64>);

impl Player for Weighted {
    fn choose(&mut self, board: &Board) -> Option<Direction> {
        let value = |&direction: &Direction| {
            let slide = board.slide(direction).unwrap().unwrap();
            let corner = slide.after.tiles().next().unwrap().exponent();
            let empty = slide.after.empty_cells().len() as f64;
            self.0[0] * f64::from(slide.gain).ln_1p()
                + self.0[1] * empty
                + self.0[2] * f64::from(corner)
        };
        board
            .legal_moves()
            .max_by(|a, b| value(a).total_cmp(&value(b)))
    }
}

fn tuner(thread_count: usize) -> Tuner {
    let test = Arena::new(100).unwrap().with_threads(threads(thread_count));
    Tuner::new(test)
        .with_generations(6)
        .with_population(8)
        .with_games(6)
        .with_step(1.0)
}

fn tune(tuner: Tuner) -> Result<(Tuned, Vec<TuneEvent>), ArenaError> {
    let mut events = Vec::new();
    let player = |weights: &[f64]| Weighted(weights.to_vec());
    let tuned = tuner.tune(&[-0.5; 3], player, |event| events.push(event))?;
    Ok((tuned, events))
}

#[test]
fn both_goals_improve_on_unseen_games() {
    let (tuned, events) = tune(tuner(2)).unwrap();
    assert!(
        tuned.after.score_interval().unwrap().low > tuned.before.score_interval().unwrap().high
    );
    assert!(matches!(
        events[..],
        [.., TuneEvent::Generation { number: 6, .. }]
    ));

    let tile = Tile::from_value(256).unwrap();
    let (tuned, _) = tune(tuner(2).with_goal(Goal::Reach(tile))).unwrap();
    assert!(tuned.after.reached_interval(tile).low > tuned.before.reached_interval(tile).high);
    assert_eq!(tuned.after.largest_tile(), tile);
}

#[test]
fn candidates_share_games_that_the_test_never_plays() {
    struct Spy<'a>(&'a Mutex<HashMap<u64, u32>>);
    impl Player for Spy<'_> {
        fn choose(&mut self, board: &Board) -> Option<Direction> {
            FirstLegal.choose(board)
        }
        fn start(&mut self, _: Rules, id: GameId) {
            *self.0.lock().unwrap().entry(id.index()).or_default() += 1;
        }
    }
    let plays = Mutex::default();
    tuner(2).tune(&[0.0], |_| Spy(&plays), |_| {}).unwrap();
    let plays = plays.into_inner().unwrap();
    assert_eq!(plays.len(), 100 + 6 * 6);
    let kinds: HashSet<_> = plays
        .into_iter()
        .map(|(index, count)| (index < 100, count))
        .collect();
    assert_eq!(kinds, HashSet::from([(true, 2), (false, 8)]));
}

#[test]
fn a_resumed_run_on_other_threads_ends_where_an_unbroken_one_does() {
    let file = tempfile::NamedTempFile::new().unwrap();
    tune(
        tuner(3)
            .with_generations(4)
            .with_checkpoint(file.path(), "weighted"),
    )
    .unwrap();
    let saved = fs::read(file.path()).unwrap();
    fs::write(file.path(), &saved[..saved.len() - 20]).unwrap();

    let (resumed, events) = tune(tuner(2).with_checkpoint(file.path(), "weighted")).unwrap();
    assert_eq!(events[0], TuneEvent::Resumed(3));
    assert_eq!(resumed.parameters, tune(tuner(1)).unwrap().0.parameters);

    let other = tune(
        tuner(2)
            .with_games(7)
            .with_checkpoint(file.path(), "weighted"),
    );
    assert!(
        other
            .unwrap_err()
            .to_string()
            .contains("different number of games")
    );
}

#[test]
fn the_first_version_resumes_even_where_its_candidates_cannot_be_drawn_again() {
    let saved = include_str!("fixtures/checkpoint-v1.jsonl");
    let last: serde_json::Value = serde_json::from_str(saved.lines().last().unwrap()).unwrap();
    for text in [saved.to_owned(), saved.replace("[[-", "[[-1")] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(file.path(), text).unwrap();
        let (tuned, events) = tune(
            tuner(1)
                .with_generations(2)
                .with_checkpoint(file.path(), "weighted"),
        )
        .unwrap();
        assert_eq!(events[0], TuneEvent::Resumed(2));
        for (index, found) in tuned.parameters.iter().enumerate() {
            assert!((found - last["mean"][index].as_f64().unwrap()).abs() < 1e-9);
        }
    }
}

#[test]
fn settings_out_of_range_and_broken_players_are_errors() {
    for bad in [
        tuner(1).with_population(1),
        tuner(1).with_games(0),
        tuner(1).with_generations(u32::MAX),
        tuner(1).with_step(f64::NAN),
    ] {
        assert!(matches!(tune(bad), Err(ArenaError::Setting { .. })));
    }
    struct Idle;
    impl Player for Idle {
        fn choose(&mut self, _: &Board) -> Option<Direction> {
            None
        }
    }
    assert!(matches!(
        tuner(2).tune(&[0.0], |_| Idle, |_| {}),
        Err(ArenaError::Player { .. })
    ));
}

#[test]
fn parameters_that_test_worse_are_never_returned() {
    let player = |weights: &[f64]| Weighted(weights.to_vec());
    let mut rejections = 0;
    for seed in 0..6 {
        let tuner = Tuner::new(Arena::new(4).unwrap().with_seed(seed));
        let tuner = tuner.with_generations(1).with_population(4).with_games(1);
        let start = [1.0, 1.0, 0.0];
        let tuned = tuner.with_step(9.0).tune(&start, player, |_| {}).unwrap();
        assert!(tuned.after.mean_score() >= tuned.before.mean_score());
        assert_eq!(tuned.rejected.is_some(), tuned.parameters == start);
        rejections += tuned.rejected.iter().count();
    }
    assert!(rejections > 0);
}

#[test]
fn a_checkpoint_resumes_only_the_player_that_wrote_it() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let tuner = |fingerprint| {
        let player = Identity::new("weighted", fingerprint);
        tuner(1)
            .with_generations(2)
            .with_checkpoint(file.path(), player)
    };
    tune(tuner(1)).unwrap();
    let other = tune(tuner(2));
    assert!(matches!(
        other,
        Err(ArenaError::File(FileError::OtherRun(_)))
    ));

    // Without a fingerprint, the first generation has to come out the same.
    let old = fs::read_to_string(file.path()).unwrap();
    let old = old.replace(r#""fingerprint":"0000000000000001","#, "");
    fs::write(file.path(), &old).unwrap();
    assert_eq!(tune(tuner(2)).unwrap().1, [TuneEvent::Resumed(2)]);
    let other = tuner(2).tune(&[-0.5; 3], |_| FirstLegal, |_| {});
    assert!(matches!(
        other,
        Err(ArenaError::File(FileError::NotReproduced))
    ));
    assert_eq!(fs::read_to_string(file.path()).unwrap(), old);
}
