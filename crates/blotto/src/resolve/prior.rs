//! What entrants like to do. Each cost is minus the logarithm of a relative chance.

use crate::{Amount, Rules};

/// For a hidden count that is a multiple of five steps.
const ROUND: f64 = 0.5;
/// For two hidden counts of a row that are equal.
const LEVEL: f64 = 0.7;
/// For two hidden counts of a row that differ by a whole army.
const UNEVEN: f64 = 10.0;
/// How much likelier each copy of a plan in the field makes it.
const COPY: f64 = 8.0;

pub(super) struct Prior {
    /// The cost of leaving any soldiers at home.
    underspending: f64,
    /// The army in steps.
    army: f64,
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
        Self { underspending: (full / short).ln().clamp(2.0, 6.0), army }
    }

    /// The cost of leaving so many steps unspent: it is rare, and mostly by little.
    pub fn waste(&self, unspent: u32) -> f64 {
        let unspent = f64::from(unspent);
        if unspent == 0.0 { 0.0 } else { self.underspending + (unspent * (unspent + 1.0)).ln().min(8.0) }
    }

    /// The cost of a row's hidden counts, in steps, when so many other rows are the same plan.
    pub fn taste(&self, counts: impl Iterator<Item = i64> + Clone, copies: usize) -> f64 {
        let mut cost = if copies == 0 { 0.0 } else { -(COPY * copies as f64).ln_1p() };
        let others = (counts.clone().count() - 1) as f64;
        for (place, count) in counts.clone().enumerate() {
            cost -= if count % 5 == 0 { ROUND } else { 0.0 };
            for other in counts.clone().take(place) {
                cost +=
                    if count == other { -LEVEL } else { UNEVEN * (count - other).abs() as f64 / self.army } / others;
            }
        }
        cost
    }
}
