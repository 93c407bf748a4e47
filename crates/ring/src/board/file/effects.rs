//! The keys that say what landing on a cell does.

use serde::Deserialize;
use toml::{Table, Value};

use super::keys::read;
use super::values::{Count, Flag, Integer, Parsed, cell, cells, fault, one_or_many};
use crate::limits::MAX_EFFECTS;
use crate::{Board, Chance, Effect, Encounter, Error, Expression, Result};

#[derive(Deserialize)]
struct EffectKeys {
    go_to: Option<Value>,
    #[serde(default)]
    ends_turn: Flag,
    lose_turns: Option<Count>,
    #[serde(default)]
    roll_again: Flag,
    move_by: Option<Integer>,
    #[serde(default)]
    move_again: Flag,
    go_to_next: Option<Value>,
    offer: Option<Value>,
    hold_until: Option<Count>,
    trial: Option<Parsed<Chance>>,
    times: Option<Parsed<Expression>>,
    test: Option<Parsed<Chance>>,
    pass: Option<Table>,
    fail: Option<Table>,
    by_chance: Option<Vec<Table>>,
    roll: Option<Parsed<Expression>>,
    by_roll: Option<Vec<Table>>,
}

#[derive(Deserialize)]
struct ChanceRow {
    chance: Option<Parsed<Chance>>,
    #[serde(rename = "*")]
    effect: Table,
}

#[derive(Deserialize)]
struct RollRow {
    on: Option<Value>,
    at_least: Option<Integer>,
    at_most: Option<Integer>,
    #[serde(rename = "*")]
    effect: Table,
}

/// Reads encounters, and counts their rows and listed cells before they can fill the memory.
pub(super) struct EffectReader<'a> {
    board: &'a Board,
    size: u64,
}

impl<'a> EffectReader<'a> {
    pub(super) fn new(board: &'a Board) -> Self {
        Self { board, size: 0 }
    }

    /// Counts so many more copies of an encounter.
    pub(super) fn count(&mut self, encounter: &Encounter, copies: usize) -> Result<()> {
        self.size += encounter.size().max(1) * copies as u64;
        Error::check("effects", self.size, MAX_EFFECTS as u64)
    }

    pub(super) fn encounter(&mut self, keys: impl Into<Value>) -> Result<Encounter> {
        let (board, keys) = (self.board, read::<EffectKeys>(keys)?);
        keys.check_companions()?;
        let mut found: Vec<(&str, Encounter)> = Vec::new();
        if let Some(to) = keys.go_to {
            let go = if keys.ends_turn.0 {
                Effect::EndTurnAt
            } else {
                Effect::GoTo
            };
            found.push(("go_to", go(cell(board, "go_to", to)?).into()));
        }
        if let Some(turns @ 1..) = keys.lose_turns.map(Count::saturated) {
            found.push(("lose_turns", Effect::LoseTurns(turns).into()));
        }
        if keys.roll_again.0 {
            found.push(("roll_again", Effect::RollAgain.into()));
        }
        if let Some(Integer(steps)) = keys.move_by {
            found.push(("move_by", Encounter::MoveBy(steps)));
        }
        if keys.move_again.0 {
            found.push(("move_again", Effect::MoveAgain.into()));
        }
        if let Some(kind) = keys.go_to_next {
            let kind = cells(board, "go_to_next", kind)?;
            found.push(("go_to_next", Encounter::GoToNext(kind)));
        }
        if let Some(offer) = keys.offer {
            found.push(("offer", Encounter::Offer(cells(board, "offer", offer)?)));
        }
        if let Some(least) = keys.hold_until {
            found.push(("hold_until", Effect::HoldUntil(least.saturated()).into()));
        }
        if let Some(Parsed(test)) = keys.trial {
            let count = keys
                .times
                .map_or_else(|| "1".parse(), |times| Ok(times.0))?;
            found.push(("trial", Encounter::Trials { count, test }));
        }
        if let Some(Parsed(test)) = keys.test {
            let pass = Box::new(self.encounter(keys.pass.unwrap_or_default())?);
            let fail = Box::new(self.encounter(keys.fail.unwrap_or_default())?);
            found.push(("test", Encounter::Test { test, pass, fail }));
        }
        if let Some(rows) = keys.by_chance {
            found.push(("by_chance", self.by_chance(rows)?));
        }
        if let (Some(Parsed(dice)), Some(rows)) = (keys.roll, keys.by_roll) {
            found.push(("by_roll", self.by_roll(dice, rows)?));
        }
        if let [(first, _), (second, _), ..] = found[..] {
            return Err(fault(format!(
                "an effect is just one of {first} and {second}; to go somewhere and wait, put \
                 `lose_turns` on that cell"
            )));
        }
        let encounter = found.pop().map_or(Effect::Nothing.into(), |(_, only)| only);
        // The rows of a table have counted themselves.
        let has_rows = matches!(
            encounter,
            Encounter::Test { .. } | Encounter::ByChance(_) | Encounter::ByRoll(..)
        );
        self.count(&encounter, usize::from(!has_rows))?;
        Ok(encounter)
    }

