//! Parses the functions of the language, and names.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::parser::Parser;
use super::scanner::Result;
use super::tree::{Die, Node, Syntax};
use crate::DiceError;
use crate::limits::MAX_EXPLOSIONS;
use crate::operator::{Again, AgainKind, Function, Operator, Selection};

const FUNCTIONS: &str = "one of the functions abs, beats, ceil, count, distinct, draw, explode, floor, \
    highest, lowest, matches, max, min, pick, pool, repeat and straight";

impl Parser<'_> {
    /// Whether a word is a function even without a bracket after it.
    pub(super) fn is_reserved(word: &str) -> bool {
        ["pick", "max", "min", "count", "explode"].contains(&word)
    }

    pub(super) fn call_or_name(&mut self, start: usize) -> Result<Node> {
        let before = self.scanner;
        let word = self.scanner.word();
        if word.is_empty() {
            return Err(before.expected("dice such as 2d6, a number or a name"));
        }
        if !Self::is_reserved(&word) && !self.scanner.sees("(") {
            return self.node(start, Syntax::Name(word), Vec::new());
        }
        self.scanner.expect("(", "`(`")?;
        let Some((syntax, parts)) = self.nested(|parser| parser.call(&word))? else {
            return Err(before.expected(FUNCTIONS));
        };
        self.scanner.expect(")", "`)`")?;
        let call = self.node(start, syntax, parts)?;
        if call.is_pool() {
            self.modifiers(call)
        } else {
            Ok(call)
        }
    }

    /// What stands between the brackets of a function; `None` if there is no such function.
    fn call(&mut self, name: &str) -> Result<Option<(Syntax, Vec<Node>)>> {
        const ANY: usize = usize::MAX;
        const TWO_RESULTS: &str = "a second result (one die of a pool is 2d6kh1 or 2d6kl1)";
        let (syntax, arity, missing) = match name {
            "floor" => return self.division(Operator::DivideDown).map(Some),
            "ceil" => return self.division(Operator::DivideUp).map(Some),
            "count" => return self.count().map(Some),
            "draw" => return self.draw().map(Some),
            "explode" => return self.explode().map(Some),
            "highest" => return self.select(Selection::KeepHighest).map(Some),
            "lowest" => return self.select(Selection::KeepLowest).map(Some),
            // `max(2d6)` is refused, since it could mean the sum or the higher die.
            "max" => (Syntax::Fold(Operator::Max), 2..=ANY, TWO_RESULTS),
            "min" => (Syntax::Fold(Operator::Min), 2..=ANY, TWO_RESULTS),
            "repeat" => (Syntax::Repeat, 2..=2, "`,` and the roll to repeat"),
            "beats" => (
                Syntax::Call(Function::Beats),
                2..=2,
                "`,` and a second pool",
            ),
            "matches" => (Syntax::Call(Function::Matches), 1..=1, ""),
            "straight" => (Syntax::Call(Function::Straight), 1..=1, ""),
            "distinct" => (Syntax::Call(Function::Distinct), 1..=1, ""),
            "abs" => (Syntax::Abs, 1..=1, ""),
            "pick" => (Syntax::Pick, 1..=ANY, ""),
            "pool" => (Syntax::Merge, 1..=ANY, ""),
            _ => return Ok(None),
        };
        Ok(Some((syntax, self.list(arity, missing)?)))
    }

    pub(super) fn list(
        &mut self,
        arity: RangeInclusive<usize>,
        missing: &'static str,
    ) -> Result<Vec<Node>> {
        let mut parts = vec![self.block()?];
        while parts.len() < *arity.end() && self.scanner.take(",") {
            parts.push(self.block()?);
        }
        if parts.len() < *arity.start() {
            return Err(self.scanner.expected(missing));
        }
        Ok(parts)
    }

    fn division(&mut self, operator: Operator) -> Result<(Syntax, Vec<Node>)> {
        let outer = self.dividend_at.replace(self.nesting);
        self.sum_start = self.scanner.start();
        let dividend = self.product()?;
        self.dividend_at = outer;
        self.scanner
            .expect("/", "a division, as in floor(d6/2) or floor((d6+1)/2),")?;
        let divisor = self.signed()?;
        if !self.scanner.sees(")") {
            return Err(self
                .scanner
                .expected("`)` after the divisor, as in floor(d6/2)+1,"));
        }
        Ok((Syntax::Fold(operator), vec![dividend, divisor]))
    }

    fn count(&mut self) -> Result<(Syntax, Vec<Node>)> {
        let outer = self.counted_at.replace(self.nesting);
        self.sum_start = self.scanner.start();
        let pool = self.atom()?;
        self.counted_at = outer;
        let Some(relation) = self.scanner.relation() else {
            return Err(self
                .scanner
                .expected("a comparison, as in count(10d10>=8),"));
        };
        Ok((
            Syntax::Call(Function::Count(relation)),
            vec![pool, self.sum()?],
        ))
    }

    fn select(&mut self, selection: Selection) -> Result<(Syntax, Vec<Node>)> {
        let mut parts = self.list(1..=2, "")?;
        if parts.len() == 1 {
            parts.push(self.node(self.scanner.start(), Syntax::Number(1), Vec::new())?);
        }
        Ok((Syntax::Select(selection), parts))
    }

    fn draw(&mut self) -> Result<(Syntax, Vec<Node>)> {
        const DECK: &str = "a deck, as in draw(5,{1..13:4}),";
        let count = self.block()?;
        self.scanner.expect(",", DECK)?;
        if !self.scanner.sees_die() && !self.scanner.sees("{") {
            return Err(self.scanner.expected(DECK));
        }
        let start = self.scanner.start();
        let deck = self.die(start)?;
        if matches!(&deck, Die::Listed(runs) if runs.iter().any(|(_, copies)| !copies.is_integer()))
        {
            let cause =
                DiceError::Unsupported("a deck needs a whole number of copies of each card");
            return Err(cause.at(&self.scanner.since(start)));
        }
        Ok((Syntax::Draw(Arc::new(deck)), vec![count]))
    }

    fn explode(&mut self) -> Result<(Syntax, Vec<Node>)> {
        let inner = self.block()?;
        let mut limit = None;
        if self.scanner.take(",") {
            let start = self.scanner.start();
            let times = self.scanner.expect_number("the most extra rolls")?;
            self.scanner
                .check(start, "extra rolls", times, MAX_EXPLOSIONS)?;
            limit = Some(times);
        }
        let again = Again {
            kind: AgainKind::Compound(limit),
            triggers: Vec::new(),
        };
        Ok((Syntax::Again(again), vec![inner]))
    }
}
