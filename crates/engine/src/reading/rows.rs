//! Rows of face values, among the titles, frames and notes around them.
//!
//! Skipping a damaged row would leave a smaller board. So a line is skipped only if it is clearly not
//! a row, and any other is kept, for `grid` to refuse it by its cell.

use std::collections::HashSet;

use super::ParseBoardError;
use super::line::{self, Line};
use super::word::{Row, Word, is_blank, is_numeric, offset};
use crate::Size;

pub(super) fn find(text: &str, size: Option<Size>) -> Result<Vec<Row<'_>>, ParseBoardError> {
    let lines: Vec<Line> = text.lines().flat_map(line::read).collect();
    let has_bars = text.contains('|');
    let all = without_frame(&lines, has_bars);
    let widths = Vec::from_iter(all.iter().filter(|row| is_numeric(row)).map(Vec::len));
    let Some(&width) = widths.get(widths.len() / 2) else {
        return single_column(all);
    };
    let height = widths.iter().filter(|&&other| other == width).count();
    let is_complete = height >= size.map_or(width.max(3), Size::rows) || width > Size::MAX_SIDE + 1;
    // Beside a whole board, only a line of tiles, or of as many numbers as a row, can be part of it.
    let is_text = |row: &Row| match is_numeric(row) {
        true => {
            is_complete
                && row.len() != width
                && !is_index(row)
                && row.iter().any(|word| word.tile().is_none())
        }
        false => is_complete || is_caption(row, width),
    };

    // A spreadsheet pads its title with separators, so blank rows beyond a title are not cells.
    let is_written = |row: &Row| !is_blank(row) && !is_text(row);
    let first = all.iter().position(is_written).unwrap_or(all.len());
    let last = all
        .iter()
        .rposition(is_written)
        .map_or(all.len(), |last| last + 1);
    // Next to the board, `two 4 8 16` is a damaged row. Further off, it is part of another table.
    let is_damaged = |at: usize| {
        all.get(at).is_some_and(|row| {
            let tiles = row.iter().filter(|word| word.tile().is_some()).count();
            let is_padded_title =
                row.iter().any(|word| word.is_blank()) && row.iter().any(|word| word.is_prose());
            !is_numeric(row)
                && !is_caption(row, width)
                && !is_padded_title
                && (row.len() == width || tiles >= width)
        })
    };
    let first = first - usize::from(first > 0 && is_damaged(first - 1));
    let last = last + usize::from(is_damaged(last));
    let start = all[..first]
        .iter()
        .rposition(is_text)
        .map_or(0, |title| title + 1);
    let end = all[last..]
        .iter()
        .position(is_text)
        .map_or(all.len(), |note| last + note);
    if start == end {
        return Err(ParseBoardError::NotFound);
    }
    let rows = without_indices(all[start..end].to_vec(), size);

    let written = Vec::from_iter(rows.iter().filter(|row| !is_blank(row)).cloned());
    let (height, width) = (written.len(), written.first().map_or(0, Vec::len));
    let are_flat = height > 1 && width > Size::MAX_SIDE && super::grid::square(width).is_some();
    // Blank rows are cells within a frame, but may be padding without one.
    let counted = if has_bars || height > width {
        &rows
    } else {
        &written
    };
    if are_flat
        || height > width + 1 && written.iter().any(is_text)
        || size.is_none()
            && (are_stacked(text, counted)
                || height >= 2 * width && height % width.max(1) == 0 && width > 2)
    {
        return Err(ParseBoardError::Several);
    } else if size.is_none() && height != width && has_gaps(text, &written) {
        return Err(ParseBoardError::Gaps);
    }
    Ok(rows)
}

/// Whether `row` is clearly a label, a sentence or a header, beside rows of `width` cells.
fn is_caption(row: &Row, width: usize) -> bool {
    let written = Row::from_iter(row.iter().copied().filter(|word| !word.is_blank()));
    let numbers = written
        .iter()
        .filter(|word| word.number().is_some())
        .count();
    let is_varied =
        HashSet::<&str>::from_iter(written.iter().map(|word| word.text())).len() == written.len();
    let is_label = written.iter().any(|word| word.text().ends_with([':', '=']));
    let is_sentence = written.iter().any(|word| word.is_prose())
        && match numbers {
            0 => is_varied || row.len() != width,
            _ => 2 * (written.len() - numbers) >= row.len(),
        };
    let is_header = is_varied
        && numbers == 0
        && written
            .iter()
            .all(|word| word.text().starts_with(char::is_alphabetic));
    is_label || is_sentence || is_header
}

