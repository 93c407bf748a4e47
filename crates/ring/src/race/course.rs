//! One player's chain, in the whole numbers that the sums of a race are made from.

use std::collections::HashMap;

use num_integer::Integer;
use num_traits::{One, Zero};

use crate::markov::limits::MAX_TOTAL_DIGITS;
use crate::markov::num_bigint::BigUint;
use crate::markov::{Chain, Class, State};
use crate::{BigRational, Error, Result};

/// The states from which a player can still arrive. The first is the start.
pub(crate) struct Course {
    pub(super) rows: Vec<Row>,
    /// The states, in groups that can all reach one another, each in ascending order.
    pub(super) classes: Vec<Vec<usize>>,
    /// Every chance is a weight over this.
    pub(super) denominator: BigUint,
}

/// Where one turn leads from a state.
#[derive(Default)]
pub(super) struct Row {
    pub(super) onwards: Vec<(usize, BigUint)>,
    pub(super) arrives: BigUint,
    /// To the states from which no target can be reached.
    pub(super) gets_stuck: BigUint,
}

/// The weight on each state after one more turn, and the weights that leave the course in it.
pub(super) struct Turn {
    pub(super) weights: Vec<BigUint>,
    pub(super) arrived: BigUint,
    pub(super) stuck: BigUint,
}

impl Course {
    /// The course from the first state of a chain that stays on its targets.
    pub(crate) fn new<S: State>(chain: &Chain<S>, is_target: impl Fn(&S) -> bool) -> Result<Self> {
        let indices: HashMap<&S, usize> = chain.states().zip(0..).collect();
        let rows = chain.states().filter_map(|state| chain.next(state));
        let rows: Vec<Vec<(usize, BigRational)>> = rows
            .map(|row| row.iter().map(|(next, p)| (indices[next], p)).collect())
            .collect();
        let targets: Vec<bool> = chain.states().map(is_target).collect();
        let hopeful = can_reach(&rows, &targets);
        if targets[0] || !hopeful[0] {
            return Ok(Self::decided(targets[0]));
        }

        let kept: Vec<usize> = (0..rows.len())
            .filter(|&s| hopeful[s] && !targets[s])
            .collect();
        let steps: u64 = kept.iter().map(|&state| rows[state].len() as u64).sum();
        let mut denominator = BigUint::one();
        for (_, chance) in kept.iter().flat_map(|&state| &rows[state]) {
            if !denominator.is_multiple_of(chance.denom().magnitude()) {
                denominator = denominator.lcm(chance.denom().magnitude());
                let what = "digits in the chances of a race";
                Error::check(
                    what,
                    steps * denominator.bits() / 3,
                    MAX_TOTAL_DIGITS as u64,
                )?;
            }
        }
        let whole_row = |&state: &usize| {
            let mut row = Row::default();
            for (next, chance) in &rows[state] {
                let weight =
                    chance.numer().magnitude() * (&denominator / chance.denom().magnitude());
                match kept.binary_search(next) {
                    Ok(next) => row.onwards.push((next, weight)),
                    Err(_) if targets[*next] => row.arrives += weight,
                    Err(_) => row.gets_stuck += weight,
                }
            }
            row
        };
        let rows = kept.iter().map(whole_row).collect();
        let kept_class = |class: Class<S>| {
            let states = class.states.into_iter();
            states
                .map(|state| kept.binary_search(&indices[state]).ok())
                .collect()
        };
        let classes = chain.classes().into_iter().filter_map(kept_class).collect();
        Ok(Self {
            rows,
            classes,
            denominator,
        })
    }

    /// The course on which a player is sure to arrive at once, or sure never to.
    fn decided(arrives: bool) -> Self {
        let row = Row {
            onwards: Vec::new(),
            arrives: arrives.into(),
            gets_stuck: (!arrives).into(),
        };
        Self {
            rows: vec![row],
            classes: vec![vec![0]],
            denominator: BigUint::one(),
        }
    }

    /// The weights before the first turn, with `whole` on the start.
    pub(super) fn start(&self, whole: BigUint) -> Vec<BigUint> {
        let mut weights = vec![BigUint::zero(); self.rows.len()];
        weights[0] = whole;
        weights
    }

    /// Plays one turn, which multiplies the total weight by the denominator.
    pub(super) fn turn(&self, weights: &[BigUint]) -> Turn {
        let mut turn = Turn {
            weights: self.start(BigUint::zero()),
            arrived: BigUint::zero(),
            stuck: BigUint::zero(),
        };
        for (row, weight) in self.rows.iter().zip(weights).filter(|(_, w)| !w.is_zero()) {
            turn.arrived += weight * &row.arrives;
            turn.stuck += weight * &row.gets_stuck;
            for (next, share) in &row.onwards {
                turn.weights[*next] += weight * share;
            }
        }
        turn
    }

    /// The steps with a chance above zero, with one for each state's way out.
    pub(super) fn steps(&self) -> u64 {
        self.rows
            .iter()
            .map(|row| row.onwards.len() as u64 + 1)
            .sum()
    }
}

fn can_reach(rows: &[Vec<(usize, BigRational)>], targets: &[bool]) -> Vec<bool> {
    let mut sources = vec![Vec::new(); rows.len()];
    for (state, row) in rows.iter().enumerate() {
        row.iter().for_each(|&(next, _)| sources[next].push(state));
    }
    let mut reaches = targets.to_vec();
    let mut pending: Vec<usize> = (0..rows.len()).filter(|&state| targets[state]).collect();
    while let Some(state) = pending.pop() {
        let sources = sources[state].iter().copied();
        pending.extend(sources.filter(|&source| !std::mem::replace(&mut reaches[source], true)));
    }
    reaches
}
