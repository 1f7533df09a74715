//! Sixteen numbers of 16 bits, and the two products of them that compilers do not vectorise well.

use std::array::from_fn;

pub(super) const LANES: usize = 16;
/// The denominator of a fraction.
pub(super) const WHOLE: f32 = (1 << 15) as f32;

pub(super) type Lanes = [i16; LANES];
/// Each is the sum of two neighbouring lanes' products.
pub(super) type PairSums = [i32; LANES / 2];

/// Every implementation gives the same bits. The sums wrap round, so the caller keeps them in range.
pub(super) trait Products: Copy {
    /// `sums + values * fraction / WHOLE`, to the nearest whole numbers.
    fn add_fraction(self, sums: Lanes, values: &Lanes, fraction: i16) -> Lanes;

    fn add_dots(self, sums: PairSums, left: &Lanes, right: &Lanes) -> PairSums;
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Products for Portable {
    #[inline(always)]
    fn add_fraction(self, sums: Lanes, values: &Lanes, fraction: i16) -> Lanes {
        let share = |value: i16| (i32::from(value) * i32::from(fraction) + (1 << 14)) >> 15;
        from_fn(|lane| sums[lane].wrapping_add(share(values[lane]) as i16))
    }

    #[inline(always)]
    fn add_dots(self, sums: PairSums, left: &Lanes, right: &Lanes) -> PairSums {
        let product = |lane: usize| i32::from(left[lane]) * i32::from(right[lane]);
        from_fn(|pair| {
            sums[pair].wrapping_add(product(2 * pair)).wrapping_add(product(2 * pair + 1))
        })
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) use avx2::Avx2;

#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "vector instructions chosen at run time")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Lanes, PairSums, Products};

    /// One exists only where the instructions do.
    #[derive(Clone, Copy)]
    pub(in crate::train) struct Avx2(());

    impl Avx2 {
        pub(in crate::train) fn detect() -> Option<Self> {
            is_x86_feature_detected!("avx2").then_some(Self(()))
        }
    }

    #[inline(always)]
    fn vector_of(lanes: &Lanes) -> __m256i {
        // SAFETY: both types are 32 bytes of plain integers.
        unsafe { transmute(*lanes) }
    }

    impl Products for Avx2 {
        #[inline(always)]
        fn add_fraction(self, sums: Lanes, values: &Lanes, fraction: i16) -> Lanes {
            // SAFETY: `detect` has seen the instructions, and both types are 32 bytes of plain integers.
            unsafe {
                let shares = _mm256_mulhrs_epi16(vector_of(values), _mm256_set1_epi16(fraction));
                transmute(_mm256_add_epi16(vector_of(&sums), shares))
            }
        }

        #[inline(always)]
        fn add_dots(self, sums: PairSums, left: &Lanes, right: &Lanes) -> PairSums {
            // SAFETY: likewise.
            unsafe {
                let dots = _mm256_madd_epi16(vector_of(left), vector_of(right));
                transmute(_mm256_add_epi32(transmute::<PairSums, __m256i>(sums), dots))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(products: impl Products) {
        let values: Lanes = from_fn(|lane| (lane as i16 - 8) * 4001);
        let halves = products.add_fraction([1; _], &values, (WHOLE / 2.0) as i16);
        assert_eq!(halves, values.map(|value| 1 + (value + 1).div_euclid(2)));
        let dots = products.add_dots([5; _], &values, &from_fn(|lane| [-300, 300][lane % 2]));
        assert_eq!(dots, [5 + 300 * 4001; _]);
    }

    #[test]
    fn every_implementation_rounds_halves_up_and_adds_neighbouring_products() {
        check(Portable);
        #[cfg(target_arch = "x86_64")]
        Avx2::detect().into_iter().for_each(check);
    }
}
