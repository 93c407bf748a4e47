//! Models that are hard for one method or another: slow to converge, nearly tied, or with hubs.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use oddsmith_markov::{Chain, Control, DecisionProcess, Distribution, Expectation, Goal, ratio};

use crate::support::assert_encloses;

/// Each action goes its way with 8/10, and to either side with 1/10. The start is the far corner.
fn grid(size: i32) -> DecisionProcess<(i32, i32), (i32, i32)> {
    let actions = |&(x, y): &(i32, i32)| {
        let step = |dx: i32, dy: i32| ((x + dx).clamp(0, size - 1), (y + dy).clamp(0, size - 1));
        [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(dx, dy)| {
            let ways = [(step(dx, dy), 8), (step(dy, dx), 1), (step(-dy, -dx), 1)];
            ((dx, dy), Distribution::weighted(ways).unwrap())
        })
    };
    DecisionProcess::explore([(size - 1, size - 1)], usize::MAX, actions).unwrap()
}

#[test]
fn a_slippery_grid_has_the_same_answer_both_ways() {
    let (grid, corner) = (grid(16), |&cell: &(i32, i32)| cell == (0, 0));
    let best = grid.steps(Goal::Min, corner).unwrap();
    let exact = best.values().start();
    assert_eq!(best.chain().steps(corner).unwrap().start(), exact);
    for digits in [6, 60] {
        let bounds = grid.steps_bounds(Goal::Min, corner, digits).unwrap();
        assert_encloses(&bounds.values().start(), &exact, digits);
    }
}

/// Far from the holes a player can stall almost for ever, which no margin for each step survives.
#[test]
#[ignore = "slow"]
fn bounds_on_a_grid_with_holes_take_less_work_than_fractions() {
    const SIZE: i32 = 80;
    let goal = |&cell: &(i32, i32)| cell == (SIZE - 1, SIZE - 1);
    let actions = |&(x, y): &(i32, i32)| {
        let is_hole = ((x * SIZE + y + 1) as u32)
            .wrapping_pow(3)
            .wrapping_mul(0x9E37_79B9)
            >> 24
            < 50;
        let step = |dx: i32, dy: i32| ((x + dx).clamp(0, SIZE - 1), (y + dy).clamp(0, SIZE - 1));
        let ways = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(dx, dy)| {
            let ways = [(step(dx, dy), 8), (step(dy, dx), 1), (step(-dy, -dx), 1)];
            ((dx, dy), Distribution::weighted(ways).unwrap())
        });
        ways.into_iter().filter(move |_| !is_hole)
    };
    // The solver looks at its control after each fixed amount of work.
    let looks = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&looks);
    let control = Control::new().cancel_when(move || counter.fetch_add(1, Relaxed) == u64::MAX);
    let grid = DecisionProcess::explore([(0, 0)], usize::MAX, actions)
        .unwrap()
        .with_control(control);

    let exact = grid.reach(Goal::Max, goal).unwrap().values().to_vec();
    let exact_work = looks.swap(0, Relaxed);
    let bounded = grid.reach_bounds(Goal::Max, goal, 6).unwrap();
    let work = looks.load(Relaxed);
    assert!(2 * work < exact_work, "{work} against {exact_work}");
    assert!(!exact[0].is_integer());
    for (bounds, exact) in bounded.values().to_vec().iter().zip(&exact) {
        assert_encloses(bounds, exact, 6);
    }
}

#[test]
fn haddad_and_monmege_do_not_fool_the_bounds() {
    for (middle, steps) in [(20i32, "1572862"), (100, "1901475900342344102245054808062")] {
        let ends = |&state: &i32| state == 0 || state == 2 * middle;
        let chain = Chain::explore([middle], 1000, |&state| match (state - middle).signum() {
            _ if ends(&state) => Distribution::certain(state),
            0 => Distribution::weighted([(state - 1, 7), (state + 1, 3)]).unwrap(),
            outwards => Distribution::uniform([state + outwards, middle]).unwrap(),
        });
        let chain = chain.unwrap();
        let chance = chain.reach_bounds(|&state| state == 0, 9).unwrap().start();
        assert_encloses(&chance, &ratio(7, 10), 9);
        let steps = Expectation::Finite(steps.parse().unwrap());
        assert_encloses(&chain.steps_bounds(ends, 6).unwrap().start(), &steps, 6);
    }
}

#[test]
fn a_long_random_walk_is_bounded_to_many_digits() {
    let step = |&at: &i64| Distribution::uniform([(at - 1).max(0), (at + 1).min(3000)]).unwrap();
    let walk = Chain::explore([1000], 4000, step).unwrap();
    let steps = walk.steps_bounds(|&at| at == 0 || at == 3000, 20).unwrap();
    assert_encloses(&steps.start(), &ratio(2_000_000, 1).into(), 20);
}

#[test]
fn hubs_are_solved_like_any_other_states() {
    // Hubs 0 and 1 lead to any spoke. A spoke leads to its hub, the next spoke, or the end.
    let (spokes, end) = (2..1502u32, 1502);
    let step = |&state: &u32| match state {
        0 | 1 => Distribution::uniform(spokes.clone()).unwrap(),
        _ if state == end => Distribution::certain(end),
        _ => Distribution::uniform([state % 2, (state - 1) % 1500 + 2, end]).unwrap(),
    };
    let chain = Chain::explore([0], 2000, step).unwrap();
    // spoke = 1 + (hub + spoke) / 3 and hub = 1 + spoke.
    let steps = chain.steps(|&state| state == end).unwrap();
    assert_eq!(
        [steps.start(), steps.get(&700).unwrap()],
        [ratio(5, 1), ratio(4, 1)]
    );
}
