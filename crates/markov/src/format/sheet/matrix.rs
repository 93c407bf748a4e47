//! Gives each state its row and its column, and reads the numbers where they cross.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::cut::Cut;
use super::layout::{Layout, are_generated, extent};
use super::line::{Line, is_blank, is_total, is_word, loose, value};
use crate::Error;
use crate::format::draft::Draft;
use crate::format::hints::{Orientation, is_among, mentions_rates, words};
use crate::format::{Form, FormatError, Result, printable, quote};
use crate::limits::MAX_MATRIX_LINES;

pub(super) const ABRIDGED: &str =
    "`...` stands for numbers that were left out; print or save the whole matrix";

/// Words in the title of a column that describes the rows, and is not a state.
const QUANTITIES: &str =
    "n count counts number num obs observations size sample total sum all weight id year";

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
    table.drop_margins()?;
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

    /// The numbers of a row in the columns of the states.
    fn values(&self, row: &'a Line) -> impl Iterator<Item = f64> + Clone {
        let columns = self.states.iter().filter_map(|state| state.column);
        columns.map(|column| value(row.cell(column)).unwrap_or(0.0))
    }

    fn rows(&self) -> impl Iterator<Item = &'a Line> + Clone {
        self.states.iter().filter_map(|state| state.row)
    }

    /// Whether every row sums to 1, or every row to 100, when some `columns` are left out.
    fn is_whole(&self, columns: &[usize]) -> bool {
        let sum = |row: &'a Line| {
            self.values(row).sum::<f64>()
                - columns
                    .iter()
                    .filter_map(|&column| value(row.cell(column)))
                    .sum::<f64>()
        };
        [1.0, 100.0].iter().any(|whole| {
            self.rows()
                .all(|row| (sum(row) / whole - 1.0).abs() < 0.021)
        })
    }

    /// Drops a row and a column that really hold the sums of the others.
    fn drop_margins(&mut self) -> Result {
        let is_near = |sum: f64, total: f64| {
            let is_count = sum.fract() == 0.0 && total.fract() == 0.0 && total != 100.0;
            (sum - total).abs() <= if is_count { 0.0 } else { 0.021 * total }
        };
        let at = |row: &Line, column| value(row.cell(column)).unwrap_or(0.0);
        // The row and the column of totals may have different names, and so be two entries.
        for _ in 0..2 {
            let is_total_column = |state: &State| is_total(state.name) && state.column.is_some();
            let index = self
                .states
                .iter()
                .rposition(is_total_column)
                .unwrap_or(self.states.len() - 1);
            let State { name, row, column } = self.states[index];
            let others = || {
                self.rows()
                    .filter(move |other| row.is_none_or(|row| !std::ptr::eq(row, *other)))
            };
            let columns = || {
                self.states
                    .iter()
                    .filter_map(|state| state.column)
                    .filter(|&other| Some(other) != column)
            };
            let sums_rows = |column| {
                others().all(|row| {
                    is_near(
                        self.values(row).sum::<f64>() - at(row, column),
                        at(row, column),
                    )
                })
            };
            let sums_columns = |row| {
                columns().all(|column| {
                    is_near(
                        others().map(|other| at(other, column)).sum(),
                        at(row, column),
                    )
                })
            };
            // Below rows of probabilities, pandas and Excel put the overall distribution.
            let is_overall = |row| {
                is_total(name)
                    && others()
                        .chain([row])
                        .all(|row| is_near(columns().map(|column| at(row, column)).sum(), 1.0))
            };
            let is_margin = self.states.len() > if is_total(name) { 1 } else { 2 }
                && !(column.is_some() && self.is_whole(&[]))
                && column.is_none_or(sums_rows)
                && row.is_none_or(|row| sums_columns(row) || is_overall(row));
            if !is_margin {
                let is_half = is_total(name)
                    && !self.is_whole(&[])
                    && column.is_some_and(sums_rows)
                    && self.states.len() > 2;
                return match row.filter(|_| is_half) {
                    Some(row) => Err(row.refuse(
                        "does not hold the sums of the other rows, though its column does",
                    )),
                    None => Ok(()),
                };
            } else if name.is_empty() {
                let problem = "the last row and column hold the sums of the others; delete them, or name the states in a header";
                return Err(FormatError::Ambiguous(problem.to_owned()));
            }
            self.spare.extend(column);
            self.states.remove(index);
            self.draft
                .reading
                .skipped_parts
                .push(format!("the margin `{}`", quote(name)));
        }
        Ok(())
    }

    /// Every row needs a column. A column without a row is a state that is never left, unless it
    /// describes the rows, as a sample size does.
    fn check_pairs(&mut self) -> Result {
        let line = self
            .layout
            .header
            .as_ref()
            .unwrap_or(&self.layout.rows[0])
            .number;
        let mut seen = HashSet::new();
        for state in self
            .states
            .iter()
            .filter(|_| self.draft.reading.naming.is_some())
        {
            let line = state.row.map_or(line, |row| row.number);
            if state.name.is_empty() {
                return Err(FormatError::at(line, "this row has no name, but others do"));
            } else if !seen.insert(printable(state.name).nfc().collect::<String>()) {
                return Err(FormatError::at(
                    line,
                    format!("two states are called `{}`", quote(state.name)),
                ));
            }
        }
        let list = |test: fn(&&State) -> bool| {
            let names = self.states.iter().filter(test).take(10);
            Vec::from_iter(names.map(|state| format!("`{}`", quote(state.name)))).join(", ")
        };
        let (lone_rows, lone_columns) = (
            list(|state| state.column.is_none()),
            list(|state| state.row.is_none()),
        );
        let rowless = || self.states.iter().filter(|state| state.row.is_none());
        let describes_rows = |state: &State| {
            let column = state.column.unwrap_or_default();
            let is_largest =
                |row| 2.0 * value(Line::cell(row, column)).unwrap_or(0.0) >= self.values(row).sum();
            words(state.name)
                .iter()
                .any(|word| is_among(word, QUANTITIES))
                || self.is_whole(&[column])
                || self.rows().all(is_largest)
        };
        let problem = match (lone_rows.is_empty(), lone_columns.is_empty()) {
            (true, true) => return Ok(()),
            (false, true) => format!(
                "no column is called {lone_rows}, as a row is; add the column, or delete the row"
            ),
            (false, false) => format!(
                "no column is called {lone_rows}, and no row is called {lone_columns}; give each state one name"
            ),
            _ if self.draft.has_paired_names
                && (self.is_whole(&[]) || !rowless().take(10).any(describes_rows)) =>
            {
                self.states.sort_by_key(|state| state.column);
                return Ok(());
            }
            _ => format!(
                "no row is called {lone_columns}, as a column is; add the row, or delete the column"
            ),
        };
        Err(FormatError::at(line, problem))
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
