//! Exact chains: matrix powers, and the mean time to hit state 0 from every state.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use oddsmith::base::{Simd, SimdLevel};
use oddsmith::markov::{Chain, Distribution};
use oddsmith::ring::{Cell, Policy, Ring, Walk};

fn ring(size: usize, dice: &str, policy: Policy) -> Chain {
    let walk = Walk::new(Ring::new(size).unwrap(), dice.parse().unwrap(), [Cell(0)]).unwrap();
    let chain = walk.with_policy(policy).chain().unwrap();
    chain.map_states(|position| position.cell.0).unwrap()
}

/// Each state has six equal edges: one to the next state, and five to pseudo-random ones.
fn tangled(size: usize) -> Chain {
    let mut seed = 1u64;
    let mut random = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize
    };
    let step = |state: &usize| {
        let edges = [state + 1, random(), random(), random(), random(), random()];
        Distribution::uniform(edges.map(|next| next % size)).unwrap()
    };
    Chain::explore(0..size, size, step).unwrap()
}

fn powers(c: &mut Criterion) {
    let chain = ring(24, "d6", Policy::Nearest);
    let mut group = c.benchmark_group("power of 24 cells");
    for exponent in [10, 100, 1000] {
        group.bench_function(exponent.to_string(), |b| {
            b.iter(|| chain.power(black_box(exponent)))
        });
    }
}

fn steps(c: &mut Criterion) {
    let mut group = c.benchmark_group("steps");
    let mut bench = |name: &str, chain: Chain| {
        group.bench_function(name, |b| {
            b.iter(|| chain.steps(|&state| state == 0).unwrap().to_vec())
        });
    };
    bench("nearest ring 2400", ring(2400, "2d6", Policy::Nearest));
    bench("forward ring 600", ring(600, "2d6", Policy::Forward));
    bench("tangled 300", tangled(300));
    bench("tangled 1000", tangled(1000));
    let portable = Simd::detect().capped(SimdLevel::Portable);
    bench("tangled 1000, portable", tangled(1000).with_simd(portable));
}

criterion_group!(benches, powers, steps);
criterion_main!(benches);
