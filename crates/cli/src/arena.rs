//! `oddsmith arena`

use oddsmith::arena::{Arena, ArenaError, Summary};
use oddsmith::engine::Tile;
use serde::Serialize;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::output;
use crate::player::PlayerArgs;
use crate::progress::Progress;
use crate::rules::RuleArgs;
use crate::statistics::{self, Statistics, grouped};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// How many games to play
    #[arg(
        long,
        value_name = "N",
        default_value_t = 100,
        allow_negative_numbers = true
    )]
    games: u64,
    /// The same seed gives the same games
    #[arg(
        long,
        value_name = "S",
        default_value_t = 0,
        allow_negative_numbers = true
    )]
    seed: u64,
    /// End a game once it has this tile
    #[arg(long, value_name = "TILE", value_parser = parse_tile)]
    stop_at: Option<Tile>,
    #[command(flatten)]
    player: PlayerArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

/// A player's results with what they were measured on.
#[derive(Debug, Serialize)]
pub(crate) struct Measured<'a> {
    player: &'a str,
    seed: u64,
    size: String,
    four: String,
    stop_at: Option<u32>,
    #[serde(flatten)]
    statistics: Statistics,
}

impl<'a> Measured<'a> {
    pub(crate) fn new(player: &'a str, arena: Arena, summary: &Summary) -> Self {
        Self {
            player,
            seed: arena.seed(),
            size: arena.rules().size().to_string(),
            four: arena.rules().four().to_string(),
            stop_at: arena.stop_at().map(Tile::value),
            statistics: Statistics::new(summary),
        }
    }
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    let arena = Arena::new(args.games)?
        .with_seed(args.seed)
        .with_rules(args.rules.rules())
        .with_stop_at(args.stop_at)
        .with_threads(context.threads);
    let recipe = args.player.recipe(arena.rules(), context)?;

    let progress = Progress::new(arena.games(), "games");
    let summary = arena.play_with(|| recipe.build(), |_| progress.advance())?;
    drop(progress);

    if context.json {
        return output::json(&Measured::new(&recipe.name, arena, &summary));
    }
    output::line(format_args!(
        "{}: {} games of seed {}, {} moves\n\n{}",
        recipe.name,
        grouped(summary.games()),
        arena.seed(),
        grouped(summary.moves()),
        statistics::describe(&summary),
    ))
}

/// A tile that is not the empty cell.
pub(crate) fn parse_tile(text: &str) -> Result<Tile> {
    let tile: Tile = text.parse().map_err(Error::input)?;
    if tile.is_empty() {
        return Err(Error::input("0 is an empty cell, not a tile"));
    }
    Ok(tile)
}

impl From<ArenaError> for Error {
    fn from(error: ArenaError) -> Self {
        match error {
            ArenaError::Games(_) => Self::input(error),
            _ => Self::failure(error),
        }
    }
}
