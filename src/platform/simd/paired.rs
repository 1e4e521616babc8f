//! What NEON and WebAssembly share: their registers have 128 bits, so a vector is a pair of them.

use bytemuck::Pod;

use super::Simd;

/// The operations of [`Simd`] on one half of a vector, where their meanings are given.
pub trait Half: Pod + Send + Sync {
    fn splat_i16(value: i16) -> Self;
    fn splat_i32(value: i32) -> Self;
    fn and(self, b: Self) -> Self;

    fn add_u8(self, b: Self) -> Self;
    fn min_u8(self, b: Self) -> Self;
    fn max_u8(self, b: Self) -> Self;
    fn lookup_u8(self, indices: Self) -> Self;
    fn greater_i8(self, b: Self) -> u32;
    fn greatest_u8(self) -> u8;

    fn add_i16(self, b: Self) -> Self;
    fn sub_i16(self, b: Self) -> Self;
    fn mul_i16(self, b: Self) -> Self;
    fn saturating_add_i16(self, b: Self) -> Self;
    fn min_i16(self, b: Self) -> Self;
    fn max_i16(self, b: Self) -> Self;
    fn shift_right_i16(self, bits: i32) -> Self;
    fn scale_i16(self, b: Self) -> Self;
    fn dot_i16(self, b: Self) -> Self;
    fn narrow_i16(self, b: Self) -> Self;

    fn add_i32(self, b: Self) -> Self;
    fn shift_right_i32(self, bits: i32) -> Self;
    fn shift_right_u32(self, bits: i32) -> Self;
    fn narrow_i32(self, b: Self) -> Self;
    fn sum_i32(self) -> i32;
}

#[cfg(target_arch = "aarch64")]
type Register = std::arch::aarch64::uint8x16_t;
#[cfg(target_arch = "wasm32")]
type Register = std::arch::wasm32::v128;

/// The token of NEON or of WebAssembly's simd128. It needs no proof, since the whole program is compiled for the set.
#[derive(Clone, Copy, Debug)]
pub struct Paired;

impl Paired {
    pub(super) const NAME: &str = if cfg!(target_arch = "aarch64") { "neon" } else { "simd128" };
}

type V = [Register; 2];

macro_rules! on_each_half {
    ($($name:ident)*) => {$(
        #[inline(always)]
        fn $name(self, a: V, b: V) -> V {
            [a[0].$name(b[0]), a[1].$name(b[1])]
        }
    )*};
}

impl Simd for Paired {
    type Vector = V;
    type Wide = [V; 2];

    #[inline]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    /// WebAssembly has no such instruction, and stable Rust does not offer ARM's.
    #[inline(always)]
    fn prefetch<T>(self, _: &T) {}

    on_each_half! {
        and add_u8 min_u8 max_u8 lookup_u8
        add_i16 sub_i16 mul_i16 saturating_add_i16 min_i16 max_i16 scale_i16 dot_i16 narrow_i16
        add_i32 narrow_i32
    }

    #[inline(always)]
    fn twice(self, half: &[u8; 16]) -> V {
        [bytemuck::cast(*half); 2]
    }

    #[inline(always)]
    fn splat_i16(self, value: i16) -> V {
        [Register::splat_i16(value); 2]
    }

    #[inline(always)]
    fn splat_i32(self, value: i32) -> V {
        [Register::splat_i32(value); 2]
    }

    #[inline(always)]
    fn greater_i8(self, a: V, b: V) -> u32 {
        a[0].greater_i8(b[0]) | a[1].greater_i8(b[1]) << 16
    }

    #[inline(always)]
    fn greatest_u8(self, a: V, b: V) -> [u8; 2] {
        [a[0].max_u8(a[1]).greatest_u8(), b[0].max_u8(b[1]).greatest_u8()]
    }

    #[inline(always)]
    fn shift_right_i16<const BITS: i32>(self, a: V) -> V {
        [a[0].shift_right_i16(BITS), a[1].shift_right_i16(BITS)]
    }

    #[inline(always)]
    fn shift_right_i32<const BITS: i32>(self, a: V) -> V {
        [a[0].shift_right_i32(BITS), a[1].shift_right_i32(BITS)]
    }

    #[inline(always)]
    fn shift_right_high_u32<const BITS: i32>(self, a: V) -> V {
        [a[0], a[1].shift_right_u32(BITS)]
    }

    #[inline(always)]
    fn sum_i32(self, a: V) -> i32 {
        a[0].add_i32(a[1]).sum_i32()
    }
}
