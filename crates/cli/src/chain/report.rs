//! What every `chain` command prints.

use std::fmt::Display;
use std::time::Instant;

use oddsmith::markov::format::{Action, Model};
use oddsmith::markov::{Bounds, Optimum, Values};
use serde::Serialize;
use serde_json::{Value, json};

use crate::error::Result;
use crate::exact::{Text, texts};
use crate::output;
use crate::table::Table;

/// The result of `solve`, and the seconds that it took.
pub(super) fn timed<T>(solve: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
    let start = Instant::now();
    let result = solve()?;
    Ok((result, start.elapsed().as_secs_f64()))
}

pub(super) fn json(model: &Model, seconds: f64, fields: impl Serialize) -> Result {
    #[derive(Serialize)]
    struct Report<T> {
        states: Vec<String>,
        #[serde(flatten)]
        fields: T,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        repairs: Vec<String>,
        reading: Option<Value>,
        seconds: f64,
    }
    let repairs = model.repairs().iter().map(ToString::to_string).collect();
    let reading = model.reading().map(|reading| {
        json!({
        "form": reading.form().keyword(),
        "summary": reading.to_string(),
        "skipped_lines": reading.skipped_lines(),
        "warnings": texts(reading.warnings()),
        })
    });
    output::json(&Report {
        states: model.names().collect(),
        fields,
        repairs,
        reading,
        seconds,
    })
}

/// The action of each state.
pub(super) type Policy<'a> = Vec<&'a Action>;

pub(super) fn policy<'a, V>(
    best: &Optimum<'a, usize, Action, V>,
    states: usize,
) -> Option<Policy<'a>> {
    (0..states).map(|state| best.action(&state)).collect()
}

/// One value a state, and what may come with it.
pub(super) struct Answer<'a, V> {
    pub(super) values: Vec<V>,
    /// The two ends for each state, in place of the values.
    pub(super) bounds: Option<Vec<[String; 2]>>,
    pub(super) variances: Option<Vec<V>>,
    pub(super) policy: Option<Policy<'a>>,
    /// With a limit on turns, the policy for 1, 2, ... turns left.
    pub(super) schedule: Option<Vec<Policy<'a>>>,
}

impl<'a, V: Display> Answer<'a, V> {
    pub(super) fn new(values: Vec<V>, policy: Option<Policy<'a>>) -> Self {
        Self {
            values,
            bounds: None,
            variances: None,
            policy,
            schedule: None,
        }
    }

    pub(super) fn bounded(values: &Values<usize, Bounds<V>>, policy: Option<Policy<'a>>) -> Self {
        let bounds = (0..).map_while(|state| values.get(&state));
        Self {
            bounds: Some(bounds.map(|bounds| bounds.decimals()).collect()),
            ..Self::new(Vec::new(), policy)
        }
    }

    pub(super) fn json(self, model: &Model, seconds: f64) -> Result {
        #[derive(Serialize)]
        #[serde(bound = "V: Display")]
        struct Fields<'a, V> {
            #[serde(skip_serializing_if = "Vec::is_empty")]
            values: Vec<Text<V>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            bounds: Option<Vec<[String; 2]>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            variances: Option<Vec<Text<V>>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            policy: Option<Vec<Text<&'a Action>>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            policy_indices: Option<Vec<usize>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            policy_indices_by_turns_left: Option<Vec<Vec<usize>>>,
        }
        let indices = |policy: &Policy| policy.iter().map(|action| action.index()).collect();
        let fields = Fields {
            values: texts(self.values),
            bounds: self.bounds,
            variances: self.variances.map(texts),
            policy_indices: self.policy.as_ref().map(indices),
            policy_indices_by_turns_left: self
                .schedule
                .map(|all| all.iter().map(indices).collect()),
            policy: self.policy.map(texts),
        };
        json(model, seconds, fields)
    }

    pub(super) fn print(
        self,
        model: &Model,
        heading: &str,
        cells: fn(&V) -> [String; 2],
    ) -> Result {
        let least = format!("{heading}, at least");
        let mut headings = match self.bounds {
            Some(_) => vec!["state", &least, "at most"],
            None => vec!["state", heading, "exactly"],
        };
        headings.extend(self.variances.iter().flat_map(|_| ["variance", "exactly"]));
        headings.extend(self.policy.iter().map(|_| "action"));
        let last = headings.len() - 1;
        let mut table = Table::new(headings).left(2).left(4).left(last);
        for (state, name) in model.names().enumerate() {
            let value = match &self.bounds {
                Some(bounds) => bounds[state].clone(),
                None => cells(&self.values[state]),
            };
            let variance = self.variances.iter().flat_map(|list| cells(&list[state]));
            let action = self.policy.iter().map(|policy| policy[state].to_string());
            table.row(
                [name]
                    .into_iter()
                    .chain(value)
                    .chain(variance)
                    .chain(action),
            );
        }
        output::line(table)
    }
}
