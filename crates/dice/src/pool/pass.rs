//! Evaluates a pool function face by face, as in Liu's Icepool paper (2022).
//!
//! Rolls are grouped by a key: how many dice of each source are left, and the function's state. At
//! each face, each key branches on how many of its dice show that face. For 3d6 and `Matches`:
//!
//! ```text
//!                 no six, 1 way     (3 left, largest set 0)
//! (3 left, 0) --  one six, 3 ways   (2 left, largest set 1)
//!                 two, 3 ways       (1 left, largest set 2)
//!                 three, 1 way      (0 left, largest set 3)
//! ```
//!
//! Sources branch one after another, so their choices add up and do not multiply.

use std::collections::BTreeSet;

use super::digits::digits_of;
use super::interner::{FastMap, Interner};
use super::rows::{Factor, Rows, TRANSFER_WORK, Transfers};
use super::sources::{ChoiceTables, Remaining};
use super::{Pool, PoolFunction, Set, presence};
use crate::DiceError;
use crate::budget::{Budget, OVERHEAD, check};
use crate::exact::integer::IBig;
use crate::limits::{MAX_EXPRESSION_DICE, MAX_TOTAL, MAX_TRANSITIONS};

type Result<T> = std::result::Result<T, DiceError>;

/// Later steps are assumed to cost at least this share of the current one, so that a pass that
/// cannot fit is refused early.
const LATER_SHARE: f64 = 0.6;

/// Each result with its number of ways. A result can be listed more than once.
pub(crate) fn tally<F: PoolFunction>(
    function: &F,
    pools: &[Pool],
    budget: &mut Budget,
) -> Result<Vec<(F::Output, IBig)>> {
    let sources = || pools.iter().flat_map(|pool| &pool.sources);
    for source in sources() {
        DiceError::check("dice", source.count, MAX_EXPRESSION_DICE)?;
        budget.spend(OVERHEAD * source.faces.len() as f64)?;
    }
    if let [pool] = pools
        && let [source] = &pool.sources[..]
        && function.ignores_copies()
        && presence::applies_to(source)
    {
        return presence::tally(function, source, budget);
    }
    let faces: BTreeSet<i64> = sources()
        .flat_map(|s| s.faces.iter().map(|(face, _)| face))
        .collect();
    let mut pass = Pass {
        function,
        sources: Remaining::of(pools),
        tables: ChoiceTables::default(),
        transfers: Transfers::default(),
        lefts: vec![
            sources()
                .map(|source| source.count as u32)
                .chain([0])
                .collect(),
        ],
        states: vec![function.start()],
        keys: vec![(0, 0)],
        rows: Rows::start(),
        settled_states: Vec::new(),
        settled_rows: Rows::default(),
        budget,
    };
    if !function.is_settled(&pass.states[0]) {
        for (lower_faces, &face) in faces.iter().enumerate().rev() {
            for pool in (0..pools.len()).rev() {
                pass.show(pool, face, lower_faces)?;
            }
        }
        return pass.finish();
    }
    let ways = sources().map(|source| source.all_ways()).product();
    Ok(vec![(function.finish(&pass.states[0], 0), ways)])
}

/// The dice left of each source, followed by the dice that show the current face and that the
/// function has not been told of.
type Left = Vec<u32>;

/// Stands for the dice left where the function has settled, and they no longer matter.
const SETTLED: u32 = u32::MAX;

struct Pass<'a, F: PoolFunction> {
    function: &'a F,
    sources: Vec<Remaining<'a>>,
    tables: ChoiceTables,
    transfers: Transfers,
    lefts: Vec<Left>,
    states: Vec<F::State>,
    /// For each row, its index in `lefts` and in `states`.
    keys: Vec<(u32, u32)>,
    rows: Rows,
    settled_states: Vec<F::State>,
    settled_rows: Rows,
    budget: &'a mut Budget,
}

/// One way for the dice of one source to show a face.
#[derive(Clone, Copy)]
struct Branch {
    left: u32,
    /// The dice of the whole pool that show the face, once all its sources have branched.
    count: usize,
    ways: Factor,
}

/// What the function does with a state and a count.
#[derive(Clone, Copy, PartialEq)]
struct Reaction {
    state: u32,
    points: i64,
    is_settled: bool,
}

