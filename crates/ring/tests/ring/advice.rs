//! Which way to go after a roll, and when to roll again.

use oddsmith_ring::{Cell, Choice, Direction, Error, Policy, ratio};

use crate::support::walk;

#[test]
fn two_dice_should_not_come_too_close() {
    let walk = walk(24, "2d6", 3).with_policy(Policy::Optimal { rerolls: 0 });
    let Choice::Move(best) = walk.advise(Cell(0), &[4]).unwrap().best() else {
        panic!()
    };
    assert_eq!(
        (best.direction, best.landing),
        (Direction::Anticlockwise, Cell(20))
    );
    assert_eq!(walk.advise(Cell(0), &[3, 1]), walk.advise(Cell(0), &[4]));
}

#[test]
fn a_choice_that_cannot_land_in_time_takes_the_fewest_turns() {
    let walk = walk(24, "2d6", 1).with_policy(Policy::Optimal { rerolls: 0 });
    for roll in walk.advise_all(Cell(0), 1).unwrap() {
        assert_eq!(roll.advice.choices()[0].1, ratio(0, 1));
        let quickest = walk.advise(Cell(0), &roll.rolled).unwrap().best();
        assert_eq!(roll.advice.best(), quickest, "{:?}", roll.rolled);
    }
}

#[test]
fn ties_go_to_the_nearer_cell_and_keep_the_token() {
    let walk = walk(24, "d6", 13).with_policy(Policy::Optimal { rerolls: 1 });
    let advice = walk.advise_within(Cell(0), &[2], 1).unwrap();
    assert!(
        advice
            .choices()
            .iter()
            .all(|(_, chance)| *chance == ratio(0, 1))
    );
    assert!(matches!(advice.best(), Choice::Move(best) if best.landing == Cell(22)));
}

#[test]
fn a_roll_must_be_possible_and_complete() {
    let walk = walk(24, "2d6", 3).with_policy(Policy::Optimal { rerolls: 1 });
    assert_eq!(
        walk.advise(Cell(0), &[7]),
        Err(Error::NeedsFaces { dice: 2 })
    );
    assert_eq!(walk.advise(Cell(0), &[12]), walk.advise(Cell(0), &[6, 6]));
    for rolled in [&[][..], &[1], &[7, 1], &[1, 1, 1]] {
        assert!(matches!(
            walk.advise(Cell(0), rolled),
            Err(Error::ImpossibleRoll { .. })
        ));
    }
}
