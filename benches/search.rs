//! Search speed. The throughput is in evaluations a second, or in moves for play.

mod support;

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use oddsmith::{
    base::Simd,
    engine::{Board, Player, Size},
    eval::{Matrices, ScoreHeuristic, TunedFor},
    search::{AlphaBeta, Cutoff, Depth, Expectimax, Limits, Minimax, Search, Threads},
};

fn bench(criterion: &mut Criterion, id: BenchmarkId, boards: &[Board], mut search: impl Search) {
    let mut advise_all = || -> u64 {
        boards
            .iter()
            .map(|board| search.advise(board).expect("a 4x4 board").nodes())
            .sum()
    };
    let mut group = criterion.benchmark_group("advise");
    group
        .sample_size(10)
        .sampling_mode(SamplingMode::Flat)
        .throughput(Throughput::Elements(advise_all()));
    group.bench_function(id, |bencher| bencher.iter(&mut advise_all));
    group.finish();
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let (boards, depth) = (support::positions(), Depth::clamped(4));
    for simd in Simd::available() {
        let id = |name: &str| BenchmarkId::new(name, simd.level());
        let matrices = Matrices::untuned().with_simd(simd);
        let mut alpha_beta = AlphaBeta::new(matrices.clone(), depth);
        bench(
            &mut criterion,
            id("minimax"),
            &boards,
            Minimax::new(matrices, depth),
        );
        bench(
            &mut criterion,
            id("alpha-beta"),
            &boards,
            alpha_beta.clone(),
        );

        let mut group = criterion.benchmark_group("play");
        group.throughput(Throughput::Elements(boards.len() as u64));
        group.bench_function(id("alpha-beta"), |bencher| {
            bencher.iter(|| {
                for board in &boards {
                    black_box(alpha_beta.choose(board));
                }
            });
        });
        group.finish();
    }

    for (simd, threads) in Simd::available()
        .map(|simd| (simd, 1))
        .chain([(Simd::detect(), 2)])
    {
        let score = ScoreHeuristic::tuned(TunedFor::Expectimax, Size::STANDARD).with_simd(simd);
        let expectimax = Expectimax::new(score, Limits::adaptive(Depth::by_distinct_tiles))
            .with_cutoff(Cutoff::one_in(10_000))
            .with_threads(Threads::new(threads).expect("the threads start"));
        let id = BenchmarkId::new(format!("expectimax on {threads}"), simd.level());
        bench(&mut criterion, id, &boards[..20], expectimax);
    }
}
