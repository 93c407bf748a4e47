//! A latency histogram of how long a player thought, from which percentiles are read.

use std::collections::BTreeMap;
use std::time::Duration;

/// A wait keeps this many leading bits, which places it within 1/64 of its true length.
const SIGNIFICANT_BITS: u32 = 6;

/// The exact total of some waits, and a histogram of them. Merging loses nothing more.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Waits {
    pub(crate) total: Duration,
    /// The number of waits for each rounded length in nanoseconds.
    pub(crate) counts: BTreeMap<u64, u64>,
}

impl Waits {
    pub(crate) fn record(&mut self, wait: Duration) {
        self.total = self.total.saturating_add(wait);
        let nanos = wait.as_nanos().try_into().unwrap_or(u64::MAX);
        *self.counts.entry(rounded(nanos)).or_default() += 1;
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.total = self.total.saturating_add(other.total);
        add_counts(&mut self.counts, &other.counts);
    }

    pub(crate) fn count(&self) -> u64 {
        self.counts.values().sum()
    }

    pub(crate) fn mean(&self) -> Duration {
        self.total.div_f64(self.count().max(1) as f64)
    }

    /// The shortest wait that `percent` in a hundred do not exceed.
    pub(crate) fn percentile(&self, percent: u8) -> Duration {
        let rank = (u128::from(self.count()) * u128::from(percent)).div_ceil(100);
        let mut seen = 0;
        let found = self.counts.iter().find(|&(_, &count)| {
            seen += u128::from(count);
            seen >= rank
        });
        Duration::from_nanos(found.map_or(0, |(&nanos, _)| nanos))
    }
}

/// Adds one histogram to another.
pub(crate) fn add_counts<K: Copy + Ord>(total: &mut BTreeMap<K, u64>, more: &BTreeMap<K, u64>) {
    for (&key, count) in more {
        *total.entry(key).or_default() += count;
    }
}

/// The middle of the range of values that share the leading bits of `nanos`.
fn rounded(nanos: u64) -> u64 {
    let dropped = (u64::BITS - nanos.leading_zeros()).saturating_sub(SIGNIFICANT_BITS);
    (nanos >> dropped << dropped) | (1 << dropped >> 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_agree_with_a_sorted_list() {
        let sorted: Vec<u64> = (1..=1000).map(|n| n * n * n).collect();
        let mut halves = [Waits::default(), Waits::default()];
        for (index, &nanos) in sorted.iter().enumerate() {
            halves[index % 2].record(Duration::from_nanos(nanos));
        }
        let [mut waits, odd] = halves;
        waits.merge(&odd);
        for percent in 1..=100 {
            let exact = sorted[usize::from(percent) * 10 - 1];
            let found = waits.percentile(percent).as_nanos() as u64;
            assert!(found.abs_diff(exact) <= exact / 64, "{found} for {exact}");
        }
        assert_eq!(waits.mean(), Duration::from_nanos(250_500_250));
    }
}
