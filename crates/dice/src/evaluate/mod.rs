//! Computes the distribution of a checked term.
//!
//! Arithmetic on independent rolls combines their distributions. A name is evaluated by going
//! through its values, and what does not depend on all of the names in force is remembered. A pool
//! is first resolved into cases with fixed numbers of dice (`shape`), which are then queried
//! (`query` and `passes`).
//!
//! Explosions are followed until the probability left over is below 2⁻ᵖ, for a precision p. The
//! remaining rolls get an [`Interval`] of values, which is often enough to decide a comparison.

mod again;
mod forecast;
mod growth;
mod interval;
mod joint;
mod law;
mod layout;
mod passes;
mod query;
mod shape;

use std::rc::Rc;

use interval::Interval;
pub(crate) use law::Law;
use law::{Mixture, Share};

use crate::budget::{Budget, OVERHEAD, Pace};
use crate::check::{Form, Slot, Term};
use crate::error::At;
use crate::limits::MAX_TOTALS;
use crate::operator::Operator;
use crate::pool::FastMap;
use crate::{DiceError, ExpressionError};

type Result<T> = std::result::Result<T, ExpressionError>;

/// The work of one operation on known numbers.
const ARITHMETIC_WORK: f64 = 15.0;

/// One evaluation, at one precision.
pub(crate) struct Run<'a> {
    budget: &'a mut Budget,
    precision: usize,
    /// Whether something stayed undecided that a higher precision might decide.
    pub(crate) may_settle: bool,
    /// The value of each name. A name for a pool has a number that is different for each hand.
    values: Vec<Interval>,
    /// The faces of each named pool, in descending order.
    hands: Vec<Option<Vec<i64>>>,
    /// The names that are being gone through, from the outermost.
    in_force: Vec<Slot>,
    remembered: FastMap<(*const Term, Vec<Interval>), Rc<Law>>,
    remembered_totals: usize,
    hands_so_far: i64,
    /// The choices of a player: which option is taken at each `pick`, and how many there are.
    pub(crate) choices: Vec<(usize, usize)>,
    pub(crate) choices_made: usize,
}

impl<'a> Run<'a> {
    /// `values` has a place for each name, and the values of the parameters in theirs.
    pub(crate) fn new(values: &[i64], precision: usize, budget: &'a mut Budget) -> Self {
        Self {
            budget,
            precision,
            may_settle: false,
            values: values.iter().copied().map(Interval::point).collect(),
            hands: vec![None; values.len()],
            in_force: Vec::new(),
            remembered: FastMap::default(),
            remembered_totals: 0,
            hands_so_far: 0,
            choices: Vec::new(),
            choices_made: 0,
        }
    }

    pub(crate) fn set_hand(&mut self, slot: Slot, faces: Vec<i64>) {
        self.hands_so_far += 1;
        self.values[slot] = Interval::point(self.hands_so_far);
        self.hands[slot] = Some(faces);
    }

    pub(crate) fn law(&mut self, term: &Term) -> Result<Rc<Law>> {
        if term.is_arithmetic {
            return Ok(Rc::new(Law::certain(self.value(term)?)));
        }
        if term.picks || self.in_force.iter().all(|&slot| term.mentions(slot)) {
            return self.compute(term);
        }
        self.budget.spend(OVERHEAD).at(&term.place)?;
        let key = (
            std::ptr::from_ref(term),
            term.uses.iter().map(|&slot| self.values[slot]).collect(),
        );
        if let Some(law) = self.remembered.get(&key) {
            return Ok(law.clone());
        }
        let law = self.compute(term)?;
        // An entry takes about as much memory as four short totals.
        self.remembered_totals += 4 + (law.work() / OVERHEAD * 1.5) as usize;
        if self.remembered_totals > MAX_TOTALS {
            self.remembered.clear();
            self.remembered_totals = 0;
        }
        self.remembered.insert(key, law.clone());
        Ok(law)
    }

