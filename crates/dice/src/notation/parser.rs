//! Parses names, conditions and arithmetic, by recursive descent.

use super::scanner::{Result, Scanner, is_in_word};
use super::tree::{Node, Syntax};
use crate::DiceError;
use crate::error::At;
use crate::limits::{MAX_DEPTH, MAX_NAMES, MAX_NESTING, MAX_NOTATION};
use crate::operator::Operator;

const KEYWORDS: [&str; 8] = ["let", "if", "then", "else", "and", "or", "not", "given"];

/// How to read a comparison such as `10d10>=8`, which other tools use to count dice.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Comparisons {
    RefuseIfAmbiguous,
    AlwaysSums,
}

/// The tree, and the places where a space would make an ambiguous comparison plainly one of a sum.
pub(crate) fn parse(text: &str, comparisons: Comparisons) -> Result<(Node, Vec<usize>)> {
    DiceError::check("characters", text.len(), MAX_NOTATION).at(&(0..text.len()))?;
    let mut parser = Parser {
        scanner: Scanner::new(text),
        comparisons,
        unspaced_sums: Vec::new(),
        nesting: 0,
        names: 0,
        weight_digits: 0,
        counted_at: None,
        sum_start: 0,
        dividend_at: None,
    };
    let root = parser.block()?;
    if parser.scanner.peek().is_some() {
        return Err(parser
            .scanner
            .expected("an operator such as `+` or `>=`, or the end,"));
    }
    Ok((root, parser.unspaced_sums))
}

pub(super) struct Parser<'a> {
    pub(super) scanner: Scanner<'a>,
    pub(super) comparisons: Comparisons,
    pub(super) unspaced_sums: Vec<usize>,
    /// The brackets and conditions that are open.
    pub(super) nesting: usize,
    names: usize,
    pub(super) weight_digits: usize,
    /// The nesting at which the pool of a `count` is being read.
    pub(super) counted_at: Option<usize>,
    /// Where the innermost sum starts.
    pub(super) sum_start: usize,
    /// The nesting at which the dividend of a `floor` or `ceil` is being read.
    pub(super) dividend_at: Option<usize>,
}

