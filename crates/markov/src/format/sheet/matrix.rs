//! Gives each state its row and its column, and reads the numbers where they cross.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::body::Body;
use super::cut::Cut;
use super::line::{Line, is_blank, is_word};
use super::names::{self, Title, is_prose, is_total, loose, matches};
use super::{aligned, margins};
use crate::format::draft::Draft;
use crate::format::{Form, FormatError, Naming, Result, Warning, printable};
use crate::limits::MAX_MATRIX_LINES;
use crate::number::{looks_like_number, quote};
use crate::{Error, NumberError};

pub(super) fn read(mut lines: Vec<Line>, cut: Cut) -> Result<Draft> {
    Error::check(
        "lines in a matrix",
        lines.len() as u64,
        MAX_MATRIX_LINES as u64,
    )?;
    let is_abridged = |line: &&Line| {
        line.numbers > 1
            && line
                .cells()
                .any(|cell| matches!(cell, "..." | "…" | "⋯" | "⋮"))
    };
    if let Some(line) = lines.iter().find(is_abridged) {
        return Err(FormatError::at(
            line.number,
            "`...` stands for numbers that were left out: print or save the whole matrix",
        ));
    }
    if cut == Cut::Spaces {
        aligned::join_names(&mut lines);
        aligned::join_blocks(&mut lines)?;
    }
    let mut body = Body::find(lines)?;
    if cut == Cut::Spaces {
        aligned::fill_blanks(&mut body);
    }
    let label = names::find_labels(&mut body);
    let mut table = Table::new(&body, label);
    match label {
        Some(label) => table.match_header(label, cut)?,
        None => table.name_by_header()?,
    }
    if table.draft.reading.naming == Naming::Indices && may_hide_a_column(&body.rows, cut) {
        let problem = "the first column may number the states, and another be blank: add a header, or write 0 in the blank cells";
        return Err(FormatError::at(body.rows[0].number, problem));
    }
    table.read(cut)
}

/// A column that is blank throughout leaves no trace among spaces, and at the end of a line it looks
/// like a spare separator.
fn may_hide_a_column(rows: &[Line], cut: Cut) -> bool {
    let counts_from = |first: usize| {
        rows.iter()
            .zip(first..)
            .all(|(row, index)| row.cell(0) == index.to_string())
    };
    let has_room = match cut {
        Cut::Spaces => rows.iter().any(|row| row.cells().any(str::is_empty)),
        _ => rows.iter().all(|row| row.width() > rows.len()),
    };
    has_room && (counts_from(0) || counts_from(1)) && !rows.iter().all(|row| row.sums_to_one(0))
}

struct Table<'a> {
    body: &'a Body,
    label: Option<usize>,
    header: Option<&'a Line>,
    /// Each state's name, if they have names, its row and its column.
    states: Vec<(&'a str, Option<&'a Line>, Option<usize>)>,
    /// The columns that hold totals, notes or an index.
    spare: HashSet<usize>,
    draft: Draft,
}

impl<'a> Table<'a> {
    fn new(body: &'a Body, label: Option<usize>) -> Self {
        let state = |row: &'a Line| (label.map_or("", |label| row.cell(label)), Some(row), None);
        let states = body.rows.iter().map(state).collect();
        Self {
            body,
            label,
            header: None,
            states,
            spare: HashSet::new(),
            draft: Draft::new(Form::Matrix, 0),
        }
    }

