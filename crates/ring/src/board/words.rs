//! A board's rules in words, for people.

use std::ops::RangeInclusive;

use num_traits::One;

use super::names::tidy;
use crate::{BigRational, Board, Cell, Effect, Encounter, End, Link, Region, Shape};

impl Board {
    /// What landing on a cell does, if anything.
    ///
    /// ```
    /// let board = oddsmith_ring::Board::preset("talisman").unwrap();
    /// assert_eq!(
    ///     board.describe_cell(board.cell("Crags")?).unwrap(),
    ///     "roll d6: on 2 to 3, lose a turn"
    /// );
    /// # Ok::<(), oddsmith_ring::Error>(())
    /// ```
    pub fn describe_cell(&self, cell: Cell) -> Option<String> {
        if let Some(encounter) = self.encounters.get(&cell) {
            return Some(self.encounter_words(encounter));
        }
        let rows = self.effect(cell)?.iter();
        let rows = rows.filter(|&(&effect, _)| effect != Effect::Nothing);
        let row = |(&effect, chance): (_, BigRational)| match chance.is_one() {
            true => self.effect_words(effect),
            false => format!("with probability {chance}, {}", self.effect_words(effect)),
        };
        Some(join(rows.map(row), "; "))
    }

    /// Where a link leads, and on what terms.
    pub fn describe_link(&self, link: &Link) -> String {
        let mut words = format!("{} to {}", self.label(link.from()), self.label(link.to()));
        if let Some(test) = link.test() {
            words += &format!(", on passing {test}");
        }
        if link.ends_move() {
            words += ", which ends the move";
        }
        words
    }

    /// The shape of one of its regions, and how it is walked.
    pub fn describe_region(&self, region: &Region) -> String {
        let way = match region.goal() {
            Some(goal) => format!("towards {}", self.label(goal)),
            None if region.is_one_way() => "forwards".to_owned(),
            None => "either way".to_owned(),
        };
        let shape = match region.shape() {
            Shape::Ring => format!("a ring, walked {way}"),
            Shape::Line => format!("a line, walked {way}"),
            Shape::Track(End::Stay) => "a track; a roll past the finish is wasted".to_owned(),
            Shape::Track(End::Bounce) => "a track; a roll past the finish counts back".to_owned(),
            Shape::Track(End::Pass) => "a track; a roll past the finish arrives".to_owned(),
        };
        let dice = region.dice.as_ref().map(|dice| format!("moves by {dice}"));
        let retreat = region
            .retreat()
            .map(|end| format!("you may turn back to {}", self.label(end)));
        join([shape].into_iter().chain(dice).chain(retreat), "; ")
    }

    /// What a double does, if anything.
    pub fn describe_doubles(&self) -> Option<String> {
        let again = "a double gives another roll".to_owned();
        Some(match self.doubles?.penalty() {
            None => again,
            Some((limit, penalty)) => {
                let penalty = self.effect_words(penalty);
                format!("{again}; with {limit} in a row, in place of the move, {penalty}")
            }
        })
    }

    pub(crate) fn effect_words(&self, effect: Effect) -> String {
        match effect {
            Effect::Nothing => "stay".to_owned(),
            Effect::GoTo(cell) => format!("go to {}", self.label(cell)),
            Effect::EndTurnAt(cell) => format!("go to {} and end the turn", self.label(cell)),
            Effect::LoseTurns(1) => "lose a turn".to_owned(),
            Effect::LoseTurns(turns) => format!("lose {turns} turns"),
            Effect::RollAgain => "roll again".to_owned(),
            Effect::MoveAgain => "move as far again".to_owned(),
            Effect::HoldUntil(least) => format!("stay until a roll of {least} or more"),
            Effect::Offer { .. } => "get an offer".to_owned(),
            Effect::Trials { count, .. } => format!("pass {count} trials"),
        }
    }

    fn encounter_words(&self, encounter: &Encounter) -> String {
        // Brackets keep the rows of an inner table apart from those of the outer one.
        let inner = |encounter: &Encounter| match encounter {
            Encounter::Test { .. } | Encounter::ByChance(_) | Encounter::ByRoll(..) => {
                format!("({})", self.encounter_words(encounter))
            }
            _ => self.encounter_words(encounter),
        };
        match encounter {
            Encounter::Effect(effect) => self.effect_words(*effect),
            Encounter::MoveBy(steps @ 0..) => format!("go {steps} forwards"),
            Encounter::MoveBy(steps) => format!("go {} back", steps.unsigned_abs()),
            Encounter::GoToNext(cells) => format!("go on to the next of {}", self.labels(cells)),
            Encounter::Offer(cells) => {
                let any = if cells.len() > 1 { "any of " } else { "" };
                let cells = self.labels(cells);
                format!("you may go to {any}{cells} in place of the next roll")
            }
            Encounter::Trials { count, test } => {
                let times = match count.to_string() {
                    count if count == "1" => String::new(),
                    count => format!(", {count} times"),
                };
                format!("pass {test}{times}, losing a turn for each failure")
            }
            Encounter::Test { test, pass, fail } => {
                format!("on passing {test}, {}; else {}", inner(pass), inner(fail))
            }
            Encounter::ByChance(rows) => {
                let rows = rows.iter();
                let rows =
                    rows.map(|(chance, row)| format!("with probability {chance}, {}", inner(row)));
                join(rows, "; ")
            }
            Encounter::ByRoll(dice, rows) => {
                let rows = rows.iter();
                let rows = rows.map(|(range, row)| format!("on {}, {}", totals(range), inner(row)));
                format!("roll {dice}: {}", join(rows, "; "))
            }
            Encounter::RollOnce { name, dice, then } => {
                format!("roll {dice} once for {}, then {}", tidy(name), inner(then))
            }
        }
    }

    fn labels(&self, cells: &[Cell]) -> String {
        match cells {
            [first, _, .., last] if cells.windows(2).all(|pair| pair[0].0 + 1 == pair[1].0) => {
                format!("the cells {first} to {last}")
            }
            _ => join(cells.iter().map(|&cell| self.label(cell)), ", "),
        }
    }
}

fn totals(range: &RangeInclusive<i64>) -> String {
    match (*range.start(), *range.end()) {
        (least, most) if least == most => least.to_string(),
        (i64::MIN, most) => format!("{most} or less"),
        (least, i64::MAX) => format!("{least} or more"),
        (least, most) => format!("{least} to {most}"),
    }
}

fn join(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}
