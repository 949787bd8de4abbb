//! One squad laid out in vector lanes, with each force's margins against it worked out beforehand.

use std::cmp::Ordering;

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x2};

use super::Decided;
use super::lineup::{Lineup, Squad};
use crate::lanes::{Block, Lanes, vectorised};
use crate::war::margin;

/// Three blocks fit in AVX2's registers, and their 192 wars can be counted in a byte.
pub(super) const BLOCKS: usize = 3;
/// Turns a verdict into two 4-bit counters: the low one for a decided war, the high one for a loss.
const NIBBLES: i8 = 0x11;
const WARS_PER_NIBBLE: usize = 15;

/// A number for each entry of the strip.
type Row = [Block; BLOCKS];

pub(super) struct Strip<'a> {
    lineup: &'a Lineup<'a>,
    squad: &'a Squad,
    /// The distinct margins against the strip.
    table: Vec<Row>,
    /// The place of each force's margins in the table.
    slots: Vec<u32>,
    counts: Counts,
}

/// The strip's own side of the wars.
struct Counts {
    /// Counted for each byte of its lanes.
    decided: [[u32; 64]; BLOCKS],
    wins: [[u32; 64]; BLOCKS],
    /// Wars that went the same way for all of its entries.
    shared: Decided,
}

/// What is left to find out when a squad meets the strip.
struct Meeting<'a> {
    margins: &'a [&'a Row],
    /// The squad's lead from the castles where all of it outnumbers all of the strip, or the reverse.
    head_start: Row,
    /// The other castles.
    contested: &'a [usize],
    squad: &'a Squad,
}

impl<'a> Strip<'a> {
    pub fn new(lineup: &'a Lineup<'a>, squad: &'a Squad) -> Self {
        let (mut table, mut slots) = (Vec::new(), Vec::new());
        for (castle, &weight) in lineup.weights.iter().enumerate() {
            let opponents: Vec<u32> = squad.forces.iter().skip(castle).step_by(squad.spans.len()).copied().collect();
            let forces = lineup.first_forces[castle]..lineup.first_forces[castle + 1];
            let mut sent = vec![false; forces.len()];
            opponents.iter().for_each(|&force| sent[(force - forces.start) as usize] = true);
            for (rank, force) in forces.enumerate() {
                if rank == 0 || sent[rank] || sent[rank - 1] {
                    let mut margins = [Block::ZERO; BLOCKS];
                    lineup.kernel.write_margins(&mut margins, weight, force, &opponents);
                    table.push(margins);
                }
                slots.push(table.len() as u32 - 1);
            }
        }
        let counts = Counts { decided: [[0; 64]; BLOCKS], wins: [[0; 64]; BLOCKS], shared: Decided::default() };
        Self { lineup, squad, table, slots, counts }
    }

    /// Plays each entry of the squads against all of the strip, and gives the entries' results.
    pub fn play(&mut self, squads: &[Squad]) -> Vec<Decided> {
        let margins: Vec<&Row> = self.slots.iter().map(|&slot| &self.table[slot as usize]).collect();
        let (kernel, opponents) = (self.lineup.kernel, self.squad.len() as u32);
        let (mut results, mut contested) = (Vec::new(), Vec::new());
        for squad in squads {
            let lead = self.settle(squad, &mut contested);
            let (first, entries) = (results.len(), squad.len() as u32);
            if lead.abs() > contested.iter().map(|&castle| self.lineup.weights[castle]).sum() {
                let (won, lost) = (u32::from(lead > 0), u32::from(lead < 0));
                results.resize(first + squad.len(), Decided { wins: won * opponents, losses: lost * opponents });
                self.counts.shared.wins += lost * entries;
                self.counts.shared.losses += won * entries;
                continue;
            }
            // Spare lanes stay at 0, and so count as ties.
            let mut head_start = [Block::ZERO; BLOCKS];
            kernel.write_margins(&mut head_start, lead, 1, &[0; BLOCKS * 64][..self.squad.len()]);
            results.resize(first + squad.len(), Decided::default());
            let meeting = Meeting { margins: &margins, head_start, contested: &contested, squad };
            vectorised!(kernel, play(&meeting, &mut results[first..], &mut self.counts));
        }
        results
    }

