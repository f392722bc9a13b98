//! Functions of arguments that change little from one step to the next. Near the last argument for which the function
//! was worked out, a short series gives the same to within rounding, several times as fast.

/// The first term that the series leave out is then below the rounding of a double.
const REACH: f64 = 1.0 / 512.0;

#[inline]
fn series(terms: [f64; 5], x: f64) -> f64 {
    let square = x * x;
    1.0 + x * ((terms[0] + x * terms[1]) + square * (terms[2] + x * terms[3] + square * terms[4]))
}

#[derive(Clone, Copy, Debug)]
pub struct SlowExp {
    at: f64,
    value: f64,
}

impl Default for SlowExp {
    fn default() -> Self {
        Self { at: 0.0, value: 1.0 }
    }
}

impl SlowExp {
    #[inline]
    pub fn of(&mut self, x: f64) -> f64 {
        if (x - self.at).abs() > REACH {
            *self = Self { at: x, value: libm::exp(x) };
        }
        self.value * series([1.0, 1.0 / 2.0, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0], x - self.at)
    }
}

/// For a positive base, and an exponent from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct SlowPower {
    exponent: f64,
    binomials: [f64; 5],
    inverse_at: f64,
    value: f64,
}

impl SlowPower {
    pub fn new(exponent: f64) -> Self {
        let binomial = |count: u32| (0..count).map(|i| (exponent - f64::from(i)) / f64::from(i + 1)).product();
        Self { exponent, binomials: [1, 2, 3, 4, 5].map(binomial), inverse_at: 1.0, value: 1.0 }
    }

    #[inline]
    pub fn of(&mut self, base: f64) -> f64 {
        let excess = base * self.inverse_at - 1.0;
        if excess.abs() <= REACH {
            return self.value * series(self.binomials, excess);
        }
        (self.inverse_at, self.value) = (1.0 / base, libm::exp(self.exponent * libm::log(base)));
        self.value
    }
}
