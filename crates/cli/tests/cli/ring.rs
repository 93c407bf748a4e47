use serde_json::json;

use crate::support::{Outcome, run};

fn ring(line: &str) -> Outcome {
    run(&["ring"]
        .into_iter()
        .chain(line.split(' '))
        .collect::<Vec<_>>())
}

#[test]
fn odds_gives_both_answers() {
    assert_eq!(
        ring("odds --from 0 --to 4 --turns 3 --estimate --json").json(),
        json!({
            "within": ["0", "1/6", "11/36", "91/216"],
            "independent_estimate": ["0", "1/6", "61/216", "17981/46656"],
            "expected_turns": "6",
            "variance": "30",
        })
    );
    assert!(
        ring("odds --from 0 --to 4")
            .text()
            .contains("42.13%  91/216")
    );
}

#[test]
fn an_unreachable_cell_takes_for_ever() {
    let report = ring("odds --from 0 --to 1 --dice 2d1 --json").json();
    assert_eq!(
        (&report["expected_turns"], &report["variance"]),
        (&json!("inf"), &json!("inf"))
    );
}

#[test]
fn the_table_has_a_row_for_each_distance() {
    let report = ring("table --turns 2 --json").json();
    assert_eq!(report["rows"].as_array().unwrap().len(), 13);
    assert_eq!(report["rows"][8], json!(["0", "0", "5/36"]));
    let forward = ring("table --turns 2 --policy forward --json").json();
    assert_eq!(forward["rows"][4], json!(["0", "1/6", "1/4"]));
}

#[test]
fn the_matrix_walks_on_past_the_target() {
    let report = ring("matrix --to 0 --size 3 --dice d2 --json").json();
    assert_eq!(
        report["rows"],
        json!([["0", "1/2", "1/2"], ["1", "0", "0"], ["1", "0", "0"]])
    );
}

#[test]
fn bad_requests_name_their_cause() {
    ring("table --size 0").refused("at least one cell");
    ring("table --dice d0").refused("at least one face");
    ring("odds --from 24 --to 0").refused("cell 24 is off the board");
    ring("odds --from 1 --to 0 --turns 100001").refused("100000 turns");
}

#[test]
fn cells_go_by_name() {
    let report =
        ring("odds --board talisman-outer --from village --to Woods,City --turns 1 --json").json();
    assert_eq!(report["within"], json!(["0", "1/6"]));
    ring("odds --board talisman-outer --from Woods --to City").refused("3, 10, 16");
    ring("odds --board talisman --from 0 --to 1").refused("talisman-outer");
}

#[test]
fn a_board_file_adds_effects() {
    let args = [
        "ring", "odds", "--board", "-", "--from", "0", "--to", "2", "--dice", "1", "--json",
    ];
    let outcome = crate::support::run_with_input(&args, "size = 9\neffects.1.lose_turns = 2");
    assert_eq!(outcome.json()["expected_turns"], "4");
}

#[test]
fn tokens_imply_the_optimal_policy() {
    assert_eq!(
        ring("odds --from 0 --to 3 --turns 1 --rerolls 1 --json").json()["within"][1],
        "11/36"
    );
    ring("odds --from 0 --to 3 --rerolls 1 --policy nearest").refused("optimal");
    ring("odds --from 0 --to 3 --policy optimal --estimate").refused("fixed policy");
}

#[test]
fn advice_values_every_choice() {
    let report = ring("advise --from 0 --to 3 --roll 4 --turns 1 --rerolls 1 --json").json();
    assert_eq!(report["best"], "reroll");
    assert_eq!(
        report["choices"][0],
        json!({ "action": "reroll", "value": "1/6", "die": 0, "face": 4 })
    );
    assert!(
        ring("advise --from 0 --to 3 --roll 1,3 --dice 2d6")
            .text()
            .starts_with("Best: go 4 anticlockwise to 20")
    );
    ring("advise --from 0 --to 3 --roll 7").refused("d6 cannot roll 7");
}

#[test]
fn the_table_comes_as_csv_and_as_a_chart() {
    let csv = ring("table --size 3 --turns 1 --full --csv").text();
    assert_eq!(csv, "distance,turn_0,turn_1\n0,1,1\n1,0,2/3\n2,0,2/3\n");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("odds.svg");
    run(&["ring", "table", "--plot", path.to_str().unwrap()]).text();
    assert!(std::fs::read_to_string(path).unwrap().contains("by turn 5"));
}
