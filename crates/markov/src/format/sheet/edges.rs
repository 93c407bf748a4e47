//! Edge lists: a line for each transition.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use unicode_normalization::UnicodeNormalization;

use super::columns::{Columns, is_reward, is_weight};
use super::cut::Cut;
use super::line::{Line, is_blank, is_total, is_word, loose, value};
use crate::format::draft::Draft;
use crate::format::hints::mentions_rates;
use crate::format::reward::EdgeRewards;
use crate::format::rounding::Fit;
use crate::format::{Form, FormatError, Result, printable, quote};

/// A line with its from, to and weight.
type Edge<'a> = (&'a Line, [&'a str; 3]);

pub(super) fn read(lines: &[Line], columns: &Columns, cut: Cut) -> Result<Draft> {
    let (mut edges, mut notes) = (Vec::<Edge>::new(), Vec::new());
    for (at, line) in lines
        .iter()
        .enumerate()
        .filter(|(at, _)| Some(*at) != columns.header)
    {
        match columns.edge(line).filter(|_| Some(at) > columns.header) {
            Some(edge) => edges.push((line, edge)),
            None => notes.push(line),
        }
    }
    let states = states(&edges)?;
    let mut draft = Draft::new(Form::Edges, states.len());
    let top = columns
        .header
        .map_or(edges[0].0.number, |at| lines[at].number);
    let total: f64 = edges.iter().filter_map(|(_, edge)| value(edge[2])).sum();
    for note in &notes {
        let recut = note.recut();
        let names = recut
            .cells()
            .filter(|cell| is_word(cell) && states.contains_key(&key(cell)))
            .count();
        let is_sum = is_total(note.first().1)
            && note
                .cells()
                .filter_map(value)
                .any(|sum| (sum - total).abs() < 1e-6 * total);
        let starts_with_state = states.contains_key(&key(note.first().1));
        let is_data = if note.number < top && columns.header.is_some() {
            columns.edge(note).is_some() && names > 0
        } else {
            let has_cells = note.number > top
                && matches!(cut, Cut::Separator(_) | Cut::Brackets)
                && (note.numbers > 0 || note.filled().count() > 2);
            let has_arrow = cut == Cut::Arrows
                && ["->", "<-", "=>", "→", "←"]
                    .iter()
                    .any(|arrow| note.text().contains(arrow))
                && (names > 0 || recut.numbers > 0);
            has_cells
                || has_arrow
                || starts_with_state && recut.words < 3
                || names > 0 && recut.numbers > 0 && recut.words < 3
                || recut.is_row() && !recut.may_be_caption()
        };
        if is_data && !is_sum && !note.is_comment() {
            return Err(note.refuse(
                "is not an edge with from, to and probability; fix it, or start it with `# `",
            ));
        }
        draft.may_hold_rates |= mentions_rates(&note.text());
        draft.reading.skipped_lines.push(note.number);
    }
    check_ends(&edges, columns)?;

    // Any other column of numbers can be asked for as a reward.
    let holds_numbers = |column| {
        let mut cells = edges.iter().map(move |(line, _)| line.cell(column));
        !cells.clone().any(is_word) && !cells.all(is_blank)
    };
    let mut rewards = Vec::new();
    for (column, title) in &columns.others {
        if is_reward(title) || !is_weight(title) && holds_numbers(*column) {
            rewards.push((
                *column,
                EdgeRewards::new(printable(title), is_reward(title)),
            ));
        } else {
            draft.reading.leave_out(title);
        }
    }
    let unexplained = columns.others.iter().find(|(_, title)| !is_reward(title));
    let (mut choices, mut seen) = (HashMap::new(), HashSet::new());
    for &(line, [from, to, weight]) in &edges {
        let [from, to] = [from, to].map(|name| states.get_index_of(&key(name)).unwrap_or_default());
        let action = columns.action.map(|column| line.cell(column));
        let count = choices.len();
        let row = (
            from,
            action.map_or(0, |action| *choices.entry((from, action)).or_insert(count)),
        );
        // Two ways to one state add up, unless another column may be what tells them apart.
        if let Some((_, title)) = unexplained.filter(|_| !seen.insert((row, to))) {
            return Err(FormatError::at(
                line.number,
                format!(
                    "this edge is listed twice, perhaps for another `{}`",
                    quote(title)
                ),
            ));
        }
        draft.add(row, to, weight, line.number, None)?.action =
            action.map(|name| printable(name).into());
        for (column, reward) in &mut rewards {
            let amount = Some(line.cell(*column))
                .filter(|cell| !is_blank(cell))
                .unwrap_or("0");
            let amount = draft.numbers.read(amount, line.number, Some(*column + 1))?;
            reward.add(
                row,
                to,
                &draft.numbers.read(weight, line.number, None)?,
                &amount,
            );
        }
    }
    if !states
        .keys()
        .zip(0..)
        .all(|(name, index): (_, usize)| *name == index.to_string())
    {
        let name = |(key, name): (String, &str)| if is_word(name) { printable(name) } else { key };
        draft.names = states.into_iter().map(name).collect();
        draft.reading.naming = Some("its edges");
    }
    check_spellings(&draft)?;
    draft.edge_rewards = rewards.into_iter().map(|(_, reward)| reward).collect();
    draft.has_choices = columns.action.is_some();
    draft.may_hold_rates |= mentions_rates(&columns.weight_title);
    draft.reading.style = cut.style();
    Ok(draft)
}

/// A title such as `Moves in 2024`, a total, or Matrix Market's `3 3 7` has the shape of an edge.
fn check_ends(edges: &[Edge], columns: &Columns) -> Result {
    let count = edges.len() - 1;
    for (at, rest) in [(0, &edges[1..]), (count, &edges[..count])] {
        let (line, [from, to, weight]) = edges[at];
        let is_alone = !rest
            .iter()
            .any(|(_, edge)| edge[..2].contains(&from) || edge[..2].contains(&to));
        let is_untitled = columns.header.is_none();
        let is_caption = is_untitled && from != to && is_word(from) || at > 0 && is_total(from);
        let is_largest = || rest.iter().all(|(_, edge)| value(edge[0]) <= value(from));
        if is_alone && is_caption && count > 0 && value(weight) > Some(1.0) {
            return Err(line.refuse("shares no state with the other edges; if it is a title or a total, start it with `# `"));
        } else if at == 0
            && is_untitled
            && from == to
            && !is_word(from)
            && count > 2
            && weight.parse() == Ok(count)
            && is_largest()
        {
            return Err(line
                .refuse("looks like the size of a matrix, but no `%%MatrixMarket` line says so"));
        }
    }
    Ok(())
}

/// Counts cannot show that `Home` and `home` are two states, as probabilities that sum to 1 do.
fn check_spellings(draft: &Draft) -> Result {
    let (mut spellings, has_counts) = (HashMap::new(), LazyCell::new(|| draft.fit() < Fit::Near));
    for (state, name) in draft
        .names
        .iter()
        .enumerate()
        .filter(|(_, name)| is_word(name))
    {
        let stem = loose(&name.replace(['/', '!', '?'], " "));
        let stem = stem
            .strip_suffix('s')
            .filter(|stem| stem.len() > 2)
            .unwrap_or(&stem);
        let Some(other) = spellings.insert(stem.to_owned(), state) else {
            continue;
        };
        // Short names such as the genotypes `Aa` and `aa` do differ by case alone.
        if *has_counts && stem.len() > 2 || !draft.is_left(state) || !draft.is_left(other) {
            let [name, other] = [name, &draft.names[other]].map(|name| quote(name));
            return Err(FormatError::Ambiguous(format!(
                "`{other}` and `{name}` may be one state; spell them alike, or rename one of them"
            )));
        }
    }
    Ok(())
}

fn key(name: &str) -> String {
    // NumPy, and a data frame with a missing value, write whole numbers as `1.0` or `1.0e+00`.
    match name.parse::<f64>() {
        Ok(number) if name.contains('.') && number.fract() == 0.0 && number.abs() < 1e15 => {
            number.to_string()
        }
        _ => printable(name).nfc().collect(),
    }
}

/// The names by their keys: ascending if all are numbers, or else in the order in which edges leave them.
fn states<'a>(edges: &[Edge<'a>]) -> Result<IndexMap<String, &'a str>> {
    let mut states = IndexMap::new();
    for name in [0, 1]
        .iter()
        .flat_map(|&end| edges.iter().map(move |(_, edge)| edge[end]))
    {
        states.entry(key(name)).or_insert(name);
    }
    if states.keys().all(|name| name.parse::<i64>().is_ok()) {
        states.sort_by_cached_key(|name, _| name.parse::<i64>().ok());
    }
    (!states.is_empty())
        .then_some(states)
        .ok_or(FormatError::NoModel)
}
