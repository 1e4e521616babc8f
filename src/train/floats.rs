//! Arithmetic on short lists of floats, written so that the compiler vectorises it.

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

/// Summed in eight lanes and then as a tree.
#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32]) -> f32 {
    let (mut lanes, b) = ([0.0; 8], &b[..N]);
    for i in 0..N {
        lanes[i % 8] += a[i] * b[i];
    }
    ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))
}

#[inline(always)]
pub fn relu<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    values.iter_mut().for_each(|value| *value = if *value > 0.0 { *value } else { 0.0 });
    values
}

/// A gradient, passed back through the [`relu`] that gave `outputs`.
#[inline(always)]
pub fn gated<const N: usize>(gradient: &[f32], outputs: &[f32; N]) -> [f32; N] {
    let mut gated = [0.0; N];
    for ((gated, &gradient), &output) in gated.iter_mut().zip(gradient).zip(outputs) {
        *gated = if output > 0.0 { gradient } else { 0.0 };
    }
    gated
}

/// A layer's outputs. It has biases if it has a row more than it has inputs.
#[inline(always)]
pub fn apply<const IN: usize, const OUT: usize>(layer: &[f32], inputs: &[f32; IN]) -> [f32; OUT] {
    let rows = layer.as_chunks::<OUT>().0;
    // Two sums halve the chain of dependent additions.
    let mut sums = [rows.get(IN).copied().unwrap_or([0.0; OUT]), [0.0; OUT]];
    for ([a, b], [row_a, row_b]) in inputs.as_chunks().0.iter().zip(rows.as_chunks().0) {
        add_scaled(&mut sums[0], *a, row_a);
        add_scaled(&mut sums[1], *b, row_b);
    }
    let [mut sum, other] = sums;
    add_scaled(&mut sum, 1.0, &other);
    sum
}
