//! Finds and proves one bound on the values of one component.
//!
//! For an upper bound `u`, the proof is that one Bellman step lowers it strictly, in every state:
//! each row of the maximiser is worth less than `u`, and so is one row of the minimiser. That is
//! checked in integers. A lower bound is the mirror image.
//!
//! Floats only propose `u`, by iterative refinement. Integers give each row's exact *excess* over
//! its state's present value. Floats solve the same game with those excesses, plus a small margin, as
//! its rewards, and the solution is added to `u`. Each round gains about twelve digits.

use super::component::{Component, EndComponents};
use super::krylov::largest;
use super::problem::Constants;
use super::quotient::{Origin, Quotient};
use crate::budget::{Budget, OVERHEAD, words};
use crate::fixed::{Precision, Side, approximate, drift, from_float, power_of_two};
use crate::fraction::Fraction;
use crate::integer::{BitTest, IBig, Sign, UBig, UnsignedAbs};
use crate::{Goal, Result};

/// How far value iteration goes to find out what a player does where both can keep play circling.
const SCOUTING_SWEEPS: usize = 4096;

#[derive(Debug, Clone, Copy)]
pub(super) struct Attempt {
    pub(super) side: Side,
    /// Each step should move the bound by about `2^margin` units.
    pub(super) margin: usize,
    /// Whether the component's values so far say nothing.
    pub(super) cold: bool,
    /// The total work at which floats give up, at the latest.
    pub(super) deadline: u64,
}

impl Attempt {
    pub(super) fn new(side: Side, margin: usize, cold: bool) -> Self {
        Self {
            side,
            margin,
            cold,
            deadline: u64::MAX,
        }
    }
}

pub(super) struct Prover<'a> {
    pub(super) component: &'a Component<'a>,
    precision: Precision,
    constants: Vec<Fraction>,
    /// The end components of the rows whose constants are zero.
    idle: EndComponents,
    /// Whether play can also circle for ever on other rows.
    costly: bool,
    /// The quotient for both sides, unless two players can circle together.
    shared: Option<Quotient>,
}

impl<'a> Prover<'a> {
    pub(super) fn new(
        component: &'a Component<'a>,
        constants: Constants,
        precision: Precision,
        budget: &mut Budget,
    ) -> Result<Self> {
        let constants: Vec<Fraction> = component.rows.iter().map(|&row| constants(row)).collect();
        let mut idle = component.end_components(|_| true, budget)?;
        let costly = idle
            .inside
            .iter()
            .zip(&constants)
            .any(|(&inside, c)| inside && !c.is_zero());
        if costly {
            idle = component.end_components(|row| constants[row].is_zero(), budget)?;
        }
        let shared = (idle.is_empty() || component.players().len() < 2)
            .then(|| Quotient::new(component, |_| true, &idle))
            .flatten();
        Ok(Self {
            component,
            precision,
            constants,
            idle,
            costly,
            shared,
        })
    }

    /// Whether [`merge_plateaus`](Self::merge_plateaus) applies: one player chooses, and the value
    /// depends only on where play leaves the component.
    pub(super) fn can_merge_plateaus(&self) -> bool {
        let component = self.component;
        component.problem.endless.is_none()
            && component.rows.len() > component.len()
            && self.constants.iter().all(Fraction::is_zero)
    }

    /// Lets the player move freely among neighbouring states whose `values` are within `tolerance`.
    /// Says whether that leaves something to prove. Afterwards only the bound that favours the
    /// player may be proved, since a free move can only help them.
    ///
    /// On such a plateau, a player can often stall for 10¹⁵ steps or more at almost no risk. A margin
    /// for each of those steps would ruin the bound, and floats could not count them. Once the
    /// plateau is one node, only the steps off it count.
    pub(super) fn merge_plateaus(
        &mut self,
        values: &[IBig],
        tolerance: &UBig,
        budget: &mut Budget,
    ) -> Result<bool> {
        let plateaus = self.component.clusters(
            |a, b| (&values[a] - &values[b]).unsigned_abs() <= *tolerance,
            budget,
        )?;
        self.shared = Quotient::new(self.component, |_| true, &plateaus);
        Ok(self.shared.is_some())
    }

    /// Says whether it found a bound. If so, that is in `values`, and `policy` achieves it for the
    /// player whose guarantee it is. The states outside the component must hold their own bounds.
    pub(super) fn prove(
        &self,
        attempt: Attempt,
        values: &mut [IBig],
        policy: &mut [u32],
        budget: &mut Budget,
    ) -> Result<bool> {
        let component = self.component;
        let scaled = |(row, constant)| {
            self.precision
                .round_times(constant, component.row(row).total, attempt.side)
        };
        let endless = component.problem.endless.as_ref();
        let mut bound = Bound {
            component,
            side: attempt.side,
            constants: self.constants.iter().enumerate().map(scaled).collect(),
            endless: endless.map_or(IBig::ZERO, |value| {
                self.precision.round(value, attempt.side)
            }),
            work: component.work()
                + component.rows.len() as u64 * OVERHEAD * words(self.precision.bits),
            values,
        };
        let own;
        let quotient = match &self.shared {
            Some(shared) => shared,
            None => {
                own = self.commit(&mut bound, budget)?;
                let Some(own) = &own else { return Ok(false) };
                own
            }
        };
        // From the leader's worst, iteration is never drawn into the costly cycles.
        let gloomy = (self.costly && attempt.cold).then_some(component.problem.leader);
        let Some(best) = bound.refine(quotient, attempt, gloomy, budget)? else {
            return Ok(false);
        };
        for (state, row) in quotient.expand(component, &best).into_iter().enumerate() {
            if component.goal(state).guarantee() == attempt.side {
                policy[component.states[state]] = component.rows[row] as u32;
            }
        }
        Ok(true)
    }

