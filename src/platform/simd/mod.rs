//! One interface to vectors, with forms for AVX2, AVX-512, NEON and WebAssembly, and a portable twin. All give the
//! same bits.
//!
//! Hot code is generic over a [`Simd`] token. Holding a token proves that the processor runs its
//! instructions, so all unsafe code stays in `platform/`.

mod isa;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
mod paired;
mod portable;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use bytemuck::{Pod, cast};
pub use isa::Isa;
pub(crate) use isa::dispatch;
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
pub use paired::Paired;
pub use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub use x86::{Avx2, Avx512};

/// Sixteen 16-bit lanes, aligned so that a load never straddles two cache lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub struct Lanes(pub [i16; 16]);

/// A wide vector in memory: one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [Lanes; 2]);

/// Defines wide operations as a narrow one on each half.
macro_rules! on_halves {
    ($($wide:ident = $narrow:ident;)*) => {$(
        #[inline(always)]
        fn $wide(self, a: Self::Wide, b: Self::Wide) -> Self::Wide {
            let ([a_low, a_high], [b_low, b_high]) = (self.halves(a), self.halves(b));
            self.load_wide([self.$narrow(a_low, b_low), self.$narrow(a_high, b_high)])
        }
    )*};
}

/// Operations on a vector of two 128-bit halves. Additions wrap unless their name says otherwise.
#[allow(missing_docs, reason = "a lane-wise operation is named for what it does and for its lane type")]
pub trait Simd: Copy + Send + Sync + 'static {
    type Vector: Pod;
    /// Two vectors side by side, for the network. AVX-512 holds them in one register.
    type Wide: Pod;
    /// Whether [`Self::wide_add_dot_i8`] is quick.
    const MULTIPLIES_BYTES: bool = false;
    /// Whether a dozen wide sums fit in the registers, with room to work.
    const HAS_MANY_REGISTERS: bool = false;

    /// Runs `body` compiled for this instruction set. That reaches only what is inlined into it, so a
    /// recursive function calls this again at each entry.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    /// Starts to fetch a value that will be read soon.
    fn prefetch<T>(self, value: &T);

    /// Any 32 bytes as a vector.
    #[inline(always)]
    fn load<T: Pod>(self, value: T) -> Self::Vector {
        cast(value)
    }

    /// A vector as any 32 bytes.
    #[inline(always)]
    fn store<T: Pod>(self, vector: Self::Vector) -> T {
        cast(vector)
    }

    /// The same 16 bytes in both halves.
    fn twice(self, half: &[u8; 16]) -> Self::Vector;
    fn splat_i16(self, value: i16) -> Self::Vector;
    fn splat_i32(self, value: i32) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn add_u8(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min_u8(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max_u8(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Each index, which must be below 16, picks a byte from its own half of `table`.
    fn lookup_u8(self, table: Self::Vector, indices: Self::Vector) -> Self::Vector;
    /// One bit for each lane in which `a > b`.
    fn greater_i8(self, a: Self::Vector, b: Self::Vector) -> u32;
    /// The greatest byte of each vector.
    fn greatest_u8(self, a: Self::Vector, b: Self::Vector) -> [u8; 2];

    fn add_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn saturating_add_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn shift_right_i16<const BITS: i32>(self, a: Self::Vector) -> Self::Vector;
    /// Each product less its low 15 bits, rounded. No lane of `b` may be the least number.
    fn scale_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Sums of neighbouring products, as 32-bit lanes.
    fn dot_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Lanes saturated to unsigned bytes. Each half holds those of `a`'s half, then those of `b`'s.
    fn narrow_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn add_i32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn shift_right_i32<const BITS: i32>(self, a: Self::Vector) -> Self::Vector;
    /// Shifts the lanes of the high half, filling them with zeros. The low half stays as it is.
    fn shift_right_high_u32<const BITS: i32>(self, a: Self::Vector) -> Self::Vector;
    /// Lanes saturated to 16 bits, ordered as in [`Self::narrow_i16`].
    fn narrow_i32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sum_i32(self, a: Self::Vector) -> i32;

    /// Any 64 bytes as a wide vector.
    #[inline(always)]
    fn load_wide<T: Pod>(self, value: T) -> Self::Wide {
        cast(value)
    }

    /// A wide vector as any 64 bytes.
    #[inline(always)]
    fn store_wide<T: Pod>(self, wide: Self::Wide) -> T {
        cast(wide)
    }

    #[inline(always)]
    fn halves(self, wide: Self::Wide) -> [Self::Vector; 2] {
        cast(wide)
    }

    #[inline(always)]
    fn wide_splat_i32(self, value: i32) -> Self::Wide {
        self.load_wide([self.splat_i32(value); 2])
    }

    on_halves! {
        wide_min_u8 = min_u8;
        wide_add_i16 = add_i16;
        wide_sub_i16 = sub_i16;
        wide_saturating_add_i16 = saturating_add_i16;
        wide_min_i16 = min_i16;
        wide_max_i16 = max_i16;
        wide_scale_i16 = scale_i16;
        wide_narrow_i16 = narrow_i16;
        wide_add_i32 = add_i32;
    }

    #[inline(always)]
    fn wide_shift_right_i16<const BITS: i32>(self, a: Self::Wide) -> Self::Wide {
        let [low, high] = self.halves(a);
        self.load_wide([self.shift_right_i16::<BITS>(low), self.shift_right_i16::<BITS>(high)])
    }

    /// `sums` plus the [`Self::dot_i16`] of `a` and `b`.
    #[inline(always)]
    fn wide_add_dot_i16(self, sums: Self::Wide, a: Self::Wide, b: Self::Wide) -> Self::Wide {
        let (sums, a, b) = (self.halves(sums), self.halves(a), self.halves(b));
        let low = self.add_i32(sums[0], self.dot_i16(a[0], b[0]));
        self.load_wide([low, self.add_i32(sums[1], self.dot_i16(a[1], b[1]))])
    }

    /// Adds to each of sixteen sums the products of four bytes of `a`, which are not negative, with those of `b`.
    /// The sums start as zeros, and have a form that only [`Self::byte_sums`] can read.
    fn wide_add_dot_i8(self, sums: Self::Wide, a: Self::Wide, b: Self::Wide) -> Self::Wide {
        let (mut sums, a, b): ([i32; 16], [i8; 64], [i8; 64]) = (cast(sums), cast(a), cast(b));
        (0..64).for_each(|byte| sums[byte / 4] += i32::from(a[byte]) * i32::from(b[byte]));
        cast(sums)
    }

    /// The low 16 bits of each of those sums.
    fn byte_sums(self, sums: Self::Wide) -> Self::Vector {
        cast(cast::<_, [i32; 16]>(sums).map(|sum| sum as i16))
    }
}

#[cfg(test)]
mod tests;
