//! The advice on one board, and its JSON.

use std::time::{Duration, Instant};

use oddsmith::engine::{Board, Direction};
use oddsmith::players::Recipe;
use oddsmith::search::{Advice, Forecast, RatedMove, Safety, Search};
use serde_json::{Map, Value, json};

use crate::error::{Error, Result};

/// What may be asked for beside the values.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub(crate) struct Extras {
    /// Say why: the line of play that is expected after each move, and what its last board is worth
    #[arg(long)]
    explain: bool,
    /// Count the further moves that are sure against the worst spawns, within the depth
    #[arg(long)]
    safety: bool,
}

#[derive(Debug)]
pub(crate) struct Answer {
    pub(super) board: Board,
    pub(super) advice: Advice,
    pub(super) time: Duration,
    /// In the order of the ranked moves; empty unless asked for.
    pub(super) forecasts: Vec<Forecast>,
    pub(super) safety: Option<Safety>,
}

impl Answer {
    /// `search` is one that `recipe` built.
    pub(crate) fn find(
        board: Board,
        search: &mut impl Search,
        recipe: &Recipe,
        extras: Extras,
    ) -> Result<Self> {
        let started = Instant::now();
        let advice = search.advise(&board).map_err(Error::input)?;
        let time = started.elapsed();

        let forecast = |rated: &RatedMove| search.forecast(&board, rated, advice.depth());
        let explained = advice.ranked().iter().filter(|_| extras.explain);
        let forecasts = explained.map(forecast).collect();
        let safety = extras
            .safety
            .then(|| Safety::new(&board, recipe.rules().four(), recipe.limits().clone()));
        let safety = safety.transpose().map_err(Error::input)?;
        Ok(Self {
            board,
            advice,
            time,
            forecasts,
            safety,
        })
    }

    pub(super) fn safe_moves(&self, direction: Direction) -> Option<u32> {
        self.safety.as_ref()?.safe_moves(direction)
    }

    pub(crate) fn json(&self) -> Value {
        let mut moves =
            Map::from_iter(Direction::ALL.map(|direction| (direction.to_string(), Value::Null)));
        for (rank, rated) in self.advice.ranked().iter().enumerate() {
            let mut fields =
                json!({ "value": rated.value, "gain": rated.gain, "after": rated.after.rows() });
            if let Some(safe_moves) = self.safe_moves(rated.direction) {
                fields["safe_moves"] = safe_moves.into();
            }
            if let Some(forecast) = self.forecasts.get(rank) {
                fields["explanation"] = explanation(forecast);
            }
            moves[rated.direction.name()] = fields;
        }
        json!({
            "board": self.board.rows(),
            "best": self.advice.best().map(Direction::name),
            "moves": moves,
            "depth": self.advice.depth().get(),
            "nodes": self.advice.nodes(),
            "seconds": self.time.as_secs_f64(),
        })
    }
}

fn explanation(forecast: &Forecast) -> Value {
    let line = forecast.line().iter().map(|step| {
        let spawn = step.spawn.map(|spawn| {
            json!({ "row": spawn.cell.row(), "column": spawn.cell.column(), "tile": spawn.tile.value() })
        });
        json!({ "move": step.direction.name(), "gain": step.gain, "after": step.after.rows(), "spawn": spawn })
    });
    let reason = forecast.explanation();
    let terms = reason
        .terms()
        .map(|(name, value)| (name.to_owned(), value.into()));
    json!({
        "value": reason.value(),
        "terms": Map::from_iter(terms),
        "formation": reason.formation().map(|(name, _)| name),
        "orientation": reason.formation().map(|(_, turn)| turn.to_string()),
        "line": Value::from_iter(line),
        "lost": forecast.is_lost(),
    })
}
