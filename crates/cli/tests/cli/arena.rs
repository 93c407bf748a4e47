//! `oddsmith arena`

use crate::support::{Folder, command, finish, run, untimed, words};

#[test]
fn the_fields_are_consistent() {
    let result = run(&words(
        "arena --games 30 --seed 4 --search greedy --stop-at 128 --json",
    ))
    .json();
    let number = |pointer| result.pointer(pointer).unwrap().as_f64().unwrap();
    assert_eq!(result["games"], 30);
    assert!(number("/moves") > 30.0 * 40.0);
    assert!(
        number("/score_ci95/0") < number("/mean_score")
            && number("/mean_score") < number("/score_ci95/1")
    );
    assert!(number("/reached/128") > 0.5 && number("/reached/256") == 0.0);
    assert!(number("/ms_per_move") >= 0.0 && number("/ms_per_move_p99") >= 0.0);
}

#[test]
fn a_seed_gives_the_same_games_on_any_threads_and_instructions() {
    for player in [
        "random",
        "expectimax --eval score --depth 3 --cutoff 0.05 --stop-at 512",
        "greedy --eval score",
        "alphabeta --eval matrices --depth 2",
    ] {
        let play = |threads, simd| {
            let line =
                format!("arena --games 6 --seed 1 --json --threads {threads} --search {player}");
            untimed(finish(command(&words(&line)).env("ODDSMITH_SIMD", simd), b"").json())
        };
        let portable = play(1, "off");
        assert_eq!(portable, play(2, "avx2"));
        assert_eq!(portable, play(5, "avx512"));
    }
}

#[test]
fn small_boards_and_other_chances_are_played() {
    let result = run(&words("arena --size 2x2 --four 1 --games 50 --json")).json();
    assert!(result["largest_tile"].as_u64() <= Some(32));
    assert_eq!(result["reached"]["8"], 1.0);
}

#[test]
fn bad_requests_are_refused() {
    run(&words("arena --games 0")).refused("1 to 1000000000 games");
    run(&words("arena --stop-at 1000")).refused("power of two");
    run(&words("arena --stop-at 0")).refused("empty cell");
    run(&words("arena --four 1.5")).refused("from 0 to 1");
    finish(command(&["arena"]).env("ODDSMITH_SIMD", "neon"), b"").refused("ODDSMITH_SIMD");
}

#[test]
fn large_boards_are_played_by_every_search() {
    let result = run(&words("arena --size 8x8 --games 1 --stop-at 2048 --json")).json();
    assert_eq!(
        (&result["size"], &result["largest_tile"]),
        (&"8x8".into(), &2048.into())
    );
    for search in ["random", "greedy", "minimax", "alphabeta", "expectimax"] {
        let line = format!("arena --size 5x6 --games 2 --stop-at 32 --json --search {search}");
        assert_eq!(run(&words(&line)).json()["reached"]["32"], 1.0);
    }
    run(&words("arena --size 9x9")).refused("2 to 8");
    run(&words("arena --size 5x5 --eval snake")).refused("`score` suits any size");
    run(&words("arena --size 5x5 --replays games")).refused("up to 4x4");
}

#[test]
fn the_worst_spawns_cost_points_and_are_part_of_the_name() {
    for size in ["4x4", "2x5"] {
        let line = format!("arena --size {size} --games 10 --search greedy --json");
        let random = run(&words(&line)).json();
        let worst = run(&words(&format!("{line} --spawns worst --spawn-depth 2"))).json();
        assert!(worst["score_ci95"][1].as_f64() < random["score_ci95"][0].as_f64());
        assert!(
            worst["player"]
                .as_str()
                .unwrap()
                .ends_with("against worst spawns depth 2")
        );
    }
    run(&words("arena --spawn-depth 2")).refused("--spawns worst");
}

#[test]
fn stretches_show_where_games_are_lost() {
    let command = "arena --stretches --games 20 --search greedy --eval score";
    let result = run(&words(&format!("{command} --json"))).json();
    let (lost, interval) = (result["lost"]["1"].as_f64(), &result["lost_ci95"]["1"]);
    assert!(interval[0].as_f64() < lost && lost <= interval[1].as_f64());
    assert_eq!(result["played"]["0"], 20);
    assert!(result["mean_score"].as_f64() > result["score_ci95"][0].as_f64());
    assert_eq!(result["reached"]["16"], 1.0);
    run(&words(&format!("{command} --log games.jsonl"))).refused("--log");
}

#[test]
fn stretches_on_a_large_board_are_bad_input() {
    run(&words("arena --stretches --size 5x5")).refused("up to 4x4");
}

#[test]
fn one_game_has_no_interval() {
    for flags in ["", "--stretches"] {
        let result = run(&words(&format!(
            "arena --games 1 --search random --json {flags}"
        )))
        .json();
        assert_eq!(result.get("score_ci95"), Some(&serde_json::Value::Null));
    }
}

#[test]
fn a_replay_replaces_only_the_same_game() {
    let folder = Folder::new();
    let play = |flags| {
        folder.run(&format!(
            "arena --games 1 --size 3x3 --replays games {flags}"
        ))
    };
    let saved = || std::fs::read(folder.path("games/seed0-game0.vrs")).unwrap();
    for flags in [
        "--search greedy --stop-at 16",
        "--search greedy",
        "--search greedy",
    ] {
        play(flags).text();
    }
    let before = saved();
    for flags in ["--search random", "--search greedy --stop-at 16"] {
        play(flags).refused("--force");
        assert_eq!(saved(), before);
    }
    play("--search random --force").text();
    assert_ne!(saved(), before);
}
