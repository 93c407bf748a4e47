//! The advice on one board, as JSON and for people.

use std::time::{Duration, Instant};

use oddsmith::engine::{Board, Direction};
use oddsmith::search::{Advice, RatedMove, Search};
use serde_json::{Map, Value, json};

use crate::error::{Error, Result};
use crate::statistics::{grouped, wait};
use crate::table::Table;

#[derive(Debug)]
pub(super) struct Answer {
    board: Board,
    advice: Advice,
    time: Duration,
}

impl Answer {
    pub(super) fn find(board: Board, search: &mut impl Search) -> Result<Self> {
        let started = Instant::now();
        let advice = search.advise(&board).map_err(Error::input)?;
        Ok(Self {
            board,
            advice,
            time: started.elapsed(),
        })
    }

    pub(super) fn json(&self) -> Value {
        let fields = |rated: &RatedMove| json!({ "value": rated.value, "gain": rated.gain, "after": rated.after.rows() });
        let entry = |direction: Direction| {
            (
                direction.to_string(),
                self.advice.get(direction).map(fields).into(),
            )
        };
        json!({
            "board": self.board.rows(),
            "best": self.advice.best().map(Direction::name),
            "moves": Map::from_iter(Direction::ALL.map(entry)),
            "depth": self.advice.depth().get(),
            "nodes": self.advice.nodes(),
            "seconds": self.time.as_secs_f64(),
        })
    }

    pub(super) fn in_full(&self, player: &str) -> String {
        let Some(best) = self.advice.best() else {
            return format!("{}\n\nThe game is over: no move is legal.", self.board);
        };
        let mut moves = Table::new(["move", "value", "gain"]);
        for rated in self.advice.ranked() {
            moves.row([
                rated.direction.to_string(),
                value(rated),
                rated.gain.to_string(),
            ]);
        }
        for direction in Direction::ALL {
            if self.advice.get(direction).is_none() {
                moves.row([direction.name(), "illegal"]);
            }
        }
        format!(
            "{}\n\nBest move: {best}\n\n{moves}\n\n{player}: {} evaluations to depth {} in {} ms",
            self.board,
            grouped(self.advice.nodes()),
            self.advice.depth(),
            wait(self.time),
        )
    }

    /// The board, the best move and all four values, in columns that line up from line to line.
    pub(super) fn on_one_line(&self) -> String {
        let best = self.advice.best().map_or("over", Direction::name);
        let values = Direction::ALL.map(|direction| {
            let value = self.advice.get(direction).map_or("illegal".into(), value);
            format!("{direction} {value:>12}")
        });
        format!("{}  {best:5}  {}", self.board.packed(), values.join("  "))
    }
}

fn value(rated: &RatedMove) -> String {
    match rated.value.abs() {
        0.0 | 100.0..1e10 => format!("{:.1}", rated.value),
        0.001..100.0 => format!("{:.5}", rated.value),
        _ => format!("{:.5e}", rated.value),
    }
}
