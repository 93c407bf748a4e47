//! The transitions as a reader found them, in any order, before they are checked.

use std::collections::BTreeMap;

use num_traits::Zero;

use super::checker::{Checker, Numbers};
use super::rounding::{Entry, Fit, fit};
use super::{Dynamics, Form, FormatError, Model, ReadOptions, Reading, Result};
use crate::limits::MAX_STATES;
use crate::number::quote;
use crate::process::Choices;
use crate::{Chain, Error};

pub(super) struct Draft {
    pub(super) reading: Reading,
    /// One for each state, or none.
    pub(super) names: Vec<String>,
    /// By state and choice. A chain has only choice 0.
    pub(super) rows: BTreeMap<(usize, usize), Row>,
    pub(super) has_choices: bool,
    numbers: Numbers,
}

#[derive(Default)]
pub(super) struct Row {
    /// Where it begins, unless the file lacks it.
    line: Option<usize>,
    pub(super) action: Option<Box<str>>,
    pub(super) entries: Vec<Entry>,
    /// A number such as `1,200`, and whether another shows that its mark may not be a decimal one.
    grouped: Option<String>,
    is_mixed: bool,
}

impl Draft {
    pub(super) fn new(form: Form, states: usize) -> Self {
        Self {
            reading: Reading::new(form, states),
            names: Vec::new(),
            rows: BTreeMap::new(),
            has_choices: false,
            numbers: Numbers::default(),
        }
    }

    pub(super) fn row(&mut self, key: (usize, usize), line: usize) -> &mut Row {
        let row = self.rows.entry(key).or_default();
        row.line.get_or_insert(line);
        row
    }

    /// Adds the chance `text` of going from the row `key` to the state `to`.
    pub(super) fn add(
        &mut self,
        key: (usize, usize),
        to: usize,
        text: &str,
        line: usize,
        column: Option<usize>,
    ) -> Result<&mut Row> {
        let value = self.numbers.read(text, line, column)?;
        let row = self.row(key, line);
        if !value.is_zero() {
            let is_grouped = text.split_once([',', '.']).is_some_and(|(head, tail)| {
                (1..=3).contains(&head.len())
                    && head.starts_with(|c| matches!(c, '1'..='9'))
                    && tail.len() == 3
            });
            row.is_mixed |= !is_grouped || !value.is_integer();
            row.grouped = row
                .grouped
                .take()
                .or_else(|| is_grouped.then(|| text.to_owned()));
            row.entries.push((to, value));
        }
        Ok(row)
    }

    /// How well the worst row that is not empty passes for a distribution.
    pub(super) fn fit(&self) -> Fit {
        let filled = self.rows.values().filter(|row| !row.entries.is_empty());
        filled
            .map(|row| fit(&row.entries))
            .min()
            .unwrap_or(Fit::Far)
    }

    pub(super) fn columns(&self) -> Vec<Vec<Entry>> {
        let mut columns = vec![Vec::new(); self.reading.states];
        for (&(state, _), row) in &self.rows {
            row.entries
                .iter()
                .for_each(|(to, value)| columns[*to].push((state, value.clone())));
        }
        columns
    }

    pub(super) fn finish(mut self, options: ReadOptions) -> Result<Model> {
        self.check_size()?;
        let can_transpose = !self.has_choices && self.reading.form != Form::Tra;
        if options.transpose && !can_transpose {
            return Err(FormatError::at(
                1,
                "only a matrix or the edges of a chain can be transposed",
            ));
        } else if options.transpose {
            // A doubtful mark in any row casts doubt on every column.
            let grouped = self
                .rows
                .values()
                .find_map(|row| row.grouped.clone().filter(|_| row.is_mixed));
            let row = |entries| Row {
                entries,
                grouped: grouped.clone(),
                is_mixed: true,
                ..Row::default()
            };
            self.rows = (0..)
                .map(|state| (state, 0))
                .zip(self.columns().into_iter().map(row))
                .collect();
        }
        let is_crosswise = can_transpose && self.is_crosswise();

        let mut checker = Checker::new(options.repair && !is_crosswise);
        checker.may_hold_rates = self.reading.form == Form::Tra;
        let (mut counts, mut actions) = (Vec::new(), Vec::new());
        let missing = Row::default();
        for state in 0..self.reading.states {
            let mut rows: Vec<&Row> = self
                .rows
                .range((state, 0)..(state + 1, 0))
                .map(|(_, row)| row)
                .collect();
            rows.extend(rows.is_empty().then_some(&missing));
            counts.push(rows.len());
            for row in rows {
                let grouped = row.grouped.as_deref().filter(|_| row.is_mixed);
                checker.push(state, &row.entries, grouped, &|| {
                    self.place(state, row, options)
                })?;
                actions.push(row.action.clone());
            }
        }
        let (rows, repairs, rounded) = checker.finish().map_err(|mut error| {
            if let FormatError::NotStochastic {
                columns_sum_to_one,
                repairable,
                ..
            } = &mut error
            {
                *columns_sum_to_one = is_crosswise && !options.transpose;
                *repairable &= !is_crosswise;
            }
            error
        })?;
        let dynamics = match self.has_choices {
            true => Dynamics::process(Choices::grouped(rows, &counts), actions),
            false => Dynamics::Chain(Chain::numbered(rows)),
        };
        self.reading.warnings.extend(rounded);
        self.reading.skipped_lines.sort_unstable();
        self.reading.skipped_lines.dedup();
        Ok(Model {
            repairs,
            reading: Some(self.reading),
            ..Model::new(dynamics, self.names)
        })
    }

    /// A few bytes can declare millions of states, so their number is held against the transitions.
    fn check_size(&self) -> Result {
        let states = self.reading.states;
        Error::check("states", states as u64, MAX_STATES as u64)?;
        let entries: usize = self.rows.values().map(|row| row.entries.len()).sum();
        match states {
            0 => Err(Error::NoStates.into()),
            _ if states <= 1000 + 2 * entries + self.names.len() => Ok(()),
            _ => Err(FormatError::at(
                1,
                format!("{states} states, but only {entries} transitions"),
            )),
        }
    }

    /// Whether the columns make better distributions than the rows.
    fn is_crosswise(&self) -> bool {
        let rows = self.fit();
        rows < Fit::Exact && self.columns().iter().all(|column| fit(column) > rows)
    }

    fn place(&self, state: usize, row: &Row, options: ReadOptions) -> String {
        let name = self
            .names
            .get(state)
            .map_or(state.to_string(), |name| quote(name));
        match (row.line, self.reading.form) {
            _ if options.transpose => format!("column {name}"),
            (Some(line), Form::Matrix) => format!("row {name} (line {line})"),
            (None, Form::Matrix) => format!("no row is called `{name}`, so its row"),
            (Some(line), _) => format!("state {name} (line {line})"),
            (None, _) => format!("no transition leaves state {name}, so its row"),
        }
    }
}