    /// An end component can be merged only if one player makes all its choices. So this commits
    /// the player whose guarantee the bound is to one row in each such state. Any rows give a valid
    /// bound, and value iteration usually finds ones that give a close one.
    fn commit(&self, bound: &mut Bound, budget: &mut Budget) -> Result<Option<Quotient>> {
        let component = self.component;
        let apart = EndComponents {
            class: (0..component.len()).collect(),
            inside: self.idle.inside.clone(),
        };
        let Some(plain) = Quotient::new(component, |_| true, &apart) else {
            return Ok(None);
        };
        component
            .states
            .iter()
            .for_each(|&state| bound.values[state] = bound.endless.clone());
        let Scaled { rewards, shift, .. } = scale(&plain, &bound.excesses(&plain), None);
        let mut gains = vec![0.0; component.len()];
        plain
            .system
            .iterate(&rewards, &mut gains, 0.0, SCOUTING_SWEEPS, budget)?;
        bound.add(&plain, &gains, shift);

        let side = bound.side;
        let commits = |state| component.goal(state).guarantee() == side;
        let tolerance = largest(&gains) * 1e-12 + 4.0;
        let (mut optimal, mut content) = (
            vec![false; component.rows.len()],
            vec![false; component.len()],
        );
        let mut chosen = vec![0; component.len()];
        for (node, best) in plain
            .system
            .greedy(&rewards, &gains)
            .into_iter()
            .enumerate()
        {
            let worth = |row| plain.system.worth(row, &rewards, &gains);
            for row in plain.system.rows_of(node) {
                optimal[plain.origins[row].row] = (worth(row) - worth(best)).abs() <= tolerance;
            }
            let state = component.owner(plain.origins[best].row);
            chosen[state] = plain.origins[best].row;
            content[state] = -side.outwards() * gains[node] <= tolerance;
        }
        // Where endless play would be a loss, the committed rows must make progress.
        let progress =
            component.attract(commits, |row| component.way_out(row, optimal[row]), content);
        let circles = |state| component.rows_of(state).any(|row| self.idle.inside[row]);
        let only = |state| {
            (commits(state) && circles(state)).then(|| progress.via[state].unwrap_or(chosen[state]))
        };
        let only: Vec<Option<usize>> = (0..component.len()).map(only).collect();
        let usable = |row| only[component.owner(row)].is_none_or(|only| only == row);
        let merged =
            component.end_components(|row| usable(row) && self.idle.inside[row], budget)?;
        Ok(Quotient::new(component, usable, &merged))
    }
}

/// One bound while it is being found.
struct Bound<'a> {
    component: &'a Component<'a>,
    side: Side,
    /// Each row's constant, times its total.
    constants: Vec<IBig>,
    endless: IBig,
    /// The cost of one pass in integers.
    work: u64,
    values: &'a mut [IBig],
}

