//! Fills the parameters into a board's rules, which gives exact probabilities, and checks that they work.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::RangeInclusive;

use num_traits::{One, Signed, Zero};

use oddsmith_dice::is_name;

use super::names::key;
use super::{Lists, Resolved, Table};
use crate::limits::{
    MAX_EFFECTS, MAX_EXPRESSIONS, MAX_LOST_TURNS, MAX_NAMED_ROLLS, MAX_TRIALS, MAX_WEIGHT_DIGITS,
};
use crate::markov::Distribution;
use crate::{
    BigRational, Board, Cell, Chance, Dice, Effect, Encounter, Error, Expression, Link, Result,
    Shape,
};

type Effects = Distribution<Effect>;

impl Board {
    /// Works out anew all that follows from the rules and parameters.
    pub(super) fn resolve(mut self) -> Result<Self> {
        let (resolved, tables) = Resolver::new(&self).run()?;
        self.resolved = resolved;
        self.tables.extend(tables);
        self.encounters.retain(|_, encounter| !encounter.is_plain());
        for (&cell, table) in &self.tables {
            self.ring.check(cell)?;
            let mut effects = table.effects.outcomes();
            effects.try_for_each(|&effect| self.check_effect(effect, Some(table)))?;
        }
        self.check_effects_end()?;
        let nothing = Distribution::certain(Effect::Nothing);
        self.tables.retain(|_, table| table.effects != nothing);
        Ok(self)
    }

    /// Checks an effect of a cell's `table`, or a penalty for doubles, which has none.
    pub(super) fn check_effect(&self, effect: Effect, table: Option<&Table>) -> Result<()> {
        let (offers, tests) = table.map_or((0, 0), |t| {
            (t.lists.offers.len(), t.lists.trial_chances.len())
        });
        let stray = || bad("an offer or a trial can only come from the cell's own encounter");
        match effect {
            Effect::GoTo(cell) | Effect::EndTurnAt(cell) => self.ring.check(cell).map(drop),
            Effect::LoseTurns(turns) => {
                Error::check("lost turns", turns.into(), MAX_LOST_TURNS.into())
            }
            Effect::Offer { index } if index as usize >= offers => Err(stray()),
            Effect::Trials { test, count } if test as usize >= tests || count == 0 => Err(stray()),
            _ => Ok(()),
        }
    }
}

struct Resolver<'a> {
    board: &'a Board,
    /// Many cells share their dice, which are worked out once for each set of values of their names.
    totals: HashMap<(&'a Expression, Vec<i64>), Distribution<i64>>,
    /// The names and totals of the [`Encounter::RollOnce`]s around the current encounter.
    rolled: Vec<(String, i64)>,
    /// The totals of dice that have been looked up in tables so far.
    rows: u64,
    /// The offers and trials of the current cell.
    lists: Lists,
}

impl<'a> Resolver<'a> {
    fn new(board: &'a Board) -> Self {
        Self {
            board,
            totals: HashMap::new(),
            rows: 0,
            rolled: Vec::new(),
            lists: Lists::default(),
        }
    }

    fn run(mut self) -> Result<(Resolved, BTreeMap<Cell, Table>)> {
        let board = self.board;
        let in_cell = |cell| {
            move |cause| Error::InCell {
                cell,
                name: board.name(cell).map(str::to_owned),
                cause: Box::new(cause),
            }
        };
        let mut resolved = Resolved {
            dice: board.dice.as_ref().map(|d| self.dice(d)).transpose()?,
            ..Resolved::default()
        };
        for (index, region) in board.regions.iter().enumerate() {
            if let Some(dice) = &region.dice {
                let dice = self.dice(dice).map_err(in_cell(Cell(region.first)))?;
                resolved.region_dice.insert(index, dice);
            }
        }
        for (index, link) in (0..).zip(&board.links) {
            let from = board.ring.check(link.from())?;
            let chance = self.link(link).map_err(|cause| Error::InLink {
                to: link.to(),
                cause: Box::new(cause),
            });
            resolved.link_chances.push(chance.map_err(in_cell(from))?);
            resolved.exits.entry(from).or_default().push(index);
        }
        let mut tables = BTreeMap::new();
        for (&cell, encounter) in &board.encounters {
            let effects = self.effects(board.ring.check(cell)?, encounter);
            let table = Table {
                effects: effects.map_err(in_cell(cell))?,
                lists: std::mem::take(&mut self.lists),
            };
            tables.insert(cell, table);
        }
        Ok((resolved, tables))
    }

    fn link(&mut self, link: &'a Link) -> Result<BigRational> {
        if self.board.ring.check(link.to())? == link.from() {
            return Err(bad("it must lead to another cell"));
        }
        link.test().map_or(Ok(One::one()), |test| self.chance(test))
    }

