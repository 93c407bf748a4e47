//! The states, actions and transitions that follow `@model`.

use num_traits::Zero;

use super::header::{Header, unsupported};
use crate::Error;
use crate::format::draft::Draft;
use crate::format::rounding::{evident, from_float};
use crate::format::verdict::Precision;
use crate::format::{Form, FormatError, Result, Reward, printable, quote};
use crate::limits::MAX_LABELS;

/// A reward model without a name gets the first of these that is free.
const UNNAMED_REWARD: [&str; 2] = ["reward", "unnamed"];

pub(super) struct Body {
    header: Header,
    repair: bool,
    draft: Draft,
    /// The number of states so far, and the number of actions of the last one.
    states: usize,
    actions: usize,
    rewards: Vec<Reward>,
    annotations: u64,
    line: usize,
}

impl Body {
    pub(super) fn new(header: Header, repair: bool) -> Self {
        let mut draft = Draft::new(Form::Drn, header.states);
        (draft.has_choices, draft.precision) = (header.has_choices, header.precision);
        let rewards = vec![Reward::default(); header.rewards.len()];
        Self {
            repair,
            draft,
            states: 0,
            actions: 0,
            rewards,
            annotations: 0,
            line: header.end,
            header,
        }
    }

    pub(super) fn read(&mut self, number: usize, line: &str) -> Result {
        self.line = number;
        match first_word(line) {
            ("state", rest) => self.state(rest),
            _ if self.states == 0 => Err(self.fault("expected `state 0`")),
            ("action", rest) => self.action(rest),
            _ => self.transition(line),
        }
    }

    pub(super) fn finish(mut self) -> Result<Draft> {
        let choices = self.draft.choices();
        let declared = self.header.choices.unwrap_or(choices);
        FormatError::check_count(
            self.line,
            "states",
            self.header.states as u64,
            self.states as u64,
        )?;
        FormatError::check_count(self.line, "choices", declared as u64, choices as u64)?;
        self.close_state()?;
        self.draft.rewards = self.header.rewards.into_iter().zip(self.rewards).collect();
        Ok(self.draft)
    }

    fn state(&mut self, text: &str) -> Result {
        self.close_state()?;
        let state = self.states;
        let (index, mut rest) = first_word(text);
        if index.parse() != Ok(state) {
            return Err(self.fault(format!("expected state {state}, not `{}`", quote(index))));
        }
        if state == self.header.states {
            return Err(self.fault(format!("the header declares only {state} states")));
        }
        (self.states, self.actions) = (state + 1, 0);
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
            self.draft
                .labels
                .entry(printable(label))
                .or_default()
                .insert(state);
            rest = rest.trim_start();
        }
        Ok(())
    }

    fn action(&mut self, text: &str) -> Result {
        let state = self.states - 1;
        let index = self.actions;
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
        self.draft.row((state, index), self.line).action =
            (named && self.header.has_choices).then(|| printable(name).into());
        self.actions += 1;
        Ok(())
    }

    fn transition(&mut self, line: &str) -> Result {
        let parts = line
            .split_once(':')
            .and_then(|(next, chance)| Some((next.trim().parse().ok()?, chance)));
        let unknown = || {
            self.fault(format!(
                "expected a state, an action or `next : probability`, not `{}`",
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
        if self.actions == 0 {
            self.action("")?;
        }
        let chance = self
            .header
            .number(chance.split_once("//").map_or(chance, |(chance, _)| chance))?;
        let row = (self.states - 1, self.actions - 1);
        self.draft
            .add(row, next, chance, self.line, None)
            .map(|_| ())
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
            let mut value = self
                .draft
                .numbers
                .read(self.header.number(value)?, self.line, None)?;
            let is_float =
                self.header.precision == Precision::Floats && from_float(&value).is_some();
            if let Some(exact) = (is_float || self.repair).then(|| evident(&value)).flatten() {
                self.draft
                    .restored
                    .get_or_insert_with(|| format!("a reward in line {} as {exact}", self.line));
                value = exact;
            }
            if !value.is_zero() {
                self.annotate()?;
                self.rewards[model]
                    .entries
                    .insert((self.states - 1, action), value);
            }
        }
        Ok(rest.trim_start())
    }

    fn annotate(&mut self) -> Result {
        self.annotations += 1;
        Ok(Error::check(
            "labels and rewards",
            self.annotations,
            MAX_LABELS as u64,
        )?)
    }

    fn close_state(&self) -> Result {
        match self.states.checked_sub(1).filter(|_| self.actions == 0) {
            Some(state) => Err(self.fault(format!("state {state} has no transitions"))),
            None => Ok(()),
        }
    }

    fn fault(&self, problem: impl Into<String>) -> FormatError {
        FormatError::at(self.line, problem)
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}
