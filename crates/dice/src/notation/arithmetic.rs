//! Parses comparisons, arithmetic, functions and names, by recursive descent.

use super::note::{EXPLOSIONS, Note};
use super::parser::{Parsed, Parser, Rules};
use super::scanner::{Result, is_in_word};
use super::tree::{Again, Die, Modifier, Node, Pool, Syntax};
use crate::DiceError;
use crate::limits::{MAX_EXPLOSIONS, MAX_NESTING, MAX_NOTATION};
use crate::operator::Operator;

pub(crate) fn parse(text: &str, rules: Rules) -> Result<Parsed> {
    DiceError::check("characters", text.len(), MAX_NOTATION)
        .map_err(|error| error.at(&(0..text.len())))?;
    let mut parser = Parser::new(text, rules);
    let root = parser.test()?;
    if parser.scanner.peek().is_some() {
        return Err(parser.scanner.expected("`+`, `-`, `*` or the end"));
    }
    Ok(Parsed {
        root,
        names: parser.names,
        notes: parser.notes,
    })
}

impl Parser<'_> {
    fn test(&mut self) -> Result<Node> {
        let left = self.sum()?;
        let Some(relation) = self.scanner.relation() else {
            return Ok(left);
        };
        let right = self.sum()?;
        if self.looks_like_a_count(&left, &right) {
            let comparison = self.without_spaces(left.place.start..right.place.end);
            self.note(Note::SumCompared { comparison });
        }
        Ok(self.folded(Operator::Compare(relation), vec![left, right]))
    }

    /// Whether several dice are compared with a number that one of them could reach by itself.
    fn looks_like_a_count(&self, left: &Node, right: &Node) -> bool {
        let (Syntax::Sum(pool), &Syntax::Constant(number)) = (&left.syntax, &right.syntax) else {
            return false;
        };
        let explodes = |modifier: &Modifier| matches!(modifier, Modifier::Again(Again::Explode(_)));
        let is_in_reach = match &pool.die {
            Die::Numbered(_, highest) => *highest >= number,
            Die::Listed(faces) => faces.outcomes().any(|&face| face >= number),
            Die::Total(_) => false,
        };
        pool.kept() > 1
            && !self.is_in_brackets(left)
            && (is_in_reach || pool.modifiers.iter().any(explodes))
    }

    fn sum(&mut self) -> Result<Node> {
        let mut terms = vec![self.product()?];
        // A minus is left in place, as the sign of the next term.
        while self.scanner.take("+") || self.scanner.sees("-") {
            terms.push(self.product()?);
        }
        Ok(self.folded(Operator::Add, terms))
    }

    fn product(&mut self) -> Result<Node> {
        let mut factors = vec![self.signed()?];
        while self.scanner.take("*") {
            factors.push(self.signed()?);
        }
        Ok(self.folded(Operator::Multiply, factors))
    }

    fn folded(&self, operator: Operator, mut parts: Vec<Node>) -> Node {
        match parts.len() {
            1 => parts.remove(0),
            _ => self.node(parts[0].place.start, Syntax::Folded(operator, parts)),
        }
    }

    fn signed(&mut self) -> Result<Node> {
        let start = self.scanner.start();
        if !self.scanner.take("-") {
            return self.atom();
        }
        let inner = Box::new(self.atom()?);
        Ok(self.node(start, Syntax::Negated(inner)))
    }

    fn atom(&mut self) -> Result<Node> {
        let start = self.scanner.start();
        let number = self.scanner.number()?;
        let syntax = if self.sees_die() || (number.is_some() && self.scanner.sees("d")) {
            Syntax::Sum(self.pool(start, number.unwrap_or(1))?)
        } else if let Some(number) = number {
            Syntax::Constant(number as i64)
        } else if self.scanner.sees("(") {
            self.in_brackets("`)`", Self::test)?.syntax
        } else {
            self.word(start)?
        };
        Ok(self.node(start, syntax))
    }

    fn in_brackets<T>(
        &mut self,
        closing: &'static str,
        inner: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let start = self.scanner.start();
        self.scanner.expect("(", "`(`")?;
        self.depth += 1;
        self.scanner
            .check(start, "levels of brackets", self.depth, MAX_NESTING)?;
        let inner = inner(self)?;
        self.depth -= 1;
        self.scanner.expect(")", closing)?;
        Ok(inner)
    }

    fn word(&mut self, start: usize) -> Result<Syntax> {
        let before = self.scanner;
        let word = self.scanner.take_while(is_in_word).to_lowercase();
        match word.as_str() {
            "pick" => self.pick(start),
            "max" => self.extreme(Operator::Max),
            "min" => self.extreme(Operator::Min),
            "count" => self.in_brackets("`)`", Self::count),
            "explode" => {
                let pool = self.in_brackets("`,` or `)`", Self::explode)?;
                self.modifiers(start, pool).map(Syntax::Sum)
            }
            _ if word.is_empty() || !self.rules.allows_names => {
                Err(before.expected("a die or a number"))
            }
            _ if self.scanner.sees("(") => Err(before.expected("max, min, count, explode or pick")),
            _ => {
                self.names.push((word.clone(), self.scanner.since(start)));
                Ok(Syntax::Name(word))
            }
        }
    }

    fn list(&mut self) -> Result<Vec<Node>> {
        let mut parts = vec![self.test()?];
        while self.scanner.take(",") {
            parts.push(self.test()?);
        }
        Ok(parts)
    }

    fn pick(&mut self, start: usize) -> Result<Syntax> {
        let mut parts = self.in_brackets("`,` or `)`", Self::list)?;
        if parts.len() > 1 {
            return Ok(Syntax::Pick(parts));
        }
        match parts.remove(0).syntax {
            Syntax::Sum(pool) if pool.last_keep().is_none() => Ok(Syntax::PickDie(pool)),
            _ => Err(DiceError::NothingToPick.at(&self.scanner.since(start))),
        }
    }

    /// `max(2d6)` is refused, since it could mean the sum or the higher die.
    fn extreme(&mut self, operator: Operator) -> Result<Syntax> {
        self.in_brackets("`,` or `)`", |parser| match parser.list()? {
            parts if parts.len() > 1 => Ok(Syntax::Folded(operator, parts)),
            _ => Err(parser
                .scanner
                .expected("a second result (one die of a pool is 2d6kh1 or 2d6kl1)")),
        })
    }

    fn count(&mut self) -> Result<Syntax> {
        let before = self.scanner;
        let Syntax::Sum(pool) = self.atom()?.syntax else {
            return Err(before.expected("dice that are alike, as in count(10d10>=8),"));
        };
        let relation = self.scanner.relation();
        let relation = relation.ok_or_else(|| {
            self.scanner
                .expected("a comparison, as in count(10d10>=8),")
        })?;
        let (before, dice) = (self.scanner, self.dice);
        let number = self.sum()?;
        if self.dice > dice {
            return Err(before.expected("a number, not a roll, to compare each die with"));
        }
        Ok(Syntax::Count(pool, relation, Box::new(number)))
    }

    fn explode(&mut self) -> Result<Pool> {
        let inner = self.test()?;
        let (place, is_total) = (inner.place.clone(), self.is_in_brackets(&inner));
        let mut pool = match inner.syntax {
            Syntax::Sum(pool) if !is_total => pool,
            _ => Pool {
                count: 1,
                die: Die::Total(Box::new(inner)),
                modifiers: Vec::new(),
            },
        };
        if pool.kept() > 1 {
            self.note(Note::EachDieExplodes {
                pool: self.without_spaces(place),
            });
        }
        let times = if self.scanner.take(",") {
            let start = self.scanner.start();
            let times = self.scanner.expect_number("the most extra rolls")?;
            self.scanner
                .check(start, "extra rolls", times, MAX_EXPLOSIONS)?;
            times
        } else {
            self.note(Note::ExplosionsStop);
            EXPLOSIONS
        };
        pool.modifiers.push(Modifier::Again(Again::Explode(times)));
        Ok(pool)
    }
}
