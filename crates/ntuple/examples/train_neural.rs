//! Trains a neural network by self-play, and saves it every 500,000 stretches.
//!
//! `cargo run --release -p oddsmith-ntuple --example train_neural -- --stretches 500000 --out net.nn`

use std::error::Error;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::thread;

use clap::Parser;
use oddsmith_ntuple::{NeuralNetwork, NeuralOptions, NeuralProgress, NeuralTrainer, TrainError};

#[derive(Parser)]
struct Arguments {
    /// How many stretches to play
    #[arg(long)]
    stretches: u64,
    /// Where to save the network
    #[arg(long)]
    out: PathBuf,
    /// A network to go on from
    #[arg(long)]
    from: Option<PathBuf>,
    /// The learning rate at the start and at the end
    #[arg(long, num_args = 2, default_values_t = [1.0, 0.0])]
    rates: Vec<f32>,
    /// Decides the first weights, and the games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Also save a network of at most this size, as OUT.small
    #[arg(long)]
    max_bytes: Option<u64>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let mut options = NeuralOptions::new(arguments.stretches);
    options.rates = [arguments.rates[0], arguments.rates[1]];
    options.seed = arguments.seed;
    let mut trainer = match &arguments.from {
        Some(path) => NeuralTrainer::from_network(&NeuralNetwork::open(path)?, options)?,
        None => NeuralTrainer::new(options)?,
    };

    let mut shown = NeuralProgress::default();
    loop {
        let outcome = trainer.train(thread::available_parallelism()?, |trainer| {
            let now = trainer.progress();
            if now.stretches % 100_000 == 0 {
                show(&std::mem::replace(&mut shown, now), &now);
            }
            match now.stretches % 500_000 {
                0 => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        });
        trainer.network()?.save(&arguments.out)?;
        if outcome != Err(TrainError::Stopped) {
            break outcome?;
        }
    }
    if let Some(max_bytes) = arguments.max_bytes {
        let path = arguments.out.with_added_extension("small");
        trainer.network_within(max_bytes)?.save(path)?;
    }
    Ok(())
}

fn show(before: &NeuralProgress, now: &NeuralProgress) {
    print!(
        "{} stretches, {} moves; lost with",
        now.stretches, now.moves
    );
    for large_tiles in 3..8 {
        let lost = now.lost[large_tiles] - before.lost[large_tiles];
        let entered = now.entered[large_tiles] - before.entered[large_tiles];
        let percent = 100.0 * lost as f64 / entered.max(1) as f64;
        print!("  {large_tiles} large tiles: {percent:.2}%");
    }
    println!();
}