    /// The squad's lead from the castles that go the same way in all of its wars with the strip. Lists the others.
    fn settle(&self, squad: &Squad, contested: &mut Vec<usize>) -> i64 {
        contested.clear();
        let mut lead = 0;
        for (castle, (ours, theirs)) in squad.spans.iter().zip(&self.squad.spans).enumerate() {
            let (worst, best): (Ordering, Ordering) = (ours[0].cmp(&theirs[1]), ours[1].cmp(&theirs[0]));
            if worst == best {
                lead += margin(self.lineup.weights[castle], best);
            } else {
                contested.push(castle);
            }
        }
        lead
    }

    /// The results of the strip's own entries so far.
    pub fn results(&self) -> Vec<Decided> {
        let (Counts { decided, wins, shared }, bytes) = (&self.counts, self.lineup.kernel.lane_bytes);
        let lanes = decided.as_flattened().chunks(bytes).zip(wins.as_flattened().chunks(bytes));
        let result = |(decided, wins): (&[u32], &[u32])| {
            let wins: u32 = wins.iter().sum();
            Decided { wins: wins + shared.wins, losses: decided.iter().sum::<u32>() - wins + shared.losses }
        };
        lanes.take(self.squad.len()).map(result).collect()
    }
}

#[inline(always)]
fn play<S: Simd, V: Lanes<S>>(simd: S, meeting: &Meeting, results: &mut [Decided], counts: &mut Counts) {
    // In locals these stay in registers.
    let (head_start, contested, margins) = (&meeting.head_start, meeting.contested, meeting.margins);
    let mut plans = meeting.squad.forces.chunks_exact(meeting.squad.spans.len());
    // A squad has fewer than 256 entries, so bytes hold its counts.
    let (mut decided, mut wins) = ([Block::ZERO; BLOCKS], [Block::ZERO; BLOCKS]);
    for results in results.chunks_mut(WARS_PER_NIBBLE) {
        let mut theirs = [V::all(simd, 0); BLOCKS];
        for (result, plan) in results.iter_mut().zip(&mut plans) {
            let mut ours = u8x64::splat(simd, 0);
            let castles = contested.iter().map(|&castle| margins[plan[castle] as usize]);
            for (lead, theirs) in leads::<S, V>(simd, head_start, castles).into_iter().zip(&mut theirs) {
                let nibbles = lead.verdicts(simd) & V::all(simd, NIBBLES);
                *theirs += nibbles;
                ours += nibbles.to_bytes();
            }
            *result = sum_nibbles(ours);
        }
        for ((nibbles, decided), wins) in theirs.into_iter().zip(&mut decided).zip(&mut wins) {
            let nibbles = nibbles.to_bytes();
            (u8x64::load_array_ref(simd, &decided.0) + (nibbles & 15)).store_array(&mut decided.0);
            (u8x64::load_array_ref(simd, &wins.0) + (nibbles >> 4)).store_array(&mut wins.0);
        }
    }
    for (totals, blocks) in [(&mut counts.decided, decided), (&mut counts.wins, wins)] {
        for (totals, block) in totals.iter_mut().zip(blocks) {
            totals.iter_mut().zip(block.0).for_each(|(total, count)| *total += u32::from(count));
        }
    }
}

/// A plan's lead in its war with each entry of the strip.
#[inline(always)]
fn leads<'a, S: Simd, V: Lanes<S>>(simd: S, [a, b, c]: &Row, castles: impl Iterator<Item = &'a Row>) -> [V; BLOCKS] {
    let mut leads = [V::read(simd, a), V::read(simd, b), V::read(simd, c)];
    for margins in castles {
        for (lead, block) in leads.iter_mut().zip(margins) {
            *lead += V::read(simd, block);
        }
    }
    leads
}

/// Finishes in scalar registers, which the vector loop leaves idle.
#[inline(always)]
fn sum_nibbles<S: Simd>(nibbles: u8x64<S>) -> Decided {
    const ONES: u64 = u64::MAX / 255;
    let (low, high) = nibbles.split();
    let (low, high) = (low + high).split();
    let [a, b] = u64x2::from_bytes(low + high).to_array();
    let sum = |a: u64, b: u64| (((a & (15 * ONES)) + (b & (15 * ONES))).wrapping_mul(ONES) >> 56) as u32;
    let losses = sum(a >> 4, b >> 4);
    Decided { wins: sum(a, b) - losses, losses }
}
