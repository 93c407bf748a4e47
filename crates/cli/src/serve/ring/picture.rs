//! All that the page needs to draw a board and to explain it.

use oddsmith::ring::{Board, Cell, Effect, Shape};
use serde_json::{Value, json};

use crate::exact::Text;

pub(super) fn picture(board: &Board) -> Value {
    let regions = board.regions().iter().map(|region| {
        json!({
            "name": region.name(),
            "size": region.size(),
            "is_ring": region.shape() == Shape::Ring,
            "one_way": region.is_one_way(),
            "rule": board.describe_region(region),
        })
    });
    let links = board.links().iter().zip(board.link_chances());
    let links = links.map(|(link, chance)| {
        let (from, to, rule) = (link.from().0, link.to().0, board.describe_link(link));
        json!({ "from": from, "to": to, "chance": Text(chance), "rule": rule })
    });
    json!({
        "cells": Value::from_iter(board.ring().cells().map(|at| cell(board, at))),
        "regions": Value::from_iter(regions),
        "links": Value::from_iter(links),
        "finishes": Value::from_iter(board.finishes().iter().map(|cell| cell.0)),
        "parameters": Value::from_iter(board.parameters()),
        "dice": board.dice().map(Text),
        "doubles": board.describe_doubles(),
        "notes": board.notes(),
    })
}

fn cell(board: &Board, cell: Cell) -> Value {
    let table = board.effect(cell);
    let effects = table.iter().flat_map(|table| table.iter());
    let effects = effects.filter_map(|(effect, chance)| {
        let (kind, amount) = match *effect {
            Effect::LoseTurns(turns) => ("lose_turns", json!(turns)),
            Effect::HoldUntil(least) => ("hold_until", json!(least)),
            Effect::RollAgain => ("roll_again", Value::Null),
            Effect::MoveAgain => ("move_again", Value::Null),
            Effect::Offer { .. } => ("offer", Value::Null),
            Effect::Trials { .. } => ("trial", Value::Null),
            _ => return None,
        };
        Some(json!({ "kind": kind, "amount": amount, "chance": Text(chance) }))
    });
    let jumps = board.jumps(cell).into_iter();
    let jumps = jumps.map(|(to, chance)| json!({ "to": to.0, "chance": Text(chance) }));
    json!({
        "name": board.name(cell),
        "has_effect": table.is_some(),
        "rule": board.describe_cell(cell),
        "effects": Value::from_iter(effects),
        "jumps": Value::from_iter(jumps),
    })
}
