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
    for text in [
        "", "d", "(d6", "{1", "pick d6", "2d", "d6+", "six", "d6 6", "d6é",
    ] {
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
