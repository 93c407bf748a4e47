//! The player flags and files of weights.

use crate::support::{Outcome, run, run_with_input, words};

const BOARD: &str = "100021003233a985";

fn greedy_with(weights: &str) -> Outcome {
    run_with_input(
        &[
            "advise", BOARD, "--json", "--search", "greedy", "--eval", "-",
        ],
        weights,
    )
}

#[test]
fn alpha_beta_gives_the_values_of_minimax_with_fewer_nodes() {
    for eval in ["score", "snake", "spd", "zsl", "matrices", "score-untuned"] {
        let [plain, pruned] = ["minimax", "alphabeta"].map(|search| {
            run(&[
                "advise", BOARD, "--json", "--depth", "3", "--eval", eval, "--search", search,
            ])
            .json()
        });
        assert_eq!(plain["moves"], pruned["moves"]);
        assert!(pruned["nodes"].as_u64() < plain["nodes"].as_u64());
    }
}

#[test]
fn a_budget_lifts_the_default_depth() {
    let depth = |flags| {
        run(&words(&format!(
            "advise {BOARD} --json --search alphabeta {flags}"
        )))
        .json()["depth"]
            .as_u64()
    };
    assert_eq!(depth("--nodes 1"), Some(1));
    assert!(depth("--nodes 1000000") > depth(""));
    assert_eq!(depth("--time 1h --depth 2"), Some(2));
}

#[test]
fn a_matrix_is_read_as_people_save_it() {
    let toml = "[[matrices.formations]]\nname = 'mine'\npriorities = [[3.5, 2, 0, 0], [1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]";
    for text in [
        toml,
        &format!("```toml\n{}\n```", toml.replace(" =", "\u{A0}=")),
        "3,5000\t2,000\t0\t0\n1\t0\t0\t0\n0\t0\t0\t0\n0\t0\t0\t0",
        "3.5 2 0 0\n1 0 0 0\n0 0 0 0\n0 0 0 0",
        "My matrix 2\r\n\r\n3,5;2;0;0\r\n1;0;0;0\r\n0;0;0;0\r\n0;0;0;0\r\n;;;\r\n",
        "# corner\n[[3.5, 2, 0, 0],\n [1, 0, 0, 0],\n [0, 0, 0, 0],\n [0, 0, 0, 0]]",
    ] {
        assert_eq!(
            greedy_with(text).json()["moves"]["left"]["value"],
            3.5 * 1024.0 + 2.0 * 512.0 + 8.0
        );
    }
}

#[test]
fn bad_weights_are_refused_with_the_cause() {
    greedy_with("1 2 3 4\n1 2 3").refused("line 2");
    greedy_with("1 2 3 4\n1 2 x 4").refused("`x` is no number");
    greedy_with("1;2;3;4\n1;2,5;3;1.024").refused("line 2: `1.024` may be");
    greedy_with("1\t2\t3\t4,096").refused("write 4096 or 4,0960");
    greedy_with("").refused("[score] or a [matrices]");
    greedy_with("version = 2\n[novel]").refused("version 2");
    greedy_with("[score]\nlos = 1").refused("los");
    greedy_with("[score]\nloss = nan").refused("finite");
    greedy_with("[score]\ntiles = [1, 2").refused("line 2");
}

#[test]
fn bad_flags_are_refused_with_the_cause() {
    run(&words("arena --eval snak")).refused("snake");
    run(&words("arena --eval snake --size 3x3")).refused("4x4");
    run(&words("arena --depth 0")).refused("1 to 64");
    run(&words("arena --time 10")).refused("unit");
}

#[test]
fn a_cutoff_saves_nodes() {
    let nodes = |flag| {
        run(&words(&format!(
            "advise {BOARD} --json --search expectimax --eval score --depth 4 {flag}"
        )))
        .json()["nodes"]
            .as_u64()
    };
    assert!(nodes("--cutoff 0.01") < nodes(""));
    run(&words("arena --cutoff 2")).refused("not a valid cutoff");
}

#[test]
fn a_bare_name_selects_the_set_tuned_for_the_search() {
    let moves = |search, eval: String| {
        run(&words(&format!(
            "advise {BOARD} --json --depth 2 --search {search} --eval {eval}"
        )))
        .json()["moves"]
            .take()
    };
    for eval in ["score", "matrices"] {
        for (search, own, other) in [
            ("minimax", "alphabeta", "expectimax"),
            ("expectimax", "expectimax", "alphabeta"),
        ] {
            let bare = moves(search, eval.into());
            assert_eq!(bare, moves(search, format!("{eval}-{own}")));
            assert_ne!(bare, moves(search, format!("{eval}-{other}")));
            assert_ne!(bare, moves(search, format!("{eval}-untuned")));
        }
    }
}
