//! Large zeroed arrays, on huge pages where the system has them.

#![allow(unsafe_code)]

mod available;

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bytemuck::Zeroable;
use oddsmith_base::{Classify, ErrorKind};

/// Tables begin at a multiple of this many bytes, and so at the edge of a cache line and of a page.
const ALIGNMENT: usize = 1 << 16;

/// The network needs more memory than the system has to give.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the network is too large for memory: it needs {} MiB", .bytes.div_ceil(1 << 20))]
pub struct MemoryError {
    bytes: u64,
}

impl Classify for MemoryError {
    fn kind(&self) -> ErrorKind {
        ErrorKind::OverLimit
    }
}

impl MemoryError {
    /// Refuses `bytes` if the system is known to have fewer. It would grant them all the same, and
    /// kill the process once they are used.
    pub(crate) fn check(bytes: u64) -> Result<(), Self> {
        match available::bytes() {
            Some(available) if bytes > available => Err(Self { bytes }),
            _ => Ok(()),
        }
    }
}

/// A weight for Hogwild updates: threads read and write it without locks. Of two updates at the
/// same moment one may be lost, which training hardly notices.
#[doc(alias = "Hogwild")]
#[derive(Debug, Default)]
#[repr(transparent)]
pub(crate) struct SharedFloat(AtomicU32);

impl SharedFloat {
    #[inline(always)]
    pub(crate) fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Relaxed))
    }

    #[inline(always)]
    pub(crate) fn set(&self, value: f32) {
        self.0.store(value.to_bits(), Relaxed);
    }
}

// SAFETY: it is laid out as a `u32`, and zero bits are the float 0.
unsafe impl Zeroable for SharedFloat {}

/// An array of fixed length whose pages cost nothing until they are touched.
pub(crate) struct Table<T> {
    entries: Vec<T>,
    /// The unused entries at the front, which bring the rest to the [`ALIGNMENT`].
    skipped: usize,
}

impl<T: Zeroable> Table<T> {
    pub(crate) fn zeroed(len: usize) -> Result<Self, MemoryError> {
        let mut table = Self::zeroed_on_small_pages(len)?;
        table.prefer_huge_pages();
        Ok(table)
    }

    /// For a table that is needed at once: a virtual machine is often slow to find huge pages.
    pub(crate) fn zeroed_on_small_pages(len: usize) -> Result<Self, MemoryError> {
        let bytes = (len as u64).saturating_mul(size_of::<T>() as u64);
        MemoryError::check(bytes)?;
        let spare = ALIGNMENT / size_of::<T>();
        let mut entries = bytemuck::try_zeroed_vec::<T>(len.saturating_add(spare))
            .map_err(|()| MemoryError { bytes })?;
        let skipped = entries.as_ptr().addr().wrapping_neg() % ALIGNMENT / size_of::<T>();
        entries.truncate(skipped + len);
        Ok(Self { entries, skipped })
    }

    /// Weights are read all over the table, and huge pages save most of the address translations.
    /// Pages that are already in use are exchanged in the background, over a minute or so.
    pub(crate) fn prefer_huge_pages(&mut self) {
        #[cfg(target_os = "linux")]
        {
            let (bytes, start) = (size_of_val(&**self), self.as_mut_ptr().cast());
            // SAFETY: the range is this table's own, and the advice changes none of its contents.
            // If it is refused, the table is only slower.
            unsafe { libc::madvise(start, bytes, libc::MADV_HUGEPAGE) };
        }
    }
}

impl<T> Deref for Table<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.entries[self.skipped..]
    }
}

impl<T> DerefMut for Table<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.entries[self.skipped..]
    }
}

impl<T> fmt::Debug for Table<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({} entries)", self.len())
    }
}