impl Bound<'_> {
    /// Corrects the values until they are proved, and then gives the best row of each node.
    fn refine(
        &mut self,
        quotient: &Quotient,
        attempt: Attempt,
        mut gloomy: Option<Goal>,
        budget: &mut Budget,
    ) -> Result<Option<Vec<usize>>> {
        let system = &quotient.system;
        let zeros = vec![0.0; system.len()];
        // The states of a node must start with one value, and they all get the same corrections.
        for node in 0..system.len() {
            let mut states = quotient
                .members
                .successors(node)
                .map(|s| self.component.states[s]);
            if let Some(first) = states.next() {
                states.for_each(|state| self.values[state] = self.values[first].clone());
            }
        }
        let mut error_bits = f64::INFINITY;
        loop {
            budget.spend(self.work)?;
            let excesses = self.excesses(quotient);
            let Scaled {
                rewards,
                shift,
                margin,
                error,
            } = scale(quotient, &excesses, Some((self.side, attempt.margin)));
            if error <= 0.75 * margin {
                let best = system.greedy(&rewards, &zeros);
                return Ok(self.is_proved(quotient, &excesses, &best).then_some(best));
            }
            let before = std::mem::replace(&mut error_bits, error.log2() + shift as f64);
            if error_bits > before - 2.0 {
                return Ok(None);
            }
            let start = gloomy
                .take()
                .map_or(0.0, |leader| -leader.sign() * error * system.len() as f64);
            let mut corrections = vec![start; system.len()];
            let leader = self.component.problem.leader;
            if !system.solve(
                &rewards,
                &mut corrections,
                margin / 2.0,
                leader,
                attempt.deadline,
                budget,
            )? {
                return Ok(None);
            }
            self.add(quotient, &corrections, shift);
        }
    }

    /// For each row of the quotient, by how much it is worth more than its state, times its total.
    fn excesses(&self, quotient: &Quotient) -> Vec<IBig> {
        let component = self.component;
        let excess = |origin: &super::quotient::Origin| {
            let own = &self.values[component.states[component.owner(origin.row)]];
            match origin.stays {
                true => &self.endless - own,
                false => {
                    drift(component.row(origin.row), self.values, own) + &self.constants[origin.row]
                }
            }
        };
        quotient.origins.iter().map(excess).collect()
    }

    /// The proof itself, which trusts no float.
    fn is_proved(&self, quotient: &Quotient, excesses: &[IBig], best: &[usize]) -> bool {
        let inwards = match self.side {
            Side::Lower => Sign::Positive,
            Side::Upper => Sign::Negative,
        };
        let holds = |row: usize| !excesses[row].is_zero() && excesses[row].sign() == inwards;
        best.iter().enumerate().all(|(node, &best)| {
            match quotient.system.goal(node).guarantee() == self.side {
                true => holds(best),
                false => quotient.system.rows_of(node).all(holds),
            }
        })
    }

    fn add(&mut self, quotient: &Quotient, corrections: &[f64], shift: usize) {
        for (node, &correction) in corrections.iter().enumerate() {
            let correction = from_float(correction, shift);
            for state in quotient.members.successors(node) {
                self.values[self.component.states[state]] += &correction;
            }
        }
    }
}

/// The rewards of the game that floats solve, in units of `2^shift`.
struct Scaled {
    rewards: Vec<f64>,
    shift: usize,
    margin: f64,
    /// The most by which a node's best reward differs from zero.
    error: f64,
}

/// Picks units in which floats can hold the error, even where the values have a thousand digits.
fn scale(quotient: &Quotient, excesses: &[IBig], margin: Option<(Side, usize)>) -> Scaled {
    let rows = || excesses.iter().zip(&quotient.origins);
    let lengths =
        rows().map(|(excess, origin)| excess.bit_len().saturating_sub(origin.leaving.bit_len()));
    let mut shift = lengths.fold(0, usize::max).saturating_sub(400);
    loop {
        let outwards = margin.map_or(0.0, |(side, margin)| {
            side.outwards() * power_of_two(margin as i64 - shift as i64)
        });
        let reward =
            |(excess, origin): (_, &Origin)| approximate(excess, &origin.leaving, shift) + outwards;
        let rewards: Vec<f64> = rows().map(reward).collect();
        let error = quotient.system.largest_best(&rewards);
        if shift == 0 || error > power_of_two(100) {
            return Scaled {
                rewards,
                shift,
                margin: outwards.abs(),
                error,
            };
        }
        shift = shift.saturating_sub(300);
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::analysis::Analysis;
    use super::super::problem::Role;
    use super::*;
    use crate::{DecisionProcess, Distribution};

    const STATES: usize = 12;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::with_cases(200) })]

        /// However coarse the plateaus are, merging them only helps the player.
        #[test]
        fn a_bound_on_merged_plateaus_holds(
            rows in vec(vec(vec((0..STATES, 1..9u8), 2..4), 2), STATES), maximise: bool, halvings in 2..12usize,
        ) {
            let goal = if maximise { Goal::Max } else { Goal::Min };
            let actions = |&state: &usize| {
                let next = |weights: &Vec<_>| ((), Distribution::weighted(weights.clone()).unwrap());
                rows[state].iter().filter(move |_| state > 1).map(next)
            };
            let process = DecisionProcess::explore(0..STATES, STATES, actions)?;
            let exact = process.reach(goal, |&state| state == 0)?.values().to_vec();
            let (precision, side, budget) = (Precision::new(6)?, goal.guarantee().opposite(), &mut Budget::default());
            let rounded: Vec<IBig> = exact.iter().map(|value| precision.round(&value.into(), side)).collect();
            let target = Vec::from_iter((0..STATES).map(|state| state == 0));
            let (problem, mut policy) = Analysis::for_reach(&process.choices, goal, &target, |_| Role::Linked);
            let components = problem.components();
            for index in (0..components.len()).filter(|&index| components.only_state(index).is_none()) {
                let component = Component::new(&problem, &components, index);
                let mut prover = Prover::new(&component, &|_| Fraction::zero(), precision, budget)?;
                let mut bound = rounded.clone();
                prop_assert!(prover.merge_plateaus(&rounded, &(UBig::ONE << (precision.bits - halvings)), budget)?);
                prop_assert!(prover.prove(Attempt::new(side, 8, false), &mut bound, &mut policy, budget)?);
                for (bound, value) in bound.iter().zip(&rounded) {
                    prop_assert_ne!(value.cmp(bound), goal.better());
                }
            }
        }
    }
}
