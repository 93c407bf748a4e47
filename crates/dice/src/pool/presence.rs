//! Evaluates a function that asks only which faces show, on dice or a deck with equal weights.
//!
//! Every set of j faces is then shown by the same number of rolls. So this counts the sets of faces
//! by their size, with two branches a face, and multiplies by that number at the end.

use super::interner::Interner;
use super::pass::checked_points;
use super::rows::{Rows, Transfers};
use super::{PoolFunction, Set, Source, function::step_unless_settled};
use crate::DiceError;
use crate::budget::{Budget, OVERHEAD, product_work};
use crate::counts::bits;
use crate::exact::integer::IBig;

pub(super) fn applies_to(source: &Source) -> bool {
    let mut weights = source.faces.iter().map(|(_, weight)| weight);
    weights
        .next()
        .is_some_and(|first| weights.all(|weight| weight == first))
}

pub(super) fn tally<F: PoolFunction>(
    function: &F,
    source: &Source,
    budget: &mut Budget,
) -> Result<Vec<(F::Output, IBig)>, DiceError> {
    let most = source.count.min(source.faces.len());
    let covering = covering_rolls(source, most, budget)?;
    // A row's totals hold both the points and the number of faces, which is their lowest digit.
    let base = most as i64 + 2;
    let has_enough_dice = |total: i64| total.rem_euclid(base) <= most as i64;

    let (mut states, mut rows) = (vec![function.start()], Rows::start());
    let mut transfers = Transfers::default();
    for (lower_faces, (face, _)) in source.faces.iter().enumerate().rev() {
        transfers.clear();
        let (one, mut targets) = (transfers.factor([1]), Interner::new());
        for (row, before) in states.iter().enumerate() {
            for count in [0, 1] {
                let mut state = before.clone();
                let points = step_unless_settled(
                    function,
                    &mut state,
                    Set {
                        pool: 0,
                        face,
                        count,
                    },
                );
                let shift = checked_points(points)? * base + count as i64;
                transfers.add(row, targets.number(&state), one, shift);
            }
        }
        let overhead = OVERHEAD * states.len() as f64;
        // Each face makes the rows longer, until there are as many faces as dice.
        let passed = (source.faces.len() - lower_faces) as f64;
        let growth = (0.5 + most as f64 / passed / 2.0).max(1.0);
        let later = (overhead + transfers.work(&rows) * growth) * lower_faces as f64;
        budget.afford(later)?;
        budget.spend(overhead)?;
        let mut next = Rows::default();
        states.clear();
        for (target, state) in targets.into_values().into_iter().enumerate() {
            if transfers.gather(target, (&rows, &mut next), has_enough_dice, budget)? {
                states.push(state);
            }
        }
        rows = next;
    }

    let mut results = Vec::new();
    let work = product_work(bits(&covering[most]), source.faces.len() as f64);
    for (row, state) in states.iter().enumerate() {
        for (total, sets) in rows.entries(row) {
            budget.spend(work)?;
            let ways = sets * &covering[total.rem_euclid(base) as usize];
            if !ways.is_zero() {
                results.push((function.finish(state, total.div_euclid(base)), ways));
            }
        }
    }
    Ok(results)
}

/// For each j up to `most`, the rolls that show each of j given faces and no other. By inclusion and
/// exclusion, these are the repeated differences of the rolls that stay within j faces.
fn covering_rolls(
    source: &Source,
    most: usize,
    budget: &mut Budget,
) -> Result<Vec<IBig>, DiceError> {
    let weight = source.faces.all_ways() / source.faces.len();
    let (steps, widest) = (most as f64 + 1.0, &weight * most);
    let differences = steps * steps / 2.0 * (20.0 + source.count as f64 * bits(&widest) / 64.0);
    budget.spend(steps * source.ways_work(source.count, &widest) + differences)?;
    let mut rolls: Vec<IBig> = (0..=most)
        .map(|faces| source.ways(source.count, &(&weight * faces)))
        .collect();
    for order in 1..=most {
        for faces in (order..=most).rev() {
            let (fewer, own) = rolls.split_at_mut(faces);
            own[0] -= &fewer[faces - 1];
        }
    }
    Ok(rolls)
}
