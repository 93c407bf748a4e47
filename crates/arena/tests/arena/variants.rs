//! Games on large boards, and against an opponent.

use oddsmith_arena::{Arena, ArenaError};
use oddsmith_engine::{
    Board, Direction, FourChance, LargeBoard, LargePlayer, LargeSize, Opponent, Rules, Spawn, Tile,
};

use crate::support::{FirstLegal, threads, untimed};

struct LargeFirstLegal;

impl LargePlayer for LargeFirstLegal {
    fn choose(&mut self, board: &LargeBoard) -> Option<Direction> {
        board.legal_moves().next()
    }
}

struct Fours;

impl Opponent for Fours {
    fn spawn(&mut self, after: &Board, _: FourChance) -> Option<Spawn> {
        let (cell, tile) = (after.empty_cells().last()?, Tile::FOUR);
        Some(Spawn { cell, tile })
    }
}

fn five_by_five(games: u64) -> Arena {
    let size = LargeSize::new(5, 5).unwrap();
    Arena::new(games).unwrap().with_large_rules(size)
}

#[test]
fn large_games_are_seeded_as_small_ones_are() {
    let arena = Arena::new(8)
        .unwrap()
        .with_seed(3)
        .with_rules(Rules::STANDARD);
    let large = arena
        .with_threads(threads(3))
        .runner()
        .play_large(|| LargeFirstLegal);
    let small = arena.play(|| FirstLegal);
    assert_eq!(untimed(&large.unwrap()), untimed(&small.unwrap()));
}

#[test]
fn a_large_board_refuses_small_players_and_replays() {
    let small = five_by_five(1).play(|| FirstLegal);
    assert!(matches!(small, Err(ArenaError::LargeBoard(_))));
    let kept = five_by_five(1).runner().with_replays(|_, _| Ok(()));
    let kept = kept.play_large(|| LargeFirstLegal);
    assert!(matches!(kept, Err(ArenaError::LargeReplay)));
}

#[test]
#[cfg(feature = "log")]
fn a_log_of_large_games_resumes_and_knows_its_board() {
    use oddsmith_arena::{Log, Report};

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large.jsonl");
    let play = |games| {
        let log = Log::open(&path, five_by_five(games), "first").unwrap();
        log.runner().play_large(|| LargeFirstLegal).unwrap()
    };
    let (_, resumed) = (play(2), play(4));
    let whole = five_by_five(4).runner().play_large(|| LargeFirstLegal);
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
