//! Numbers read exactly. Rounding 0.499999 to an `f64` would alone put the odds of a million dead out by 1e-10.

use std::fmt;
use std::str::FromStr;

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use crate::Error;
use crate::battle::MAX_LIVING;
use crate::real::Real;

const MAX_DIGITS: usize = 100;
const MAX_EXPONENT: u32 = 1000;

/// An exact probability strictly between 0 and 1. It is read from `0.4`, `2/5`, `40%` or `1e-9`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chance(pub(crate) RBig);

impl Chance {
    /// One half.
    pub fn even() -> Self {
        Self(RBig::from_parts(IBig::ONE, 2u8.into()))
    }

    /// The nearest `f64`.
    pub fn to_f64(&self) -> f64 {
        f64::from_ratio(&self.0, 0)
    }

    /// The chance that it does not happen.
    pub(crate) fn against(&self) -> RBig {
        RBig::ONE - &self.0
    }
}

impl Default for Chance {
    fn default() -> Self {
        Self::even()
    }
}

impl FromStr for Chance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let chance = number(text)?;
        if RBig::ZERO < chance && chance < RBig::ONE { Ok(Self(chance)) } else { Err(Error::NotAChance(text.into())) }
    }
}

impl fmt::Display for Chance {
    /// Writes the fraction in its lowest terms.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// Reads the size of an army: `1200`, `1,200`, `1_200` or `1.2e3`.
pub fn parse_army(text: &str) -> Result<u64, Error> {
    let in_thousands = text.split([',', '_']).skip(1).all(|group| group.len() == 3);
    let army = if in_thousands { number(&text.replace([',', '_'], ""))? } else { number(text)? };
    if army < RBig::ZERO || !army.denominator().is_one() {
        return Err(Error::NotAnArmy(text.into()));
    }
    let army = u64::try_from(army.numerator()).unwrap_or(u64::MAX);
    Error::check_limit("soldiers", army.into(), MAX_LIVING.into()).map(|()| army)
}

fn number(text: &str) -> Result<RBig, Error> {
    let number = match (text.split_once('/'), text.trim().strip_suffix('%')) {
        (Some((top, bottom)), _) => decimal(top).zip(decimal(bottom).filter(|bottom| !bottom.is_zero())),
        (None, Some(percent)) => decimal(percent).zip(Some(100.into())),
        (None, None) => decimal(text).zip(Some(RBig::ONE)),
    };
    number.map(|(top, bottom)| top / bottom).ok_or_else(|| Error::NotANumber(text.chars().take(40).collect()))
}

fn decimal(text: &str) -> Option<RBig> {
    let text = text.trim();
    let unsigned = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let exponent = exponent.parse::<i32>().ok().filter(|exponent| exponent.unsigned_abs() <= MAX_EXPONENT)?;
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let digits = format!("{whole}{fraction}");
    if digits.len() > MAX_DIGITS || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let power = |exponent: i32| UBig::from(10u8).pow(exponent.max(0) as usize);
    let shift = exponent - fraction.len() as i32;
    let size = RBig::from_parts((digits.parse::<UBig>().ok()? * power(shift)).into(), power(-shift));
    Some(if text.starts_with(['-', '−']) { -size } else { size })
}
