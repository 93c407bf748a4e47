//! One line, cut into cells.

use std::ops::Range;

use csv::StringRecord;
use unicode_normalization::UnicodeNormalization;

use crate::NumberError;
use crate::format::csv::FORMULA_STARTS;
use crate::format::rounding::approximate;
use crate::format::{FormatError, quote};

#[derive(Debug, Clone)]
pub(super) struct Line {
    /// Counted from 1.
    pub(super) number: usize,
    cells: StringRecord,
    /// Where each cell stands, in characters, if spaces separate them.
    pub(super) spans: Vec<Range<u32>>,
    /// How many cells hold a number.
    pub(super) numbers: usize,
    /// How many hold other text, not counting a label.
    pub(super) words: usize,
    /// Whether the first cell that is not blank holds text.
    pub(super) is_labelled: bool,
}

impl Line {
    pub(super) fn new(number: usize, cells: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let cells: StringRecord = cells.into_iter().collect();
        let written = || cells.iter().filter(|cell| !is_blank(cell));
        let numbers = written().filter(|cell| value(cell).is_some()).count();
        let is_labelled = written().next().is_some_and(is_word);
        let words = written().count() - numbers - usize::from(is_labelled);
        let spans = Vec::new();
        Self {
            number,
            cells,
            spans,
            numbers,
            words,
            is_labelled,
        }
    }

    /// Adds the cells of `other` from `column` on. They no longer have a place on the screen.
    pub(super) fn append(&mut self, other: &Self, column: usize) {
        for cell in other.cells().skip(column) {
            self.cells.push_field(cell);
            self.numbers += usize::from(value(cell).is_some());
            self.words += usize::from(is_word(cell));
        }
        self.spans.clear();
    }

    /// The number of cells, empty ones included.
    pub(super) fn width(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or("")
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter()
    }

    /// The cells that are not empty, with their columns.
    pub(super) fn filled(&self) -> impl DoubleEndedIterator<Item = (usize, &str)> {
        let cells = (0..self.width()).map(|column| (column, self.cell(column)));
        cells.filter(|(_, cell)| !cell.is_empty())
    }

    /// The first cell that is filled, and its column.
    pub(super) fn first(&self) -> (usize, &str) {
        self.filled().next().unwrap_or_default()
    }

    /// The column after the last one that is filled.
    pub(super) fn end(&self) -> usize {
        self.filled().next_back().map_or(0, |(last, _)| last + 1)
    }

    pub(super) fn text(&self) -> String {
        Vec::from_iter(self.filled().map(|(_, cell)| cell).take(100)).join(" ")
    }

    /// An error that quotes this line.
    pub(super) fn refuse(&self, problem: &str) -> FormatError {
        FormatError::at(self.number, format!("`{}` {problem}", quote(&self.text())))
    }

    /// Whether the numbers from `column` on could be rounded probabilities.
    pub(super) fn sums_to_one(&self, column: usize) -> bool {
        (self.cells().skip(column).filter_map(value).sum::<f64>() - 1.0).abs() < 0.05
    }

    /// Numbers are in the majority, or every value is marked as missing.
    pub(super) fn is_row(&self) -> bool {
        let is_missing = |(_, cell): (usize, &str)| {
            cell.eq_ignore_ascii_case("nan") || matches!(cell, "NA" | "?" | "#N/A" | "#DIV/0!")
        };
        let is_lost = self.words > 1 && self.filled().skip(1).all(is_missing);
        (self.numbers >= self.words.max(1) || is_lost) && !self.is_comment()
    }

    /// Whether a line with numbers may be a title, as `Table 2` and `Counted 25 May 2024` may.
    pub(super) fn may_be_caption(&self) -> bool {
        let are_whole = || {
            self.cells()
                .filter_map(value)
                .all(|value| value.fract() == 0.0)
        };
        self.numbers > 0
            && (self.words > 0 || self.numbers == 1)
            && are_whole()
            && self.cell(1) != "*"
    }

    /// A comment, or the rule under a header. The name of a state may begin with a comment sign.
    pub(super) fn is_comment(&self) -> bool {
        let is_rule = |cell: &str| cell.len() > 1 && cell.chars().all(|c| "-=:+|".contains(c));
        let first = self.cell(0);
        let is_sign = matches!(first, "#" | "%" | "//");
        let is_marked = ["# ", "% ", "//"]
            .iter()
            .any(|sign| first.starts_with(sign));
        is_sign && (self.width() == 1 || !self.spans.is_empty())
            || is_marked && (self.numbers < 2 || self.words > 0 || !self.spans.is_empty())
            || self.filled().all(|(_, cell)| is_rule(cell))
    }

    /// The line cut at every kind of separator, in case it has another one than its file.
    pub(super) fn recut(&self) -> Self {
        let text = self.text();
        let cells = text.split([' ', '\t', ',', ';', '|', ':', '>']);
        Self::new(self.number, cells.map(|cell| cell.trim_end_matches('-')))
    }
}

/// The rough value of a cell, or NaN for a number that will be refused, such as `1/0`.
pub(super) fn value(cell: &str) -> Option<f64> {
    let digits = cell.trim_start_matches(['-', '−', '+', '.', ' ']);
    digits.starts_with(char::is_numeric).then_some(())?;
    cell.parse()
        .ok()
        .or_else(|| match oddsmith_exact::parse_number(cell) {
            Ok(exact) => Some(approximate(&exact)),
            Err(NumberError::Malformed(_)) => None,
            Err(_) => Some(f64::NAN),
        })
}

/// Empty, or a symbol that stands for zero.
pub(super) fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-" | "–" | "—" | "." | "⋅" | "·")
}

pub(super) fn is_word(cell: &str) -> bool {
    !is_blank(cell) && value(cell).is_none()
}

/// Drops padding, quotes that the CSV rules left, and the apostrophe that keeps a spreadsheet from
/// taking a name for a formula.
pub(super) fn tidy(cell: &str) -> &str {
    let cell =
        cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}'));
    let formula = cell
        .strip_prefix('\'')
        .filter(|rest| rest.starts_with(FORMULA_STARTS));
    let quotes = [
        ("\"", "\""),
        ("'", "'"),
        ("“", "”"),
        ("=\"", "\""),
        ("**", "**"),
    ];
    let inside = |&(open, close): &(&str, &str)| cell.strip_prefix(open)?.strip_suffix(close);
    formula
        .or_else(|| quotes.iter().find_map(inside))
        .map_or(cell, str::trim)
}

/// What two spellings of a name share: everything but letter case, spacing, and a leading `from` or
/// `to`. A final sign is kept, so `A-` differs from `A`.
pub(super) fn loose(name: &str) -> String {
    let name = name.nfkc().collect::<String>().to_lowercase();
    let name = name.trim_end_matches(':').replace(['−', '–'], "-");
    // R calls a row `[1,]`, and its column `[,1]`, `V1` or `X1`.
    let number = name
        .trim_start_matches(['[', ',', 'v', 'x'])
        .trim_end_matches([',', ']']);
    if let Ok(number) = number.parse::<f64>() {
        return number.to_string();
    }
    let stem = name.trim_end_matches('-');
    let words: Vec<&str> = stem
        .split(|c: char| c.is_whitespace() || "_-.".contains(c))
        .collect();
    let has_prefix = matches!(words[..], ["from" | "to", _, ..]);
    words[usize::from(has_prefix)..].concat() + &name[stem.len()..]
}

pub(super) fn is_total(name: &str) -> bool {
    crate::format::hints::is_among(
        &loose(name),
        "all total totals sum rowsum rowtotal grandtotal σ",
    )
}
