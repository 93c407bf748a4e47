//! The transitions as a reader found them, in any order, and the checks that make them a model.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use num_traits::{Signed, Zero};

use super::builder::{Builder, Flaw, Written};
use super::hints::Orientation;
use super::numbers::Numbers;
use super::reward::EdgeRewards;
use super::rounding::{Fit, evident, fit, is_long};
use super::verdict::{Judge, Kind, Precision};
use super::{Form, FormatError, Model, ReadOptions, Reading, Result, Reward, quote};
use crate::Error;
use crate::error::LISTED;
use crate::limits::{MAX_STATES, MAX_TRANSITIONS};

/// A state and one of its choices. A chain has only choice 0.
pub(super) type RowKey = (usize, usize);

#[derive(Default)]
pub(super) struct Row {
    /// Where it begins, unless the file lacks it.
    line: Option<usize>,
    pub(super) action: Option<Box<str>>,
    /// Each target, with the index of its number.
    entries: Vec<(u32, u32)>,
}

#[derive(Default)]
pub(super) struct Draft {
    pub(super) reading: Reading,
    /// One for each state, or none.
    pub(super) names: Vec<String>,
    pub(super) labels: IndexMap<String, BTreeSet<usize>>,
    pub(super) rewards: IndexMap<String, Reward>,
    pub(super) edge_rewards: Vec<EdgeRewards>,
    pub(super) numbers: Numbers,
    pub(super) precision: Precision,
    /// The first number that was read as the fraction that it was rounded from, and that fraction.
    pub(super) restored: Option<String>,
    pub(super) orientation: Orientation,
    pub(super) has_choices: bool,
    pub(super) may_hold_rates: bool,
    /// Whether a header lists the labels of the rows, which shows that the file is a matrix.
    pub(super) has_paired_names: bool,
    rows: BTreeMap<RowKey, Row>,
    transitions: usize,
    /// In place of the `rows`, from a reader that meets them in order and so need not store them.
    pub(super) built: Option<Builder>,
}

impl Draft {
    pub(super) fn new(form: Form, states: usize) -> Self {
        let mut draft = Self::default();
        (draft.reading.form, draft.reading.states) = (form, states);
        draft
    }

    pub(super) fn row(&mut self, key: RowKey, line: usize) -> &mut Row {
        let row = self.rows.entry(key).or_default();
        row.line.get_or_insert(line);
        row
    }

    /// Adds the weight `text` of going from the row `key` to the state `to`.
    pub(super) fn add(
        &mut self,
        key: RowKey,
        to: usize,
        text: &str,
        line: usize,
        column: Option<usize>,
    ) -> Result<&mut Row> {
        let number = self.numbers.index(text, line, column)?;
        let entry = (!self.numbers.value(number).is_zero()).then_some((to as u32, number));
        self.transitions += usize::from(entry.is_some());
        Error::check(
            "transitions",
            self.transitions as u64,
            MAX_TRANSITIONS as u64,
        )?;
        // Most files list their rows in order, and the last row is found without comparing keys.
        if self
            .rows
            .last_key_value()
            .is_some_and(|(last, _)| *last == key)
        {
            let row = self
                .rows
                .values_mut()
                .next_back()
                .ok_or(FormatError::NoModel)?;
            row.entries.extend(entry);
            return Ok(row);
        }
        let row = self.row(key, line);
        row.entries.extend(entry);
        Ok(row)
    }

    pub(super) fn choices(&self) -> usize {
        self.rows.len()
    }

    /// How well the worst row that is not empty passes for a distribution.
    pub(super) fn fit(&self) -> Fit {
        let filled = self.rows.values().filter(|row| !row.entries.is_empty());
        filled.map(|row| self.fit_of(row)).min().unwrap_or(Fit::Far)
    }

    fn fit_of(&self, row: &Row) -> Fit {
        fit(&Vec::from_iter(
            row.entries
                .iter()
                .map(|entry| self.numbers.value(entry.1).clone()),
        ))
    }

    /// Whether a transition leaves `state`.
    pub(super) fn is_left(&self, state: usize) -> bool {
        self.rows
            .range((state, 0)..(state + 1, 0))
            .any(|(_, row)| !row.entries.is_empty())
    }

