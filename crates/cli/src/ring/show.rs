//! `ring show` and `ring preset`, which print a board.

use oddsmith_ask::Question;
use oddsmith_ask::ring::{Preset, PresetAnswer, Show};

use super::rules::BoardFlags;
use crate::context::Context;
use crate::error::Result;
use crate::output;

#[derive(Debug, clap::Args)]
pub(super) struct PresetArgs {
    /// The preset whose board file to print [default: list their names]
    name: Option<String>,
}

pub(super) fn preset(PresetArgs { name }: PresetArgs, context: &Context) -> Result {
    match (Preset { name }).answer(&context.into())? {
        answer if context.json => output::json(&answer),
        PresetAnswer::Presets(names) => output::line(names.join("\n")),
        PresetAnswer::File(text) => output::line(text.trim_end()),
    }
}

pub(super) fn board(flags: &BoardFlags, context: &Context) -> Result {
    let board = flags.answer(context, |rules| Show { rules })?;
    if context.json {
        return output::json(&board);
    }
    let parameters = board.parameters.iter();
    let mut lines: Vec<String> = parameters
        .map(|(name, value)| format!("{name} = {value}"))
        .collect();
    lines.extend(board.dice.map(|dice| format!("dice: {dice}")));
    lines.extend(board.doubles.map(|rule| format!("doubles: {rule}")));
    lines.extend(board.policy.map(|policy| format!("policy: {policy}")));
    lines.extend(board.assumes.map(|text| format!("assumes: {text}")));
    for region in &board.regions {
        lines.push(format!(
            "\n{}: {}",
            region.name.as_deref().unwrap_or("cells"),
            region.rule
        ));
        for number in &region.cells {
            let cell = &board.cells[number.0];
            let name = cell
                .name
                .as_ref()
                .map_or(String::new(), |name| format!(" {name}"));
            let effect = cell
                .effect
                .as_ref()
                .map_or(String::new(), |effect| format!(": {effect}"));
            lines.push(format!("  {number}{name}{effect}"));
        }
    }
    lines.extend((!board.links.is_empty()).then(|| "\nlinks:".to_owned()));
    for link in &board.links {
        lines.push(format!(
            "  {} (probability {})",
            link.rule, link.crossing.chance
        ));
    }
    output::line(lines.join("\n").trim_start())
}
