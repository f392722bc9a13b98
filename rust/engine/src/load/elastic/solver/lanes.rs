//! A block's six unknowns in the lanes of one vector register.
//!
//! Every operation works lane by lane and none is fused, so the vector instructions and the portable code give the same bits.

use std::ops::{Add, Mul, Sub};

use crate::load::elastic::joint::Motion;

/// Translation or force in lanes 0 to 2, rotation or moment in lanes 4 to 6, and zero in the other two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(32))]
pub struct Six<T>(pub [T; 8]);

impl<T: Real> Six<T> {
    #[inline(always)]
    pub fn of(m: &Motion) -> Self {
        Self([T::of(m[0]), T::of(m[1]), T::of(m[2]), T::ZERO, T::of(m[3]), T::of(m[4]), T::of(m[5]), T::ZERO])
    }

    #[inline(always)]
    pub fn motion(&self) -> Motion {
        let v = &self.0;
        [v[0].into(), v[1].into(), v[2].into(), v[4].into(), v[5].into(), v[6].into()]
    }
}

pub trait Real:
    Copy
    + Default
    + PartialOrd
    + Into<f64>
    + Send
    + Sync
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + 'static
{
    const ZERO: Self;
    /// The share of an error that one round of iteration in this precision can be trusted to leave.
    const REACH: f64;
    #[cfg(target_arch = "x86_64")]
    type Avx2: Lanes<Self>;
    fn of(value: f64) -> Self;
}

impl Real for f32 {
    const ZERO: f32 = 0.0;
    const REACH: f64 = 1e-6;
    #[cfg(target_arch = "x86_64")]
    type Avx2 = super::avx2::Single;
    #[inline(always)]
    fn of(value: f64) -> f32 {
        value as f32
    }
}

impl Real for f64 {
    const ZERO: f64 = 0.0;
    const REACH: f64 = 1e-8;
    #[cfg(target_arch = "x86_64")]
    type Avx2 = super::avx2::Double;
    #[inline(always)]
    fn of(value: f64) -> f64 {
        value
    }
}

pub trait Lanes<T: Real>: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    fn load(six: &Six<T>) -> Self;
    fn store(self) -> Six<T>;
    fn splat(value: T) -> Self;
    /// Turns each half from x, y, z to y, z, x.
    fn yzx(self) -> Self;
    fn zxy(self) -> Self;
    fn swap_halves(self) -> Self;
    /// Moves the rotation half to the translation half, and leaves zero behind.
    fn lowered(self) -> Self;
    fn raised(self) -> Self;
    fn max(self, other: Self) -> Self;
    /// Takes each half's x from the first, its y from the second and its z from the third.
    fn pick(x: Self, y: Self, z: Self) -> Self;

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(T::ZERO)
    }

    #[inline(always)]
    fn sum(self) -> f64 {
        self.store().motion().iter().sum()
    }
}

/// Plain arrays, which the compiler maps to whatever vector instructions every processor of the target has.
#[derive(Clone, Copy)]
pub struct Portable<T>([T; 8]);

macro_rules! lane_by_lane {
    ($($name:ident $method:ident),*) => {$(
        impl<T: Real> $name for Portable<T> {
            type Output = Self;
            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for i in 0..8 {
                    self.0[i] = self.0[i].$method(other.0[i]);
                }
                self
            }
        }
    )*};
}
lane_by_lane!(Add add, Sub sub, Mul mul);

impl<T: Real> Lanes<T> for Portable<T> {
    #[inline(always)]
    fn load(six: &Six<T>) -> Self {
        Self(six.0)
    }
    #[inline(always)]
    fn store(self) -> Six<T> {
        Six(self.0)
    }
    #[inline(always)]
    fn splat(value: T) -> Self {
        Self([value; 8])
    }
    #[inline(always)]
    fn yzx(self) -> Self {
        let [a, b, c, d, e, f, g, h] = self.0;
        Self([b, c, a, d, f, g, e, h])
    }
    #[inline(always)]
    fn zxy(self) -> Self {
        self.yzx().yzx()
    }
    #[inline(always)]
    fn swap_halves(self) -> Self {
        let [a, b, c, d, e, f, g, h] = self.0;
        Self([e, f, g, h, a, b, c, d])
    }
    #[inline(always)]
    fn lowered(self) -> Self {
        let [.., e, f, g, h] = self.0;
        Self([e, f, g, h, T::ZERO, T::ZERO, T::ZERO, T::ZERO])
    }
    #[inline(always)]
    fn raised(self) -> Self {
        self.swap_halves().lowered().swap_halves()
    }
    #[inline(always)]
    fn max(mut self, other: Self) -> Self {
        for i in 0..8 {
            self.0[i] = if self.0[i] > other.0[i] { self.0[i] } else { other.0[i] };
        }
        self
    }
    #[inline(always)]
    fn pick(Self(x): Self, Self(y): Self, Self(z): Self) -> Self {
        Self([x[0], y[1], z[2], x[3], x[4], y[5], z[6], x[7]])
    }
}

/// The instructions that kernels use. Only [`Instructions::choose`] can say that AVX2 is there.
#[derive(Clone, Copy, Debug)]
pub struct Instructions {
    avx2: bool,
}

impl Instructions {
    pub fn choose(wide: bool) -> Self {
        #[cfg(target_arch = "x86_64")]
        let available = is_x86_feature_detected!("avx2");
        #[cfg(not(target_arch = "x86_64"))]
        let available = false;
        Self { avx2: wide && available }
    }

    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    pub const fn has_avx2(self) -> bool {
        self.avx2
    }
}

/// Defines a function over numbers `T` and lanes `V`, compiled once for each set of instructions. Callers pass
/// [`Instructions`] first. Whatever the body calls with lanes must be `#[inline(always)]`, which rules out closures.
macro_rules! kernel {
    ($(#[$doc:meta])* $vis:vis fn $name:ident($($arg:ident: $type:ty),* $(,)?) $(-> $result:ty)? $body:block) => {
        $(#[$doc])*
        $vis fn $name<T: Real>(instructions: Instructions, $($arg: $type),*) $(-> $result)? {
            #[inline(always)]
            fn body<T: Real, V: Lanes<T>>($($arg: $type),*) $(-> $result)? $body

            #[cfg(target_arch = "x86_64")]
            if instructions.has_avx2() {
                #[target_feature(enable = "avx2")]
                fn wide<T: Real>($($arg: $type),*) $(-> $result)? {
                    body::<T, T::Avx2>($($arg),*)
                }
                #[allow(unsafe_code)]
                // SAFETY: the processor was asked, and has AVX2.
                return unsafe { wide::<T>($($arg),*) };
            }
            let _ = instructions;
            body::<T, super::lanes::Portable<T>>($($arg),*)
        }
    };
}
pub(super) use kernel;