    fn effects(&mut self, cell: Cell, encounter: &'a Encounter) -> Result<Effects> {
        let effect = match encounter {
            Encounter::Effect(effect) => *effect,
            Encounter::MoveBy(steps) => match self.board.push(cell, *steps) {
                Some((landing, _)) if landing != cell => Effect::GoTo(landing),
                _ => Effect::Nothing,
            },
            Encounter::GoToNext(cells) => Effect::GoTo(self.next(cell, cells)?),
            Encounter::Offer(cells) => self.offer(cell, cells)?,
            Encounter::Trials { count, test } => return self.trials(cell, count, test),
            Encounter::RollOnce { name, dice, then } => {
                return self.roll_once(cell, key(name), dice, then);
            }
            Encounter::Test { test, pass, fail } => {
                let chance = self.chance(test)?;
                let rows = [(true, chance.clone()), (false, BigRational::one() - chance)];
                let (pass, fail) = (self.effects(cell, pass)?, self.effects(cell, fail)?);
                let follows = |&passed: &bool| if passed { &pass } else { &fail }.clone();
                return Ok(Distribution::new(rows)?.and_then(follows));
            }
            Encounter::ByChance(rows) => {
                let chosen = self.row_by_chance(rows.iter().map(|(chance, _)| chance))?;
                return self.mix(cell, &chosen, rows);
            }
            Encounter::ByRoll(dice, rows) => {
                let chosen = self.row_by_roll(dice, rows.iter().map(|(range, _)| range))?;
                return self.mix(cell, &chosen, rows);
            }
        };
        Ok(Distribution::certain(effect))
    }

    /// The effects of the `chosen` row, where `None` is no row.
    fn mix<K>(
        &mut self,
        cell: Cell,
        chosen: &Distribution<Option<usize>>,
        rows: &'a [(K, Encounter)],
    ) -> Result<Effects> {
        let rows = rows.iter().map(|(_, row)| self.effects(cell, row));
        let rows = rows.collect::<Result<Vec<_>>>()?;
        Ok(chosen.and_then(|row| match *row {
            Some(row) => rows[row].clone(),
            None => Distribution::certain(Effect::Nothing),
        }))
    }

    fn row_by_chance(
        &mut self,
        chances: impl Iterator<Item = &'a Chance>,
    ) -> Result<Distribution<Option<usize>>> {
        let (mut rows, mut sum) = (Vec::new(), BigRational::zero());
        for (row, chance) in chances.enumerate() {
            let chance = self.number(chance)?;
            let digits = (sum.denom().bits() + chance.denom().bits() + chance.numer().bits()) / 3;
            let what = "digits in a table's probabilities";
            Error::check(what, digits, MAX_WEIGHT_DIGITS as u64)?;
            sum += &chance;
            rows.push((Some(row), chance));
        }
        let left = BigRational::one() - &sum;
        if left.is_negative() {
            return Err(bad(format!("the probabilities sum to {sum}, more than 1")));
        }
        rows.push((None, left));
        Ok(Distribution::new(rows)?)
    }

    fn row_by_roll(
        &mut self,
        dice: &'a Expression,
        ranges: impl Iterator<Item = &'a RangeInclusive<i64>>,
    ) -> Result<Distribution<Option<usize>>> {
        let mut rows: Vec<_> = ranges.enumerate().collect();
        rows.sort_by_key(|(_, range)| range.start());
        if let Some((_, range)) = rows.iter().find(|(_, range)| range.is_empty()) {
            let (least, most) = (range.start(), range.end());
            return Err(bad(format!(
                "no roll is at least {least} and at most {most}"
            )));
        }
        if let Some(pair) = rows.windows(2).find(|p| p[0].1.end() >= p[1].1.start()) {
            let shared = pair[0].1.end().min(pair[1].1.end());
            return Err(bad(format!("two rows both cover a roll of {shared}")));
        }
        let row_of = |total: &i64| {
            let (row, range) = rows.get(rows.partition_point(|(_, range)| range.end() < total))?;
            range.contains(total).then_some(*row)
        };
        Ok(self.totals(dice)?.map(row_of))
    }

    fn next(&self, from: Cell, cells: &[Cell]) -> Result<Cell> {
        let region = self.board.region_at(from);
        let wraps = region.shape() == Shape::Ring;
        let is_ahead =
            |&&cell: &&Cell| region.contains(cell) && (cell > from || wraps && cell < from);
        // The cells behind come after all others, as they are only reached by going round.
        let next = cells
            .iter()
            .filter(is_ahead)
            .min_by_key(|&&c| (c < from, c));
        next.copied()
            .ok_or_else(|| bad("none of the cells to go on to lies ahead in its region"))
    }

