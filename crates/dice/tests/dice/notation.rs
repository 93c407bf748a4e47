//! Spellings, parameters, words, and text that other tools read differently.

use oddsmith_dice::{Dice, DiceError, Expression, is_name, ratio};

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
        ("min(2d6!,30)", "min(explode(d6,9)+explode(d6),30)"),
        ("d6! = 3", "(d6!)=3"),
        ("min(d6!3,9)", "min(d6!==3,9)"),
        ("4d6rr1", "4d6r1"),
        ("2d6ro1ro2", "2d6ro<3"),
        ("{1..3:2,7}", "{1,1,2,2,3,3,7}"),
        ("{-2..-1}", "-d2"),
        ("{d4,3}kl1", "min(d4,3)"),
        ("LET Hit = D4; IF NOT hit>2 THEN 1 ELSE 0", "d2-1"),
        ("1 + if d2 == 1 then 1 else 2", "d2+1"),
        ("not 1 or 1 and 0", "0"),
        ("floor(-7/2)*10 + ceil(-7/2)", "-43"),
        ("let d = d4; let k = d; d-k", "0"),
        ("let x = d2; let x = x+x; x", "2*d2"),
        ("let x = d3-1; x != 0 and floor(2/x) == 1", "d3 == 1"),
        (
            "if d2 == 1 then (let y = d6; y given y > 4) else 0",
            "{0:2,5,6}",
        ),
        ("repeat(2, let y = d6; y given y > 4)", "2d2+8"),
        ("(d2-1)d6kh2", "{0:6,1..6}"),
        ("matches((0)d6) + straight((0)d6) + beats((0)d6,d6)", "0"),
        ("d6! !=3", "(d6!)!=3"),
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
        !["", "dF", "w6", "2x", " x", "(x)", "count"]
            .into_iter()
            .any(is_name)
    );
}

#[test]
fn text_with_two_meanings_is_refused_with_a_valid_spelling_of_each() {
    for (text, spellings) in [
        ("d66", ["d6*10+d6", "{1..66}"]),
        ("W666", ["d6*100+d6*10+d6", "{1..666}"]),
        ("10d10>=8", ["count(10d10>=8)", "10d10 >= 8"]),
        ("4d6k3<= 5", ["count(4d6k3<=5)", "4d6k3 <= 5"]),
        ("{d6,d8}>4", ["count({d6,d8}>4)", "{d6,d8} > 4"]),
        ("2d6ro<2", ["2d6ro<=2", "2d6ro<=1"]),
        ("7k3", ["7d3", "7d10!!k3"]),
        ("2d6+3 d12+3", ["3d12", "3 + d12"]),
        ("8d6 d4", ["8d6d4", "8d6 + d4"]),
        ("1+8d6/2", ["floor(8d6/2)", "ceil(8d6/2)"]),
        ("d6!>5", ["d6!>=5", "d6! > 5"]),
        ("d6!>60", ["d6!", "d6! > 60"]),
    ] {
        let error = text.parse::<Expression>().unwrap_err();
        let DiceError::Ambiguous(readings) = error.cause() else {
            panic!("{text}: {error}");
        };
        assert_eq!([&readings[0].spelling, &readings[1].spelling], spellings);
        for spelling in spellings {
            expression(spelling);
        }
    }
    for clear in [
        "2d6>=8",
        "d10>=8",
        "(10d10)>=8",
        "2d20kh1>=15",
        "2d6>2d6",
        "2k6",
        "11k3",
        "3d6r<3",
        "2 d6",
        "4d6 k3",
    ] {
        expression(clear);
    }
}

#[test]
fn words_say_how_the_text_was_read() {
    for (text, words) in [
        ("4d6k3", "the sum of the highest 3 of 4 six-sided dice"),
        ("d6!=3", "whether one six-sided die is not 3"),
        ("2k6-1", "the sum of 2 six-sided dice minus 1"),
        (
            "count(4d10!>=9>=8)",
            "how many of 4 ten-sided dice (with an extra die for each that shows at least 9) are at least 8",
        ),
        (
            "let x = d20; if x == 20 then 2 else 0 given x > 1",
            "if x is 20, 2; otherwise 0, given that x is more than 1, where x is one twenty-sided die",
        ),
    ] {
        assert_eq!(expression(text).in_words(), words);
    }
}

#[test]
fn yes_or_no_questions_are_recognised() {
    for text in [
        "d6>3 or d6>3",
        "not d6",
        "let hit = d6>3; hit",
        "let x = d6; if x == 1 then 0 else x+d4 > 5",
        "d6>3 given 1",
    ] {
        assert!(expression(text).is_comparison(), "{text}");
    }
    for text in ["d2-1", "count(d6>3)", "if d6>3 then 2 else d6>3"] {
        assert!(!expression(text).is_comparison(), "{text}");
    }
}

#[test]
fn version_1_is_rewritten_only_where_it_has_to_be() {
    for (old, new) in [
        ("2d6 + strength>=8", "2d6 + strength>=8"),
        ("4d6!k3", "explode(4d6,9)k3"),
        ("4d6k3!!r1", "explode(4d6k3,9)r1"),
        ("d6 ! = 3", "d6 != 3"),
        ("explode(d6)", "explode(d6,9)"),
        ("2d6ro1ro2", "pool(2d6ro1)ro2"),
        ("2W66 + 7k3 - 1 d4r<2", "2d{1..66}+7d3-1d4r<=1"),
        ("matches(3d6!)", "matches(3d6!)"),
        ("3d6>=5 or 2d6<3", "3d6 >=5 or 2d6 <3"),
    ] {
        assert_eq!(Expression::parse_version_1(old).unwrap().to_string(), new);
    }
}
