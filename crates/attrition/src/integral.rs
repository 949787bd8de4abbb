//! The living's chance as a ratio of integrals, which cost the same for armies of any size.
//!
//! With d dead, a living and duel odds q, the chance is I(q) + (q/(1-q))^d I(1-q), where I is the distribution
//! function of Beta(a + d, a). On the log-odds scale that density is smooth and log-concave, so a trapezoid rule
//! converges exponentially. Every difference that would cancel is taken in exact fractions first.

use dashu_ratio::RBig;

use crate::real::Real;

/// The logarithm of the living's chance, for armies of at least one each, and the size of the terms that make it up:
/// its error is a few roundings of that size.
pub(crate) fn ln_chance<R: Real>(dead: u64, living: u128, duel: &RBig, bits: usize) -> (R, f64) {
    let density = Density { wins: RBig::from(living) + RBig::from(dead), losses: living.into(), bits };
    let (peak, against) = (density.peak(), RBig::ONE - duel);
    let ln_area = (density.tail::<R>(&peak, Side::Below) + density.tail(&peak, Side::Above)).ln();
    // The share of the area on the far side of a point, over the density there as a share of the peak's.
    let ln_tail = |point: &RBig, side| density.tail::<R>(point, side).ln() - ln_area.clone();
    let ln_all_but_above = |point: &RBig| (-(ln_tail(point, Side::Above) - density.fall(point)).exp()).ln_1p();

    let direct = if *duel <= peak { ln_tail(duel, Side::Below) - density.fall(duel) } else { ln_all_but_above(duel) };
    let reflected = if against == *duel {
        direct.clone()
    } else if against <= peak {
        // The factor (q/(1-q))^d turns the density at 1-q into that at q.
        ln_tail(&against, Side::Below) - density.fall(duel)
    } else {
        R::ln_ratio(&(duel / &against), bits) * R::from_ratio(&dead.into(), bits) + ln_all_but_above(&against)
    };
    let (larger, smaller) = if direct.rough() >= reflected.rough() { (direct, reflected) } else { (reflected, direct) };
    let rest = (smaller - larger.clone()).exp().ln_1p();
    // A tiny term is the exponential of a large one, whose rounding it inherits.
    let size = (larger.rough().abs() + rest.rough()).max(f64::MIN_POSITIVE);
    (larger + rest, size * (1.0 - size.ln().min(0.0)))
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Below,
    Above,
}

/// p^wins (1-p)^losses, as a function of ln(p/(1-p)).
struct Density {
    wins: RBig,
    losses: RBig,
    bits: usize,
}

impl Density {
    fn duels(&self) -> RBig {
        &self.wins + &self.losses
    }

    fn peak(&self) -> RBig {
        &self.wins / self.duels()
    }

    /// How far the density's logarithm at a point lies below that at the peak.
    fn fall<R: Real>(&self, point: &RBig) -> R {
        let deviance = |count: &RBig, share: &RBig| {
            let mean = self.duels() * share;
            let (ln, real) = (R::ln_ratio(&(&mean / count), self.bits), |ratio: &RBig| R::from_ratio(ratio, self.bits));
            if ln.rough().abs() < 1.0 { real(count) * ln.exp_bend() } else { real(&(mean - count)) - real(count) * ln }
        };
        deviance(&self.wins, point) + deviance(&self.losses, &(RBig::ONE - point))
    }

    /// The area on one side of a point, away from the peak, in units of the density at the point.
    fn tail<R: Real>(&self, point: &RBig, side: Side) -> R {
        let (towards, count) =
            if side == Side::Above { (point.clone(), &self.wins) } else { (RBig::ONE - point, &self.losses) };
        let parts = [self.duels() * &towards - count, self.duels(), RBig::ONE - &towards, towards];
        let slope = Slope(parts.each_ref().map(|part| R::from_ratio(part, self.bits)));
        let scale = Slope(parts.each_ref().map(|part| f64::from_ratio(part, 0))).scale();
        integrate(|distance| (-slope.fall(distance)).exp(), scale, self.bits)
    }
}

/// The way down from a point: the steepness there, the number of duels, and the chances away from and towards the
/// side that it leads to.
struct Slope<R>([R; 4]);

impl<R: Real> Slope<R> {
    /// How far the density's logarithm has fallen at a distance. Every term is positive.
    fn fall(&self, distance: R) -> R {
        let [steepness, duels, away, towards] = self.0.clone();
        let bend = towards.clone() * (away.clone() * distance.clone()).exp_bend()
            + away * (-towards * distance.clone()).exp_bend();
        steepness * distance + duels * bend.ln_1p()
    }
}

impl Slope<f64> {
    /// A distance over which the density falls by a modest factor.
    fn scale(&self) -> f64 {
        let [steepness, duels, away, towards] = self.0;
        (1.0 / (steepness + (duels * away * towards).sqrt())).min(1.0)
    }
}

/// The integral from 0 up of a function that falls from 1, by the trapezoid rule after the substitution
/// x = scale exp(t - exp(-t)). Each halving of the step doubles the correct digits.
fn integrate<R: Real>(height: impl Fn(R) -> R, scale: f64, bits: usize) -> R {
    let (real, negligible) = (|value: f64| R::from_f64(value, bits), 0.5f64.powi(bits as i32 + 4));
    let sample = |t: f64| {
        let squeeze = real(-t).exp();
        let x = (real(t) - squeeze.clone()).exp();
        x.clone() * (real(1.0) + squeeze) * height(x * real(scale))
    };
    let outwards = |first: f64, step: f64| {
        let samples = (0..).map(|index| sample(first + f64::from(index) * step));
        samples.take_while(|sample| sample.rough() > negligible).fold(real(0.0), R::add)
    };
    let mut step = 0.25;
    let mut sum = outwards(0.0, step) + outwards(-step, -step);
    loop {
        let between = outwards(step / 2.0, step) + outwards(-step / 2.0, -step);
        let change = ((between.clone() - sum.clone()) / sum.clone()).rough().abs();
        (sum, step) = (sum + between, step / 2.0);
        if change < negligible.powf(0.6) || step < 1e-3 {
            return sum * real(step * scale);
        }
    }
}
