//! Eight lanes on AVX2.

use std::arch::x86_64::*;

use super::{Kernel, LaneSet, MAX_LANES, PERMUTATIONS, Simd, Vector, x86_operators};

/// Proof that the CPU has the features that [`run`](Self::run) enables.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    pub(super) fn run(self, kernel: impl Kernel) {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn entry(simd: Avx2, kernel: impl Kernel) {
            kernel.run(simd);
        }
        // SAFETY: `detect` saw each of these features before it made `self`.
        unsafe { entry(self, kernel) }
    }

    #[inline(always)]
    fn widen(self, bytes: [u8; 8]) -> Ymm {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(bytes))) })
    }
}

impl Simd for Avx2 {
    const LANES: usize = 8;
    type Vector = Ymm;

    #[inline(always)]
    fn splat(self, value: u32) -> Ymm {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_set1_epi32(value.cast_signed()) })
    }

    #[inline(always)]
    fn load(self, from: &[u32; MAX_LANES]) -> Ymm {
        // SAFETY: `self` proves AVX2, and `from` is more than 32 readable bytes.
        Ymm(unsafe { _mm256_loadu_si256(from.as_ptr().cast()) })
    }

    #[inline(always)]
    fn mask(self, lanes: LaneSet) -> Ymm {
        let own_bit = self.widen([1, 2, 4, 8, 16, 32, 64, 128]);
        (self.splat(lanes) & own_bit).equals(own_bit)
    }

    #[inline(always)]
    fn compression(self, lanes: LaneSet) -> Ymm {
        self.widen(PERMUTATIONS[usize::from(lanes as u8)].compression)
    }

    #[inline(always)]
    fn expansion(self, lanes: LaneSet) -> Ymm {
        self.widen(PERMUTATIONS[usize::from(lanes as u8)].expansion)
    }
}

/// Made only by [`Avx2`], so it too proves AVX2.
#[derive(Clone, Copy)]
pub(super) struct Ymm(__m256i);

x86_operators!(Ymm:
    BitAnd::bitand = _mm256_and_si256,
    BitOr::bitor = _mm256_or_si256,
    BitXor::bitxor = _mm256_xor_si256,
    Add::add = _mm256_add_epi32,
    Sub::sub = _mm256_sub_epi32
);

impl std::ops::Not for Ymm {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Avx2(()).splat(u32::MAX)
    }
}

impl Vector for Ymm {
    /// All ones for yes, all zeros for no.
    type Mask = Self;

    #[inline(always)]
    fn store(self, to: &mut [u32; MAX_LANES]) {
        // SAFETY: `self` proves AVX2, and `to` is more than 32 writable bytes.
        unsafe { _mm256_storeu_si256(to.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> u32 {
        // SAFETY: the register has the size of the array, a stricter alignment, and no invalid bits.
        let lanes = unsafe { &*(&raw const self.0).cast::<[u32; 8]>() };
        lanes[lane % 8]
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_sllv_epi32(self.0, Avx2(()).splat(bits).0) })
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_srlv_epi32(self.0, Avx2(()).splat(bits).0) })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_min_epu32(self.0, other.0) })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_cmpeq_epi32(self.0, other.0) })
    }

    #[inline(always)]
    fn lanes(mask: Self) -> LaneSet {
        // SAFETY: `mask` proves AVX2.
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(mask.0)) }.cast_unsigned()
    }

    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        // SAFETY: `mask` proves AVX2.
        Self(unsafe { _mm256_blendv_epi8(no.0, yes.0, mask.0) })
    }

    #[inline(always)]
    fn permute(self, indices: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_permutevar8x32_epi32(self.0, indices.0) })
    }
}
