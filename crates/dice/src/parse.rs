//! The dice notation. Letter case does not matter, nor do spaces between its parts.
//!
//! ```text
//! sum   = ["-"] term {("+" | "-") term}
//! term  = number | [number] die [("kh" | "kl") [number]] | "(" sum ")" | "pick(" sum {"," sum} ")"
//! die   = "d" number | "d%" | ["d"] "{" face {"," face} "}"
//! face  = ["-"] number [":" weight]
//! ```

use super::DiceError;
use super::expression::{Expression, Join, Keep, Pool};
use crate::limits::{
    MAX_DICE, MAX_FACE, MAX_NESTING, MAX_NOTATION, MAX_OUTCOMES, MAX_WEIGHT_DIGITS,
};
use crate::markov::{self, BigRational, Distribution, parse_number, ratio};

type Result<T> = std::result::Result<T, DiceError>;

pub(super) fn parse(text: &str) -> Result<Expression> {
    DiceError::check("characters", text.len(), MAX_NOTATION)?;
    let text = text.to_ascii_lowercase().replace('−', "-");
    let mut parser = Parser {
        rest: text.trim(),
        dice: 0,
        digits: 0,
    };
    let expression = parser.sum(0)?;
    if !parser.rest.is_empty() {
        return Err(parser.expected("`+`, `-` or the end"));
    }
    Ok(expression)
}

struct Parser<'a> {
    rest: &'a str,
    dice: usize,
    /// In the denominator of a roll's chances, at most.
    digits: usize,
}

impl Parser<'_> {
    fn sum(&mut self, depth: usize) -> Result<Expression> {
        DiceError::check("levels of brackets", depth, MAX_NESTING)?;
        let mut terms = Vec::new();
        loop {
            if self.take("-") {
                terms.push(Expression::Negated(Box::new(self.term(depth)?)));
            } else if terms.is_empty() || self.take("+") {
                terms.push(self.term(depth)?);
            } else if terms.len() == 1 {
                return Ok(terms.remove(0));
            } else {
                return Ok(Expression::Joined(Join::Sum, terms));
            }
        }
    }

    fn term(&mut self, depth: usize) -> Result<Expression> {
        if self.take("pick") {
            return self.pick(depth + 1);
        }
        if self.take("(") {
            let inner = self.sum(depth + 1)?;
            return self.expect(")", "`)`").map(|()| inner);
        }
        let count = self.number()?;
        if self.rest.starts_with(['d', '{']) {
            return self.pool(count.unwrap_or(1)).map(Expression::Pool);
        }
        let constant = count.ok_or_else(|| self.expected("a die or a number"))?;
        Ok(Expression::Constant(constant as i64))
    }

    fn pick(&mut self, depth: usize) -> Result<Expression> {
        self.expect("(", "`(`")?;
        let mut parts = vec![self.sum(depth)?];
        while self.take(",") {
            parts.push(self.sum(depth)?);
        }
        self.expect(")", "`,` or `)`")?;
        match &mut parts[..] {
            [
                Expression::Pool(Pool {
                    keep: Keep::All(join),
                    ..
                }),
            ] => *join = Join::Pick,
            [_] => return Err(DiceError::NothingToPick),
            _ => {}
        }
        Ok(Expression::Joined(Join::Pick, parts))
    }

    fn pool(&mut self, count: usize) -> Result<Pool> {
        if count == 0 {
            return Err(DiceError::NoDice);
        }
        self.dice += count;
        DiceError::check("dice", self.dice, MAX_DICE)?;
        self.take("d");
        let faces = if self.take("{") {
            self.listed_faces(count)?
        } else {
            self.numbered_faces()?
        };
        let keep = if self.take("kh") {
            Keep::Highest(self.kept(count)?)
        } else if self.take("kl") {
            Keep::Lowest(self.kept(count)?)
        } else {
            Keep::All(Join::Sum)
        };
        Ok(Pool { count, faces, keep })
    }

    fn kept(&mut self, rolled: usize) -> Result<usize> {
        match self.number()?.unwrap_or(1) {
            kept if (1..=rolled).contains(&kept) => Ok(kept),
            kept => Err(DiceError::BadKeep { kept, rolled }),
        }
    }

    fn numbered_faces(&mut self) -> Result<Distribution<i64>> {
        let sides = if self.take("%") {
            Some(100)
        } else {
            self.number()?
        };
        let sides = sides.ok_or_else(|| self.expected("a number of faces"))?;
        DiceError::check("faces", sides, MAX_OUTCOMES)?;
        Distribution::uniform(1..=sides as i64).map_err(|_| DiceError::NoFaces)
    }

    fn listed_faces(&mut self, count: usize) -> Result<Distribution<i64>> {
        let mut faces = Vec::new();
        while !self.take("}") {
            let sign = if self.take("-") { -1 } else { 1 };
            let face = self
                .number()?
                .ok_or_else(|| self.expected("a face or `}`"))?;
            let weight = if self.take(":") {
                self.weight()?
            } else {
                ratio(1, 1)
            };
            self.digits += count * (weight.numer().bits() + weight.denom().bits() - 1) as usize / 3;
            DiceError::check(
                "digits in the weights of all dice",
                self.digits,
                MAX_WEIGHT_DIGITS,
            )?;
            faces.push((sign * face as i64, weight));
            if !self.rest.starts_with('}') {
                self.expect(",", "`,` or `}`")?;
            }
        }
        Distribution::proportional(faces).map_err(|error| match error {
            markov::Error::NegativeChance(weight) => DiceError::NegativeWeight(weight),
            _ => DiceError::NoFaces,
        })
    }

    fn weight(&mut self) -> Result<BigRational> {
        let (weight, rest) = self
            .rest
            .split_at(self.rest.find([',', '}']).unwrap_or(self.rest.len()));
        self.rest = rest;
        parse_number(weight).map_err(DiceError::BadWeight)
    }

    fn number(&mut self) -> Result<Option<usize>> {
        let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &self.rest[..self.rest.len() - rest.len()];
        if digits.is_empty() {
            return Ok(None);
        }
        self.rest = rest.trim_start();
        let number = digits.parse().unwrap_or(usize::MAX);
        DiceError::check("for any number", number, MAX_FACE as usize)?;
        Ok(Some(number))
    }

    fn take(&mut self, token: &str) -> bool {
        let rest = self.rest.strip_prefix(token);
        self.rest = rest.map_or(self.rest, str::trim_start);
        rest.is_some()
    }

    fn expect(&mut self, token: &str, description: &'static str) -> Result<()> {
        self.take(token)
            .then_some(())
            .ok_or_else(|| self.expected(description))
    }

    fn expected(&self, expected: &'static str) -> DiceError {
        let found = self.rest.chars().take(20).collect();
        DiceError::Syntax { expected, found }
    }
}
