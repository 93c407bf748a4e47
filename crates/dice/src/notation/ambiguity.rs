//! Refuses text that other tools or rule books read in another way, and shows both spellings.

use std::ops::Range;

use super::parser::{Comparisons, Parser};
use super::scanner::Result;
use super::tree::{Node, Syntax};
use crate::operator::{AgainKind, Condition, Relation};
use crate::{DiceError, ExpressionError};

impl Parser<'_> {
    /// A part of the text on one line, for a message.
    fn quote(&self, place: Range<usize>) -> String {
        let words: Vec<_> = self.scanner.text[place].split_whitespace().collect();
        words.join(" ").replace(char::is_control, " ")
    }

    fn ambiguous(&self, start: usize, readings: [(String, &'static str); 2]) -> ExpressionError {
        DiceError::ambiguous(readings).at(&self.scanner.since(start))
    }

    /// `d66` is tens and units in most rule books.
    pub(super) fn refuse_if_digits(&self, start: usize, sides: usize) -> Result<()> {
        let digits = match sides {
            66 => "d6*10+d6",
            666 => "d6*100+d6*10+d6",
            _ => return Ok(()),
        };
        let one_die = (
            format!("{{1..{sides}}}"),
            "for one die with that many faces",
        );
        Err(self.ambiguous(
            start,
            [(digits.to_owned(), "for a d6 as each digit"), one_die],
        ))
    }

    /// `7k3` is seven Polish d3, or "roll seven, keep three" in Legend of the Five Rings.
    pub(super) fn refuse_if_roll_and_keep(
        &self,
        start: usize,
        dice: i64,
        sides: i64,
    ) -> Result<()> {
        if !(sides..=10).contains(&dice) || matches!(self.scanner.peek(), Some('k' | 'd' | 'r')) {
            return Ok(());
        }
        let keep = (
            format!("{dice}d10!!k{sides}"),
            "to roll exploding d10s and keep some",
        );
        Err(self.ambiguous(
            start,
            [(format!("{dice}d{sides}"), "for Polish dice"), keep],
        ))
    }

    /// Roll20 and Foundry count the dice of `10d10>=8`, and AnyDice compares their sum.
    pub(super) fn refuse_if_count(
        &mut self,
        left: &Node,
        relation: Relation,
        right: &Node,
    ) -> Result<()> {
        let Some(number) = right.literal().filter(|_| !right.is_in_brackets) else {
            return Ok(());
        };
        let is_in_reach = highest_face(left).is_some_and(|highest| highest >= number);
        if left.is_in_brackets || most_dice(left) < 2 || !is_in_reach {
            return Ok(());
        }
        if self.comparisons == Comparisons::AlwaysSums {
            self.unspaced_sums.push(left.place.end);
            return Ok(());
        }
        let (pool, symbol) = (self.quote(left.place.clone()), relation.symbol());
        let count = (
            format!("count({pool}{symbol}{number})"),
            "to count the dice",
        );
        let sum = (format!("{pool} {symbol} {number}"), "to compare their sum");
        Err(self.ambiguous(left.place.start, [count, sum]))
    }

    /// Roll20 reads `<` as "at most". Nobody would write `<2` for a lone 1.
    pub(super) fn refuse_if_below_two(
        &self,
        start: usize,
        symbol: usize,
        trigger: Condition,
    ) -> Result<()> {
        if trigger != Condition(Relation::Less, 2) {
            return Ok(());
        }
        let dice = self.quote(start..symbol);
        let both = (format!("{dice}<=2"), "to include the 2, as Roll20 does");
        Err(self.ambiguous(start, [both, (format!("{dice}<=1"), "to leave it out")]))
    }

    /// An explosion on no face was meant as a comparison. One on the highest face alone, written as
    /// `d6!>5`, is probably from Roll20, which reads `>` as "at least".
    pub(super) fn refuse_if_pointless(
        &self,
        pool: &Node,
        symbol: usize,
        trigger: Condition,
    ) -> Result<()> {
        let (Some(highest), Condition(relation, face)) = (highest_face(pool), trigger) else {
            return Ok(());
        };
        let dice = self.quote(pool.place.start..symbol);
        let other = match relation {
            Relation::Greater if face + 1 == highest || face == highest => (
                format!("{dice}>={face}"),
                "to explode on that face too, as Roll20 does",
            ),
            Relation::Greater | Relation::AtLeast | Relation::Equal if face > highest => {
                (dice.clone(), "to explode on the highest face")
            }
            _ => return Ok(()),
        };
        let compared = (
            format!("{dice} {} {face}", relation.symbol()),
            "to compare the total",
        );
        Err(self.ambiguous(pool.place.start, [other, compared]))
    }

    /// Games round in different ways. The `/` has been taken.
    pub(super) fn bare_division(&mut self, dividend: &Node) -> ExpressionError {
        if let Err(error) = self.signed() {
            return error;
        }
        let quotient = self.quote(self.scanner.since(dividend.place.start));
        let down = (format!("floor({quotient})"), "to round down");
        self.ambiguous(
            dividend.place.start,
            [down, (format!("ceil({quotient})"), "to round up")],
        )
    }

    /// A space and then a die, as in `2d6+3 d12+3`, are probably the start of a second roll.
    pub(super) fn side_by_side(&mut self, start: usize, joined: &'static str) -> ExpressionError {
        let (first, second) = (self.quote(self.scanner.since(start)), self.scanner.start());
        if let Err(error) = self.die(second) {
            return error;
        }
        let second = self.quote(self.scanner.since(second));
        let apart = (
            format!("{first} + {second}"),
            "to add two rolls (give them separately to compare them)",
        );
        self.ambiguous(start, [(format!("{first}{second}"), joined), apart])
    }
}

/// The highest value that one die of a pool can have, as far as its text shows.
fn highest_face(pool: &Node) -> Option<i64> {
    match &pool.syntax {
        Syntax::Dice(die) => die.runs().iter().map(|(run, _)| *run.end()).max(),
        Syntax::Again(again) if matches!(again.kind, AgainKind::Compound(_)) => Some(i64::MAX),
        Syntax::Again(_) | Syntax::Select(_) => highest_face(&pool.parts[0]),
        Syntax::Group | Syntax::Merge => pool.parts.iter().filter_map(highest_face).max(),
        _ => None,
    }
}

/// How many dice a pool can have, as far as its text shows.
fn most_dice(pool: &Node) -> i64 {
    let inner = || most_dice(&pool.parts[0]);
    match &pool.syntax {
        Syntax::Dice(_) => pool.parts[0].literal().unwrap_or(i64::MAX),
        Syntax::Again(again) if again.kind == AgainKind::Explode => i64::MAX,
        Syntax::Again(_) if !pool.parts[0].is_in_brackets => inner(),
        Syntax::Select(selection) => match pool.parts[1].literal() {
            Some(number) if selection.drops() => inner().saturating_sub(number),
            number => inner().min(number.unwrap_or(i64::MAX)),
        },
        Syntax::Group => pool.parts.len() as i64,
        Syntax::Merge => pool
            .parts
            .iter()
            .map(most_dice)
            .fold(0, i64::saturating_add),
        _ => 1,
    }
}
