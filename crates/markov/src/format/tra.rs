//! The transition files of PRISM and Storm.
//!
//! | First line | Then |
//! |---|---|
//! | `states transitions`, or Storm's `dtmc` | `from to chance [action]` |
//! | `states choices transitions`, or Storm's `mdp` | `from choice to chance [action]` |

use super::draft::Draft;
use super::{Form, FormatError, Result, content, printable};
use crate::limits::MAX_STATES;
use crate::number::quote;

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
        (width + 1..=width + 2).contains(&words.len()) && words[..width].iter().all(is_index)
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
    let mut found = 0;
    for (number, line) in lines {
        let mut words = line.split_whitespace();
        let mut index = || words.next()?.parse::<usize>().ok();
        let place = (
            index(),
            if draft.has_choices { index() } else { Some(0) },
            index(),
        );
        let ((Some(from), Some(choice), Some(to)), Some(chance), action, None) =
            (place, words.next(), words.next(), words.next())
        else {
            let shape = if draft.has_choices {
                "from choice to chance"
            } else {
                "from to chance"
            };
            return Err(FormatError::at(
                number,
                format!("expected `{shape}`, not `{}`", quote(line)),
            ));
        };
        if chance.starts_with('[') {
            return Err(FormatError::Unsupported("interval".to_owned()));
        } else if from.max(to) >= limit {
            return Err(FormatError::at(
                number,
                format!(
                    "there is no state {}: the {limit} states count from 0",
                    from.max(to)
                ),
            ));
        } else if action.is_some_and(|action| action.parse::<f64>().is_ok()) {
            return Err(FormatError::at(
                number,
                format!("`{}` has one number too many", quote(line)),
            ));
        }
        draft.reading.states = draft.reading.states.max(from.max(to) + 1);
        let row = draft.add((from, choice), to, chance, number, None)?;
        row.action = row
            .action
            .take()
            .or_else(|| action.map(|name| printable(name).into()));
        (last, found) = (number, found + 1);
    }
    if let [_, .., transitions] = counts[..] {
        FormatError::check_count(last, "transitions", transitions as u64, found)?;
    }
    if let [_, choices, _] = counts[..] {
        FormatError::check_count(last, "choices", choices as u64, draft.rows.len() as u64)?;
    }
    Ok(draft)
}
