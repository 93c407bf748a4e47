//! The results of many games, as text.

use std::time::Duration;

use oddsmith::arena::{Interval, Summary};
use oddsmith::engine::Tile;

use crate::table::Table;

/// A row of results for each named player.
pub(crate) fn comparison<'a>(players: impl IntoIterator<Item = (&'a str, &'a Summary)>) -> Table {
    let mut table = Table::new([
        "player",
        "games",
        "wins",
        "95% interval",
        "mean score",
        "largest tile",
        "ms a move",
        "99% within",
    ]);
    for (name, summary) in players {
        // Games that were stopped before 2048 say nothing about winning.
        let could_win = summary
            .stopped_at()
            .is_none_or(|tile| tile >= Tile::WINNING);
        let of_wins = |text| if could_win { text } else { "-".to_owned() };
        let largest = summary.largest_tile();
        table.row([
            name.to_owned(),
            grouped(summary.games()),
            of_wins(percent(summary.win_rate())),
            of_wins(share_range(summary.reached_interval(Tile::WINNING), 1)),
            score(summary),
            format!("{largest} in {}", percent(summary.reached(largest))),
            wait(summary.mean_wait()),
            wait(summary.wait_p99()),
        ]);
    }
    table
}

/// The mean score, which is only a lower bound if games were stopped at a tile.
pub(crate) fn score(summary: &Summary) -> String {
    let score = mean(summary.mean_score(), summary.score_interval());
    match summary.stopped_games() {
        0 => score,
        _ => format!("at least {score}"),
    }
}

/// Why [`score`] says "at least", if it does.
pub(crate) fn stopped_note(summary: &Summary) -> Option<String> {
    let (tile, stopped) = (summary.stopped_at()?, grouped(summary.stopped_games()));
    let games = counted(summary.games(), "game");
    Some(format!(
        "{stopped} of {games} stopped at {tile} instead of being played out."
    ))
}

pub(crate) fn mean(mean: f64, interval: Option<Interval>) -> String {
    let margin = interval.map(|ends| format!(" ± {}", grouped((ends.high - mean).ceil() as u64)));
    grouped(mean.round() as u64) + &margin.unwrap_or_default()
}

/// Milliseconds, to three significant digits.
pub(crate) fn wait(wait: Duration) -> String {
    let decimals = 8usize.saturating_sub(wait.as_nanos().max(100).ilog10() as usize);
    format!("{:.decimals$}", wait.as_secs_f64() * 1e3)
}

pub(crate) fn percent(share: f64) -> String {
    // Rounding must not turn "nearly always" into "always", or "rarely" into "never".
    let shown = if share == 0.0 || share == 1.0 {
        share
    } else {
        share.clamp(0.001, 0.999)
    };
    format!("{:.1}%", 100.0 * shown)
}

/// An interval in percent, rounded outwards so that it never shrinks to a point.
pub(crate) fn share_range(interval: Interval, decimals: u8) -> String {
    let (steps, decimals) = (10f64.powi(decimals.into()), decimals.into());
    let low = (100.0 * interval.low * steps).floor() / steps;
    let high = (100.0 * interval.high * steps).ceil() / steps;
    format!("{low:.decimals$} to {high:.decimals$}%")
}

pub(crate) fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `count` with a noun whose plural ends in s.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(count))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_closes_an_interval() {
        let interval = |low, high| Interval { low, high };
        assert_eq!(share_range(interval(0.0, 1e-5), 1), "0.0 to 0.1%");
        assert_eq!(share_range(interval(0.99999, 1.0), 1), "99.9 to 100.0%");
        assert_eq!(mean(67.0, Some(interval(66.9, 67.1))), "67 ± 1");
    }
}
