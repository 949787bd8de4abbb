//! A record in whole numbers, so that rankings compare exactly.

use std::cmp::Ordering;

use crate::war::{half_weights, margin};
use crate::{Amount, Field, RankBy, Record, Rules};

#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub wins: u32,
    pub ties: u32,
    pub losses: u32,
    pub half_weights: u128,
}

impl Tally {
    /// A plan's wars with every entry.
    pub fn against(field: &Field, plan: &[Amount]) -> Self {
        field.plans().fold(Self::default(), |tally, enemy| tally.after_war(field.rules(), plan, enemy))
    }

    pub fn after_war(mut self, rules: &Rules, plan: &[Amount], enemy: &[Amount]) -> Self {
        let mut lead = 0;
        for (castle, &weight) in rules.weights().iter().enumerate() {
            let force = plan[castle].cmp(&enemy[castle]);
            lead += margin(weight, force);
            self.half_weights += half_weights(rules, castle, force);
        }
        match lead.cmp(&0) {
            Ordering::Greater => self.wins += 1,
            Ordering::Equal => self.ties += 1,
            Ordering::Less => self.losses += 1,
        }
        self
    }

    /// The score as a whole number: half wins, or halves of a weight.
    pub fn merit(&self, rules: &Rules) -> u128 {
        match rules.rank_by() {
            RankBy::Wins => (2 * self.wins + self.ties).into(),
            RankBy::Points => self.half_weights,
        }
    }

    pub fn record(&self, rules: &Rules) -> Record {
        let [wins, ties, losses] = [self.wins, self.ties, self.losses].map(|count| count as usize);
        Record { wins, ties, losses, points: rules.points(self.half_weights) }
    }
}

/// The score that a merit stands for.
pub(crate) fn score_of(rules: &Rules, merit: u128) -> f64 {
    match rules.rank_by() {
        RankBy::Wins => merit as f64 / 2.0,
        RankBy::Points => rules.points(merit),
    }
}
