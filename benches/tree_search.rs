//! Monte Carlo tree search on Connect Four. The throughput is in simulations a second.

#[allow(dead_code, reason = "only the rules are needed")]
#[path = "../examples/connect_four.rs"]
mod connect_four;

use criterion::{BenchmarkId, Criterion, Throughput};
use oddsmith::game::{Limits, Mcts};

use crate::connect_four::{ConnectFour, Discs, WIN};

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("tree search");
    let range = -WIN as f32..=WIN as f32;
    let mut search = Mcts::new(ConnectFour).with_range(range).without_reuse();
    for simulations in [1000, 10_000, 100_000] {
        group.throughput(Throughput::Elements(simulations));
        group.bench_function(BenchmarkId::new("connect four", simulations), |bencher| {
            bencher.iter(|| search.search(&Discs::default(), &Limits::nodes(simulations)));
        });
    }
    group.finish();
}
