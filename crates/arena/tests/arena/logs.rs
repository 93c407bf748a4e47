//! Logs, shards and reports.

use std::fs;
use std::path::Path;

use oddsmith_arena::{Arena, ArenaError, FileError, Identity, Log, Report, Shard, Summary};
use oddsmith_engine::{Board, Direction, Player, Tile};

use crate::support::{FirstLegal, rules, untimed};

const VERSION_1: &str = include_str!("fixtures/log-v1.jsonl");
const LARGE_VERSION_1: &str = include_str!("fixtures/large-log-v1.jsonl");

struct LastLegal;

impl Player for LastLegal {
    fn choose(&mut self, board: &Board) -> Option<Direction> {
        board.legal_moves().last()
    }
}

fn arena() -> Arena {
    Arena::new(10).unwrap().with_seed(3)
}

fn play(path: &Path, arena: Arena) -> Summary {
    let log = Log::open(path, arena, "first").unwrap();
    log.play(|| FirstLegal).unwrap()
}

fn log_of(arena: Arena) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    play(file.path(), arena);
    fs::read(file.path()).unwrap()
}

fn shard(text: &str) -> Vec<u8> {
    log_of(arena().with_shard(text.parse().unwrap()))
}

fn report(logs: &[&[u8]]) -> Result<Report, FileError> {
    let mut report = Report::new();
    logs.iter().try_for_each(|log| report.read(*log))?;
    Ok(report)
}

#[test]
fn a_report_has_every_figure_of_the_run_that_wrote_the_log() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let summary = play(file.path(), arena());
    let report = report(&[&fs::read(file.path()).unwrap()]).unwrap();
    assert_eq!(report.runs()[0].summary(), &summary);
    let run = report.runs()[0].arena();
    assert_eq!((run.games(), run.seed()), (10, 3));
}

#[test]
fn shards_add_up_to_the_whole_run() {
    let whole = untimed(&arena().play(|| FirstLegal).unwrap());
    for count in [1, 3, 12] {
        let joined: Vec<u8> = (1..=count)
            .rev()
            .flat_map(|number| shard(&format!("{number}/{count}")))
            .collect();
        let report = report(&[&joined]).unwrap();
        let [run] = report.runs() else {
            panic!("{report:?}")
        };
        assert_eq!(untimed(run.summary()), whole);
        assert_eq!((run.missing_games(), run.missing_shards()), (0, vec![]));
    }
}

#[test]
fn missing_unfinished_and_repeated_shards_are_noticed() {
    let (first, third) = (shard("1/3"), shard("3/3"));
    let partial = report(&[&first, &third[..third.len() - 9]]).unwrap();
    let expected = [2, 3].map(|number| Shard::new(number, 3).unwrap());
    assert_eq!(partial.runs()[0].missing_shards(), expected);
    assert_eq!(partial.runs()[0].missing_games(), 4);
    let repeated = report(&[&first, &third, &first]).unwrap_err();
    assert!(repeated.to_string().contains("shard 1/3 is repeated"));
}

#[test]
fn a_log_cut_anywhere_resumes_to_the_same_result() {
    let arena = Arena::new(2).unwrap();
    let (log, whole) = (
        log_of(arena.clone()),
        untimed(&arena.play(|| FirstLegal).unwrap()),
    );
    let file = tempfile::NamedTempFile::new().unwrap();
    for length in (0..=log.len()).filter(|length| length % 7 == 0 || log[length - 1] < b'0') {
        fs::write(file.path(), &log[..length]).unwrap();
        assert_eq!(untimed(&play(file.path(), arena.clone())), whole);
        let report = report(&[&fs::read(file.path()).unwrap()]).unwrap();
        assert_eq!(untimed(report.runs()[0].summary()), whole);
    }
}

