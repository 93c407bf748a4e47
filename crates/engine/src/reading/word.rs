//! What stands in one cell.

use crate::Tile;

const EMPTY_SIGNS: &str = ".-_*·•∙⋅○◦□▢☐⬜⬛∅";
const EMPTY_WORDS: [&str; 5] = ["null", "none", "nil", "nan", "undefined"];

/// The text of one cell, without its quotes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Word<'a>(&'a str);

pub(super) type Row<'a> = Vec<Word<'a>>;

impl<'a> Word<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let is_wrapping = |c: char| c.is_whitespace() || "\"'`[](){}".contains(c);
        Self(text.trim_matches(is_wrapping))
    }

    pub(super) fn text(self) -> &'a str {
        self.0
    }

    /// Whether nothing at all is written, as between two commas.
    pub(super) fn is_blank(self) -> bool {
        self.0.is_empty()
    }

    /// Whether this could be a piece of a ruled line.
    pub(super) fn is_stroke(self) -> bool {
        !self.is_blank() && self.0.chars().all(|c| "-_=+:~#".contains(c))
    }

    /// Whether this is a word of a sentence, and no slip of the finger.
    pub(super) fn is_prose(self) -> bool {
        let letters = self.0.chars().filter(|c| c.is_alphabetic());
        let weight: usize = letters.map(char::len_utf8).sum();
        weight > 2 && !self.0.starts_with('#') && self.number().is_none()
    }

    /// The number written, be it a tile or not; 0 for any sign of an empty cell.
    pub(super) fn number(self) -> Option<f64> {
        let is_word = |word: &&str| word.eq_ignore_ascii_case(self.0);
        if self.0.chars().all(|c| EMPTY_SIGNS.contains(c)) || EMPTY_WORDS.iter().any(is_word) {
            return Some(0.0);
        }
        let digits = self.0.trim_matches('*');
        let number = match digits.strip_suffix(['k', 'K']) {
            Some(thousands) => abbreviated(thousands.parse().ok()?),
            None => digits.parse().ok()?,
        };
        Some(number).filter(|number| number.is_finite())
    }

    pub(super) fn tile(self) -> Option<Tile> {
        let whole = self.number().filter(|&n| n >= 0.0 && n.fract() == 0.0)?;
        Tile::from_value(whole as u64).ok()
    }
}

/// Both 64k and 65k are names for 65536.
fn abbreviated(thousands: u32) -> f64 {
    let is_named = |&value: &u32| {
        value > 1000 && [value / 1024, value / 1000, (value + 500) / 1000].contains(&thousands)
    };
    let tile = Tile::all().map(Tile::value).find(is_named);
    tile.map_or(f64::from(thousands) * 1000.0, f64::from)
}

/// Whether `row` is nothing but separators.
pub(super) fn is_blank(row: &[Word]) -> bool {
    row.iter().all(|word| word.is_blank())
}

/// Where `part`, a slice of `text`, begins in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(text.as_ptr().addr())
}

/// Whether `row` has several cells, each a number or empty.
pub(super) fn is_numeric(row: &[Word]) -> bool {
    row.len() > 1 && row.iter().all(|word| word.number().is_some())
}
