//! Real numbers at two prices: `f64` for nearly everything, and any number of bits for near-ties.

use std::ops::{Add, Div, Mul, Neg, Sub};

use dashu_float::FBig;
use dashu_float::round::mode::HalfEven;
use dashu_int::IBig;
use dashu_int::ops::BitTest;
use dashu_ratio::RBig;

/// A float that carries its own precision.
pub(crate) type Big = FBig<HalfEven>;

/// The arithmetic that the odds need. `bits` is the precision to work to, which `f64` ignores.
pub(crate) trait Real:
    Clone + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> + Neg<Output = Self>
{
    fn from_ratio(ratio: &RBig, bits: usize) -> Self;
    fn from_f64(value: f64, bits: usize) -> Self;
    fn rough(&self) -> f64;
    /// 0 far below where it could matter.
    fn exp(self) -> Self;
    fn ln(self) -> Self;
    fn ln_1p(self) -> Self;
    /// e^x - 1 - x, without the cancellation.
    fn exp_bend(self) -> Self;

    /// The logarithm of a positive fraction, which may be very near 1 or beyond the range of `f64`.
    fn ln_ratio(ratio: &RBig, bits: usize) -> Self {
        let doublings = ratio.numerator().bit_len() as isize - ratio.denominator().bit_len() as isize;
        if doublings.abs() <= 1 {
            return Self::from_ratio(&(ratio - RBig::ONE), bits).ln_1p();
        }
        let two = RBig::from(2u8).pow(doublings.unsigned_abs() as _);
        let near_one = if doublings > 0 { ratio / two } else { ratio * two };
        Self::from_ratio(&near_one, bits).ln() + Self::from_f64(2.0, bits).ln() * Self::from_f64(doublings as f64, bits)
    }
}

impl Real for f64 {
    fn from_ratio(ratio: &RBig, _: usize) -> Self {
        ratio.to_f64().value()
    }

    fn from_f64(value: f64, _: usize) -> Self {
        value
    }

    fn rough(&self) -> f64 {
        *self
    }

    fn exp(self) -> Self {
        self.exp()
    }

    fn ln(self) -> Self {
        self.ln()
    }

    fn ln_1p(self) -> Self {
        self.ln_1p()
    }

    fn exp_bend(self) -> Self {
        if self.abs() > 0.5 {
            return self.exp_m1() - self;
        }
        let (mut term, mut sum, mut power) = (self * self / 2.0, 0.0, 2.0);
        while sum + term != sum {
            sum += term;
            power += 1.0;
            term *= self / power;
        }
        sum
    }
}

/// An exact result, such as e⁰, would otherwise come with no precision to go on with.
fn at_precision(x: &Big, function: fn(&Big) -> Big) -> Big {
    function(x).with_precision(x.precision()).value()
}

impl Real for Big {
    fn from_ratio(ratio: &RBig, bits: usize) -> Self {
        let whole = |whole: IBig| Self::from(whole).with_precision(bits).value();
        whole(ratio.numerator().clone()) / whole(ratio.denominator().clone().into())
    }

    fn from_f64(value: f64, bits: usize) -> Self {
        Self::try_from(value).unwrap_or_default().with_precision(bits).value()
    }

    fn rough(&self) -> f64 {
        self.to_f64().value()
    }

    fn exp(self) -> Self {
        if self.rough() < -1e5 { Self::from_f64(0.0, self.precision()) } else { at_precision(&self, FBig::exp) }
    }

    fn ln(self) -> Self {
        at_precision(&self, FBig::ln)
    }

    fn ln_1p(self) -> Self {
        at_precision(&self, FBig::ln_1p)
    }

    fn exp_bend(self) -> Self {
        let size = self.rough().abs();
        if size > 0.5 {
            return Real::exp(self.clone()) - Self::ONE - self;
        }
        // Horner's rule, from the first term that is too small to count.
        let shrinkage = (3u32..).scan(0.0, |bits, power| {
            *bits += (f64::from(power) / size).log2();
            Some((power, *bits))
        });
        let powers: Vec<u32> =
            shrinkage.take_while(|&(_, bits)| bits < self.precision() as f64).map(|(power, _)| power).collect();
        let series = powers.into_iter().rev().fold(Self::ONE, |rest, power| rest * &self / power + Self::ONE);
        series * &self * &self / 2u8
    }
}
