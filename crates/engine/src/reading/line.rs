//! Splitting a line into rows and cells.

use super::word::{Row, Word};

/// From the one that binds least. Each parts cells, or rows if its parts are divided further.
const SEPARATORS: [char; 6] = ['/', '|', ';', ',', '&', '\t'];

#[derive(Clone, Debug)]
pub(super) enum Line<'a> {
    /// Part of a frame, or the rule under a table's header.
    Rule,
    /// A row of the board, or else prose.
    Words(Row<'a>),
}

/// What one line of text holds: nothing, or as many rows as it has.
pub(super) fn read(line: &str) -> Vec<Line<'_>> {
    let line = without_comment(line);
    // R labels its rows `[1,]` and its columns `[,1]`.
    let label = line
        .trim_start()
        .strip_prefix('[')
        .and_then(|rest| rest.split_once(']'));
    let is_index = |index: &str| {
        index.ends_with(',') != index.starts_with(',')
            && index.trim_matches(',').parse::<u8>().is_ok()
    };
    let line = match label.filter(|(index, _)| is_index(index)) {
        Some((index, _)) if index.starts_with(',') => return Vec::new(),
        Some((_, cells)) => cells,
        None => line,
    };
    let is_stroke = |c: char| "-_=+:~|#*` \t".contains(c);
    let is_rule = line.chars().all(is_stroke) && line.contains(['=', '+', ':', '~', '#', '`']);
    if is_rule {
        return vec![Line::Rule];
    }
    let is_board = |rows: &Vec<Row>| {
        let words = || rows.iter().flatten();
        words().count() > 1
            && words().all(|word| word.number().is_some())
            && words().any(|word| word.tile().is_some() && !word.is_blank())
    };
    let labelled = after_label(line).map(rows).filter(is_board);
    let rows = labelled.unwrap_or_else(|| rows(line)).into_iter();
    rows.map(|row| match row[..] {
        [only] if only.is_stroke() && only.text().len() > 1 => Line::Rule,
        _ => Line::Words(row),
    })
    .collect()
}

pub(super) fn without_comment(line: &str) -> &str {
    let line = line.split_once("//").map_or(line, |(code, _)| code);
    // A spreadsheet's `#REF!` in the first cell is no comment.
    let is_comment = line.starts_with('#') && !line[1..].starts_with(char::is_uppercase);
    let start = if is_comment { Some(0) } else { line.find("# ") };
    start.map_or(line, |start| &line[..start])
}

/// What follows `board =` or `row 1:`.
pub(super) fn after_label(line: &str) -> Option<&str> {
    let (label, rest) = line.split_once([':', '='])?;
    (label.contains(char::is_alphabetic) && !label.trim_end().ends_with("sep")).then_some(rest)
}

fn rows(text: &str) -> Vec<Row<'_>> {
    if text.matches(']').count() < 2 {
        return split(text, &SEPARATORS);
    }
    // Brackets stand round each row, or round each cell.
    let groups = text
        .split_inclusive(']')
        .filter(|group| group.ends_with(']'));
    let groups = groups.map(|group| group.trim_start_matches([',', ';', ' ', '\t']));
    divide(groups.collect(), &SEPARATORS)
}

fn split<'a>(text: &'a str, separators: &[char]) -> Vec<Row<'a>> {
    let Some(first) = separators.iter().position(|&mark| text.contains(mark)) else {
        let words = text.split_whitespace().map(Word::new);
        let row: Row = words.filter(|word| !word.is_blank()).collect();
        return Vec::from_iter((!row.is_empty()).then_some(row));
    };
    let mut parts: Vec<&str> = text.split(separators[first]).collect();
    let is_blank = |part: &str| Word::new(part).is_blank();
    if separators[first] == '|' && is_blank(parts[0]) && is_blank(parts[parts.len() - 1]) {
        parts = parts[1..parts.len() - 1].to_vec();
    }
    if parts.is_empty() {
        return Vec::new();
    }
    divide(parts, &separators[first + 1..])
}

/// The parts as the cells of one row, or as rows.
fn divide<'a>(parts: Vec<&'a str>, separators: &[char]) -> Vec<Row<'a>> {
    let is_divided = |part: &&str| {
        let text = Word::new(part).text();
        let words = || text.split_whitespace().map(Word::new);
        // `about 4` is one bad cell, not a row.
        let is_row = words().count() > 2 || words().all(|word| word.number().is_some());
        text.contains(separators) || text.contains(' ') && is_row
    };
    if parts.iter().any(is_divided) {
        parts
            .into_iter()
            .flat_map(|part| split(part, separators))
            .collect()
    } else {
        vec![parts.into_iter().map(Word::new).collect()]
    }
}
