//! The states, actions and transitions that follow `@model`.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use num_traits::Zero;

use super::header::{Header, unsupported};
use crate::format::checker::{Checker, Numbers};
use crate::format::rounding::Entry;
use crate::format::{Dynamics, Form, FormatError, Model, Reading, Result, Reward, printable};
use crate::limits::{MAX_LABELS, MAX_TRANSITIONS};
use crate::number::quote;
use crate::process::Choices;
use crate::{BigRational, Chain, Error};

/// A reward model without a name gets the first of these that is free.
const UNNAMED_REWARD: [&str; 2] = ["reward", "unnamed"];

pub(super) struct Body {
    header: Header,
    checker: Checker,
    /// The number of actions of each state so far.
    actions: Vec<usize>,
    action_names: Vec<Option<Box<str>>>,
    /// The line on which the row being read began, and its entries.
    row: Option<(usize, Vec<Entry>)>,
    labels: IndexMap<String, BTreeSet<usize>>,
    rewards: Vec<Reward>,
    annotations: u64,
    numbers: Numbers,
    line: usize,
}

impl Body {
    pub(super) fn new(header: Header, repair: bool) -> Self {
        Self {
            checker: Checker::new(repair),
            actions: Vec::new(),
            action_names: Vec::new(),
            row: None,
            labels: IndexMap::new(),
            rewards: vec![Reward::default(); header.rewards.len()],
            annotations: 0,
            numbers: Numbers::default(),
            line: header.end,
            header,
        }
    }

    pub(super) fn read(&mut self, number: usize, line: &str) -> Result {
        self.line = number;
        match first_word(line) {
            ("state", rest) => self.state(rest),
            _ if self.actions.is_empty() => Err(self.fault("expected `state 0`")),
            ("action", rest) => self.action(rest),
            _ => self.transition(line),
        }
    }

    pub(super) fn finish(mut self) -> Result<Model> {
        let (states, choices) = (self.actions.len(), self.action_names.len());
        FormatError::check_count(
            self.line,
            "states",
            self.header.states as u64,
            states as u64,
        )?;
        FormatError::check_count(
            self.line,
            "choices",
            self.header.choices.unwrap_or(choices) as u64,
            choices as u64,
        )?;
        self.close_state()?;
        let (rows, repairs, rounded) = self.checker.finish()?;
        let mut reading = Reading::new(Form::Drn, states);
        reading.warnings.extend(rounded);
        let dynamics = match self.header.has_choices {
            true => Dynamics::process(Choices::grouped(rows, &self.actions), self.action_names),
            false => Dynamics::Chain(Chain::numbered(rows)),
        };
        let rewards = self.header.rewards.into_iter().zip(self.rewards).collect();
        Ok(Model {
            dynamics,
            names: Vec::new(),
            labels: self.labels,
            rewards,
            repairs,
            reading: Some(reading),
        })
    }

    fn state(&mut self, text: &str) -> Result {
        self.close_state()?;
        let state = self.actions.len();
        let (index, mut rest) = first_word(text);
        if index.parse() != Ok(state) {
            return Err(self.fault(format!("expected state {state}, not `{}`", quote(index))));
        }
        if state == self.header.states {
            return Err(self.fault(format!("the header declares only {state} states")));
        }
        self.actions.push(0);
        while !rest.is_empty() && !rest.starts_with("//") {
            let label;
            (label, rest) = match rest.as_bytes()[0] {
                b'[' => {
                    rest = self.bracket(rest, None)?;
                    continue;
                }
                b'!' => return Err(unsupported("continuous-time")),
                b'"' => rest[1..]
                    .split_once('"')
                    .ok_or_else(|| self.fault("a label has no closing quote"))?,
                _ => first_word(rest),
            };
            self.annotate()?;
            self.labels
                .entry(printable(label))
                .or_default()
                .insert(state);
            rest = rest.trim_start();
        }
        Ok(())
    }

