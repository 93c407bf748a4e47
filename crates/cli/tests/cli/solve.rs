//! `oddsmith solve`

use serde_json::{Value, json};

use crate::support::{Folder, Outcome, run};

fn solve(flags: &str) -> Outcome {
    run(&Vec::from_iter(
        ["solve"].into_iter().chain(flags.split(' ')),
    ))
}

#[test]
fn a_board_gives_its_counts_and_value() {
    let solved = solve("--size 2x2 --goal score --json").json();
    assert_eq!([&solved["states"], &solved["afterstates"]], [110, 67]);
    assert!((solved["value"].as_f64().unwrap() - 66.964149457).abs() < 1e-9);
    assert_eq!(solve("--size 2x3 --goal forced --json").json()["value"], 16);
    let exact = solve("--size 2x2 --goal 16 --exact --json").json();
    assert_eq!(exact["value"], "770009003/800000000");
    assert!(solve("--size 2x2 --goal 16").text().contains("96.2511254%"));
}

#[test]
fn a_formation_gives_the_chance_of_each_move() {
    let moves = &solve("--formation xxxxxxxx11120011 --goal 64 --cell 11 --json").json()["moves"];
    assert!((moves["right"].as_f64().unwrap() - 0.976849036).abs() < 1e-9);
    assert_eq!(moves["down"], json!(0.0));
    let moves = &solve("--formation xxxxxxxx12000000 --goal 16 --json").json()["moves"];
    assert_eq!(moves["left"], Value::Null);
    let pruned = solve("--formation xxxxxxxx12000000 --goal 16 --prune").text();
    assert!(
        pruned.contains("at least") && pruned.contains("illegal"),
        "{pruned}"
    );
}

#[test]
fn out_writes_a_table() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("2x2.table");
    run(&["solve", "--size", "2x2", "--out", path.to_str().unwrap()]).text();
    assert_eq!(
        oddsmith::solve::Table::open(path)
            .unwrap()
            .solution()
            .states(),
        110
    );
}

#[test]
fn out_replaces_only_a_table_unless_forced() {
    let folder = Folder::new();
    std::fs::write(folder.path("notes.toml"), "mine = true").unwrap();
    folder
        .run("solve --size 2x2 --out notes.toml")
        .refused("--force");
    assert_eq!(folder.read("notes.toml"), "mine = true");
    folder
        .run("solve --size 2x2 --out notes.toml --force")
        .text();
    folder
        .run("solve --size 2x2 --goal 8 --out notes.toml")
        .text();
}

#[test]
fn what_cannot_be_solved_is_refused() {
    for (flags, cause) in [
        ("--goal score", "--size"),
        ("--size 4x4", "too large"),
        ("--size 3x3 --exact", "2x3"),
        ("--size 3x3 --memory 8M", "--memory"),
        ("--size 2x2 --goal 63", "not a goal"),
        ("--size 2x2 --prune", "--prune"),
        ("--size 2x2 --out -", "standard output"),
        ("--formation xxxxxxxx11120011", "needs a tile"),
        ("--formation xxxxxxxx11120011 --goal 64 --cell 3", "locked"),
        (
            "--formation xxxxxxxx11120011 --goal 64 --cell 16",
            "0 to 15",
        ),
        ("--formation xx00000000000011 --goal 2048", "too large"),
    ] {
        solve(flags).refused(cause);
    }
}
