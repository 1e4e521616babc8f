//! Arithmetic on short lists of floats, written so that the compiler vectorises it.

/// Rows are worked on in pieces of this many floats.
pub const PIECE: usize = 16;
pub type Piece = [f32; PIECE];

/// `sum += factor * values`.
#[inline(always)]
pub fn add_scaled(sum: &mut [f32], factor: f32, values: &[f32]) {
    // Copying eight of each first spares the compiler a proof that the slices do not overlap.
    let ((sums, sums_left), (values, values_left)) = (sum.as_chunks_mut::<8>(), values.as_chunks::<8>());
    for (sum, &values) in sums.iter_mut().zip(values) {
        let mut lanes = *sum;
        lanes.iter_mut().zip(values).for_each(|(lane, value)| *lane += factor * value);
        *sum = lanes;
    }
    sums_left.iter_mut().zip(values_left).for_each(|(sum, value)| *sum += factor * value);
}

#[inline(always)]
pub fn add(sum: &mut Piece, values: Piece) {
    add_scaled(sum, 1.0, &values);
}

#[inline(always)]
pub fn product(mut a: Piece, b: Piece) -> Piece {
    a.iter_mut().zip(b).for_each(|(a, b)| *a *= b);
    a
}

/// Summed as a tree, so that the additions overlap.
#[inline(always)]
pub fn total(mut values: Piece) -> f32 {
    for half in [8, 4, 2, 1] {
        (0..half).for_each(|lane| values[lane] += values[half + lane]);
    }
    values[0]
}

#[inline(always)]
pub fn is_zero(values: Piece) -> bool {
    values.iter().fold(0, |any, value| any | value.to_bits()) << 1 == 0
}
