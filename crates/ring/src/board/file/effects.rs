//! The keys that say what landing on a cell does.

use toml::Value;

use super::values::{
    Keys, cell, cells, chance, count, dice, fault, integer, list, one_or_many, table,
};
use crate::limits::{MAX_EFFECTS, MAX_NAMED_ROLLS};
use crate::{Board, Effect, Encounter, Error, Expression, Result};

/// Each key that only says more about another, with that other key.
const COMPANIONS: [(&str, &str); 6] = [
    ("ends_turn", "go_to"),
    ("times", "trial"),
    ("pass", "test"),
    ("fail", "test"),
    ("roll", "by_roll"),
    ("by_roll", "roll"),
];

/// Reads encounters, and counts their rows and listed cells before they can fill the memory.
pub(super) struct EffectReader<'a> {
    pub(super) board: &'a Board,
    pub(super) size: u64,
}

impl EffectReader<'_> {
    /// Counts more copies of an encounter.
    pub(super) fn count(&mut self, encounter: &Encounter, copies: usize) -> Result<()> {
        self.size += encounter.size().max(1) * copies as u64;
        Error::check("effects", self.size, MAX_EFFECTS as u64)
    }

    /// Reads the keys that are left in a table.
    pub(super) fn encounter(&mut self, mut keys: Keys) -> Result<Encounter> {
        if let Some((key, other)) = COMPANIONS.iter().find(|(a, b)| keys.has(a) && !keys.has(b)) {
            return Err(fault(format!("`{key}` needs `{other}` beside it")));
        }
        let (board, counted) = (self.board, self.size);
        let go = if keys.is_on("ends_turn")? {
            Effect::EndTurnAt
        } else {
            Effect::GoTo
        };
        let times = keys
            .get("times", dice)?
            .map_or_else(|| dice(1.into()), Ok)?;
        let roll = keys.get("roll", dice)?;
        let effects = [
            ("go_to", keys.get("go_to", |to| cell(board, to))?.map(go)),
            (
                "lose_turns",
                keys.get("lose_turns", count)?
                    .filter(|&turns| turns > 0)
                    .map(Effect::LoseTurns),
            ),
            (
                "roll_again",
                keys.is_on("roll_again")?.then_some(Effect::RollAgain),
            ),
            (
                "move_again",
                keys.is_on("move_again")?.then_some(Effect::MoveAgain),
            ),
            (
                "hold_until",
                keys.get("hold_until", count)?.map(Effect::HoldUntil),
            ),
        ];
        let encounters = [
            (
                "move_by",
                keys.get("move_by", integer)?.map(Encounter::MoveBy),
            ),
            (
                "go_to_next",
                keys.get("go_to_next", |to| cells(board, to))?
                    .map(Encounter::GoToNext),
            ),
            (
                "offer",
                keys.get("offer", |to| cells(board, to))?
                    .map(Encounter::Offer),
            ),
            (
                "trial",
                keys.get("trial", chance)?
                    .map(|test| Encounter::Trials { count: times, test }),
            ),
            ("test", self.test(&mut keys)?),
            (
                "by_chance",
                keys.get("by_chance", |rows| self.by_chance(rows))?,
            ),
            (
                "by_roll",
                roll.map(|dice| keys.require("by_roll", |rows| self.by_roll(dice, rows)))
                    .transpose()?,
            ),
        ];
        let named_rolls = keys.get("roll_once", table)?.unwrap_or_default();
        keys.finish()?;

        let all = effects
            .map(|(key, effect)| (key, effect.map(Encounter::Effect)))
            .into_iter()
            .chain(encounters);
        let mut found = all.filter_map(|(key, encounter)| Some((key, encounter?)));
        let (key, mut encounter) = found.next().unwrap_or(("", Effect::Nothing.into()));
        if let Some((other, _)) = found.next() {
            return Err(fault(format!(
                "an effect is just one of `{key}` and `{other}`; to go somewhere and wait, put \
                 `lose_turns` on that cell"
            )));
        }
        Error::check(
            "named rolls",
            named_rolls.len() as u64,
            MAX_NAMED_ROLLS as u64,
        )?;
        for (name, value) in named_rolls {
            let (dice, then) = (dice(value)?, Box::new(encounter));
            encounter = Encounter::RollOnce { name, dice, then };
        }
        // The whole takes the place of its rows in the count.
        self.size = counted;
        self.count(&encounter, 1).map(|()| encounter)
    }

    fn test(&mut self, keys: &mut Keys) -> Result<Option<Encounter>> {
        let mut branch = |key| keys.get(key, |value| self.encounter(Keys::new(value)?));
        let branches = [branch("pass")?, branch("fail")?];
        let test = keys.get("test", chance)?;
        if test.is_some() && branches == [None, None] {
            return Err(fault("`test` needs `pass` or `fail` beside it"));
        }
        let [pass, fail] =
            branches.map(|branch| Box::new(branch.unwrap_or(Effect::Nothing.into())));
        Ok(test.map(|test| Encounter::Test { test, pass, fail }))
    }

    fn by_chance(&mut self, rows: Value) -> Result<Encounter> {
        let rows = list(rows)?.into_iter().map(|row| {
            let mut row = Keys::new(row)?;
            Ok((row.require("chance", chance)?, self.encounter(row)?))
        });
        Ok(Encounter::ByChance(rows.collect::<Result<_>>()?))
    }

    fn by_roll(&mut self, dice: Expression, rows: Value) -> Result<Encounter> {
        let mut table = Vec::new();
        for row in list(rows)? {
            let mut row = Keys::new(row)?;
            let single = |total| integer(total).map(|total| total..=total);
            let on = row.get("on", |on| one_or_many(on).into_iter().map(single).collect())?;
            let ranges: Vec<_> = match (
                on,
                row.get("at_least", integer)?,
                row.get("at_most", integer)?,
            ) {
                (Some(on), None, None) => on,
                (None, least, most) if least.or(most).is_some() => {
                    vec![least.unwrap_or(i64::MIN)..=most.unwrap_or(i64::MAX)]
                }
                _ => {
                    return Err(fault(
                        "a row has either `on`, or one or both of `at_least` and `at_most`",
                    ));
                }
            };
            let encounter = self.encounter(row)?;
            self.count(&encounter, ranges.len().saturating_sub(1))?;
            table.extend(ranges.into_iter().map(|range| (range, encounter.clone())));
        }
        Ok(Encounter::ByRoll(dice, table))
    }
}
