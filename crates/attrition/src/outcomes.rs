//! Who remains when the battle ends.

use dashu_ratio::RBig;

use crate::real::Real;
use crate::{Battle, Error};

const MAX_SOLDIERS: u128 = 10_000_000;

/// The distribution of survivors, counting the dead as negative.
#[derive(Debug, Clone, PartialEq)]
pub struct Outcomes {
    /// From the most dead up to two dead, and then from one living up.
    probabilities: Vec<f64>,
    /// The first outcome: every living soldier has joined the dead.
    least: i64,
    defeats: usize,
    /// The last outcome.
    most: i64,
}

impl Outcomes {
    pub(crate) fn new(battle: &Battle) -> Result<Self, Error> {
        let (dead, living) = (battle.dead, battle.living);
        Error::check_limit("soldiers for all outcomes", u128::from(dead) + u128::from(living), MAX_SOLDIERS)?;
        let mut probabilities = match (dead, living) {
            (0, _) => Vec::new(),
            (_, 0) => vec![1.0],
            _ => defeats(battle),
        };
        let defeats = probabilities.len();
        probabilities.extend(if dead == 0 { vec![1.0] } else { victories(battle) }.into_iter().rev());
        Ok(Self { probabilities, least: -((dead + living) as i64), defeats, most: living as i64 })
    }

    /// Each possible number of survivors, rising, with its probability. One too small for an `f64` is 0.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (i64, f64)> + ExactSizeIterator + Clone {
        let last = self.probabilities.len() - 1;
        let survivors =
            move |at: usize| if at < self.defeats { self.least + at as i64 } else { self.most - (last - at) as i64 };
        self.probabilities.iter().enumerate().map(move |(at, &probability)| (survivors(at), probability))
    }

    /// The mean number of survivors.
    pub fn mean(&self) -> f64 {
        self.iter().map(|(survivors, probability)| survivors as f64 * probability).sum()
    }
}

/// The chances that the living win having lost 0, 1, 2... duels: the ballot numbers, times the duels' odds.
fn victories(battle: &Battle) -> Vec<f64> {
    let (dead, both) = (battle.dead as f64, Factor::new(&(&battle.duel.0 * battle.duel.against())));
    let mut chance = Product::power(Factor::new(&battle.duel.0), battle.dead);
    let next = |lost: u64| {
        let (value, lost) = (chance.value(), lost as f64);
        chance.multiply(both, (dead + 2.0 * lost) * (dead + 2.0 * lost + 1.0), (lost + 1.0) * (dead + lost + 1.0));
        value
    };
    (0..battle.living).map(next).collect()
}

/// The chances that the living lose having won 0, 1, 2... duels: a negative binomial, less the orders of duels in
/// which the dead would have run out first.
fn defeats(battle: &Battle) -> Vec<f64> {
    let (win, living) = (Factor::new(&battle.duel.0), battle.living as f64);
    let mut chance = Product::power(Factor::new(&battle.duel.against()), battle.living);
    let next = |won: u64| {
        let value = chance.value();
        chance.multiply(win, living + won as f64, won as f64 + 1.0);
        value
    };
    let mut chances: Vec<f64> = (0..battle.dead + battle.living - 1).map(next).collect();
    // By reflection the share of orders that survive is 0 just past the last outcome, and grows by this rule.
    let mut surviving = 0.0;
    for (won, chance) in chances.iter_mut().enumerate().skip(battle.dead as usize).rev() {
        surviving += (1.0 - surviving) * battle.dead as f64 / (won + 1) as f64;
        *chance *= surviving;
    }
    chances
}

/// A fraction as an `f64`, and the relative error of that, which would add up over millions of duels.
#[derive(Clone, Copy)]
struct Factor {
    rounded: f64,
    error: f64,
}

impl Factor {
    fn new(ratio: &RBig) -> Self {
        let rounded = f64::from_ratio(ratio, 0);
        let error = RBig::try_from(rounded).map_or(0.0, |rounded| f64::from_ratio(&((ratio - rounded) / ratio), 0));
        Self { rounded, error }
    }
}

/// A long product that may pass far below the range of `f64` on its way.
struct Product {
    mantissa: f64,
    exponent: i64,
    error: f64,
}

impl Product {
    fn power(factor: Factor, times: u64) -> Self {
        let mut product = Self { mantissa: 1.0, exponent: 0, error: 0.0 };
        (0..times).for_each(|_| product.multiply(factor, 1.0, 1.0));
        product
    }

    fn multiply(&mut self, factor: Factor, top: f64, bottom: f64) {
        let (mantissa, exponent) = libm::frexp(self.mantissa * top / bottom * factor.rounded);
        *self = Self { mantissa, exponent: self.exponent + i64::from(exponent), error: self.error + factor.error };
    }

    fn value(&self) -> f64 {
        libm::scalbn(self.mantissa * (1.0 + self.error), self.exponent.max(-2000) as i32)
    }
}