    pub(super) fn is_closed(&self) -> bool {
        (0..self.reading.states).all(|state| self.is_left(state))
    }

    /// Whether a row lists a target twice.
    pub(super) fn has_repeats(&self) -> bool {
        let targets =
            |row: &Row| BTreeSet::from_iter(row.entries.iter().map(|entry| entry.0)).len();
        self.rows
            .values()
            .any(|row| targets(row) < row.entries.len())
    }

    /// A few bytes can declare millions of states, so their number is compared with the transitions.
    pub(super) fn check_size(&self) -> Result {
        let (states, transitions) = (self.reading.states, self.transitions);
        if states > 1000 + 2 * transitions {
            return Err(FormatError::at(
                1,
                format!("{states} states, but only {transitions} transitions"),
            ));
        }
        Ok(())
    }

    fn columns(&self) -> Vec<Row> {
        let mut columns = Vec::from_iter((0..self.reading.states).map(|_| Row::default()));
        for (&(state, _), row) in &self.rows {
            for &(to, number) in &row.entries {
                columns[to as usize].entries.push((state as u32, number));
            }
        }
        columns
    }

    /// Whether each column holds the transitions out of one state, going by the file's own titles.
    /// Where only one way gives distributions, the titles must mean that way.
    fn is_by_columns(&self) -> Result<bool> {
        if self.orientation == Orientation::Rows {
            return Ok(false);
        }
        let columns = self.columns();
        let filled = columns.iter().filter(|column| !column.entries.is_empty());
        match (self.fit() > Fit::Far, filled.clone().all(|column| self.fit_of(column) > Fit::Far)) {
            (rows, columns) if rows != columns => Ok(columns),
            _ if self.orientation == Orientation::Columns => Ok(true),
            _ => Err(FormatError::Ambiguous(
                "the titles do not say whether a row or a column holds the transitions out of a state; \
                 pass --transpose for columns, or write `from\\to` in the corner for rows".to_owned(),
            )),
        }
    }

    /// A generator matrix has its negative entries on the diagonal, where they make each sum 0.
    fn holds_rates(&self) -> bool {
        let entries = self
            .rows
            .iter()
            .flat_map(|(key, row)| row.entries.iter().map(|entry| (key.0, *entry)));
        let mut entries = entries.map(|(from, (to, number))| {
            (
                from == to as usize,
                self.numbers.value(number).is_negative(),
            )
        });
        self.transitions > 1
            && entries.clone().any(|entry| entry.1)
            && entries.all(|(is_diagonal, is_negative)| is_diagonal == is_negative)
    }

    pub(super) fn finish(mut self, options: ReadOptions) -> Result<Model> {
        Error::check("states", self.reading.states as u64, MAX_STATES as u64)?;
        let is_matrix = !self.has_choices
            && self.edge_rewards.is_empty()
            && !matches!(self.reading.form, Form::Tra | Form::Drn);
        if self.reading.states == 0 {
            return Err(Error::NoStates.into());
        } else if options.transpose && !is_matrix {
            return Err(FormatError::at(
                1,
                "only a matrix, or the edges of a chain without rewards, can be transposed",
            ));
        } else if self.numbers.values().any(Signed::is_negative) && self.holds_rates() {
            return Err(FormatError::Unsupported(
                "this is a rate (generator) matrix, and continuous-time".to_owned(),
            ));
        } else if options.transpose || self.is_by_columns()? {
            self.rows = (0..).map(|state| (state, 0)).zip(self.columns()).collect();
            self.reading.is_by_columns = true;
        }
        let builder = match self.built.take() {
            Some(builder) => builder,
            None => self.build(options.repair)?,
        };
        let repairs = self.repairs(&builder.flawed, options.repair, is_matrix)?;
        self.rewards.extend(
            self.edge_rewards
                .into_iter()
                .map(|column| (column.name, column.reward)),
        );
        self.reading.skipped_lines.sort_unstable();
        self.reading.skipped_lines.dedup();
        Ok(Model {
            dynamics: builder.finish(),
            names: self.names,
            labels: self.labels,
            rewards: self.rewards,
            repairs,
            reading: Some(self.reading),
        })
    }