impl<F: PoolFunction> Pass<'_, F> {
    /// Branches on the dice of one pool that show `face`.
    fn show(&mut self, pool: usize, face: i64, lower_faces: usize) -> Result<()> {
        self.budget
            .spend(10.0 * OVERHEAD + self.sources.len() as f64)?;
        let mut showing: Vec<usize> = Vec::new();
        for index in 0..self.sources.len() {
            let source = &self.sources[index];
            if source.pool != pool || source.next_face() != Some(face) {
                continue;
            }
            let Some(&like) = showing
                .iter()
                .find(|&&other| self.sources[other].is_like(source))
            else {
                showing.push(index);
                continue;
            };
            self.sources[index].retire();
            for left in &mut self.lefts {
                left[like] += std::mem::take(&mut left[index]);
            }
        }
        let last = showing.pop();
        for source in showing {
            self.step(Some(source), None, lower_faces)?;
        }
        self.step(last, Some((pool, face)), lower_faces)
    }

    /// Branches on one source, and then tells the function of the set at `set`, if there is one.
    fn step(
        &mut self,
        source: Option<usize>,
        set: Option<(usize, i64)>,
        lower_faces: usize,
    ) -> Result<()> {
        self.transfers.clear();
        let (lefts, branches) = self.branches(source, set.is_some(), lower_faces)?;
        let mut states = Interner::new();
        let mut keys = Interner::new();
        let mut reactions: Vec<Vec<Option<Reaction>>> = vec![Vec::new(); self.states.len()];
        let mut completions: Vec<Option<Factor>> = vec![None; lefts.len()];
        let mut settling = Vec::new();
        let mut own = Vec::new();
        for row in 0..self.keys.len() {
            let (left, state) = self.keys[row];
            let branches = &branches[left as usize];
            let known = &mut reactions[state as usize];
            own.clear();
            for branch in branches {
                known.resize(known.len().max(branch.count + 1), None);
                own.push(match known[branch.count] {
                    Some(reaction) => reaction,
                    None => *known[branch.count].insert(self.react(
                        state,
                        set,
                        branch.count,
                        &mut states,
                    )?),
                });
            }
            for (index, (branch, reaction)) in branches.iter().zip(&own).enumerate() {
                let (mut left, mut ways) = (branch.left, branch.ways);
                if reaction.is_settled {
                    let completion = match completions[left as usize] {
                        Some(completion) => completion,
                        None => *completions[left as usize]
                            .insert(self.completion(&lefts[left as usize])?),
                    };
                    settling.push((ways, completion));
                    // Branches that settle alike share one transfer.
                    if own.get(index + 1) == Some(reaction) {
                        continue;
                    }
                    (left, ways) = (
                        SETTLED,
                        self.transfers.sum_of_products(&settling, self.budget)?,
                    );
                    settling.clear();
                }
                let target = keys.number(&(left, reaction.state));
                self.transfers.add(row, target, ways, reaction.points);
            }
        }
        let work = self.transfers.work(&self.rows);
        self.budget
            .afford(work * (1.0 + LATER_SHARE * lower_faces as f64))?;
        (self.lefts, self.states) = (lefts, states.into_values());
        self.gather(keys.into_values())
    }

    /// The new lists of dice left, and the branches of each present list.
    fn branches(
        &mut self,
        source: Option<usize>,
        completes_set: bool,
        lower_faces: usize,
    ) -> Result<(Vec<Left>, Vec<Vec<Branch>>)> {
        let passed = source.map(|source| (source, self.sources[source].advance()));
        let showing = |left: &Left| match passed {
            Some((source, weight)) => self.sources[source].showing(left[source] as usize, weight),
            None => (0, 0),
        };
        // Lists that only settled rolls had reached have no key.
        let mut ranges = vec![0..0; self.lefts.len()];
        let mut transitions = 0.0;
        for &(left, _) in &self.keys {
            let (fewest, most) = showing(&self.lefts[left as usize]);
            ranges[left as usize] = fewest..most + 1;
            transitions += (most + 1 - fewest) as f64;
        }
        check("transitions at one face", transitions, MAX_TRANSITIONS)?;
        let count: usize = ranges.iter().map(ExactSizeIterator::len).sum();
        let work = count as f64 * (TRANSFER_WORK + 4.0 * self.sources.len() as f64)
            + transitions * TRANSFER_WORK / 2.0;
        self.budget
            .afford(work * (1.0 + LATER_SHARE * lower_faces as f64))?;
        self.budget
            .spend(work + OVERHEAD * self.keys.len() as f64)?;

        let (mut lefts, mut all) = (Interner::new(), Vec::new());
        let mut factors: FastMap<(u32, usize), Vec<Factor>> = FastMap::default();
        for (before, range) in self.lefts.iter().zip(ranges) {
            let dice = passed.map_or(0, |(source, _)| before[source]);
            let ways = factors.entry((dice, range.len())).or_default();
            if ways.len() < range.len() {
                *ways = match passed {
                    None => vec![self.transfers.factor([1])],
                    Some((source, weight)) if range.len() == 1 && range.start == dice as usize => {
                        let source = self.sources[source].source;
                        self.budget.spend(source.ways_work(range.start, weight))?;
                        vec![
                            self.transfers
                                .factor(digits_of(&source.ways(range.start, weight))),
                        ]
                    }
                    Some((source, weight)) => {
                        let table = self.tables.get(
                            self.sources[source].source,
                            dice as usize,
                            weight,
                            self.budget,
                        )?;
                        let table = table[range.clone()].iter();
                        table
                            .map(|digits| self.transfers.factor(digits.iter().copied()))
                            .collect()
                    }
                };
            }
            let mut branches = Vec::with_capacity(range.len());
            let (mut after, untold) = (before.clone(), before.len() - 1);
            for (shown, &ways) in range.zip(ways.iter()) {
                if let Some((source, _)) = passed {
                    after[source] = dice - shown as u32;
                }
                let count = before[untold] as usize + shown;
                after[untold] = if completes_set { 0 } else { count as u32 };
                let count = if completes_set { count } else { 0 };
                branches.push(Branch {
                    left: lefts.number(&after),
                    count,
                    ways,
                });
            }
            all.push(branches);
        }
        Ok((lefts.into_values(), all))
    }

    fn react(
        &mut self,
        state: u32,
        set: Option<(usize, i64)>,
        count: usize,
        states: &mut Interner<F::State>,
    ) -> Result<Reaction> {
        // A state on the heap is copied and hashed here.
        let is_on_heap = std::mem::needs_drop::<F::State>();
        self.budget.spend(if is_on_heap {
            3.0 * OVERHEAD
        } else {
            TRANSFER_WORK
        })?;
        let mut state = self.states[state as usize].clone();
        let points = set.map_or(0, |(pool, face)| {
            self.function.step(&mut state, Set { pool, face, count })
        });
        Ok(Reaction {
            state: states.number(&state),
            points: checked_points(points)?,
            is_settled: self.function.is_settled(&state),
        })
    }

    /// The ways for the dice that are left to show any of the lower faces.
    fn completion(&mut self, left: &Left) -> Result<Factor> {
        let mut ways = IBig::ONE;
        for (remaining, &count) in self
            .sources
            .iter()
            .zip(left)
            .filter(|&(_, &count)| count > 0)
        {
            self.budget.spend(
                remaining
                    .source
                    .ways_work(count as usize, &remaining.weight),
            )?;
            ways *= remaining.source.ways(count as usize, &remaining.weight);
        }
        Ok(self.transfers.factor(digits_of(&ways)))
    }

    fn gather(&mut self, targets: Vec<(u32, u32)>) -> Result<()> {
        let mut next = Rows::default();
        self.keys.clear();
        for (target, (left, state)) in targets.into_iter().enumerate() {
            let rows = if left == SETTLED {
                self.settled_states
                    .push(self.states[state as usize].clone());
                &mut self.settled_rows
            } else {
                self.keys.push((left, state));
                &mut next
            };
            self.transfers
                .gather(target, (&self.rows, rows), |_| true, self.budget)?;
        }
        self.rows = next;
        Ok(())
    }

    fn finish(mut self) -> Result<Vec<(F::Output, IBig)>> {
        let last = self
            .keys
            .iter()
            .map(|&(_, state)| self.states[state as usize].clone());
        let mut results = Vec::new();
        for (states, rows) in [
            (last.collect(), self.rows),
            (self.settled_states, self.settled_rows),
        ] {
            // Rows with the same state are added up first, while that is cheap.
            self.transfers.clear();
            let (one, mut different, mut merged) =
                (self.transfers.factor([1]), Interner::new(), Rows::default());
            for (row, state) in states.iter().enumerate() {
                self.transfers.add(row, different.number(state), one, 0);
            }
            for (row, state) in different.into_values().iter().enumerate() {
                self.transfers
                    .gather(row, (&rows, &mut merged), |_| true, self.budget)?;
                results.extend(
                    merged
                        .entries(row)
                        .map(|(points, ways)| (self.function.finish(state, points), ways)),
                );
            }
        }
        self.budget.spend(OVERHEAD * results.len() as f64)?;
        Ok(results)
    }
}

/// Points of this size can be added up over every face without overflow.
pub(super) fn checked_points(points: i64) -> Result<i64> {
    check(
        "for any total",
        points.unsigned_abs() as f64,
        MAX_TOTAL as usize,
    )?;
    Ok(points)
}