#[test]
fn other_files_and_other_runs_are_left_alone() {
    let ours = String::from_utf8(log_of(arena())).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    for (text, cause) in [
        ("my notes".to_owned(), "not in the format"),
        (r#"{"name": "cut sho"#.to_owned(), "not in the format"),
        (
            ours.replace(r#""version":2"#, r#""version":3"#),
            "version 3",
        ),
        (ours.replace("first", "second"), "different player"),
        (ours.replace(r#""seed":3"#, r#""seed":4"#), "different seed"),
        (
            ours.replace(r#""games":10"#, r#""games":11"#),
            "number of games",
        ),
        (ours.replace(r#""moves":"#, r#""moves":9"#), "line 2"),
        (
            ours.replace(r#""score":"#, r#""score":99999999"#),
            "no game scores",
        ),
    ] {
        fs::write(file.path(), &text).unwrap();
        let error = Log::open(file.path(), arena(), "first").unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(fs::read_to_string(file.path()).unwrap(), text);
    }
}

#[test]
fn two_runs_cannot_share_a_log() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let _first = Log::open(file.path(), arena(), "first").unwrap();
    assert!(matches!(
        Log::open(file.path(), arena(), "first"),
        Err(FileError::Busy)
    ));
}

#[test]
fn bad_shards_are_refused() {
    for text in ["0/3", "4/3", "1/0", "2", "-1/2", "1/1000001"] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
}

#[test]
fn the_first_version_still_opens() {
    let report = report(&[VERSION_1.as_bytes()]).unwrap();
    let expected = untimed(&Arena::new(2).unwrap().play(|| FirstLegal).unwrap());
    assert_eq!(untimed(report.runs()[0].summary()), expected);
}

#[test]
fn a_log_in_use_is_not_itself_locked() {
    // On Windows a lock on the log would make every read fail.
    let file = tempfile::NamedTempFile::new().unwrap();
    let _running = Log::open(file.path(), arena(), "first").unwrap();
    fs::File::open(file.path())
        .unwrap()
        .try_lock_shared()
        .unwrap();
}

#[test]
fn players_of_one_name_are_told_apart_by_their_fingerprints() {
    let logs = [(1, "1/2"), (2, "2/2")].map(|(fingerprint, shard)| {
        let file = tempfile::NamedTempFile::new().unwrap();
        let open = |player| {
            Log::open(
                file.path(),
                arena().with_shard(shard.parse().unwrap()),
                player,
            )
        };
        let log = open(Identity::new("first", fingerprint)).unwrap();
        log.play(|| FirstLegal).unwrap();
        for other in [Identity::new("first", 3), "first".into()] {
            assert!(matches!(open(other), Err(FileError::OtherRun(_))));
        }
        fs::read(file.path()).unwrap()
    });
    let report = report(&[&logs[0], &logs[1]]).unwrap();
    assert_eq!(
        Vec::from_iter(report.runs().iter().map(|run| run.missing_games())),
        [5, 5]
    );
}

#[test]
fn the_first_version_resumes_only_if_the_player_reproduces_it() {
    let (file, player) = (
        tempfile::NamedTempFile::new().unwrap(),
        Identity::new("first", 1),
    );
    let open = || Log::open(file.path(), Arena::new(5).unwrap(), player.clone()).unwrap();
    fs::write(file.path(), VERSION_1).unwrap();
    let other = open().play(|| LastLegal);
    assert!(matches!(
        other,
        Err(ArenaError::File(FileError::NotReproduced))
    ));
    assert_eq!(fs::read_to_string(file.path()).unwrap(), VERSION_1);

    let header = VERSION_1.lines().next().unwrap();
    let whole = untimed(&Arena::new(5).unwrap().play(|| FirstLegal).unwrap());
    for old in [VERSION_1, header] {
        fs::write(file.path(), old).unwrap();
        assert_eq!(untimed(&open().play(|| FirstLegal).unwrap()), whole);
        let report = report(&[&fs::read(file.path()).unwrap()]).unwrap();
        let [run] = report.runs() else {
            panic!("{report:?}")
        };
        assert_eq!((run.identity(), run.missing_games()), (&player, 0));
        assert!(
            Log::open(
                file.path(),
                Arena::new(5).unwrap(),
                Identity::new("first", 2)
            )
            .is_err()
        );
    }
}

#[test]
fn joining_files_does_not_give_old_games_a_fingerprint() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let log = Log::open(
        file.path(),
        Arena::new(2).unwrap(),
        Identity::new("first", 1),
    );
    log.unwrap().play(|| LastLegal).unwrap();
    let joined = VERSION_1.to_owned() + &fs::read_to_string(file.path()).unwrap();
    assert_eq!(report(&[joined.as_bytes()]).unwrap().runs().len(), 2);
}

#[test]
fn old_games_that_ended_at_131072_count_as_stopped() {
    let renamed = LARGE_VERSION_1.replace("random", "other");
    let report = report(&[LARGE_VERSION_1.as_bytes(), renamed.as_bytes()]).unwrap();
    assert_eq!(report.runs()[0].summary().stopped_games(), 2);
    let comparison = report.comparisons()[0];
    assert_eq!(
        (comparison.score, comparison.tile),
        (None, Tile::STANDARD_MAX)
    );

    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(file.path(), LARGE_VERSION_1).unwrap();
    let resumed = Log::open(
        file.path(),
        Arena::new(3).unwrap().with_rules(rules("8x8")),
        "random",
    );
    assert!(matches!(resumed, Err(FileError::OtherRun("largest tile"))));
}

#[test]
fn a_log_of_large_games_resumes_and_knows_its_board() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let large = |games| Arena::new(games).unwrap().with_rules(rules("5x5"));
    let (_, resumed) = (play(file.path(), large(2)), play(file.path(), large(4)));
    assert_eq!(
        untimed(&resumed),
        untimed(&large(4).play(|| FirstLegal).unwrap())
    );
    assert_eq!(resumed.stopped_games(), 0);
    assert!(Log::open(file.path(), Arena::new(4).unwrap(), "first").is_err());
}
