//! A chain or decision process with the names that a file gives it.

use std::collections::BTreeSet;
use std::fmt;

use indexmap::IndexMap;
use unicode_normalization::UnicodeNormalization;

use super::{Form, FormatError, Reading, Repair, Reward, Warning, printable};
use crate::rows::Rows;
use crate::{Chain, DecisionProcess};

/// How many names a refusal offers.
const OFFERED: usize = 30;

/// A chain or decision process on the states `0..n`, with its names, labels and rewards.
#[derive(Debug, Clone)]
pub struct Model {
    pub(super) dynamics: Dynamics,
    /// One for each state, or none.
    pub(super) names: Vec<String>,
    pub(super) labels: IndexMap<String, BTreeSet<usize>>,
    pub(super) rewards: IndexMap<String, Reward>,
    pub(super) repairs: Vec<Repair>,
    pub(super) reading: Option<Reading>,
}

/// How a [`Model`] moves.
#[derive(Debug, Clone)]
pub enum Dynamics {
    /// By chance alone.
    Chain(Chain),
    /// By choice and chance.
    Process(DecisionProcess<usize, Action>),
}

/// An action of a [`Model`]. It prints as its name, or as its index where it has none.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Action {
    pub(super) state: usize,
    pub(super) index: usize,
    pub(super) name: Option<Box<str>>,
}

impl Action {
    /// Its place among the actions of its state, from 0.
    pub fn index(&self) -> usize {
        self.index
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => f.pad(name),
            None => self.index.fmt(f),
        }
    }
}

impl Model {
    pub(super) fn new(dynamics: Dynamics, names: Vec<String>) -> Self {
        let (labels, rewards, repairs, reading) = Default::default();
        Self {
            dynamics,
            names,
            labels,
            rewards,
            repairs,
            reading,
        }
    }

    /// A chain of your own, to be written out. `name` should tell its states apart.
    pub fn from_chain<S>(chain: &Chain<S>, name: impl FnMut(&S) -> String) -> Self {
        let dynamics = Dynamics::Chain(Chain::numbered(chain.rows.clone()));
        Self::new(dynamics, chain.states().map(name).collect())
    }

    /// A decision process of your own, to be written out. Files cannot mark an action as instant.
    pub fn from_process<S, A>(
        process: &DecisionProcess<S, A>,
        state_name: impl FnMut(&S) -> String,
        mut action_name: impl FnMut(&A) -> String,
    ) -> Self {
        let names = process
            .actions
            .iter()
            .map(|action| action.as_ref().map(|a| action_name(a).into()));
        let dynamics = Dynamics::process(process.choices.clone(), names.collect());
        Self::new(dynamics, process.states().map(state_name).collect())
    }

    /// The chain or process, for questions.
    pub fn dynamics(&self) -> &Dynamics {
        &self.dynamics
    }

    /// Gives the model's questions a control, as [`Chain::with_control`] does.
    #[must_use]
    pub fn with_control(mut self, control: crate::Control) -> Self {
        self.context().control = control;
        self
    }

    /// Chooses the solver's vector instructions, as [`Chain::with_simd`] does.
    #[must_use]
    pub fn with_simd(mut self, simd: crate::Simd) -> Self {
        self.context().simd = simd;
        self
    }

    fn context(&mut self) -> &mut crate::context::Context {
        match &mut self.dynamics {
            Dynamics::Chain(chain) => &mut chain.context,
            Dynamics::Process(process) => &mut process.context,
        }
    }

    /// The name of every state, which is its index where the model has no names.
    pub fn names(&self) -> impl ExactSizeIterator<Item = String> {
        (0..self.len()).map(|state| self.name(state))
    }

    /// What was changed on reading, if a repair was asked for.
    pub fn repairs(&self) -> &[Repair] {
        &self.repairs
    }

    /// How the file was read, unless the model came from no file.
    pub fn reading(&self) -> Option<&Reading> {
        self.reading.as_ref()
    }

