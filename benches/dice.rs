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
        "matches(100d20)",
        "straight(40d40)",
        "distinct(60d60)",
        "beats(15d10,15d10)",
        "pool(20d6,20d8,20d10,20d12,20d20)kh50",
        "straight(draw(60,{1..40:6}))",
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
