//! The AVX2 kernels.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::Simd;

/// Proof that the processor has AVX2, and the scalar extensions that every such processor has.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    /// The only way to make the token.
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

/// Defines methods whose bodies use intrinsics that work on registers alone.
macro_rules! kernels {
    ($(fn $name:ident $(<const $bits:ident>)? ($($arg:ident: $type:ty),*) -> $out:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name $(<const $bits: i32>)? (self, $($arg: $type),*) -> $out {
            // SAFETY: the token proves that the processor has AVX2, and no intrinsic here takes a pointer.
            unsafe { $body }
        }
    )*};
}

type V = __m256i;

impl Simd for Avx2 {
    type Vector = V;

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
        #[inline]
        fn with_features<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `detect` checked each of these features before it made the token.
        unsafe { with_features(body) }
    }

    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        // SAFETY: a prefetch is only a hint, and the address comes from a live reference.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
    }

    kernels! {
        fn twice(half: &[u8; 16]) -> V { _mm256_broadcastsi128_si256(bytemuck::cast(*half)) }
        fn splat_i32(value: i32) -> V { _mm256_set1_epi32(value) }
        fn and(a: V, b: V) -> V { _mm256_and_si256(a, b) }

        fn add_u8(a: V, b: V) -> V { _mm256_add_epi8(a, b) }
        fn min_u8(a: V, b: V) -> V { _mm256_min_epu8(a, b) }
        fn max_u8(a: V, b: V) -> V { _mm256_max_epu8(a, b) }
        fn lookup_u8(table: V, indices: V) -> V { _mm256_shuffle_epi8(table, indices) }
        fn greater_i8(a: V, b: V) -> u32 { _mm256_movemask_epi8(_mm256_cmpgt_epi8(a, b)) as u32 }
        fn dot_u8_i8(a: V, b: V) -> V { _mm256_maddubs_epi16(a, b) }
        fn greatest_u8(a: V, b: V) -> [u8; 2] {
            // Fold `a` into the low half and `b` into the high one, then both halves at once.
            let (low, high) = (_mm256_permute2x128_si256::<0x20>(a, b), _mm256_permute2x128_si256::<0x31>(a, b));
            let v = _mm256_max_epu8(low, high);
            let v = _mm256_max_epu8(v, _mm256_bsrli_epi128::<8>(v));
            let v = _mm256_max_epu8(v, _mm256_bsrli_epi128::<4>(v));
            let v = _mm256_max_epu8(v, _mm256_bsrli_epi128::<2>(v));
            let v = _mm256_max_epu8(v, _mm256_bsrli_epi128::<1>(v));
            [_mm256_extract_epi8::<0>(v) as u8, _mm256_extract_epi8::<16>(v) as u8]
        }

        fn add_i16(a: V, b: V) -> V { _mm256_add_epi16(a, b) }
        fn sub_i16(a: V, b: V) -> V { _mm256_sub_epi16(a, b) }
        fn saturating_add_i16(a: V, b: V) -> V { _mm256_adds_epi16(a, b) }
        fn min_i16(a: V, b: V) -> V { _mm256_min_epi16(a, b) }
        fn max_i16(a: V, b: V) -> V { _mm256_max_epi16(a, b) }
        fn shift_right_i16<const BITS>(a: V) -> V { _mm256_srai_epi16::<BITS>(a) }
        fn dot_i16(a: V, b: V) -> V { _mm256_madd_epi16(a, b) }
        fn pair_sums_i16(a: V, b: V) -> V { _mm256_hadds_epi16(a, b) }
        fn narrow_i16(a: V, b: V) -> V { _mm256_packus_epi16(a, b) }

        fn add_i32(a: V, b: V) -> V { _mm256_add_epi32(a, b) }
        fn shift_right_i32<const BITS>(a: V) -> V { _mm256_srai_epi32::<BITS>(a) }
        fn shift_right_each_u32(a: V, counts: V) -> V { _mm256_srlv_epi32(a, counts) }
        fn narrow_i32(a: V, b: V) -> V { _mm256_packs_epi32(a, b) }
        fn sum_i32(a: V) -> i32 {
            let v = _mm_add_epi32(_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a));
            let v = _mm_add_epi32(v, _mm_shuffle_epi32::<0b1110>(v));
            _mm_cvtsi128_si32(_mm_add_epi32(v, _mm_shuffle_epi32::<1>(v)))
        }
    }
}
