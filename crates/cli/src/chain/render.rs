//! The answers about chains, as text.

use oddsmith::markov::Goal;
use oddsmith_ask::chain::{
    About, Answer, Assumptions, ByClass, ClassList, Lengths, Numbers, StateValues, Turns,
};
use serde::Serialize;

use crate::context::Context;
use crate::error::Result;
use crate::exact::chance_cells;
use crate::output;
use crate::table::Table;

/// Prints an answer as JSON, or else through `as_text`.
pub(super) fn show<T: Serialize>(
    context: &Context,
    answer: &Answer<T>,
    as_text: impl FnOnce(&Answer<T>) -> Result,
) -> Result {
    reading(context, &answer.about);
    if context.json {
        output::json(answer)
    } else {
        as_text(answer)
    }
}

/// Says on standard error how the file was read, and what was repaired.
pub(super) fn reading(context: &Context, about: &About) {
    if let Some(reading) = about.reading.as_ref().filter(|_| !context.json) {
        output::message(format_args!("read {}", reading.summary));
    }
    for repair in &about.repairs {
        output::message(format_args!("repaired: {repair}"));
    }
}

/// One line such as `start: rain; policy: the least mean`, where `optimised` is `mean`.
fn assumptions(assumptions: &Assumptions, optimised: &str) -> Option<String> {
    let policy = assumptions.goal.map(|goal| match goal {
        Goal::Min => format!("policy: the least {optimised} (min)"),
        Goal::Max => format!("policy: the greatest {optimised} (max)"),
    });
    let start = assumptions
        .start
        .iter()
        .map(|name| format!("start: {name}"));
    let reward = assumptions
        .reward
        .iter()
        .map(|name| format!("reward: {name}"));
    let parts: Vec<String> = start.chain(reward).chain(policy).collect();
    (!parts.is_empty()).then(|| output::printable(parts.join("; ")))
}

/// The rounded value and the fraction.
type Cells<V> = fn(&V) -> [String; 2];

fn headings<V>(numbers: &Numbers<V>, heading: &str) -> [String; 2] {
    match numbers {
        Numbers::Exact(_) => [heading.into(), "exactly".into()],
        Numbers::Bounded(_) => [format!("{heading}, at least"), "at most".into()],
    }
}

fn cells<V>(numbers: &Numbers<V>, index: usize, exact: Cells<V>) -> [String; 2] {
    match numbers {
        Numbers::Exact(values) => exact(&values[index]),
        Numbers::Bounded(bounds) => bounds[index].decimals(),
    }
}

/// A table of `numbers`, whose rows have these `names`.
fn table<V>(
    [key, heading]: [&str; 2],
    names: impl Iterator<Item = String>,
    numbers: &Numbers<V>,
    exact: Cells<V>,
) -> Table {
    let mut table = Table::new(
        [key.to_owned()]
            .into_iter()
            .chain(headings(numbers, heading)),
    )
    .left(2);
    for (index, name) in names.enumerate() {
        table.row([name].into_iter().chain(cells(numbers, index, exact)));
    }
    table
}

pub(super) fn by_state<V>(
    answer: &Answer<StateValues<V>>,
    heading: &str,
    exact: Cells<V>,
) -> Result {
    let StateValues {
        values,
        variances,
        policy,
        ..
    } = &answer.result;
    let mut header = vec!["state".to_owned()];
    header.extend(headings(values, heading));
    header.extend(variances.iter().flat_map(|list| headings(list, "variance")));
    header.extend(policy.iter().map(|_| "action".to_owned()));
    let mut table = Table::new(&header).left(2).left(4).left(header.len() - 1);
    for (state, name) in answer.about.states.iter().enumerate() {
        let numbers = [values].into_iter().chain(variances);
        let numbers = numbers.flat_map(|list| cells(list, state, exact));
        let action = policy
            .iter()
            .map(|policy| policy.actions[state].to_string());
        table.row([name.clone()].into_iter().chain(numbers).chain(action));
    }
    assumptions(&answer.assumptions, heading).map_or(Ok(()), output::line)?;
    output::line(table)
}

pub(super) fn by_class(answer: &Answer<ByClass>, heading: &str) -> Result {
    let (
        names,
        ByClass {
            first_states,
            lists,
            ..
        },
    ) = (&answer.about.states, &answer.result);
    for (index, (list, &first)) in lists.iter().zip(first_states).enumerate() {
        let heading = format!("{heading} {}", names[first]);
        let table = table(
            ["state", &heading],
            names.iter().cloned(),
            list,
            chance_cells,
        );
        output::line(format_args!("{}{table}", if index > 0 { "\n" } else { "" }))?;
    }
    Ok(())
}

pub(super) fn classes(answer: &Answer<ClassList>) -> Result {
    let mut table = Table::new(["class", "period", "states"]).left(2);
    for class in &answer.result.classes {
        let kind = if class.closed { "closed" } else { "transient" };
        let period = class
            .period
            .map_or("none".to_owned(), |period| period.to_string());
        table.row([kind.to_owned(), period, class.states.join(", ")]);
    }
    output::line(table)
}

pub(super) fn lengths(answer: &Answer<Lengths>, turns: usize) -> Result {
    let names = (0..=turns)
        .map(|turn| turn.to_string())
        .chain(["more".into()]);
    assumptions(&answer.assumptions, "mean steps").map_or(Ok(()), output::line)?;
    output::line(table(
        ["steps", "chance"],
        names,
        &answer.result.chances,
        chance_cells,
    ))
}

/// Standard output holds the number alone, for scripts.
pub(super) fn quantile(answer: &Answer<Turns>) -> Result {
    assumptions(&answer.assumptions, "mean steps")
        .into_iter()
        .for_each(output::message);
    output::line(&answer.result.turns)
}
