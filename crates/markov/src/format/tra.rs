//! The transition files of PRISM and Storm.
//!
//! | First line | Then |
//! |---|---|
//! | `states transitions`, or Storm's `dtmc` | `from to probability [action]` |
//! | `states choices transitions`, or Storm's `mdp` | `from choice to probability [action]` |
//!
//! PRISM's export by rows has a line for each choice: `from probability:to probability:to [action]`.

use super::draft::Draft;
use super::verdict::Precision;
use super::{Form, FormatError, Result, content, printable};
use crate::format::quote;
use crate::limits::MAX_STATES;

const KINDS: [&str; 5] = ["dtmc", "mdp", "ctmc", "ma", "pomdp"];

pub(super) fn recognises(text: &str) -> bool {
    let mut lines = content(text, "#").map(|(_, line)| line);
    let (first, second) = (
        lines.next().unwrap_or_default(),
        lines.next().unwrap_or_default(),
    );
    // A header of numbers above a table begins with the name of a row, but no state has the number
    // of all states.
    let fits = |width: usize, states: usize| {
        let words: Vec<&str> = second.split_whitespace().take(6).collect();
        let is_index = |word: &&str| word.parse().is_ok_and(|index: usize| index < states);
        let is_pair = |word: &&str| word.split_once(':').is_some_and(|(_, to)| is_index(&to));
        words.get(1).is_some_and(is_pair) && is_index(&words[0])
            || (width + 1..=width + 2).contains(&words.len()) && words[..width].iter().all(is_index)
    };
    match counts(first).as_deref() {
        Some(counts @ ([states, _] | [states, _, _])) => {
            !text.starts_with([' ', '\t']) && fits(counts.len(), *states)
        }
        _ => {
            KINDS.iter().any(|kind| kind.eq_ignore_ascii_case(first))
                && (fits(2, usize::MAX) || fits(3, usize::MAX))
        }
    }
}

fn counts(line: &str) -> Option<Vec<usize>> {
    line.split_whitespace()
        .take(4)
        .map(|word| word.parse().ok())
        .collect()
}

pub(super) fn read(text: &str) -> Result<Draft> {
    let mut lines = content(text, "#");
    let (mut last, first) = lines.next().ok_or(FormatError::NoModel)?;
    let counts = counts(first).unwrap_or_default();
    // Newer versions of PRISM name the kind in a comment.
    let kind = match text
        .lines()
        .next()
        .and_then(|line| line.strip_prefix("# Transitions ("))
    {
        Some(kind) => kind.trim_end_matches([')', ' ', '\r']),
        None => ["", "", "dtmc", "mdp"]
            .get(counts.len())
            .filter(|kind| !kind.is_empty())
            .unwrap_or(&first),
    };
    let mut draft = Draft::new(Form::Tra, counts.first().copied().unwrap_or(0));
    draft.has_choices = FormatError::check_kind(kind)?;
    let limit = counts.first().copied().unwrap_or(MAX_STATES);
    (draft.precision, draft.may_hold_rates) = (Precision::Floats, true);
    let mut found = 0;
    for (number, line) in lines {
        if line.contains('[') {
            return Err(FormatError::Unsupported("interval".to_owned()));
        }
        let shape = if draft.has_choices {
            "from choice to probability"
        } else {
            "from to probability"
        };
        let malformed =
            || FormatError::at(number, format!("expected `{shape}`, not `{}`", quote(line)));
        let state = |word: &str| match word.parse::<usize>().map_err(|_| malformed())? {
            state if state < limit => Ok(state),
            state => Err(FormatError::at(
                number,
                format!("there is no state {state}: the {limit} states count from 0"),
            )),
        };
        let mut words: Vec<&str> = line.split_whitespace().collect();
        let action = words.pop_if(|word| word.starts_with(|c: char| c.is_alphabetic() || c == '_'));
        let (choice, transitions): (usize, Vec<(&str, &str)>) =
            match (&words[..], draft.has_choices) {
                ([_, pairs @ ..], has_choices) if line.contains(':') => {
                    let pairs = pairs
                        .iter()
                        .map(|pair| pair.split_once(':').ok_or_else(malformed));
                    (
                        if has_choices { number } else { 0 },
                        pairs.collect::<Result<_>>()?,
                    )
                }
                (&[_, to, probability], false) => (0, vec![(probability, to)]),
                (&[_, choice, to, probability], true) => (
                    choice.parse().map_err(|_| malformed())?,
                    vec![(probability, to)],
                ),
                _ => return Err(malformed()),
            };
        let from = state(words[0])?;
        for (probability, to) in transitions {
            let to = state(to)?;
            draft.reading.states = draft.reading.states.max(from.max(to) + 1);
            let row = draft.add((from, choice), to, probability, number, None)?;
            row.action = row
                .action
                .take()
                .or_else(|| action.map(|name| printable(name).into()));
            (last, found) = (number, found + 1);
        }
    }
    if let [_, .., transitions] = counts[..] {
        FormatError::check_count(last, "transitions", transitions as u64, found)?;
    }
    if let [_, choices, _] = counts[..] {
        FormatError::check_count(last, "choices", choices as u64, draft.choices() as u64)?;
    }
    draft.check_size()?;
    Ok(draft)
}
