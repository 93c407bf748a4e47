//! Telling a board's rows from the titles, frames and labels around them.

use super::ParseBoardError;
use super::line::Line;
use super::word::{Row, Word, is_blank};
use crate::Size;

/// The rows of the board among `lines`.
pub(super) fn rows<'a>(
    lines: &[Line<'a>],
    size: Option<Size>,
) -> Result<Vec<Row<'a>>, ParseBoardError> {
    let most = size.unwrap_or_default().rows();
    let all = without_padded_title(without_rules(lines, most), most);
    let is_row = |row: &Row| row.len() > 1 && row.iter().all(|word| word.number().is_some());
    let (Some(mut first), Some(mut last)) =
        (all.iter().position(is_row), all.iter().rposition(is_row))
    else {
        return without_shape(all);
    };
    // A date or a pair of scores beside a complete board.
    let width = all[(first + last) / 2].len();
    let is_stray = |row: &Row| row.len() != width && row.iter().any(|word| word.tile().is_none());
    while last - first >= most && (!is_row(&all[first]) || is_stray(&all[first])) {
        first += 1;
    }
    while last - first >= most && (!is_row(&all[last]) || is_stray(&all[last])) {
        last -= 1;
    }
    // To skip a damaged row would leave a smaller board, so it is kept to be refused.
    let is_whole =
        |first: usize, last: usize| last - first + 1 >= most || first == last && width > 4;
    while !is_whole(first, last)
        && first > 0
        && is_damaged_row(&all[first - 1], width, last - first + 1)
    {
        let is_title = all[first - 1].len() == 1 && last - first + 1 == width;
        if is_title {
            break;
        }
        first -= 1;
    }
    while !is_whole(first, last)
        && all
            .get(last + 1)
            .is_some_and(|row| is_damaged_row(row, width, last - first + 1))
    {
        last += 1;
    }
    Ok(without_indices(all[first..=last].to_vec()))
}

/// A spreadsheet pads its title, and the blank rows around it, with separators.
fn without_padded_title(mut rows: Vec<Row<'_>>, most: usize) -> Vec<Row<'_>> {
    let is_title = |row: &Row| {
        row.iter()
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

/// Whether `row` belongs to the board of `width` and `height` beside it.
fn is_damaged_row(row: &Row, width: usize, height: usize) -> bool {
    let written = || row.iter().filter(|word| !word.is_blank());
    let numbers = written().filter(|word| word.number().is_some()).count();
    let is_prose = |word: &Word| word.text().chars().filter(|c| c.is_alphabetic()).count() > 2;
    let is_labelled = row.iter().any(|word| word.text().ends_with([':', '=']));
    let fills_a_row = row.len() >= width && width > 2 && 2 * numbers >= row.len();
    let has_digits = written().any(|word| word.text().starts_with(|c: char| c.is_ascii_digit()));
    // Blank cells can leave a row with few numbers, or only a spreadsheet's error.
    let has_cell = numbers > 0 || written().any(|word| word.text().starts_with('#'));
    let is_missed = row.len() == width && height < width && has_cell;
    !is_labelled
        && (fills_a_row
            || is_missed
            || (numbers > 0 || has_digits && row.len() == width) && !row.iter().any(is_prose))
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

/// Drops the frame. A tall cell's lines between two rules count as one row.
fn without_rules<'a>(lines: &[Line<'a>], most: usize) -> Vec<Row<'a>> {
    let words = |line: &Line<'a>| match line {
        Line::Words(row) => Some(row.clone()),
        Line::Rule => None,
    };
    let is_written = |row: &Row| !is_blank(row);
    let mut rows = Vec::new();
    let bands = lines.split(|line| matches!(line, Line::Rule));
    let is_ruled = bands.clone().count() > 2 && has_inner_rules(lines);
    for band in bands {
        let mut band: Vec<Row> = band.iter().filter_map(words).collect();
        if is_ruled && band.len() <= 3 && band.iter().filter(|row| is_written(row)).count() <= 1 {
            band.sort_by_key(|row| !is_written(row));
            band.truncate(1);
        }
        rows.extend(band);
    }
    without_dashed_rules(rows, most)
}

/// Whether some rule has cells on both sides.
fn has_inner_rules(lines: &[Line]) -> bool {
    let is_cells = |line: &Line| matches!(line, Line::Words(row) if row.len() > 1 && row.iter().all(|word| word.number().is_some()));
    lines
        .windows(3)
        .any(|three| matches!(three[1], Line::Rule) && is_cells(&three[0]) && is_cells(&three[2]))
}

/// `- - - -` is a row of empty cells unless the board is complete without it; `--- --- ---` is a
/// rule unless the board needs it or writes empty cells that way.
fn without_dashed_rules(mut rows: Vec<Row<'_>>, most: usize) -> Vec<Row<'_>> {
    let is_dashed = |row: &Row| row.len() > 1 && row.iter().all(|word| word.is_stroke());
    let is_cells = |row: &&Row| row.len() > 1 && row.iter().all(|word| word.number().is_some());
    let solid: Vec<&Row> = rows
        .iter()
        .filter(is_cells)
        .filter(|row| !is_dashed(row))
        .collect();
    let Some(width) = solid.last().map(|row| row.len()) else {
        return rows;
    };
    let signs: Vec<Word> = solid
        .iter()
        .copied()
        .flatten()
        .copied()
        .filter(|word| word.is_stroke())
        .take(16)
        .collect();
    let (solid, all) = (solid.len(), rows.iter().filter(is_cells).count());
    rows.retain(|row| {
        let is_short = row.iter().all(|word| word.text().len() == 1);
        let is_used = signs.contains(&row[0]);
        !is_dashed(row)
            || solid < most
                && row.len() <= 4
                && (is_used || all <= most && (is_short || all == width))
    });
    rows
}

/// Drops the numbering that a data frame prints above and beside a 4x4 board.
fn without_indices(mut rows: Vec<Row<'_>>) -> Vec<Row<'_>> {
    let counts = |words: &[Word]| {
        let numbers: Vec<_> = words.iter().map(|word| word.text()).collect();
        numbers == ["0", "1", "2", "3"] || numbers == ["1", "2", "3", "4"]
    };
    if rows.len() == 5 && counts(&rows[0][rows[0].len().saturating_sub(4)..]) {
        rows.remove(0);
    }
    let leading: Row = rows.iter().map(|row| row[0]).collect();
    if rows.iter().all(|row| row.len() == 5) && counts(&leading) {
        rows.iter_mut().for_each(|row| _ = row.remove(0));
    }
    rows
}
