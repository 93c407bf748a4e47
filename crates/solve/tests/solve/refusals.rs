//! What cannot be asked, and what cannot fit.

use std::ops::ControlFlow;
use std::sync::mpsc;

use oddsmith_base::Control;
use oddsmith_engine::{Cell, FourChance, Rules, Tile};
use oddsmith_solve::{Formation, Goal, Problem, ProblemError, SolveError, Solver};

use crate::support::{formation, game};

#[test]
fn problems_are_validated() {
    let large = Rules::new("3x4".parse().unwrap(), FourChance::STANDARD);
    assert_eq!(
        Problem::game(large, Goal::Score),
        Err(ProblemError::BoardTooLarge(large.size()))
    );
    let cell = Cell::from_index(0).unwrap();
    assert_eq!(
        game("2x2", "8").on_cell(cell),
        Err(ProblemError::NotAFormation)
    );
    assert_eq!(
        game("2x2", "8").pruned(Problem::USUAL_WIDTH),
        Err(ProblemError::NotAFormation)
    );
    let snake = formation("xxxxxxxx11120011", "64");
    assert_eq!(snake.on_cell(cell), Err(ProblemError::LockedCell(cell)));

    let tile = |value| Tile::from_value(value).unwrap();
    for (start, goal, error) in [
        ("xxxxxxxx11120011", 4, ProblemError::GoalOutOfRange(tile(4))),
        (
            "xxxxxxxx11120011",
            32768,
            ProblemError::GoalOutOfRange(tile(32768)),
        ),
        ("xxxxxxxx61120011", 64, ProblemError::AlreadyMade(tile(64))),
        ("xxxxxxxxxxxxxxx0", 64, ProblemError::NoRoom),
    ] {
        let problem = Problem::formation(start.parse().unwrap(), tile(goal), FourChance::STANDARD);
        assert_eq!(problem, Err(error));
    }
}

#[test]
fn a_formation_is_read_as_people_type_it() {
    let plain: Formation = "xxx0xxx0a0211111".parse().unwrap();
    assert_eq!(" XXX0 / xxx0\r\nA021\t1111\n".parse(), Ok(plain));
    for (text, cause) in [
        ("xxx0", "has 4"),
        ("xxx0xxx000211y11", "`y`"),
        ("xxx0xxx00021111f", "32768"),
    ] {
        let error = text.parse::<Formation>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn what_cannot_fit_is_refused_before_any_work() {
    let solver = |memory| {
        Solver::new()
            .with_memory(memory)
            .with_control(Control::new().on_progress(|_| unreachable!()))
    };
    for start in ["0000000000000011", "x000000000000011", "xxxx000000000011"] {
        let refusal = solver(u64::MAX).solve(&formation(start, "2048"));
        assert!(matches!(refusal, Err(SolveError::TooLarge)), "{start}");
    }
    let refusal = solver(10 << 20).solve(&game("3x3", "score"));
    assert!(matches!(refusal, Err(SolveError::Memory { .. })));
    let refusal = solver(u64::MAX).solve_exactly(&game("2x4", "score"));
    assert!(matches!(refusal, Err(SolveError::NoFractions)));
}

#[test]
fn a_solve_that_outgrows_its_estimate_ends_there() {
    let problem = formation("xxxxxxxx11120011", "256");
    let needed = |memory| match Solver::new().with_memory(memory).solve(&problem) {
        Err(SolveError::Memory { needed, .. }) => needed,
        other => panic!("{other:?}"),
    };
    let estimate = needed(0);
    let (sender, reports) = mpsc::channel();
    let control = Control::new().on_progress(move |_| {
        sender.send(()).unwrap();
        ControlFlow::Continue(())
    });
    let outcome = Solver::new()
        .with_memory(estimate)
        .with_control(control)
        .table(&problem);
    assert!(matches!(outcome, Err(SolveError::Memory { .. })) && reports.recv().is_ok());
}