    fn labels(&self) -> Vec<&'a str> {
        self.states.iter().map(|state| state.0).collect()
    }

    /// For rows with labels.
    fn match_header(&mut self, label: usize, cut: Cut) -> Result {
        self.check_names()?;
        let (labels, (margin, end)) = (self.labels(), names::extent(&self.body.rows));
        let keys: HashSet<String> = labels.iter().map(|label| loose(label)).collect();
        let count = labels.iter().filter(|label| !is_total(label)).count();
        let is_indexed = end > label + 1;
        let candidate = |header: &'a Line| {
            // R and pandas leave out the corner, which moves every title one cell to the left.
            let corner = loose(header.cell(margin));
            let is_title = keys.contains(&corner)
                && header
                    .filled()
                    .skip(1)
                    .all(|(_, title)| loose(title) != corner);
            let is_short = header.end() < end
                && header.first().0 <= margin
                && (label == margin + 1 && is_indexed
                    || label == margin && header.filled().count() == count);
            let shift = usize::from(label == margin && is_title || is_short);
            let titles = header
                .filled()
                .map(|(column, title)| (column + shift, title));
            let titles: Vec<Title> = titles
                .filter(|&(column, _)| column >= margin && column != label)
                .collect();
            let matched = matches(&titles, &labels).iter().flatten().count();
            (header, titles, matched)
        };
        let candidates: Vec<_> = names::headers(self.body).map(candidate).collect();
        let is_full =
            |titles: &[Title]| titles.iter().filter(|title| !is_total(title.1)).count() == count;
        let best = candidates.iter().rev().max_by_key(|(.., matched)| *matched);
        let best = best.filter(|(_, titles, matched)| {
            let only_totals = *matched == 1 && count < labels.len() && count > 1;
            *matched > 0
                && !only_totals
                && (2 * matched >= count
                    || is_full(titles)
                    || *matched == titles.len() && *matched > 1)
        });
        if let Some((header, titles, _)) = best {
            self.draft.reading.naming = Naming::RowsAndColumns;
            return self.pair(header, titles, label);
        }

        self.draft.reading.naming = Naming::Rows;
        let positional = candidates
            .iter()
            .find(|(header, titles, _)| is_full(titles) && !is_prose(header));
        if positional.is_some() || self.states.len() >= end - label {
            self.drop_total_rows();
        }
        let Some((header, titles, _)) =
            positional.filter(|(_, titles, _)| cut != Cut::Spaces || titles[0].0 == label + 1)
        else {
            if self.body.rows.iter().all(|row| !row.starts_with_name)
                && !self.body.rows[0].sums_to_one(label + 1)
            {
                let warning = "the first column was read as the numbers of the states, though no header says so";
                self.draft
                    .reading
                    .warnings
                    .push(Warning::Meaning(warning.to_owned()));
            }
            return self.square(label + 1);
        };
        let warning = format!(
            "the header in line {} matches no row, so columns and rows are paired by position",
            header.number
        );
        self.draft.reading.warnings.push(Warning::Meaning(warning));
        self.pair_in_order(header, titles);
        Ok(())
    }

    /// Pairs rows and columns by name. Either may lack a partner, but if both do, a name is misspelt.
    fn pair(&mut self, header: &'a Line, titles: &[Title<'a>], label: usize) -> Result {
        self.header = Some(header);
        // A row that is empty or damaged looks like a note, but its name gives it away.
        let found = matches(titles, &self.labels());
        let mut wanted: HashSet<String> = titles
            .iter()
            .zip(found)
            .filter(|(_, row)| row.is_none())
            .map(|(title, _)| loose(title.1))
            .collect();
        let aside = self
            .body
            .above
            .iter()
            .chain(&self.body.notes)
            .filter(|line| line.number > header.number);
        let adopted = aside
            .clone()
            .filter(|line| !is_total(line.cell(label)) && wanted.remove(&loose(line.cell(label))));
        self.states
            .extend(adopted.map(|line| (line.cell(label), Some(line), None)));
        self.states
            .sort_by_key(|state| state.1.map(|row| row.number));

        let numbers = self
            .body
            .rows
            .iter()
            .flat_map(Line::filled)
            .filter(|(_, cell)| looks_like_number(cell));
        let with_numbers: HashSet<usize> = numbers.map(|(column, _)| column).collect();
        let mut rowless = Vec::new();
        for (&(column, title), row) in titles.iter().zip(matches(titles, &self.labels())) {
            match row.map(|row| self.states[row].2.replace(column)) {
                Some(None) => {}
                Some(Some(_)) => {
                    return Err(FormatError::at(
                        header.number,
                        format!("two columns are called `{}`", quote(title)),
                    ));
                }
                None if is_total(title)
                    || column + 1 == label
                    || !with_numbers.contains(&column) =>
                {
                    self.skip_column(column, title)
                }
                None => rowless.push((title, None, Some(column))),
            }
        }
        self.drop_total_rows();
        if let Some((name, ..)) = self.states.iter().find(|state| state.2.is_none()) {
            let problem = format!("no column is called `{}`, as a row is", quote(name));
            if !rowless.is_empty() {
                return Err(FormatError::at(header.number, problem));
            }
            self.draft.reading.warnings.push(Warning::Meaning(format!(
                "{problem}, so nothing leads to that state"
            )));
        }
        if let Some((name, ..)) = rowless.first() {
            let is_unread = |line: &&Line| {
                self.states
                    .iter()
                    .all(|state| state.1.is_none_or(|row| row.number != line.number))
            };
            let like_rows = aside.filter(|line| {
                line.end() > 2
                    && line.end() == self.body.rows[0].width()
                    && !is_total(line.first().1)
            });
            if let Some(line) = like_rows.take(10).find(is_unread) {
                return Err(FormatError::at(
                    line.number,
                    format!(
                        "this may be the row of `{}`, but it is no row of numbers",
                        quote(name)
                    ),
                ));
            }
            self.states.extend(rowless);
            self.states.sort_by_key(|state| state.2);
        }
        Ok(())
    }

    /// For rows without labels.
    fn name_by_header(&mut self) -> Result {
        let (count, (margin, end)) = (self.states.len(), names::extent(&self.body.rows));
        let fits = |header: &&Line| {
            let totals = header.filled().filter(|(_, title)| is_total(title)).count();
            let covers = header.first().0 <= margin && header.end() >= end;
            [count, count + totals].contains(&header.filled().count())
                && covers
                && !is_prose(header)
        };
        let mut headers = names::headers(self.body).filter(fits);
        let Some(header) = headers.next() else {
            // Empty columns at the left are zeros, unless the matrix is square without them.
            return self.square(if end == margin + count { margin } else { 0 });
        };
        let set = |line: &'a Line| line.cells().collect::<HashSet<_>>();
        if headers.any(|other| set(other) == set(header) && other.cells().ne(header.cells())) {
            return Err(FormatError::at(
                header.number,
                "the states are listed in two different orders",
            ));
        }
        let titles: Vec<Title> = header
            .filled()
            .map(|(column, title)| (column, title.trim_start_matches("# ")))
            .collect();
        self.draft.reading.naming = Naming::Columns;
        self.pair_in_order(header, &titles);
        Ok(())
    }

    fn pair_in_order(&mut self, header: &'a Line, titles: &[Title<'a>]) {
        self.header = Some(header);
        let mut states = 0..self.states.len();
        for &(column, title) in titles {
            let is_spare = titles.len() > self.states.len() && is_total(title);
            match if is_spare { None } else { states.next() } {
                Some(state) if self.label.is_some() => self.states[state].2 = Some(column),
                Some(state) => self.states[state] = (title, self.states[state].1, Some(column)),
                None => self.skip_column(column, title),
            }
        }
    }

    /// Takes as many columns from `first` as there are rows, if the rows fill just those.
    fn square(&mut self, first: usize) -> Result {
        let rows: Vec<&Line> = self.states.iter().filter_map(|state| state.1).collect();
        let last = first + rows.len();
        self.states
            .iter_mut()
            .zip(first..)
            .for_each(|(state, column)| state.2 = Some(column));
        let Some(odd) = rows
            .iter()
            .find(|row| row.width() < last || row.end() > last)
        else {
            return Ok(());
        };
        for row in &rows {
            if let Some((column, cell)) = row
                .filled()
                .find(|&(column, cell)| column >= first && is_word(cell))
            {
                let cause = NumberError::Malformed(quote(cell));
                return Err(FormatError::Number {
                    line: row.number,
                    column: Some(column + 1),
                    cause,
                });
            }
        }
        let entries = |row: &Line| {
            if row.width() < last {
                row.width()
            } else {
                row.end()
            }
            .saturating_sub(first)
        };
        let usual = rows[rows.len() / 2].width();
        Err(match rows.iter().find(|row| row.width() != usual) {
            None => FormatError::NotSquare {
                rows: rows.len(),
                columns: entries(odd),
            },
            // One line of another width beside a square is the one at fault.
            Some(stray) if usual + 1 == last && rows.len() > 2 => {
                short_row(stray, entries(stray), rows.len() - 1)
            }
            Some(_) => short_row(odd, entries(odd), rows.len()),
        })
    }

    fn skip_column(&mut self, column: usize, title: &str) {
        self.spare.insert(column);
        self.draft
            .reading
            .skipped_parts
            .push(format!("the column `{}`", quote(title)));
    }

    fn drop_total_rows(&mut self) {
        while self.states.len() > 1
            && let Some((name, ..)) = self
                .states
                .pop_if(|state| state.2.is_none() && is_total(state.0))
        {
            self.draft
                .reading
                .skipped_parts
                .push(format!("the row `{}`", quote(name)));
        }
    }

    fn check_names(&self) -> Result {
        let mut seen = HashSet::new();
        for &(name, row, _) in &self.states {
            let line = row.or(self.header).map_or(1, |row| row.number);
            if name.is_empty() {
                return Err(FormatError::at(line, "this row has no name, but others do"));
            } else if !seen.insert(printable(name).nfc().collect::<String>()) {
                return Err(FormatError::at(
                    line,
                    format!("two states are called `{}`", quote(name)),
                ));
            }
        }
        Ok(())
    }

    fn read(mut self, cut: Cut) -> Result<Draft> {
        if self.draft.reading.naming != Naming::Indices {
            self.check_names()?;
            self.draft.names = self.labels().into_iter().map(printable).collect();
        }
        let width = self
            .states
            .iter()
            .filter_map(|state| state.2)
            .max()
            .map_or(0, |last| last + 1);
        let mut targets = vec![None; width];
        (0..).zip(&self.states).for_each(|(to, state)| {
            state
                .2
                .into_iter()
                .for_each(|column| targets[column] = Some(to))
        });
        let columns = targets.iter().flatten().count();

        let mut used: HashSet<usize> = self.header.iter().map(|header| header.number).collect();
        for (state, row) in (0..)
            .zip(&self.states)
            .filter_map(|(state, found)| Some((state, found.1?)))
        {
            used.insert(row.number);
            self.draft.row((state, 0), row.number);
            for (column, cell) in row
                .filled()
                .filter(|&(column, cell)| Some(column) != self.label && !is_blank(cell))
            {
                let is_spare = || {
                    self.spare.contains(&column) || self.label == Some(column + 1) || is_word(cell)
                };
                match targets.get(column).copied().flatten() {
                    Some(_) if cell == "0" => {}
                    Some(to) => {
                        _ = self
                            .draft
                            .add((state, 0), to, cell, row.number, Some(column + 1))?
                    }
                    None if is_spare() => {}
                    None => {
                        return Err(FormatError::at(
                            row.number,
                            format!("the number in column {} is under no name", column + 1),
                        ));
                    }
                }
            }
            // Only a separator shows which cells a short row leaves out.
            if row.width() < width && row.numbers > 0 && !matches!(cut, Cut::Separator(_)) {
                return Err(short_row(
                    row,
                    (columns + row.width()).saturating_sub(width),
                    columns,
                ));
            }
        }
        let aside = self
            .body
            .above
            .iter()
            .chain(&self.body.notes)
            .map(|line| line.number);
        let reading = &mut self.draft.reading;
        reading.skipped_lines = aside.filter(|number| !used.contains(number)).collect();
        (reading.style, reading.states) = (cut.style(), self.states.len());
        margins::drop_totals(&mut self.draft);
        margins::check_rowless(&self.draft, self.header.map_or(1, |header| header.number))?;
        Ok(self.draft)
    }
}

fn short_row(row: &Line, entries: usize, needed: usize) -> FormatError {
    FormatError::at(
        row.number,
        format!("this row has {entries} entries, but the matrix needs {needed} in each"),
    )
}
