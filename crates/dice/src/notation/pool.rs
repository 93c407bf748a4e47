//! Parses dice and groups with their modifiers, such as `4d6r1k3`.

use std::sync::Arc;

use super::parser::Parser;
use super::scanner::{Result, Scanner};
use super::tree::{Die, Node, Syntax};
use crate::exact::num_bigint::Sign;
use crate::exact::parse_number;
use crate::limits::{MAX_EXPRESSION_DICE, MAX_EXPRESSION_FACES, MAX_WEIGHT_DIGITS};
use crate::operator::{Again, AgainKind, Condition, Relation, Selection};
use crate::{BigRational, DiceError, ratio};

/// A symbol comes before any that it starts with.
pub(super) const SELECTIONS: [(&str, Selection); 6] = [
    ("kh", Selection::KeepHighest),
    ("kl", Selection::KeepLowest),
    ("k", Selection::KeepHighest),
    ("dh", Selection::DropHighest),
    ("dl", Selection::DropLowest),
    ("d", Selection::DropLowest),
];

/// Whether the braces that come next list plain faces. If not, they hold a group of rolls.
fn sees_faces(mut scanner: Scanner<'_>) -> bool {
    scanner.take("{");
    loop {
        scanner.take("-");
        let has_number = !scanner.take_while(|c| c.is_ascii_digit()).is_empty();
        if !(has_number && scanner.take(",")) {
            return scanner.peek().is_none_or(|next| "}:.".contains(next));
        }
    }
}

