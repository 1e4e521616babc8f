//! One interface to 256-bit vectors, with an AVX2 form and a portable twin that gives the same bits.
//!
//! Hot code is generic over a [`Simd`] token. Holding a token proves that the processor runs its
//! instructions, so all unsafe code stays in this folder.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod isa;
mod pages;
mod portable;

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;
use bytemuck::Pod;
pub use isa::Isa;
pub(crate) use isa::dispatch;
pub use pages::prefer_large_pages;
pub use portable::Portable;

/// Sixteen 16-bit lanes, aligned so that a load never straddles two cache lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub struct Lanes(pub [i16; 16]);

/// Operations on a vector of two 128-bit halves. Additions wrap unless their name says otherwise.
#[allow(missing_docs, reason = "a lane-wise operation is named for what it does and for its lane type")]
pub trait Simd: Copy + Send + Sync + 'static {
    type Vector: Pod;

    /// Runs `body` compiled for this instruction set. That reaches only what is inlined into it, so a
    /// recursive function calls this again at each entry.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    /// Starts to fetch a value that will be read soon.
    fn prefetch<T>(self, value: &T);

    /// Any 32 bytes as a vector.
    #[inline(always)]
    fn load<T: Pod>(self, value: T) -> Self::Vector {
        bytemuck::cast(value)
    }

    /// A vector as any 32 bytes.
    #[inline(always)]
    fn store<T: Pod>(self, vector: Self::Vector) -> T {
        bytemuck::cast(vector)
    }

    /// The same 16 bytes in both halves.
    fn twice(self, half: &[u8; 16]) -> Self::Vector;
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
    /// Sums of neighbouring products of unsigned `a` and signed `b`, as saturated 16-bit lanes.
    fn dot_u8_i8(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn add_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn saturating_add_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn shift_right_i16<const BITS: i32>(self, a: Self::Vector) -> Self::Vector;
    /// Sums of neighbouring products, as 32-bit lanes.
    fn dot_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Saturated sums of neighbouring lanes. Each half holds those of `a`'s half, then those of `b`'s.
    fn pair_sums_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Lanes saturated to unsigned bytes, ordered as in [`Self::pair_sums_i16`].
    fn narrow_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn add_i32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn shift_right_i32<const BITS: i32>(self, a: Self::Vector) -> Self::Vector;
    /// A logical shift of each lane by its own count, which must be below 32.
    fn shift_right_each_u32(self, a: Self::Vector, counts: Self::Vector) -> Self::Vector;
    /// Lanes saturated to 16 bits, ordered as in [`Self::pair_sums_i16`].
    fn narrow_i32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sum_i32(self, a: Self::Vector) -> i32;
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    fn every_result<S: Simd>(s: S, a: [u8; 32], b: [u8; 32]) -> (Vec<[u8; 32]>, u32, [u8; 2], i32) {
        let (half, small) = (a[..16].try_into().unwrap(), s.load(b.map(|byte| byte % 16)));
        let counts = s.load(std::array::from_fn::<u32, 8, _>(|i| u32::from(b[i] % 32)));
        let (a, b) = (s.load(a), s.load(b));
        let binary = [
            S::and,
            S::add_u8,
            S::min_u8,
            S::max_u8,
            S::dot_u8_i8,
            S::add_i16,
            S::sub_i16,
            S::saturating_add_i16,
            S::min_i16,
            S::max_i16,
            S::dot_i16,
            S::pair_sums_i16,
            S::narrow_i16,
            S::add_i32,
            S::narrow_i32,
        ];
        let others = [
            s.twice(half),
            s.splat_i32(s.sum_i32(b)),
            s.lookup_u8(a, small),
            s.shift_right_i16::<2>(a),
            s.shift_right_i32::<10>(a),
            s.shift_right_each_u32(a, counts),
            s.narrow_i16(s.shift_right_i16::<7>(a), s.shift_right_i16::<7>(b)),
            s.narrow_i32(s.shift_right_i32::<15>(a), s.shift_right_i32::<15>(b)),
        ];
        let vectors = binary.iter().map(|op| op(s, a, b)).chain(others).map(|v| s.store(v)).collect();
        (vectors, s.greater_i8(a, b), s.greatest_u8(a, b), s.sum_i32(a))
    }

    #[test]
    fn every_kernel_agrees_with_its_portable_twin() {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
        for isa in Isa::available() {
            for _ in 0..2000 {
                let (a, b) = (rng.random(), rng.random());
                assert_eq!(dispatch!(isa, |simd| every_result(simd, a, b)), every_result(Portable, a, b));
            }
        }
    }
}
