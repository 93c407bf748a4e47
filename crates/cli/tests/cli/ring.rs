//! The `ring` command: its questions, board files and refusals.

use serde_json::{Value, json};

use crate::support::{Outcome, run, run_with_input, words};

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
            "policy": "nearest",
            "rerolls": 0,
            "dice": "d6",
            "from": [0],
            "to": [4],
            "again": false,
            "parameters": {},
            "assumes": null,
        })
    );
    assert!(
        ring("odds --from 0 --to 4")
            .text()
            .contains("42.13%  91/216")
    );
}

#[test]
fn every_answer_names_its_policy() {
    for (question, policy) in [
        ("odds --to 1", "optimal"),
        ("table", "optimal"),
        ("length --to 1", "optimal"),
        ("race --to 1", "optimal"),
        ("advise --from 0 --to 1 --roll 2", "optimal"),
        ("odds --to 1 --policy forward", "forward"),
        ("odds --to 1 --estimate", "nearest"),
        ("table --estimate", "nearest"),
        ("matrix --to 1", "nearest"),
        ("shares --to 1", "nearest"),
        ("shares", "forward"),
    ] {
        let line = format!("{question} --size 5 --dice d2");
        assert_eq!(
            ring(&format!("{line} --json")).json()["policy"],
            policy,
            "{line}"
        );
        assert!(
            ring(&line).text().contains(&format!("Policy: {policy}")),
            "{line}"
        );
    }
    let text = ring("odds --board talisman --to Chapel --set craft=5").text();
    assert!(text.contains("from 0 Village; to 6 Chapel; craft = 5") && text.contains("never dies"));
}

#[test]
fn each_player_in_a_race_can_have_a_start() {
    let race = |flags: &str| {
        ring(&format!(
            "race --board talisman-outer --to City --dice 1 {flags}"
        ))
    };
    assert_eq!(
        race("--from Village,Chapel,Tavern --json").json()["wins"],
        json!(["0", "1", "0"])
    );
    assert_eq!(
        race("--from 11,City --json").json()["wins"],
        json!(["0", "1"])
    );
    race("--from 0,1 --players 3").refused("3 players but 2 starts");
    race("--from 0,Woods").refused("3, 10, 16");
    race("--from 0,24").refused("off the board");
    ring("odds --from 0,1 --to 5").refused("only a race");
}

#[test]
fn doubles_with_one_die_are_refused() {
    let file = "size = 20\ndice = 'd6'\ndoubles = true";
    for line in [
        "ring odds --board - --to 7",
        "ring show --board -",
        "ring shares --board -",
    ] {
        run_with_input(&words(line), file).refused("d6 cannot roll a double");
    }
    run_with_input(&words("ring odds --board - --to 7 --dice 2d2"), file).text();
    ring("shares --board monopoly --dice d12").refused("cannot roll a double");
}

#[test]
fn a_drn_file_replaces_only_its_own_kind() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("chain.drn");
    let write = || {
        run(&[
            "ring",
            "matrix",
            "--to",
            "0",
            "--drn",
            path.to_str().unwrap(),
        ])
    };
    write().text();
    write().text();
    run(&["chain", "classes", path.to_str().unwrap()]).text();
    std::fs::write(&path, "my notes").unwrap();
    write().refused("--force");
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
    ring("odds --board talismann --from 0 --to 1").refused("talisman-outer");
}

