//! The results of `oddsmith arena` as text.

use oddsmith::arena::Interval;
use oddsmith::engine::Tile;
use oddsmith_ask::arena::{ArenaAnswer, Setup, StretchesAnswer};

use crate::statistics::{counted, grouped, mean, percent, score, share_range, stopped_note, wait};
use crate::table::Table;

pub(super) fn games(answer: &ArenaAnswer) -> String {
    let summary = &answer.statistics.summary;
    let mut text = format!(
        "{}, {}\n\n{}\n\nmean score  {}\ntime        {} ms a move; 99% within {} ms",
        heading(&answer.setup, counted(summary.games(), "game")),
        counted(summary.moves(), "move"),
        tiles(|tile| (summary.reached(tile), summary.reached_interval(tile))),
        score(summary),
        wait(summary.mean_wait()),
        wait(summary.wait_p99()),
    );
    text.extend(stopped_note(summary).map(|note| format!("\n\n{note}")));
    text
}

pub(super) fn stretches(answer: &StretchesAnswer) -> String {
    let stretches = &answer.stretches;
    let mut losses = Table::new(["large tiles", "stretches", "lost", "share", "95% interval"]);
    for row in stretches.losses() {
        losses.row([
            row.large_tiles.to_string(),
            grouped(row.played),
            grouped(row.lost),
            format!("{:.2}%", 100.0 * row.share()),
            share_range(row.interval(), 2),
        ]);
    }
    format!(
        "{}\n\n{losses}\n\n{}\n\nmean score  {}\ntime        {} ms a move",
        heading(&answer.setup, counted(stretches.runs(), "split game")),
        tiles(|tile| (stretches.reached(tile), stretches.reached_interval(tile))),
        mean(stretches.mean_score(), stretches.score_interval()),
        wait(stretches.mean_wait()),
    )
}

fn heading(setup: &Setup, games: String) -> String {
    let (player, seed, size, four) = (setup.player.name(), setup.seed, setup.size, setup.four);
    let stop = setup.stop_at.map(|tile| format!(", to {tile}"));
    let stop = stop.unwrap_or_default();
    format!("{player}: {games} of seed {seed} on {size} with {four} fours{stop}")
}

/// The tiles from the largest that was always reached to the largest that ever was.
fn tiles(reached: impl Fn(Tile) -> (f64, Interval)) -> Table {
    let mut table = Table::new(["tile", "reached", "95% interval"]);
    let always = Tile::all().filter(|&tile| reached(tile).0 == 1.0).max();
    for tile in Tile::all().filter(|&tile| Some(tile) >= always) {
        let (share, interval) = reached(tile);
        if share > 0.0 {
            table.row([tile.to_string(), percent(share), share_range(interval, 1)]);
        }
    }
    table
}
