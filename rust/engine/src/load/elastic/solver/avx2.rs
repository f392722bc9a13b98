//! Lanes in AVX2 registers. These types are named only by `kernel!`, behind its check that the processor has AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Add, Mul, Sub};

use super::lanes::{Lanes, Six};

#[derive(Clone, Copy)]
pub struct Single(__m256);

#[derive(Clone, Copy)]
pub struct Double([__m256d; 2]);

const YZX: i32 = 0b11_00_10_01;
const ZXY: i32 = 0b11_01_00_10;

macro_rules! methods {
    ($(fn $name:ident($($arg:tt)*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        fn $name($($arg)*) -> $result {
            // SAFETY: AVX2 is there (see the top of the file), and every transmute is between plain numbers of one size.
            unsafe { $body }
        }
    )*};
}

macro_rules! arithmetic {
    ($($name:ident $method:ident $single:ident $double:ident),*) => {$(
        impl $name for Single {
            type Output = Self;
            methods! { fn $method(self, other: Self) -> Self { Self($single(self.0, other.0)) } }
        }
        impl $name for Double {
            type Output = Self;
            methods! {
                fn $method(self, other: Self) -> Self { Self([$double(self.0[0], other.0[0]), $double(self.0[1], other.0[1])]) }
            }
        }
    )*};
}
arithmetic!(Add add _mm256_add_ps _mm256_add_pd, Sub sub _mm256_sub_ps _mm256_sub_pd, Mul mul _mm256_mul_ps _mm256_mul_pd);

impl Lanes<f32> for Single {
    methods! {
        fn load(six: &Six<f32>) -> Self { Self(transmute::<Six<f32>, __m256>(*six)) }
        fn store(self) -> Six<f32> { transmute::<__m256, Six<f32>>(self.0) }
        fn splat(value: f32) -> Self { Self(_mm256_set1_ps(value)) }
        fn yzx(self) -> Self { Self(_mm256_permute_ps::<YZX>(self.0)) }
        fn zxy(self) -> Self { Self(_mm256_permute_ps::<ZXY>(self.0)) }
        fn swap_halves(self) -> Self { Self(_mm256_permute2f128_ps::<0x01>(self.0, self.0)) }
        fn lowered(self) -> Self { Self(_mm256_permute2f128_ps::<0x81>(self.0, self.0)) }
        fn raised(self) -> Self { Self(_mm256_permute2f128_ps::<0x08>(self.0, self.0)) }
        fn max(self, other: Self) -> Self { Self(_mm256_max_ps(self.0, other.0)) }
        fn pick(x: Self, y: Self, z: Self) -> Self { Self(_mm256_blend_ps::<0x44>(_mm256_blend_ps::<0x22>(x.0, y.0), z.0)) }
    }
}

impl Lanes<f64> for Double {
    methods! {
        fn load(six: &Six<f64>) -> Self { Self(transmute::<Six<f64>, [__m256d; 2]>(*six)) }
        fn store(self) -> Six<f64> { transmute::<[__m256d; 2], Six<f64>>(self.0) }
        fn splat(value: f64) -> Self { Self([_mm256_set1_pd(value); 2]) }
        fn yzx(self) -> Self { Self([_mm256_permute4x64_pd::<YZX>(self.0[0]), _mm256_permute4x64_pd::<YZX>(self.0[1])]) }
        fn zxy(self) -> Self { Self([_mm256_permute4x64_pd::<ZXY>(self.0[0]), _mm256_permute4x64_pd::<ZXY>(self.0[1])]) }
        fn swap_halves(self) -> Self { Self([self.0[1], self.0[0]]) }
        fn lowered(self) -> Self { Self([self.0[1], _mm256_setzero_pd()]) }
        fn raised(self) -> Self { Self([_mm256_setzero_pd(), self.0[0]]) }
        fn max(self, other: Self) -> Self { Self([_mm256_max_pd(self.0[0], other.0[0]), _mm256_max_pd(self.0[1], other.0[1])]) }
        fn pick(x: Self, y: Self, z: Self) -> Self {
            let low = _mm256_blend_pd::<4>(_mm256_blend_pd::<2>(x.0[0], y.0[0]), z.0[0]);
            Self([low, _mm256_blend_pd::<4>(_mm256_blend_pd::<2>(x.0[1], y.0[1]), z.0[1])])
        }
    }
}
