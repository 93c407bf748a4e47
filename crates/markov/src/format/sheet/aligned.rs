//! Tables aligned with spaces, as R, pandas, MATLAB and Octave print them and people type them.
//!
//! Spaces alone do not show a name of two words, a blank cell, or a row that goes on in a second block.

use std::collections::HashSet;
use std::ops::Range;

use super::body::Body;
use super::line::{Line, is_word};
use super::names::is_header;
use crate::format::{FormatError, Result};

const MOST_WORDS_IN_A_NAME: usize = 6;

/// Joins the words of each name that begins a row and also stands in a header.
pub(super) fn join_names(lines: &mut [Line]) {
    let phrases = |line: &Line, at: usize| -> Vec<String> {
        let is_close = |&end: &usize| line.spans[end - 1].end + 1 == line.spans[end].start;
        let ends = (at + 1..line.width().min(at + MOST_WORDS_IN_A_NAME)).take_while(is_close);
        let ends = ends.filter(|_| is_word(line.cell(at)));
        ends.map(|end| {
            (at..=end)
                .map(|column| line.cell(column))
                .collect::<Vec<_>>()
                .join(" ")
        })
        .collect()
    };
    let is_row = |line: &&Line| {
        line.numbers > 0
            && line
                .cells()
                .skip_while(|cell| is_word(cell))
                .all(|cell| !is_word(cell))
    };
    let starts: HashSet<String> = lines
        .iter()
        .filter(is_row)
        .flat_map(|row| phrases(row, 0))
        .collect();
    let headers = lines
        .iter()
        .filter(|line| !is_row(line) && !starts.is_empty());
    let names = headers.flat_map(|line| (0..line.width()).flat_map(|at| phrases(line, at)));
    let names: HashSet<String> = names.filter(|name| starts.contains(name)).collect();
    // A block of one column has the header `State 3`, which looks like a row.
    let stem = |name: &str| {
        Some(
            name.rsplit_once(' ')
                .filter(|(_, last)| last.parse::<u32>().is_ok())?
                .0
                .to_owned(),
        )
    };
    let stems: HashSet<String> = names.iter().filter_map(|name| stem(name)).collect();
    let is_name =
        |name: &str| names.contains(name) || stem(name).is_some_and(|stem| stems.contains(&stem));

    for line in lines.iter_mut().filter(|_| !names.is_empty()) {
        let (mut cells, mut spans, mut at) = (Vec::new(), Vec::new(), 0);
        while at < line.width() {
            let name = (1..MOST_WORDS_IN_A_NAME)
                .zip(phrases(line, at))
                .filter(|(_, name)| is_name(name))
                .max_by_key(|&(more, _)| more);
            let (more, cell) = name.unwrap_or_else(|| (0, line.cell(at).to_owned()));
            cells.push(cell);
            spans.push(line.spans[at].start..line.spans[at + more].end);
            at += more + 1;
        }
        *line = Line::new(line.number, cells.iter().map(String::as_str));
        line.spans = spans;
    }
}

/// Puts the blocks of a matrix that was too wide for its console side by side again.
pub(super) fn join_blocks(lines: &mut Vec<Line>) -> Result {
    let Some((blocks, has_labels)) = captioned_blocks(lines).or_else(|| labelled_blocks(lines))
    else {
        return Ok(());
    };
    if let Some(odd) = blocks.iter().find(|block| block.len() != blocks[0].len()) {
        return Err(FormatError::at(
            lines[odd.start - 1].number,
            "this block of columns has not as many rows as the first",
        ));
    }
    let joined = (0..blocks[0].len()).map(|offset| {
        let parts: Vec<&Line> = blocks
            .iter()
            .map(|block| &lines[block.start + offset])
            .collect();
        let repeats = has_labels && parts.iter().all(|part| part.cell(0) == parts[0].cell(0));
        let rest = parts[1..]
            .iter()
            .flat_map(|part| part.cells().skip(usize::from(repeats)));
        // pandas ends a line that goes on with a backslash.
        Line::new(
            parts[0].number,
            parts[0].cells().chain(rest).filter(|&cell| cell != "\\"),
        )
    });
    let joined: Vec<Line> = joined.collect();
    lines.splice(
        blocks[0].start - usize::from(!has_labels)..blocks[blocks.len() - 1].end,
        joined,
    );
    Ok(())
}

/// MATLAB and Octave write `Columns 1 through 7` above each block.
fn captioned_blocks(lines: &[Line]) -> Option<(Vec<Range<usize>>, bool)> {
    let is_caption = |line: &Line| {
        matches!(line.cell(0), "Column" | "Columns")
            && (line.width() == 2 || matches!(line.cell(2), "through" | "and"))
    };
    let starts: Vec<usize> = (0..lines.len())
        .filter(|&at| is_caption(&lines[at]))
        .collect();
    let last = *starts.last().filter(|_| starts.len() > 1)?;
    let end = last
        + 1
        + lines[last + 1..]
            .iter()
            .take_while(|line| line.holds_data())
            .count();
    let ends = starts[1..].iter().copied().chain([end]);
    Some((
        starts
            .iter()
            .zip(ends)
            .map(|(start, end)| start + 1..end)
            .collect(),
        false,
    ))
}

