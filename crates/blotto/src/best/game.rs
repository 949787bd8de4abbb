//! The choices that matter: at each castle, only the forces that tie or beat someone new.

use crate::ranks::Ranks;
use crate::{Error, Field, Rules};

/// A run of forces at one castle that all fare alike against the field, in steps.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub least: u64,
    pub most: u64,
    /// Its position among the field's [`Ranks`].
    pub position: u32,
    /// Twice the entries that it outnumbers, plus those that it ties.
    pub taken: u32,
}

pub(super) struct Game<'a> {
    pub rules: &'a Rules,
    pub entries: usize,
    /// The steps that every plan spends.
    pub army: u64,
    pub ranks: Vec<Ranks>,
    /// Each castle's levels, which cover `0..=army`.
    pub levels: Vec<Vec<Level>>,
}

impl<'a> Game<'a> {
    pub fn new(field: &'a Field) -> Result<Self, Error> {
        if field.is_empty() {
            return Err(Error::EmptyField);
        }
        let rules = field.rules();
        let army = rules.steps_in(rules.soldiers())?;
        let ranks = Ranks::of_each_castle(field);
        let levels = ranks.iter().map(|ranks| levels(rules, ranks, army)).collect();
        Ok(Self { rules, entries: field.len(), army, ranks, levels })
    }

    pub fn castles(&self) -> usize {
        self.levels.len()
    }

    /// The level that holds a force of `steps`.
    pub fn level_of(&self, castle: usize, steps: u64) -> u32 {
        self.levels[castle].partition_point(|level| level.most < steps) as u32
    }

    pub fn level(&self, castle: usize, level: u32) -> Level {
        self.levels[castle][level as usize]
    }

    /// Up to `count` of the plans that have these levels and spend the whole army.
    pub fn plans(&self, levels: &[u32], count: usize) -> Vec<Vec<u64>> {
        let levels: Vec<Level> = levels.iter().enumerate().map(|(castle, &level)| self.level(castle, level)).collect();
        let mut plan: Vec<u64> = levels.iter().map(|level| level.least).collect();
        let mut plans = Vec::new();
        let mut found = self.army.checked_sub(plan.iter().sum()).is_some_and(|spare| spread(&mut plan, &levels, spare));
        while found && plans.len() < count {
            plans.push(plan.clone());
            found = advance(&mut plan, &levels);
        }
        plans
    }
}

fn levels(rules: &Rules, ranks: &Ranks, army: u64) -> Vec<Level> {
    let mut starts = vec![0];
    for force in &ranks.forces {
        let (steps, exact) = force.in_steps(rules.step());
        let changes = exact.then_some(steps).into_iter().chain([steps + 1]);
        starts.extend(changes.filter(|&steps| steps <= army.into()).map(|steps| steps as u64));
    }
    starts.dedup();
    starts.push(army + 1);
    let level = |least, next: u64| {
        let position = ranks.position(rules.step().times(least));
        Level { least, most: next - 1, position, taken: ranks.taken(position) }
    };
    starts.windows(2).map(|pair| level(pair[0], pair[1])).collect()
}

/// Gives each castle its least and the spare steps to the last ones, and tells whether there was room for them all.
fn spread(plan: &mut [u64], levels: &[Level], mut spare: u64) -> bool {
    for (sent, level) in plan.iter_mut().zip(levels).rev() {
        let extra = spare.min(level.most - level.least);
        *sent = level.least + extra;
        spare -= extra;
    }
    spare == 0
}

/// Moves on to the next plan in dictionary order with the same levels and total, if there is one.
fn advance(plan: &mut [u64], levels: &[Level]) -> bool {
    let mut spare = 0;
    for castle in (0..plan.len()).rev() {
        if spare > 0 && plan[castle] < levels[castle].most {
            plan[castle] += 1;
            return spread(&mut plan[castle + 1..], &levels[castle + 1..], spare - 1);
        }
        spare += plan[castle] - levels[castle].least;
    }
    false
}
