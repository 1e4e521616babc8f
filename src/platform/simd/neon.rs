//! The kernels for NEON, which every 64-bit ARM phone, Mac and server has.

#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::cast;

use super::paired::Half;

/// Defines methods whose bodies use intrinsics that work on registers alone. Each argument is first read as the type
/// of lane that is named.
macro_rules! kernels {
    ($(fn $name:ident($a:ident: $first:ty $(, $b:ident: $second:ty as $given:ty)?) -> $out:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name(self $(, $b: $given)?) -> $out {
            let $a: $first = cast(self);
            $(let $b: $second = cast($b);)?
            // SAFETY: this file is compiled only for targets that have NEON, and no intrinsic takes a pointer.
            cast(unsafe { $body })
        }
    )*};
}

type U8 = uint8x16_t;
type I8 = int8x16_t;
type I16 = int16x8_t;
type I32 = int32x4_t;

impl Half for U8 {
    #[inline(always)]
    fn splat_i16(value: i16) -> Self {
        cast([value; 8])
    }

    #[inline(always)]
    fn splat_i32(value: i32) -> Self {
        cast([value; 4])
    }

    kernels! {
        fn and(a: U8, b: U8 as Self) -> Self { vandq_u8(a, b) }

        fn add_u8(a: U8, b: U8 as Self) -> Self { vaddq_u8(a, b) }
        fn min_u8(a: U8, b: U8 as Self) -> Self { vminq_u8(a, b) }
        fn max_u8(a: U8, b: U8 as Self) -> Self { vmaxq_u8(a, b) }
        fn lookup_u8(table: U8, indices: U8 as Self) -> Self { vqtbl1q_u8(table, indices) }
        fn greatest_u8(a: U8) -> u8 { vmaxvq_u8(a) }
        fn greater_i8(a: I8, b: I8 as Self) -> u32 {
            // No instruction gathers a bit from each lane, so each lane keeps its own bit and they are summed.
            let bits = vandq_u8(vcgtq_s8(a, b), cast([[1_u8, 2, 4, 8, 16, 32, 64, 128]; 2]));
            u32::from(vaddvq_u16(cast(vzip1q_u8(bits, vextq_u8::<8>(bits, bits)))))
        }

        fn add_i16(a: I16, b: I16 as Self) -> Self { vaddq_s16(a, b) }
        fn sub_i16(a: I16, b: I16 as Self) -> Self { vsubq_s16(a, b) }
        fn mul_i16(a: I16, b: I16 as Self) -> Self { vmulq_s16(a, b) }
        fn saturating_add_i16(a: I16, b: I16 as Self) -> Self { vqaddq_s16(a, b) }
        fn min_i16(a: I16, b: I16 as Self) -> Self { vminq_s16(a, b) }
        fn max_i16(a: I16, b: I16 as Self) -> Self { vmaxq_s16(a, b) }
        fn shift_right_i16(a: I16, bits: i32 as i32) -> Self { vshlq_s16(a, vdupq_n_s16(-bits as i16)) }
        fn scale_i16(a: I16, b: I16 as Self) -> Self { vqrdmulhq_s16(a, b) }
        fn dot_i16(a: I16, b: I16 as Self) -> Self {
            vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b))
        }
        fn narrow_i16(a: I16, b: I16 as Self) -> Self { vqmovun_high_s16(vqmovun_s16(a), b) }

        fn add_i32(a: I32, b: I32 as Self) -> Self { vaddq_s32(a, b) }
        fn shift_right_i32(a: I32, bits: i32 as i32) -> Self { vshlq_s32(a, vdupq_n_s32(-bits)) }
        fn shift_right_u32(a: uint32x4_t, bits: i32 as i32) -> Self { vshlq_u32(a, vdupq_n_s32(-bits)) }
        fn narrow_i32(a: I32, b: I32 as Self) -> Self { vqmovn_high_s32(vqmovn_s32(a), b) }
        fn sum_i32(a: I32) -> i32 { vaddvq_s32(a) }
    }
}
