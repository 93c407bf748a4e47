//! `oddsmith train`: trains a plain or a neural network by self-play.

mod settings;

use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use oddsmith::base::Control;
use oddsmith::ntuple::{Network, Tally, Trainer};
use oddsmith_ask::Question;
use oddsmith_ask::learning::{Train, TrainingEvent};

use self::settings::NetworkArgs;
use crate::chart::{Chart, Series};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::Output;
use crate::progress::Bar;
use crate::statistics::grouped;
use crate::{files, output};

const REPORT_EVERY: Duration = Duration::from_secs(30);
/// The stretches with fewer large tiles are hardly ever lost.
const LARGE_TILES: RangeInclusive<usize> = 3..=7;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// How many games to learn from, including those of a checkpoint; 0 only converts --from
    #[arg(long, value_name = "N")]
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
    /// Save the training state here, and keep it [default: OUT.checkpoint, removed at the end]
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// The time between checkpoints, such as 5m [default: 10s, or longer if they are large]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    checkpoint_every: Option<Duration>,
    #[command(flatten)]
    network: NetworkArgs,
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    if files::is_stdin(&args.out) {
        return Err(Error::input("weights are binary, so --out needs a file"));
    }
    files::claim(&args.out, "a network", Network::recognises)?;
    let request = Train {
        network: args.network.settings()?,
        games: args.games,
        out: args.out,
        quantise: args.quantise,
        max_bytes: args.max_bytes,
        checkpoint: args.checkpoint,
        checkpoint_every: args.checkpoint_every,
        force: files::is_forced(),
    };
    if let Some(path) = request.checkpoint_path() {
        files::claim(&path, "a checkpoint", Trainer::recognises_checkpoint)?;
    }
    let picture = Output::plot(args.plot.as_deref())?.map(Arc::new);
    let trained = request
        .answer(&oddsmith_ask::Context::from(context).with_control(watch(picture.clone())))?;
    if let Some(picture) = picture {
        plot(&trained.curve).save(&picture)?;
    }
    if context.json {
        return output::json(&trained);
    }
    output::line(format_args!(
        "{} games, {} moves{}\n{:.1} s at {} moves a second; wrote {}",
        grouped(trained.games),
        grouped(trained.moves),
        describe(trained.latest),
        trained.seconds,
        grouped(trained.moves_per_second as u64),
        request.out.display()
    ))
}

/// Shows the progress, and keeps the `picture` up to date.
fn watch(picture: Option<Arc<Output>>) -> Control {
    let (mut bar, mut latest, mut reported) = (Bar::new(), Tally::default(), Instant::now());
    Control::new().on_progress(move |progress| {
        let games = grouped(progress.done);
        match (progress.detail(), picture.as_deref()) {
            (Some(TrainingEvent::Resumed), _) => {
                bar.message(format_args!("resuming after {games} games"))
            }
            (Some(TrainingEvent::Round(round)), _) => latest += **round,
            // A failure here should not end a long run. The final plot reports it.
            (Some(TrainingEvent::Checkpoint(curve)), Some(file @ Output::File(_))) => {
                drop(plot(curve).save(file))
            }
            _ => {}
        }
        bar.show(progress);
        if reported.elapsed() >= REPORT_EVERY {
            bar.message(format_args!("{games} games{}", describe(latest)));
            (latest, reported) = (Tally::default(), Instant::now());
        }
        ControlFlow::Continue(())
    })
}

/// How the `latest` games went, as the end of a line.
fn describe(latest: Tally) -> String {
    if let Some(mean) = latest.mean_score() {
        return format!(", recent mean score {}", grouped(mean as u64));
    }
    let rate = |tiles| {
        Some(format!(
            "{:.2}% with {tiles}",
            100.0 * latest.loss_rate(tiles)?
        ))
    };
    match Vec::from_iter(LARGE_TILES.filter_map(rate)).join(", ") {
        rates if rates.is_empty() => rates,
        rates => format!(", recent stretches lost: {rates} large tiles"),
    }
}

/// The mean score of a plain network, or the loss rates of a neural one.
fn plot(curve: &[Tally]) -> Chart<'static> {
    let line = |name: String, value: &dyn Fn(Tally) -> Option<f64>| {
        let mut games = 0;
        let points = curve.iter().filter_map(|&span| {
            games += span.games();
            Some((games as f64, value(span)?))
        });
        Series {
            name,
            points: points.collect(),
            intervals: Vec::new(),
        }
    };
    let losses = |tiles| {
        line(format!("{tiles} large tiles"), &|span| {
            span.loss_rate(tiles)
        })
    };
    let losses = Vec::from_iter(
        LARGE_TILES
            .map(losses)
            .filter(|series| !series.points.is_empty()),
    );
    let (y_label, series) = match losses.is_empty() {
        true => (
            "Mean score",
            vec![line(
                "Whole games, without search".into(),
                &Tally::mean_score,
            )],
        ),
        false => ("Share of stretches lost", losses),
    };
    Chart {
        title: "Learning curve",
        x_label: "Games",
        y_label,
        log_x: false,
        series,
    }
}