/// Drops the rules of a frame or a table. The lines of a tall cell count as one row.
fn without_frame<'a>(lines: &[Line<'a>], has_bars: bool) -> Vec<Row<'a>> {
    let words = |line: &Line<'a>| match line {
        Line::Words(row) => Some(row.clone()),
        Line::Rule => None,
    };
    let is_dashed = |row: &Row| row.len() > 1 && row.iter().all(|word| word.is_stroke());
    let solid = Vec::from_iter(
        lines
            .iter()
            .filter_map(words)
            .filter(|row| is_numeric(row) && !is_dashed(row)),
    );
    // `- - - -` is a row of empty cells, and so is `--- --- ---` where other rows write them so.
    let signs = HashSet::<&str>::from_iter(solid.iter().flatten().map(|word| word.text()));
    let is_rule = |&at: &usize| {
        let Line::Words(row) = &lines[at] else {
            return true;
        };
        let is_text = |line: &Line| matches!(line, Line::Words(above) if above.len() == row.len() && !is_numeric(above));
        let is_underline = has_bars && at > 0 && is_text(&lines[at - 1]);
        is_dashed(row)
            && !signs.contains(row[0].text())
            && (is_underline
                || row[0].text().len() > 1 && (has_bars || solid.len() >= row.len())
                || solid
                    .first()
                    .is_some_and(|other| other.len() + 1 < row.len()))
    };
    let places = Vec::from_iter(0..lines.len());
    let bands = places
        .split(is_rule)
        .map(|band| Vec::from_iter(band.iter().filter_map(|&at| words(&lines[at]))));
    let mut bands: Vec<Vec<Row>> = bands.filter(|band| !band.is_empty()).collect();
    let is_one_row =
        |band: &Vec<Row>| band.len() <= 3 && band.iter().filter(|row| !is_blank(row)).count() <= 1;
    let mut cells = Vec::from_iter(
        bands
            .iter_mut()
            .filter(|band| band.iter().all(|row| is_numeric(row))),
    );
    if cells.len() > 1
        && cells
            .iter()
            .all(|band| is_one_row(band) && band.len() == cells[0].len())
    {
        for band in cells {
            band.sort_by_key(|row| is_blank(row));
            band.truncate(1);
        }
    } else if let [header, body] = &mut cells[..]
        && matches!(&header[..], [row] if is_blank(row) && row.len() == body.len())
    {
        // Markdown needs a header, which may be left blank.
        header.clear();
    }
    bands.concat()
}

/// One value on each line. Failing that, the lines that look most like rows, so that a cell is named.
fn single_column(mut all: Vec<Row<'_>>) -> Result<Vec<Row<'_>>, ParseBoardError> {
    let numbers = |row: &Row| {
        row.iter()
            .filter(|word| word.number().is_some() && !word.is_blank())
            .count()
    };
    let is_value = |row: &&Row| row.len() == 1 && !row[0].is_prose();
    if all.iter().filter(is_value).map(numbers).sum::<usize>() >= 4 {
        return Ok(vec![
            all.iter().filter(is_value).map(|row| row[0]).collect(),
        ]);
    }
    all.retain(|row| row.len() > 1 && 2 * numbers(row) >= row.len());
    // Each row may begin with its name.
    if all.len() > 2
        && all
            .iter()
            .all(|row| row.len() == all.len() + 1 && row[0].number().is_none())
    {
        all.iter_mut().for_each(|row| _ = row.remove(0));
    }
    (!all.is_empty())
        .then_some(all)
        .ok_or(ParseBoardError::NotFound)
}

/// Whether `rows` are square boards on top of or beside each other, or two that a gap separates.
fn are_stacked(text: &str, rows: &[Row]) -> bool {
    let (height, width) = (rows.len(), rows.first().map_or(0, Vec::len));
    let (short, long) = (height.min(width), height.max(width));
    let gap = |row: usize| {
        let [from, to] = [row - 1, row].map(|row| offset(text, rows[row][0].text()));
        text.get(from..to)
            .map_or(0, |between| between.matches('\n').count())
    };
    let gaps = HashSet::<usize>::from_iter((1..height.min(100)).map(gap));
    long > short
        && (short > 2 && long % short == 0
            || height > 3
                && gaps.len() > 1
                && gaps.iter().all(|&gap| gap > 0)
                && !text.contains('|'))
}

/// Whether cells that only spaces separate stand in more columns than a row has cells.
fn has_gaps(text: &str, rows: &[Row]) -> bool {
    let place = |word: &Word| {
        let start = offset(text, word.text());
        start - text[..start].rfind('\n').map_or(0, |end| end + 1)
    };
    // A paste often loses the indentation of its first line.
    let words = || {
        rows.iter()
            .take(Size::MAX_SIDE)
            .skip(usize::from(rows.len() > 2))
            .flatten()
    };
    let columns = |edge: fn(&Word) -> usize| {
        HashSet::<usize>::from_iter(words().take(100).map(|word| place(word) + edge(word))).len()
    };
    let is_padded = text.lines().any(|line| line.trim().contains("   "))
        && !text.contains([',', ';', '|', '\t', '/']);
    is_padded
        && rows.iter().flatten().all(|word| word.number() != Some(0.0))
        && columns(|_| 0).min(columns(|word| word.text().len())) > rows.first().map_or(0, Vec::len)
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
    let has_column = |rows: &[Row]| {
        rows.iter().all(|row| row.len() > 1)
            && is_index(&Row::from_iter(rows.iter().map(|row| row[0])))
    };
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
