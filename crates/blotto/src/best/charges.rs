//! What a box's plans must lose against its high corner, castle by castle.
//!
//! If lowering one castle of the corner loses a war, every plan that is as low there loses it too. Each such war is
//! charged to just one castle, so the castles' losses add up.

use fearless_simd::prelude::*;

use super::boxes::Span;
use super::columns::{Columns, Hurdles, WARS_PER_BYTE, only, splat, total};
use crate::lanes::{Block, Lanes, vectorised};

/// One castle's numbers, in every lane, and the corner's margins there against the vector of entries at hand.
#[derive(Clone, Copy)]
struct Castle {
    number: Block,
    weight: Block,
    low: Block,
    high: Block,
    margins: Block,
}

pub(super) struct Charges<'a> {
    columns: &'a Columns,
    castles: Vec<Castle>,
    /// Where each castle's losses begin, and where the last one's end.
    starts: Vec<usize>,
    losses: Vec<u32>,
}

impl<'a> Charges<'a> {
    pub fn new(columns: &'a Columns) -> Self {
        let none = Block::ZERO;
        let castle = |&weight| Castle { number: none, weight, low: none, high: none, margins: none };
        let castles = columns.weights.iter().map(castle).collect();
        Self { columns, castles, starts: vec![0; columns.castles() + 1], losses: Vec::new() }
    }

    /// Works out the losses in a box, and returns the half wins of its high corner.
    pub fn assess(&mut self, spans: &[Span]) -> u32 {
        let mut end = 0;
        for (span, start) in spans.iter().zip(&mut self.starts[1..]) {
            end += span.width() as usize + 1;
            *start = end;
        }
        self.losses.clear();
        self.losses.resize(end, 0);
        let half_wins = vectorised!(self.columns.kernel, charge_all(self, spans));
        // A war lost at one level is lost at all lower ones.
        let mut sum = 0_u32;
        for loss in self.losses.iter_mut().rev() {
            sum += *loss;
            *loss = sum;
        }
        half_wins
    }

    /// The half wins that a castle loses at each level of its span, from the low end up.
    #[inline(always)]
    pub fn losses(&self, castle: usize) -> impl Iterator<Item = u32> {
        let sums = &self.losses[self.starts[castle]..self.starts[castle + 1]];
        // The sums run on from the later castles. Nothing is lost at the high end, so it holds just their part.
        let later = sums[sums.len() - 1];
        sums.iter().map(move |sum| sum - later)
    }

    /// The levels in all spans together.
    pub fn levels(&self) -> usize {
        self.losses.len()
    }
}

#[inline(always)]
fn charge_all<S: Simd, V: Lanes<S>>(simd: S, charges: &mut Charges, spans: &[Span]) -> u32 {
    let (columns, castles) = (charges.columns, &mut charges.castles[..]);
    let (starts, losses) = (&charges.starts[..], &mut charges.losses[..]);
    for (number, (castle, span)) in (0..).zip(castles.iter_mut().zip(spans)) {
        splat::<S, V>(simd, number).write(&mut castle.number);
        splat::<S, V>(simd, span.low).write(&mut castle.low);
        splat::<S, V>(simd, span.high).write(&mut castle.high);
    }
    let mut half_wins = 0;
    for vectors in columns.hurdles.chunks(WARS_PER_BYTE * castles.len()) {
        let mut counts = V::all(simd, 0);
        for hurdles in vectors.chunks_exact(castles.len()) {
            let leads: V = leads(simd, castles, hurdles);
            let at_stake = leads.verdicts(simd) + V::all(simd, 1);
            counts += at_stake;
            let (payers, rises) = weakest_castles(simd, castles, hurdles, leads);
            let mut charged = rises.min(at_stake).simd_gt(V::all(simd, 0)).to_bitmask();
            let [payers, rises, at_stake] = [stored(payers), stored(rises), stored(at_stake)];
            while charged != 0 {
                let read = |block| lane(block, charged.trailing_zeros() as usize, size_of::<V::Element>());
                losses[starts[read(&payers)] + read(&rises) - 1] += read(&at_stake) as u32;
                charged &= charged - 1;
            }
        }
        half_wins += total(counts);
    }
    half_wins
}

/// The high corner's lead over each entry. Notes each castle's part in it.
#[inline(always)]
fn leads<S: Simd, V: Lanes<S>>(simd: S, castles: &mut [Castle], hurdles: &[Hurdles]) -> V {
    let mut leads = V::all(simd, 0);
    for (castle, hurdles) in castles.iter_mut().zip(hurdles) {
        let margins = hurdles.margins(simd, V::read(simd, &castle.high), V::read(simd, &castle.weight));
        margins.write(&mut castle.margins);
        leads += margins;
    }
    leads
}

/// For each entry, the castle that must rise the most above its low end lest the war be lost, and that rise.
#[inline(always)]
fn weakest_castles<S: Simd, V: Lanes<S>>(simd: S, castles: &[Castle], hurdles: &[Hurdles], leads: V) -> (V, V) {
    let zero = V::all(simd, 0);
    let (mut payers, mut rises) = (zero, zero);
    for (castle, hurdles) in castles.iter().zip(hurdles) {
        let elsewhere = leads - V::read(simd, &castle.margins);
        let hurdle = zero.simd_gt(elsewhere).select(V::read(simd, &hurdles.take), V::read(simd, &hurdles.hold));
        let matters = V::read(simd, &castle.weight).simd_gt(elsewhere);
        let rise = only(simd, matters, hurdle - V::read(simd, &castle.low));
        payers = payers.max(only(simd, rise.simd_gt(rises), V::read(simd, &castle.number)));
        rises = rises.max(rise);
    }
    (payers, rises)
}

#[inline(always)]
fn stored<S: Simd, V: Lanes<S>>(lanes: V) -> Block {
    let mut block = Block::ZERO;
    lanes.write(&mut block);
    block
}

/// The number in one lane, which is not negative.
#[inline(always)]
fn lane(block: &Block, lane: usize, width: usize) -> usize {
    let (bytes, mut number) = (&block.0[lane * width..][..width], [0; 8]);
    let low_bytes = if cfg!(target_endian = "little") { 0..width } else { 8 - width..8 };
    number[low_bytes].copy_from_slice(bytes);
    u64::from_ne_bytes(number) as usize
}
