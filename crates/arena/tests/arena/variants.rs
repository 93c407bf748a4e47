//! Games on large boards, and against an opponent.

use oddsmith_arena::{Arena, ArenaError};
use oddsmith_engine::{Board, FourChance, Opponent, Rules, Size, Spawn, Tile};

use crate::support::{FirstLegal, untimed};

struct Fours;

impl Opponent for Fours {
    fn spawn(&mut self, after: &Board, _: FourChance) -> Option<Spawn> {
        let (cell, tile) = (after.empty_cells().last()?, Tile::FOUR);
        Some(Spawn { cell, tile })
    }
}

fn five_by_five(games: u64) -> Arena {
    let size = Size::new(5, 5).unwrap();
    Arena::new(games)
        .unwrap()
        .with_rules(Rules::new(size, FourChance::STANDARD))
}

#[test]
fn a_large_board_refuses_replays_and_stretches() {
    let kept = five_by_five(1).runner().with_replays(|_, _| Ok(()));
    assert!(matches!(
        kept.play(|| FirstLegal),
        Err(ArenaError::UnsupportedSize(..))
    ));
    let stretches = five_by_five(1).stretches(|| FirstLegal);
    assert!(matches!(stretches, Err(ArenaError::UnsupportedSize(..))));
}

#[test]
#[cfg(feature = "log")]
fn a_log_of_large_games_resumes_and_knows_its_board() {
    use oddsmith_arena::{Log, Report};

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large.jsonl");
    let play = |games| {
        let log = Log::open(&path, five_by_five(games), "first").unwrap();
        log.runner().play(|| FirstLegal).unwrap()
    };
    let (_, resumed) = (play(2), play(4));
    let whole = five_by_five(4).runner().play(|| FirstLegal);
    assert_eq!(untimed(&resumed), untimed(&whole.unwrap()));
    assert!(Log::open(&path, Arena::new(4).unwrap(), "first").is_err());

    let mut report = Report::new();
    report.read(&std::fs::read(&path).unwrap()[..]).unwrap();
    assert_eq!(report.runs()[0].arena(), five_by_five(4));
}

#[test]
fn a_replay_has_the_spawns_of_the_opponent() {
    let kept = std::sync::Mutex::new(Vec::new());
    let runner = Arena::new(1).unwrap().runner().with_replays(|_, replay| {
        kept.lock().unwrap().push(replay);
        Ok(())
    });
    let summary = runner.play_against(|| FirstLegal, || Fours).unwrap();
    let replay = kept.into_inner().unwrap().remove(0);
    assert!(replay.board().is_over() && replay.steps().all(|step| step.spawn.tile == Tile::FOUR));
    assert_eq!(replay.score() as f64, summary.mean_score());
}
