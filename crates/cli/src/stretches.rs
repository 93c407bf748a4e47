//! `oddsmith arena --stretches`: where a player loses its games.

use std::ops::ControlFlow;

use oddsmith::arena::{Arena, Interval, Losses, Stretches};
use oddsmith::engine::Tile;
use oddsmith::players::{Description, Recipe};
use serde_json::{Map, Value, json};

use crate::context::Context;
use crate::error::Result;
use crate::output;
use crate::progress::Progress;
use crate::statistics::{grouped, milliseconds, percent, share_range, wait};
use crate::table::Table;

pub(crate) fn run(arena: Arena, player: &Description, context: &Context) -> Result {
    let recipe = &player.recipe(arena.rules())?;
    let progress = Progress::new(arena.games(), "runs");
    let runner = arena.runner().with_progress(|reached| {
        progress.set(reached.done);
        ControlFlow::Continue(())
    });
    let stretches = runner.stretches(|| recipe.build())?;
    drop(progress);
    if context.json {
        return output::json(&to_json(arena, recipe, &stretches));
    }
    let (name, runs, seed) = (recipe.name(), grouped(stretches.runs()), arena.seed());
    let results = describe(&stretches);
    output::line(format_args!(
        "{name}: {runs} split games of seed {seed}\n\n{results}"
    ))
}

fn to_json(arena: Arena, recipe: &Recipe, stretches: &Stretches) -> Value {
    let ends = |interval: Interval| [interval.low, interval.high];
    let by_tile = |value: &dyn Fn(Tile) -> Value| -> Map<_, _> {
        Tile::all()
            .take_while(|&tile| tile <= Tile::STANDARD_MAX)
            .map(|tile| (tile.to_string(), value(tile)))
            .collect()
    };
    let by_large_tiles = |value: &dyn Fn(Losses) -> Value| -> Map<_, _> {
        let entry = |losses: Losses| (losses.large_tiles.to_string(), value(losses));
        stretches.losses().map(entry).collect()
    };
    let score = stretches.mean_score();
    json!({
        "player": recipe.name(),
        "seed": arena.seed(),
        "size": arena.rules().size().to_string(),
        "four": arena.rules().four().to_string(),
        "stop_at": arena.stop_at().map(Tile::value),
        "games": stretches.runs(),
        "played": by_large_tiles(&|losses| losses.played.into()),
        "lost": by_large_tiles(&|losses| losses.share().into()),
        "lost_ci95": by_large_tiles(&|losses| ends(losses.interval()).into()),
        "mean_score": score,
        "score_ci95": stretches.score_interval().map_or([score; 2], ends),
        "reached": by_tile(&|tile| stretches.reached(tile).into()),
        "reached_ci95": by_tile(&|tile| ends(stretches.reached_interval(tile)).into()),
        "ms_per_move": milliseconds(stretches.mean_wait()),
    })
}

fn describe(stretches: &Stretches) -> String {
    let mut losses = Table::new(["large tiles", "stretches", "lost", "share", "95% interval"]);
    for row in stretches.losses() {
        let Interval { low, high } = row.interval();
        losses.row([
            row.large_tiles.to_string(),
            grouped(row.played),
            grouped(row.lost),
            format!("{:.2}%", 100.0 * row.share()),
            format!("{:.2} to {:.2}%", 100.0 * low, 100.0 * high),
        ]);
    }
    let mut tiles = Table::new(["tile", "reached", "95% interval"]);
    let certain = Tile::all()
        .filter(|&tile| stretches.reached(tile) == 1.0)
        .max();
    for tile in Tile::all().filter(|&tile| Some(tile) >= certain && stretches.reached(tile) > 0.0) {
        let (chance, interval) = (stretches.reached(tile), stretches.reached_interval(tile));
        tiles.row([tile.to_string(), percent(chance), share_range(interval)]);
    }
    let mean = stretches.mean_score();
    let margin =
        |interval: Interval| format!(" ± {}", grouped((interval.high - mean).round() as u64));
    format!(
        "{losses}\n\n{tiles}\n\nmean score  {}{}\nwait        {} ms a move",
        grouped(mean.round() as u64),
        stretches.score_interval().map(margin).unwrap_or_default(),
        wait(stretches.mean_wait()),
    )
}
