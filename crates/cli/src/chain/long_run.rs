//! `chain stationary` and `chain absorption`, which both give a list over the states for each
//! closed class.

use std::collections::BTreeMap;

use oddsmith::markov::format::Model;
use oddsmith::markov::{BigRational, Chain, Values};

use super::input::{Input, chain};
use super::report;
use super::whereabouts::over_all_states;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::exact::{chance_cells, texts};
use crate::output;
use crate::table::Table;

/// Closed classes times states.
const MAX_ENTRIES: usize = 4_000_000;

type Lists = Vec<Vec<BigRational>>;

pub(super) fn stationary(input: Input, context: &Context) -> Result {
    answer(
        &input.read(context)?,
        context,
        "distributions",
        "share in the class of",
        |chain| {
            let (distributions, states) = (chain.stationary()?, chain.states().len());
            Ok(distributions
                .iter()
                .map(|d| over_all_states(d, states))
                .collect())
        },
    )
}

pub(super) fn absorption(input: Input, context: &Context) -> Result {
    answer(
        &input.read(context)?,
        context,
        "chances",
        "ends in the class of",
        |chain| Ok(chain.absorption()?.iter().map(Values::to_vec).collect()),
    )
}

fn answer(
    model: &Model,
    context: &Context,
    key: &str,
    heading: &str,
    solve: impl FnOnce(&Chain) -> Result<Lists>,
) -> Result {
    let chain = chain(model)?;
    let closed = chain.classes().into_iter().filter(|class| class.closed);
    let firsts: Vec<usize> = closed.map(|class| *class.states[0]).collect();
    if firsts.len().saturating_mul(chain.states().len()) > MAX_ENTRIES {
        return Err(Error::input(format!(
            "too large: the limit is {MAX_ENTRIES} closed classes times states"
        )));
    }
    let (lists, seconds) = report::timed(|| solve(chain))?;
    if context.json {
        let lists: Vec<_> = lists.into_iter().map(texts).collect();
        return report::json(model, seconds, BTreeMap::from([(key, lists)]));
    }
    let names: Vec<String> = model.names().collect();
    for (index, (list, first)) in lists.iter().zip(firsts).enumerate() {
        let mut table =
            Table::new(["state", &format!("{heading} {}", names[first]), "exactly"]).left(2);
        for (name, value) in names.iter().zip(list) {
            table.row([name.clone()].into_iter().chain(chance_cells(value)));
        }
        output::line(format_args!("{}{table}", if index > 0 { "\n" } else { "" }))?;
    }
    Ok(())
}
