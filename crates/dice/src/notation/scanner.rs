//! Takes symbols, numbers and words off the front of a text, and keeps track of the place.

use std::ops::Range;

use crate::limits::MAX_FACE;
use crate::operator::Relation;
use crate::{DiceError, ExpressionError};

pub(super) type Result<T> = std::result::Result<T, ExpressionError>;

/// A symbol comes before any that it starts with.
const RELATIONS: [(&str, Relation); 10] = [
    ("<=", Relation::AtMost),
    ("≤", Relation::AtMost),
    ("<", Relation::Less),
    (">=", Relation::AtLeast),
    ("≥", Relation::AtLeast),
    (">", Relation::Greater),
    ("==", Relation::Equal),
    ("=", Relation::Equal),
    ("!=", Relation::Unequal),
    ("≠", Relation::Unequal),
];

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    pub(super) text: &'a str,
    /// Where the last thing taken ends.
    end: usize,
}

/// Lower case, with the signs of word processors and rule books as their ASCII forms.
fn plain(c: char) -> char {
    match c {
        '−' | '–' => '-',
        '×' => '*',
        _ => c.to_ascii_lowercase(),
    }
}

pub(super) fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, end: 0 }
    }

    fn rest(&self) -> &'a str {
        let rest = &self.text[self.end..];
        match rest.as_bytes().first() {
            Some(b'!'..=b'~') | None => rest,
            Some(_) => rest.trim_start(),
        }
    }

    /// Where the next thing starts.
    pub(super) fn start(&self) -> usize {
        self.text.len() - self.rest().len()
    }

    /// The place of all that was taken from `start` on.
    pub(super) fn since(&self, start: usize) -> Range<usize> {
        start..self.end.max(start)
    }

    /// Whether the next thing follows the last without a space.
    pub(super) fn is_adjacent(&self) -> bool {
        self.start() == self.end
    }

    /// Takes the next word, in lower case. It is empty if something else comes next.
    pub(super) fn word(&mut self) -> String {
        self.take_while(is_in_word).to_lowercase()
    }

    /// Takes `keyword` if it is the whole of the next word.
    pub(super) fn keyword(&mut self, keyword: &str) -> bool {
        let mut ahead = *self;
        let is_next = ahead.take_while(is_in_word).eq_ignore_ascii_case(keyword);
        if is_next {
            *self = ahead;
        }
        is_next
    }

    /// Takes `symbol` if it is next, and has no space inside it.
    pub(super) fn take_unspaced(&mut self, symbol: &str) -> bool {
        self.rest().starts_with(symbol) && self.take(symbol)
    }

    /// Whether a die comes next, and not a name such as `dex` or `wisdom`. The letters are English,
    /// German (Würfel) and Polish (kość).
    pub(super) fn sees_die(mut self) -> bool {
        let Some(letter) = ["d", "w", "k"].into_iter().find(|letter| self.take(letter)) else {
            return false;
        };
        matches!(
            (letter, self.peek()),
            (_, Some('0'..='9' | '%' | '{')) | ("d", Some('f'))
        )
    }

    pub(super) fn peek(&self) -> Option<char> {
        self.rest().chars().next().map(plain)
    }

    pub(super) fn sees(mut self, symbol: &str) -> bool {
        self.take(symbol)
    }

    pub(super) fn take(&mut self, symbol: &str) -> bool {
        let mut ahead = *self;
        for wanted in symbol.chars() {
            match ahead.rest().chars().next() {
                Some(c) if plain(c) == wanted => ahead.end = ahead.start() + c.len_utf8(),
                _ => return false,
            }
        }
        *self = ahead;
        true
    }

    pub(super) fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.len() - rest.trim_start_matches(belongs).len()];
        if !taken.is_empty() {
            self.end = self.start() + taken.len();
        }
        taken
    }

    pub(super) fn relation(&mut self) -> Option<Relation> {
        let found = RELATIONS.iter().find(|(symbol, _)| self.take(symbol));
        found.map(|&(_, relation)| relation)
    }

    pub(super) fn number(&mut self) -> Result<Option<usize>> {
        let start = self.start();
        let digits = self.take_while(|c| c.is_ascii_digit());
        if digits.is_empty() {
            return Ok(None);
        }
        let number = digits.parse().unwrap_or(usize::MAX);
        self.check(start, "for any number", number, MAX_FACE as usize)?;
        Ok(Some(number))
    }

    pub(super) fn expect_number(&mut self, description: &'static str) -> Result<usize> {
        self.number()?.ok_or_else(|| self.expected(description))
    }

    pub(super) fn expect_face(&mut self, description: &'static str) -> Result<i64> {
        let sign = if self.take("-") { -1 } else { 1 };
        Ok(sign * self.expect_number(description)? as i64)
    }

    pub(super) fn expect(&mut self, symbol: &str, description: &'static str) -> Result<()> {
        self.take(symbol)
            .then_some(())
            .ok_or_else(|| self.expected(description))
    }

    pub(super) fn expected(&self, expected: &'static str) -> ExpressionError {
        let rest = self.rest().trim_end();
        let found = rest.chars().take(20).map(plain).collect();
        let first = rest.chars().next().map_or(0, char::len_utf8);
        DiceError::Syntax { expected, found }.at(&(self.start()..self.start() + first))
    }

    /// Blames what was taken from `start` on if `amount` is past `limit`.
    pub(super) fn check(
        &self,
        start: usize,
        what: &'static str,
        amount: usize,
        limit: usize,
    ) -> Result<()> {
        DiceError::check(what, amount, limit).map_err(|error| error.at(&self.since(start)))
    }
}
