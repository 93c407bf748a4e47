//! Arithmetic modulo a prime of 28 bits, so that 256 products can be summed in a `u64`.

/// Every residue is below `2^BITS`.
pub(super) const BITS: usize = 28;

/// How many products of residues fit in a `u64`.
pub(super) const LAZY_TERMS: usize = 1 << (64 - 2 * BITS);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Prime {
    value: u32,
    /// `2^64 / value`, for Barrett's reduction.
    reciprocal: u64,
}

impl Prime {
    pub(super) const LARGEST: Self = Self::new((1 << BITS) - 57);

    const fn new(value: u32) -> Self {
        let reciprocal = u64::MAX / value as u64;
        Self { value, reciprocal }
    }

    /// The next prime down.
    pub(super) fn previous(self) -> Self {
        let is_prime = |n: u32| (3..=n.isqrt()).step_by(2).all(|d| !n.is_multiple_of(d));
        let mut candidate = self.value - 2;
        while !is_prime(candidate) {
            candidate -= 2;
        }
        Self::new(candidate)
    }

    pub(super) fn get(self) -> u32 {
        self.value
    }

    #[inline(always)]
    pub(super) fn reduce(self, value: u64) -> u32 {
        let quotient = ((u128::from(value) * u128::from(self.reciprocal)) >> 64) as u64;
        let rest = (value - quotient * u64::from(self.value)) as u32;
        rest.min(rest.wrapping_sub(self.value))
    }

    #[inline(always)]
    pub(super) fn mul(self, a: u32, b: u32) -> u32 {
        self.reduce(u64::from(a) * u64::from(b))
    }

    #[inline(always)]
    pub(super) fn sub(self, a: u32, b: u32) -> u32 {
        let difference = a.wrapping_sub(b);
        difference.min(difference.wrapping_add(self.value))
    }

    /// `None` for zero.
    pub(super) fn inverse(self, value: u32) -> Option<u32> {
        let (mut a, mut b) = (self.value, value);
        let (mut x, mut y) = (0, 1);
        while b != 0 {
            (x, y) = (y, x - i64::from(a / b) * y);
            (a, b) = (b, a % b);
        }
        (a == 1).then(|| x.rem_euclid(self.value.into()) as u32)
    }

    /// The representative nearest to zero.
    #[inline(always)]
    pub(super) fn balanced(self, residue: u32) -> i32 {
        let wrap = if residue > self.value / 2 {
            self.value
        } else {
            0
        };
        residue as i32 - wrap as i32
    }
}
