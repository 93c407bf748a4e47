//! Tells the frame of a drawn board from its rows.

use super::line::Line;
use super::word::{Row, Word, is_blank, is_numeric};

/// Drops the frame. A tall cell's lines between two rules count as one row.
pub(super) fn without_rules<'a>(lines: &[Line<'a>], most: usize, has_bars: bool) -> Vec<Row<'a>> {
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
        if is_ruled
            && band.len() <= 3
            && band.iter().all(|row| is_numeric(row))
            && band.iter().filter(|row| is_written(row)).count() <= 1
        {
            band.sort_by_key(|row| !is_written(row));
            band.truncate(1);
        }
        rows.extend(band);
    }
    without_dashed_rules(rows, most, has_bars)
}

/// Whether some rule has cells on both sides.
fn has_inner_rules(lines: &[Line]) -> bool {
    let is_cells = |line: &Line| matches!(line, Line::Words(row) if is_numeric(row));
    lines
        .windows(3)
        .any(|three| matches!(three[1], Line::Rule) && is_cells(&three[0]) && is_cells(&three[2]))
}

/// `- - - -` is a row of empty cells unless the board is complete without it; `--- --- ---` is a
/// rule unless the board needs it or writes empty cells that way.
fn without_dashed_rules(mut rows: Vec<Row<'_>>, most: usize, has_bars: bool) -> Vec<Row<'_>> {
    let is_dashed = |row: &Row| row.len() > 1 && row.iter().all(|word| word.is_stroke());
    let is_cells = |row: &&Row| is_numeric(row);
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
    let edges = [rows.iter().find(is_cells), rows.iter().rfind(is_cells)]
        .map(|row| row.is_some_and(is_dashed));
    // Markdown's rule under a header may be as short as `|-|-|`.
    let underlines = has_bars
        && rows
            .windows(2)
            .any(|pair| is_dashed(&pair[1]) && pair[0].len() == width && !is_numeric(&pair[0]));
    let is_frame = edges == [true; 2] && solid == width || underlines;
    rows.retain(|row| {
        let is_short = row.iter().all(|word| word.text().len() == 1);
        let is_used = signs.contains(&row[0]);
        let is_needed = solid < most
            && row.len() <= most.max(width)
            && (is_used || all <= most && (is_short || all == width));
        let is_rule = is_frame
            || !is_used && (solid == width && edges.contains(&true) || all + 1 >= 2 * solid);
        !is_dashed(row)
            || is_needed
            || is_short && row.len() == width && !(solid >= most && is_rule)
    });
    rows
}
