//! The advice on one board, for people.

use oddsmith::engine::Direction;
use oddsmith::eval::Explanation;
use oddsmith::search::Forecast;

use super::answer::Answer;
use crate::statistics::{grouped, wait};
use crate::table::Table;
use crate::{board, value};

impl Answer {
    pub(super) fn in_full(&self, player: &str) -> String {
        let mut parts = vec![board::framed(&self.board)];
        let Some(best) = self.advice.best() else {
            return format!("{}\n\nThe game is over: no move is legal.", parts[0]);
        };
        parts.push(format!("Best move: {best}"));
        parts.push(self.ranking().to_string());
        if let Some(safety) = &self.safety {
            let most = safety.depth().get() - 1;
            parts.push(format!(
                "Safe moves are the further moves that no spawn can prevent, counted up to {most}."
            ));
        }
        if !self.forecasts.is_empty() {
            let lines: Vec<_> = self.forecasts.iter().map(with_last_board).collect();
            parts.push(format!(
                "The expected lines, with the row and column of each new tile, and the last board packed:\n\n{}",
                lines.join("\n")
            ));
            parts.push(format!(
                "Each value, from the last board of its line:\n\n{}",
                self.why()
            ));
        }
        parts.push(format!(
            "{player}: {} evaluations to depth {} in {} ms",
            grouped(self.advice.nodes()),
            self.advice.depth(),
            wait(self.time),
        ));
        parts.join("\n\n")
    }

    fn ranking(&self) -> Table {
        let header = ["move", "value", "behind", "gain"].into_iter();
        let mut table = Table::new(header.chain(self.safety.as_ref().map(|_| "safe moves")));
        let ranked = self.advice.ranked();
        for (rank, rated) in ranked.iter().enumerate() {
            let behind = (rank > 0).then(|| value::text(ranked[0].value - rated.value));
            let cells = [
                label(rated.direction),
                value::text(rated.value),
                behind.unwrap_or_default(),
                rated.gain.to_string(),
            ];
            table.row(
                cells.into_iter().chain(
                    self.safe_moves(rated.direction)
                        .map(|count| count.to_string()),
                ),
            );
        }
        for direction in Direction::ALL {
            if self.advice.get(direction).is_none() {
                table.row([label(direction), "illegal".to_owned()]);
            }
        }
        table
    }

    /// A column for each move, and a row for each term.
    fn why(&self) -> Table {
        let moves = self
            .advice
            .ranked()
            .iter()
            .map(|rated| label(rated.direction));
        let mut table = Table::new([String::new()].into_iter().chain(moves));
        let reasons = self.forecasts.iter().map(Forecast::explanation);
        let mut row = |name: &str, cell: &dyn Fn(&Explanation) -> Option<String>| {
            let cells = reasons
                .clone()
                .map(|reason| cell(reason).unwrap_or_default());
            table.row([name.to_owned()].into_iter().chain(cells));
        };
        // A lost line has other terms than a live one.
        let mut names = Vec::new();
        for (name, _) in reasons.clone().flat_map(Explanation::terms) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        for name in names {
            row(name, &|reason| {
                reason
                    .terms()
                    .find(|term| term.0 == name)
                    .map(|term| value::text(term.1))
            });
        }
        if reasons.clone().any(|reason| reason.formation().is_some()) {
            row("formation", &|reason| {
                reason.formation().map(|(name, _)| name.to_owned())
            });
            row("orientation", &|reason| {
                reason.formation().map(|(_, turn)| turn.to_string())
            });
        }
        row("value", &|reason| Some(value::text(reason.value())));
        table
    }

    /// The board, the best move and all four values, in columns that line up from line to line.
    pub(super) fn on_one_line(&self) -> String {
        let best = self.advice.best().map_or("over", Direction::name);
        let values = Direction::ALL.map(|direction| {
            let rated = self.advice.get(direction);
            let value = rated.map_or("illegal".into(), |rated| value::text(rated.value));
            let safe = self
                .safe_moves(direction)
                .map(|count| format!("(safe {count})"));
            let width = if self.safety.is_some() { 10 } else { 0 };
            format!(
                "{direction} {value:>12}{:>width$}",
                safe.unwrap_or_default()
            )
        });
        let why = self
            .forecasts
            .first()
            .map(|forecast| format!("  {}: {}", line(forecast), forecast.explanation()));
        format!(
            "{}  {best:5}  {}{}",
            self.board.packed(),
            values.join("  "),
            why.unwrap_or_default()
        )
    }
}

/// Such as `left, 2 at r1c4, down, 4 at r1c1, lost`.
fn line(forecast: &Forecast) -> String {
    let mut words = Vec::new();
    for step in forecast.line() {
        words.push(step.direction.to_string());
        words.extend(step.spawn.map(|spawn| {
            format!(
                "{} at r{}c{}",
                spawn.tile,
                spawn.cell.row() + 1,
                spawn.cell.column() + 1
            )
        }));
    }
    words.extend(forecast.is_lost().then(|| "lost".to_owned()));
    words.join(", ")
}

fn with_last_board(forecast: &Forecast) -> String {
    let last = forecast.line().last().map(|step| step.after.packed());
    format!("{} (board {})", line(forecast), last.unwrap_or_default())
}

fn label(direction: Direction) -> String {
    format!("{} {direction}", ['↑', '↓', '←', '→'][direction.index()])
}
