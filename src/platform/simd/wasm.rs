//! The kernels for WebAssembly's simd128, which every browser has had since 2023.

use std::arch::wasm32::*;

use super::paired::Half;

macro_rules! kernels {
    ($(fn $name:ident($a:ident $(, $b:ident: $type:ty)?) -> $out:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name(self $(, $b: $type)?) -> $out {
            let $a = self;
            $body
        }
    )*};
}

impl Half for v128 {
    #[inline(always)]
    fn splat_i16(value: i16) -> Self {
        i16x8_splat(value)
    }

    #[inline(always)]
    fn splat_i32(value: i32) -> Self {
        i32x4_splat(value)
    }

    kernels! {
        fn and(a, b: Self) -> Self { v128_and(a, b) }

        fn add_u8(a, b: Self) -> Self { u8x16_add(a, b) }
        fn min_u8(a, b: Self) -> Self { u8x16_min(a, b) }
        fn max_u8(a, b: Self) -> Self { u8x16_max(a, b) }
        fn lookup_u8(table, indices: Self) -> Self { u8x16_swizzle(table, indices) }
        fn greater_i8(a, b: Self) -> u32 { i8x16_bitmask(i8x16_gt(a, b)).into() }
        fn greatest_u8(a) -> u8 {
            let a = u8x16_max(a, u64x2_shuffle::<1, 0>(a, a));
            let a = u8x16_max(a, u64x2_shr(a, 32));
            let a = u8x16_max(a, u64x2_shr(a, 16));
            u8x16_extract_lane::<0>(u8x16_max(a, u64x2_shr(a, 8)))
        }

        fn add_i16(a, b: Self) -> Self { i16x8_add(a, b) }
        fn sub_i16(a, b: Self) -> Self { i16x8_sub(a, b) }
        fn mul_i16(a, b: Self) -> Self { i16x8_mul(a, b) }
        fn saturating_add_i16(a, b: Self) -> Self { i16x8_add_sat(a, b) }
        fn min_i16(a, b: Self) -> Self { i16x8_min(a, b) }
        fn max_i16(a, b: Self) -> Self { i16x8_max(a, b) }
        fn shift_right_i16(a, bits: i32) -> Self { i16x8_shr(a, bits as u32) }
        fn scale_i16(a, b: Self) -> Self { i16x8_q15mulr_sat(a, b) }
        fn dot_i16(a, b: Self) -> Self { i32x4_dot_i16x8(a, b) }
        fn narrow_i16(a, b: Self) -> Self { u8x16_narrow_i16x8(a, b) }

        fn add_i32(a, b: Self) -> Self { i32x4_add(a, b) }
        fn shift_right_i32(a, bits: i32) -> Self { i32x4_shr(a, bits as u32) }
        fn shift_right_u32(a, bits: i32) -> Self { u32x4_shr(a, bits as u32) }
        fn narrow_i32(a, b: Self) -> Self { i16x8_narrow_i32x4(a, b) }
        fn sum_i32(a) -> i32 {
            let a = i32x4_add(a, u64x2_shuffle::<1, 0>(a, a));
            i32x4_extract_lane::<0>(i32x4_add(a, u64x2_shr(a, 32)))
        }
    }
}
