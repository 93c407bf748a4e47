//! `train`: teach an n-tuple network by self-play.

mod checkpoints;
mod settings;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use oddsmith::ntuple::{Method, Network, Tally, TrainError, Trainer};
use serde_json::json;

use self::checkpoints::{CheckpointArgs, Checkpoints};
use self::settings::{LearningArgs, NetworkArgs};
use crate::chart::{Chart, Series};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::Output;
use crate::progress::Progress;
use crate::statistics::grouped;
use crate::{files, output};

const MAX_GAMES: u64 = 1_000_000_000_000;
const REPORT_EVERY: Duration = Duration::from_secs(30);

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// How many games to learn from, with those of a checkpoint; 0 only converts --from
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=MAX_GAMES))]
    games: u64,
    /// Where to write the weights
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Write 16-bit weights instead of floats
    #[arg(long)]
    quantise: bool,
    /// Quantise, and drop the least used weights until the file has at most this many bytes
    #[arg(long, value_name = "BYTES")]
    max_bytes: Option<u64>,
    /// Draw the learning curve
    #[arg(long, value_name = "F.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    checkpoints: CheckpointArgs,
    #[command(flatten)]
    network: NetworkArgs,
    #[command(flatten)]
    learning: LearningArgs,
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    let started = Instant::now();
    if files::is_stdin(&args.out) {
        return Err(Error::input("weights are binary, so --out needs a file"));
    }
    let out = files::claim_any(&args.out)?.exclusive()?;
    let mut checkpoints = Checkpoints::new(&args.checkpoints, &out)?;
    let picture = Output::plot(args.plot.as_deref())?;
    let mut trainer = prepare(&args, &mut checkpoints)?.with_simd(context.simd);
    let before = trainer.total();
    train(
        &mut trainer,
        args.games,
        &mut checkpoints,
        picture.as_ref(),
        context,
    )?;
    let seconds = started.elapsed().as_secs_f64();

    let (total, curve) = (trainer.total(), trainer.curve().to_vec());
    let network = finish(trainer, &args).map_err(refusal)?;
    out.write_with(|file| network.write(file))?;
    plot(&curve, picture.as_ref())?;
    checkpoints.tidy();

    let mut latest = Tally::default();
    for &span in &curve[curve.len() - curve.len().div_ceil(10)..] {
        latest += span;
    }
    let speed = (total.moves() - before.moves()) as f64 / seconds;
    if context.json {
        return output::json(&json!({
            "games": total.games(),
            "moves": total.moves(),
            "seconds": seconds,
            "moves_per_second": speed,
            "resumed_games": before.games(),
            "mean_score": latest.mean_score(),
        }));
    }
    output::line(format_args!(
        "{}\n{seconds:.1} s at {} moves a second; wrote {}",
        describe(total, latest),
        grouped(speed as u64),
        args.out.display()
    ))
}

fn prepare(args: &Args, checkpoints: &mut Checkpoints) -> Result<Trainer> {
    let options = args.learning.options()?;
    if args.max_bytes.is_some() && options.method != Method::Tc {
        return Err(refusal(TrainError::NothingToPruneBy));
    }
    let (shape, objective, source) = args.network.resolve()?;
    if let Some(trainer) = checkpoints.resume((&shape, objective, &options), source.as_ref())? {
        let games = grouped(trainer.total().games());
        output::message(format_args!("resuming after {games} games"));
        return Ok(trainer);
    }
    let trainer = Trainer::new(shape, objective, options).map_err(refusal)?;
    match source {
        Some(source) => trainer.starting_from(&source).map_err(refusal),
        None => Ok(trainer),
    }
}

fn train(
    trainer: &mut Trainer,
    games: u64,
    checkpoints: &mut Checkpoints,
    picture: Option<&Output>,
    context: &Context,
) -> Result {
    let progress = Progress::new(games, "games");
    let round = Trainer::ROUND * context.threads.get() as u64;
    let (mut latest, mut reported) = (Tally::default(), Instant::now());
    while let left @ 1.. = games.saturating_sub(trainer.total().games()) {
        if checkpoints.is_due() {
            checkpoints.save(trainer)?;
            plot(trainer.curve(), picture)?;
        }
        latest += (trainer.train(left.min(round), context.threads)).map_err(refusal)?;
        progress.set(trainer.total().games());
        if reported.elapsed() >= REPORT_EVERY {
            progress.message(describe(trainer.total(), latest));
            (latest, reported) = (Tally::default(), Instant::now());
        }
    }
    if checkpoints.is_kept() {
        checkpoints.save(trainer)?;
    }
    Ok(())
}

fn finish(trainer: Trainer, args: &Args) -> Result<Network, TrainError> {
    match args.max_bytes {
        Some(bytes) => trainer.pruned(bytes),
        None if args.quantise => Ok(trainer.into_network().quantised()?),
        None => Ok(trainer.into_network()),
    }
}

fn describe(total: Tally, latest: Tally) -> String {
    let (games, moves) = (grouped(total.games()), grouped(total.moves()));
    let score = |mean| format!(", mean score lately {}", grouped(mean as u64));
    let score = latest.mean_score().map(score).unwrap_or_default();
    format!("{games} games, {moves} moves{score}")
}

fn plot(curve: &[Tally], picture: Option<&Output>) -> Result {
    let Some(picture) = picture else {
        return Ok(());
    };
    let mut games = 0;
    let points = curve.iter().filter_map(|span| {
        games += span.games();
        Some((games as f64, span.mean_score()?))
    });
    let chart = Chart {
        title: "Learning curve",
        x_label: "Games",
        y_label: "Mean score",
        log_x: false,
        series: vec![Series {
            name: "Whole games, without search".to_owned(),
            points: points.collect(),
            intervals: Vec::new(),
        }],
    };
    chart.save(picture)
}

fn refusal(error: TrainError) -> Error {
    match error {
        TrainError::Diverged | TrainError::Threads(_) => Error::failure(error),
        _ => Error::input(error),
    }
}
