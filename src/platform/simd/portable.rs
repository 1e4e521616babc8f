//! The portable kernels: plain loops that define what each operation means.

use std::array::from_fn;

use bytemuck::{Pod, cast};

use super::{Lanes, Simd};

/// The token that every processor has.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

#[inline(always)]
fn zip<T: Pod, const N: usize>(a: Lanes, b: Lanes, op: impl Fn(T, T) -> T) -> Lanes {
    let (a, b): ([T; N], [T; N]) = (cast(a), cast(b));
    cast(from_fn::<T, N, _>(|i| op(a[i], b[i])))
}

/// The four quarters of a result in the order of AVX2, which works within each half.
#[inline(always)]
fn interleave<T: Pod>(from_a: T, from_b: T) -> Lanes {
    let (a, b): ([u64; 2], [u64; 2]) = (cast(from_a), cast(from_b));
    cast([a[0], b[0], a[1], b[1]])
}

macro_rules! lane_wise {
    ($($name:ident: [$lane:ty; $count:literal] $op:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, a: Lanes, b: Lanes) -> Lanes {
            zip::<$lane, $count>(a, b, $op)
        }
    )*};
}

impl Simd for Portable {
    type Vector = Lanes;
    type Wide = [Lanes; 2];

    #[inline]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn prefetch<T>(self, _: &T) {}

    lane_wise! {
        and: [u64; 4] |a, b| a & b;
        add_u8: [u8; 32] u8::wrapping_add;
        min_u8: [u8; 32] u8::min;
        max_u8: [u8; 32] u8::max;
        add_i16: [i16; 16] i16::wrapping_add;
        sub_i16: [i16; 16] i16::wrapping_sub;
        mul_i16: [i16; 16] i16::wrapping_mul;
        saturating_add_i16: [i16; 16] i16::saturating_add;
        min_i16: [i16; 16] i16::min;
        max_i16: [i16; 16] i16::max;
        scale_i16: [i16; 16] |a, b| ((i32::from(a) * i32::from(b) + (1 << 14)) >> 15) as i16;
        add_i32: [i32; 8] i32::wrapping_add;
    }

    #[inline(always)]
    fn twice(self, half: &[u8; 16]) -> Lanes {
        cast([*half; 2])
    }

    #[inline(always)]
    fn splat_i16(self, value: i16) -> Lanes {
        Lanes([value; 16])
    }

    #[inline(always)]
    fn splat_i32(self, value: i32) -> Lanes {
        cast([value; 8])
    }

    #[inline]
    fn lookup_u8(self, table: Lanes, indices: Lanes) -> Lanes {
        let (table, indices): ([u8; 32], [u8; 32]) = (cast(table), cast(indices));
        cast(from_fn::<u8, 32, _>(|i| table[i & 16 | usize::from(indices[i] & 15)]))
    }

    #[inline]
    fn greater_i8(self, a: Lanes, b: Lanes) -> u32 {
        let (a, b): ([i8; 32], [i8; 32]) = (cast(a), cast(b));
        (0..32).fold(0, |mask, i| mask | u32::from(a[i] > b[i]) << i)
    }

    #[inline]
    fn greatest_u8(self, a: Lanes, b: Lanes) -> [u8; 2] {
        [a, b].map(|v| cast::<_, [u8; 32]>(v).into_iter().fold(0, u8::max))
    }

    #[inline(always)]
    fn shift_right_i16<const BITS: i32>(self, a: Lanes) -> Lanes {
        Lanes(a.0.map(|lane| lane >> BITS))
    }

    #[inline]
    fn dot_i16(self, a: Lanes, b: Lanes) -> Lanes {
        let product = |i: usize| i32::from(a.0[i]) * i32::from(b.0[i]);
        cast(from_fn::<i32, 8, _>(|i| product(2 * i).wrapping_add(product(2 * i + 1))))
    }

    #[inline]
    fn narrow_i16(self, a: Lanes, b: Lanes) -> Lanes {
        let narrow = |v: Lanes| v.0.map(|lane| lane.clamp(0, 255) as u8);
        interleave(narrow(a), narrow(b))
    }

    #[inline(always)]
    fn shift_right_i32<const BITS: i32>(self, a: Lanes) -> Lanes {
        cast(cast::<_, [i32; 8]>(a).map(|lane| lane >> BITS))
    }

    #[inline(always)]
    fn shift_right_high_u32<const BITS: i32>(self, a: Lanes) -> Lanes {
        let [low, high]: [[u32; 4]; 2] = cast(a);
        cast([low, high.map(|lane| lane >> BITS)])
    }

    #[inline]
    fn narrow_i32(self, a: Lanes, b: Lanes) -> Lanes {
        let narrow = |v: Lanes| cast::<_, [i32; 8]>(v).map(|lane| lane.clamp(-0x8000, 0x7fff) as i16);
        interleave(narrow(a), narrow(b))
    }

    #[inline(always)]
    fn sum_i32(self, a: Lanes) -> i32 {
        cast::<_, [i32; 8]>(a).into_iter().fold(0, i32::wrapping_add)
    }
}
