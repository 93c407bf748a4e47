//! Cuts a text into lines of cells, by the separator that finds the most numbers.

use std::borrow::Cow;

use csv::{ReaderBuilder, StringRecord};

use crate::format::FormatError;
use crate::limits::{MAX_MATRIX_LINES, MAX_TRANSITIONS};
use crate::number::looks_like_number;
use crate::{BigRational, Error, parse_number};

/// Of separators that do equally well, the first is taken.
const SEPARATORS: [u8; 5] = *b"\t;,| ";

/// The bytes on which separators are tried.
const SAMPLE: usize = 200_000;

#[derive(Debug)]
pub(super) struct Line {
    /// Counted from 1.
    pub(super) number: usize,
    cells: StringRecord,
    /// How many cells hold a number.
    pub(super) numbers: usize,
    /// How many hold other text, apart from a name in the first that is filled.
    pub(super) words: usize,
    pub(super) starts_with_name: bool,
}

impl Line {
    fn new(number: usize, cells: StringRecord) -> Self {
        let filled = || cells.iter().filter(|cell| !is_blank(cell));
        let numbers = filled().filter(|cell| looks_like_number(cell)).count();
        let starts_with_name = filled().next().is_some_and(|cell| !looks_like_number(cell));
        let words = filled().count() - numbers - usize::from(starts_with_name);
        Self {
            number,
            cells,
            numbers,
            words,
            starts_with_name,
        }
    }

    /// The number of cells, empty ones included.
    pub(super) fn width(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or("")
    }

    /// The columns of the cells that are not empty.
    pub(super) fn filled(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.width()).filter(|&column| !self.cell(column).is_empty())
    }

    pub(super) fn value(&self, column: usize) -> Result<BigRational, FormatError> {
        match self.cell(column) {
            cell if cell == "0" || is_blank(cell) => Ok(BigRational::default()),
            cell => parse_number(cell).map_err(|cause| FormatError::Number {
                line: self.number,
                column: Some(column + 1),
                cause,
            }),
        }
    }
}

/// Empty, or the dash that stands for zero.
fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-" | "–" | "—")
}

/// The lines that hold anything.
pub(super) fn split(text: &str) -> Result<Vec<Line>, FormatError> {
    let text = without_brackets(text);
    let count = |bytes: &[u8]| text.bytes().filter(|byte| bytes.contains(byte)).count() as u64;
    Error::check(
        "lines in a matrix",
        count(b"\n").max(count(b"\r")),
        MAX_MATRIX_LINES as u64,
    )?;
    let sample = &text[..text.floor_char_boundary(SAMPLE)];
    let score = |&separator: &u8| {
        let lines = lines(sample, separator).into_iter().flatten();
        let cut = lines.filter(|line| line.width() > 1);
        cut.map(|line| line.numbers.saturating_sub(line.words))
            .sum::<usize>()
    };
    let separator = SEPARATORS
        .into_iter()
        .rev()
        .max_by_key(score)
        .unwrap_or(b',');
    lines(&text, separator)
}

/// Makes lines of a matrix as NumPy, JSON or MATLAB print it.
fn without_brackets(text: &str) -> Cow<'_, str> {
    let inner = text
        .trim()
        .trim_start_matches("array(")
        .trim_end_matches([')', ';']);
    if !(inner.starts_with('[') && inner.ends_with(']')) {
        return text.into();
    }
    // Long rows are wrapped, so where there are inner brackets only they end a row.
    let rows = match inner[1..].contains('[') {
        true => inner.replace(['\n', '\r'], " ").replace(']', "\n"),
        false => inner.replace([';', ']'], "\n"),
    };
    rows.replace(['[', ','], " ").into()
}

fn lines(text: &str, separator: u8) -> Result<Vec<Line>, FormatError> {
    let text = match separator {
        b' ' => Cow::Owned(single_spaced(text)),
        _ => Cow::Borrowed(text),
    };
    let cells = text.bytes().filter(|&byte| byte == separator).count();
    Error::check("cells in a matrix", cells as u64, MAX_TRANSITIONS as u64)?;
    let mut builder = ReaderBuilder::new();
    builder
        .has_headers(false)
        .flexible(true)
        .delimiter(separator);
    let (mut lines, mut number, mut counted) = (Vec::new(), 1, 0);
    for record in builder.from_reader(text.as_bytes()).records() {
        let record = record.map_err(|error| FormatError::at(number, error.to_string()))?;
        // A record's position is before the empty lines that precede it.
        let before = record
            .position()
            .map_or(counted, |position| position.byte() as usize);
        let start = text.len() - text[before..].trim_start_matches(['\r', '\n']).len();
        number += text[counted..start].matches('\n').count();
        counted = start;
        let line = Line::new(number, record.iter().map(tidy).collect());
        if line.filled().next().is_some() {
            lines.push(line);
        }
    }
    Ok(lines)
}

fn single_spaced(text: &str) -> String {
    let line = |line: &str| {
        line.split_whitespace()
            .flat_map(|word| [" ", word])
            .skip(1)
            .collect::<String>()
    };
    text.lines()
        .map(|text| line(text).replace(" %", "%") + "\n")
        .collect()
}

/// Drops padding, quotes that the CSV rules left, and the apostrophe that keeps a name from being
/// taken for a formula.
fn tidy(cell: &str) -> &str {
    if cell.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return cell;
    }
    let cell =
        cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}'));
    if let Some(formula) = cell
        .strip_prefix('\'')
        .filter(|rest| rest.starts_with(super::write::FORMULA_STARTS))
    {
        return formula;
    }
    let quotes = [("\"", '"'), ("'", '\''), ("“", '”'), ("=\"", '"')];
    let inner = quotes
        .iter()
        .find_map(|&(open, close)| cell.strip_prefix(open)?.strip_suffix(close));
    inner.map_or(cell, str::trim)
}
