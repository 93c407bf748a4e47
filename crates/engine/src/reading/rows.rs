//! Rows of face values, among the titles, headers and notes around them.
//!
//! To skip a damaged row would leave a smaller board. So the rows reach from the first line of numbers
//! to the last, and take in any other line that may be a row, for `grid` to refuse it by its cell.

use std::collections::HashSet;

use super::ParseBoardError;
use super::frame::without_rules;
use super::line::{self, Line};
use super::word::{Row, Word, is_blank, is_numeric, offset};
use crate::Size;

pub(super) fn find(text: &str, size: Option<Size>) -> Result<Vec<Row<'_>>, ParseBoardError> {
    let lines: Vec<Line> = text.lines().flat_map(line::read).collect();
    let most = size.map_or_else(|| likely_height(&lines), Size::rows);
    let all = without_padded_title(without_rules(&lines, most, text.contains('|')), most);
    let is_row = |row: &Row| is_numeric(row);
    let (Some(mut first), Some(mut last)) =
        (all.iter().position(is_row), all.iter().rposition(is_row))
    else {
        return without_shape(all);
    };
    // A date or a pair of scores beside a complete board.
    let width = all[(first + last) / 2].len();
    let is_stray = |row: &Row| {
        !is_row(row) && !is_garbled(row, width)
            || row.len() != width
                && row
                    .iter()
                    .any(|word| word.tile().is_none() && !is_index(row))
    };
    while last - first >= most && is_stray(&all[first]) {
        first += 1;
    }
    while last - first >= most && is_stray(&all[last]) {
        last -= 1;
    }
    first = all[..first]
        .iter()
        .position(|row| is_garbled(row, width))
        .unwrap_or(first);
    last = all
        .iter()
        .rposition(|row| is_garbled(row, width))
        .map_or(last, |garbled| garbled.max(last));

    let joins = |row: &Row, height: usize, is_above: bool| {
        let is_whole = height >= most || height == 1 && width > Size::MAX_SIDE;
        let is_title = is_above
            && row.len() == 1
            && height == width
            && (row[0].tile().is_none() || row[0].text() == "2048");
        has_one_fault(row, width) || !is_whole && !is_title && may_be_row(row, width, height)
    };
    while first > 0 && joins(&all[first - 1], last - first + 1, true) {
        first -= 1;
    }
    while last + 1 < all.len() && joins(&all[last + 1], last - first + 1, false) {
        last += 1;
    }
    let rows = &all[first..=last];
    if size.is_none() && rows.len() != width && has_gaps(text, rows) {
        return Err(ParseBoardError::Gaps);
    }
    Ok(without_indices(rows.to_vec(), size))
}

/// Four, unless the rows are longer than that: most boards are square.
fn likely_height(lines: &[Line]) -> usize {
    let widths = lines.iter().filter_map(|line| match line {
        Line::Words(row) if is_numeric(row) && row.iter().all(|word| word.tile().is_some()) => {
            Some(
                row.iter().rposition(|word| !word.is_blank())? + 1
                    - row.iter().take_while(|word| word.is_blank()).count(),
            )
        }
        _ => None,
    });
    widths
        .filter(|&width| width <= Size::MAX_SIDE)
        .fold(4, usize::max)
}

/// As many cells as a row, but neither numbers, a sentence, nor the titles of columns: `? ? ? ?`.
fn is_garbled(row: &Row, width: usize) -> bool {
    let faults: Vec<&Word> = row
        .iter()
        .filter(|word| word.number().is_none() && !word.is_stroke())
        .collect();
    let kinds: HashSet<&str> = faults.iter().map(|word| word.text()).collect();
    let is_name = |kind: &&str| !kind.starts_with(|c: char| c.is_ascii_digit() || "?#".contains(c));
    // A spreadsheet pads a title with blank cells, and leaves the corner of a header blank.
    let is_alone = row.iter().filter(|word| !word.is_blank()).count() == 1;
    let are_titles = kinds.len() == faults.len()
        && kinds.iter().all(is_name)
        && (is_alone || kinds.len() + 1 >= width.max(3) || kinds.len() == width);
    let is_telling = |word: &&Word| word.is_prose() || word.text().contains([' ', ':', '=']);
    let is_sentence = faults.iter().any(is_telling) && (kinds.len() > 1 || faults.len() == 1);
    row.len() == width && !faults.is_empty() && !are_titles && !is_sentence
}

/// A full row of tiles but for one cell.
fn has_one_fault(row: &Row, width: usize) -> bool {
    let tiles = row
        .iter()
        .filter(|word| word.tile().is_some() && !word.is_blank())
        .count();
    row.len() == width && width > 2 && tiles + 1 == width && !is_labelled(row)
}

fn is_labelled(row: &Row) -> bool {
    row.iter().any(|word| word.text().ends_with([':', '=']))
}

