//! The kernels for AVX2 and AVX-512. They differ only in the wide operations.

#![allow(unsafe_code)]

use std::arch::asm;
use std::arch::x86_64::*;

use super::Simd;

type V = __m256i;
type W = __m512i;

/// Proof that the processor has AVX2, and the scalar extensions that every such processor has.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

/// Proof that the processor has all that [`Avx2`] proves, and AVX-512 with its dot products (VNNI).
#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

/// Defines the two halves of a token's promise from one list: the check, and the code that relies on it.
macro_rules! features {
    ($token:ident: $($feature:tt),*) => {
        impl $token {
            /// The only way to make the token.
            pub fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&*).then_some(Self(()))
            }

            #[inline(always)]
            fn with_features<R>(self, body: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])*
                #[inline]
                fn run<R>(body: impl FnOnce() -> R) -> R {
                    body()
                }
                // SAFETY: `detect` checked each of these features before it made the token.
                unsafe { run(body) }
            }
        }
    };
}

features!(Avx2: "avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt");
features!(Avx512: "avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt", "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vnni");

/// Defines methods whose bodies use intrinsics that work on registers alone.
macro_rules! kernels {
    ($(fn $name:ident $(<const $bits:ident>)? ($($arg:ident: $type:ty),*) -> $out:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name $(<const $bits: i32>)? (self, $($arg: $type),*) -> $out {
            // SAFETY: the token proves that the processor has these intrinsics, and none takes a pointer.
            unsafe { $body }
        }
    )*};
}

/// All that the two sets have in common.
macro_rules! narrow_kernels {
    () => {
        type Vector = V;
        const MULTIPLIES_BYTES: bool = true;

        #[inline(always)]
        fn enter<R>(self, body: impl FnOnce() -> R) -> R {
            self.with_features(body)
        }

        #[inline(always)]
        fn prefetch<T>(self, value: &T) {
            // SAFETY: a prefetch is only a hint, and the address comes from a live reference.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
        }

        kernels! {
            fn twice(half: &[u8; 16]) -> V { _mm256_broadcastsi128_si256(bytemuck::cast(*half)) }
            fn splat_i16(value: i16) -> V { _mm256_set1_epi16(value) }
            fn splat_i32(value: i32) -> V { _mm256_set1_epi32(value) }
            fn and(a: V, b: V) -> V { _mm256_and_si256(a, b) }

            fn add_u8(a: V, b: V) -> V { _mm256_add_epi8(a, b) }
            fn min_u8(a: V, b: V) -> V { _mm256_min_epu8(a, b) }
            fn max_u8(a: V, b: V) -> V { _mm256_max_epu8(a, b) }
            fn lookup_u8(table: V, indices: V) -> V { _mm256_shuffle_epi8(table, indices) }
            fn greater_i8(a: V, b: V) -> u32 { _mm256_movemask_epi8(_mm256_cmpgt_epi8(a, b)) as u32 }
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
            fn mul_i16(a: V, b: V) -> V { _mm256_mullo_epi16(a, b) }
            fn saturating_add_i16(a: V, b: V) -> V { _mm256_adds_epi16(a, b) }
            fn min_i16(a: V, b: V) -> V { _mm256_min_epi16(a, b) }
            fn max_i16(a: V, b: V) -> V { _mm256_max_epi16(a, b) }
            fn shift_right_i16<const BITS>(a: V) -> V { _mm256_srai_epi16::<BITS>(a) }
            fn scale_i16(a: V, b: V) -> V { _mm256_mulhrs_epi16(a, b) }
            fn dot_i16(a: V, b: V) -> V { _mm256_madd_epi16(a, b) }
            fn narrow_i16(a: V, b: V) -> V { _mm256_packus_epi16(a, b) }

            fn add_i32(a: V, b: V) -> V { _mm256_add_epi32(a, b) }
            fn shift_right_i32<const BITS>(a: V) -> V { _mm256_srai_epi32::<BITS>(a) }
            fn shift_right_high_u32<const BITS>(a: V) -> V {
                _mm256_srlv_epi32(a, _mm256_setr_epi32(0, 0, 0, 0, BITS, BITS, BITS, BITS))
            }
            fn narrow_i32(a: V, b: V) -> V { _mm256_packs_epi32(a, b) }
            fn sum_i32(a: V) -> i32 {
                let v = _mm_add_epi32(_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a));
                let v = _mm_add_epi32(v, _mm_shuffle_epi32::<0b1110>(v));
                _mm_cvtsi128_si32(_mm_add_epi32(v, _mm_shuffle_epi32::<1>(v)))
            }
        }
    };
}

impl Simd for Avx2 {
    type Wide = [V; 2];

    narrow_kernels!();

    // Each sum of bytes is kept as two of 16 bits.
    kernels! {
        fn wide_add_dot_i8(sums: [V; 2], a: [V; 2], b: [V; 2]) -> [V; 2] {
            let (low, high) = (_mm256_maddubs_epi16(a[0], b[0]), _mm256_maddubs_epi16(a[1], b[1]));
            [_mm256_add_epi16(sums[0], low), _mm256_add_epi16(sums[1], high)]
        }
        fn byte_sums(sums: [V; 2]) -> V { _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_hadd_epi16(sums[0], sums[1])) }
    }
}

impl Simd for Avx512 {
    type Wide = W;
    const HAS_MANY_REGISTERS: bool = true;

    narrow_kernels!();

    kernels! {
        fn wide_splat_i32(value: i32) -> W { _mm512_set1_epi32(value) }
        fn wide_min_u8(a: W, b: W) -> W { _mm512_min_epu8(a, b) }
        fn wide_add_i16(a: W, b: W) -> W { _mm512_add_epi16(a, b) }
        fn wide_sub_i16(a: W, b: W) -> W { _mm512_sub_epi16(a, b) }
        fn wide_saturating_add_i16(a: W, b: W) -> W { _mm512_adds_epi16(a, b) }
        fn wide_min_i16(a: W, b: W) -> W { _mm512_min_epi16(a, b) }
        fn wide_max_i16(a: W, b: W) -> W { _mm512_max_epi16(a, b) }
        fn wide_scale_i16(a: W, b: W) -> W { _mm512_mulhrs_epi16(a, b) }
        fn wide_narrow_i16(a: W, b: W) -> W { _mm512_packus_epi16(a, b) }
        fn wide_add_i32(a: W, b: W) -> W { _mm512_add_epi32(a, b) }
        fn wide_shift_right_i16<const BITS>(a: W) -> W { _mm512_sra_epi16(a, _mm_cvtsi32_si128(BITS)) }
        fn wide_add_dot_i16(sums: W, a: W, b: W) -> W { add_dot_i16(sums, a, b) }
        fn wide_add_dot_i8(sums: W, a: W, b: W) -> W { _mm512_dpbusd_epi32(sums, a, b) }
        fn byte_sums(sums: W) -> V { _mm512_cvtepi32_epi16(sums) }
    }
}

/// `_mm512_dpwssd_epi32`, which the compiler would split into two instructions.
#[target_feature(enable = "avx512f,avx512vnni")]
#[inline]
fn add_dot_i16(mut sums: W, a: W, b: W) -> W {
    // SAFETY: the function has the instruction's features, and that touches only these three registers.
    unsafe {
        asm!(
            "vpdpwssd {}, {}, {}",
            inout(zmm_reg) sums,
            in(zmm_reg) a,
            in(zmm_reg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}
