//! Each evaluator on each vector path: on a batch of boards, and on the replies to all spawns.

mod support;

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput};
use oddsmith::{
    base::Simd,
    engine::{Bitboard, Board, Size},
    eval::{
        Evaluator, Formation, Matrices, MatrixWeights, Replies, ScoreHeuristic, Spawned, Spawning,
        TunedFor,
    },
};

fn bench<E: Evaluator>(criterion: &mut Criterion, name: &str, at_level: impl Fn(Simd) -> E) {
    let boards: Vec<Bitboard> = support::positions()
        .iter()
        .filter_map(Board::to_bitboard)
        .collect();
    let mut values = vec![0.0; boards.len()];
    let mut replies = vec![Replies::default(); boards.len()];
    let spawning = Spawning::new(Size::STANDARD, Spawned::Both);
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(boards.len() as u64));
    for simd in Simd::available() {
        let evaluator = at_level(simd);
        group.bench_function(BenchmarkId::new("batch", simd.level()), |bencher| {
            bencher.iter(|| {
                simd.run(
                    #[inline(always)]
                    || evaluator.evaluate_batch(black_box(&boards), black_box(&mut values)),
                );
            });
        });
        group.bench_function(BenchmarkId::new("replies", simd.level()), |bencher| {
            bencher.iter(|| {
                let boards = black_box(&boards);
                simd.run(
                    #[inline(always)]
                    || evaluator.replies(boards, spawning, &mut replies),
                )
            });
        });
    }
    group.finish();
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    bench(&mut criterion, "score", |simd| {
        ScoreHeuristic::untuned(Size::STANDARD).with_simd(simd)
    });
    bench(&mut criterion, "rounded score", |simd| {
        ScoreHeuristic::tuned(TunedFor::Expectimax, Size::STANDARD).with_simd(simd)
    });
    bench(&mut criterion, "matrices", |simd| {
        Matrices::untuned().with_simd(simd)
    });
    for formation in [Formation::snake(), Formation::spd(), Formation::zsl()] {
        let name = formation.name.clone();
        let matrix = Matrices::new(&MatrixWeights::new([formation])).expect("a built-in formation");
        bench(&mut criterion, &name, |simd| matrix.clone().with_simd(simd));
    }
}
