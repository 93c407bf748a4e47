//! Tables whose cells are separated by spaces: names of several words, blank cells, and prints that
//! wrap into blocks of columns.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::line::{Line, is_word, tidy};
use crate::format::{FormatError, Result};

/// The most words in the name of a state.
const LONGEST_NAME: usize = 8;

/// A word: its bytes in the line, and its place on the screen.
type Word = (Range<usize>, Range<u32>);

/// Cuts at spaces, but not within quotes or parentheses, or before a percent sign.
fn words(text: &str) -> Vec<Word> {
    let (mut words, mut place, mut closer) = (Vec::<Word>::new(), 0u32, None);
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        let is_percent = |word: &Word| c == '%' && text[word.0.clone()].ends_with(char::is_numeric);
        match words.last_mut() {
            _ if closer.is_none() && c.is_whitespace() => {}
            Some(word) if word.0.end == at || is_percent(word) => {
                (word.0.end, word.1.end) = (end, place + 1);
                closer = closer.filter(|closer: &&str| !closer.contains(c));
            }
            _ => {
                words.push((at..end, place..place + 1));
                closer = [('"', "\""), ('(', ")]")]
                    .iter()
                    .find(|pair| pair.0 == c)
                    .map(|pair| pair.1);
            }
        }
        place = if c == '\t' {
            (place | 7).saturating_add(1)
        } else {
            place + 1
        };
    }
    words
}

/// Cuts a line at spaces. `length` says how many of the words that it is given form the next cell.
pub(super) fn spaced(number: usize, text: &str, length: impl Fn(&[Word]) -> usize) -> Line {
    let words = words(text.trim_end_matches([' ', '\\']));
    let (mut rest, mut cells, mut spans) = (&words[..], Vec::new(), Vec::new());
    while let Some(first) = rest.first() {
        let cell;
        (cell, rest) = rest.split_at(length(rest));
        let last = &cell[cell.len() - 1];
        cells.push(tidy(&text[first.0.start..last.0.end]));
        spans.push(first.1.start..last.1.end);
    }
    let mut line = Line::new(number, cells);
    line.spans = spans;
    line
}

/// The phrases that begin with the first of `words`, longest first, with their numbers of words.
fn phrases<'a>(text: &'a str, words: &[Word]) -> impl Iterator<Item = (usize, &'a str)> {
    let pairs = words.windows(2).take(LONGEST_NAME - 1);
    let gaps = pairs
        .take_while(|pair| pair[1].1.start == pair[0].1.end + 1)
        .count();
    (1..=gaps)
        .rev()
        .map(move |last| (last + 1, &text[words[0].0.start..words[last].0.end]))
}

/// The lines of a matrix, with each name in one cell and wrapped blocks side by side.
pub(super) fn lines(text: &str) -> Result<Vec<Line>> {
    // A label has all the words before a row's numbers. It has one of those numbers too, as in
    // `State 1`, if the same phrase stands further right in another line, which is the header.
    let (mut names, mut numbered) = (HashSet::new(), HashMap::new());
    for line in text.lines() {
        let words = words(line);
        let last = words
            .iter()
            .rposition(|word| is_word(&line[word.0.clone()]));
        let Some(last) = last.filter(|last| last + 1 < words.len()) else {
            continue;
        };
        let starts_with_word = is_word(&line[words[0].0.clone()]);
        for (length, phrase) in phrases(line, &words) {
            if length == last + 1 && starts_with_word {
                names.insert(phrase);
            } else if length > last && length < words.len() {
                numbered.insert(phrase, words[0].1.start);
            }
        }
    }
    for line in text.lines().filter(|_| !numbered.is_empty()) {
        let words = words(line);
        for at in 0..words.len() {
            let is_title = |phrase: &&str| {
                numbered
                    .get(phrase)
                    .is_some_and(|&place| place < words[at].1.start)
            };
            names.extend(
                phrases(line, &words[at..])
                    .map(|found| found.1)
                    .filter(is_title),
            );
        }
    }
    let cut = |(number, line)| {
        spaced(number, line, |words| {
            let name = phrases(line, words).find(|(_, phrase)| names.contains(phrase));
            name.map_or(1, |(length, _)| length)
        })
    };
    let lines = (1..).zip(text.lines()).map(cut);
    let lines: Vec<Line> = lines.filter(|line| line.end() > 0).collect();
    if lines.iter().any(is_block_title) {
        return join_numbered_blocks(lines);
    }
    Ok(join_labelled_blocks(&lines).unwrap_or(lines))
}

/// MATLAB and Octave head each block with `Columns 1 through 7`, `Columns 8 and 9:` or `Column 8`.
fn is_block_title(line: &Line) -> bool {
    let text = line.text();
    let words: Vec<&str> = text.trim_end_matches(':').split(' ').collect();
    matches!(
        words[..],
        ["Column", _] | ["Columns", _, "through" | "and", _]
    )
}

