//! The dice notation. Letter case does not matter, nor do spaces between its parts.

use super::DiceError;
use super::expression::{Expression, Pool};
use crate::limits::{MAX_DICE, MAX_FACE, MAX_NOTATION, MAX_OUTCOMES};
use crate::markov::Distribution;

type Result<T> = std::result::Result<T, DiceError>;

pub(super) fn parse(text: &str) -> Result<Expression> {
    DiceError::check("characters", text.len(), MAX_NOTATION)?;
    let text = text.to_ascii_lowercase();
    let mut parser = Parser {
        rest: text.trim(),
        dice: 0,
    };
    let expression = parser.sum()?;
    if !parser.rest.is_empty() {
        return Err(parser.expected("`+` or the end"));
    }
    Ok(expression)
}

struct Parser<'a> {
    rest: &'a str,
    dice: usize,
}

impl Parser<'_> {
    fn sum(&mut self) -> Result<Expression> {
        let mut terms = vec![self.term()?];
        while self.take("+") {
            terms.push(self.term()?);
        }
        Ok(Expression::Sum(terms))
    }

    fn term(&mut self) -> Result<Expression> {
        let count = self.number()?;
        if !self.take("d") {
            let constant = count.ok_or_else(|| self.expected("a die or a number"))?;
            return Ok(Expression::Constant(constant as i64));
        }
        let count = count.unwrap_or(1);
        if count == 0 {
            return Err(DiceError::NoDice);
        }
        self.dice += count;
        DiceError::check("dice", self.dice, MAX_DICE)?;
        let sides = self
            .number()?
            .ok_or_else(|| self.expected("a number of faces"))?;
        DiceError::check("faces", sides, MAX_OUTCOMES)?;
        let faces = Distribution::uniform(1..=sides as i64).map_err(|_| DiceError::NoFaces)?;
        Ok(Expression::Pool(Pool { count, faces }))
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

    fn expected(&self, expected: &'static str) -> DiceError {
        let found = self.rest.chars().take(20).collect();
        DiceError::Syntax { expected, found }
    }
}
