//! A question that is wrong, too large or cancelled gets an error.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use oddsmith_ring::markov::Control;
use oddsmith_ring::{Cell, Dice, DiceError, Error, Policy, Ring, Walk, markov};

use crate::support::walk;

#[test]
fn rings_have_a_sensible_size() {
    assert_eq!(Ring::new(0), Err(Error::NoCells));
    assert_eq!(Ring::new(usize::MAX), Err(Error::TooManyCells(usize::MAX)));
}

#[test]
fn cells_are_on_the_board() {
    let off = Error::OffBoard {
        cell: Cell(24),
        size: 24,
    };
    assert_eq!(
        off.to_string(),
        "cell 24 is off the board, whose cells are 0 to 23"
    );
    assert_eq!(walk(24, "d6", 0).within(Cell(24), 1), Err(off.clone()));
    assert_eq!(walk(24, "d6", 0).duration(Cell(24)), Err(off.clone()));
    let to = |cells: &[Cell]| Walk::new(Ring::new(24)?, "d6".parse()?, cells.to_vec()).map(drop);
    assert_eq!(to(&[Cell(24)]), Err(off));
    assert_eq!(to(&[]), Err(Error::NoTarget));
}

#[test]
fn bad_dice_name_their_fault() {
    let fault = |text: &str| text.parse::<Dice>().unwrap_err();
    assert_eq!(fault("d0"), DiceError::NoFaces);
    assert_eq!(fault("0d6"), DiceError::NoDice);
    assert_eq!(fault("{}"), DiceError::NoFaces);
    assert_eq!(fault("{1:0}"), DiceError::NoFaces);
    assert_eq!(fault("2d6kh3"), DiceError::BadKeep { kept: 3, rolled: 2 });
    assert_eq!(fault("pick(d4+d6)"), DiceError::NothingToPick);
    assert!(matches!(fault("{1:-1}"), DiceError::NegativeWeight(_)));
    assert!(matches!(fault("{1:1/0}"), DiceError::BadWeight(_)));
    assert_eq!(fault("six"), DiceError::UnknownName("six".into()));
    for text in ["", "(d6", "{1", "pick d6", "2d", "d6+", "d6 6", "d6é"] {
        assert!(matches!(fault(text), DiceError::Syntax { .. }), "{text}");
    }
    for text in [
        "101d6",
        "d10001",
        "d99999999999999999999999",
        "100d10000",
        "{1:1e9999}",
        &"(".repeat(5000),
    ] {
        assert!(matches!(fault(text), DiceError::TooLarge { .. }), "{text}");
    }
}

#[test]
fn a_rule_cannot_leave_the_rules() {
    let teleport = Policy::custom(|seen| {
        let mut chosen = seen.best_by(|option| option.direction);
        chosen.landing = Cell(3);
        chosen
    });
    let cheat = walk(24, "d6", 3).with_policy(teleport);
    assert_eq!(cheat.within(Cell(0), 1), Err(Error::IllegalMove(Cell(0))));
}

#[test]
fn too_many_turns_are_refused_before_they_are_played() {
    let walk = walk(24, "d6", 3);
    for result in [
        walk.within(Cell(0), usize::MAX),
        walk.within(Cell(0), 100_000),
        walk.independent_estimate(Cell(0), 2_000),
    ] {
        assert!(matches!(
            result,
            Err(Error::Markov(markov::Error::TooLarge { .. }))
        ));
    }
}

#[test]
fn an_estimate_too_long_to_write_out_is_refused() {
    let walk = walk(24, "d6", 0);
    assert_eq!(walk.independent_estimate(Cell(1), 500).unwrap().len(), 501);
    let error = walk.independent_estimate(Cell(1), 1000).unwrap_err();
    assert!(
        error.to_string().contains("write out the estimate"),
        "{error}"
    );
}

#[test]
fn a_search_with_too_many_states_is_refused_before_any_work() {
    // Any work would meet the cancellation first.
    let walk = walk(100_000, "d30", 0).with_control(Control::new().cancel_when(|| true));
    let error = walk.within(Cell(50_000), 2_000).unwrap_err();
    assert!(matches!(error, Error::TooLarge { .. }), "{error}");
}

#[test]
fn every_question_stops_wherever_it_is_told_to() {
    type Question = fn(&Walk) -> Result<(), Error>;
    let questions: [Question; 5] = [
        |walk| walk.within(Cell(5), 20).map(drop),
        |walk| walk.duration(Cell(5)).map(drop),
        |walk| walk.advise(Cell(5), &[1, 2]).map(drop),
        |walk| walk.advise_all(Cell(5), 20).map(drop),
        |walk| walk.simulate(Cell(5), 3, 10, 0).map(drop),
    ];
    for policy in [Policy::Nearest, Policy::Optimal { rerolls: 1 }] {
        for question in questions {
            let ask = |allowed: usize| {
                let looks = Arc::new(AtomicUsize::new(0));
                let counter = looks.clone();
                let control =
                    Control::new().cancel_when(move || counter.fetch_add(1, Relaxed) >= allowed);
                let walk = walk(12, "2d3", 0).with_policy(policy.clone());
                (question(&walk.with_control(control)), looks.load(Relaxed))
            };
            let (answer, looks) = ask(usize::MAX);
            assert_eq!(answer, Ok(()));
            for allowed in [0, looks / 2, looks - 1] {
                assert_eq!(
                    ask(allowed),
                    (Err(markov::Error::Cancelled.into()), allowed + 1)
                );
            }
        }
    }
}
