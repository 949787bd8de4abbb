//! A battle, and the living's chance in it.

use std::f64::consts::LN_10;

use dashu_int::ops::BitTest;
use dashu_ratio::RBig;

use crate::real::Real;
use crate::{Chance, Error, Outcomes, Simulation, exact, integral};

const MAX_DEAD: u64 = 1_000_000_000;
pub(crate) const MAX_LIVING: u64 = 1_000_000_000_000_000_000;
/// Keeps the odds of one duel, and their squares, well inside the range of `f64`.
const MAX_DUEL_BITS: usize = 335;
/// Fractions up to this long are quicker than the integrals, and give the nearest `f64`.
pub(crate) const SHORT_FRACTION: u128 = 500;
const MAX_FRACTION: u128 = 200_000;

/// Two armies, and the living soldier's chance in one duel.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Battle {
    pub(crate) dead: u64,
    pub(crate) living: u64,
    pub(crate) duel: Chance,
}

/// A probability that may be too small for an `f64`.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// The probability, or 0 where it underflows.
    pub probability: f64,
    /// Its logarithm to base 10, which is minus infinity only for the impossible.
    pub log10: f64,
}

impl Odds {
    pub(crate) fn from_ln(ln: f64) -> Self {
        Self { probability: ln.exp().min(1.0), log10: (ln / LN_10).min(0.0) + 0.0 }
    }

    pub(crate) fn from_ratio(ratio: &RBig) -> Self {
        let ln = if ratio.is_zero() { f64::NEG_INFINITY } else { f64::ln_ratio(ratio, 0) };
        Self { probability: f64::from_ratio(ratio, 0), ..Self::from_ln(ln) }
    }
}

impl Battle {
    /// A battle of up to 10⁹ dead and 10¹⁸ living.
    pub fn new(dead: u64, living: u64, duel: &Chance) -> Result<Self, Error> {
        Error::check_limit("dead", dead.into(), MAX_DEAD.into())?;
        Error::check_limit("living", living.into(), MAX_LIVING.into())?;
        if duel.0.denominator().bit_len() > MAX_DUEL_BITS {
            return Err(Error::TooMany { what: "digits in the duel odds as a fraction", limit: 100 });
        }
        Ok(Self { dead, living, duel: duel.clone() })
    }

    /// The chance that the living win, with a relative error under 10⁻¹².
    pub fn odds(&self) -> Odds {
        odds(self.dead, self.living.into(), &self.duel.0)
    }

    /// That chance as a fraction in its lowest terms, such as `131975/262144`, of up to 60,000 digits.
    pub fn exact(&self) -> Result<String, Error> {
        let is_decided = self.dead == 0 || self.living == 0;
        if !is_decided && exact::size(self.dead, self.living.into(), &self.duel.0) > MAX_FRACTION {
            return Err(Error::TooMany { what: "digits in the exact fraction", limit: 60_000 });
        }
        let chance = exact::chance(self.dead, self.living.into(), &self.duel.0);
        Ok(format!("{}/{}", chance.numerator(), chance.denominator()))
    }

    /// Who remains, and how likely that is, for armies of up to 10 million together.
    pub fn outcomes(&self) -> Result<Outcomes, Error> {
        Outcomes::new(self)
    }

    /// Fights the battle many times over, with random duels.
    pub fn simulate(&self, battles: u64, seed: u64) -> Result<Simulation, Error> {
        Simulation::new(self, battles, seed)
    }
}

pub(crate) fn odds(dead: u64, living: u128, duel: &RBig) -> Odds {
    if dead == 0 || living == 0 || exact::size(dead, living, duel) <= SHORT_FRACTION {
        Odds::from_ratio(&exact::chance(dead, living, duel))
    } else {
        Odds::from_ln(integral::ln_chance(dead, living, duel, f64::MANTISSA_DIGITS as usize).0)
    }
}
