//! Finds the header, the rows and the labels of a matrix among its titles and notes.
//!
//! Numbers can be names too, but never where they make sense as probabilities.

use std::collections::HashSet;

use super::aligned;
use super::cut::Cut;
use super::line::{Line, is_word, loose};
use crate::format::hints::{is_among, words};
use crate::format::{FormatError, Result};

/// How many lines from the top may be the header.
const HEADER_DEPTH: usize = 50;

pub(super) struct Layout {
    pub(super) header: Option<Line>,
    pub(super) rows: Vec<Line>,
    /// The column that holds the names of the rows.
    pub(super) label: Option<usize>,
    pub(super) notes: Vec<Line>,
}

impl Layout {
    pub(super) fn find(mut lines: Vec<Line>, cut: Cut) -> Result<Self> {
        let certain = lines
            .iter()
            .position(|line| line.is_row() && !line.may_be_caption());
        let first = certain.or_else(|| lines.iter().rposition(Line::is_row));
        let first = first.ok_or(FormatError::NoModel)?;
        let header = listing_header(&lines, first).or_else(|| counting_header(&lines, first));
        let first = header.map_or_else(|| first_row(&lines, first), |header| header + 1);
        let header = header.or_else(|| other_header(&lines, first, cut));
        let below = lines.split_off(first);
        let mut header = header.map(|at| lines.remove(at));

        // Below the header, a line that a column names is a row, whatever else it holds.
        let titles = keys(header.iter().flat_map(Line::cells));
        let are_labelled = below
            .iter()
            .find(|line| line.is_row())
            .is_some_and(|row| row.is_labelled);
        let is_prose = |line: &Line| {
            let is_phrase = line.words > 0
                || line.is_labelled && (!are_labelled || line.first().1.contains([' ', ':']));
            line.may_be_caption() && is_phrase && !matches!(cut, Cut::Separator(_))
        };
        let last = below
            .iter()
            .rposition(|line| line.is_row() && !is_prose(line));
        let (mut rows, mut notes) = (Vec::new(), lines);
        for (at, line) in below.into_iter().enumerate() {
            let is_named =
                titles.contains(&loose(line.first().1)) && (line.is_labelled || line.words == 0);
            let is_blank = line.numbers + line.words == 0 && !line.is_labelled && !are_labelled;
            let is_inside = Some(at) <= last && (line.numbers > 0 || line.is_row());
            let is_row = (is_named || is_inside || is_blank) && !line.is_comment();
            if is_row { &mut rows } else { &mut notes }.push(line);
        }
        let top = header.as_ref().map_or(0, |header| header.number);
        for note in notes
            .iter()
            .filter(|note| note.number >= top && !note.is_comment())
        {
            let recut = note.recut();
            if recut.numbers > 1 && recut.words == 0 {
                return Err(note.refuse(
                    "is not a row of the matrix, but could be data; fix it, or start it with `# `",
                ));
            }
        }
        if rows.is_empty() {
            return Err(FormatError::NoModel);
        } else if cut == Cut::Spaces {
            aligned::fill_blanks(header.as_mut(), &mut rows)?;
        }
        let label = label_column(header.as_ref(), &rows);
        Ok(Self {
            header,
            rows,
            label,
            notes,
        })
    }
}

/// The first column that any line fills, and the one after the last.
pub(super) fn extent<'a>(lines: impl IntoIterator<Item = &'a Line>) -> (usize, usize) {
    let extents = lines.into_iter().map(|line| (line.first().0, line.end()));
    extents
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or_default()
}

/// Whether a program made these names up: `0, 1, 2`, `V1, V2, V3` and the like.
pub(super) fn are_generated<'a>(names: impl IntoIterator<Item = &'a str>) -> bool {
    let number = |name: &str| {
        let name = loose(name);
        let digits = name.trim_start_matches(char::is_alphabetic);
        let is_prefix = is_among(&name[..name.len() - digits.len()], " var col column row");
        digits.parse::<usize>().ok().filter(|_| is_prefix)
    };
    let numbers: Vec<Option<usize>> = names.into_iter().map(number).collect();
    [0, 1].into_iter().any(|first| {
        numbers
            .iter()
            .zip(first..)
            .all(|(&number, count)| number == Some(count))
    })
}

fn keys<'a>(names: impl Iterator<Item = &'a str>) -> HashSet<String> {
    names.filter(|name| !name.is_empty()).map(loose).collect()
}

fn rows_after(lines: &[Line], at: usize) -> Vec<&Line> {
    let is_row = |line: &&Line| line.is_row() && !(line.words > 0 && line.may_be_caption());
    lines[at + 1..].iter().filter(is_row).collect()
}

/// The line, up to the first certain row, that lists the most labels of the lines below it.
fn listing_header(lines: &[Line], first: usize) -> Option<usize> {
    let listed = |at: usize| {
        let (line, below) = (
            &lines[at],
            lines[at + 1..].iter().filter(|line| line.is_row()),
        );
        let (margin, end) = extent(below.clone());
        // The labels come first, or after an index, or last in a sheet that runs from right to left.
        let labels = below.clone().flat_map(|row| {
            let others = [row.cell(margin + 1), row.cell(end - 1)];
            others
                .into_iter()
                .filter(|cell| is_word(cell))
                .chain([row.first().1])
        });
        let titles = keys(line.cells());
        let corner = (at == first && line.is_labelled).then(|| loose(line.first().1));
        let count = keys(labels)
            .intersection(&titles)
            .filter(|&key| Some(key) != corner.as_ref())
            .count();
        let has_corner = line.is_labelled || line.first().0 > margin || line.end() < end;
        let is_data = at == first && {
            let is_distinct = titles.len() == line.filled().count();
            !has_corner
                || !is_distinct
                || line.sums_to_one(0) && below.clone().all(|row| row.sums_to_one(0))
        };
        let rows = below.count();
        let has_titles = titles.len() > 1 || rows == 1 && line.first().0 > margin;
        let is_header = !is_data && !line.is_comment() && has_titles && count >= rows.clamp(1, 2);
        is_header.then_some((count, at))
    };
    (0..=first.min(HEADER_DEPTH))
        .filter_map(listed)
        .max()
        .map(|(_, at)| at)
}

