//! Logs, shards and reports.

use std::fs;
use std::path::Path;

use oddsmith_arena::{Arena, FileError, Log, Report, Shard, Summary};

use crate::support::{FirstLegal, untimed};

fn arena() -> Arena {
    Arena::new(10).unwrap().with_seed(3)
}

fn play(path: &Path, arena: Arena) -> Summary {
    let log = Log::open(path, arena, "first").unwrap();
    log.play(|| FirstLegal, |_| {}).unwrap()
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
    assert_eq!(report.runs()[0].arena(), arena());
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
fn a_log_cut_at_any_byte_resumes_to_the_same_result() {
    let arena = Arena::new(2).unwrap();
    let (log, whole) = (log_of(arena), untimed(&arena.play(|| FirstLegal).unwrap()));
    let file = tempfile::NamedTempFile::new().unwrap();
    for length in 0..=log.len() {
        fs::write(file.path(), &log[..length]).unwrap();
        assert_eq!(untimed(&play(file.path(), arena)), whole);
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
            ours.replace(r#""version":1"#, r#""version":2"#),
            "version 2",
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
    let report = report(&[include_bytes!("fixtures/log-v1.jsonl")]).unwrap();
    let expected = untimed(&Arena::new(2).unwrap().play(|| FirstLegal).unwrap());
    assert_eq!(untimed(report.runs()[0].summary()), expected);
}
