//! Parses a pool of dice with its modifiers, such as `4d6r1k3`.

use std::ops::Range;

use super::note::{EXPLOSIONS, Note};
use super::parser::Parser;
use super::scanner::{Result, is_in_word};
use super::tree::{Again, Die, Modifier, Pool};
use crate::exact::{self, parse_number};
use crate::limits::MAX_WEIGHT_DIGITS;
use crate::operator::{Condition, Relation};
use crate::{BigRational, DiceError, Distribution, ratio};

/// English, German (Würfel) and Polish (kość).
const DIE_LETTERS: [&str; 3] = ["d", "w", "k"];

impl Parser<'_> {
    /// Whether a die comes next, and not a name such as `dex` or `wisdom`.
    pub(super) fn sees_die(&self) -> bool {
        let mut ahead = self.scanner;
        let Some(&letter) = DIE_LETTERS.iter().find(|letter| ahead.take(letter)) else {
            return ahead.sees("{");
        };
        match ahead.peek() {
            Some('0'..='9' | '%' | '{') => true,
            next => letter == "d" && next.is_none_or(|c| c == 'f' || !is_in_word(c)),
        }
    }

    pub(super) fn pool(&mut self, start: usize, count: usize) -> Result<Pool> {
        DIE_LETTERS.iter().any(|letter| self.scanner.take(letter));
        if count == 0 {
            return Err(DiceError::NoDice.at(&self.scanner.since(start)));
        }
        self.dice += count;
        self.scanner
            .check(start, "dice", self.dice, self.rules.most_dice)?;
        let die = if self.scanner.take("{") {
            Die::Listed(self.listed_faces(start, count)?)
        } else if self.scanner.take("f") {
            Die::Numbered(-1, 1)
        } else if self.scanner.take("%") {
            Die::Numbered(1, 100)
        } else {
            self.numbered_faces(start)?
        };
        self.modifiers(
            start,
            Pool {
                count,
                die,
                modifiers: Vec::new(),
            },
        )
    }

    fn numbered_faces(&mut self, start: usize) -> Result<Die> {
        let faces = self.scanner.expect_number("a number of faces")?;
        self.scanner
            .check(start, "faces", faces, self.rules.most_faces)?;
        match faces {
            0 => return Err(DiceError::NoFaces.at(&self.scanner.since(start))),
            66 | 666 => self.note(Note::OneDie { faces }),
            _ => {}
        }
        Ok(Die::Numbered(1, faces as i64))
    }

    fn listed_faces(&mut self, start: usize, count: usize) -> Result<Distribution<i64>> {
        let copies = if self.rules.weighs_each_die { count } else { 1 };
        let mut faces = Vec::new();
        while !self.scanner.take("}") {
            let face = self.scanner.expect_face("a face or `}`")?;
            let weight = self.weight()?;
            self.digits +=
                copies * (weight.numer().bits() + weight.denom().bits() - 1) as usize / 3;
            let what = "digits in the weights of all dice";
            self.scanner
                .check(start, what, self.digits, MAX_WEIGHT_DIGITS)?;
            faces.push((face, weight));
            if !self.scanner.sees("}") {
                self.scanner.expect(",", "`,` or `}`")?;
            }
        }
        let die = Distribution::proportional(faces).map_err(|error| match error {
            exact::Error::NegativeChance(weight) => DiceError::NegativeWeight(weight),
            _ => DiceError::NoFaces,
        });
        die.map_err(|error| error.at(&self.scanner.since(start)))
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

    pub(super) fn modifiers(&mut self, start: usize, mut pool: Pool) -> Result<Pool> {
        loop {
            let modifier = match self.scanner.peek() {
                Some('k' | 'd') => Modifier::Keep(self.keep_or_drop(start, pool.kept())?),
                Some('r') => Modifier::Again(self.reroll()?),
                Some('!') if self.explodes() => Modifier::Again(Again::Explode(EXPLOSIONS)),
                _ => return Ok(pool),
            };
            pool.modifiers.push(modifier);
        }
    }

    /// The positions that are left of `rolled` dice, sorted from the lowest face.
    fn keep_or_drop(&mut self, start: usize, rolled: usize) -> Result<Range<usize>> {
        let scanner = &mut self.scanner;
        let symbol = ["kh", "kl", "k", "dh", "dl", "d"]
            .into_iter()
            .find(|symbol| scanner.take(symbol));
        let number = match symbol {
            Some("d") => scanner.expect_number("how many dice to drop")?,
            _ => scanner.number()?.unwrap_or(1),
        };
        let kept = match symbol {
            Some("k" | "kh" | "kl") if (1..=rolled).contains(&number) => Ok(number),
            Some("k" | "kh" | "kl") => Err(DiceError::BadKeep {
                kept: number,
                rolled,
            }),
            _ if number < rolled => Ok(rolled - number),
            _ => Err(DiceError::BadDrop {
                dropped: number,
                rolled,
            }),
        };
        let kept = kept.map_err(|error| error.at(&scanner.since(start)))?;
        Ok(match symbol {
            Some("kl" | "dh") => 0..kept,
            _ => rolled - kept..rolled,
        })
    }

    fn reroll(&mut self) -> Result<Again> {
        self.scanner.take("r");
        let again = if self.scanner.take("o") {
            Again::Once
        } else {
            Again::While
        };
        let relation = self.scanner.relation().unwrap_or(Relation::Equal);
        let face = self.scanner.expect_face("the face to roll again")?;
        Ok(again(Condition(relation, face)))
    }

    /// Takes a `!`, unless it starts `!=`. Extra rolls always add to their die, so `!!` is the same.
    fn explodes(&mut self) -> bool {
        if self.scanner.sees("!=") && !self.scanner.sees("!==") {
            self.note(Note::Unequal);
            return false;
        }
        self.scanner.take("!");
        if !self.scanner.sees("!=") || self.scanner.sees("!==") {
            self.scanner.take("!");
        }
        self.note(Note::ExplosionsStop);
        true
    }
}