    fn compute(&mut self, term: &Term) -> Result<Rc<Law>> {
        let parts = &term.parts[..];
        match &term.form {
            Form::Die(die) => shape::faces_of(die, self.budget)
                .map(|faces| Rc::new(Law::from(faces)))
                .at(&term.place),
            Form::Negate => self.mapped(&parts[0], Interval::negated),
            Form::Abs => self.mapped(&parts[0], Interval::abs),
            &Form::Fold(operator) => self.fold(operator, term),
            Form::If | Form::Require => self.branches(term),
            Form::Query(_) => self.query(term),
            &Form::Let(slot) => self.each_value(slot, term),
            Form::Joint { pools, results } => self.each_result(pools, results, term),
            &Form::Hand(slot) => self.each_hand(slot, term),
            Form::Given => self.given(term),
            Form::Pick | Form::PickDie => self.picked(term),
            _ => unreachable!("a name or a number is arithmetic, and the checker sums a pool"),
        }
    }

    /// The value of a term that is only arithmetic.
    fn value(&mut self, term: &Term) -> Result<Interval> {
        let parts = &term.parts[..];
        self.budget.spend(ARITHMETIC_WORK).at(&term.place)?;
        Ok(match term.form {
            Form::Number(number) => Interval::point(number),
            Form::Name(slot) => self.values[slot],
            Form::Negate => self.value(&parts[0])?.negated(),
            Form::Abs => self.value(&parts[0])?.abs(),
            Form::Fold(operator) => {
                let mut value = self.value(&parts[0])?;
                for part in &parts[1..] {
                    if operator
                        .short_circuit()
                        .is_some_and(|last| value.value() == Some(last))
                    {
                        break;
                    }
                    value = value.join(operator, self.value(part)?).at(&term.place)?;
                    self.may_settle |= value.is_undecided();
                }
                value
            }
            _ => {
                for branch in parts.chunks_exact(2) {
                    match self.value(&branch[0])?.value() {
                        Some(0) => {}
                        Some(_) => return self.value(&branch[1]),
                        None => return Ok(Interval::ANY),
                    }
                }
                self.value(&parts[parts.len() - 1])?
            }
        })
    }

    fn mapped(&mut self, inner: &Term, f: fn(Interval) -> Interval) -> Result<Rc<Law>> {
        let law = self.law(inner)?;
        self.budget.spend(law.work()).at(&inner.place)?;
        Ok(Rc::new(law.map(f)))
    }

    fn fold(&mut self, operator: Operator, term: &Term) -> Result<Rc<Law>> {
        let mut law = self.law(&term.parts[0])?;
        for part in &term.parts[1..] {
            if operator
                .short_circuit()
                .is_some_and(|last| law.range().value() == Some(last))
            {
                break;
            }
            let other = self.law(part)?;
            law = Rc::new(law.join(operator, &other, self.budget).at(&term.place)?);
            self.may_settle |= law.rest.as_ref().is_some_and(|rest| rest.0.is_undecided());
        }
        Ok(law)
    }

    /// An `if`, or a `Require`, which is one without an `else`. A branch that cannot be reached is
    /// not evaluated.
    fn branches(&mut self, term: &Term) -> Result<Rc<Law>> {
        let (mut reached, mut cases) = (Share::ALL, Vec::new());
        let mut branches = term.parts.chunks_exact(2);
        for branch in branches.by_ref() {
            let condition = self.law(&branch[0])?;
            let share = |ways: &_| reached.times(&Share::new(ways, &condition.ways));
            if let Some((_, ways)) = &condition.rest {
                cases.push((share(ways), Rc::new(Law::certain(Interval::ANY))));
            }
            if !condition.known.ways(1).is_zero() {
                cases.push((share(condition.known.ways(1)), self.law(&branch[1])?));
            }
            reached = share(condition.known.ways(0));
            if reached.ways.is_zero() {
                return self.mix(cases, term, |_, law| Ok(law));
            }
        }
        let otherwise = match branches.remainder() {
            [otherwise] => self.law(otherwise)?,
            _ => Rc::new(Law::rejected()),
        };
        cases.push((reached, otherwise));
        self.mix(cases, term, |_, law| Ok(law))
    }