/// R and pandas repeat the labels of the rows in each block, under a header.
fn labelled_blocks(lines: &[Line]) -> Option<(Vec<Range<usize>>, bool)> {
    // A note such as `Page 2` may follow the last block.
    let recurs = |&at: &usize| {
        lines[..at]
            .iter()
            .any(|line| line.cell(0) == lines[at].cell(0))
    };
    let last = (0..lines.len())
        .rev()
        .filter(|&at| lines[at].holds_data() && lines[at].words == 0)
        .take(3)
        .find(recurs)?;
    let labels = |at: usize| Some([lines[at.checked_sub(1)?].cell(0), lines[at].cell(0)]);
    let ends: Vec<usize> = (1..=last)
        .filter(|&at| labels(at) == labels(last) && lines[at].width() > 1)
        .collect();
    let height = ends.get(1)? - ends[0];
    let is_block = |(index, &end): (usize, &usize)| {
        let header = &lines[(end + 1).checked_sub(height)?];
        let is_header = !header.holds_data()
            || header.starts_with_name != lines[end].starts_with_name
            || header.cells().filter(|&cell| cell != "\\").count() < lines[end].width();
        let is_label = |cell: &str| is_word(cell) || cell.parse::<i64>().is_ok();
        let has_labels =
            is_label(lines[end].cell(0)) && lines[end].cell(0) != lines[end - 1].cell(0);
        (is_header && has_labels && height > 2 && end == ends[0] + index * height)
            .then(|| end + 1 - height..end + 1)
    };
    Some((
        ends.iter()
            .enumerate()
            .map(is_block)
            .collect::<Option<_>>()?,
        true,
    ))
}

/// Gives rows with blank cells an empty cell in each such place, if the columns line up.
/// If they do not, the rows stay short, and are refused for that.
pub(super) fn fill_blanks(body: &mut Body) {
    let rows = &body.rows;
    let is_even = |rows: &[Line]| rows.iter().all(|row| row.width() == rows[0].width());
    let has_cornerless_header = matches!(&rows[..], [first, rest @ ..] if !rest.is_empty()
        && is_even(rest) && first.width() + 1 == rest[0].width() && is_header(first, rest));
    // Full rows need not line up, so only a gap as wide as a cell counts against them.
    let steps = || {
        rows.iter()
            .flat_map(|row| row.spans.windows(2))
            .map(|pair| pair[1].end - pair[0].end)
    };
    let has_gap = steps().max() >= steps().min().map(|least| 2 * least);
    let is_full = is_even(rows)
        && rows[0].numbers >= rows.len()
        && (rows
            .iter()
            .all(|row| row.sums_to_one(usize::from(row.starts_with_name)))
            || !has_gap);
    if has_cornerless_header || is_full {
        return;
    }
    // Only the header shows a column that is blank throughout, but the line above may be a title.
    let header = body
        .above
        .iter_mut()
        .rfind(|line| line.width() > 1 && !line.is_remark());
    let most = header.as_ref().map(|header| header.width() + 1);
    let mut lines: Vec<&mut Line> = header.into_iter().chain(&mut body.rows).collect();
    if most.and_then(|most| place(&mut lines, most)).is_none() {
        place(&mut lines[usize::from(most.is_some())..], usize::MAX);
    }
}

/// A column is a stretch in which cells overlap. No line may have two cells in one.
fn place(lines: &mut [&mut Line], most_columns: usize) -> Option<()> {
    // Text whose spaces were collapsed lines up by accident.
    let is_padded = |line: &&mut Line| {
        line.spans
            .windows(2)
            .any(|pair| pair[1].start > pair[0].end + 1)
            || line.spans.first().is_some_and(|span| span.start > 0)
    };
    lines.iter().any(is_padded).then_some(())?;
    let mut columns: Vec<Range<u32>> = lines.iter().flat_map(|line| line.spans.clone()).collect();
    columns.sort_unstable_by_key(|span| span.start);
    columns.dedup_by(|span, column| {
        let overlaps = span.start < column.end;
        column.end = if overlaps {
            column.end.max(span.end)
        } else {
            column.end
        };
        overlaps
    });
    // The length of the text bounds the number of empty cells.
    let width = lines
        .iter()
        .filter_map(|line| line.spans.last())
        .map(|span| span.end as usize)
        .sum();
    (columns.len() <= most_columns
        && columns.len().saturating_mul(lines.len()) <= usize::saturating_mul(width, 4))
    .then_some(())?;
    let placed = lines.iter().map(|line| {
        let mut cells = vec![""; columns.len()];
        for (at, cell) in line.cells().enumerate() {
            let start = line.spans.get(at)?.start;
            let slot = cells.get_mut(columns.partition_point(|column| column.end <= start))?;
            std::mem::replace(slot, cell).is_empty().then_some(())?;
        }
        Some(Line::new(line.number, cells))
    });
    let placed: Vec<Line> = placed.collect::<Option<_>>()?;
    lines
        .iter_mut()
        .zip(placed)
        .for_each(|(line, placed)| **line = placed);
    Some(())
}
