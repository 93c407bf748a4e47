//! Finds the rows of a matrix among titles and notes.
//!
//! The rows reach from the first line of data to the last. Whatever else stands between those counts
//! as a row too, so that it is refused with its line and never dropped.

use std::collections::HashSet;

use super::line::Line;
use crate::format::{FormatError, Result};

pub(super) struct Body {
    /// Titles and headers.
    pub(super) above: Vec<Line>,
    pub(super) rows: Vec<Line>,
    /// Comments among the rows, and all that follows them.
    pub(super) notes: Vec<Line>,
}

impl Body {
    pub(super) fn find(mut lines: Vec<Line>) -> Result<Self> {
        let data: Vec<usize> = (0..lines.len())
            .filter(|&at| lines[at].holds_data())
            .collect();
        let middle = data.get(data.len() / 2).ok_or(FormatError::NoModel)?;
        let mut certain = data.iter().filter(|&&at| !may_be_caption(&lines[at]));
        let mut first = *certain.next().unwrap_or(middle);
        let mut last = certain.next_back().map_or(first, |&at| at);

        let typical = &lines[last];
        let heads = lines
            .iter()
            .filter(|line| !line.is_remark() && (line.numbers < 2 || line.words > 0))
            .take(10);
        let listed: HashSet<&str> = heads
            .chain([&lines[first]])
            .flat_map(|line| line.cells().skip(1))
            .collect();
        let joins = |&at: &usize| {
            let line = &lines[at];
            let is_listed = line.starts_with_name && listed.contains(line.first().1);
            // A note below the rows has neither their width nor the same word in cell after cell.
            let is_garbled = || {
                line.number > typical.number && line.width() == typical.width() && {
                    let mut cells = line.filled().rev().map(|(_, cell)| cell);
                    cells.next().is_some_and(|last| cells.next() == Some(last))
                }
            };
            line.holds_data() && (is_listed || resembles(line, typical)) || is_garbled()
        };
        let is_solid = |&at: &usize| !is_note(&lines[at]);
        first = (0..first)
            .rev()
            .filter(is_solid)
            .take_while(joins)
            .last()
            .unwrap_or(first);
        last = (last + 1..lines.len())
            .filter(is_solid)
            .take_while(joins)
            .last()
            .unwrap_or(last);

        let below = lines.split_off(last + 1);
        let (mut notes, rows): (Vec<Line>, _) =
            lines.split_off(first).into_iter().partition(is_note);
        notes.extend(below);
        Ok(Self {
            above: lines,
            rows,
            notes,
        })
    }
}

fn is_note(line: &Line) -> bool {
    line.is_remark() || !line.holds_data() && line.filled().nth(1).is_none()
}

/// Such as `Table 2`, `3 x 3 matrix` or `Counted 25 May 2024`.
fn may_be_caption(line: &Line) -> bool {
    let is_prose = line.words > 0
        && line.values(0).all(|value| value.fract() == 0.0)
        && (line.words >= line.numbers || line.has_year());
    line.numbers == 1 || line.numbers > 1 && is_prose
}

/// Whether a line that may be a caption is another row like `typical`, which it stands next to.
fn resembles(line: &Line, typical: &Line) -> bool {
    let largest = line.values(0).fold(0.0, f64::max);
    let is_padded = line.spans.last().is_some_and(|last| {
        last.start
            > line
                .spans
                .iter()
                .rev()
                .nth(1)
                .map_or(0, |span| span.end + 1)
    });
    if line.width() == 1 {
        // Some programs write the number of states first.
        return largest <= 1.0 || is_padded || typical.width() == 1;
    }
    let has_text = line.starts_with_name || line.words > 0;
    let is_full = line.width() >= typical.width() && !(has_text && largest > 100.0);
    let is_short_row = line.words == 0
        && (is_padded && !line.has_year() || largest <= 1.0 && line.number > typical.number);
    line.starts_with_name == typical.starts_with_name && (is_full || is_short_row)
        || !has_text
        || is_short_row && is_padded && line.number > typical.number
}
