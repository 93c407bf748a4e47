//! Requests as a program without the command sends them.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use oddsmith::base::{Control, ErrorKind};
use serde_json::{from_value, json, to_value};

use super::{Solve, Train};
use crate::{Context, Question};

#[test]
fn a_solve_takes_numbers_or_text_and_names_its_assumptions() {
    let request = json!({ "formation": "xxxxxxxxxx10x001", "goal": 16, "four": 0.5, "cell": 10 });
    let solved = from_value::<Solve>(request)
        .unwrap()
        .answer(&Context::new());
    let answer = to_value(solved.unwrap()).unwrap();
    assert_eq!([&answer["goal"], &answer["four"]], ["16", "1/2"]);
    assert_eq!(answer["cell"], 10);
    for request in [
        json!({}),
        json!({ "size": "2x2", "width": 5 }),
        json!({ "size": "2x2", "cell": 0 }),
    ] {
        let refused = from_value::<Solve>(request)
            .unwrap()
            .answer(&Context::new());
        assert_eq!(refused.unwrap_err().kind(), ErrorKind::BadInput);
    }
}

#[test]
fn a_cancelled_run_resumes_and_replaces_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("net");
    let request: Train =
        from_value(json!({ "network": { "tuples": "0" }, "games": 1001, "out": out })).unwrap();
    let context = Context::new().with_threads(NonZeroUsize::MIN);
    let stop = Control::new().on_progress(|_| ControlFlow::Break(()));
    let cancelled = request.answer(&context.clone().with_control(stop));
    assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Cancelled);

    std::fs::write(&out, "my notes").unwrap();
    assert_eq!(
        request.answer(&context).unwrap_err().kind(),
        ErrorKind::BadInput
    );
    let forced = Train {
        force: true,
        ..request
    };
    assert_eq!(forced.answer(&context).unwrap().resumed_games, 1000);
}
