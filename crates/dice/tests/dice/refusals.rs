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
        ("1 + d6!>=1", DiceError::EndlessReroll, "d6!>=1"),
        ("matches(d6+1)", DiceError::NotAPool, "d6+1"),
        ("(d4-2)d6", DiceError::NegativeCount(-1), "(d4-2)"),
        (
            "1+floor(6/(d2-1))",
            DiceError::DivisionByZero,
            "floor(6/(d2-1))",
        ),
        ("let x = d6; x given x > 6", DiceError::NeverHolds, "x > 6"),
        (
            "(let x = d6; x) + x",
            DiceError::UnknownName("x".into()),
            "x",
        ),
        (
            "draw(8,{1:3,0:4})",
            DiceError::BadDraw { drawn: 8, cards: 7 },
            "draw(8,{1:3,0:4})",
        ),
        ("2d6!", DiceError::Unbounded, "2d6!"),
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
        ("floor(d6+1/2)", "+1/2)"),
        ("if d6 then 1", ""),
        ("let d6 = 1; 2", "d6 = 1; 2"),
        ("let x = d6 x", "x"),
        ("d6é", "é"),
        ("1<d6<4", "<4"),
        ("max(2d6)", ")"),
        ("round(d6)", "round(d6)"),
        ("count(3d6)", ")"),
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
        "explode(d100000,9)",
        "10000d100",
        "5000d6kh2500",
        "1000d20dl250dh250",
        "100d20kh50r1",
        "d10000*d10000",
        "1000000*1000000*1000000*1000000",
        "explode(d6,101)",
        "explode(explode(explode({1000000},100),100),100)",
        "matches(5000d5000)",
        "beats(2000d100,2000d100)",
        "repeat(100000, d6)",
        "let p = 10000d2; count(p == highest(p))",
        "let p = 9000{1000000,0}; p*p*count(p>0)",
        &format!(
            "let p = 2d2; {} matches(p)",
            "let p = pool(p,p); ".repeat(90)
        ),
        "let a = d9999; let b = d9999; let c = d9999; (a*b > c) + (b*c > a)",
        &format!("d6{}", "r1".repeat(4000)),
        &"not ".repeat(2000),
        &"if ".repeat(3000),
        &"let x = ".repeat(1000),
        &format!("{}x", "let x = d2; ".repeat(500)),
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

/// Test threads have 2 MB of stack, and an unoptimised build has the largest frames.
#[test]
fn the_deepest_text_that_is_allowed_does_not_overflow_the_stack() {
    let mut answered = 0;
    for (before, after) in [
        ("(", ")"),
        ("abs(1+1*-", ")"),
        ("repeat(1, ", ")"),
        ("(", ")d1r2kh1"),
        ("{d1,", "}kh1"),
        ("pool(", ")r3k1"),
        ("if d1 then ", " else 0"),
        ("(let x = d1; x*x*", " given x)"),
        ("(let p = 2d1; count(p==lowest(p))*0+", ")"),
        ("matches(pool(d1,", "))"),
        ("let x = ", "; x*x"),
    ] {
        for depth in [15, 30, 39, 52, 63, 64] {
            let text = format!("{}d1{}", before.repeat(depth), after.repeat(depth));
            match text
                .parse::<Expression>()
                .and_then(|roll| Ok((roll.in_words(), roll.odds()?)))
            {
                Ok(_) => answered += usize::from(text.parse::<Dice>().is_ok()),
                Err(error) => assert!(
                    matches!(error.cause(), DiceError::TooLarge { .. }),
                    "{text}: {error}"
                ),
            }
        }
    }
    assert!(answered >= 40, "{answered}");
    let chain: String = (1..100)
        .map(|i| format!("let x{i} = max(x{0}, d2) - min(x{0}, 0); ", i - 1))
        .collect();
    assert_eq!(
        crate::totals(&format!("let x0 = d2; {chain} x99"))
            .outcomes()
            .len(),
        2
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(3000) })]

    #[test]
    fn no_text_panics(text in r"([0-4]?d[1-4F]|[-+*(),{}:<=!dkhlro0 é−]|max\(|count\(|explode\(|pick\(|pool\(|draw\(|floor\(|/|\.\.|let x=|x|;| given | if | then | else | and ){0,7}") {
        let totals = text.parse::<Expression>().and_then(|expression| expression.totals());
        match (totals, text.parse::<Dice>()) {
            (Ok(totals), Ok(dice)) => prop_assert_eq!(Some(totals), dice.totals()),
            (Err(error), _) => prop_assert!(text.get(error.place()).is_some()),
            (Ok(_), Err(error)) => prop_assert!(matches!(error, DiceError::TooLarge { .. }), "{}", error),
        }
    }
}
