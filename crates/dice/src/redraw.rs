//! Re-rolls and explosions. Both replace some faces of a die by a new draw.

use crate::budget::{Budget, check};
use crate::counts::{Counts, Size};
use crate::limits::MAX_EXPRESSION_FACES;
use crate::notation::tree::Again;
use crate::operator::{Condition, Relation};
use crate::{DiceError, Distribution};

pub(crate) struct Redraw {
    pub(crate) trigger: Condition,
    /// What a die ends up showing if it meets the trigger.
    pub(crate) replacement: Distribution<i64>,
}

impl Redraw {
    pub(crate) fn new(
        again: Again,
        die: &Distribution<i64>,
        budget: &mut Budget,
    ) -> Result<Self, DiceError> {
        let faces = Counts::from(die);
        let size = Size::of(&faces);
        let (copies, draws) = match again {
            Again::While(_) => (1, 1),
            Again::Once(_) => (1, 2),
            Again::Explode(times) => (times + 1, times + 1),
        };
        let after = Size {
            totals: size.totals * copies as f64,
            ..size.pool(draws, copies)
        };
        pay_for_die(after, budget)?;
        let (trigger, replacement) = match again {
            Again::While(trigger) => {
                let others = die.given(|&face| !trigger.holds(face));
                (trigger, others.ok_or(DiceError::EndlessReroll)?)
            }
            Again::Once(trigger) => (trigger, die.clone()),
            Again::Explode(times) => (
                Condition(Relation::Equal, size.high),
                exploded(&faces, size.high, times),
            ),
        };
        Ok(Self {
            trigger,
            replacement,
        })
    }

    /// The die with the new draw built in.
    pub(crate) fn apply(&self, die: &Distribution<i64>) -> Distribution<i64> {
        let Some(others) = die.given(|&face| !self.trigger.holds(face)) else {
            return self.replacement.clone();
        };
        let is_triggered = die.map(|&face| self.trigger.holds(face));
        is_triggered.and_then(|&again| if again { &self.replacement } else { &others }.clone())
    }
}

/// Checks a die of this size against the limits, before it is made.
pub(crate) fn pay_for_die(size: Size, budget: &mut Budget) -> Result<(), DiceError> {
    check("faces", size.totals, MAX_EXPRESSION_FACES)?;
    budget.spend(2.0 * size.checked()?.fractions_work())
}

/// The total of a die that has shown its `highest` face, with up to `times` extra rolls.
fn exploded(die: &Counts, highest: i64, times: usize) -> Distribution<i64> {
    if times == 0 {
        return Distribution::certain(highest);
    }
    let (all, again) = (die.all_ways(), die.ways(highest));
    let ending_with = |roll: usize| {
        // Rolls that are not made count with all their ways, to keep one denominator.
        let scale = again.pow(roll as u32 - 1) * all.pow((times - roll) as u32);
        let last = die
            .iter()
            .filter(move |&(face, _)| face != highest || roll == times);
        last.map(move |(face, ways)| (roll as i64 * highest + face, ways * &scale))
    };
    (1..=times)
        .flat_map(ending_with)
        .collect::<Counts>()
        .into_distribution()
}
