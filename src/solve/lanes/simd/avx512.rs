//! Sixteen lanes on AVX-512.

use std::arch::x86_64::*;

use super::{Kernel, LaneSet, MAX_LANES, Simd, Vector, x86_operators};

/// Proof that the CPU has the features that [`run`](Self::run) enables.
#[derive(Clone, Copy)]
pub(super) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && super::avx2::Avx2::detect().is_some();
        present.then_some(Self(()))
    }

    pub(super) fn run(self, kernel: impl Kernel) {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx2,bmi1,popcnt")]
        fn entry(simd: Avx512, kernel: impl Kernel) {
            kernel.run(simd);
        }
        // SAFETY: `detect` saw each of these features before it made `self`.
        unsafe { entry(self, kernel) }
    }

    #[inline(always)]
    fn lane_numbers(self) -> Zmm {
        self.load(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
    }
}

impl Simd for Avx512 {
    const LANES: usize = 16;
    type Vector = Zmm;

    #[inline(always)]
    fn splat(self, value: u32) -> Zmm {
        // SAFETY: `self` proves AVX-512.
        Zmm(unsafe { _mm512_set1_epi32(value.cast_signed()) })
    }

    #[inline(always)]
    fn load(self, from: &[u32; MAX_LANES]) -> Zmm {
        // SAFETY: `self` proves AVX-512, and `from` is 64 readable bytes.
        Zmm(unsafe { _mm512_loadu_si512(from.as_ptr().cast()) })
    }

    #[inline(always)]
    fn mask(self, lanes: LaneSet) -> __mmask16 {
        lanes as __mmask16
    }

    #[inline(always)]
    fn compression(self, lanes: LaneSet) -> Zmm {
        // SAFETY: `self` proves AVX-512.
        Zmm(unsafe { _mm512_maskz_compress_epi32(self.mask(lanes), self.lane_numbers().0) })
    }

    #[inline(always)]
    fn expansion(self, lanes: LaneSet) -> Zmm {
        // SAFETY: `self` proves AVX-512.
        Zmm(unsafe { _mm512_maskz_expand_epi32(self.mask(lanes), self.lane_numbers().0) })
    }
}

/// Made only by [`Avx512`], so it too proves AVX-512.
#[derive(Clone, Copy)]
pub(super) struct Zmm(__m512i);

x86_operators!(Zmm:
    BitAnd::bitand = _mm512_and_si512,
    BitOr::bitor = _mm512_or_si512,
    BitXor::bitxor = _mm512_xor_si512,
    Add::add = _mm512_add_epi32,
    Sub::sub = _mm512_sub_epi32
);

impl std::ops::Not for Zmm {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Avx512(()).splat(u32::MAX)
    }
}

impl Vector for Zmm {
    type Mask = __mmask16;

    #[inline(always)]
    fn store(self, to: &mut [u32; MAX_LANES]) {
        // SAFETY: `self` proves AVX-512, and `to` is 64 writable bytes.
        unsafe { _mm512_storeu_si512(to.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> u32 {
        // SAFETY: the register has the size of the array, a stricter alignment, and no invalid bits.
        let lanes = unsafe { &*(&raw const self.0).cast::<[u32; 16]>() };
        lanes[lane % 16]
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self(unsafe { _mm512_sllv_epi32(self.0, Avx512(()).splat(bits).0) })
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self(unsafe { _mm512_srlv_epi32(self.0, Avx512(()).splat(bits).0) })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self(unsafe { _mm512_min_epu32(self.0, other.0) })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> __mmask16 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_cmpeq_epi32_mask(self.0, other.0) }
    }

    #[inline(always)]
    fn lanes(mask: __mmask16) -> LaneSet {
        mask.into()
    }

    #[inline(always)]
    fn select(mask: __mmask16, yes: Self, no: Self) -> Self {
        // SAFETY: `yes` proves AVX-512.
        Self(unsafe { _mm512_mask_blend_epi32(mask, no.0, yes.0) })
    }

    #[inline(always)]
    fn permute(self, indices: Self) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self(unsafe { _mm512_permutexvar_epi32(indices.0, self.0) })
    }
}
