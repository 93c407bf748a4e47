//! Spellings, parameters, and the notes on what other tools read differently.

use oddsmith_dice::{Dice, DiceError, Expression, Note, is_name, ratio};

use crate::totals;

fn expression(text: &str) -> Expression {
    text.parse().unwrap()
}

#[test]
fn spellings_agree() {
    for (typed, plain) in [
        (" 4 D 6 D L 1\t", "4d6kh3"),
        ("4k6k3", "4d6kh3"),
        ("2w20kl", "min(d20,d20)"),
        ("4 d f", "4d3-8"),
        ("W%", "d100"),
        ("3d6 × 10 − 1", "(3d6*10)-1"),
        ("1+2*d4", "2*d4+1"),
        ("d6 > = 3", "d6≥3"),
        ("2d6r1r2", "2d4+4"),
        ("3d6r<3", "3d4+6"),
        ("2d6!", "explode(d6,9)+explode(d6)"),
        ("d6!!", "d6!"),
        ("d6!==3", "(d6!)=3"),
        ("d6!!=3", "(d6!)!=3"),
        ("d6 != 3", "d6>1"),
        ("explode((2d2),1)", "explode({2,3,3,4},1)"),
        ("count(1000{1,2,3,4,5,6,7}>6)", "count(1000d7=1)"),
        ("20{0,1000000}", "(20d2-20)*1000000"),
    ] {
        assert_eq!(totals(typed), totals(plain), "{typed}");
    }
}

#[test]
fn modifiers_apply_from_left_to_right() {
    assert_eq!(totals("2d2r1kl1").chance_of(&2), ratio(1, 1));
    assert_eq!(totals("2d2ro1kl1").chance_of(&2), ratio(9, 16));
    assert_eq!(totals("2d2kl1ro1").chance_of(&2), ratio(5, 8));
}

#[test]
fn parameters_stand_for_numbers() {
    let value = |name: &str| match name {
        "strength" => Some(9),
        "dex" | "wisdom" | "stärke" | "k" => Some(-2),
        _ => None,
    };
    for (named, plain) in [
        ("2d6 <= max(Strength, dex)", "2d6<=9"),
        ("3d6-wisdom*k-STÄRKE", "3d6-2"),
        ("count(5d10 >= strength-1)", "count(5d10>=8)"),
    ] {
        assert_eq!(expression(named).totals_with(value), Ok(totals(plain)));
    }
    let test = expression("d6+Strength > craft+strength");
    assert!(test.is_comparison() && !expression("(d6>3)+1").is_comparison());
    assert!(test.parameters().eq(["strength", "craft"]));
    let error = test.totals_with(value).unwrap_err();
    assert_eq!(
        (error.cause(), error.place()),
        (&DiceError::UnknownName("craft".into()), 14..19)
    );
    assert!(matches!(
        test.totals_with(|_| Some(i64::MIN)).unwrap_err().cause(),
        DiceError::TooLarge { .. }
    ));

    let dice = expression("pick(d6, strength) - dex")
        .dice_with(value)
        .unwrap();
    assert_eq!(Ok(dice), "pick(d6,9)-(-2)".parse::<Dice>());
    assert!(
        !["", "d", "dF", "w6", "2x", " x", "(x)", "count"]
            .into_iter()
            .any(is_name)
    );
}

#[test]
fn two_readings_get_a_note() {
    let notes = |text| expression(text).notes().to_vec();
    assert_eq!(notes("d66+W66"), [Note::OneDie { faces: 66 }]);
    assert_eq!(
        notes("10d10 >= 8"),
        [Note::SumCompared {
            comparison: "10d10>=8".into()
        }]
    );
    assert_eq!(notes("d6!+d8!"), [Note::ExplosionsStop]);
    assert_eq!(
        notes("explode(3d6,2)"),
        [Note::EachDieExplodes { pool: "3d6".into() }]
    );
    assert_eq!(notes("d6!=3"), [Note::Unequal]);
    for clear in [
        "2d6>=8",
        "d10>=8",
        "(10d10)>=8",
        "count(10d10>=8)>=3",
        "explode(d6,2)",
        "2d6>2d6",
    ] {
        assert_eq!(notes(clear), [], "{clear}");
    }
    assert_eq!("d66".parse::<Dice>().unwrap().notes(), notes("d66"));
    assert_eq!(totals("d66").outcomes().len(), 66);
}