    fn action(&mut self, text: &str) -> Result {
        self.close_row()?;
        let state = self.actions.len() - 1;
        let index = self.actions[state];
        if index > 0 && !self.header.has_choices {
            return Err(self.fault("a state of a DTMC has only one action"));
        }
        let (name, rewards) = text.split_at(text.find('[').unwrap_or(text.len()));
        if !rewards.is_empty() {
            let rest = self.bracket(rewards, Some(index))?;
            if !rest.is_empty() && !rest.starts_with("//") {
                return Err(self.fault(format!(
                    "`{}` follows the rewards of an action",
                    quote(rest)
                )));
            }
        }
        let name = name.trim().trim_matches('"');
        let named = !name.is_empty() && name != "__NOLABEL__" && name.parse() != Ok(index);
        self.action_names
            .push(named.then(|| printable(name).into()));
        self.actions[state] += 1;
        self.row = Some((self.line, Vec::new()));
        Ok(())
    }

    fn transition(&mut self, line: &str) -> Result {
        let parts = line
            .split_once(':')
            .and_then(|(next, chance)| Some((next.trim().parse().ok()?, chance)));
        let unknown = || {
            self.fault(format!(
                "expected a state, an action or `next : chance`, not `{}`",
                quote(line)
            ))
        };
        let (next, chance): (usize, &str) = parts.ok_or_else(unknown)?;
        if next >= self.header.states {
            return Err(self.fault(format!(
                "there is no state {next}: the last is {}",
                self.header.states - 1
            )));
        }
        let chance = self.number(chance.split_once("//").map_or(chance, |(chance, _)| chance))?;
        if self.row.is_none() {
            self.action("")?;
        }
        let (_, entries) = self.row.get_or_insert_default();
        entries.push((next, chance));
        Ok(Error::check(
            "transitions",
            entries.len() as u64,
            MAX_TRANSITIONS as u64,
        )?)
    }

    /// Reads `[a, b]` as rewards of the last state or one of its actions, and returns what follows.
    fn bracket<'a>(&mut self, text: &'a str, action: Option<usize>) -> Result<&'a str> {
        let (values, rest) = text[1..]
            .split_once(']')
            .ok_or_else(|| self.fault("`[` is not closed"))?;
        let count = values.split(',').count();
        if values.trim().is_empty() {
            return Ok(rest.trim_start());
        }
        let named = &mut self.header.rewards;
        let place = self.header.unnamed.take().or(named.is_empty().then_some(0));
        let name = UNNAMED_REWARD
            .into_iter()
            .find(|free| named.iter().all(|name| name != free));
        if let Some((place, name)) = place.zip(name).filter(|_| count == named.len() + 1) {
            named.insert(place.min(named.len()), name.to_owned());
            self.rewards.push(Reward::default());
        }
        if count != self.rewards.len() && !values.contains('[') {
            return Err(self.fault(format!(
                "{count} rewards, but the header names {}",
                self.rewards.len()
            )));
        }
        for (model, value) in values.split(',').enumerate() {
            let (value, line) = (self.number(value)?, self.line);
            let value = self
                .checker
                .restore(value, &|| format!("the reward in line {line}"));
            if !value.is_zero() {
                self.annotate()?;
                self.rewards[model]
                    .entries
                    .insert((self.actions.len() - 1, action), value);
            }
        }
        Ok(rest.trim_start())
    }

    fn number(&mut self, text: &str) -> Result<BigRational> {
        if text.contains('[') {
            return Err(unsupported("interval"));
        }
        let text = self
            .header
            .placeholders
            .get(text.trim())
            .map_or(text, String::as_str);
        self.numbers.read(text, self.line, None)
    }

    fn annotate(&mut self) -> Result {
        self.annotations += 1;
        Ok(Error::check(
            "labels and rewards",
            self.annotations,
            MAX_LABELS as u64,
        )?)
    }

    fn close_row(&mut self) -> Result {
        let Some((line, entries)) = self.row.take() else {
            return Ok(());
        };
        let state = self.actions.len() - 1;
        Ok(self.checker.push(state, &entries, None, &|| {
            format!("state {state} (line {line})")
        })?)
    }

    fn close_state(&mut self) -> Result {
        if self.actions.last() == Some(&0) {
            return Err(self.fault(format!(
                "state {} has no transitions",
                self.actions.len() - 1
            )));
        }
        self.close_row()
    }

    fn fault(&self, problem: impl Into<String>) -> FormatError {
        FormatError::at(self.line, problem)
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}
