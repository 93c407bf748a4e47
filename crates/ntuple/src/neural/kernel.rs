//! The product of a layer's weights and its inputs, in portable code, AVX2 and AVX-512.
//!
//! All work in integers that wrap around, so they give the same results, bit for bit.

#![allow(unsafe_code)]

/// The outputs of a layer.
pub(super) const UNITS: usize = 32;
/// The boards that share each load of a layer's weights.
pub(super) const GROUP: usize = 4;

/// The weights of two neighbouring inputs for each unit, as the multiply-add instructions take them.
pub(super) type Pairs = [[i16; 2]; UNITS];
pub(super) type Sums = [i32; UNITS];

/// One set of instructions.
pub(super) trait Kernel: Copy + Send + Sync {
    /// Runs `work` in a function that is compiled for these instructions.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// For each board, `biases` plus the product of its `N` pairs of inputs and `weights`.
    fn multiply<const N: usize>(
        self,
        inputs: &[[[i16; 2]; N]; GROUP],
        weights: &[Pairs; N],
        biases: &Sums,
    ) -> [Sums; GROUP];
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Portable;

impl Kernel for Portable {
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn multiply<const N: usize>(
        self,
        inputs: &[[[i16; 2]; N]; GROUP],
        weights: &[Pairs; N],
        biases: &Sums,
    ) -> [Sums; GROUP] {
        inputs.each_ref().map(|inputs| {
            let mut sums = *biases;
            for (pair, weights) in inputs.iter().zip(weights) {
                for (sum, weights) in sums.iter_mut().zip(weights) {
                    let product = |half: usize| i32::from(pair[half]) * i32::from(weights[half]);
                    *sum = sum.wrapping_add(product(0)).wrapping_add(product(1));
                }
            }
            sums
        })
    }
}

/// Defines a kernel whose value proves that the CPU has `$features`. A layer's units fill `$count`
/// vectors, and `$boards` boards at a time fit in the registers.
#[cfg(target_arch = "x86_64")]
macro_rules! vector_kernel {
    ($name:ident, $features:literal, [$vector:ty; $count:literal], $boards:literal, $splat:ident, $madd:ident, $add:ident) => {
        #[derive(Clone, Copy, Debug)]
        pub(super) struct $name(());

        impl $name {
            #[inline(always)]
            pub(super) fn new(simd: oddsmith_engine::Simd) -> Option<Self> {
                (simd.has(oddsmith_engine::SimdLevel::$name)).then_some(Self(()))
            }
        }

        impl Kernel for $name {
            #[inline(always)]
            fn run<R>(self, work: impl FnOnce() -> R) -> R {
                #[target_feature(enable = $features)]
                fn run<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: `self` proves the features.
                unsafe { run(work) }
            }

            #[inline(always)]
            fn multiply<const N: usize>(
                self,
                inputs: &[[[i16; 2]; N]; GROUP],
                weights: &[Pairs; N],
                biases: &Sums,
            ) -> [Sums; GROUP] {
                use std::arch::x86_64::*;

                use bytemuck::cast;

                let mut sums = [cast::<Sums, [$vector; $count]>(*biases); GROUP];
                // Were the loop unrolled, the sums of two parts would compete for the registers.
                let parts = std::hint::black_box(sums.as_chunks_mut::<$boards>().0);
                for (part, inputs) in parts.iter_mut().zip(inputs.as_chunks::<$boards>().0) {
                    let mut sums = *part;
                    for pair in 0..N {
                        let weights: [$vector; $count] = cast(weights[pair]);
                        for (sums, inputs) in sums.iter_mut().zip(inputs) {
                            for (sum, weights) in sums.iter_mut().zip(weights) {
                                // SAFETY: `self` proves the features.
                                *sum = unsafe {
                                    $add(*sum, $madd($splat(cast(inputs[pair])), weights))
                                };
                            }
                        }
                    }
                    *part = sums;
                }
                cast(sums)
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
vector_kernel!(
    Avx2,
    "avx2,bmi1,bmi2,lzcnt,popcnt",
    [__m256i; 4],
    2,
    _mm256_set1_epi32,
    _mm256_madd_epi16,
    _mm256_add_epi32
);
#[cfg(target_arch = "x86_64")]
vector_kernel!(
    Avx512,
    "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl",
    [__m512i; 2],
    4,
    _mm512_set1_epi32,
    _mm512_madd_epi16,
    _mm512_add_epi32
);

/// Evaluates `$work` with the best [`Kernel`] of a `Simd` level, in a function compiled for it.
macro_rules! with_kernel {
    ($simd:expr, |$kernel:ident| $work:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($kernel) = $crate::neural::kernel::Avx512::new($simd) {
                break 'chosen with_kernel!(@run $kernel, $work);
            } else if let Some($kernel) = $crate::neural::kernel::Avx2::new($simd) {
                break 'chosen with_kernel!(@run $kernel, $work);
            }
            let ($kernel, _) = ($crate::neural::kernel::Portable, $simd);
            break 'chosen with_kernel!(@run $kernel, $work);
        }
    };
    (@run $kernel:ident, $work:expr) => {
        $crate::neural::kernel::Kernel::run(
            $kernel,
            #[inline(always)]
            || $work,
        )
    };
}
pub(super) use with_kernel;