impl Parser<'_> {
    /// A node for what was taken from `start` on.
    pub(super) fn node(&self, start: usize, syntax: Syntax, parts: Vec<Node>) -> Result<Node> {
        let depth = 1 + parts.iter().map(|part| part.depth).max().unwrap_or(0);
        self.scanner
            .check(start, "operations inside one another", depth, MAX_DEPTH)?;
        Ok(Node {
            syntax,
            parts,
            place: self.scanner.since(start),
            is_in_brackets: false,
            depth,
        })
    }

    pub(super) fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.nesting += 1;
        let start = self.scanner.start();
        self.scanner.check(
            start,
            "levels of brackets and conditions",
            self.nesting,
            MAX_NESTING,
        )?;
        let inner = inner(self)?;
        self.nesting -= 1;
        Ok(inner)
    }

    pub(super) fn block(&mut self) -> Result<Node> {
        let start = self.scanner.start();
        let (mut names, mut parts) = (Vec::new(), Vec::new());
        while self.takes_prefix("let") {
            names.push(self.new_name()?);
            parts.push(self.nested(Self::block)?);
            self.scanner
                .expect(";", "`;` after the value of the name")?;
        }
        parts.push(self.either()?);
        while self.scanner.keyword("given") {
            parts.push(self.either()?);
        }
        match parts.len() {
            1 => Ok(parts.remove(0)),
            _ => self.node(start, Syntax::Block(names), parts),
        }
    }

    /// Takes a keyword that an operand follows. Otherwise the word names a parameter.
    fn takes_prefix(&mut self, keyword: &str) -> bool {
        let mut ahead = self.scanner;
        let starts_operand = |c: char| is_in_word(c) || "({-".contains(c);
        let is_keyword = ahead.keyword(keyword) && ahead.peek().is_some_and(starts_operand);
        is_keyword && self.scanner.keyword(keyword)
    }

    fn new_name(&mut self) -> Result<String> {
        let before = self.scanner;
        let name = self.scanner.word();
        let is_reserved = KEYWORDS.contains(&name.as_str()) || Self::is_reserved(&name);
        if before.sees_die()
            || is_reserved
            || !name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        {
            return Err(
                before.expected("a name that is not a keyword and does not start like a die")
            );
        }
        self.names += 1;
        self.scanner
            .check(before.start(), "names", self.names, MAX_NAMES)?;
        self.scanner.expect("=", "`=` after the name")?;
        Ok(name)
    }

    /// One or more operands, for as long as `continues` finds an operator.
    fn chain(
        &mut self,
        operator: Operator,
        operand: fn(&mut Self) -> Result<Node>,
        continues: fn(&mut Scanner<'_>) -> bool,
    ) -> Result<Node> {
        let mut parts = vec![operand(self)?];
        while continues(&mut self.scanner) {
            parts.push(operand(self)?);
        }
        match parts.len() {
            1 => Ok(parts.remove(0)),
            _ => self.node(parts[0].place.start, Syntax::Fold(operator), parts),
        }
    }

    fn either(&mut self) -> Result<Node> {
        self.chain(Operator::Or, Self::both, |scanner| scanner.keyword("or"))
    }

    fn both(&mut self) -> Result<Node> {
        self.chain(Operator::And, Self::test, |scanner| scanner.keyword("and"))
    }

    fn test(&mut self) -> Result<Node> {
        let start = self.scanner.start();
        if self.takes_prefix("not") {
            let inner = self.nested(Self::test)?;
            return self.node(start, Syntax::Not, vec![inner]);
        }
        let left = self.sum()?;
        let is_unspaced = self.scanner.is_adjacent();
        let Some(relation) = self.scanner.relation() else {
            return Ok(left);
        };
        let right = self.sum()?;
        if is_unspaced {
            self.refuse_if_count(&left, relation, &right)?;
        }
        self.node(
            start,
            Syntax::Fold(Operator::Compare(relation)),
            vec![left, right],
        )
    }

    pub(super) fn sum(&mut self) -> Result<Node> {
        self.sum_start = self.scanner.start();
        // A minus is left in place, as the sign of the next term.
        self.chain(Operator::Add, Self::product, |scanner| {
            scanner.take("+") || scanner.sees("-")
        })
    }

    pub(super) fn product(&mut self) -> Result<Node> {
        let product = self.chain(Operator::Multiply, Self::signed, |scanner| {
            scanner.take("*")
        })?;
        if self.dividend_at != Some(self.nesting) && self.scanner.take("/") {
            return Err(self.bare_division(&product));
        }
        Ok(product)
    }

    pub(super) fn signed(&mut self) -> Result<Node> {
        let start = self.scanner.start();
        if !self.scanner.take("-") {
            return self.atom();
        }
        let inner = self.atom()?;
        self.node(start, Syntax::Negate, vec![inner])
    }

    pub(super) fn atom(&mut self) -> Result<Node> {
        let start = self.scanner.start();
        let is_first = start == self.sum_start;
        let count = if let Some(number) = self.scanner.number()? {
            self.node(start, Syntax::Number(number as i64), Vec::new())?
        } else if self.scanner.take("(") {
            let inner = self.nested(Self::block)?;
            self.scanner.expect(")", "`)`")?;
            Node {
                place: self.scanner.since(start),
                is_in_brackets: true,
                ..inner
            }
        } else if self.scanner.sees_die() || self.scanner.sees("{") {
            return self.dice(start, None);
        } else if self.takes_prefix("if") {
            return self.nested(|parser| parser.branches(start));
        } else {
            return self.call_or_name(start);
        };
        let has_bare_d = self.scanner.is_adjacent() && self.scanner.sees("d");
        if !(self.scanner.sees_die() || self.scanner.sees("{") || has_bare_d) {
            return Ok(count);
        }
        if !is_first && !self.scanner.is_adjacent() {
            return Err(self.side_by_side(start, "for one roll"));
        }
        self.dice(start, Some(count))
    }

    /// The rest of an `if`, with any `else if` after it.
    fn branches(&mut self, start: usize) -> Result<Node> {
        let mut parts = Vec::new();
        loop {
            for (keyword, expected) in [("then", "`then`"), ("else", "`else`")] {
                parts.push(self.block()?);
                if !self.scanner.keyword(keyword) {
                    return Err(self.scanner.expected(expected));
                }
            }
            if !self.takes_prefix("if") {
                break;
            }
        }
        let has_names = { self.scanner }.keyword("let");
        parts.push(if has_names {
            self.block()?
        } else {
            self.either()?
        });
        self.node(start, Syntax::If, parts)
    }
}
