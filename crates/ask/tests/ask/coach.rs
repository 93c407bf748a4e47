//! Advice and the steps of a game.

use oddsmith::base::{Control, ErrorKind};
use oddsmith::engine::{Direction, Rules};
use oddsmith_ask::coach::{Advise, PlayerSettings, Session};
use oddsmith_ask::{Context, Question};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

fn request<T: DeserializeOwned>(json: Value) -> T {
    serde_json::from_value(json).unwrap()
}

fn session() -> Session {
    let coach: PlayerSettings = request(json!({ "search": "greedy", "eval": "score" }));
    Session::new(&coach, Rules::STANDARD, 1, &Context::new()).unwrap()
}

#[test]
fn settings_are_read_from_numbers_and_from_text() {
    let advise: Advise = request(json!({
        "board": [[2, 2, 0, 0, 0], [4, 8, 0, 0, 0]],
        "player": { "depth": 2, "cutoff": 0.001, "time": 60, "eval": "score-untuned" },
        "rules": { "four": 0.25 },
    }));
    let answer = json!(advise.answer(&Context::new()).unwrap());
    let player = "expectimax score-untuned depth 2 time 60s cutoff 0.001";
    let named = ["player", "size", "four", "scale"].map(|field| &answer[field]);
    assert_eq!(named, [player, "2x5", "1/4", "heuristic"]);
    assert!(answer["moves"]["up"].is_null() && answer["moves"]["left"]["gain"] == 4);
}

#[test]
fn a_request_carries_its_weights_and_names_no_file() {
    let weights = "[[score.phases]]\nterms = { empty = 10 }";
    let player = json!({ "search": "greedy", "eval": { "weights": weights } });
    let advise: Advise = request(json!({ "board": "2 2 / . .", "player": player }));
    let answer = advise.answer(&Context::new()).unwrap();
    assert_eq!(answer.get(Direction::Left).unwrap().value, 30.0);

    for player in [json!({ "eval": "Cargo.toml" }), json!({ "tables": "." })] {
        assert!(serde_json::from_value::<PlayerSettings>(player).is_err());
    }
}

#[test]
fn inconsistent_or_cancelled_advice_is_refused() {
    let kind = |json, context| request::<Advise>(json).answer(context).unwrap_err().kind();
    let (board, context) = ("2 2 / . .", Context::new());
    for json in [
        json!({ "board": board, "rules": { "size": "3x3" } }),
        json!({ "board": board, "player": { "nodes": 0 } }),
        json!({ "board": board, "player": { "time": 0 } }),
    ] {
        assert_eq!(kind(json, &context), ErrorKind::BadInput);
    }
    let control = Control::new();
    control.cancel();
    let cancelled = Context::new().with_control(control);
    assert_eq!(
        kind(json!({ "board": board }), &cancelled),
        ErrorKind::Cancelled
    );
}

#[test]
fn a_followed_move_leaves_out_the_new_tile() {
    let step = |follow| {
        let json = json!({ "board": "2 2 / . .", "direction": "left", "follow": follow });
        session().make_move(request(json)).unwrap()
    };
    let (followed, played) = (step(true), step(false));
    assert_eq!(followed.position.board.rows(), [[4, 0], [0, 0]]);
    assert!(followed.spawn.is_none() && followed.turns.is_empty());
    let spawn = played.turns[0].spawn;
    assert_eq!(
        followed.position.board.with_tile(spawn.cell, spawn.tile),
        Ok(played.position.board)
    );
}

#[test]
fn a_session_refuses_a_board_that_it_could_not_save() {
    let (session, board) = (session(), "2 2 . . . / . . . . .");
    let errors = [
        session.new_game(request(json!({ "size": "2x5" }))).err(),
        (session.make_move(request(json!({ "board": board, "direction": "left" })))).err(),
        (session.hint(&request(json!({ "board": board })), &Context::new())).err(),
    ];
    for error in errors {
        assert!(error.unwrap().to_string().contains("up to 4x4"));
    }
}
