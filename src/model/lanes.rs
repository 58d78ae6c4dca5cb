//! Arithmetic on short vectors. Each sum has a fixed order, or is of whole numbers, so the result is the same on
//! every processor, whichever vector instructions it has.

use multiversion::multiversion;
use wide::{f32x8, i16x16, i32x8};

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

/// `start` plus each row times its weight.
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn weighted_sum<const N: usize>(start: &[f32; N], rows: &[[f32; N]], weights: &[f32]) -> [f32; N] {
    let mut sum = *start;
    for (row, weight) in rows.iter().zip(weights) {
        for at in 0..N {
            sum[at] += row[at] * weight;
        }
    }
    sum
}

/// The dot product of `inputs` with each row. The rows come in fours.
pub(crate) fn products<W: Copy + Into<i16>, const N: usize>(rows: &[[W; N]], inputs: &[i16; N], products: &mut [i32]) {
    const { assert!(N.is_multiple_of(16)) };
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has just been seen to have AVX2.
        return unsafe { products_by_avx2(rows, inputs, products) };
    }
    portable_products(rows, inputs, products);
}

fn portable_products<W: Copy + Into<i16>, const N: usize>(rows: &[[W; N]], inputs: &[i16; N], products: &mut [i32]) {
    let add = |sum: i32x8, weights, inputs| sum + i16x16::from_array(weights).dot(i16x16::from_array(inputs));
    in_fours(rows, inputs, products, i32x8::ZERO, add, |sums| sums.map(i32x8::reduce_add));
}

/// The compiler does not find these instructions by itself, and they are three times as quick as those that it does.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn products_by_avx2<W: Copy + Into<i16>, const N: usize>(rows: &[[W; N]], inputs: &[i16; N], products: &mut [i32]) {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    let add = |sum, weights, inputs| _mm256_add_epi32(sum, _mm256_madd_epi16(cast(weights), cast(inputs)));
    in_fours(rows, inputs, products, _mm256_setzero_si256(), add, |[a, b, c, d]| {
        let [low, high] = cast(_mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d)));
        cast(_mm_add_epi32(low, high))
    });
}

/// Four rows share each read of the inputs.
#[inline(always)]
fn in_fours<W: Copy + Into<i16>, Sum: Copy, const N: usize>(
    rows: &[[W; N]],
    inputs: &[i16; N],
    products: &mut [i32],
    zero: Sum,
    add: impl Fn(Sum, [i16; 16], [i16; 16]) -> Sum,
    totals: impl Fn([Sum; 4]) -> [i32; 4],
) {
    for (rows, products) in rows.as_chunks::<4>().0.iter().zip(products.as_chunks_mut().0) {
        let mut sums = [zero; 4];
        for (at, &inputs) in inputs.as_chunks().0.iter().enumerate() {
            for (sum, row) in sums.iter_mut().zip(rows) {
                *sum = add(*sum, std::array::from_fn(|lane| row[16 * at + lane].into()), inputs);
            }
        }
        *products = totals(sums);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_are_exact_with_either_set_of_instructions() {
        let rows: [[i8; 48]; 8] = std::array::from_fn(|row| std::array::from_fn(|at| (row * 89 + at * at * 7) as i8));
        let inputs: [i16; 48] = std::array::from_fn(|at| (at * 7919) as i16);
        let plainly = rows.map(|row| row.iter().zip(inputs).map(|(&a, b)| i32::from(a) * i32::from(b)).sum::<i32>());
        for compute in [products, portable_products] {
            let mut sums = [0; 8];
            compute(&rows, &inputs, &mut sums);
            assert_eq!(sums, plainly);
        }
    }
}
