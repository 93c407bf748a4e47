//! Bad and oversized expressions name their cause and their place.

use oddsmith_dice::{Dice, DiceError, Expression, ExpressionError};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[track_caller]
fn fault(text: &str) -> ExpressionError {
    let totals = text
        .parse::<Expression>()
        .and_then(|expression| expression.totals());
    totals.map(drop).expect_err(text)
}

#[test]
fn faults_point_to_their_place() {
    for (text, cause, place) in [
        ("1 + d0 + 1", DiceError::NoFaces, "d0"),
        (
            "4d6k2k3 ",
            DiceError::BadKeep { kept: 3, rolled: 2 },
            "4d6k2k3",
        ),
        (
            "d4 − 2d6d2",
            DiceError::BadDrop {
                dropped: 2,
                rolled: 2,
            },
            "2d6d2",
        ),
        ("max(1, d6r<7)", DiceError::EndlessReroll, "d6r<7"),
        ("1+pick(2d6)", DiceError::OpenChoice, "pick(2d6)"),
        ("d6+luck", DiceError::UnknownName("luck".into()), "luck"),
    ] {
        let error = fault(text);
        assert_eq!((error.cause(), &text[error.place()]), (&cause, place));
    }
}

#[test]
fn bad_syntax_points_to_the_first_thing_not_understood() {
    for (text, rest) in [
        ("", ""),
        ("2d6+", ""),
        ("2d6r", ""),
        ("d6 6", "6"),
        ("4dkh3", "kh3"),
        ("d6/2", "/2"),
        ("d6é", "é"),
        ("1<d6<4", "<4"),
        ("max(2d6)", ")"),
        ("floor(d6)", "floor(d6)"),
        ("count(3d6)", ")"),
        ("count(3d6>d6)", "d6)"),
    ] {
        let error = fault(text);
        assert!(matches!(error.cause(), DiceError::Syntax { .. }), "{text}");
        assert_eq!(&text[error.place().start..], rest);
    }
}

#[test]
fn what_is_too_large_is_refused() {
    for text in [
        "10001d2",
        "d100001",
        "d100000!",
        "10000d100",
        "5000d6kh2500",
        "1000d20dl250dh250",
        "100d20kh50r1",
        "d10000*d10000",
        "1000000*1000000*1000000*1000000",
        "explode(d6,101)",
        "explode(explode(explode({1000000},100),100),100)",
        &format!("d6{}", "ro1".repeat(40)),
        &"(".repeat(5000),
        &"1+".repeat(6000),
    ] {
        assert!(
            matches!(fault(text).cause(), DiceError::TooLarge { .. }),
            "{text}"
        );
        assert!(
            matches!(text.parse::<Dice>(), Err(DiceError::TooLarge { .. })),
            "{text}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(3000) })]

    #[test]
    fn no_text_panics(text in r"([0-4]?d[1-4F]|[-+*(),{}:<=!dkhlro0 é−]|max\(|count\(|explode\(|pick\(){0,6}") {
        let totals = text.parse::<Expression>().and_then(|expression| expression.totals());
        match (totals, text.parse::<Dice>()) {
            (Ok(totals), Ok(dice)) => prop_assert_eq!(Some(totals), dice.totals()),
            (Err(error), _) => prop_assert!(text.get(error.place()).is_some()),
            (Ok(_), Err(error)) => prop_assert!(matches!(error, DiceError::TooLarge { .. }), "{}", error),
        }
    }
}
