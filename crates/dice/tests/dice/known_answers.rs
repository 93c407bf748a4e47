//! Answers from icepool 2.1.3, and closed forms for large pools.

use oddsmith_dice::exact::BigInt;
use oddsmith_dice::{BigRational, Dice, Expression, ratio};
use serde_json::Value;

use crate::totals;

#[test]
fn icepool_agrees() {
    let cases = include_str!("known_answers.jsonl").lines();
    assert_eq!(cases.clone().count(), 20);
    for case in cases {
        let case: Value = serde_json::from_str(case).unwrap();
        let field = |name: &str| case[name].as_str().unwrap();
        let (text, total) = (field("dice"), field("total").parse().unwrap());
        let totals = totals(text);
        assert_eq!(
            totals.chance_of(&total).to_string(),
            field("chance"),
            "{text}"
        );
        assert_eq!(
            totals.mean(|&total| total).to_string(),
            field("mean"),
            "{text}"
        );
        assert_eq!(
            totals.variance(|&total| total).to_string(),
            field("variance"),
            "{text}"
        );
        assert_eq!(
            text.parse::<Dice>().unwrap().totals(),
            Some(totals),
            "{text}"
        );
    }
}

#[test]
fn the_rules_of_games_have_their_known_answers() {
    let cases = include_str!("rules.jsonl").lines();
    assert_eq!(cases.clone().count(), 36);
    for case in cases {
        let case: Value = serde_json::from_str(case).unwrap();
        let text = case["dice"].as_str().unwrap();
        if let Some(parts) = case["refusal"].as_array() {
            let answer = text.parse::<Expression>().and_then(|roll| roll.odds());
            let cause = answer.expect_err(text).cause().to_string();
            assert!(
                parts
                    .iter()
                    .all(|part| cause.contains(part.as_str().unwrap())),
                "{text}: {cause}"
            );
            continue;
        }
        let totals = totals(text);
        assert_eq!(
            totals.mean(|&total| total).to_string(),
            case["mean"],
            "{text}"
        );
        assert_eq!(
            totals.variance(|&total| total).to_string(),
            case["variance"],
            "{text}"
        );
    }
}

#[test]
fn large_pools_agree_with_closed_forms() {
    let power = |base: i64, exponent| ratio(base, 1).pow(exponent);
    let missing = power(59, 60) / power(60, 60);
    assert_eq!(
        totals("distinct(60d60)").mean(|&total| total),
        (ratio(1, 1) - missing) * ratio(60, 1)
    );
    let all_differ: BigRational = (0..23).map(|day| ratio(365 - day, 365)).product();
    assert_eq!(totals("matches(23d365)").chance_of(&1), all_differ);
    let in_order: BigRational = (1..=20).map(|face| ratio(face, 20)).product();
    assert_eq!(totals("straight(20d20)").chance_of(&20), in_order);
    let mean = |text: &str| totals(text).mean(|&total| total);
    let pool = "pool(10d6,10d8,10d12,10d20)";
    assert_eq!(
        mean(&format!("{pool}kh15")) + mean(&format!("{pool}kl25")),
        ratio(250, 1)
    );
}

#[test]
fn large_sums_have_the_moments_of_their_dice() {
    let sum = totals("50d100 - 30d20");
    assert_eq!(sum.mean(|&total| total), ratio(50 * 101 - 30 * 21, 2));
    assert_eq!(
        sum.variance(|&total| total),
        ratio(50 * 9999 + 30 * 399, 12)
    );
}

#[test]
fn the_parts_of_a_large_pool_add_up() {
    let mean = |text| totals(text).mean(|&total| total);
    assert_eq!(mean("100d20kh50") + mean("100d20kl50"), ratio(1050, 1));
    assert_eq!(
        mean("30d10kh8") + mean("30d10dh8dl12") + mean("30d10kl12"),
        ratio(165, 1)
    );
    let all_ones = BigRational::from(BigInt::from(20).pow(100)).recip();
    assert_eq!(totals("100d20kh50").chance_of(&50), all_ones);
}
