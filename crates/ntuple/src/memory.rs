//! Large zeroed arrays, on huge pages where the system has them.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::{fmt, slice};

use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// The network needs more memory than the system has to give.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the network is too large for memory: it needs {} MiB", .bytes.div_ceil(1 << 20))]
pub struct MemoryError {
    bytes: u64,
}

impl MemoryError {
    /// Refuses `bytes` if the system is known to have fewer. It would grant them all the same, and
    /// kill the process once they are used.
    pub(crate) fn check(bytes: u64) -> Result<(), Self> {
        match available_bytes() {
            Some(available) if bytes > available => Err(Self { bytes }),
            _ => Ok(()),
        }
    }
}

/// What Linux reports as available, or the limit of the control group if that is less.
fn available_bytes() -> Option<u64> {
    let read = |path| std::fs::read_to_string(path).ok();
    let report = read("/proc/meminfo")?;
    let (_, rest) = report.split_once("MemAvailable:")?;
    let kibibytes: u64 = rest.split_whitespace().next()?.parse().ok()?;
    let group = read("/sys/fs/cgroup/memory.max").and_then(|limit| limit.trim().parse().ok());
    Some((kibibytes << 10).min(group.unwrap_or(u64::MAX)))
}

/// A float that threads share without locks. Two updates at once may lose one.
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

/// # Safety
///
/// Every bit pattern is a value of the type, which needs no drop and at most a page's alignment.
pub(crate) unsafe trait Plain {}
// SAFETY: an integer.
unsafe impl Plain for i16 {}
// SAFETY: laid out as an integer.
unsafe impl Plain for SharedFloat {}
// SAFETY: an array has no padding and no invariant of its own.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

/// An array of fixed length whose pages cost nothing until they are touched.
pub(crate) struct Table<T> {
    map: MmapMut,
    /// The bytes before the first element, which bring it to the edge of a huge page.
    skipped: usize,
    len: usize,
    elements: PhantomData<T>,
}

impl<T: Plain> Table<T> {
    pub(crate) fn zeroed(len: usize) -> Result<Self, MemoryError> {
        let table = Self::zeroed_on_small_pages(len)?;
        // Small pages are only slower.
        #[cfg(target_os = "linux")]
        let _ = table.map.advise(memmap2::Advice::HugePage);
        Ok(table)
    }

    /// For a table that is needed at once: a virtual machine is often slow to find huge pages.
    pub(crate) fn zeroed_on_small_pages(len: usize) -> Result<Self, MemoryError> {
        let bytes = (len as u64).saturating_mul(size_of::<T>() as u64);
        MemoryError::check(bytes)?;
        let map = isize::try_from(bytes)
            .ok()
            .and_then(|bytes| (bytes as usize).checked_next_multiple_of(HUGE_PAGE))
            .and_then(|bytes| MmapMut::map_anon(bytes + HUGE_PAGE).ok())
            .ok_or(MemoryError { bytes })?;
        Ok(Self {
            skipped: map.as_ptr().addr().wrapping_neg() % HUGE_PAGE,
            map,
            len,
            elements: PhantomData,
        })
    }
}

impl<T: Plain> Deref for Table<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the private map holds `len` aligned elements after `skipped` bytes, and any bytes
        // are a valid `T`.
        unsafe { slice::from_raw_parts(self.map.as_ptr().add(self.skipped).cast(), self.len) }
    }
}

impl<T: Plain> DerefMut for Table<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        let start = self.map[self.skipped..].as_mut_ptr();
        // SAFETY: as in `deref`, and the borrow of `self` is exclusive.
        unsafe { slice::from_raw_parts_mut(start.cast(), self.len) }
    }
}

impl<T> fmt::Debug for Table<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({} entries)", self.len)
    }
}
