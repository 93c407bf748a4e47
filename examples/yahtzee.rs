//! Solves solitaire Yahtzee, and advises on a position.
//!
//! ```text
//! cargo run --release --example yahtzee -- [RULES [DICE ROLL [BOX=POINTS]...]]
//! cargo run --release --example yahtzee -- official 23446 2 sixes=24 yahtzee=50
//! ```
//!
//! The rules are `official`, which is the default; `plain`, with no Yahtzee bonus and no joker; or
//! `upper`, the upper section alone. A position is the five dice, which roll of the three they
//! are, and the boxes that are filled.

#[path = "yahtzee/rules.rs"]
mod rules;

use std::error::Error;

use oddsmith::game::Game;
use oddsmith::game::solve::Solver;
use rules::{Action, State, UPPER, YAHTZEE, Yahtzee};

const ALL: u16 = (1 << 13) - 1;

const BOXES: &str = "ones twos threes fours fives sixes three-of-a-kind four-of-a-kind full-house \
                     small-straight large-straight yahtzee chance";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let name = arguments.first().map_or("official", String::as_str);
    let (open_boxes, jokers) = match name {
        "official" => (ALL, true),
        "plain" => (ALL, false),
        "upper" => (UPPER, false),
        _ => return Err("the rules are official, plain or upper".into()),
    };
    let game = Yahtzee { jokers };
    let start = State {
        open_boxes,
        needed: 63,
        ..State::default()
    };
    let boxes: Vec<&str> = BOXES.split(' ').collect();
    let (dice, roll, filled) = match arguments.get(1..) {
        None | Some([]) => ("23446", "1", &[][..]),
        Some([dice, roll, filled @ ..]) => (dice.as_str(), roll.as_str(), filled),
        _ => return Err("usage: yahtzee [RULES [DICE ROLL [BOX=POINTS]...]]".into()),
    };
    let card = filled
        .iter()
        .try_fold(start, |card, entry| fill(&game, card, entry, &boxes))?;
    let mut state = rolled(card, dice, roll)?;

    let solution = Solver::new(&game).parallel().bounds(&start, 7)?;
    println!(
        "Yahtzee ({name}) has {} states between turns.",
        solution.states().len()
    );
    println!("The expected score is in {}.", solution.value());

    let value = solution.value_of(&state).filter(|_| state.open_boxes != 0);
    let value = value.ok_or("no game leads to a move in that position")?;
    println!("With {dice} on roll {roll}, the expected score still to come is in {value}.");
    while let Some(&action @ Action::PickUp(face)) = solution.action(&state) {
        println!("  Throw a {} again.", face + 1);
        state = game.play(&state, action);
    }
    if state.on_table == 5 && state.rerolls < 2 {
        println!("  Keep all five dice.");
    }
    let mut values = solution.action_values(&state);
    values.sort_by(|(_, a), (_, b)| b.lower().cmp(a.lower()));
    for (action, value) in values {
        if let Action::Score(entry) = action {
            println!("  {:<16} {value}", boxes[usize::from(entry)]);
        }
    }
    Ok(())
}

/// Enters `BOX=POINTS` on the card.
fn fill(game: &Yahtzee, mut card: State, text: &str, boxes: &[&str]) -> Result<State, String> {
    let (name, points) = text.split_once('=').unwrap_or((text, ""));
    let entry = (0..13)
        .find(|&entry| boxes[usize::from(entry)] == name && card.open_boxes >> entry & 1 == 1);
    let entry: u8 = entry.ok_or(format!("{name} is not an open box; the boxes are {BOXES}"))?;
    let is_possible = |&points: &u8| match entry {
        0..6 => points % (entry + 1) == 0 && points / (entry + 1) <= 5,
        YAHTZEE => points == 0 || points == 50,
        _ => points <= 40,
    };
    let points = points.parse().ok().filter(is_possible);
    let points = points.ok_or(format!(
        "{text} needs the points in that box, as in sixes=24"
    ))?;
    card.open_boxes ^= 1 << entry;
    card.needed = card
        .needed
        .saturating_sub(if entry < 6 { points } else { 0 });
    card.scored_fifty |= game.jokers && entry == YAHTZEE && points == 50;
    Ok(card)
}

fn rolled(card: State, dice: &str, roll: &str) -> Result<State, &'static str> {
    if dice.len() != 5 || !dice.bytes().all(|pips| (b'1'..=b'6').contains(&pips)) {
        return Err("the dice are five digits from 1 to 6, as in 23446");
    }
    let rerolls = ["1", "2", "3"].iter().position(|&name| name == roll);
    Ok(State {
        dice: dice.bytes().map(|pips| 1 << (4 * (pips - b'1'))).sum(),
        on_table: 5,
        choosing: true,
        rerolls: rerolls.ok_or("the roll is 1, 2 or 3")? as u8,
        ..card
    })
}
