//! Tells the names of states from the numbers, and matches the header with the labels of the rows.
//!
//! Numbers can be names too, but never where they make sense as chances.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::body::Body;
use super::line::{Line, is_word};

/// A column's place, and its title.
pub(super) type Title<'a> = (usize, &'a str);

pub(super) fn is_total(name: &str) -> bool {
    let words = [
        "all",
        "total",
        "totals",
        "sum",
        "rowsum",
        "rowtotal",
        "grandtotal",
        "σ",
    ];
    words.contains(&loose(name).as_str())
}

/// What two spellings of a name share: all but letter case, spacing, and a `from` or `to` before it.
/// A sign at the end is no spacing, so `A-` stays apart from `A`.
pub(super) fn loose(name: &str) -> String {
    let name = name.nfc().collect::<String>().to_lowercase();
    let name = name.trim_end_matches(':').replace(['−', '–'], "-");
    // R calls a row `[1,]`, and its column `[,1]`, `V1` or `X1`.
    let number = name
        .trim_start_matches(['[', ',', 'v', 'x'])
        .trim_end_matches([',', ']']);
    if number.parse::<i64>().is_ok() {
        return number.to_owned();
    }
    let stem = name.trim_end_matches('-');
    let words: Vec<&str> = stem
        .split(|c: char| c.is_whitespace() || "_-.".contains(c))
        .collect();
    let words = match words[..] {
        ["from" | "to", _, ..] => &words[1..],
        _ => &words,
    };
    words.concat() + &name[stem.len()..]
}

/// For each title, the one label that it matches: exactly, or else loosely.
pub(super) fn matches(titles: &[Title], labels: &[&str]) -> Vec<Option<usize>> {
    let keys: [fn(&str) -> String; 2] = [|name| name.nfc().collect(), loose];
    let rows = keys.map(|key| {
        let mut rows = HashMap::new();
        for (row, label) in labels.iter().enumerate() {
            rows.entry(key(label))
                .and_modify(|found| *found = None)
                .or_insert(Some(row));
        }
        rows
    });
    let exact: Vec<_> = titles
        .iter()
        .map(|(_, title)| *rows[0].get(&keys[0](title))?)
        .collect();
    let taken: HashSet<usize> = exact.iter().flatten().copied().collect();
    let loosely = |title: &str| (*rows[1].get(&loose(title))?).filter(|row| !taken.contains(row));
    titles
        .iter()
        .zip(exact)
        .map(|((_, title), row)| row.or_else(|| loosely(title)))
        .collect()
}

/// The first column that any row fills, and the one after the last.
pub(super) fn extent(rows: &[Line]) -> (usize, usize) {
    let first = rows.iter().map(|row| row.first().0).min();
    (
        first.unwrap_or(0),
        rows.iter().map(Line::end).max().unwrap_or(0),
    )
}

/// The lines that could be the header, the nearest first. A row of units may stand below it.
pub(super) fn headers(body: &Body) -> impl Iterator<Item = &Line> {
    // NumPy writes the header as a comment.
    let may_be_header =
        |line: &&Line| line.width() > 1 && (!line.is_remark() || line.cell(0).starts_with("# "));
    body.above.iter().rev().filter(may_be_header).take(3)
}

/// Whether a line that matches no label reads as a title or a command, not as names.
pub(super) fn is_prose(line: &Line) -> bool {
    let words = [
        "matrix",
        "probabilities",
        "chain",
        "transition",
        "double",
        "<-",
    ];
    let is_telling = |cell: &str| {
        cell.ends_with([':', '=', '>']) || words.contains(&cell.to_lowercase().as_str())
    };
    line.numbers == 1 && line.has_year()
        || line
            .cells()
            .any(|cell| cell.starts_with("sep=") || !line.spans.is_empty() && is_telling(cell))
}

