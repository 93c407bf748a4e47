//! Rows of numbers, each at the edge of a cache line.

use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

use crate::MemoryError;
use crate::memory::Table;

/// The numbers in a row.
pub(super) const WIDTH: usize = 128;

/// A [`Table`] can only align entries that are no larger than the allocator's own alignment, so this
/// holds single numbers and hands them out in rows.
#[derive(Debug)]
pub(super) struct Rows<T>(Table<T>);

impl<T: Zeroable> Rows<T> {
    pub(super) fn zeroed(count: usize) -> Result<Self, MemoryError> {
        Table::zeroed_on_small_pages(count * WIDTH).map(Self)
    }

    pub(super) fn prefer_huge_pages(&mut self) {
        self.0.prefer_huge_pages();
    }
}

impl<T> Deref for Rows<T> {
    type Target = [[T; WIDTH]];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        self.0.as_chunks().0
    }
}

impl<T> DerefMut for Rows<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.0.as_chunks_mut().0
    }
}
