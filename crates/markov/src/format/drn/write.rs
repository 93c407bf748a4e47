//! Writes a model as DRN.

use std::collections::HashSet;

use crate::format::{Dynamics, Model, printable};
use crate::integer::quotient;

impl Model {
    /// The model in Storm's DRN format, with exact fractions.
    ///
    /// DRN states have no names, so each name becomes a label. State 0 is labelled `init` unless
    /// another is. The format has no escapes: `"` is written as `'`, and square brackets as round ones.
    pub fn to_drn(&self) -> String {
        let kind = match self.dynamics {
            Dynamics::Chain(_) => "DTMC",
            Dynamics::Process(_) => "MDP",
        };
        let rewards = Vec::from_iter(
            self.rewards
                .keys()
                .map(|name| name.replace(|c: char| c.is_whitespace() || "@$/".contains(c), "_")),
        );
        let mut drn = format!(
            "@type: {kind}\n@value_type: rational\n@parameters\n\n@reward_models\n{}\n\
             @nr_states\n{}\n@nr_choices\n{}\n@model\n",
            rewards.join(" "),
            self.len(),
            self.rows().len(),
        );
        let has_start =
            self.labels.contains_key("init") || self.names.iter().any(|name| name == "init");
        let first = self.start().unwrap_or(0);
        let mut taken = HashSet::new();
        for (state, labels) in self.labels_by_state().into_iter().enumerate() {
            drn += &format!("state {state}{}", self.bracket(state, None));
            let start = (state == first && !has_start).then(|| "init".to_owned());
            let name = self
                .names
                .get(state)
                .map(|name| distinct(plain(name), state, &mut taken));
            for label in start
                .into_iter()
                .chain(name)
                .chain(labels.into_iter().map(plain))
            {
                let quote = if label.chars().all(is_word) && !label.is_empty() {
                    ""
                } else {
                    "\""
                };
                drn += &format!(" {quote}{label}{quote}");
            }
            for (index, (row, action)) in self.choices(state).into_iter().enumerate() {
                let name = action
                    .map(ToString::to_string)
                    .filter(|name| !name.is_empty());
                let name =
                    name.map_or(index.to_string(), |name| name.replace(|c| !is_word(c), "_"));
                drn += &format!("\n\taction {name}{}", self.bracket(state, Some(index)));
                let row = self.rows().row(row);
                for (next, weight) in row.entries() {
                    drn += &format!("\n\t\t{next} : {}", quotient(weight, row.total));
                }
            }
            drn.push('\n');
        }
        drn
    }

    fn bracket(&self, state: usize, action: Option<usize>) -> String {
        let values: Vec<_> = self
            .rewards
            .values()
            .map(|r| r.entry(state, action).to_string())
            .collect();
        if values.is_empty() {
            String::new()
        } else {
            format!(" [{}]", values.join(", "))
        }
    }
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn plain(label: &str) -> String {
    printable(label)
        .replace('"', "'")
        .replace('[', "(")
        .replace(']', ")")
}

/// Two names may become the same once they are plain, but must not select each other's state.
fn distinct(mut name: String, state: usize, taken: &mut HashSet<String>) -> String {
    while !taken.insert(name.clone()) {
        name = format!("{name}_{state}");
    }
    name
}
