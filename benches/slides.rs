//! Slides on the bitboard and on the wide board.

mod support;

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use oddsmith::engine::{Board, Direction, Size};

fn main() {
    let boards = support::positions();
    let bitboards: Vec<_> = boards.iter().filter_map(Board::to_bitboard).collect();
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("all four slides");

    group.throughput(Throughput::Elements(bitboards.len() as u64));
    group.bench_function("bitboard", |bencher| {
        bencher.iter(|| {
            for board in black_box(&bitboards) {
                black_box(board.slides(Size::STANDARD));
            }
        });
    });

    group.throughput(Throughput::Elements(boards.len() as u64));
    group.bench_function("wide board", |bencher| {
        bencher.iter(|| {
            for board in black_box(&boards) {
                black_box(&Direction::ALL.map(|direction| board.slide(direction)));
            }
        });
    });
    group.finish();
}