/// The first row of numbers is a header if it numbers the rows below it, and is no distribution.
fn counting_header(lines: &[Line], first: usize) -> Option<usize> {
    let (line, rows) = (&lines[first], rows_after(lines, first));
    let titles = || {
        line.filled()
            .skip(usize::from(line.is_labelled))
            .map(|(_, title)| title)
    };
    let numbers: Vec<i64> = titles()
        .map(|title| title.parse().ok())
        .collect::<Option<_>>()?;
    let lacks_label = !line.is_labelled && rows.iter().all(|row| row.is_labelled);
    let is_evident = rows.iter().all(|row| row.sums_to_one(0))
        && numbers.is_sorted_by(|a, b| a < b)
        || are_generated(titles()) && (rows.len() > 2 || lacks_label);
    (numbers.len() == rows.len() && is_evident && (lacks_label || !line.sums_to_one(0)))
        .then_some(first)
}

/// Rows with one number, such as `a,1,,`, look like captions. They are rows if they have a row's shape.
fn first_row(lines: &[Line], certain: usize) -> usize {
    let (typical, rows) = (&lines[certain], 1 + rows_after(lines, certain).len());
    let is_row = |&at: &usize| {
        let line = &lines[at];
        let is_needed =
            line.is_labelled == typical.is_labelled && rows + (certain - at) <= typical.numbers;
        let has_shape = match (line.is_labelled, typical.is_labelled) {
            (true, true) => {
                line.width() >= typical.width()
                    || line.sums_to_one(0) && line.number + 1 == lines[at + 1].number
            }
            // Some programs write the number of states first, and some people a year.
            (false, false) => line.first().1.parse().ok().is_none_or(|number: usize| {
                number < 2 || number != rows && number < 1000 || line.first().0 > 0
            }),
            _ => false,
        };
        line.is_row() && (is_needed || line.words == 0 && has_shape)
    };
    (0..certain)
        .rev()
        .take_while(is_row)
        .last()
        .unwrap_or(certain)
}

/// The nearest line above the rows with a title for each of them, though it lists no labels.
fn other_header(lines: &[Line], first: usize, cut: Cut) -> Option<usize> {
    let rows = 1 + rows_after(lines, first).len();
    let is_header = |&at: &usize| {
        let (line, titles) = (&lines[at], lines[at].filled().count());
        let is_telling =
            |word: &String| is_among(word, "matrix probabilities chain transition double sep");
        let is_prose = || {
            let is_apart = line.number + 1 < lines[at + 1].number
                && line.spans.first().is_some_and(|span| span.start == 0);
            is_apart
                || line.may_be_caption()
                || line.is_comment()
                || line.text().ends_with([':', '='])
                || words(&line.text()).iter().any(is_telling)
        };
        match cut {
            Cut::Separator(_) => {
                titles >= rows.max(2)
                    && !line.may_be_caption()
                    && (!line.is_comment() || titles == rows && line.cell(0).starts_with("# "))
            }
            _ => (rows.max(2)..=rows.max(lines[first].width())).contains(&titles) && !is_prose(),
        }
    };
    (0..first).rev().take(3).find(is_header)
}

fn label_column(header: Option<&Line>, rows: &[Line]) -> Option<usize> {
    let (margin, end) = extent(header.into_iter().chain(rows));
    let cells = |column| rows.iter().map(move |row| row.cell(column));
    let is_worded =
        |&column: &usize| 2 * cells(column).filter(|cell| is_word(cell)).count() > rows.len();
    let titles = keys(header.into_iter().flat_map(Line::cells));
    let listed = |column| keys(cells(column)).intersection(&titles).count();
    let mut worded = [end - 1, margin + 1, margin].into_iter().filter(is_worded);
    let named = worded
        .clone()
        .filter(|&column| listed(column) > 0)
        .max_by_key(|&column| listed(column));

    let sum_to_one = |column| rows.iter().all(|row| row.sums_to_one(column));
    let is_wide = end - margin > rows.len();
    let has_room = rows.iter().all(|row| row.width() > margin + rows.len());
    let is_numbered = match header {
        Some(header) if header.cell(margin).is_empty() || header.end() < end => true,
        Some(header)
            if is_word(header.cell(margin))
                && listed(margin) >= rows.len().min(2)
                && !sum_to_one(margin) =>
        {
            true
        }
        _ if sum_to_one(margin) => false,
        _ if is_wide && sum_to_one(margin + 1) => {
            cells(margin).all(|cell| cell.parse::<i64>().is_ok())
        }
        // A blank column can make numbered rows look square. They are then refused for their shape.
        None if !is_wide => {
            are_generated(cells(margin)) && (has_room || rows.len() > 2 && sum_to_one(margin + 1))
        }
        header => header.is_none() && rows.len() > 2 && are_generated(cells(margin)),
    };
    let unlisted = worded.rfind(|&column| column <= margin + 1);
    named.or(unlisted).or(is_numbered.then_some(margin))
}