    pub(super) fn builder(&self, repair: bool) -> Builder {
        let judge = Judge {
            repair,
            precision: self.precision,
            may_hold_rates: self.may_hold_rates,
        };
        Builder::new(judge, self.has_choices)
    }

    /// A state that has no row gets an empty one.
    fn build(&mut self, repair: bool) -> Result<Builder> {
        for state in 0..self.reading.states {
            if self.rows.range((state, 0)..(state + 1, 0)).next().is_none() {
                self.rows.insert((state, 0), Row::default());
            }
        }
        let mut builder = self.builder(repair);
        for (&key, row) in &self.rows {
            let (targets, numbers) = row.entries.iter().copied().unzip();
            let written = Written {
                state: key.0,
                line: row.line,
                targets,
                numbers,
            };
            let index = builder.push(&self.numbers, &written, row.action.as_deref())?;
            for rewards in &mut self.edge_rewards {
                rewards.settle(key, index, builder.rows.row(builder.rows.len() - 1));
            }
        }
        Ok(builder)
    }

    /// Describes the changes to the `flawed` rows, or refuses them.
    fn repairs(&self, flawed: &[Flaw], repair: bool, is_matrix: bool) -> Result<Vec<String>> {
        let of = |kinds: &'static [Kind]| {
            flawed
                .iter()
                .filter(move |flaw| kinds.contains(&flaw.verdict.kind))
        };
        let has = |kinds| of(kinds).next().is_some();
        let problem = |flaw: &Flaw| format!("{} {}", self.place(flaw), flaw.verdict.problem);
        let refuse = |kinds, remedy| {
            let rows = of(kinds).take(LISTED).map(problem).collect();
            Err(FormatError::NotStochastic {
                rows,
                more: of(kinds).count().saturating_sub(LISTED),
                remedy,
            })
        };
        const BAD: &[Kind] = &[Kind::Repairable, Kind::Wrong];
        let worst = (has(BAD) && is_matrix).then(|| self.fit());
        if worst.is_some_and(|worst| {
            self.columns()
                .iter()
                .all(|column| self.fit_of(column) > worst)
        }) {
            return refuse(
                BAD,
                match self.reading.is_by_columns {
                    true => ". Every row sums to 1, so the matrix should not be transposed",
                    false => {
                        ". Every column sums to 1, so the matrix looks transposed; --transpose reads it that way"
                    }
                },
            );
        } else if has(&[Kind::Wrong]) {
            return refuse(if repair { &[Kind::Wrong] } else { BAD }, "");
        } else if has(BAD) && !repair {
            return refuse(BAD, ". --repair fixes such rows, and says how");
        }
        // Among other long decimals, one that is close to a simple fraction is a coincidence.
        let are_all_rounded = || {
            self.numbers
                .values()
                .all(|value| !is_long(value) || evident(value).is_some())
        };
        if let Some(row) = of(&[Kind::Rounded])
            .next()
            .filter(|_| !repair && are_all_rounded())
        {
            let remedy = "pass --repair to read it so, or write the exact values as fractions";
            return Err(FormatError::Ambiguous(format!(
                "{}; {remedy}",
                problem(row)
            )));
        }
        let floats = of(&[Kind::Floats])
            .next()
            .map(|flaw| format!("{} as {}", self.place(flaw), flaw.verdict.repair));
        let floats = floats.or(self.restored.clone()).map(|example| format!("read rounded floats as the simplest fractions that round to them, such as {example}"));
        let changed = of(&[Kind::Rounded, Kind::Repairable]).filter(|_| repair);
        Ok(floats
            .into_iter()
            .chain(changed.map(|flaw| format!("{} {}", self.place(flaw), flaw.verdict.repair)))
            .collect())
    }

    fn place(&self, flaw: &Flaw) -> String {
        let name = self
            .names
            .get(flaw.state)
            .map_or(flaw.state.to_string(), |name| quote(name));
        match (flaw.line, self.reading.form) {
            _ if self.reading.is_by_columns => format!("column {name}"),
            (Some(line), Form::Matrix) => format!("row {name} (line {line})"),
            (None, Form::Matrix) => format!("no row is called `{name}`, so its row"),
            (Some(line), _) => format!("state {name} (line {line})"),
            (None, _) => format!("no transition leaves state {name}, so its row"),
        }
    }
}
