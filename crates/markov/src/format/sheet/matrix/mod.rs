//! Gives each state its row and its column, and reads the numbers where they cross.

mod margins;

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::cut::Cut;
use super::layout::{Layout, are_generated, extent};
use super::line::{Line, is_blank, is_total, is_word, loose, value};
use crate::Error;
use crate::format::draft::Draft;
use crate::format::hints::{Orientation, mentions_rates, words};
use crate::format::{Form, FormatError, Result, printable, quote};
use crate::limits::{MAX_MATRIX_LINES, MAX_TRANSITIONS};

pub(super) const ABRIDGED: &str =
    "`...` stands for numbers that were left out; print or save the whole matrix";

/// A state, or a row or a column that may turn out not to be one.
#[derive(Clone, Copy)]
struct State<'a> {
    name: &'a str,
    row: Option<&'a Line>,
    column: Option<usize>,
}

pub(super) fn read(lines: Vec<Line>, cut: Cut) -> Result<Draft> {
    Error::check(
        "lines in a matrix",
        lines.len() as u64,
        MAX_MATRIX_LINES as u64,
    )?;
    let is_gap = |cell| matches!(cell, "..." | "…" | "⋯" | "⋮");
    if let Some(line) = lines
        .iter()
        .find(|line| line.numbers > 1 && line.cells().any(is_gap))
    {
        return Err(FormatError::at(line.number, ABRIDGED));
    }
    let layout = Layout::find(lines, cut)?;
    let mut table = Table {
        layout: &layout,
        states: Vec::new(),
        spare: HashSet::new(),
        draft: Draft::new(Form::Matrix, 0),
    };
    match &layout.header {
        Some(header) => table.pair(header)?,
        None => table.square()?,
    }
    // With more rows than that, the file is refused anyway, and summing them all would be slow.
    if table
        .states
        .iter()
        .filter(|state| state.column.is_none())
        .count()
        <= 2
    {
        table.drop_margins()?;
    }
    table.check_pairs()?;
    table.draft.reading.style = cut.style();
    table.finish()
}

struct Table<'a> {
    layout: &'a Layout,
    states: Vec<State<'a>>,
    /// The columns that hold totals or notes.
    spare: HashSet<usize>,
    draft: Draft,
}

