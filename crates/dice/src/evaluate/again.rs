//! Re-rolls and explosions.
//!
//! A re-roll or `!!` only changes what a die shows. With `!` the pool grows: n dice end as n dice on
//! faces that do not explode, and a negative binomial number of dice on faces that do.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Run;
use super::interval::Interval;
use super::law::{Law, Mixture, Share};
use super::shape::{Batch, Cases, Shape, check_cases, combinations};
use crate::DiceError;
use crate::budget::{OVERHEAD, Pace, check, product_work};
use crate::counts::{Counts, Size, bits};
use crate::exact::integer::IBig;
use crate::limits::{MAX_EXPRESSION_DICE, MAX_EXPRESSION_FACES};
use crate::operator::{Again, AgainKind, Condition, Operator, Relation};

type Result<T> = std::result::Result<T, DiceError>;

/// The faces on which one kind of die is rolled again.
struct Trigger(Vec<Condition>);

impl Trigger {
    fn new(again: &Again, fresh: &Law) -> Result<Self> {
        let explodes = matches!(again.kind, AgainKind::Explode | AgainKind::Compound(_));
        if explodes && fresh.rest.is_some() {
            return Err(DiceError::Unsupported(
                "dice that explode without a limit cannot explode again",
            ));
        }
        Ok(Self(match again.triggers.is_empty() {
            true => vec![Condition(Relation::Equal, fresh.range().high)],
            false => again.triggers.clone(),
        }))
    }

    fn holds(&self, face: i64) -> bool {
        self.0.iter().any(|condition| condition.holds(face))
    }

    /// The faces that stay, and those that are rolled again.
    fn split(&self, faces: &Counts) -> (Counts, Counts) {
        (
            faces.filter(|face| !self.holds(face)),
            faces.filter(|face| self.holds(face)),
        )
    }
}

