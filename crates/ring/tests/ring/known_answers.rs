use oddsmith_ring::{BigRational, Cell, Policy};
use serde_json::{Value, json};

use crate::support::walk;

fn strings(values: Vec<BigRational>) -> Value {
    values.iter().map(ToString::to_string).collect()
}

#[test]
fn independently_computed_cases() {
    let mut checked = 0;
    for line in include_str!("known_answers.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let number = |key: &str| case[key].as_u64().unwrap() as usize;
        let policy = match case["policy"].as_str().unwrap() {
            "nearest" => Policy::Nearest,
            "forward" => Policy::Forward,
            _ => continue,
        };
        let dice = case["dice"].as_str().unwrap();
        let walk = walk(number("size"), dice, number("to")).with_policy(policy);
        let (from, turns) = (Cell(number("from")), number("turns"));
        let duration = walk.duration(from).unwrap();
        let mut found = json!({
            "within": strings(walk.within(from, turns).unwrap()),
            "expected_turns": duration.mean.to_string(),
            "variance": duration.variance.to_string(),
        });
        if let Ok(estimate) = walk.independent_estimate(from, turns) {
            found["independent_estimate"] = strings(estimate);
        }
        for key in [
            "within",
            "independent_estimate",
            "expected_turns",
            "variance",
        ] {
            if let Some(expected) = case.get(key) {
                assert_eq!(&found[key], expected, "{key} in {line}");
            }
        }
        checked += 1;
    }
    assert_eq!(checked, 23);
}
