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
fn the_advice_names_its_player_and_rules_and_calls_a_rating_no_probability() {
    let args = ["advise", BOARD, "--four", "25%", "--depth", "2"];
    let json = run(&[&args[..], &["--json"]].concat()).json();
    let named = ["player", "size", "four", "scale"].map(|field| &json[field]);
    assert_eq!(named, ["expectimax ntuple depth 2", "4x4", "1/4", "rating"]);
    let text = run(&args).text();
    for part in [
        "expectimax ntuple depth 2",
        "4x4",
        "1/4",
        "not probabilities",
    ] {
        assert!(text.contains(part) && !text.contains('%'), "{text}");
    }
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
fn a_batch_names_each_bad_line_and_answers_the_others() {
    let input = format!(
        "\u{FEFF}# positions\r\n{BOARD}\r\n\r\n2 2 / 4 .\r2 3 / 4 8\r\nhh00000000000000\n{BOARD}"
    );
    let utf16 = input.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [input.into_bytes(), utf16] {
        let outcome = run_with_input(&["advise", "--batch", "-", "--json"], bytes);
        let line = |answer| serde_json::from_str::<Value>(answer).unwrap()["line"].clone();
        assert_eq!(Vec::from_iter(outcome.stdout.lines().map(line)), [2, 4, 7]);
        assert!(outcome.stderr.contains("line 5: 3 ") && outcome.stderr.contains("line 6: moving"));
        outcome.refused("2 of 5");
    }
}

#[test]
fn a_fault_of_the_flags_ends_a_batch_at_once() {
    let outcome = run_with_input(
        &["advise", "--batch", "-", "--eval", "missing"],
        format!("{BOARD}\n{BOARD}"),
    );
    assert_eq!(outcome.stderr.lines().count(), 1);
    outcome.refused("missing");
}

#[test]
fn the_printed_advice_reads_back_as_its_board() {
    for board in ["- - 2 / - - - / 2k 4 -", BOARD] {
        let printed = run(&["advise", board, "--explain", "--safety"]).text();
        let again = run_with_input(&["advise", "-", "--json"], printed).json();
        assert_eq!(
            again["board"],
            run(&["advise", board, "--json"]).json()["board"]
        );
    }
    run(&["advise", "--expalin"]).refused("--expalin");
}

#[test]
fn an_explanation_has_the_terms_or_the_formation() {
    let explained = |eval| {
        run(&[
            "advise",
            BOARD,
            "--explain",
            "--json",
            "--search",
            "greedy",
            "--eval",
            eval,
        ])
        .json()
    };
    let up = &explained("score")["moves"]["up"];
    let terms = up["explanation"]["terms"].as_object().unwrap();
    let sum: f64 = terms.values().filter_map(Value::as_f64).sum();
    assert!(
        (sum / up["value"].as_f64().unwrap() - 1.0).abs() < 1e-4,
        "{up}"
    );
    assert_eq!(
        explained("snake")["moves"]["up"]["explanation"]["formation"],
        "snake"
    );
}

#[test]
fn an_explanation_follows_the_line_and_comes_to_the_advised_value() {
    for player in [
        "",
        "--search alphabeta",
        "--search minimax",
        "--eval score --depth 3",
    ] {
        let mut args = vec!["advise", BOARD, "--explain", "--json"];
        args.extend(player.split_whitespace());
        let answer = run(&args).json();
        for (direction, rated) in answer["moves"].as_object().unwrap() {
            if !rated.is_null() {
                let why = &rated["explanation"];
                assert_eq!(why["value"], rated["value"]);
                assert_eq!(why["line"][0]["move"], direction.as_str());
                assert!(why["line"].as_array().unwrap().len() > 1, "{why}");
            }
        }
    }
}

#[test]
fn large_boards_are_read_advised_and_explained() {
    let five = ". . . 2 . / 2 . . . . / 4 8 2 . . / 16 32 64 64 4 / 4k 2k 512 256 128";
    let eight = format!("65536 65536 . . . . . .{}", " / . . . . . . . .".repeat(7));
    let answer = run(&["advise", five, "--depth", "2", "--explain", "--json"]).json();
    assert_eq!(answer["moves"]["left"]["after"][3][2], 128);
    assert_eq!(
        answer["moves"]["left"]["explanation"]["line"][0]["gain"],
        128
    );

    let printed = run(&["advise", &eight, "--explain"]).text();
    let answer = run_with_input(&["advise", "-", "--json"], printed).json();
    assert_eq!(
        answer["moves"][answer["best"].as_str().unwrap()]["gain"],
        131_072
    );

    let batch = run_with_input(
        &["advise", "--batch", "-"],
        format!("{five}\n{BOARD}\n{eight}\n"),
    );
    assert_eq!(batch.text().lines().count(), 3);
    run(&["advise", five, "--safety"]).refused("up to 4x4");
    run(&["advise", five, "--eval", "ntuple"]).refused("`score` suits any size");
}

#[test]
fn safety_counts_the_moves_that_no_spawn_can_prevent() {
    let safe_moves = |board| {
        run(&["advise", board, "--safety", "--depth", "3", "--json"]).json()["moves"]["down"]["safe_moves"].clone()
    };
    assert_eq!(safe_moves("8 16 8 / 32 64 32 / 8 32 ."), 2);
    assert_eq!(
        safe_moves("8 16 8 16 / 32 64 32 64 / 8 16 8 128 / 256 512 1024 ."),
        0
    );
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

#[test]
fn an_automatic_depth_follows_the_number_of_different_tiles() {
    for (board, depth) in [("1200000000000000", 4), ("100021003233a985", 6)] {
        let flags = [
            "--eval", "score", "--depth", "auto", "--cutoff", "0.01", "--json",
        ];
        let answer = run(&[&["advise", board][..], &flags].concat()).json();
        assert_eq!(answer["depth"], depth);
    }
}
