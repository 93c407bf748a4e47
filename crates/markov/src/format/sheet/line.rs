//! One line, cut into cells.

use std::ops::Range;

use csv::StringRecord;

use crate::format::csv::FORMULA_STARTS;
use crate::format::rounding::approximate;
use crate::number::looks_like_number;
use crate::parse_number;

#[derive(Debug, Clone)]
pub(super) struct Line {
    /// Counted from 1.
    pub(super) number: usize,
    cells: StringRecord,
    /// Where each cell stands, in characters, if spaces part them.
    pub(super) spans: Vec<Range<u32>>,
    /// How many cells hold a number.
    pub(super) numbers: usize,
    /// How many hold other text, apart from a name in the first that is filled.
    pub(super) words: usize,
    pub(super) starts_with_name: bool,
}

impl Line {
    pub(super) fn new<'a>(number: usize, cells: impl IntoIterator<Item = &'a str>) -> Self {
        let cells: StringRecord = cells.into_iter().collect();
        let written = || cells.iter().filter(|cell| !is_blank(cell));
        let numbers = written().filter(|cell| looks_like_number(cell)).count();
        let starts_with_name = written().next().is_some_and(is_word);
        let words = written().count() - numbers - usize::from(starts_with_name);
        Self {
            number,
            cells,
            spans: Vec::new(),
            numbers,
            words,
            starts_with_name,
        }
    }

    /// Cuts at spaces, but not within quotes or before a percent sign.
    pub(super) fn spaced(number: usize, text: &str) -> Self {
        let (mut words, mut spans) = (Vec::<Range<usize>>::new(), Vec::<Range<u32>>::new());
        let (mut place, mut is_quoted) = (0u32, false);
        for (at, c) in text.char_indices() {
            if is_quoted || !c.is_whitespace() {
                let is_percent = |word: &Range<usize>| {
                    c == '%' && text[word.clone()].ends_with(char::is_numeric)
                };
                let end = at + c.len_utf8();
                match words.last_mut().zip(spans.last_mut()) {
                    Some((word, span)) if word.end == at || is_percent(word) => {
                        (word.end, span.end) = (end, place + 1);
                        is_quoted ^= c == '"' && text[word.start..].starts_with('"');
                    }
                    _ => {
                        words.push(at..end);
                        spans.push(place..place + 1);
                        is_quoted = c == '"';
                    }
                }
            }
            place = if c == '\t' {
                place / 8 * 8 + 8
            } else {
                place + 1
            };
        }
        Self {
            spans,
            ..Self::new(number, words.into_iter().map(|word| tidy(&text[word])))
        }
    }

    /// The number of cells, empty ones included.
    pub(super) fn width(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or("")
    }

    pub(super) fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.cells.iter()
    }

    /// The cells that are not empty, with their columns.
    pub(super) fn filled(&self) -> impl DoubleEndedIterator<Item = (usize, &str)> + Clone {
        (0..self.width())
            .map(|column| (column, self.cell(column)))
            .filter(|(_, cell)| !cell.is_empty())
    }

    /// The first cell that is filled, and its column.
    pub(super) fn first(&self) -> (usize, &str) {
        self.filled().next().unwrap_or_default()
    }

    /// The column after the last that is filled.
    pub(super) fn end(&self) -> usize {
        self.filled().next_back().map_or(0, |(last, _)| last + 1)
    }

    /// The numbers from `column` on, roughly.
    pub(super) fn values(&self, column: usize) -> impl Iterator<Item = f64> {
        let cells = self.cells().skip(column);
        cells
            .filter(|cell| looks_like_number(cell))
            .filter_map(|cell| {
                cell.parse()
                    .ok()
                    .or_else(|| Some(approximate(&parse_number(cell).ok()?)))
            })
    }

    pub(super) fn has_year(&self) -> bool {
        self.values(0)
            .any(|value| (1800.0..2200.0).contains(&value))
    }

    /// Whether the cells from `column` on could be the rounded chances of a step.
    pub(super) fn sums_to_one(&self, column: usize) -> bool {
        !self.cells().skip(column).any(is_word)
            && (self.values(column).sum::<f64>() - 1.0).abs() < 0.05
    }

    /// Numbers are in the majority, so any other cell is a mistake to report; or all are missing.
    pub(super) fn holds_data(&self) -> bool {
        let is_unknown = |cell: &str| {
            ["nan", "na", "n/a", "inf"]
                .iter()
                .any(|word| word.eq_ignore_ascii_case(cell))
                || cell.starts_with('#') && cell.ends_with(['!', 'A'])
                || cell.chars().all(|c| c == '?')
        };
        let name = usize::from(self.filled().nth(1).is_some());
        let is_lost =
            self.numbers == 0 && self.filled().skip(name).all(|(_, cell)| is_unknown(cell));
        !self.is_remark() && (self.numbers > 0 && self.numbers >= self.words || is_lost)
    }

    /// A comment, or the rule under a header. The name of a state may begin with a comment's mark.
    pub(super) fn is_remark(&self) -> bool {
        let is_rule =
            |(_, cell): (usize, &str)| cell.len() > 1 && cell.chars().all(|c| "-=:+|".contains(c));
        let first = self.cell(0);
        let is_bare_mark =
            matches!(first, "#" | "%" | "//") && (self.width() == 1 || !self.spans.is_empty());
        let is_marked = ["# ", "% ", "//"]
            .iter()
            .any(|mark| first.starts_with(mark));
        is_bare_mark
            || is_marked && (self.numbers < 2 || self.words > 0)
            || self.filled().all(is_rule)
    }
}

/// Empty, or a sign that stands for zero.
pub(super) fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-" | "–" | "—" | "." | "⋅" | "·")
}

pub(super) fn is_word(cell: &str) -> bool {
    !is_blank(cell) && !looks_like_number(cell)
}

/// Drops padding, quotes that the CSV rules left, and the apostrophe that keeps a name from being
/// taken for a formula.
pub(super) fn tidy(cell: &str) -> &str {
    let cell =
        cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}'));
    let formula = cell
        .strip_prefix('\'')
        .filter(|rest| rest.starts_with(FORMULA_STARTS));
    let quotes = [("\"", '"'), ("'", '\''), ("“", '”'), ("=\"", '"')];
    let inner = || {
        quotes
            .iter()
            .find_map(|&(open, close)| cell.strip_prefix(open)?.strip_suffix(close))
    };
    formula.or_else(inner).map_or(cell, str::trim)
}
