//! Cuts a text into lines of cells, by the separator that stands between its numbers.

use csv::{ReaderBuilder, StringRecord};

use super::aligned::spaced;
use super::line::{Line, is_word, tidy, value};
use crate::Error;
use crate::format::{FormatError, Result};
use crate::limits::{MAX_EDGE_LINES, MAX_TRANSITIONS};

/// The bytes on which separators are tried.
const SAMPLE: usize = 200_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cut {
    Separator(u8),
    Spaces,
    Arrows,
    Brackets,
}

impl Cut {
    pub(super) fn style(self) -> &'static str {
        match self {
            Self::Separator(b'\t') => " with tabs",
            Self::Separator(b';') => " with semicolons",
            Self::Separator(b',') => " with commas",
            Self::Separator(_) => " with bars",
            Self::Spaces => " with spaces",
            Self::Arrows => " with arrows",
            Self::Brackets => " in brackets",
        }
    }
}

/// Bounds the memory of the cells, whatever separates them.
pub(super) fn check_size(text: &str) -> Result {
    let count = |marks: &[u8]| text.bytes().filter(|byte| marks.contains(byte)).count() as u64;
    Error::check("lines in a file", count(b"\n"), MAX_EDGE_LINES as u64)?;
    let cells = count(b",")
        .max(count(b"\t;|"))
        .max(text.split_whitespace().count() as u64);
    Ok(Error::check(
        "cells in a matrix",
        cells,
        MAX_TRANSITIONS as u64,
    )?)
}

/// The lines that hold anything.
pub(super) fn lines(text: &str) -> Result<(Cut, Vec<Line>)> {
    let sample = &text[..text.floor_char_boundary(SAMPLE)];
    let with_digits = || {
        sample
            .lines()
            .filter(|line| line.contains(char::is_numeric))
    };
    if 2 * with_digits().filter_map(arrow).count() > with_digits().count() {
        let line = |(number, line)| match arrow(line) {
            Some(edge) => Line::new(number, edge),
            None => Line::new(number, [line.trim()]),
        };
        let lines = (1..).zip(text.lines()).map(line);
        return Ok((Cut::Arrows, lines.filter(|line| line.end() > 0).collect()));
    }
    let cuts = b"\t;,|"
        .map(Cut::Separator)
        .into_iter()
        .chain([Cut::Spaces]);
    let tried: Vec<_> = cuts
        .map(|cut| (cut, Score::of(&split(sample, cut).unwrap_or_default())))
        .collect();
    // A name such as `Level 2` gives spaces more numbers, so a separator that leaves no cell uncut wins.
    let most = tried
        .iter()
        .map(|(_, score)| score.lines)
        .max()
        .unwrap_or(0);
    let clean = tried
        .iter()
        .find(|(_, score)| score.net == score.numbers && 2 * score.lines > most);
    let best = clean.or_else(|| tried.iter().rev().max_by_key(|(_, score)| *score));
    let cut = best.map_or(Cut::Spaces, |&(cut, _)| cut);
    Ok((cut, split(text, cut)?))
}

/// From, to and probability in `a -> b: 0.5`, or in `(1, 2)  0.5`, which is how SciPy, MATLAB and
/// Octave print an entry of a sparse matrix.
fn arrow(line: &str) -> Option<[&str; 3]> {
    let is_gap = |c: char| c.is_whitespace() || ",;:=|".contains(c);
    let line = line.trim_matches(is_gap);
    let sparse = || {
        let (place, number) = line.strip_prefix('(')?.split_once(')')?;
        let (from, to) = place.split_once(',')?;
        let edge = [from, to, number.trim_start().trim_start_matches("->")].map(str::trim);
        edge.iter()
            .all(|cell| value(cell).is_some())
            .then_some(edge)
    };
    let drawn = || {
        let (from, rest) = ["-->", "->", "=>", "→"]
            .iter()
            .find_map(|arrow| line.split_once(arrow))?;
        // A comma may be a decimal one, so it separates only where nothing else does.
        let split = |gaps: &[char]| {
            let (to, number) = rest.trim_start().rsplit_once(gaps)?;
            let number = number.trim_matches([' ', '(', ')']);
            value(number).and(Some((to, number)))
        };
        let (to, number) = split(&[':', '='])
            .or_else(|| split(&[' ', '\t', ';']))
            .or_else(|| split(&[',']))?;
        let [from, to] = [from, to].map(|name| tidy(name.trim_matches(is_gap)));
        let is_plain = !from.ends_with('<')
            && !to.contains(['>', '→', ':', '\t', ';'])
            && (!to.contains(',') || to.ends_with(')'));
        is_plain.then_some([from.trim_start_matches("- "), to, number])
    };
    sparse().or_else(drawn)
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    /// The numbers, less the cells beside them that another separator would cut further.
    net: usize,
    numbers: usize,
    /// The lines with a number.
    lines: usize,
}

impl Score {
    fn of(lines: &[Line]) -> Self {
        let is_uncut = |cell: &&str| {
            let are_numbers = cell.split_whitespace().all(|word| value(word).is_some());
            is_word(cell) && (are_numbers || cell.contains(['\t', ';', ',', '|']))
        };
        let cut = lines
            .iter()
            .filter(|line| line.width() > 1 && !line.is_comment());
        cut.fold(Self::default(), |score, line| Self {
            net: score.net
                + line
                    .numbers
                    .saturating_sub(line.cells().filter(is_uncut).count()),
            numbers: score.numbers + line.numbers,
            lines: score.lines + usize::from(line.numbers > 0),
        })
    }
}

fn split(text: &str, cut: Cut) -> Result<Vec<Line>> {
    let Cut::Separator(separator) = cut else {
        let lines = (1..)
            .zip(text.lines())
            .map(|(number, line)| spaced(number, line, |_| 1));
        return Ok(lines.filter(|line| line.end() > 0).collect());
    };
    // The bars around a Markdown table separate no cells.
    let is_framed = |line: &str| {
        !line.contains('|') || line.trim_start().starts_with('|') && line.trim_end().ends_with('|')
    };
    let frame = usize::from(separator == b'|' && text.lines().all(is_framed));
    let mut builder = ReaderBuilder::new();
    builder
        .has_headers(false)
        .flexible(true)
        .delimiter(separator);
    let (mut lines, mut number, mut counted) = (Vec::new(), 1, 0);
    // The iterator `records` would copy the room of the longest line for every later one.
    let (mut reader, mut record) = (builder.from_reader(text.as_bytes()), StringRecord::new());
    while reader
        .read_record(&mut record)
        .map_err(|error| FormatError::at(number, error.to_string()))?
    {
        // A record's position is before the empty lines that precede it.
        let before = record
            .position()
            .map_or(counted, |position| position.byte() as usize);
        let start = text.len() - text[before..].trim_start_matches(['\r', '\n']).len();
        number += text[counted..start].matches('\n').count();
        counted = start;
        let frame = frame * usize::from(record.len() > 1);
        let cells = record.iter().take(record.len() - frame).skip(frame);
        lines.extend(Some(Line::new(number, cells.map(tidy))).filter(|line| line.end() > 0));
    }
    Ok(lines)
}
