//! `oddsmith arena`

use crate::support::{command, finish, run, untimed, words};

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
