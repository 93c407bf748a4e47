//! Translates the dice of version 1 board files into the present language.
//!
//! That notation had sums, one comparison, and the functions `pick`, `max`, `min`, `count` and
//! `explode`. Spaces never mattered in it, and these forms had another meaning:
//!
//! | Version 1 | Today |
//! |---|---|
//! | `d6!`, `d6!!`, `explode(d6)` | `explode(d6,9)` |
//! | `d10!>=9` | `explode(d10,9) >= 9` |
//! | `3d6>=5` | `3d6 >= 5` |
//! | `2d6ro1ro2` | `pool(2d6ro1)ro2` |
//! | `2d6ro<2` | `2d6ro<=1` |
//! | `d66` | `d{1..66}` |
//! | `7k3` | `7d3` |
//! | `2d6+3 d12` | `2d6+3d12` |

use super::parser::{Comparisons, Parser, parse};
use super::pool::SELECTIONS;
use super::scanner::Scanner;
use crate::limits::MAX_NOTATION;
use crate::operator::Relation;

/// The most brackets that version 1 allowed inside one another.
const MAX_NESTING: usize = 16;

/// The present spelling of `text`; `None` if it is not in the old notation, or needs no change.
pub(crate) fn upgraded(text: &str) -> Option<String> {
    if text.len() > MAX_NOTATION {
        return None;
    }
    let mut upgrade = Upgrade {
        scanner: Scanner::new(text),
        nesting: 0,
        reads_differently: text.contains('!'),
    };
    let spelling = upgrade
        .test()
        .filter(|_| upgrade.scanner.peek().is_none())?;
    let is_refused = || parse(text, Comparisons::RefuseIfAmbiguous).is_err();
    (upgrade.reads_differently || is_refused()).then_some(spelling)
}

struct Upgrade<'a> {
    scanner: Scanner<'a>,
    nesting: usize,
    /// Whether the present language might accept the text with another meaning.
    reads_differently: bool,
}

impl Upgrade<'_> {
    fn test(&mut self) -> Option<String> {
        let left = self.sum()?;
        match self.scanner.relation() {
            Some(relation) => Some(format!("{left} {} {}", relation.symbol(), self.sum()?)),
            None => Some(left),
        }
    }

    fn sum(&mut self) -> Option<String> {
        let mut text = String::new();
        loop {
            if self.scanner.take("-") {
                text.push('-');
            }
            text += &self.atom()?;
            match ["+", "*"]
                .into_iter()
                .find(|symbol| self.scanner.take(symbol))
            {
                Some(symbol) => text += symbol,
                None if self.scanner.sees("-") => {}
                None => return Some(text),
            }
        }
    }

    fn atom(&mut self) -> Option<String> {
        let count = self.digits();
        if self.scanner.sees_die() || self.scanner.sees("{") {
            let die = self.die()?;
            return self.modifiers(count + &die);
        }
        if !count.is_empty() {
            return Some(count);
        }
        let start = self.scanner.start();
        let word = self.scanner.word();
        if !word.is_empty() && !Parser::is_reserved(&word) {
            let name = &self.scanner.text[self.scanner.since(start)];
            let is_keyword = ["if", "not", "let"].contains(&word.as_str());
            self.reads_differently |= is_keyword;
            return Some(if is_keyword {
                format!("({name})")
            } else {
                name.to_owned()
            });
        }
        self.nesting += 1;
        (self.nesting <= MAX_NESTING && self.scanner.take("(")).then_some(())?;
        let mut parts = vec![self.test()?];
        while self.scanner.take(",") {
            parts.push(self.test()?);
        }
        self.scanner.take(")").then_some(())?;
        self.nesting -= 1;
        if word != "explode" {
            return Some(format!("{word}({})", parts.join(",")));
        }
        if parts.len() == 1 {
            self.reads_differently = true;
            parts.push("9".to_owned());
        }
        self.modifiers(format!("explode({})", parts.join(",")))
    }

    fn digits(&mut self) -> String {
        self.scanner.take_while(|c| c.is_ascii_digit()).to_owned()
    }

    fn die(&mut self) -> Option<String> {
        ["d", "w", "k"]
            .iter()
            .any(|letter| self.scanner.take(letter));
        if self.scanner.take("{") {
            let faces = self.scanner.take_while(|c| c != '}');
            let is_face = |item: &str| {
                let face = item.split(':').next().unwrap_or(item);
                face.chars()
                    .all(|c| c.is_ascii_digit() || c.is_whitespace() || "-−–".contains(c))
            };
            let is_old = faces.split(',').all(is_face) && self.scanner.take("}");
            return is_old.then(|| format!("{{{faces}}}"));
        }
        if let Some(symbol) = ["f", "%"]
            .into_iter()
            .find(|symbol| self.scanner.take(symbol))
        {
            return Some(format!("d{}", symbol.to_uppercase()));
        }
        match self.digits().parse::<usize>().ok()? {
            sides @ (66 | 666) => Some(format!("d{{1..{sides}}}")),
            sides => Some(format!("d{sides}")),
        }
    }

    fn modifiers(&mut self, mut pool: String) -> Option<String> {
        let mut was_once = false;
        loop {
            let is_once = self.scanner.take("ro");
            if is_once && was_once {
                self.reads_differently = true;
                pool = format!("pool({pool})");
            }
            was_once = is_once;
            if is_once || self.scanner.take("r") {
                let relation = self.scanner.relation().unwrap_or(Relation::Equal);
                let (relation, face) = match (relation, self.scanner.expect_face("").ok()?) {
                    (Relation::Less, 2) => ("<=", 1),
                    (Relation::Equal, face) => ("", face),
                    (relation, face) => (relation.symbol(), face),
                };
                pool += &format!("{}{relation}{face}", if is_once { "ro" } else { "r" });
            } else if let Some((symbol, _)) = SELECTIONS
                .into_iter()
                .find(|(symbol, _)| self.scanner.take(symbol))
            {
                pool = pool + symbol + &self.digits();
            } else if self.takes_bang() {
                self.takes_bang();
                pool = format!("explode({pool},9)");
            } else {
                return Some(pool);
            }
        }
    }

    fn takes_bang(&mut self) -> bool {
        (!self.scanner.sees("!=") || self.scanner.sees("!==")) && self.scanner.take("!")
    }
}
