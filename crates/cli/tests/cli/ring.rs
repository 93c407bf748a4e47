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