/// Whether `row` may belong to the board of `width` and `height` beside it, which looks incomplete.
fn may_be_row(row: &Row, width: usize, height: usize) -> bool {
    let written = || row.iter().filter(|word| !word.is_blank());
    let numbers = written().filter(|word| word.number().is_some()).count();
    let fills_a_row = row.len() >= width && width > 2 && 2 * numbers >= row.len();
    let has_digits = written().any(|word| word.text().starts_with(|c: char| c.is_ascii_digit()));
    let is_missed = row.len() == width && height < width && numbers > 0;
    let is_unknown = written().any(|word| word.text().starts_with(['?', '…']));
    let is_scrap = (numbers > 0 || is_unknown || has_digits && row.len() == width)
        && !row.iter().any(|word| word.is_prose());
    !is_labelled(row) && (fills_a_row || is_missed || is_scrap)
}

/// Whether cells that only spaces part stand in more columns than a row has cells.
fn has_gaps(text: &str, rows: &[Row]) -> bool {
    if rows.len() > Size::MAX_SIDE {
        return false;
    }
    let (mut spans, mut gaps) = (Vec::new(), HashSet::new());
    // A paste often loses the indentation of its first line.
    for row in &rows[usize::from(rows.len() > 2)..] {
        let starts = row.iter().map(|word| offset(text, word.text()));
        let line = text[..starts.clone().next().unwrap_or(0)]
            .rfind('\n')
            .map_or(0, |end| end + 1);
        let places: Vec<_> = starts
            .zip(row)
            .map(|(start, word)| start..start + word.text().len())
            .collect();
        gaps.extend(
            places
                .windows(2)
                .map(|pair| text.get(pair[0].end..pair[1].start).unwrap_or(",")),
        );
        spans.extend(
            places
                .iter()
                .map(|place| place.start - line..place.end - line),
        );
    }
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
    let are_spaces = gaps.iter().all(|gap| gap.bytes().all(|byte| byte == b' '));
    let has_signs = rows.iter().flatten().any(|word| word.number() == Some(0.0));
    are_spaces && !has_signs && gaps.len() > 1 && spans.len() > rows[0].len()
}

/// A spreadsheet pads its title, and the blank rows around it, with separators.
fn without_padded_title(mut rows: Vec<Row<'_>>, most: usize) -> Vec<Row<'_>> {
    let is_title = |row: &Row| {
        !is_garbled(row, row.len().max(2))
            && row
                .iter()
                .all(|word| word.is_blank() || word.number().is_none())
    };
    let head = rows.iter().take_while(|row| is_title(row)).count();
    if let Some(title) = rows[..head].iter().rposition(|row| !is_blank(row)) {
        let below = rows[title + 1..].iter().filter(|row| row.len() > 1).count();
        if below >= most {
            let has_spacer =
                below > most && title + 1 < head && rows.last().is_some_and(|row| is_blank(row));
            rows.drain(..=title + usize::from(has_spacer));
        }
    }
    rows
}

/// One value a line, or rows that each begin with a name.
fn without_shape(mut all: Vec<Row<'_>>) -> Result<Vec<Row<'_>>, ParseBoardError> {
    let numbers = |row: &[Word]| {
        row.iter()
            .filter(|word| word.number().is_some() && !word.is_blank())
            .count()
    };
    let column: Row = all
        .iter()
        .filter(|row| row.len() == 1 && numbers(row) == 1)
        .map(|row| row[0])
        .collect();
    if column.len() >= 4 {
        return Ok(vec![column]);
    }
    all.retain(|row| row.len() > 1 && 2 * numbers(row) >= row.len());
    if all.is_empty() {
        return Err(ParseBoardError::NotFound);
    }
    if all.len() == 4
        && all
            .iter()
            .all(|row| row.len() == 5 && row[0].number().is_none())
    {
        all.iter_mut().for_each(|row| _ = row.remove(0));
    }
    Ok(all)
}

/// Whether the cells count from 0 or 1, after a corner or none. No board has a 1.
fn is_index(words: &[Word]) -> bool {
    let words = &words[usize::from(words.first().is_some_and(|word| word.is_blank()))..];
    let counts = |from: usize| {
        words
            .iter()
            .zip(from..)
            .all(|(word, index)| word.text() == index.to_string())
    };
    words.len() > 1 && (counts(0) || counts(1))
}

/// Drops the numbering that a data frame prints above and beside a board. One alone could be
/// exponents, so it has to leave a board that is square, or of the size given.
fn without_indices(mut rows: Vec<Row<'_>>, size: Option<Size>) -> Vec<Row<'_>> {
    let fits = |height: usize, width: usize| {
        size.map_or(height == width && height > 2, |size| {
            (size.rows(), size.columns()) == (height, width)
        })
    };
    let has_column = |rows: &[Row]| is_index(&Row::from_iter(rows.iter().map(|row| row[0])));
    let width = rows[rows.len() - 1].len();
    let has_both = is_index(&rows[0])
        && has_column(&rows[1..])
        && (rows[0].len() < width || rows[0][0].is_blank());
    if has_both || is_index(&rows[0]) && fits(rows.len() - 1, width) {
        rows.remove(0);
    }
    if has_both || has_column(&rows) && fits(rows.len(), width - 1) {
        rows.iter_mut().for_each(|row| _ = row.remove(0));
    }
    rows
}