    fn by_chance(&mut self, rows: Vec<Table>) -> Result<Encounter> {
        let row = |row| {
            let ChanceRow { chance, effect } = read(row)?;
            let chance = chance.ok_or_else(|| fault("a row of `by_chance` has no `chance`"))?;
            Ok((chance.0, self.encounter(effect)?))
        };
        let rows = rows.into_iter().map(row).collect::<Result<_>>()?;
        Ok(Encounter::ByChance(rows))
    }

    fn by_roll(&mut self, dice: Expression, rows: Vec<Table>) -> Result<Encounter> {
        let mut table = Vec::new();
        for row in rows {
            let row: RollRow = read(row)?;
            let single = |total| Integer::try_from(total).map(|Integer(total)| total..=total);
            let ranges = match (row.on, row.at_least, row.at_most) {
                (Some(on), None, None) => one_or_many(on).into_iter().map(single).collect(),
                (None, least, most) if least.or(most).is_some() => Ok(vec![
                    least.map_or(i64::MIN, |n| n.0)..=most.map_or(i64::MAX, |n| n.0),
                ]),
                _ => Err(fault(
                    "a row of `by_roll` has either `on`, or one or both of `at_least` and `at_most`",
                )),
            }?;
            let encounter = self.encounter(row.effect)?;
            self.count(&encounter, ranges.len().saturating_sub(1))?;
            table.extend(ranges.into_iter().map(|range| (range, encounter.clone())));
        }
        Ok(Encounter::ByRoll(dice, table))
    }
}

impl EffectKeys {
    /// Refuses a key that would be ignored, because it only says more about one that is missing.
    fn check_companions(&self) -> Result<()> {
        let (has_test, has_result) = (
            self.test.is_some(),
            self.pass.is_some() || self.fail.is_some(),
        );
        let pairs = [
            (
                "`ends_turn`",
                self.ends_turn.0,
                "`go_to`",
                self.go_to.is_some(),
            ),
            (
                "`times`",
                self.times.is_some(),
                "`trial`",
                self.trial.is_some(),
            ),
            ("`pass` or `fail`", has_result, "`test`", has_test),
            ("`test`", has_test, "`pass` or `fail`", has_result),
            (
                "`roll`",
                self.roll.is_some(),
                "`by_roll`",
                self.by_roll.is_some(),
            ),
            (
                "`by_roll`",
                self.by_roll.is_some(),
                "`roll`",
                self.roll.is_some(),
            ),
        ];
        match pairs
            .iter()
            .find(|(_, given, _, accompanied)| *given && !accompanied)
        {
            Some((key, _, companion, _)) => {
                Err(fault(format!("{key} needs {companion} beside it")))
            }
            None => Ok(()),
        }
    }
}
