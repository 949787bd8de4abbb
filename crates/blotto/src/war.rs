//! Who won this war: the one place that says how a war is scored.

use std::cmp::Ordering;

use serde::Serialize;

use crate::{Amount, Error, Rules, TiedCastle};

/// How a plan fared over its wars.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Record {
    /// Wars won.
    pub wins: usize,
    /// Wars tied.
    pub ties: usize,
    /// Wars lost.
    pub losses: usize,
    /// Victory points over all of them.
    pub points: f64,
}

/// One war, castle by castle.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Duel {
    /// The victory points of the first and the second plan.
    pub points: [f64; 2],
    /// The points that each castle gave to either plan.
    pub castles: Vec<[f64; 2]>,
}

/// Fights one war between your plan and the enemy's.
pub fn duel(rules: &Rules, plan: &[Amount], enemy: &[Amount]) -> Result<Duel, Error> {
    rules.check(plan, rules.soldiers())?;
    rules.check(enemy, rules.enemy_soldiers())?;
    let spoils: Vec<[u128; 2]> = (0..rules.castles())
        .map(|castle| {
            let force = plan[castle].cmp(&enemy[castle]);
            [force, force.reverse()].map(|force| half_weights(rules, castle, force))
        })
        .collect();
    Ok(Duel {
        points: [0, 1].map(|side| rules.points(spoils.iter().map(|castle| castle[side]).sum())),
        castles: spoils.iter().map(|castle| castle.map(|halves| rules.points(halves))).collect(),
    })
}

/// What a castle gives to a side whose force there compares so with the enemy's, in halves of a weight.
pub(crate) fn half_weights(rules: &Rules, castle: usize, force: Ordering) -> u128 {
    let weight = rules.weights()[castle] as u128;
    match (force, rules.tied_castle()) {
        (Ordering::Greater, _) => 2 * weight,
        (Ordering::Equal, TiedCastle::Split) => weight,
        (Ordering::Equal, TiedCastle::None) | (Ordering::Less, _) => 0,
    }
}

/// What a castle adds to a side's lead. The sign of the sum over castles decides the war, under either rule for
/// tied castles.
pub(crate) fn margin(weight: i64, force: Ordering) -> i64 {
    weight * force as i64
}
