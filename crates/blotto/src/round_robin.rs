//! All play all, each pair once: every entry meets a strip of opponents at a time, through a table of margins.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x2};
use rayon::prelude::*;

use crate::lanes::{Block, Kernel, Lanes, vectorised};
use crate::ranks::Ranks;

/// Three blocks fit in AVX2's registers, and their 192 wars can be counted in a byte.
const STRIP_BLOCKS: usize = 3;
/// Turns a verdict into two 4-bit counters: the low one for a decided war, the high one for a loss.
const NIBBLES: i8 = 0x11;
const WARS_PER_NIBBLE: usize = 15;
const ENTRIES_PER_LOCK: usize = 256 * WARS_PER_NIBBLE;

type Strip = [Block; STRIP_BLOCKS];

/// An entry's wars that were not tied.
#[derive(Clone, Copy, Default)]
pub(crate) struct Decided {
    pub wins: u32,
    pub losses: u32,
}

/// The wins and losses of each entry against all others.
pub(crate) fn round_robin(kernel: Kernel, weights: &[i64], ranks: &[Ranks]) -> Vec<Decided> {
    let lineup = Lineup::new(kernel, weights, ranks);
    let (entries, lanes) = (lineup.order.len(), STRIP_BLOCKS * kernel.lanes());
    let totals = Mutex::new(vec![Decided::default(); entries]);
    (0..entries.div_ceil(lanes)).into_par_iter().with_max_len(1).for_each(|strip| {
        lineup.play_strip(strip * lanes..entries.min((strip + 1) * lanes), &totals);
    });
    let mut by_row = vec![Decided::default(); entries];
    for (&row, total) in lineup.order.iter().zip(totals.into_inner().unwrap_or_else(PoisonError::into_inner)) {
        by_row[row as usize] = total;
    }
    by_row
}

/// The entries in playing order: sorted, so that neighbours use the same parts of a table.
struct Lineup<'a> {
    kernel: Kernel,
    weights: &'a [i64],
    ranks: &'a [Ranks],
    order: Vec<u32>,
    /// For each entry and castle, its force's index among the distinct forces of all castles.
    forces: Vec<u32>,
}

impl<'a> Lineup<'a> {
    fn new(kernel: Kernel, weights: &'a [i64], ranks: &'a [Ranks]) -> Self {
        let order = playing_order(ranks);
        let mut forces = Vec::with_capacity(order.len() * ranks.len());
        for &row in &order {
            let mut first = 0;
            for castle in ranks {
                forces.push(first + castle.entries[row as usize] / 2);
                first += castle.forces.len() as u32;
            }
        }
        Self { kernel, weights, ranks, order, forces }
    }

    /// Plays the strip's entries against each other and against all earlier ones.
    fn play_strip(&self, strip: Range<usize>, totals: &Mutex<Vec<Decided>>) {
        let (table, slots) = self.tabulate(strip.clone());
        let margins: Vec<&Strip> = slots.into_iter().map(|slot| &table[slot]).collect();
        let play = |entries: Range<usize>, opponents: &mut Opponents| {
            let castles = self.ranks.len();
            let plans = &self.forces[entries.start * castles..entries.end * castles];
            let mut results = vec![Decided::default(); entries.len()];
            vectorised!(self.kernel, play(&margins, plans, &mut results, opponents));
            add(totals, entries.start, results);
        };
        let mut opponents = Opponents::new();
        for start in (0..strip.start).step_by(ENTRIES_PER_LOCK) {
            play(start..strip.start.min(start + ENTRIES_PER_LOCK), &mut opponents);
        }
        add(totals, strip.start, opponents.results(self.kernel.lane_bytes));
        // Within the strip each pair meets twice, so one side's count is enough.
        play(strip, &mut opponents);
    }

