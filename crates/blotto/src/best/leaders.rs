//! The best plans met so far.

use std::cmp::Reverse;
use std::collections::BTreeSet;

/// A bounded list of distinct plans, in steps. Once it is full, a newcomer must beat the last outright.
pub(super) struct Leaders {
    room: usize,
    needed: u128,
    plans: BTreeSet<(Reverse<u128>, Vec<u64>)>,
}

impl Leaders {
    pub fn new(room: usize) -> Self {
        Self { room, needed: 0, plans: BTreeSet::new() }
    }

    /// An empty list for one task, which takes only plans that could enter this one.
    pub fn challengers(&self) -> Self {
        Self { needed: self.needed, ..Self::new(self.room) }
    }

    pub fn room(&self) -> usize {
        self.room
    }

    /// The least merit that enters the list.
    pub fn needed(&self) -> u128 {
        self.needed
    }

    pub fn best(&self) -> Option<u128> {
        self.plans.first().map(|(merit, _)| merit.0)
    }

    pub fn offer(&mut self, merit: u128, plan: &[u64]) {
        if merit < self.needed {
            return;
        }
        self.plans.insert((Reverse(merit), plan.to_vec()));
        if self.plans.len() > self.room {
            self.plans.pop_last();
        }
        if let Some((last, _)) = self.plans.last().filter(|_| self.plans.len() == self.room) {
            self.needed = last.0 + 1;
        }
    }

    pub fn merge(&mut self, challengers: Self) {
        challengers.plans.iter().for_each(|(merit, plan)| self.offer(merit.0, plan));
    }

    /// Best first, and level ones in dictionary order.
    pub fn into_plans(self) -> Vec<Vec<u64>> {
        self.plans.into_iter().map(|(_, plan)| plan).collect()
    }
}
