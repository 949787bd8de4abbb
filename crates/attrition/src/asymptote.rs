//! The quadratic that the army needed approaches, with fair duels.

use std::f64::consts::SQRT_2;

use crate::Chance;
use crate::real::Real;

/// The coefficients, square first, of d²/(2z²) - d/2 + (5 + z²)/12, where a normal variable lies beyond ±z with the
/// given chance. The army needed against d dead is about that, rounded up. `None` if the chance is too extreme for
/// an `f64`.
pub fn asymptote(chance: &Chance) -> Option<[f64; 3]> {
    let (beyond, within) = (chance.to_f64(), f64::from_ratio(&chance.against(), 0));
    if beyond < 1e-300 || within < 1e-100 {
        return None;
    }
    let is_too_small =
        |z: f64| if beyond < 0.5 { libm::erfc(z / SQRT_2) > beyond } else { libm::erf(z / SQRT_2) < within };
    // Positive floats are ordered as their bits are, so this bisection ends on neighbours.
    let (mut low, mut high) = (0u64, 40f64.to_bits());
    while low + 1 < high {
        let middle = low.midpoint(high);
        *(if is_too_small(f64::from_bits(middle)) { &mut low } else { &mut high }) = middle;
    }
    let square = f64::from_bits(high).powi(2);
    Some([0.5 / square, -0.5, (5.0 + square) / 12.0])
}
