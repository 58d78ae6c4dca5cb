//! Arithmetic on short vectors. The lanes are explicit, so the result is the same on every processor.

use wide::f32x8;

#[inline(always)]
pub(crate) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    const { assert!(N.is_multiple_of(16)) };
    let mut sums = [f32x8::ZERO; 2];
    for (a, b) in a.as_chunks().0.as_chunks::<2>().0.iter().zip(b.as_chunks().0.as_chunks::<2>().0) {
        sums[0] += f32x8::from_array(a[0]) * f32x8::from_array(b[0]);
        sums[1] += f32x8::from_array(a[1]) * f32x8::from_array(b[1]);
    }
    let [a, b, c, d, e, f, g, h] = (sums[0] + sums[1]).to_array();
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

#[inline(always)]
pub(crate) fn add_scaled<const N: usize>(sum: &mut [f32; N], more: &[f32; N], scale: f32) {
    const { assert!(N.is_multiple_of(8)) };
    for (sum, more) in sum.as_chunks_mut().0.iter_mut().zip(more.as_chunks().0) {
        *sum = (f32x8::from_array(*sum) + f32x8::from_array(*more) * scale).to_array();
    }
}
