//! A review for people.

use oddsmith::players::{Basis, Verdict};

use super::verdicts::Verdicts;
use crate::statistics::grouped;
use crate::{board, value};

impl Verdicts<'_> {
    pub(super) fn text(&self, most_mistakes: usize) -> String {
        let (replay, mistakes) = (self.replay, self.review.mistakes());
        let state = if replay.board().is_over() {
            "The game is over."
        } else {
            "The game could go on."
        };
        let totals = format!(
            "{} moves, {} points.",
            grouped(replay.moves() as u64),
            grouped(replay.score())
        );
        let mut parts = vec![beside(
            &board::framed(replay.board()),
            &[totals, state.to_owned()],
        )];
        parts.extend(self.sources());
        parts.push(match mistakes.len() {
            0 => "No mistakes found.".to_owned(),
            1 => "1 mistake:".to_owned(),
            count if count <= most_mistakes => format!("{count} mistakes, the costliest first:"),
            count => format!(
                "{} mistakes, of which the {most_mistakes} costliest:",
                grouped(count as u64)
            ),
        });
        parts.extend(
            mistakes
                .into_iter()
                .take(most_mistakes)
                .map(|mistake| self.mistake(mistake)),
        );
        parts.join("\n\n")
    }

    fn sources(&self) -> Option<String> {
        let player = self.recipe.name();
        let lines = [
            (
                self.count(Basis::is_exact),
                "judged exactly, from a table".to_owned(),
            ),
            (
                self.count(|basis| matches!(basis, Basis::Pruned(_))),
                "estimated from a pruned table".to_owned(),
            ),
            (
                self.count(|basis| basis == Basis::Search),
                format!("estimated by {player}"),
            ),
            (
                self.count(|basis| basis == Basis::Glance),
                "seen at a glance only; --thorough searches them all".to_owned(),
            ),
        ];
        let lines = lines.into_iter().filter(|line| line.0 > 0);
        let lines: Vec<_> = lines
            .map(|(count, how)| format!("{} moves {how}.", grouped(count as u64)))
            .collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    fn mistake(&self, mistake: &Verdict) -> String {
        let scale = self.scale(mistake);
        let basis = match mistake.basis {
            Basis::Exact(goal) => format!("exact, for the goal {goal}"),
            Basis::Pruned(goal) => format!("an estimate, for the goal {goal}"),
            _ => "an estimate".to_owned(),
        };
        let lines = [
            format!(
                "Move {} cost {} ({basis})",
                mistake.number,
                value::with_unit(scale, mistake.cost())
            ),
            format!(
                "played  {:5}  {}",
                mistake.played,
                value::with_unit(scale, mistake.played_value)
            ),
            format!(
                "better  {:5}  {}",
                mistake.best,
                value::with_unit(scale, mistake.best_value)
            ),
        ];
        beside(&board::framed(&mistake.board), &lines)
    }
}

/// `notes` to the right of a framed board, from its first row down.
fn beside(board: &str, notes: &[String]) -> String {
    let lines = board.lines().enumerate().map(|(index, line)| {
        match index.checked_sub(1).and_then(|row| notes.get(row)) {
            Some(note) => format!("{line}  {note}"),
            None => line.to_owned(),
        }
    });
    lines.collect::<Vec<_>>().join("\n")
}
