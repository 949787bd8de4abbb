//! The game between two armies, in steps, with payoffs from -1 to 1.

use crate::war::margin;
use crate::{Error, Plan, RankBy, Rules};

pub(super) const YOU: usize = 0;
pub(super) const ENEMY: usize = 1;
/// Bounds this near each other have met.
const TIGHT: f64 = 1e-7;

/// Plans with their chances.
pub(super) type Mix = Vec<(Vec<u64>, f64)>;

pub(super) struct Contest<'a> {
    pub rules: &'a Rules,
    /// Each side's steps. A plan spends them all, as holding some back never helps.
    pub armies: [u64; 2],
    pub total_weight: i64,
}

impl<'a> Contest<'a> {
    pub fn new(rules: &'a Rules) -> Result<Self, Error> {
        let armies = [rules.steps_in(rules.soldiers())?, rules.steps_in(rules.enemy_soldiers())?];
        Ok(Self { rules, armies, total_weight: rules.weights().iter().sum() })
    }

    /// Then either side can copy the other's mix, so the game's value is 0.
    pub fn is_symmetric(&self) -> bool {
        self.armies[YOU] == self.armies[ENEMY]
    }

    /// The sides that need a mix of their own.
    pub fn sides(&self) -> std::ops::Range<usize> {
        0..if self.is_symmetric() { 1 } else { 2 }
    }

    /// The one of [`Self::sides`] that `side` plays against.
    pub fn rival(&self, side: usize) -> usize {
        if self.is_symmetric() { YOU } else { 1 - side }
    }

    /// The result that a payoff of 1 stands for.
    pub fn stakes(&self) -> f64 {
        match self.rules.rank_by() {
            RankBy::Wins => 1.0,
            RankBy::Points => self.rules.points(2 * self.total_weight as u128),
        }
    }

    pub fn payoff(&self, plan: &[u64], other: &[u64]) -> f64 {
        let castles = self.rules.weights().iter().zip(plan.iter().zip(other));
        let lead: i64 = castles.map(|(&weight, (ours, theirs))| margin(weight, ours.cmp(theirs))).sum();
        match self.rules.rank_by() {
            RankBy::Wins => lead.signum() as f64,
            RankBy::Points => lead as f64 / self.total_weight as f64,
        }
    }

    pub fn against(&self, plan: &[u64], mix: &Mix) -> f64 {
        mix.iter().map(|(other, chance)| chance * self.payoff(plan, other)).sum()
    }

    /// The plan that shares out an army by the castles' values.
    pub fn proportional(&self, side: usize) -> Vec<u64> {
        let (mut running, mut sent) = (0, 0);
        let send = |&weight: &i64| {
            running += weight as u128 * u128::from(self.armies[side]);
            let so_far = (running / self.total_weight as u128) as u64;
            so_far - std::mem::replace(&mut sent, so_far)
        };
        self.rules.weights().iter().map(send).collect()
    }

    pub fn plan(&self, steps: &[u64]) -> Plan {
        steps.iter().map(|&steps| self.rules.step().times(steps)).collect()
    }
}

/// A mix, with the most that the other side can get against it.
pub(super) struct Guarantee {
    pub mix: Mix,
    /// The other side's best plan, as far as is known.
    pub counter: Vec<u64>,
    /// No plan of the other side has a higher payoff.
    pub bound: f64,
}

/// The best guarantee so far for each side.
pub(super) struct Guarantees {
    sides: [Guarantee; 2],
    symmetric: bool,
}

impl Guarantees {
    pub fn new(contest: &Contest) -> Self {
        let untested = |side: usize| Guarantee {
            mix: vec![(contest.proportional(side), 1.0)],
            counter: contest.proportional(1 - side),
            bound: f64::INFINITY,
        };
        Self { sides: [YOU, ENEMY].map(untested), symmetric: contest.is_symmetric() }
    }

    pub fn of(&self, side: usize) -> &Guarantee {
        &self.sides[side]
    }

    pub fn offer(&mut self, side: usize, guarantee: Guarantee) {
        let held = &mut self.sides[if self.symmetric { YOU } else { side }];
        if guarantee.bound < held.bound {
            *held = guarantee;
        }
    }

    pub fn are_tested(&self) -> bool {
        self.sides[YOU].bound.is_finite()
    }

    pub fn are_tight(&self) -> bool {
        self.sides[YOU].bound + if self.symmetric { 0.0 } else { self.sides[ENEMY].bound } < TIGHT
    }
}