    /// The distinct margins against the strip, and which of them each force has.
    fn tabulate(&self, strip: Range<usize>) -> (Vec<Strip>, Vec<usize>) {
        let (mut table, mut slots) = (Vec::new(), Vec::new());
        for (castle, &weight) in self.ranks.iter().zip(self.weights) {
            let opponents: Vec<u32> =
                self.order[strip.clone()].iter().map(|&row| castle.entries[row as usize]).collect();
            let mut sent = vec![false; castle.forces.len()];
            opponents.iter().for_each(|&position| sent[position as usize / 2] = true);
            for rank in 0..sent.len() {
                if rank == 0 || sent[rank] || sent[rank - 1] {
                    let mut margins = [Block::ZERO; STRIP_BLOCKS];
                    self.kernel.write_margins(&mut margins, weight, 2 * rank as u32 + 1, &opponents);
                    table.push(margins);
                }
                slots.push(table.len() - 1);
            }
        }
        (table, slots)
    }
}

/// Dictionary order over as many castles as fit in one key.
fn playing_order(ranks: &[Ranks]) -> Vec<u32> {
    let mut keys: Vec<(u64, u32)> = (0..ranks[0].entries.len() as u32).map(|row| (0, row)).collect();
    let mut room = u64::MAX;
    for castle in ranks {
        let forces = castle.forces.len() as u64;
        room /= forces;
        if room == 0 {
            break;
        }
        keys.iter_mut()
            .zip(&castle.entries)
            .for_each(|((key, _), &position)| *key = *key * forces + u64::from(position / 2));
    }
    keys.par_sort_unstable();
    keys.into_iter().map(|(_, row)| row).collect()
}

fn add(totals: &Mutex<Vec<Decided>>, start: usize, results: impl IntoIterator<Item = Decided>) {
    let mut totals = totals.lock().unwrap_or_else(PoisonError::into_inner);
    for (total, result) in totals[start..].iter_mut().zip(results) {
        total.wins += result.wins;
        total.losses += result.losses;
    }
}

/// The strip's side of the wars, counted for each byte of its lanes.
struct Opponents {
    decided: [[u32; 64]; STRIP_BLOCKS],
    wins: [[u32; 64]; STRIP_BLOCKS],
}

impl Opponents {
    fn new() -> Self {
        Self { decided: [[0; 64]; STRIP_BLOCKS], wins: [[0; 64]; STRIP_BLOCKS] }
    }

    #[inline(always)]
    fn count(&mut self, nibbles: &Strip) {
        for ((decided, wins), block) in self.decided.iter_mut().zip(&mut self.wins).zip(nibbles) {
            for ((decided, wins), byte) in decided.iter_mut().zip(wins).zip(&block.0) {
                *decided += u32::from(byte & 15);
                *wins += u32::from(byte >> 4);
            }
        }
    }

    fn results(&self, lane_bytes: usize) -> impl Iterator<Item = Decided> {
        let lanes = self.decided.as_flattened().chunks(lane_bytes).zip(self.wins.as_flattened().chunks(lane_bytes));
        lanes.map(|(decided, wins)| {
            let wins = wins.iter().sum();
            Decided { wins, losses: decided.iter().sum::<u32>() - wins }
        })
    }
}

#[inline(always)]
fn play<S: Simd, V: Lanes<S>>(
    simd: S,
    margins: &[&Strip],
    plans: &[u32],
    results: &mut [Decided],
    opponents: &mut Opponents,
) {
    let mut plans = plans.chunks_exact(plans.len() / results.len());
    for results in results.chunks_mut(WARS_PER_NIBBLE) {
        let mut theirs = [Block::ZERO; STRIP_BLOCKS];
        for (result, plan) in results.iter_mut().zip(&mut plans) {
            let mut ours = u8x64::splat(simd, 0);
            for (lead, theirs) in leads::<S, V>(simd, margins, plan).into_iter().zip(&mut theirs) {
                let nibbles = lead.verdicts(simd) & V::all(simd, NIBBLES);
                (V::read(simd, theirs) + nibbles).write(theirs);
                ours += nibbles.to_bytes();
            }
            *result = sum_nibbles(ours);
        }
        opponents.count(&theirs);
    }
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

/// A plan's lead in its war with each opponent of the strip.
#[inline(always)]
fn leads<S: Simd, V: Lanes<S>>(simd: S, margins: &[&Strip], plan: &[u32]) -> [V; STRIP_BLOCKS] {
    let mut leads = [V::all(simd, 0); STRIP_BLOCKS];
    for &force in plan {
        for (lead, block) in leads.iter_mut().zip(margins[force as usize]) {
            *lead += V::read(simd, block);
        }
    }
    leads
}