impl Run<'_> {
    pub(super) fn again(&mut self, shape: Shape, again: &Again) -> Result<Cases<Shape>> {
        let alone = |shape| Ok(vec![(Share::ALL, shape)]);
        match shape {
            Shape::Unknown => alone(shape),
            Shape::Merge(parts) => {
                let lists = parts
                    .into_iter()
                    .map(|part| self.again(part, again))
                    .collect::<Result<_>>()?;
                let cases = combinations(lists, self.budget)?;
                Ok(cases
                    .into_iter()
                    .map(|(share, shapes)| (share, Shape::Merge(shapes)))
                    .collect())
            }
            Shape::Dice(batch) if again.kind != AgainKind::Explode => {
                let fresh = Rc::new(self.redrawn(&batch.fresh, &batch.fresh, again)?);
                let shows = match Rc::ptr_eq(&batch.shows, &batch.fresh) {
                    true => fresh.clone(),
                    false => Rc::new(self.redrawn(&batch.shows, &batch.fresh, again)?),
                };
                alone(Shape::Dice(Batch {
                    shows,
                    fresh,
                    ..batch
                }))
            }
            Shape::Dice(batch) if Rc::ptr_eq(&batch.shows, &batch.fresh) => {
                self.exploding(&batch, again)
            }
            _ => self.again_by_hand(&shape, again),
        }
    }

    /// Kept dice are no longer independent, so rolling them again means going through their hands.
    fn again_by_hand(&mut self, shape: &Shape, again: &Again) -> Result<Cases<Shape>> {
        let mut kinds = Vec::new();
        kinds_of_dice(shape, &mut kinds);
        let die = match &kinds[..] {
            [] => return Ok(vec![(Share::ALL, shape.clone())]),
            [die] => die,
            _ => {
                return Err(DiceError::Unsupported(
                    "kept dice of different kinds cannot be rolled again; write the re-roll first",
                ));
            }
        };
        let trigger = Trigger::new(again, die)?;
        let fresh = match again.kind {
            AgainKind::Explode => die.clone(),
            _ => Rc::new(self.redrawn(die, die, again)?),
        };
        let mut results: BTreeMap<i64, Rc<Law>> = BTreeMap::new();
        let mut cases = Vec::new();
        for (share, hand) in self.hands_of(shape)? {
            let Some(hand) = hand else {
                cases.push((share, Shape::Unknown));
                continue;
            };
            self.budget.spend(2.0 * OVERHEAD * hand.len() as f64)?;
            let mut batches = Vec::new();
            for set in hand.chunk_by(i64::eq) {
                let (face, mut batch) = (set[0], Batch::showing(set.len(), set[0]));
                if again.kind != AgainKind::Explode && trigger.holds(face) {
                    if let std::collections::btree_map::Entry::Vacant(entry) = results.entry(face) {
                        entry.insert(Rc::new(self.redrawn(&batch.shows, die, again)?));
                    }
                    batch.shows = results[&face].clone();
                }
                batches.push(Shape::Dice(Batch {
                    fresh: fresh.clone(),
                    ..batch
                }));
            }
            if again.kind == AgainKind::Explode {
                let extra = Batch::new(
                    hand.iter().filter(|&&face| trigger.holds(face)).count(),
                    die.clone(),
                );
                let with_hand = |(own, extra)| {
                    (
                        share.times(&own),
                        Shape::Merge([&batches[..], &[extra]].concat()),
                    )
                };
                cases.extend(self.exploding(&extra, again)?.into_iter().map(with_hand));
            } else {
                cases.push((share, Shape::Merge(batches)));
            }
            check_cases(cases.len())?;
        }
        Ok(cases)
    }

    /// What a die ends up showing that now `shows` this, and shows `fresh` when it is rolled again.
    fn redrawn(&mut self, shows: &Law, fresh: &Law, again: &Again) -> Result<Law> {
        let trigger = Trigger::new(again, fresh)?;
        self.budget.spend(4.0 * (shows.work() + fresh.work()))?;
        let replacement = match again.kind {
            AgainKind::Compound(limit) => {
                return self.compounded(&shows.known, &fresh.known, &trigger, limit);
            }
            AgainKind::Reroll => self
                .staying(fresh, &trigger)
                .accepted()
                .ok_or(DiceError::EndlessReroll)?,
            _ => fresh.clone(),
        };
        let staying = self.staying(shows, &trigger);
        let triggered = staying
            .iter()
            .fold(shows.ways.clone(), |ways, (_, stay)| ways - stay);
        let mut mixture = Mixture::new();
        mixture.add(&Share::ALL, (staying.iter(), &staying.ways), self.budget)?;
        if !triggered.is_zero() {
            mixture.add(
                &Share::new(&triggered, &shows.ways),
                (replacement.iter(), &replacement.ways),
                self.budget,
            )?;
        }
        let law = Law::from(mixture);
        self.budget
            .spend(Size::of(&law.known).fractions_work() / 4.0)?;
        Ok(law.reduced())
    }

    /// The die without the rolls that meet the trigger.
    fn staying(&mut self, die: &Law, trigger: &Trigger) -> Law {
        let mut law = Law {
            known: trigger.split(&die.known).0,
            rest: None,
            ways: die.ways.clone(),
        };
        if let Some((range, ways)) = &die.rest {
            let verdicts: Vec<_> = trigger
                .0
                .iter()
                .map(|&condition| range.meets(condition))
                .collect();
            if !verdicts.contains(&Some(true)) {
                let is_decided = !verdicts.contains(&None);
                self.may_settle |= !is_decided;
                let range = if is_decided { *range } else { Interval::ANY };
                law.rest = Some((range, ways.clone()));
            }
        }
        law
    }

    /// The total of a die whose extra rolls add to it.
    fn compounded(
        &mut self,
        shows: &Counts,
        fresh: &Counts,
        trigger: &Trigger,
        limit: Option<usize>,
    ) -> Result<Law> {
        let ((ending, exploding), (first_ending, mut chain)) =
            (trigger.split(fresh), trigger.split(shows));
        let sides = fresh.all_ways();
        if chain.is_empty() {
            return Ok(shows.clone().into());
        }
        let extra_rolls = match limit {
            Some(limit) => limit,
            None if ending.is_empty() => return Err(DiceError::EndlessReroll),
            None => {
                (self.precision as f64 / (bits(&sides) - bits(&exploding.all_ways())).max(1e-6))
                    .ceil() as usize
            }
        };
        DiceError::check("extra rolls", extra_rolls, MAX_EXPRESSION_DICE)?;
        let size = Size::of(fresh);
        let after = Size {
            totals: size.totals * (extra_rolls + 1) as f64,
            ..size.pool(extra_rolls + 1, extra_rolls + 1)
        };
        check("faces", after.totals, MAX_EXPRESSION_FACES)?;
        let work = product_work(after.checked()?.bits, after.bits / 8.0);

        // Rolls that are not made count with all their ways, to keep one denominator.
        let mut scale = sides.pow(extra_rolls);
        let mut law = Law::new([], shows.all_ways() * &scale);
        let mut ended: Vec<_> = first_ending
            .iter()
            .map(|(total, ways)| (total, ways * &scale))
            .collect();
        let mut pace = Pace::new(extra_rolls, self.budget);
        for _ in 0..extra_rolls {
            self.budget.spend(chain.len() as f64 * size.totals * work)?;
            scale /= &sides;
            for (total, ways) in chain.pair_with(&ending, |a, b| a + b) {
                ended.push((total, ways * &scale));
            }
            chain = chain.pair_with(&exploding, |a, b| a + b);
            pace.end_round(self.budget)?;
        }
        law.known.extend(ended);
        if limit.is_some() || chain.is_empty() {
            law.known.extend(chain);
            return Ok(law);
        }
        let [chain, exploding, ending] = [chain, exploding, ending].map(Law::from);
        let further = exploding
            .range()
            .join(Operator::Multiply, Interval::at_least(0))?;
        let range = chain
            .range()
            .join(Operator::Add, further)?
            .join(Operator::Add, ending.range())?;
        law.add([(range, chain.ways)]);
        Ok(law)
    }

    /// A case for each number of extra dice, and a last one for that many or more.
    fn exploding(&mut self, batch: &Batch, again: &Again) -> Result<Cases<Shape>> {
        let die = &batch.fresh;
        let (ending, exploding) = Trigger::new(again, die)?.split(&die.known);
        if ending.is_empty() {
            return Err(DiceError::EndlessReroll);
        }
        if exploding.is_empty() || batch.count == 0 && !batch.has_more {
            return Ok(vec![(Share::ALL, Shape::Dice(batch.clone()))]);
        }
        self.budget.spend(2.0 * die.work())?;
        let [ending, exploding] = [ending, exploding].map(|faces| Rc::new(Law::from(faces)));
        let ending_dice = Batch {
            has_more: batch.has_more,
            ..Batch::new(batch.count, ending.clone())
        };
        let shape = |extra: usize, has_more: bool| {
            let extra = Batch {
                has_more,
                ..Batch::new(extra, exploding.clone())
            };
            Shape::Merge(vec![Shape::Dice(ending_dice.clone()), Shape::Dice(extra)])
        };
        if batch.has_more {
            return Ok(vec![(Share::ALL, shape(0, true))]);
        }
        let expected = batch.count as f64 * (bits(&exploding.ways) - bits(&ending.ways)).exp2();
        check("extra rolls", expected, MAX_EXPRESSION_DICE)?;
        let mut share = Share {
            ways: ending.ways.pow(batch.count),
            of: die.ways.pow(batch.count),
        };
        let (mut left, mut cases) = (share.of.clone(), Vec::new());
        while (&left << self.precision) > share.of {
            let extra = cases.len();
            DiceError::check("extra rolls", extra, MAX_EXPRESSION_DICE)?;
            self.budget
                .spend(20.0 * product_work(bits(&share.of), bits(&die.ways)))?;
            cases.push((share.clone(), shape(extra, false)));
            left = (left - &share.ways) * &die.ways;
            let ways: IBig = share.ways * &exploding.ways * (batch.count + extra) / (extra + 1);
            share = Share {
                ways,
                of: share.of * &die.ways,
            };
        }
        cases.push((
            Share {
                ways: left,
                of: share.of,
            },
            shape(cases.len(), true),
        ));
        Ok(cases)
    }
}

fn kinds_of_dice(shape: &Shape, kinds: &mut Vec<Rc<Law>>) {
    match shape {
        Shape::Dice(batch) if !kinds.contains(&batch.fresh) => kinds.push(batch.fresh.clone()),
        Shape::Select(inner, ..) => kinds_of_dice(inner, kinds),
        Shape::Merge(parts) => parts.iter().for_each(|part| kinds_of_dice(part, kinds)),
        _ => {}
    }
}