    fn offer(&mut self, from: Cell, cells: &[Cell]) -> Result<Effect> {
        let cells = cells.iter().map(|&cell| self.board.ring.check(cell));
        let mut cells = cells.collect::<Result<BTreeSet<Cell>>>()?;
        cells.remove(&from);
        if cells.is_empty() {
            return Err(bad("an offer needs another cell to go to"));
        }
        let index = self.lists.offers.len() as u32;
        self.lists.offers.push(cells.into_iter().collect());
        Ok(Effect::Offer { index })
    }

    fn roll_once(
        &mut self,
        cell: Cell,
        name: String,
        dice: &'a Expression,
        then: &'a Encounter,
    ) -> Result<Effects> {
        if !is_name(&name) || self.value(&name).is_ok() {
            return Err(bad(format!(
                "{name:?} cannot name a roll: it must be one word that is not dice, and not in use"
            )));
        }
        Error::check(
            "named rolls",
            self.rolled.len() as u64 + 1,
            MAX_NAMED_ROLLS as u64,
        )?;
        let totals = self.totals(dice)?.clone();
        self.rows += totals.outcomes().len() as u64 * then.size();
        Error::check("effects", self.rows, MAX_EFFECTS as u64)?;
        totals.try_and_then(|&total| {
            self.rolled.push((name.clone(), total));
            let effects = self.effects(cell, then);
            self.rolled.pop();
            effects
        })
    }

    fn trials(&mut self, cell: Cell, count: &'a Expression, test: &'a Chance) -> Result<Effects> {
        let chance = self.chance(test)?;
        if chance.is_zero() && self.board.retreats(cell).next().is_none() {
            let named = |name: &str| Ok(format!("{name} = {}", self.value(name)?));
            let values = match test {
                Chance::Test(test) => test.parameters().map(named).collect::<Result<_>>()?,
                Chance::Fixed(_) => Vec::new(),
            };
            let test = test.to_string();
            return Err(Error::ImpossibleTrial { test, values });
        }
        let test = self.lists.trial_chances.len() as u32;
        self.lists.trial_chances.push(chance);
        self.lists
            .trial_totals
            .push(self.rolled.last().map(|&(_, total)| total));
        self.totals(count)?.try_and_then(|&count| {
            Error::check("trials on a cell", count.max(0) as u64, MAX_TRIALS.into())?;
            Ok(Distribution::certain(match count.max(0) as u32 {
                0 => Effect::Nothing,
                count => Effect::Trials { test, count },
            }))
        })
    }

    /// The value of a probability that stands alone, and so must lie between 0 and 1.
    fn chance(&mut self, chance: &'a Chance) -> Result<BigRational> {
        let value = self.number(chance)?;
        let digits = value.denom().bits() / 3;
        Error::check("digits in a probability", digits, MAX_WEIGHT_DIGITS as u64)?;
        if value.is_negative() || value.numer() > value.denom() {
            return Err(bad(format!("a probability is from 0 to 1, not {chance}")));
        }
        Ok(value)
    }

    fn number(&mut self, chance: &'a Chance) -> Result<BigRational> {
        let test = match chance {
            Chance::Fixed(value) => return Ok(value.clone()),
            Chance::Test(test) => test,
        };
        let totals = self.totals(test)?;
        if totals.outcomes().any(|total| !(0..=1).contains(total)) {
            return Err(bad(format!(
                "`{test}` is no test; a test is a comparison, such as 2d6 >= 8"
            )));
        }
        Ok(totals.chance_of(&1))
    }

    fn totals(&mut self, dice: &'a Expression) -> Result<&Distribution<i64>> {
        let entry = (dice, self.values_for(dice)?);
        if !self.totals.contains_key(&entry) {
            let what = "different dice and tests on a board";
            Error::check(what, self.totals.len() as u64 + 1, MAX_EXPRESSIONS as u64)?;
            let totals = dice.totals_with(|name| self.value(name).ok())?;
            self.totals.insert(entry.clone(), totals);
        }
        let totals = &self.totals[&entry];
        self.rows += totals.outcomes().len() as u64;
        Error::check("effects", self.rows, MAX_EFFECTS as u64)?;
        Ok(totals)
    }

    fn dice(&mut self, dice: &Expression) -> Result<Dice> {
        self.values_for(dice)?;
        Ok(dice.dice_with(|name| self.value(name).ok())?)
    }

    /// The value of a named roll or of a parameter.
    fn value(&self, name: &str) -> Result<i64> {
        let rolled = self.rolled.iter().find(|(known, _)| known == name);
        rolled.map_or_else(|| self.board.parameter(name), |&(_, total)| Ok(total))
    }

    /// The values of the names that `dice` uses.
    fn values_for(&self, dice: &Expression) -> Result<Vec<i64>> {
        dice.parameters().map(|name| self.value(name)).collect()
    }
}

fn bad(fault: impl Into<String>) -> Error {
    Error::BadRule(fault.into())
}
