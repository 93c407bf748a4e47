//! What a board needs of its dice.

use oddsmith_dice::{Dice, Distribution, Expression, ratio};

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

#[test]
fn rolls_are_in_ascending_order() {
    assert!(
        dice("d2-d3")
            .totals()
            .unwrap()
            .outcomes()
            .eq(&[-2, -1, 0, 1])
    );
}

#[test]
fn named_dice_can_be_seen_and_picked() {
    let dice = dice("let p = 2d6; if matches(p) == 2 then 2*p else pick(p)");
    assert_eq!(dice.count(), 2);
    assert_eq!(dice.roll_of(&[5, 2]).unwrap().steps(), [2, 5]);
    assert_eq!(
        dice.rolls().chance(|roll| roll.steps() == [12]),
        ratio(1, 36)
    );
}

#[test]
fn dice_that_are_thrown_later_count_as_one_total() {
    for text in [
        "(d4)d6",
        "let x = d6; if x == 6 then x+d6 else x",
        "draw(2,{1..6:2})",
    ] {
        assert_eq!(dice(text).count(), 1, "{text}");
        assert_eq!(dice(text).totals(), Some(crate::totals(text)), "{text}");
    }
}

#[test]
fn dice_print_as_text_that_means_the_same() {
    for text in [
        "3d6 >= 5",
        "if d2 == 1 then d4 else 2",
        "{n,m}kh1",
        "3d6>=n",
        "(n)d6",
        "d6 + n",
    ] {
        let dice = text
            .parse::<Expression>()
            .unwrap()
            .dice_with(|name| Some(name.as_bytes()[0] as i64 - 106))
            .unwrap();
        assert_eq!(
            dice.to_string().parse::<Dice>().unwrap().rolls(),
            dice.rolls(),
            "{text}"
        );
    }
}
