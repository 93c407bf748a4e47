//! What a board needs of its dice.

use oddsmith_dice::{Dice, Distribution, ratio};

fn dice(text: &str) -> Dice {
    text.parse().unwrap()
}

#[test]
fn dice_debug_as_their_notation() {
    assert_eq!(format!("{0:?} {0:#?}", dice("2 d4")), "2d4 2d4");
}

#[test]
fn doubles_are_known_by_total() {
    let doubles = dice("2d6").doubles().unwrap();
    let chance = |total| doubles.chance(|(roll, double)| *double && roll.steps() == [total]);
    assert_eq!([chance(7), chance(8)], [ratio(0, 1), ratio(1, 36)]);
    let any = |text| dice(text).doubles().unwrap().chance(|&(_, double)| double);
    assert_eq!([any("d4+d6"), any("d6")], [ratio(1, 6), ratio(0, 1)]);
}

#[test]
fn one_die_can_be_thrown_again() {
    let dice = dice("2d2+1");
    assert_eq!(dice.roll_of(&[2, 1]).unwrap().steps(), [4]);
    let either = Distribution::uniform([vec![1, 2], vec![2, 2]]).unwrap();
    assert_eq!(dice.rerolled(&[2, 2]), [(0, either)]);
    for impossible in [&[][..], &[1], &[1, 3], &[1, 1, 1]] {
        assert_eq!(
            (dice.roll_of(impossible), dice.rerolls(impossible)),
            (None, vec![])
        );
    }
}

/// Seeded simulations draw from the rolls in this order.
#[test]
fn rolls_keep_their_order() {
    for (text, order) in [
        ("d2-d3", &[0, -1, -2, 1][..]),
        ("3d3kl2", &[2, 3, 4, 5, 6]),
        ("2{1,2,10}", &[2, 3, 11, 4, 12, 20]),
        ("2{3,1,2}kl1", &[3, 1, 2]),
    ] {
        assert!(dice(text).totals().unwrap().outcomes().eq(order), "{text}");
    }
}
