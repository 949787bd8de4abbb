//! Least-squares quadratics through the armies needed.

use dashu_int::IBig;
use dashu_ratio::RBig;

use crate::real::Real;

/// A quadratic in the number of dead.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Fit {
    /// Its coefficients, square first.
    pub coefficients: [f64; 3],
    /// Its largest distance from an army.
    pub error: f64,
}

/// The best quadratic through the armies needed against 1, 2, 3... dead, up to each of `ends`, which must rise.
/// Through one or two armies it is a constant or a line. The sums are exact: in `f64` the square would drown the
/// constant term.
pub fn fit(armies: &[u128], ends: impl IntoIterator<Item = usize>) -> Vec<Fit> {
    let (mut moments, mut summed) = ([IBig::ZERO, IBig::ZERO, IBig::ZERO], 0);
    let mut fits = Vec::new();
    for end in ends.into_iter().map(|end| end.min(armies.len())) {
        for dead in summed + 1..=end {
            (0..3).for_each(|power| moments[power] += IBig::from(armies[dead - 1]) * IBig::from(dead).pow(power));
        }
        summed = summed.max(end);
        let coefficients @ [square, linear, constant] = solve(&moments, summed).map(|part| f64::from_ratio(&part, 0));
        let miss = |(dead, &army): (u32, &u128)| {
            let dead = f64::from(dead);
            ((square * dead + linear) * dead + constant - army as f64).abs()
        };
        fits.push(Fit { coefficients, error: (1..).zip(&armies[..summed]).map(miss).fold(0.0, f64::max) });
    }
    fits
}

/// Projects on 1, d - m and (d - m)² - v, which are orthogonal over 1..=n when m and v are the mean and variance.
fn solve(moments: &[IBig; 3], count: usize) -> [RBig; 3] {
    let ([sum, by_dead, by_square], n) = (moments.clone().map(RBig::from), RBig::from(count));
    let over = |top: RBig, bottom: RBig| if bottom.is_zero() { RBig::ZERO } else { top / bottom };
    let (mean, variance) = ((&n + RBig::ONE) / RBig::from(2), (n.sqr() - RBig::ONE) / RBig::from(12));
    let (twice_mean, offset) = (&mean + &mean, mean.sqr() - &variance);
    let bend = by_square - &twice_mean * &by_dead + &offset * &sum;
    let square = over(bend, &n * &variance * (n.sqr() - RBig::from(4)) / RBig::from(15));
    let slope = over(by_dead - &mean * &sum, &n * &variance);
    let constant = over(sum, n) - &slope * mean + &square * offset;
    [square.clone(), slope - square * twice_mean, constant]
}
