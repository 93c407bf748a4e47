//! Polynomials and power series modulo a prime, as lists of coefficients from the constant up.

use super::field::Field;

impl Field {
    /// Newton's identities. From the sums of the first, second, ... powers of some numbers `x`, it
    /// finds as many terms of the series `Π 1 / (1 - x·z)`, and the constant before them.
    /// With the sums negated, it finds `Π (1 - x·z)`.
    pub(super) fn series_from_power_sums(self, sums: &[u64], inverses: &[u64]) -> Vec<u64> {
        let mut series = vec![1];
        for inverse in &inverses[1..=sums.len()] {
            let sum = self.dot(sums.iter().zip(series.iter().rev()));
            series.push(self.times(sum, *inverse));
        }
        series
    }

    /// `Π (1 - x·z)`, from the power sums of the numbers `x`.
    pub(super) fn product_from_power_sums(self, sums: &[u64], inverses: &[u64]) -> Vec<u64> {
        let negated: Vec<u64> = sums.iter().map(|&sum| self.minus(0, sum)).collect();
        self.series_from_power_sums(&negated, inverses)
    }

    /// The first `count` power sums of the numbers `x`, from `Π (1 - x·z)`.
    pub(super) fn power_sums(self, product: &[u64], count: usize) -> Vec<u64> {
        let mut sums = Vec::with_capacity(count);
        for k in 1..=count {
            let own = self.times(product.get(k).copied().unwrap_or(0), k as u64);
            let earlier = self.dot(product[1..].iter().zip(sums.iter().rev()));
            sums.push(self.minus(0, self.plus(own, earlier)));
        }
        sums
    }

    /// Lengthens a sequence to `length` by the linear recurrence whose generating functions have this
    /// `denominator`. The constant of that is 1.
    pub(super) fn extend(self, terms: &mut Vec<u64>, denominator: &[u64], length: usize) {
        while terms.len() < length {
            let sum = self.dot(denominator[1..].iter().zip(terms.iter().rev()));
            terms.push(self.minus(0, sum));
        }
    }

    /// The inverse of `value` modulo the monic `modulus`, by the extended Euclidean algorithm, and
    /// their resultant, which is the product of `value` over the roots of `modulus`.
    /// `None` if they share a root.
    pub(super) fn invert(self, value: &[u64], modulus: &[u64]) -> Option<(Vec<u64>, u64)> {
        // Each remainder is kept beside the multiple of `value` that it is congruent to.
        let (mut upper, mut upper_multiple) = (modulus.to_vec(), Vec::new());
        let (mut lower, mut lower_multiple) = (value.to_vec(), vec![1]);
        let mut resultant = 1;
        while upper.len() > 1 {
            while lower.len() >= upper.len() || lower.last() == Some(&0) {
                let leading = lower[lower.len() - 1];
                if leading != 0 {
                    let shift = lower.len() - upper.len();
                    self.subtract(&mut lower, &upper, leading, shift);
                    self.subtract(&mut lower_multiple, &upper_multiple, leading, shift);
                }
                lower.pop();
            }
            let leading = *lower.last()?;
            let scale = self.inverse(leading);
            for coefficient in lower.iter_mut().chain(&mut lower_multiple) {
                *coefficient = self.times(*coefficient, scale);
            }
            let degrees = [upper.len() as u64 - 1, lower.len() as u64 - 1];
            resultant = self.times(resultant, self.power(leading, degrees[0]));
            if degrees[0] * degrees[1] % 2 == 1 {
                resultant = self.minus(0, resultant);
            }
            std::mem::swap(&mut upper, &mut lower);
            std::mem::swap(&mut upper_multiple, &mut lower_multiple);
        }
        Some((upper_multiple, resultant))
    }

    /// Takes `factor · z^shift · other` from `from`.
    fn subtract(self, from: &mut Vec<u64>, other: &[u64], factor: u64, shift: usize) {
        if !other.is_empty() {
            from.resize(from.len().max(other.len() + shift), 0);
        }
        for (term, &coefficient) in from.iter_mut().skip(shift).zip(other) {
            *term = self.minus(*term, self.times(coefficient, factor));
        }
    }
}