#[test]
fn a_board_file_adds_effects() {
    let args = [
        "ring", "odds", "--board", "-", "--from", "0", "--to", "2", "--dice", "1", "--json",
    ];
    let outcome = run_with_input(&args, "size = 9\neffects.1.lose_turns = 2");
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

#[test]
fn whole_games_have_their_independently_computed_answers() {
    let cases = include_str!("board_games.jsonl").lines();
    assert_eq!(cases.clone().count(), 19);
    for line in cases {
        let case: Value = serde_json::from_str(line).unwrap();
        let args = case["args"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(Value::as_str);
        let args = args.map(|arg| if arg == "FILE" { "-" } else { arg });
        let args: Vec<&str> = args.chain(["--json"]).collect();
        let answer = run_with_input(&args, case["file"].as_str().unwrap_or_default()).json();
        for (field, expected) in case["expect"].as_object().unwrap() {
            assert_eq!(&answer[field], expected, "{field} in {}", case["about"]);
        }
    }
}

#[test]
fn talisman_advice_covers_the_sentinel_the_ferry_and_the_inner_region() {
    let advise = |flags: &str| ring(&format!("advise --board talisman --to crown {flags}"));
    let report = advise("--from Sentinel --roll 2 --set strength=12 --json").json();
    assert_eq!(report["best"], "try");
    assert_eq!(
        report["choices"][0]["tests"],
        json!([{ "from": 4, "to": 27, "chance": "5/6" }])
    );
    let ferry = advise("--from Tavern --offer Temple").text();
    assert!(
        ferry.starts_with("Best: take the offer, to 36 Temple"),
        "{ferry}"
    );
    assert_eq!(
        advise("--from 44 --turns 1 --json").json()["choices"][0]["value"],
        "1"
    );
    assert_eq!(
        advise("--from 45 --against 12 --set strength=4 --json").json()["best"],
        "turn_back"
    );
    assert_eq!(
        advise("--from Pits --trial 2 --json").json()["best"],
        "go_on"
    );
    assert_eq!(
        advise("--from Pits --json").json()["choices"][1]["landing"],
        42
    );
    advise("--from 45 --trial 1").refused("give the total");
    advise("--from Tavern --offer Temple --roll 3").refused("only one of");
    advise("--from Tavern").refused("--roll");
    advise("--from City --offer Temple").refused("cell 12 City makes no offer");
}

#[test]
fn a_parameter_must_exist_and_leave_the_board_playable() {
    ring("show --board talisman --set luck=1")
        .refused("no parameter \"luck\"; it has craft, strength");
    ring("show --board talisman --set strength").refused("such as strength=7");
    let file = "parameters.luck = 1\ncells = ['Inn', { name = 'Pit', trial = 'd6+luck > 6' }]";
    run_with_input(&words("ring show --board - --set luck=0"), file)
        .refused("cell 1 Pit: the trial");
}

#[test]
fn a_copy_of_a_preset_is_the_same_board() {
    let file = ring("preset monopoly").text();
    let copy = run_with_input(&["ring", "show", "--board", "-"], file).text();
    assert_eq!(copy, ring("show --board monopoly").text());
    assert!(copy.contains("30 Go To Jail: go to 10 Jail and end the turn"));
    ring("preset ludo").refused("snakes-and-ladders");
}

#[test]
fn a_track_needs_no_start_or_target() {
    let track = |line: &str| run_with_input(&words(line), "size = 3\nend = 'stay'\ndice = 'd2'");
    let report = track("ring length --board - --turns 2 --json").json();
    assert_eq!(
        (&report["chances"], &report["later"]),
        (&json!(["0", "1/2", "1/4"]), &json!("1/4"))
    );
    assert_eq!(
        report["quantiles"],
        json!({ "50%": "1", "90%": "4", "99%": "7" })
    );
    let csv = track("ring table --board - --turns 1 --csv").text();
    assert_eq!(csv, "cell,turn_0,turn_1\n2,1,1\n1,0,1/2\n0,0,1/2\n");
    let bounds = &track("ring race --board - --digits 5 --json").json()["bounds"][0];
    let [low, high] = [0, 1].map(|end| bounds[end].as_str().unwrap().parse::<f64>().unwrap());
    assert!(low < 2.0 / 3.0 && 2.0 / 3.0 < high && high - low <= 1e-5);
    ring("odds --from 0").refused("--to");
    ring("race --board snakes-and-ladders --players 4").refused("--digits");
}

/// A direct model of each game's rules gave the same means.
#[test]
fn the_boards_of_the_manual_have_their_known_lengths() {
    let mean = |file: &str, route: &str| {
        let line = format!("ring odds --board - {route}");
        run_with_input(&words(&line), file).text()
    };
    let goose = include_str!("../../../../examples/boards/goose.toml");
    assert!(mean(goose, "--from 0").contains("33.6128"));
    let wheel = include_str!("../../../../examples/boards/trivial-pursuit.toml");
    assert!(mean(wheel, "--from Hub --to History").contains("4.2684"));
}
