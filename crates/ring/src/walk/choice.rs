//! The things that advice chooses among, and their names.

use num_traits::Zero;

use crate::{Board, Cell, Effect, Move, Region};

/// Something that the player can do after rolling, or on getting an offer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Choice {
    /// Keep the roll, and move.
    Move(Move),
    /// Spend a token to roll one die again.
    Reroll {
        /// Which die, counted from 0 in the order of the notation.
        die: usize,
        /// What it shows now.
        face: i64,
    },
    /// Take the offer, and go to this cell.
    Accept(Cell),
    /// Turn the offer down, and roll.
    Decline,
    /// Keep a roll that is one double too many, and meet this penalty.
    Penalty(Effect),
    /// Turn back, with a first step to this cell.
    TurnBack(Cell),
    /// Do not turn back: roll, or try the trial again.
    GoOn,
}

impl Choice {
    /// Its kind in one word: `clockwise` or `anticlockwise`; `try` for a move with a test on its way;
    /// `cross` for one that only crosses links; `stay`, `reroll`, `accept`, `roll`, `penalty`,
    /// `turn_back` or `go_on`.
    pub fn action(&self) -> &'static str {
        match self {
            Self::Move(step) if step.is_wasted() => "stay",
            Self::Move(step) if step.tests().len() > 0 => "try",
            Self::Move(step) if !step.walks => "cross",
            Self::Move(step) => step.direction.name(),
            Self::Reroll { .. } => "reroll",
            Self::Accept(_) => "accept",
            Self::Decline => "roll",
            Self::Penalty(_) => "penalty",
            Self::TurnBack(_) => "turn_back",
            Self::GoOn => "go_on",
        }
    }

    /// The choice in words, such as `go 4 anticlockwise to 20 Ruins`, for a player on `from`.
    pub fn describe(&self, board: &Board, from: Cell) -> String {
        match *self {
            Self::Move(step) if step.is_wasted() => format!("stay on {}", board.label(from)),
            Self::Move(step) => describe_move(board, from, step),
            Self::Reroll { die, face } => format!("re-roll die {}, the {face}", die + 1),
            Self::Accept(cell) => format!("take the offer, to {}", board.label(cell)),
            Self::TurnBack(cell) => format!("turn back, to {}", board.label(cell)),
            Self::GoOn => "go on".to_owned(),
            Self::Decline => "turn the offer down, and roll".to_owned(),
            Self::Penalty(effect) => format!("take the penalty: {}", board.effect_words(effect)),
        }
    }
}

fn describe_move(board: &Board, from: Cell, step: Move) -> String {
    let way = match step.walks {
        false => String::new(),
        true if board.region_of(from).is_some_and(Region::is_one_way) && !step.turns_back => {
            " forwards".to_owned()
        }
        true => format!(" {}", step.direction),
    };
    let mut words = format!("go {}{way} to {}", step.steps, board.label(step.landing));
    let links = step.tests().filter_map(|index| {
        let chance = board.link_chances().get(index)?;
        Some((board.label(board.links()[index].from()), chance))
    });
    for (position, (gate, chance)) in links.enumerate() {
        let joint = if position == 0 { ", trying" } else { " and" };
        words += &match chance.is_zero() {
            true => format!("{joint} {gate} in vain, to stop there"),
            false => format!("{joint} {gate} ({chance})"),
        };
    }
    let free = step
        .link()
        .filter(|&first| step.tests().all(|test| test != first));
    if let Some(link) = free.and_then(|index| board.links().get(index)) {
        words += &format!(", by the link from {}", board.label(link.from()));
    }
    words
}
