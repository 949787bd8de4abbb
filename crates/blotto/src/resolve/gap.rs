//! The rows with hidden cells, and the least that each cell can hold.

use super::Evidence;
use super::puzzle::Spoils;
use crate::{Amount, Error, Field, Rules};

/// A row with hidden cells.
pub(super) struct Gap {
    pub row: usize,
    /// The castles whose counts are hidden.
    pub hidden: Vec<usize>,
    /// Those, and the castles pinned at or above the clip.
    pub clipped: Vec<usize>,
    /// The steps left to share once each hidden cell holds its least.
    pub spare: u32,
    /// Whether a part of a step was left too. The last hidden cell holds it, but any could.
    pub ragged: bool,
    /// The rows against which the hidden counts matter.
    pub rivals: Vec<Rival>,
    /// The other rows that look the same once clipped.
    pub lookalikes: Vec<usize>,
}

impl Gap {
    /// The lines that one sweep lays through this row, the one to its unspent soldiers included.
    pub fn trades(&self) -> usize {
        (2 * self.hidden.len() - 2).max(1)
    }
}

pub(super) struct Rival {
    pub row: usize,
    /// The spoils of the castles where the gap's row is below the clip.
    pub settled: Spoils,
}

/// The least that every cell can hold, and the rows in which some can hold more.
pub(super) fn find_gaps(capped: &Field, clip: Amount, evidence: &Evidence) -> Result<(Vec<Amount>, Vec<Gap>), Error> {
    let pins = evidence.pins(capped, clip)?;
    let (mut floors, mut gaps) = (Vec::new(), Vec::new());
    for (row, read) in capped.plans().enumerate() {
        let least = |castle| pins.get(&(row, castle)).copied().unwrap_or(read[castle].min(clip));
        let mut plan: Vec<Amount> = (0..read.len()).map(least).collect();
        if plan.iter().copied().sum::<Amount>() > capped.rules().enemy_soldiers() {
            return Err(Error::BadEvidence { row, reason: "with its known cells it spends more than the army" });
        }
        let clipped: Vec<usize> = (0..read.len()).filter(|&castle| read[castle] >= clip).collect();
        let hidden: Vec<usize> = clipped.iter().copied().filter(|&castle| !pins.contains_key(&(row, castle))).collect();
        if !hidden.is_empty() {
            let (spare, ragged) = align(&mut plan, &hidden, capped.rules());
            gaps.push(Gap { row, hidden, clipped, spare, ragged, rivals: Vec::new(), lookalikes: Vec::new() });
        }
        floors.extend(plan);
    }
    Ok((floors, gaps))
}

/// Raises the hidden cells to whole steps where the army allows, and the last by what is then left of a step.
/// Returns the whole steps to spare, and whether there was such a part.
fn align(plan: &mut [Amount], hidden: &[usize], rules: &Rules) -> (u32, bool) {
    let step = rules.step();
    let left = |plan: &[Amount]| rules.enemy_soldiers().minus(plan.iter().copied().sum());
    for &castle in hidden {
        let (steps, whole) = plan[castle].in_steps(step);
        let raised = step.times(steps as u64 + u64::from(!whole));
        if raised.minus(plan[castle]) <= left(plan) {
            plan[castle] = raised;
        }
    }
    let (spare, whole) = left(plan).in_steps(step);
    let last = hidden[hidden.len() - 1];
    plan[last] = [plan[last], left(plan).minus(step.times(spare as u64))].into_iter().sum();
    (spare as u32, !whole)
}
