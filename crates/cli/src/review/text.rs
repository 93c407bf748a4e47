//! A review as text.

use oddsmith::players::{Basis, ValueScale};
use oddsmith_ask::review::{Mistake, ReviewAnswer};

use crate::statistics::{counted, grouped};
use crate::{board, value};

pub(super) fn describe(answer: &ReviewAnswer) -> String {
    let (moves, points) = (counted(answer.moves as u64, "move"), grouped(answer.score));
    let state = if answer.over {
        "The game is over."
    } else {
        "The game could go on."
    };
    let notes = [
        format!("{moves}, {points} points."),
        format!("{state} Probability of a 4: {}.", answer.four),
    ];
    let mut parts = vec![beside(&board::framed(&answer.board), &notes)];
    parts.extend(sources(answer));
    let count = counted(answer.mistake_count as u64, "mistake");
    parts.push(match (answer.mistake_count, answer.mistakes.len()) {
        (0, _) => "No mistakes found.".to_owned(),
        (1, 1) => format!("{count}:"),
        (all, listed) if all == listed => format!("{count}, the costliest first:"),
        (_, listed) => format!("{count}, of which the {listed} costliest:"),
    });
    parts.extend(answer.mistakes.iter().map(mistake));
    parts.join("\n\n")
}

fn sources(answer: &ReviewAnswer) -> Option<String> {
    let verdicts = answer.review.verdicts().iter();
    let searched = verdicts
        .filter(|verdict| verdict.basis == Basis::Search)
        .count();
    let pruned = answer.moves - answer.exact_moves - searched;
    let by_player = format!("estimated by {}", answer.player);
    let lines: Vec<_> = [
        (answer.exact_moves, "judged exactly, from a table"),
        (pruned, "estimated from a pruned table"),
        (searched, &by_player),
    ]
    .into_iter()
    .filter(|&(count, _)| count > 0)
    .map(|(count, how)| format!("{} {how}.", counted(count as u64, "move")))
    .collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}

fn mistake(mistake: &Mistake) -> String {
    let basis = match mistake.basis {
        Basis::Exact(goal) => format!("exact, for the goal {goal}"),
        Basis::Pruned(goal) => format!("an estimate, for the goal {goal}"),
        _ => "an estimate".to_owned(),
    };
    let shown = |value: f64| match (mistake.scale, mistake.basis) {
        (ValueScale::Points, _) => format!("{value:.1} points"),
        // A network's value ranks the moves, but it is not the probability of any event in the game.
        (ValueScale::Chance, Basis::Search) => format!("{:.2} rating points", 100.0 * value),
        (ValueScale::Chance, _) => format!("{:.2}%", 100.0 * value),
        _ => value::text(value),
    };
    let lines = [
        format!(
            "Move {} cost {} ({basis})",
            mistake.number,
            shown(mistake.cost)
        ),
        format!(
            "played  {:5}  {}",
            mistake.played,
            shown(mistake.played_value)
        ),
        format!("better  {:5}  {}", mistake.best, shown(mistake.best_value)),
    ];
    beside(&board::framed(&mistake.board), &lines)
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