impl Parser<'_> {
    /// The dice or the group that come next, after their `count` if one was written.
    pub(super) fn dice(&mut self, start: usize, count: Option<Node>) -> Result<Node> {
        if count.is_none() && self.scanner.sees("{") && !sees_faces(self.scanner) {
            self.scanner.take("{");
            let items = self.nested(|parser| parser.list(1..=usize::MAX, ""))?;
            self.scanner.expect("}", "`,` or `}`")?;
            return self.modifiers(self.node(start, Syntax::Group, items)?);
        }
        let written = count
            .as_ref()
            .filter(|count| !count.is_in_brackets)
            .and_then(Node::literal);
        let count = match count {
            Some(count) => count,
            None => self.node(start, Syntax::Number(1), Vec::new())?,
        };
        let is_polish = self.scanner.sees("k");
        let die = self.die(start)?;
        if written == Some(0) {
            return Err(DiceError::NoDice.at(&self.scanner.since(start)));
        }
        self.scanner.check(
            start,
            "dice",
            written.unwrap_or(1) as usize,
            MAX_EXPRESSION_DICE,
        )?;
        if let (Some(dice), &Die::Numbered(sides), true) = (written, &die, is_polish) {
            self.refuse_if_roll_and_keep(start, dice, sides)?;
        }
        self.modifiers(self.node(start, Syntax::Dice(Arc::new(die)), vec![count])?)
    }

    pub(super) fn die(&mut self, start: usize) -> Result<Die> {
        let letter = self.scanner.start();
        ["d", "w", "k"]
            .iter()
            .any(|letter| self.scanner.take(letter));
        let die = if self.scanner.take("{") {
            self.listed_faces(start)?
        } else if self.scanner.take("f") {
            Die::Fate
        } else if self.scanner.take("%") {
            Die::Numbered(100)
        } else {
            let sides = self.scanner.expect_number("a number of faces")?;
            self.refuse_if_digits(letter, sides)?;
            Die::Numbered(sides as i64)
        };
        if die.faces() == 0 {
            return Err(DiceError::NoFaces.at(&self.scanner.since(start)));
        }
        self.scanner
            .check(start, "faces", die.faces(), MAX_EXPRESSION_FACES)?;
        Ok(die)
    }

    fn listed_faces(&mut self, start: usize) -> Result<Die> {
        let mut runs = Vec::new();
        while !self.scanner.take("}") {
            let run = self.scanner.start();
            let first = self.scanner.expect_face("a face or `}`")?;
            let last = match self.scanner.take("..") {
                true => self.scanner.expect_face("the last face of the range")?,
                false => first,
            };
            if last < first {
                let cause =
                    DiceError::Unsupported("a range goes from its lowest face to its highest");
                return Err(cause.at(&self.scanner.since(run)));
            }
            let weight = self.weight()?;
            self.weight_digits += (weight.numer().bits() + weight.denom().bits() - 1) as usize / 3;
            let what = "digits in the weights of all dice";
            self.scanner
                .check(start, what, self.weight_digits, MAX_WEIGHT_DIGITS)?;
            match weight.numer().sign() {
                Sign::Plus => runs.push((first..=last, weight)),
                Sign::NoSign => {}
                Sign::Minus => {
                    return Err(
                        DiceError::NegativeWeight(Box::new(weight)).at(&self.scanner.since(run))
                    );
                }
            }
            if !self.scanner.sees("}") {
                self.scanner.expect(",", "`,` or `}`")?;
            }
        }
        Ok(Die::Listed(runs))
    }

    fn weight(&mut self) -> Result<BigRational> {
        if !self.scanner.take(":") {
            return Ok(ratio(1, 1));
        }
        let start = self.scanner.start();
        let weight = self.scanner.take_while(|c| c != ',' && c != '}');
        parse_number(&weight.to_ascii_lowercase())
            .map_err(|error| DiceError::BadWeight(error).at(&self.scanner.since(start)))
    }

    pub(super) fn modifiers(&mut self, mut pool: Node) -> Result<Node> {
        let start = pool.place.start;
        loop {
            pool = match self.scanner.peek() {
                Some('k' | 'd') => self.selection(pool)?,
                Some('r') => {
                    let again = self.reroll(start)?;
                    self.node(start, Syntax::Again(again), vec![pool])?
                }
                Some('!') if self.takes_bang() => {
                    let again = self.explosion(&pool)?;
                    self.node(start, Syntax::Again(again), vec![pool])?
                }
                _ => return Ok(pool),
            };
        }
    }

    fn selection(&mut self, pool: Node) -> Result<Node> {
        let start = pool.place.start;
        if !self.scanner.is_adjacent() && self.scanner.sees("d") && self.scanner.sees_die() {
            return Err(self.side_by_side(start, "to drop dice"));
        }
        let mut selections = SELECTIONS.into_iter();
        let (symbol, selection) = selections
            .find(|(symbol, _)| self.scanner.take(symbol))
            .expect("a letter is next");
        let number_start = self.scanner.start();
        let number = match symbol {
            "d" => self.scanner.expect_number("how many dice to drop")?,
            _ => self.scanner.number()?.unwrap_or(1),
        };
        let number = self.node(number_start, Syntax::Number(number as i64), Vec::new())?;
        self.node(start, Syntax::Select(selection), vec![pool, number])
    }

    /// `ro1ro2` is one re-roll, on either face.
    fn reroll(&mut self, start: usize) -> Result<Again> {
        let is_once = self.scanner.take("ro");
        if !is_once && !self.scanner.take("rr") {
            self.scanner.take("r");
        }
        let mut triggers = Vec::new();
        while triggers.is_empty() || is_once && self.scanner.take("ro") {
            let symbol = self.scanner.start();
            let relation = self.scanner.relation().unwrap_or(Relation::Equal);
            let trigger = Condition(
                relation,
                self.scanner.expect_face("the face to roll again")?,
            );
            self.refuse_if_below_two(start, symbol, trigger)?;
            triggers.push(trigger);
        }
        let kind = if is_once {
            AgainKind::RerollOnce
        } else {
            AgainKind::Reroll
        };
        Ok(Again { kind, triggers })
    }

    /// Takes a `!`, unless it starts the comparison `!=`.
    fn takes_bang(&mut self) -> bool {
        let sees = |symbol| { self.scanner }.take_unspaced(symbol);
        (!sees("!=") || sees("!==")) && self.scanner.take("!")
    }

    /// What follows a first `!`.
    fn explosion(&mut self, pool: &Node) -> Result<Again> {
        let compounds = self.scanner.is_adjacent() && self.takes_bang();
        let kind = if compounds {
            AgainKind::Compound(None)
        } else {
            AgainKind::Explode
        };
        let (symbol, mut ahead) = (self.scanner.start(), self.scanner);
        let relation = ahead.relation();
        let has_face = relation.is_some() || ahead.peek().is_some_and(|c| c.is_ascii_digit());
        let mut triggers = Vec::new();
        if self.scanner.is_adjacent() && has_face && !self.scanner.sees("!") {
            let face = ahead.expect_face("the face to explode on (or a space before a comparison)");
            // In a count, the last comparison belongs to the count.
            let is_last =
                !matches!(ahead.peek(), Some('k' | 'd' | 'r')) && { ahead }.relation().is_none();
            if relation.is_none()
                || self.counted_at != Some(self.nesting)
                || face.is_ok() && !is_last
            {
                let trigger = Condition(relation.unwrap_or(Relation::Equal), face?);
                self.scanner = ahead;
                self.refuse_if_pointless(pool, symbol, trigger)?;
                triggers.push(trigger);
            }
        }
        Ok(Again { kind, triggers })
    }
}
