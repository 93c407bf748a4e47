//! The simulator against the exact odds.

use num_traits::ToPrimitive;
use oddsmith_ring::{Cell, Policy, Walk};

use crate::support::walk;

const JOURNEYS: u64 = 10_000;

pub(crate) fn assert_last_count_agrees(walk: &Walk, from: Cell, turns: usize) {
    let share = walk.simulate(from, turns, JOURNEYS, 1).unwrap()[turns] as f64 / JOURNEYS as f64;
    let chance = walk.within(from, turns).unwrap()[turns].to_f64().unwrap();
    let deviation = (chance * (1.0 - chance) / JOURNEYS as f64).sqrt();
    assert!(
        (share - chance).abs() <= 4.0 * deviation,
        "{share} against {chance}"
    );
}

#[test]
fn the_simulator_agrees_with_the_exact_odds() {
    for turns in [0, 2, 8] {
        assert_last_count_agrees(&walk(24, "d6", 9), Cell(0), turns);
        for policy in [Policy::Forward, Policy::Optimal { rerolls: 2 }] {
            assert_last_count_agrees(&walk(16, "2d6", 1).with_policy(policy), Cell(3), turns);
        }
    }
}

#[test]
fn a_seed_fixes_the_counts() {
    let counts = |seed| walk(24, "d6", 4).simulate(Cell(0), 3, 1000, seed).unwrap();
    assert_eq!(counts(7), [0, 173, 302, 423]);
    assert_ne!(counts(7), counts(8));
}
