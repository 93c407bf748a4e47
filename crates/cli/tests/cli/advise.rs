//! `oddsmith advise`

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{command, run, run_with_input, untimed};

const BOARD: &str = "100021003233a985";

#[test]
fn every_move_has_its_gain_and_afterstate() {
    let advice = run(&["advise", "32768 32768 / . .", "--json"]).json();
    assert_eq!(advice["board"], json!([[32768, 32768], [0, 0]]));
    assert_eq!(advice["moves"]["up"], Value::Null);
    assert_eq!(advice["moves"]["left"]["gain"], 65536);
    assert_eq!(
        advice["moves"]["left"]["after"],
        json!([[65536, 0], [0, 0]])
    );
    assert!(advice["nodes"].as_u64() > Some(0) && advice["seconds"].is_f64());
}

#[test]
fn text_and_json_name_the_same_move() {
    let best = &run(&["advise", BOARD, "--json"]).json()["best"];
    let text = run_with_input(&["advise", "--file", "-"], BOARD).text();
    assert!(
        text.contains(&format!("Best move: {}", best.as_str().unwrap())),
        "{text}"
    );
}

#[test]
fn a_finished_game_has_no_best_move() {
    let advice = run(&["advise", "1221", "--size", "2x2", "--json"]).json();
    assert_eq!(advice["best"], Value::Null);
}

#[test]
fn bad_boards_are_refused_with_the_cause() {
    run(&["advise", "2 6 / 4 8"]).refused("power of two");
    run(&["advise", "2 2 / 4 8", "--size", "3x3"]).refused("2x2");
    run(&["advise", "hh00000000000000"]).refused("131072");
    run(&["advise", "--file", "no-such-file"]).refused("no-such-file");
}

#[test]
fn a_batch_keeps_its_order_on_any_number_of_threads() {
    let boards: String = (0..700)
        .map(|index| format!("{:016}\n", 1 + index * 7919))
        .collect();
    let answers = |search, threads| {
        let args = [
            "advise",
            "--batch",
            "-",
            "--json",
            "--depth",
            "2",
            "--search",
            search,
            "--threads",
            threads,
        ];
        run_with_input(&args, &boards)
            .text()
            .lines()
            .map(|line| untimed(serde_json::from_str(line).unwrap()))
            .collect::<Vec<_>>()
    };
    for search in ["random", "alphabeta"] {
        let alone = answers(search, "1");
        assert_eq!(alone.len(), 700);
        assert_eq!(alone[1]["board"][3], json!([128, 512, 4, 0]));
        assert_eq!(alone, answers(search, "3"));
    }
}

#[test]
fn a_batch_answers_up_to_a_bad_line_and_names_it() {
    let input = format!("\u{FEFF}# positions\r\n{BOARD}\r\n\r\n2 2 / 4 .\r2 3 / 4 8\r\n{BOARD}");
    let utf16 = input.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [input.into_bytes(), utf16] {
        let outcome = run_with_input(&["advise", "--batch", "-"], bytes);
        assert_eq!(outcome.stdout.lines().count(), 2);
        outcome.refused("line 5");
    }
}

#[test]
fn a_batch_answers_before_its_input_ends() {
    let mut advise = command(&["advise", "--batch", "-"]);
    let mut child = advise
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..2 {
        writeln!(child.stdin.as_ref().unwrap(), "{BOARD}").unwrap();
        assert!(answers.next().unwrap().unwrap().starts_with(BOARD));
    }
    assert!(child.wait().unwrap().success());
}
