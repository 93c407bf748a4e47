//! The interface for a function of a pool, as a dependent uses it.

use oddsmith_dice::pool::{Count, Distinct, Kept, Matches, Straight, Sum};
use oddsmith_dice::{Control, DiceError, Evaluator, Pool, PoolFunction, Set, ratio};

use crate::totals;

fn pool(text: &str) -> Pool {
    text.parse().unwrap()
}

#[test]
fn the_built_in_functions_are_those_of_the_language() {
    for text in [
        "5d6",
        "4d6ro1",
        "pool(2d4,2d6,d8)",
        "draw(4,{1..5:2,9})",
        "pool(2dF,draw(2,{0..2:2}))",
        "3{1,1000,1000000}",
    ] {
        let dice = pool(text);
        assert_eq!(dice.evaluate(&Sum), Ok(totals(text)));
        assert_eq!(
            dice.evaluate(&Count(|face| face > 2)),
            Ok(totals(&format!("count({text}>2)")))
        );
        assert_eq!(
            dice.evaluate(&Kept::new(0..2, Sum)),
            Ok(totals(&format!("{text}kh2")))
        );
        let joint = dice.evaluate(&(Matches, (Straight, Distinct))).unwrap();
        assert_eq!(
            joint.map(|(matches, (straight, distinct))| 100 * matches + 10 * straight + distinct),
            totals(&format!(
                "let p = {text}; 100*matches(p) + 10*straight(p) + distinct(p)"
            ))
        );
        // These ignore copies, and so take the quicker pass by themselves.
        assert_eq!(
            dice.evaluate(&(Straight, Distinct)),
            Ok(joint.map(|&(_, rest)| rest))
        );
    }
}

#[test]
fn only_a_fixed_pool_can_be_parsed() {
    for text in ["4d6k3", "4d6!", "(d4)d6", "2d6+1", "(n)d6"] {
        assert!(text.parse::<Pool>().is_err(), "{text}");
    }
    assert_eq!(
        Pool::draw(3, [(1, 2)]).unwrap_err(),
        DiceError::BadDraw { drawn: 3, cards: 2 }
    );
    assert_eq!(
        Pool::default().evaluate(&Matches).unwrap().chance_of(&0),
        ratio(1, 1)
    );
}

/// Scores so much that the sum over all faces would overflow.
struct Greedy;

impl PoolFunction for Greedy {
    type State = ();
    type Output = i64;

    fn start(&self) {}

    fn step(&self, _: &mut (), _: Set) -> i64 {
        i64::MAX
    }

    fn finish(&self, _: &(), points: i64) -> i64 {
        points
    }
}

#[test]
fn a_pass_stops_at_a_limit_or_when_it_is_cancelled() {
    assert!(matches!(
        pool("2d6").evaluate(&Greedy),
        Err(DiceError::TooLarge { .. })
    ));
    let control = Control::new().on_progress(|progress| match progress.done {
        ..1_000_000 => std::ops::ControlFlow::Continue(()),
        _ => std::ops::ControlFlow::Break(()),
    });
    let answer = Evaluator::new()
        .with_control(control)
        .apply(&Matches, &[pool("100d20")]);
    assert!(matches!(answer, Err(DiceError::Cancelled(_))));
}
