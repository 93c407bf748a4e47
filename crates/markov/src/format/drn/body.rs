//! The states, actions and transitions that follow `@model`.

use num_traits::Zero;
use rustc_hash::FxHashMap;

use super::header::{Header, unsupported};
use crate::Error;
use crate::format::builder::{Builder, Written};
use crate::format::draft::Draft;
use crate::format::rounding::{evident, from_float};
use crate::format::verdict::Precision;
use crate::format::{Form, FormatError, Result, Reward, printable, quote, trim};
use crate::limits::MAX_LABELS;

/// A reward model without a name gets the first of these that is free.
const UNNAMED_REWARD: [&str; 2] = ["reward", "unnamed"];

/// How many different lists of rewards are read only once.
const REMEMBERED: usize = 4096;

pub(super) struct Body<'a> {
    header: Header,
    repair: bool,
    draft: Draft,
    builder: Builder,
    /// The action that is being read, and its name.
    row: Written,
    name: Option<&'a str>,
    /// The rewards other than 0 that each text in brackets stands for, by reward model.
    brackets: FxHashMap<&'a str, Vec<(usize, u32)>>,
    /// The number of states so far, and the number of actions of the last one.
    states: usize,
    actions: usize,
    rewards: Vec<Reward>,
    annotations: u64,
    line: usize,
}

impl<'a> Body<'a> {
    pub(super) fn new(header: Header, repair: bool) -> Self {
        let mut draft = Draft::new(Form::Drn, header.states);
        (draft.has_choices, draft.precision) = (header.has_choices, header.precision);
        let rewards = vec![Reward::default(); header.rewards.len()];
        Self {
            repair,
            builder: draft.builder(repair),
            draft,
            row: Written::default(),
            name: None,
            brackets: FxHashMap::default(),
            states: 0,
            actions: 0,
            rewards,
            annotations: 0,
            line: header.end,
            header,
        }
    }

    pub(super) fn read(&mut self, number: usize, line: &'a str) -> Result {
        self.line = number;
        if let Some((next, chance)) = plain_transition(line)
            && self.actions > 0
            && next < self.header.states
            && let Some(number) = self.draft.numbers.repeat(chance)
        {
            self.row.targets.push(next as u32);
            self.row.numbers.push(number?);
            return Ok(());
        }
        match first_word(line) {
            ("state", rest) => self.state(rest),
            _ if self.states == 0 => Err(self.fault("expected `state 0`")),
            ("action", rest) => self.action(rest),
            _ => self.transition(line),
        }
    }

    pub(super) fn finish(mut self) -> Result<Draft> {
        self.close_row()?;
        let choices = self.builder.rows.len();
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
        self.draft.built = Some(self.builder);
        Ok(self.draft)
    }

    fn state(&mut self, text: &'a str) -> Result {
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
            self.annotate(1)?;
            let labels = &mut self.draft.labels;
            match labels.get_mut(label) {
                Some(states) => states.insert(state),
                None => labels.entry(printable(label)).or_default().insert(state),
            };
            rest = trim(rest);
        }
        Ok(())
    }

    fn action(&mut self, text: &'a str) -> Result {
        let state = self.states - 1;
        let index = self.actions;
        if index > 0 && !self.header.has_choices {
            return Err(self.fault("a state of a DTMC has only one action"));
        }
        let (name, rewards) = text.split_at(position(text, b'[').unwrap_or(text.len()));
        if !rewards.is_empty() {
            let rest = self.bracket(rewards, Some(index))?;
            if !rest.is_empty() && !rest.starts_with("//") {
                return Err(self.fault(format!(
                    "`{}` follows the rewards of an action",
                    quote(rest)
                )));
            }
        }
        let name = trim(name).trim_matches('"');
        let named = !name.is_empty() && name != "__NOLABEL__" && name.parse() != Ok(index);
        self.close_row()?;
        (self.row.state, self.row.line) = (state, Some(self.line));
        self.name = named.then_some(name);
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
        let number = self.draft.numbers.index(chance, self.line, None)?;
        if !self.draft.numbers.value(number).is_zero() {
            self.row.targets.push(next as u32);
            self.row.numbers.push(number);
        }
        Ok(())
    }

    /// Hands the action that has been read, if any, to the builder.
    fn close_row(&mut self) -> Result {
        if self.row.line.is_some() {
            let cleaned = self
                .name
                .filter(|name| name.contains(char::is_control))
                .map(printable);
            let name = cleaned.as_deref().or(self.name);
            self.builder.push(&self.draft.numbers, &self.row, name)?;
            self.row.targets.clear();
            self.row.numbers.clear();
        }
        Ok(())
    }

    /// Reads `[a, b]` as rewards of the last state or one of its actions, and returns what follows.
    fn bracket(&mut self, text: &'a str, action: Option<usize>) -> Result<&'a str> {
        let end = position(text, b']').ok_or_else(|| self.fault("`[` is not closed"))?;
        let values = &text[1..end];
        let amounts = match self.brackets.get(values) {
            Some(amounts) => amounts,
            None => {
                let amounts = self.amounts(values)?;
                if self.brackets.len() == REMEMBERED {
                    self.brackets.clear();
                }
                self.brackets.entry(values).or_insert(amounts)
            }
        };
        for &(model, amount) in amounts {
            self.rewards[model].push(self.states - 1, action, amount);
        }
        let count = amounts.len();
        self.annotate(count)?;
        Ok(trim(&text[end + 1..]))
    }

    /// Stores the rewards other than 0 in the list `values`, and returns their models and indices.
    fn amounts(&mut self, values: &str) -> Result<Vec<(usize, u32)>> {
        let (count, mut amounts) = (values.split(',').count(), Vec::new());
        if values.trim().is_empty() {
            return Ok(amounts);
        }
        let named = &mut self.header.rewards;
        let place = self.header.unnamed.take().or(named.is_empty().then_some(0));
        let name = UNNAMED_REWARD
            .into_iter()
            .find(|free| named.iter().all(|name| name != free));
        if let Some((place, name)) = place.zip(name).filter(|_| count == named.len() + 1) {
            named.insert(place.min(named.len()), name.to_owned());
            self.rewards.push(Reward::default());
            self.brackets.clear();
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
                amounts.push((model, self.rewards[model].amount(value)));
            }
        }
        Ok(amounts)
    }

    fn annotate(&mut self, count: usize) -> Result {
        self.annotations += count as u64;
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

/// The state and the rest of `next : probability`, if that is written as Storm writes it.
#[inline]
fn plain_transition(line: &str) -> Option<(usize, &str)> {
    let digits = line.bytes().take(9).take_while(u8::is_ascii_digit).count();
    let next = line
        .bytes()
        .take(digits)
        .fold(0, |next, digit| next * 10 + usize::from(digit - b'0'));
    Some((
        next,
        line[digits..].strip_prefix(" : ").filter(|_| digits > 0)?,
    ))
}

/// On texts of a few bytes this is quicker than [`str::find`].
#[inline]
fn position(text: &str, byte: u8) -> Option<usize> {
    text.bytes().position(|own| own == byte)
}

#[inline]
fn first_word(text: &str) -> (&str, &str) {
    let plain = text.bytes().take_while(u8::is_ascii_graphic).count();
    let end = match text.as_bytes().get(plain) {
        None | Some(b' ') => plain,
        _ => text.find(char::is_whitespace).unwrap_or(text.len()),
    };
    (&text[..end], trim(&text[end..]))
}
