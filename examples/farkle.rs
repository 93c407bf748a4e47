//! A pool function of your own, for the best score of a Farkle throw: `cargo run --example farkle`.
//!
//! A 1 scores 100 and a 5 scores 50. Three of a kind score 100 times their face, or 1,000 for ones,
//! and each further die doubles that. A straight of six, or three pairs, may be taken for 1,500.

use std::error::Error;

use oddsmith::dice::{Decimal, Pool, PoolFunction, Set, ratio};

struct BestScore;

/// What the combinations of all six dice need to know. The score of each set goes into the points.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Seen {
    faces: usize,
    pairs: usize,
}

impl PoolFunction for BestScore {
    type State = Seen;
    type Output = i64;

    fn start(&self) -> Seen {
        Seen::default()
    }

    fn step(&self, seen: &mut Seen, set: Set) -> i64 {
        seen.faces += usize::from(set.count > 0);
        seen.pairs += usize::from(set.count == 2);
        match (set.face, set.count as i64) {
            (1, count @ 3..) => 1000 << (count - 3),
            (face, count @ 3..) => (100 * face) << (count - 3),
            (1, count) => 100 * count,
            (5, count) => 50 * count,
            _ => 0,
        }
    }

    fn finish(&self, seen: &Seen, points: i64) -> i64 {
        if seen.faces == 6 || seen.pairs == 3 {
            return points.max(1500);
        }
        points
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("dice  no score  expected score");
    for dice in 1..=6 {
        let scores = format!("{dice}d6").parse::<Pool>()?.evaluate(&BestScore)?;
        let (farkle, mean) = (scores.chance_of(&0), scores.mean(|&score| score));
        println!(
            "{dice:4}  {:>8}  {:14.2}",
            farkle.to_string(),
            Decimal(&mean)
        );
        if dice == 6 {
            // Only two pairs and two single dice among 2, 3, 4 and 6 score nothing: 1,080 throws.
            assert_eq!(farkle, ratio(1080, 46656));
        }
    }
    Ok(())
}
