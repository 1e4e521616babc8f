//! Each kernel against its portable twin.

use rand::{Rng, SeedableRng};

use super::*;

fn every_result<S: Simd>(s: S, a: [u8; 32], b: [u8; 32]) -> (Vec<[u8; 32]>, u32, [u8; 2], i32) {
    let (half, small) = (a[..16].try_into().unwrap(), s.load(b.map(|byte| byte % 16)));
    let (a, b) = (s.load(a), s.load(b));
    let binary = [
        S::and,
        S::add_u8,
        S::min_u8,
        S::max_u8,
        S::mul_i16,
        S::add_i16,
        S::sub_i16,
        S::saturating_add_i16,
        S::min_i16,
        S::max_i16,
        S::scale_i16,
        S::dot_i16,
        S::narrow_i16,
        S::add_i32,
        S::narrow_i32,
    ];
    let others = [
        s.twice(half),
        s.splat_i16(s.sum_i32(a) as i16),
        s.splat_i32(s.sum_i32(b)),
        s.lookup_u8(a, small),
        s.shift_right_i16::<2>(a),
        s.shift_right_i32::<10>(a),
        s.shift_right_high_u32::<4>(a),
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

fn every_wide_result<S: Simd>(s: S, inputs: [[[u8; 32]; 2]; 3]) -> Vec<Block> {
    let [a, b, c] = inputs.map(|bytes| s.load_wide(bytes));
    let binary = [
        S::wide_min_u8,
        S::wide_add_i16,
        S::wide_sub_i16,
        S::wide_saturating_add_i16,
        S::wide_min_i16,
        S::wide_max_i16,
        S::wide_scale_i16,
        S::wide_narrow_i16,
        S::wide_add_i32,
    ];
    let splat = s.wide_splat_i32(s.sum_i32(s.halves(c)[1]));
    let small = s.wide_min_u8(a, s.load_wide([127_u8; 64]));
    let bytes = s.wide_add_dot_i8(s.wide_add_dot_i8(s.wide_splat_i32(0), small, b), small, c);
    let bytes = s.load_wide([s.byte_sums(bytes); 2]);
    let others = [splat, s.wide_shift_right_i16::<2>(a), s.wide_add_dot_i16(a, b, c), bytes];
    binary.iter().map(|op| op(s, a, b)).chain(others).map(|wide| s.store_wide(wide)).collect()
}

#[test]
fn every_wide_kernel_agrees_with_its_portable_twin() {
    let mut rng = rand_pcg::Pcg64::seed_from_u64(2);
    for isa in Isa::available() {
        for _ in 0..2000 {
            let inputs = rng.random();
            assert_eq!(
                dispatch!(isa, |simd| every_wide_result(simd, inputs)),
                every_wide_result(Portable, inputs)
            );
        }
    }
}