/// The titles number the columns from 1, so those numbers become the header and the labels.
fn join_numbered_blocks(lines: Vec<Line>) -> Result<Vec<Line>> {
    let (mut notes, mut rows, mut next) = (Vec::new(), Vec::<Line>::new(), None);
    let mut blocks = 0;
    for line in lines {
        match next {
            _ if is_block_title(&line) => (next, blocks) = (Some(0), blocks + 1),
            Some(row) if line.is_row() => {
                if blocks == 1 {
                    rows.push(Line::new(line.number, [(row + 1).to_string()]));
                }
                let start = rows
                    .get_mut(row)
                    .ok_or_else(|| line.refuse("is not in the first block of columns"))?;
                start.append(&line, 0);
                next = Some(row + 1);
            }
            _ => notes.push(line),
        }
    }
    let first = rows.first().ok_or(FormatError::NoModel)?;
    let header = Line::new(
        first.number - 1,
        (1..first.width()).map(|column| column.to_string()),
    );
    notes.extend([header].into_iter().chain(rows));
    notes.sort_by_key(|line| line.number);
    Ok(notes)
}

/// R and pandas repeat the labels in each block, so every block ends with the label of the last row.
fn join_labelled_blocks(lines: &[Line]) -> Option<Vec<Line>> {
    let last = lines
        .iter()
        .rposition(|line| line.is_row() && line.words == 0)?;
    let same_start =
        |a: &Line, b: &Line| a.cell(0) == b.cell(0) && a.spans.first() == b.spans.first();
    let mut blocks = lines[..=last].split_inclusive(|line| same_start(line, &lines[last]));
    let first = blocks.next()?;
    let mut joined = first.to_vec();
    let is_heading =
        |line: &Line| !line.is_row() || line.spans[0].start >= lines[last].spans[0].end;
    for block in blocks {
        if block.len() < 3 || block.len() > first.len() || !block.iter().any(is_heading) {
            return None;
        }
        let pairs = joined.iter_mut().zip(first).rev().zip(block.iter().rev());
        for ((whole, start), part) in pairs {
            // A header without a corner has no label to repeat.
            let is_repeated = same_start(start, part);
            (is_repeated || is_heading(part)).then_some(())?;
            whole.append(part, usize::from(is_repeated));
        }
    }
    joined.extend_from_slice(&lines[last + 1..]);
    Some(joined)
}

/// Gives every cell its column, by inserting the blank cells that spaces do not show.
///
/// Cells that overlap on the screen form a column. Where they do not line up, no cell may be blank,
/// and a short header lacks its corner.
pub(super) fn fill_blanks(header: Option<&mut Line>, rows: &mut [Line]) -> Result {
    let all = || header.as_deref().into_iter().chain(&*rows);
    let mut spans: Vec<Range<u32>> = all().flat_map(|line| line.spans.clone()).collect();
    spans.sort_unstable_by_key(|span| span.start);
    spans.dedup_by(|span, column| {
        let overlaps = span.start < column.end;
        column.end = if overlaps {
            column.end.max(span.end)
        } else {
            column.end
        };
        overlaps
    });
    let columns = |line: &Line| {
        let column = |span: &Range<u32>| spans.partition_point(|column| column.end <= span.start);
        line.spans.iter().map(column).collect::<Vec<_>>()
    };
    let widest = rows.iter().map(Line::width).max().unwrap_or(0);
    let is_evident = match header.as_deref().map(columns) {
        Some(titles) => titles
            .first()
            .is_some_and(|&first| first <= 1 && first + titles.len() == spans.len()),
        // Short rows line up by accident if their blanks are all at the end.
        None => {
            spans.len() <= rows.len() + 1
                && rows
                    .iter()
                    .any(|row| columns(row).last() >= Some(&row.width()))
        }
    };
    let lines_up = |line: &Line| !line.spans.is_empty() && columns(line).is_sorted_by(|a, b| a < b);
    if is_evident && all().all(lines_up) {
        let cells = spans.len().saturating_mul(rows.len());
        crate::Error::check(
            "cells in a matrix",
            cells as u64,
            crate::limits::MAX_TRANSITIONS as u64,
        )?;
        for line in header.into_iter().chain(rows) {
            let mut cells = vec![""; spans.len()];
            columns(line)
                .into_iter()
                .zip(line.cells())
                .for_each(|(column, cell)| cells[column] = cell);
            *line = Line::new(line.number, cells);
        }
    } else if let Some(header) = header {
        let width = widest.max(header.width());
        if let Some(row) = rows
            .iter()
            .find(|row| row.width() < width && row.numbers > 0)
        {
            return Err(row.refuse(
                "has too few entries; write 0 in each blank cell, or line up the columns",
            ));
        }
        let corner = std::iter::repeat_n("", width - header.width());
        *header = Line::new(header.number, corner.chain(header.cells()));
    }
    Ok(())
}
