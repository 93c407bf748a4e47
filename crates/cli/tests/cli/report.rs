//! `oddsmith arena --log` and `oddsmith report`

use std::fs;

use crate::support::{Folder, run_with_input, untimed};

const RUN: &str = "arena --games 9 --seed 2 --search greedy --json";

fn shards() -> Folder {
    let folder = Folder::new();
    for number in 1..=3 {
        folder
            .run(&format!("{RUN} --shard {number}/3 --log {number}.jsonl"))
            .json();
    }
    folder
}

#[test]
fn shards_give_exactly_the_whole_run() {
    let folder = shards();
    let mut report = folder.run("report 3.jsonl 1.jsonl 2.jsonl --json").json();
    let mut merged = report["players"][0].take();
    assert_eq!(
        merged
            .as_object_mut()
            .unwrap()
            .shift_remove("missing_games"),
        Some(0.into())
    );
    assert_eq!(untimed(merged), untimed(folder.run(RUN).json()));
}

#[test]
fn a_missing_or_repeated_shard_is_refused() {
    let folder = shards();
    folder
        .run("report 1.jsonl 3.jsonl")
        .refused("3 of 9 games are missing, from shard 2/3");
    folder
        .run("report 1.jsonl 2.jsonl 3.jsonl 2.jsonl")
        .refused("shard 2/3 is repeated");
    let partial = folder.run("report 1.jsonl 3.jsonl --partial --json").json();
    assert_eq!(partial["players"][0]["games"], 6);
    folder.run("arena --shard 0/3").refused("not a shard");
}

#[test]
fn a_log_resumes_only_the_run_that_began_it() {
    let folder = Folder::new();
    let first = folder.run(&format!("{RUN} --log run.jsonl")).json();
    assert_eq!(folder.run(&format!("{RUN} --log run.jsonl")).json(), first);
    folder
        .run(&format!("{RUN} --log run.jsonl --eval snake"))
        .refused("different player");
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_a_log_that_resumes() {
    let (folder, line) = (Folder::new(), format!("{RUN} --log run.jsonl"));
    let outcome = folder.run_with_small_files(&line);
    assert_eq!(outcome.code, Some(1), "{outcome:?}");
    assert!(folder.read("run.jsonl").ends_with("}\n"));
    assert_eq!(
        untimed(folder.run(&line).json()),
        untimed(folder.run(RUN).json())
    );
}

#[test]
fn players_stand_side_by_side_and_their_names_stay_text() {
    let folder = Folder::new();
    folder.run(&format!("{RUN} --log a.jsonl")).json();
    let renamed = folder
        .read("a.jsonl")
        .replace("greedy matrices", r"<script>&\u0007");
    fs::write(folder.path("b.jsonl"), renamed).unwrap();
    let table = folder.run("report a.jsonl b.jsonl --plot p.svg").text();
    assert_eq!(table.lines().position(str::is_empty), Some(3));
    let svg = folder.read("p.svg");
    assert!(svg.contains("greedy matrices") && svg.contains("&lt;script&gt;&amp;"));
    assert!(!svg.contains("<script") && !(svg + &table).contains('\u{7}'));
}

#[test]
fn the_verdict_tells_a_real_difference_from_luck() {
    let folder = Folder::new();
    for (log, flags) in [
        ("a", "greedy"),
        ("b", "random"),
        ("c", "greedy --seed 1"),
        ("d", "greedy --stop-at 64"),
    ] {
        (folder.run(&format!("arena --games 30 --log {log} --search {flags}"))).text();
    }
    let report = folder.run("report a b c d --json").json();
    let [random, reseeded] = &report["verdicts"].as_array().unwrap()[..] else {
        panic!("a run that stops early compares with no other: {report}");
    };
    let mean = |place: usize| report["players"][place]["mean_score"].as_f64().unwrap();
    assert_eq!([&random["player"], &random["baseline"]], [1, 0]);
    let difference = random["mean_score"]["difference"].as_f64().unwrap();
    assert!((difference - (mean(1) - mean(0))).abs() < 1e-6);
    assert_eq!(random["mean_score"]["significant"], true);
    assert_eq!(reseeded["mean_score"]["significant"], false);
    assert!(
        folder
            .run("report b a")
            .text()
            .contains("significantly better")
    );
}

#[test]
fn other_files_are_refused() {
    for text in ["", "a,b\n1,2\n", "{\"games\": 9}\n"] {
        run_with_input(&["report", "-"], text).refused("oddsmith-arena-log");
    }
}

#[test]
fn an_old_log_resumes_only_with_the_player_that_reproduces_it() {
    let (folder, old) = (Folder::new(), include_str!("fixtures/greedy-v1.jsonl"));
    fs::write(folder.path("old.jsonl"), old).unwrap();
    let report = folder.run("report old.jsonl --json").json();
    assert!(report["players"][0]["fingerprint"].is_null() && report["players"][0]["games"] == 3);
    let resumed = folder.run(&format!("{RUN} --log old.jsonl")).json();
    assert_eq!(untimed(resumed), untimed(folder.run(RUN).json()));

    // The same name, as if the bundled weights had changed.
    let other = old.replace("greedy matrices", "greedy snake");
    fs::write(folder.path("other.jsonl"), &other).unwrap();
    (folder.run(&format!("{RUN} --eval snake --log other.jsonl"))).refused("different player");
    assert_eq!(folder.read("other.jsonl"), other);
}

#[test]
fn shards_with_different_fingerprints_are_not_merged() {
    let folder = shards();
    let changed = folder
        .read("2.jsonl")
        .replace(r#""fingerprint":""#, r#""fingerprint":"f"#);
    fs::write(folder.path("2.jsonl"), changed).unwrap();
    folder
        .run("report 1.jsonl 2.jsonl 3.jsonl")
        .refused("fingerprints differ");
}

#[test]
fn stopped_games_are_not_ranked_by_their_scores() {
    let (folder, old) = (Folder::new(), include_str!("fixtures/greedy-8x8-v1.jsonl"));
    fs::write(folder.path("a"), old).unwrap();
    fs::write(folder.path("b"), old.replace("greedy", "other")).unwrap();
    let report = folder.run("report a b --json").json();
    assert_eq!(report["players"][0]["stopped_games"], 2);
    assert!(report["verdicts"][0]["mean_score"].is_null());

    folder
        .run("arena --search greedy --games 3 --stop-at 64 --log c")
        .text();
    folder.run("arena --search greedy --games 3 --log d").text();
    for logs in ["a b", "c d"] {
        assert!(
            folder
                .run(&format!("report {logs} --plot p.svg"))
                .text()
                .contains("at least")
        );
        assert!(!folder.read("p.svg").contains("mean score"));
    }
}
