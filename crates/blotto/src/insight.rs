//! What a field does at each castle, and what each castle does for a plan.

use std::cmp::Ordering;

use rayon::prelude::*;
use serde::Serialize;

use crate::war::{half_weights, margin};
use crate::{Amount, Error, Field};

/// A force at one castle: how many entries sent it, and what it earns there.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Force {
    /// The soldiers sent.
    pub soldiers: Amount,
    /// The entries that sent exactly so many.
    pub entries: usize,
    /// The points that so many earn at this castle, on average over the entries.
    pub points: f64,
}

/// For each castle, in rising order: no soldiers, each force that an entry sent, and the first whole step above each
/// of those that your army can afford. Any other whole number of steps earns the same as the force before it.
pub fn forces(field: &Field) -> Result<Vec<Vec<Force>>, Error> {
    if field.is_empty() {
        return Err(Error::EmptyField);
    }
    (0..field.rules().castles()).into_par_iter().map(|castle| forces_at(field, castle)).collect()
}

fn forces_at(field: &Field, castle: usize) -> Result<Vec<Force>, Error> {
    let rules = field.rules();
    let mut sent: Vec<Amount> = field.plans().map(|plan| plan[castle]).collect();
    sent.sort_unstable();
    let mut levels = vec![Amount::ZERO];
    for force in sent.chunk_by(Amount::eq).map(|equals| equals[0]) {
        let above = rules.step().times(rules.steps_in(force)? + 1);
        levels.push(force);
        levels.extend((above <= rules.soldiers()).then_some(above));
    }
    levels.sort_unstable();
    levels.dedup();
    let force = |soldiers: Amount| {
        let beaten = sent.partition_point(|&force| force < soldiers);
        let entries = sent.partition_point(|&force| force <= soldiers) - beaten;
        let spoils = |wars: usize, force| wars as u128 * half_weights(rules, castle, force);
        let points = rules.points(spoils(beaten, Ordering::Greater) + spoils(entries, Ordering::Equal));
        Force { soldiers, entries, points: points / sent.len() as f64 }
    };
    Ok(levels.into_iter().map(force).collect())
}

/// How one castle went for a plan over its wars with a field.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CastleRecord {
    /// The wars in which the plan took it.
    pub taken: usize,
    /// The wars in which it was tied.
    pub tied: usize,
    /// The wars in which the enemy took it.
    pub lost: usize,
    /// The wars won that would not have been, had this castle alone been lost.
    pub decided_wins: usize,
    /// The wars lost that would not have been, had this castle alone been taken.
    pub decided_losses: usize,
}

/// Plays a plan against every entry, and tells how each castle went and which wars hung on it.
pub fn castle_records(plan: &[Amount], field: &Field) -> Result<Vec<CastleRecord>, Error> {
    let rules = field.rules();
    rules.check(plan, rules.soldiers())?;
    let mut records = vec![CastleRecord::default(); plan.len()];
    for enemy in field.plans() {
        let castles = plan.iter().zip(enemy).map(|(ours, theirs)| ours.cmp(theirs)).zip(rules.weights());
        let lead: i64 = castles.clone().map(|(force, &weight)| margin(weight, force)).sum();
        for (record, (force, &weight)) in records.iter_mut().zip(castles) {
            let lead_if = |other| lead - margin(weight, force) + margin(weight, other);
            record.taken += usize::from(force.is_gt());
            record.tied += usize::from(force.is_eq());
            record.lost += usize::from(force.is_lt());
            record.decided_wins += usize::from(lead > 0 && lead_if(Ordering::Less) <= 0);
            record.decided_losses += usize::from(lead < 0 && lead_if(Ordering::Greater) >= 0);
        }
    }
    Ok(records)
}
