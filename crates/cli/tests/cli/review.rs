//! `oddsmith review`, and the replays that `arena` saves for it.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{run, run_with_input, words};

/// The results of the one game that `flags` play, and its replay.
fn played(folder: &Path, flags: &str) -> (Value, String) {
    let mut args = words(flags);
    args.extend([
        "--games",
        "1",
        "--json",
        "--replays",
        folder.to_str().unwrap(),
    ]);
    (
        run(&args).json(),
        folder.join("seed0-game0.vrs").display().to_string(),
    )
}

#[test]
fn a_player_finds_no_mistake_in_its_own_game() {
    let folder = tempfile::tempdir().unwrap();
    let player = "--search expectimax --eval score --depth 2";
    let (game, file) = played(folder.path(), &format!("arena --stop-at 128 {player}"));
    let review = run(&[&["review", &file, "--json"][..], &words(player)].concat()).json();
    assert_eq!(review["moves"], game["moves"]);
    assert_eq!(review["score"].as_f64(), game["mean_score"].as_f64());
    assert_eq!(review["mistakes"], json!([]));
}

#[test]
fn mistakes_come_by_cost_and_say_whether_they_are_exact() {
    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("course.svg");
    for (size, is_exact) in [("2x3", true), ("4x4", false)] {
        let (_, file) = played(
            &folder.path().join(size),
            &format!("arena --search random --size {size}"),
        );
        let review = run(&["review", &file, "--json"]).json();
        let mistakes = review["mistakes"].as_array().unwrap();
        assert!(
            mistakes.len() > 1
                && mistakes.is_sorted_by(|a, b| a["cost"].as_f64() >= b["cost"].as_f64())
        );
        assert!(mistakes.iter().all(|mistake| mistake["exact"] == is_exact && mistake["best"] != mistake["played"]));

        let text = run(&[
            "review",
            &file,
            "--top",
            "1",
            "--plot",
            plot.to_str().unwrap(),
        ])
        .text();
        let worst = &mistakes[0]["move"];
        assert!(
            text.contains(&format!("Move {worst} cost")) && text.contains("exact") == is_exact,
            "{text}"
        );
        assert!(
            std::fs::read_to_string(&plot)
                .unwrap()
                .contains(&format!("move {worst}: "))
        );
    }
}

#[test]
fn a_bad_replay_is_refused_with_its_move() {
    run_with_input(&["review", "-"], "4x4-1_00000g002").refused("move 1");
    run_with_input(&["review", "-"], "4x4-1_00000g00O0").refused("move 2");
    run_with_input(&["review", "-", "--size", "3x3"], "4x4-1_00000g").refused("4x4");
    assert_eq!(
        run_with_input(&["review", "-", "--json"], "4x4-1_00000g").json()["moves"],
        0
    );
}

#[test]
fn a_replay_that_cannot_be_saved_fails_the_run() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("seed0-game1.vrs")).unwrap();
    let outcome = run(&[
        "arena",
        "--search",
        "random",
        "--replays",
        folder.path().to_str().unwrap(),
    ]);
    assert!(
        outcome.code == Some(1) && outcome.stderr.contains("seed0-game1.vrs"),
        "{outcome:?}"
    );
}

#[test]
fn a_game_with_other_spawns_needs_its_probability_of_a_four() {
    let folder = tempfile::tempdir().unwrap();
    let (_, file) = played(folder.path(), "arena --search greedy --size 2x3 --four 0.8");
    run(&["review", &file]).refused("--four");
    run(&["review", &file, "--four", "0"]).refused("contradicts a probability of 0");
    for (four, named) in [("0.8", "4/5"), ("0.1", "1/10")] {
        let review = run(&["review", &file, "--four", four, "--json"]).json();
        assert_eq!(review["four"], named);
    }
}

#[test]
fn the_rating_of_a_network_is_not_shown_as_a_percentage() {
    let folder = tempfile::tempdir().unwrap();
    let (_, file) = played(folder.path(), "arena --search random");
    let text = run(&["review", &file, "--depth", "1", "--thorough"]).text();
    assert!(
        text.contains("rating points") && !text.contains('%'),
        "{text}"
    );
}
