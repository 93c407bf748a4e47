//! Walks whose answers were computed independently or have a closed form.

use oddsmith_ring::{BigRational, Cell, Policy, Ring, Walk, ratio};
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
            _ => Policy::Optimal {
                rerolls: number("rerolls") as u32,
            },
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
    assert_eq!(checked, 35);
}

#[test]
fn the_default_is_best_play_wherever_there_is_a_goal() {
    let fives = walk(24, "5", 1);
    assert_eq!(fives.duration(Cell(0)).unwrap().mean, ratio(5, 1));
    assert_eq!(fives.within(Cell(0), 5).unwrap()[5], ratio(1, 1));
    assert_eq!(
        fives.journey(Cell(0)).unwrap().quantile(&ratio(1, 1)),
        Ok(Some(5))
    );
    assert_eq!(
        fives.race(&[Cell(0), Cell(19)]).unwrap(),
        [ratio(1, 1), ratio(0, 1)]
    );
    assert_eq!(
        fives.advise(Cell(0), &[]).unwrap().choices()[0].1,
        ratio(5, 1)
    );
    assert_eq!(fives.simulate(Cell(0), 5, 3, 0).unwrap()[5], 3);

    let nearest = fives.clone().with_policy(Policy::Nearest);
    assert_eq!(nearest.duration(Cell(0)).unwrap().mean.to_string(), "inf");
    assert_eq!(fives.chain().unwrap(), nearest.chain().unwrap());
    assert_eq!(
        fives.shares(Cell(0)).unwrap(),
        nearest.shares(Cell(0)).unwrap()
    );
    assert_eq!(
        fives.independent_estimate(Cell(0), 6).unwrap(),
        vec![ratio(0, 1); 7]
    );
}

/// The whole ring would have more states than the limit allows.
#[test]
fn best_play_near_the_target_ignores_the_rest_of_a_huge_ring() {
    let [huge, small] = [100_000, 150].map(|size| walk(size, "5d5", 1));
    assert_eq!(
        huge.within(Cell(0), 2).unwrap(),
        small.within(Cell(0), 2).unwrap()
    );
    assert_eq!(
        huge.duration(Cell(0)).unwrap(),
        small.duration(Cell(0)).unwrap()
    );
}

#[test]
fn a_fair_step_takes_the_product_of_the_two_distances() {
    let walk = walk(13, "{-1,1}", 0).with_policy(Policy::Forward);
    for cell in 0..13 {
        let mean = walk.duration(Cell(cell as usize)).unwrap().mean;
        assert_eq!(mean, ratio(cell * (13 - cell), 1));
    }
}

#[test]
fn nearest_is_optimal_in_talisman() {
    let nearest = walk(24, "d6", 0).with_policy(Policy::Nearest);
    let optimal = nearest.clone().with_policy(Policy::Optimal { rerolls: 0 });
    let starts = nearest.starts_by_distance();
    assert_eq!(nearest.table(&starts, 6), optimal.table(&starts, 6));
    assert!(
        starts
            .iter()
            .all(|&cell| nearest.duration(cell) == optimal.duration(cell))
    );
}

#[test]
fn nearest_heads_for_the_nearest_of_several_targets() {
    let walk = Walk::new(
        Ring::new(24).unwrap(),
        "d6".parse().unwrap(),
        [Cell(2), Cell(21)],
    )
    .unwrap();
    assert_eq!(walk.within(Cell(0), 1).unwrap()[1], ratio(1, 3));
    let chain = walk.chain().unwrap();
    let next = chain
        .next(&Cell(0).into())
        .unwrap()
        .map(|position| position.cell.0);
    assert!(next.outcomes().eq(&[1, 2, 18, 19, 20, 21]));
}
