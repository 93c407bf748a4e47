//! The feature `serde`. These forms are in users' files, so they must stay as they are.

use std::fmt::Debug;

use oddsmith::engine::{self, FourChance, GameId, Replay, Rules, Tile};
use oddsmith::markov::{BigRational, Chain, Distribution, Expectation, ratio};
use oddsmith::ring::{self, Cell, Dice, Effect, Ring};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, from_value, json, to_value};

#[track_caller]
fn stored_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, form: Value) {
    assert_eq!(to_value(&value).unwrap(), form);
    assert_eq!(from_value::<T>(form).unwrap(), value);
}

#[track_caller]
fn refused<T: DeserializeOwned + Debug>(form: Value, cause: &str) {
    let error = from_value::<T>(form).unwrap_err();
    assert!(error.to_string().contains(cause), "{error}");
}

#[test]
fn values_of_2048_keep_their_notations() {
    let board = engine::Board::from_rows(&[[0, 2, 4], [131072, 0, 0]]).unwrap();
    stored_as(board, json!([[0, 2, 4], [131072, 0, 0]]));
    stored_as(Tile::WINNING, json!(2048));
    stored_as(engine::Direction::Left, json!("left"));
    stored_as(Rules::STANDARD, json!({ "size": "4x4", "four": "1/10" }));
    stored_as(GameId::new(7, 1), json!({ "seed": 7, "index": 1 }));
    let replay: Replay = "4x4-1_00000g00O".parse().unwrap();
    stored_as(replay, json!("4x4-1_00000g00O"));
}

#[test]
fn impossible_values_of_2048_are_refused() {
    refused::<engine::Board>(json!([[0, 3], [0, 0]]), "3 is not a tile");
    refused::<engine::Board>(json!([[0, 2], [0]]), "row 2");
    refused::<Tile>(json!(1 << 26), "largest tile");
    refused::<engine::Direction>(json!("sideways"), "not a direction");
    refused::<FourChance>(json!("1/0"), "not a valid probability");
    refused::<Rules>(json!({ "size": "9x9", "four": "0.1" }), "9x9");
    refused::<Replay>(json!("4x4-1_00000g002"), "move 1");
}

#[test]
fn exact_values_are_stored_as_fractions() {
    stored_as(Expectation::from(ratio(-11, 3)), json!("-11/3"));
    stored_as(Expectation::Infinite, json!("inf"));

    let coin = Distribution::weighted([('h', 1), ('t', 2)]).unwrap();
    let form = json!([["h", "1/3"], ["t", "2/3"]]);
    let chain = Chain::explore(['t'], 2, |_| coin.clone()).unwrap();
    let rows = json!([["t", "2/3"], ["h", "1/3"]]);
    stored_as(chain, json!([["t", rows], ["h", rows]]));
    stored_as(coin, form);

    #[derive(Debug, PartialEq, Serialize, serde::Deserialize)]
    struct Answer(#[serde(with = "oddsmith::markov::as_text")] BigRational);
    stored_as(Answer(ratio(91, 216)), json!("91/216"));
    // Answers run far longer than the numbers that a matrix file may hold.
    let long = ratio(5, 6).pow(40_000);
    stored_as(Answer(long.clone()), json!(long.to_string()));
}

#[test]
fn impossible_exact_values_are_refused() {
    refused::<Expectation>(json!("1/0"), "zero");
    refused::<Expectation>(json!(0.5), "string");
    refused::<Expectation>(json!("1".repeat(2_000_003)), "digits");
    refused::<Distribution<u8>>(json!([[1, "1/2"], [2, "1/3"]]), "5/6");
    refused::<Distribution<u8>>(json!([[1, "2"], [2, "-1"]]), "negative");
    refused::<Chain>(json!([]), "at least one state");
    refused::<Chain>(json!([[0, [[1, "1"]]]]), "no such state");
    refused::<Chain>(json!([[0, [[0, "1"]]], [0, [[0, "1"]]]]), "same name");
}

#[test]
fn rings_dice_and_boards_keep_their_notations() {
    let ring = Ring::new(3).unwrap();
    stored_as(ring, json!(3));
    stored_as(ring::Direction::Anticlockwise, json!("anticlockwise"));
    stored_as(
        "pick(2d6) + 1".parse::<Dice>().unwrap(),
        json!("pick(2d6)+1"),
    );
    stored_as(
        ring::Board::from(ring),
        json!({ "size": 3, "names": [], "effects": [] }),
    );

    let table = [
        Effect::GoTo(Cell(0)),
        Effect::LoseTurns(2),
        Effect::RollAgain,
    ];
    let board = ring::Board::named(["Start", "", "Inn"]).unwrap();
    let board = board.with_encounters([(Cell(2), Distribution::uniform(table).unwrap().into())]);
    let table =
        json!([[{ "go_to": 0 }, "1/3"], [{ "lose_turns": 2 }, "1/3"], ["roll_again", "1/3"]]);
    stored_as(
        board.unwrap(),
        json!({ "size": 3, "names": ["Start", "", "Inn"], "effects": [[2, table]] }),
    );
}

#[test]
fn impossible_rings_dice_and_boards_are_refused() {
    let go_to = |cell| json!([0, [[{ "go_to": cell }, "1"]]]);
    refused::<Ring>(json!(0), "at least one cell");
    refused::<Dice>(json!("d0"), "at least one face");
    refused::<ring::Board>(json!({ "size": 2, "names": ["Start"] }), "1 names");
    refused::<ring::Board>(json!({ "size": 2, "effects": [go_to(2)] }), "off the board");
    refused::<ring::Board>(json!({ "size": 2, "effects": [go_to(0)] }), "never ends");
    refused::<ring::Board>(
        json!({ "size": 2, "effects": [go_to(1), go_to(1)] }),
        "twice",
    );
}
