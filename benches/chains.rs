//! Exact chains: matrix powers.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use oddsmith::ring::{Cell, Ring, Walk};

fn walk(size: usize, dice: &str) -> Walk {
    Walk::new(Ring::new(size).unwrap(), dice.parse().unwrap(), [Cell(0)]).unwrap()
}

fn powers(c: &mut Criterion) {
    let chain = walk(24, "d6").chain().unwrap();
    let mut group = c.benchmark_group("power of 24 cells");
    for exponent in [10, 100, 1000] {
        group.bench_function(exponent.to_string(), |b| {
            b.iter(|| chain.power(black_box(exponent)))
        });
    }
}

criterion_group!(benches, powers);
criterion_main!(benches);