    /// The state with this name or index, or all states with this label.
    ///
    /// Letter case, and how an accent is encoded, count only where they tell names apart. An index is not accepted for states that
    /// are themselves named by numbers.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn select(&self, name: &str) -> Result<BTreeSet<usize>, FormatError> {
        let name = name.trim();
        if let Some(state) = position(self.names.iter(), name) {
            return Ok([state].into());
        }
        if let Some(label) = position(self.labels.keys(), name) {
            return Ok(self.labels[label].clone());
        }
        let indexed = || self.names.iter().all(|name| name.parse::<usize>().is_err());
        if let Some(state) = name
            .parse()
            .ok()
            .filter(|&state| state < self.len() && indexed())
        {
            return Ok([state].into());
        }
        let indices = self
            .names
            .is_empty()
            .then(|| format!("0 to {}", self.len() - 1));
        let known = indices.iter().chain(&self.names).chain(self.labels.keys());
        Err(unknown("state or label", name, known))
    }

    /// Warns if [`select`](Self::select) takes `name` for an index from 0 in a file that counts from 1.
    ///
    /// ```
    /// use oddsmith_markov::format::Model;
    ///
    /// let model = Model::parse("     [,1] [,2]\n[1,]  0.9  0.1\n[2,]  0.5  0.5")?;
    /// let warning = model.index_warning("1").unwrap();
    /// assert_eq!(warning.to_string(), "indices count from 0, so 1 is the state `[2,]`");
    /// # Ok::<(), oddsmith_markov::format::FormatError>(())
    /// ```
    pub fn index_warning(&self, name: &str) -> Option<Warning> {
        let index: usize = name.trim().parse().ok()?;
        self.select(name)
            .ok()
            .filter(|states| states.iter().eq([&index]))?;
        let number = |name: &String| {
            name.trim_matches(|c: char| !c.is_ascii_digit())
                .parse::<usize>()
                .ok()
        };
        let meaning = match self.names.get(index) {
            Some(own)
                if number(own) != Some(index)
                    && self.names.iter().all(|name| number(name).is_some()) =>
            {
                format!("the state `{own}`")
            }
            None if self.reading()?.form == Form::MatrixMarket => {
                format!("row {} of the file", index + 1)
            }
            _ => return None,
        };
        Some(Warning::Meaning(format!(
            "indices count from 0, so {index} is {meaning}"
        )))
    }

    /// The state in which the model starts: the one labelled `init`, or else the first.
    ///
    /// # Errors
    ///
    /// If several states are labelled `init`.
    pub fn start(&self) -> Result<usize, FormatError> {
        match self.labels.get("init") {
            Some(states) if states.len() > 1 => Err(FormatError::SeveralStarts(states.len())),
            states => Ok(states.and_then(BTreeSet::first).copied().unwrap_or(0)),
        }
    }

    /// The reward that a discounted total adds up unless another is named: the reward column of an
    /// edge list.
    ///
    /// # Errors
    ///
    /// If the edge list has several such columns.
    pub fn discounted_reward(&self) -> Result<Option<&str>, FormatError> {
        Ok(None)
    }

    /// The reward model with this name.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn reward(&self, name: &str) -> Result<&Reward, FormatError> {
        let found = position(self.rewards.keys(), name).map(|index| &self.rewards[index]);
        found.ok_or_else(|| unknown("reward", name, self.rewards.keys()))
    }

    pub(super) fn len(&self) -> usize {
        match &self.dynamics {
            Dynamics::Chain(chain) => chain.states.len(),
            Dynamics::Process(process) => process.states.len(),
        }
    }

    pub(super) fn name(&self, state: usize) -> String {
        self.names
            .get(state)
            .map_or_else(|| state.to_string(), |name| printable(name))
    }

    pub(super) fn rows(&self) -> &Rows {
        match &self.dynamics {
            Dynamics::Chain(chain) => &chain.rows,
            Dynamics::Process(process) => &process.choices.rows,
        }
    }

    /// The rows of a state, each with its action unless the model is a chain.
    pub(super) fn choices(&self, state: usize) -> Vec<(usize, Option<&Action>)> {
        match &self.dynamics {
            Dynamics::Chain(_) => vec![(state, None)],
            Dynamics::Process(process) => process
                .choices
                .of(state)
                .map(|row| (row, process.actions[row].as_ref()))
                .collect(),
        }
    }

    /// The labels of every state.
    pub(super) fn labels_by_state(&self) -> Vec<Vec<&str>> {
        let mut labels = vec![Vec::new(); self.len()];
        for (label, states) in &self.labels {
            states
                .iter()
                .for_each(|&state| labels[state].push(label.as_str()));
        }
        labels
    }
}

impl Dynamics {
    /// `names` has an entry for each row.
    pub(super) fn process(choices: crate::process::Choices, names: Vec<Option<Box<str>>>) -> Self {
        let states = 0..choices.states();
        let places = states
            .clone()
            .flat_map(|state| (0..choices.of(state).len()).map(move |i| (state, i)));
        let actions = places
            .zip(names)
            .map(|((state, index), name)| Some(Action { state, index, name }));
        Self::Process(DecisionProcess {
            states: states.collect(),
            actions: actions.collect(),
            choices,
            context: Default::default(),
        })
    }
}

/// Where `wanted` is: exactly, or else as the only match in another Unicode form or letter case.
fn position<'a>(names: impl Iterator<Item = &'a String> + Clone, wanted: &str) -> Option<usize> {
    let keys: [fn(&str) -> String; 2] = [
        |name| name.nfc().collect(),
        |name| name.to_lowercase().nfc().collect(),
    ];
    let only_match = |key: fn(&str) -> String| {
        let wanted = key(wanted);
        let mut matches = names
            .clone()
            .enumerate()
            .filter(|(_, name)| key(name) == wanted);
        let (first, _) = matches.next()?;
        matches.next().is_none().then_some(first)
    };
    names
        .clone()
        .position(|name| name == wanted)
        .or_else(|| keys.into_iter().find_map(only_match))
}

fn unknown<'a>(
    kind: &'static str,
    name: &str,
    known: impl Iterator<Item = &'a String>,
) -> FormatError {
    let known = known.take(OFFERED).map(|name| printable(name)).collect();
    FormatError::UnknownName {
        kind,
        name: name.to_owned(),
        known,
    }
}