    /// The mixture of the distributions that `law_of` gives for some cases, whose shares sum to 1.
    fn mix<T>(
        &mut self,
        mut cases: Vec<(Share, T)>,
        term: &Term,
        mut law_of: impl FnMut(&mut Self, T) -> Result<Rc<Law>>,
    ) -> Result<Rc<Law>> {
        if cases.len() == 1 {
            return law_of(self, cases.remove(0).1);
        }
        let (mut mixture, mut pace) = (Mixture::new(), Pace::new(cases.len(), self.budget));
        for (share, case) in cases {
            let law = law_of(self, case)?;
            let added = mixture.add(&share, (law.iter(), &law.ways), self.budget);
            added
                .and_then(|()| pace.end_round(self.budget))
                .at(&term.place)?;
        }
        Ok(Rc::new(mixture.into()))
    }

    /// The body of `term`, for each case of the names `slots`, which `bind` sets.
    fn body<T>(
        &mut self,
        slots: &[Slot],
        cases: Vec<(Share, T)>,
        term: &Term,
        bind: impl Fn(&mut Self, T) -> bool,
    ) -> Result<Rc<Law>> {
        let outer = self.in_force.len();
        self.in_force.extend(slots);
        let law = self.mix(cases, term, |run, case| match bind(run, case) {
            true => run.law(&term.parts[term.parts.len() - 1]),
            false => Ok(Rc::new(Law::certain(Interval::ANY))),
        });
        self.in_force.truncate(outer);
        law
    }

    fn each_value(&mut self, slot: Slot, term: &Term) -> Result<Rc<Law>> {
        let law = self.law(&term.parts[0])?;
        let cases = law
            .iter()
            .map(|(value, ways)| (Share::new(ways, &law.ways), value));
        self.body(&[slot], cases.collect(), term, |run, value| {
            run.values[slot] = value;
            true
        })
    }

    fn each_result(&mut self, pools: &[Slot], results: &[Slot], term: &Term) -> Result<Rc<Law>> {
        let Mixture { entries, ways: all } = self.answers(pools, term)?;
        let cases = entries
            .into_iter()
            .map(|(values, ways)| (Share::new(&ways, &all), values));
        self.body(results, cases.collect(), term, |run, values| {
            results
                .iter()
                .zip(values)
                .for_each(|(&slot, value)| run.values[slot] = value);
            true
        })
    }

    fn each_hand(&mut self, slot: Slot, term: &Term) -> Result<Rc<Law>> {
        let mut cases = Vec::new();
        for (share, shape) in self.shapes(&term.parts[0])? {
            let hands = self.hands_of(&shape).at(&term.parts[0].place)?;
            cases.extend(
                hands
                    .into_iter()
                    .map(|(own, hand)| (share.times(&own), hand)),
            );
            shape::check_cases(cases.len()).at(&term.parts[0].place)?;
        }
        self.body(&[slot], cases, term, |run, hand| {
            hand.map(|hand| run.set_hand(slot, hand)).is_some()
        })
    }

    fn given(&mut self, term: &Term) -> Result<Rc<Law>> {
        let law = self.law(&term.parts[0])?;
        self.budget.spend(2.0 * law.work()).at(&term.place)?;
        // An undecided condition makes the rest `ANY`, so any narrower rest was accepted.
        law.accepted()
            .map(Rc::new)
            .ok_or_else(|| DiceError::NeverHolds.at(&term.place))
    }

    fn picked(&mut self, term: &Term) -> Result<Rc<Law>> {
        if term.form == Form::Pick {
            let choice = self.choose(term.parts.len());
            return self.law(&term.parts[choice]);
        }
        let mut faces = self.known_hand(&term.parts[0])?.unwrap_or_default();
        faces.dedup();
        if faces.is_empty() {
            return Err(DiceError::NothingToPick.at(&term.place));
        }
        let choice = self.choose(faces.len());
        Ok(Rc::new(Law::certain(Interval::point(faces[choice]))))
    }

    /// The next of the given choices, or else the first option.
    fn choose(&mut self, options: usize) -> usize {
        if self.choices_made == self.choices.len() {
            self.choices.push((0, options));
        }
        self.choices_made += 1;
        self.choices[self.choices_made - 1].0
    }
}
