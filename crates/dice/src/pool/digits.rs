//! Products of short integers, held as their digits in base 2⁶⁴. A pass spends most of its time here.

use crate::exact::integer::{IBig, UBig, Word};

/// The digits of a number in base 2⁶⁴, from the lowest.
pub(super) fn digits_of(number: &IBig) -> impl Iterator<Item = u64> {
    let join = |words: &[Word]| {
        let words = words.iter().rev();
        words.fold(0, |digit, &word| digit << Word::BITS | u128::from(word)) as u64
    };
    number
        .as_sign_words()
        .1
        .chunks((u64::BITS / Word::BITS) as usize)
        .map(join)
}

pub(super) fn number_of(digits: &[u64]) -> IBig {
    let bytes: Vec<u8> = digits
        .iter()
        .flat_map(|digit| digit.to_le_bytes())
        .collect();
    UBig::from_le_bytes(&bytes).into()
}

/// Adds each of some `entries` of `width` digits, times `factor`, to the next sum of `stride` digits.
pub(super) fn add_run(
    sums: &mut [u64],
    stride: usize,
    (entries, width): (&[u64], usize),
    factor: &[u64],
) {
    match (width, factor.len()) {
        (1, 1) => add_short_run::<1, 1>(sums, stride, entries, factor),
        (2, 1) => add_short_run::<2, 1>(sums, stride, entries, factor),
        (3, 1) => add_short_run::<3, 1>(sums, stride, entries, factor),
        (4, 1) => add_short_run::<4, 1>(sums, stride, entries, factor),
        (1, 2) => add_short_run::<1, 2>(sums, stride, entries, factor),
        (2, 2) => add_short_run::<2, 2>(sums, stride, entries, factor),
        (3, 2) => add_short_run::<3, 2>(sums, stride, entries, factor),
        (4, 2) => add_short_run::<4, 2>(sums, stride, entries, factor),
        _ => {
            for (sum, entry) in sums
                .chunks_exact_mut(stride)
                .zip(entries.chunks_exact(width))
            {
                add_product(sum, entry, factor);
            }
        }
    }
}

/// Constant lengths let the compiler unroll each product, and keep the factor in registers.
#[inline(never)]
fn add_short_run<const WIDTH: usize, const FACTOR: usize>(
    sums: &mut [u64],
    stride: usize,
    entries: &[u64],
    factor: &[u64],
) {
    let factor: [u64; FACTOR] = std::array::from_fn(|digit| factor[digit]);
    assert!(stride > WIDTH + FACTOR);
    for (sum, entry) in sums
        .chunks_exact_mut(stride)
        .zip(entries.as_chunks::<WIDTH>().0)
    {
        add_product(sum, entry, &factor);
    }
}

/// Adds `a` times `b` to `sum`, which is longer than both together and has room for the result.
#[inline(always)]
pub(super) fn add_product(sum: &mut [u64], a: &[u64], b: &[u64]) {
    let (product, above) = sum.split_at_mut(a.len() + b.len());
    let mut overflow = false;
    for (shift, &word) in b.iter().enumerate() {
        let mut carry = 0;
        for (place, &digit) in product[shift..].iter_mut().zip(a) {
            (*place, carry) = digit.carrying_mul_add(word, *place, carry);
        }
        let top = &mut product[shift + a.len()];
        (*top, overflow) = top.carrying_add(carry, overflow);
    }
    if overflow {
        carry_into(above);
    }
}

/// The top digit of a product is seldom near its limit, so this is rare.
#[cold]
fn carry_into(digits: &mut [u64]) {
    for digit in digits {
        *digit = digit.wrapping_add(1);
        if *digit != 0 {
            break;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn digits(len: usize) -> impl Strategy<Value = Vec<u64>> {
        vec(prop_oneof![Just(u64::MAX), Just(0), any::<u64>()], len)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_run_adds_the_products_of_big_integers(
            (sum, entry, factor) in (1..6usize, 1..4usize).prop_flat_map(|(a, b)| (digits(a + b + 1), digits(a), digits(b)))
        ) {
            let expected = number_of(&sum) + number_of(&entry) * number_of(&factor);
            let stride = sum.len() + 1;
            let mut sums = [sum, vec![0]].concat().repeat(2);
            add_run(&mut sums, stride, (&entry.repeat(2), entry.len()), &factor);
            prop_assert_eq!([number_of(&sums[..stride]), number_of(&sums[stride..])], [expected.clone(), expected.clone()]);
            prop_assert_eq!(number_of(&digits_of(&expected).collect::<Vec<_>>()), expected);
        }
    }
}
