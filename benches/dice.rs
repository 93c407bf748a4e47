//! Dice: from the text to every chance in lowest terms.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use oddsmith::dice::Expression;

fn chances(c: &mut Criterion) {
    let mut group = c.benchmark_group("dice");
    for text in [
        "4d6dl1",
        "50d100",
        "100d20kh50",
        "30d10dl10dh10",
        "50d100-50d100",
    ] {
        group.bench_function(text, |b| {
            b.iter(|| {
                let expression: Expression = black_box(text).parse().unwrap();
                let totals = expression.totals().unwrap();
                totals.iter().map(|(_, chance)| chance).collect::<Vec<_>>()
            })
        });
    }
}

criterion_group!(benches, chances);
criterion_main!(benches);