/// The column that holds the labels of the rows. Moves a header of numbers out of the rows.
pub(super) fn find_labels(body: &mut Body) -> Option<usize> {
    if body.rows.iter().all(|row| row.sums_to_one(0)) {
        return None;
    }
    if let [first, rest @ ..] = &body.rows[..]
        && !rest.is_empty()
        && is_header(first, rest)
    {
        body.above.push(body.rows.remove(0));
    }
    let (rows, (margin, end)) = (&body.rows, extent(&body.rows));
    let labels = |column| {
        rows.iter()
            .map(move |row| row.cell(column))
            .filter(|label| !is_total(label))
    };
    let is_worded =
        |column| 2 * rows.iter().filter(|row| is_word(row.cell(column))).count() >= rows.len();
    let is_listed = |column| {
        let labels: Vec<&str> = labels(column).collect();
        let lists = |header: &Line| {
            let titles: Vec<Title> = header.filled().collect();
            let count = matches(&titles, &labels).iter().flatten().count();
            // Without labels, a header has a title for each column and no corner.
            let has_room = end - margin > rows.len()
                || header.first().0 > margin
                || is_word(header.cell(margin)) && count < titles.len();
            count > 0
                && count >= labels.len().min(end - margin - 1)
                && (has_room || is_worded(column))
        };
        headers(body).any(lists)
    };
    let is_numbered = || {
        let count = labels(margin).count();
        // Counts that are square as they stand have a spare separator, not a blank last column.
        let is_square =
            end == margin + count && !rows.iter().all(|row| row.sums_to_one(margin + 1));
        count > 1
            && end > margin + 1
            && !is_square
            && rows.iter().all(|row| row.width() > margin + count)
            && is_numbering(labels(margin), rows, margin + 1)
    };
    if is_worded(margin) {
        return Some(margin);
    }
    // A data frame puts its index before the names, and a sheet from right to left has them last.
    let elsewhere = [margin + 1, end - 1]
        .into_iter()
        .find(|&column| is_worded(column) && is_listed(column));
    elsewhere.or_else(|| (is_listed(margin) || is_numbered()).then_some(margin))
}

/// Whether `first` names the columns of `rest`, though it holds numbers.
pub(super) fn is_header(first: &Line, rest: &[Line]) -> bool {
    let (margin, end) = extent(rest);
    let labels: Vec<&str> = rest
        .iter()
        .map(|row| row.cell(margin))
        .filter(|label| !is_total(label))
        .collect();
    let titles = first
        .filled()
        .skip(usize::from(first.starts_with_name))
        .filter(|(_, title)| !is_total(title));
    let titles: Vec<Title> = titles.collect();
    let matched: HashSet<usize> = matches(&titles, &labels).into_iter().flatten().collect();
    let (fewer, more) = (
        titles.len().min(labels.len()),
        titles.len().max(labels.len()),
    );
    let has_number_in_corner =
        !first.starts_with_name && first.first().0 == margin && first.end() >= end;
    let lists_rows = !has_number_in_corner
        && matched.len() == fewer
        && (fewer >= more.clamp(1, 2) || fewer == 1 && first.starts_with_name);

    let are_named = rest.iter().all(|row| row.starts_with_name);
    let after_label = margin + usize::from(end - margin > labels.len());
    let counts_columns = titles.len() == labels.len()
        && is_numbering(titles.iter().map(|title| title.1), rest, after_label);
    let is_row = first.sums_to_one(first.first().0 + usize::from(first.starts_with_name));
    lists_rows
        || counts_columns
            && if are_named {
                !first.starts_with_name
            } else {
                !is_row
            }
}

/// Whether `cells` number the states. Beside counts, only 0, 1, 2 or 1, 2, 3 can be told from data.
fn is_numbering<'a>(
    cells: impl Iterator<Item = &'a str>,
    rows: &[Line],
    chances_from: usize,
) -> bool {
    let Ok(numbers) = cells.map(str::parse).collect::<Result<Vec<i64>, _>>() else {
        return false;
    };
    let counts = |from: i64| numbers.iter().copied().eq((from..).take(numbers.len()));
    let are_distinct = numbers.iter().collect::<HashSet<_>>().len() == numbers.len();
    counts(0) || counts(1) || are_distinct && rows.iter().all(|row| row.sums_to_one(chances_from))
}