impl<'a> Table<'a> {
    fn labels(&self) -> Vec<&'a str> {
        let Layout { rows, label, .. } = self.layout;
        rows.iter()
            .map(|row| label.map_or("", |label| row.cell(label)))
            .collect()
    }

    /// Without a header, the columns are in the order of the rows.
    fn square(&mut self) -> Result {
        let Layout { rows, label, .. } = self.layout;
        let (labels, (margin, end)) = (self.labels(), extent(rows));
        // Empty columns at the left are zeros, unless the matrix is square without them.
        let first = label.map_or(
            if end == margin + rows.len() {
                margin
            } else {
                0
            },
            |label| label + 1,
        );
        let has_total =
            end + 1 == first + rows.len() && labels.last().is_some_and(|name| is_total(name));
        let size = rows.len() - usize::from(has_total);
        let is_full = end == first + size
            || end < first + size && rows.iter().all(|row| row.sums_to_one(first));
        if !is_full || rows.iter().any(|row| row.width() < first + size) {
            let usual = rows[rows.len() / 2].width();
            let has_text = |row: &&Line| row.cells().skip(first).any(is_word);
            return Err(
                match (
                    rows.iter().find(has_text),
                    rows.iter().find(|row| row.width() != usual),
                ) {
                    (Some(row), _) => row.refuse("is not a row of numbers"),
                    (_, Some(odd)) => {
                        let row = rows
                            .iter()
                            .find(|row| row.width() != first + size)
                            .filter(|_| odd.width() == first + size);
                        row.unwrap_or(odd)
                            .refuse("does not have as many entries as the other rows")
                    }
                    _ => FormatError::NotSquare {
                        rows: rows.len(),
                        columns: end.saturating_sub(first),
                    },
                },
            );
        }
        let state = |(at, (row, name))| State {
            name,
            row: Some(row),
            column: (at < size).then_some(first + at),
        };
        self.states = rows.iter().zip(labels).enumerate().map(state).collect();
        self.draft.reading.naming = label.map(|_| "its rows");
        Ok(())
    }

    /// Pairs rows with columns by name, or by position if the names on one side are generated.
    fn pair(&mut self, header: &'a Line) -> Result {
        let Layout { rows, label, .. } = self.layout;
        let cells = rows.len() as u64 * header.width().saturating_sub(1) as u64;
        Error::check("cells in a matrix", cells, MAX_TRANSITIONS as u64)?;
        let labels = self.labels();
        // R leaves out the corner, which moves every title one cell to the left.
        let lacks_corner = label.is_some_and(|label| {
            let corner = loose(header.cell(label));
            let is_short = header.end() < extent(rows).1 && header.filled().count() == rows.len();
            let is_label = labels.iter().any(|name| loose(name) == corner);
            let is_repeated = header
                .cells()
                .skip(label + 1)
                .any(|title| loose(title) == corner);
            !corner.is_empty() && (is_short || is_label && !is_repeated)
        });
        let is_last = *label == Some(extent(rows).1 - 1) && *label > Some(1);
        let titles = header.filled().map(|(column, title)| {
            (
                column + usize::from(lacks_corner),
                title.trim_start_matches("# "),
            )
        });
        let titles: Vec<(usize, &str)> = titles
            .filter(|title| Some(title.0) > *label || is_last && Some(title.0) < *label)
            .collect();
        let names: Vec<&str> = titles.iter().map(|title| title.1).collect();

        let mut partners = matches(&names, &labels);
        let found = partners.iter().flatten().count();
        let states = names.iter().filter(|name| !is_total(name)).count();
        let are_plain = |names: &[&str]| !names.iter().any(|name| is_word(name));
        let by_position = label.is_none()
            || found < rows.len()
                && rows.len() > 1
                && states == labels.iter().filter(|name| !is_total(name)).count()
                && !(are_plain(&names) && are_plain(&labels))
                && [&names, &labels].iter().any(|names| {
                    are_generated(names.iter().copied().filter(|name| !is_total(name)))
                });
        let named_by_header = label.is_none()
            || by_position
                && found == 0
                && are_generated(labels.iter().copied())
                && !are_generated(names.iter().copied());
        if by_position {
            partners = (0..titles.len())
                .map(|at| (at < rows.len()).then_some(at))
                .collect();
        }
        let state = |(row, &name)| State {
            name,
            row: Some(row),
            column: None,
        };
        self.states = rows.iter().zip(&labels).map(state).collect();
        for (&(column, name), partner) in titles.iter().zip(partners) {
            match partner.map(|row| &mut self.states[row]) {
                Some(State {
                    column: Some(_), ..
                }) => {
                    return Err(FormatError::at(
                        header.number,
                        format!("two columns are called `{}`", quote(name)),
                    ));
                }
                Some(state) if named_by_header => (state.name, state.column) = (name, Some(column)),
                Some(state) => state.column = Some(column),
                None if rows.iter().all(|row| value(row.cell(column)).is_none()) => {
                    self.spare.insert(column);
                    self.draft.reading.leave_out(name);
                }
                None => self.states.push(State {
                    name,
                    row: None,
                    column: Some(column),
                }),
            }
        }
        self.draft.has_paired_names = !by_position;
        self.draft.orientation = self.orientation(header, lacks_corner, &names, &labels);
        self.draft.reading.naming = Some(match (named_by_header, by_position) {
            (true, _) => "its header",
            (_, true) => "its rows",
            _ => "its rows and columns",
        });
        Ok(())
    }

    /// What the names of the axes say. R prints that of the columns above the header, and pandas
    /// prints it in the corner, above that of the rows.
    fn orientation(
        &self,
        header: &Line,
        lacks_corner: bool,
        titles: &[&str],
        labels: &[&str],
    ) -> Orientation {
        let Layout { notes, label, .. } = self.layout;
        let lone = |number| {
            notes
                .iter()
                .find(|note| note.number == number && note.filled().count() == 1)
        };
        let corner = label
            .filter(|_| !lacks_corner)
            .map_or("", |label| header.cell(label));
        let is_indented = |line: &&Line| {
            line.first().0 > 0 || line.spans.first().is_some_and(|span| span.start > 0)
        };
        let above = lone(header.number - 1)
            .filter(is_indented)
            .map_or("", |line| line.first().1);
        let axes = match lone(header.number + 1) {
            Some(below) => Orientation::of_axes(below.first().1, corner),
            None => Orientation::of_axes(corner, above),
        };
        let begin_with = |names: &[&str], word| {
            names
                .iter()
                .all(|name| matches!(&words(name)[..], [first, _, ..] if first == word))
        };
        if begin_with(titles, "from") || begin_with(labels, "to") {
            return Orientation::Columns;
        }
        axes.max(Orientation::of_note(corner))
    }

    fn finish(mut self) -> Result<Draft> {
        let Layout { notes, label, .. } = self.layout;
        let targets: HashMap<usize, usize> = self
            .states
            .iter()
            .zip(0..)
            .filter_map(|(state, to)| Some((state.column?, to)))
            .collect();
        let width = targets.keys().max().map_or(0, |last| last + 1);
        let has_separators = self.draft.reading.style != Cut::Brackets.style();
        for (from, row) in self
            .states
            .iter()
            .enumerate()
            .filter_map(|(from, state)| Some((from, state.row?)))
        {
            self.draft.row((from, 0), row.number);
            if row.width() < width && !has_separators {
                return Err(row.refuse("has too few entries"));
            }
            for (column, cell) in row
                .filled()
                .filter(|(_, cell)| !is_blank(cell) && *cell != "0")
            {
                if let Some(&to) = targets.get(&column) {
                    self.draft
                        .add((from, 0), to, cell, row.number, Some(column + 1))?;
                } else if Some(column) > *label && !self.spare.contains(&column) && !is_word(cell) {
                    return Err(FormatError::at(
                        row.number,
                        format!("the number in column {} is under no name", column + 1),
                    ));
                }
            }
        }
        if let ([_], Some(note)) = (
            &self.states[..],
            notes.iter().find(|note| !note.is_comment()),
        ) {
            return Err(
                note.refuse("is not a row of numbers, and only one state is left without it")
            );
        }
        for note in notes
            .iter()
            .chain(&self.layout.header)
            .take(100)
            .map(Line::text)
        {
            self.draft.may_hold_rates |= mentions_rates(&note);
        }
        let declared = notes
            .iter()
            .take(100)
            .map(|note| Orientation::of_note(&note.text()))
            .max();
        self.draft.orientation = self.draft.orientation.max(declared.unwrap_or_default());
        if self.draft.reading.naming.is_some() {
            // R labels a row `[1,]`.
            let number = |name: &'a str| {
                name.strip_prefix('[')?
                    .strip_suffix(']')
                    .map(|name| name.trim_matches(','))
                    .filter(|name| name.parse::<usize>().is_ok())
            };
            self.draft.names = self
                .states
                .iter()
                .map(|state| printable(number(state.name).unwrap_or(state.name)))
                .collect();
        }
        self.draft.reading.states = self.states.len();
        self.draft.reading.skipped_lines = notes.iter().map(|note| note.number).collect();
        Ok(self.draft)
    }
}

/// For each title, the one label that it matches: exactly, or else loosely.
fn matches(titles: &[&str], labels: &[&str]) -> Vec<Option<usize>> {
    let mut partners = vec![None; titles.len()];
    for key in [|name: &str| name.nfc().collect(), loose] {
        let taken: HashSet<usize> = partners.iter().flatten().copied().collect();
        let mut rows = HashMap::new();
        for (row, label) in labels
            .iter()
            .enumerate()
            .filter(|(row, _)| !taken.contains(row))
        {
            rows.entry(key(label))
                .and_modify(|found| *found = None)
                .or_insert(Some(row));
        }
        for (partner, title) in partners.iter_mut().zip(titles) {
            *partner = partner.or_else(|| *rows.get(&key(title))?);
        }
    }
    partners
}
