//! The numbers of one file.

use indexmap::IndexMap;
use num_traits::Zero;
use oddsmith_exact::parse_number;
use rustc_hash::FxBuildHasher;

use super::{FormatError, Result};
use crate::BigRational;
use crate::budget::check_total;

/// Each different text, parsed once. A large file mostly repeats a few numbers.
#[derive(Default)]
pub(super) struct Numbers {
    known: IndexMap<Box<str>, BigRational, FxBuildHasher>,
    bits: u64,
}

impl Numbers {
    /// The index of the number `text`, which stands in `line`.
    pub(super) fn index(&mut self, text: &str, line: usize, column: Option<usize>) -> Result<u32> {
        let index = match self.known.get_index_of(text) {
            Some(index) => index,
            None => {
                let value = parse_number(text).map_err(|cause| FormatError::Number {
                    line,
                    column,
                    cause,
                })?;
                self.known.insert_full(text.into(), value).0
            }
        };
        self.count(index)
    }

    /// The index of a number other than 0 that has been read before, written just so.
    #[inline]
    pub(super) fn repeat(&mut self, text: &str) -> Option<Result<u32>> {
        let (index, _, value) = self.known.get_full(text)?;
        if value.is_zero() {
            None
        } else {
            Some(self.count(index))
        }
    }

    #[inline]
    fn count(&mut self, index: usize) -> Result<u32> {
        let value = &self.known[index];
        self.bits += value.numer().bits().max(value.denom().bits());
        check_total(self.bits)?;
        Ok(index as u32)
    }

    pub(super) fn read(
        &mut self,
        text: &str,
        line: usize,
        column: Option<usize>,
    ) -> Result<BigRational> {
        self.index(text, line, column)
            .map(|index| self.value(index).clone())
    }

    pub(super) fn value(&self, index: u32) -> &BigRational {
        &self.known[index as usize]
    }

    pub(super) fn text(&self, index: u32) -> &str {
        self.known
            .get_index(index as usize)
            .map_or("", |(text, _)| text)
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &BigRational> {
        self.known.values()
    }
}
