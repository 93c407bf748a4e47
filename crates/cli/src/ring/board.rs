//! The flags that name a board, and `ring show` and `ring preset`, which print one.

use std::path::{Path, PathBuf};

use oddsmith::ring::limits::MAX_BOARD_FILE;
use oddsmith::ring::{Board, Cell, Expression, Ring};
use serde_json::{Value, json};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::exact::Text;
use crate::{files, output};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct BoardFlags {
    /// The number of cells of a plain ring
    #[arg(long, value_name = "N", default_value_t = 24)]
    size: usize,
    /// talisman, talisman-outer, talisman-middle, monopoly, snakes-and-ladders, or a TOML board file
    #[arg(long, value_name = "PRESET|FILE", conflicts_with = "size")]
    board: Option<PathBuf>,
    /// The dice of one move, such as d6, 2d6+1, 3d6kh2, pick(2d6) or {1:2,6:1} [default: the board's, or d6]
    #[arg(long, allow_hyphen_values = true)]
    dice: Option<Expression>,
    /// Change a parameter of the board, such as strength=7
    #[arg(long, value_name = "NAME=N", value_delimiter = ',', value_parser = parse_setting)]
    set: Vec<(String, i64)>,
}

#[derive(Debug, clap::Args)]
pub(super) struct PresetArgs {
    /// The preset whose board file to print [default: list their names]
    name: Option<String>,
}

fn parse_setting(text: &str) -> Result<(String, i64), &'static str> {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    let value = value.trim().parse();
    let value = value.map_err(|_| "expected a name and a whole number, such as strength=7")?;
    Ok((name.to_owned(), value))
}

impl BoardFlags {
    pub(super) fn read(self) -> Result<Board> {
        let mut board = match &self.board {
            Some(path) => read_board(path)?,
            None => Ring::new(self.size)?.into(),
        };
        if !self.set.is_empty() {
            board = board.with_values(self.set)?;
        }
        if let Some(dice) = self.dice {
            board = board
                .with_dice(dice)
                .map_err(|error| Error::from(error).at("--dice"))?;
        }
        for note in board.notes() {
            output::message(format_args!("note: {note}"));
        }
        Ok(board)
    }
}

fn read_board(path: &Path) -> Result<Board> {
    if let Some(preset) = path.to_str().and_then(Board::preset) {
        return Ok(preset);
    }
    if !files::is_stdin(path) && !path.exists() {
        let fault = format!("no such file, and not one of {}", presets().join(", "));
        return Err(Error::input(fault).at(path.display()));
    }
    let text = files::read_text(path, MAX_BOARD_FILE as u64)?;
    Board::from_toml(&text).map_err(|error| Error::from(error).at(files::name(path)))
}

fn presets() -> Vec<&'static str> {
    Board::presets().collect()
}

pub(super) fn preset(args: PresetArgs, context: &Context) -> Result {
    let (field, value, text) = match args.name {
        None => ("presets", json!(presets()), presets().join("\n")),
        Some(name) => {
            let unknown =
                || Error::input(format!("`{name}` is not one of {}", presets().join(", ")));
            let file = Board::preset_file(&name).ok_or_else(unknown)?;
            ("file", json!(file), file.trim_end().to_owned())
        }
    };
    match context.json {
        true => output::json(&json!({ field: value })),
        false => output::line(text),
    }
}

pub(super) fn show(flags: BoardFlags, context: &Context) -> Result {
    let board = flags.read()?;
    if context.json {
        return output::json(&to_json(&board));
    }
    let parameters = board
        .parameters()
        .map(|(name, value)| format!("{name} = {value}"));
    let mut lines: Vec<String> = parameters.collect();
    lines.extend(board.dice().map(|dice| format!("dice: {dice}")));
    lines.extend(
        board
            .describe_doubles()
            .map(|rule| format!("doubles: {rule}")),
    );
    lines.extend(board.policy().map(|policy| format!("policy: {policy}")));
    for region in board.regions() {
        let name = region.name().unwrap_or("cells");
        lines.push(format!("\n{name}: {}", board.describe_region(region)));
        lines.extend(region.cells().map(|cell| match board.describe_cell(cell) {
            Some(effect) => format!("  {}: {effect}", board.label(cell)),
            None => format!("  {}", board.label(cell)),
        }));
    }
    lines.extend((!board.links().is_empty()).then(|| "\nlinks:".to_owned()));
    for (link, chance) in board.links().iter().zip(board.link_chances()) {
        let odds = link.test().map(|_| format!(" (chance {chance})"));
        lines.push(format!(
            "  {}{}",
            board.describe_link(link),
            odds.unwrap_or_default()
        ));
    }
    output::line(lines.join("\n").trim_start())
}

fn to_json(board: &Board) -> Value {
    let cell =
        |cell: Cell| json!({ "name": board.name(cell), "effect": board.describe_cell(cell) });
    let regions = board.regions().iter().map(|region| {
        let cells = Value::from_iter(region.cells().map(|cell| cell.0));
        json!({ "name": region.name(), "cells": cells, "rule": board.describe_region(region) })
    });
    let links = board
        .links()
        .iter()
        .zip(board.link_chances())
        .map(|(link, chance)| {
            let (from, to, rule) = (link.from().0, link.to().0, board.describe_link(link));
            json!({ "from": from, "to": to, "chance": Text(chance), "rule": rule })
        });
    json!({
        "parameters": Value::from_iter(board.parameters()),
        "dice": board.dice().map(Text),
        "doubles": board.describe_doubles(),
        "policy": board.policy().map(Text),
        "regions": Value::from_iter(regions),
        "cells": Value::from_iter(board.ring().cells().map(cell)),
        "links": Value::from_iter(links),
    })
}
