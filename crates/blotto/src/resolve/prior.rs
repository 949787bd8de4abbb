//! What entrants like to do. Each cost is minus the logarithm of a relative chance.

use crate::{Amount, Rules};

/// For a hidden count that is a multiple of five steps.
const ROUND: f64 = 0.8;
/// The chance of a difference between two hidden counts of a row falls as this power of it.
const UNEVEN: f64 = 1.4;
/// How much likelier each copy of a plan in the field makes it.
const COPY: f64 = 8.0;

pub(super) struct Prior {
    /// The cost of leaving any soldiers at home.
    underspending: f64,
    /// A step in hundredths of the army.
    percent: f64,
}

impl Prior {
    /// Learns how often entries underspend from those that are wholly known.
    pub fn new<'a>(rules: &Rules, plans: impl Iterator<Item = &'a [Amount]>) -> Self {
        let (mut short, mut full) = (0.5_f64, 25.0);
        for plan in plans {
            *(if plan.iter().copied().sum::<Amount>() < rules.enemy_soldiers() { &mut short } else { &mut full }) +=
                1.0;
        }
        let army = rules.enemy_soldiers().in_steps(rules.step()).0.max(1) as f64;
        Self { underspending: (full / short).ln().clamp(2.0, 6.0), percent: 100.0 / army }
    }

    /// The cost of leaving so many steps unspent: it is rare, and mostly by little.
    pub fn waste(&self, unspent: u32) -> f64 {
        let unspent = f64::from(unspent);
        if unspent == 0.0 { 0.0 } else { self.underspending + (unspent * (unspent + 1.0)).ln().min(8.0) }
    }

    /// The cost of a row's hidden counts, in steps, when so many other rows are the same plan.
    pub fn taste(&self, counts: impl Iterator<Item = i64> + Clone, copies: usize) -> f64 {
        let (mut round, mut unevenness, mut cells) = (0.0, 1.0_f64, 0.0);
        for (place, count) in counts.clone().enumerate() {
            round += f64::from(count % 5 == 0);
            cells += 1.0;
            // Near neighbours stand for all, so that a wide row takes no longer for each cell.
            for other in counts.clone().take(place).skip(place.saturating_sub(3)) {
                unevenness *= 1.0 + (count - other).abs() as f64 * self.percent;
            }
        }
        let copied = if copies == 0 { 0.0 } else { (COPY * copies as f64).ln_1p() };
        UNEVEN * unevenness.min(f64::MAX).ln() * 2.0 / f64::min(cells, 6.0) - ROUND * round - copied
    }
}
