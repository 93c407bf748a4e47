//! Proved bounds on a strongly connected component.
//!
//! Let `T` be one step of play. Value iteration looks for `lower = T(lower) - margin` and
//! `upper = T(upper) + margin`. It only proposes them. The proof is one more step with outward
//! rounding, which must raise `lower` and reduce `upper` strictly, in every state.
//!
//! If Max then plays greedily by `lower`, the rewards so far plus the current `lower` rise in
//! expectation at every step, whatever Min does. So play either leaves the component, with an
//! expected payoff of at least `lower`, or collects unbounded rewards for Max. The same holds for
//! Min and `upper`. The bounds end up two margins apart for each step that play is expected to last.
//!
//! No such bounds exist where best play stays in the component for ever. Iteration then does not
//! settle, and gives up.

use rayon::ThreadPool;
use rayon::prelude::*;

use super::Error;
use super::interval::{Interval, larger};
use super::program::Program;
use super::workers::CHUNK;
use crate::Control;

pub(super) const IMPRECISE: &str = "64-bit floats are too short for so many digits";
const UNSETTLED: &str = "best play can go on for ever, or too long for so many digits";

/// From this many states on, the program of a component does not fit in the nearest caches.
const UNCACHED: usize = 1 << 10;

/// A component of this many states is updated in waves, each from the values before it, so that
/// threads can share the work and yet not affect the result. A smaller one is updated in place.
const LARGE: usize = 1 << 15;
const WAVES: usize = 32;
const TASK: usize = 512;

/// The rate of convergence is judged after this many sweeps, and again whenever they double.
const FIRST_REVIEW: usize = 256;

/// The settings with which the components of a stage are solved.
pub(super) struct Iteration<'a> {
    pub(super) margin: f64,
    /// The most sweeps to spend on a component.
    pub(super) patience: usize,
    /// The most states whose code fits in memory a second time.
    pub(super) most_copied: usize,
    pub(super) pool: Option<&'a ThreadPool>,
    pub(super) control: &'a Control,
    pub(super) scratch: Vec<Interval>,
    /// For each state of the stage, its place in the copy that is being made.
    pub(super) places: Vec<u32>,
}

impl Iteration<'_> {
    /// The members of a large component are scattered over its stage, so it is solved in a compact
    /// copy, which is several times as fast and gives the same result.
    pub(super) fn solve(
        &mut self,
        program: &Program,
        members: &[u32],
        values: &mut [Interval],
    ) -> Result<(), Error> {
        if members.len() < UNCACHED {
            return self.prove(program, members, values);
        }
        // The reverse order of discovery converges as fast as postorder, and keeps neighbours close.
        let mut members = members.to_vec();
        members.sort_unstable_by(|a, b| b.cmp(a));
        if members.len() > self.most_copied {
            return self.prove(program, &members, values);
        }
        let part = self.copy(program, &members, values);
        let slots = || members.iter().map(|&state| program.first + state as usize);
        let mut own: Vec<Interval> = slots().map(|slot| values[slot]).collect();
        self.prove(&part, &Vec::from_iter(0..members.len() as u32), &mut own)?;
        slots()
            .zip(own)
            .for_each(|(slot, value)| values[slot] = value);
        Ok(())
    }

    fn copy(&mut self, program: &Program, members: &[u32], values: &[Interval]) -> Program {
        const OUTSIDE: u32 = u32::MAX;
        let places = &mut self.places;
        places.resize(program.len, OUTSIDE);
        (0..)
            .zip(members)
            .for_each(|(place, &state)| places[state as usize] = place);
        let place = |state: usize| places.get(state).copied().filter(|&place| place != OUTSIDE);
        let copy = |states| program.copy(states, place, values);
        let blocks = match self.pool {
            Some(pool) => pool.install(|| members.par_chunks(CHUNK).map(copy).collect()),
            None => members.chunks(CHUNK).map(copy).collect(),
        };
        members
            .iter()
            .for_each(|&state| places[state as usize] = OUTSIDE);
        program.part(blocks)
    }

    fn prove(
        &mut self,
        program: &Program,
        members: &[u32],
        values: &mut [Interval],
    ) -> Result<(), Error> {
        self.settle(program, members, values)?;
        let mut is_proved = true;
        self.sweep(program, members, values, Program::enclose, |value, next| {
            is_proved &= value.lower < next.lower && next.upper < value.upper;
        })?;
        is_proved.then_some(()).ok_or(Error::Unproved(IMPRECISE))
    }

    fn settle(
        &mut self,
        program: &Program,
        members: &[u32],
        values: &mut [Interval],
    ) -> Result<(), Error> {
        let (margin, mut reviewed) = (self.margin, f64::INFINITY);
        for sweeps in 1..=self.patience {
            let mut change = 0.0;
            self.sweep(
                program,
                members,
                values,
                Program::estimate,
                |value, next| {
                    let next = Interval::new(next.lower - margin, next.upper + margin);
                    let moved = larger(
                        (next.lower - value.lower).abs(),
                        (next.upper - value.upper).abs(),
                    );
                    (change, *value) = (larger(change, moved), next);
                },
            )?;
            // A step moves no value by more than its inputs moved, so a quarter of the margin is left.
            let target = 0.75 * margin;
            if change <= target {
                return Ok(());
            }
            if sweeps.is_power_of_two() && 2 * sweeps >= FIRST_REVIEW {
                let rate = (reviewed / change).ln() / (sweeps / 2) as f64;
                if rate * ((self.patience - sweeps) as f64) < (change / target).ln() {
                    break;
                }
                reviewed = change;
            }
        }
        Err(Error::Unproved(UNSETTLED))
    }

    /// Takes a `step` from each member, and lets `update` see it beside the member's value.
    fn sweep(
        &mut self,
        program: &Program,
        members: &[u32],
        values: &mut [Interval],
        step: impl Fn(&Program, usize, &[Interval], &mut Vec<Interval>) -> Interval + Sync,
        mut update: impl FnMut(&mut Interval, Interval),
    ) -> Result<(), Error> {
        self.control.check()?;
        if members.len() < LARGE {
            for &state in members {
                let next = step(program, state as usize, values, &mut self.scratch);
                update(&mut values[program.first + state as usize], next);
            }
            return Ok(());
        }
        let mut steps = vec![Interval::default(); members.len().div_ceil(WAVES)];
        for wave in members.chunks(steps.len()) {
            self.control.check()?;
            let (before, steps) = (&*values, &mut steps[..wave.len()]);
            let task = |(states, steps): (&[u32], &mut [Interval])| {
                let mut scratch = Vec::new();
                for (&state, next) in states.iter().zip(steps) {
                    *next = step(program, state as usize, before, &mut scratch);
                }
            };
            match self.pool {
                Some(pool) => pool.install(|| {
                    wave.par_chunks(TASK)
                        .zip(steps.par_chunks_mut(TASK))
                        .for_each(task)
                }),
                None => task((wave, steps)),
            }
            for (&state, &next) in wave.iter().zip(&*steps) {
                update(&mut values[program.first + state as usize], next);
            }
        }
        Ok(())
    }
}
