//! What a box's plans must lose against its high corner, castle by castle.
//!
//! If lowering one castle of the corner loses a war, every plan that is as low there loses it too, and the war is
//! charged to that castle. If it takes two castles, the war is charged to both and refunded once. Either way no plan
//! pays for a war that it doesn't lose, and none pays twice, so the castles' losses add up.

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
    /// A level that the box's better plans may have. Pairs are charged only above it, since a plan that escapes both
    /// charges still gets the refund.
    guess: Block,
    high: Block,
    margins: Block,
}

/// Half wins in a box.
pub(super) struct Assessment {
    /// Those of the high corner.
    pub corner: u32,
    /// Those that every plan gets back.
    pub refund: u32,
}

pub(super) struct Charges<'a> {
    columns: &'a Columns,
    castles: Vec<Castle>,
    /// Where each castle's losses begin, and where the last one's end.
    starts: Vec<usize>,
    /// Where the loss at each castle's guess is.
    guesses: Vec<usize>,
    losses: Vec<u32>,
}

impl<'a> Charges<'a> {
    pub fn new(columns: &'a Columns) -> Self {
        let none = Block::ZERO;
        let castle = |&weight| Castle { number: none, weight, low: none, guess: none, high: none, margins: none };
        let (castles, count) = (columns.weights.iter().map(castle).collect(), columns.castles());
        Self { columns, castles, starts: vec![0; count + 1], guesses: vec![0; count], losses: Vec::new() }
    }

    /// Works out the losses in a box, guessing that good plans lie the share `height` of the way up each span.
    pub fn assess(&mut self, spans: &[Span], height: f32) -> Assessment {
        let assessment = vectorised!(self.columns.kernel, charge_all(self, spans, height));
        // A war lost at one level is lost at all lower ones.
        let mut sum = 0;
        for loss in self.losses.iter_mut().rev() {
            sum += *loss;
            *loss = sum;
        }
        assessment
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

    #[inline(always)]
    fn reset<S: Simd, V: Lanes<S>>(&mut self, simd: S, spans: &[Span], height: f32) {
        let mut start = 0;
        for (number, (castle, span)) in self.castles.iter_mut().zip(spans).enumerate() {
            let rise = span.width().min((span.width() as f32 * height + 0.5) as u32);
            splat::<S, V>(simd, number as u32).write(&mut castle.number);
            splat::<S, V>(simd, span.low).write(&mut castle.low);
            splat::<S, V>(simd, span.low + rise).write(&mut castle.guess);
            splat::<S, V>(simd, span.high).write(&mut castle.high);
            self.guesses[number] = start + rise as usize;
            start += span.width() as usize + 1;
            self.starts[number + 1] = start;
        }
        self.losses.clear();
        self.losses.resize(start, 0);
    }
}

#[inline(always)]
fn charge_all<S: Simd, V: Lanes<S>>(simd: S, charges: &mut Charges, spans: &[Span], height: f32) -> Assessment {
    charges.reset::<S, V>(simd, spans, height);
    let (castles, losses, zero) = (&mut charges.castles[..], &mut charges.losses[..], V::all(simd, 0));
    let mut assessment = Assessment { corner: 0, refund: 0 };
    for vectors in charges.columns.hurdles.chunks(WARS_PER_BYTE * castles.len()) {
        let (mut corner, mut refund) = (zero, zero);
        for hurdles in vectors.chunks_exact(castles.len()) {
            let leads: V = leads(simd, castles, hurdles);
            let at_stake = leads.verdicts(simd) + V::all(simd, 1);
            let (first, fall) = likeliest_loss::<S, V>(simd, castles, hurdles);
            let alone = deciding_loss(simd, castles, hurdles, leads, None);
            let second = deciding_loss(simd, castles, hurdles, leads - fall, Some(first.castles));
            let is_pair = alone.rises.simd_eq(zero) & first.rises.min(second.rises).simd_gt(zero);
            let paired = only(simd, is_pair, at_stake);
            charge(simd, losses, &charges.starts, [alone], only(simd, alone.rises.simd_gt(zero), at_stake));
            charge(simd, losses, &charges.guesses, [first, second], paired);
            corner += at_stake;
            refund += paired;
        }
        assessment.corner += total(corner);
        assessment.refund += total(refund);
    }
    assessment
}

/// For each entry, a castle and the levels that it must rise to escape a charge. No rise means no castle.
#[derive(Clone, Copy)]
struct Payers<V> {
    castles: V,
    rises: V,
}

impl<V> Payers<V> {
    /// Takes `castle` wherever it must rise further, and tells where. Castles must come in rising order.
    #[inline(always)]
    fn consider<S: Simd>(&mut self, simd: S, castle: &Castle, rises: V) -> V::Mask
    where
        V: Lanes<S>,
    {
        let further = rises.simd_gt(self.rises);
        self.castles = self.castles.max(only(simd, further, V::read(simd, &castle.number)));
        self.rises = self.rises.max(rises);
        further
    }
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

/// Of the castles that the corner holds, the one that the guess is furthest from holding, and how far its loss makes
/// the lead fall.
#[inline(always)]
fn likeliest_loss<S: Simd, V: Lanes<S>>(simd: S, castles: &[Castle], hurdles: &[Hurdles]) -> (Payers<V>, V) {
    let zero = V::all(simd, 0);
    let (mut payers, mut fall) = (Payers { castles: zero, rises: zero }, zero);
    for (castle, hurdles) in castles.iter().zip(hurdles) {
        let hold = V::read(simd, &hurdles.hold);
        let rises = only(simd, hold.simd_le(V::read(simd, &castle.high)), hold - V::read(simd, &castle.guess));
        let own_fall = V::read(simd, &castle.margins) + V::read(simd, &castle.weight);
        fall = payers.consider(simd, castle, rises).select(own_fall, fall);
    }
    (payers, fall)
}

/// Of the castles that can turn `leads` into a defeat, the one that must rise furthest to prevent it: from its low
/// end, or from its guess if it is to join a `first` loss.
#[inline(always)]
fn deciding_loss<S: Simd, V: Lanes<S>>(
    simd: S,
    castles: &[Castle],
    hurdles: &[Hurdles],
    leads: V,
    first: Option<V>,
) -> Payers<V> {
    let zero = V::all(simd, 0);
    let mut payers = Payers { castles: zero, rises: zero };
    for (castle, hurdles) in castles.iter().zip(hurdles) {
        let elsewhere = leads - V::read(simd, &castle.margins);
        let hurdle = zero.simd_gt(elsewhere).select(V::read(simd, &hurdles.take), V::read(simd, &hurdles.hold));
        let decides = V::read(simd, &castle.weight).simd_gt(elsewhere);
        let rises = match first {
            None => hurdle - V::read(simd, &castle.low),
            Some(first) => {
                only(simd, first.simd_ne(V::read(simd, &castle.number)), hurdle - V::read(simd, &castle.guess))
            }
        };
        payers.consider(simd, castle, only(simd, decides, rises));
    }
    payers
}

/// Enters each entry's `half_wins` at the highest level that each of its payers is charged for. Rises count from
/// `origins`.
#[inline(always)]
fn charge<S: Simd, V: Lanes<S>, const COUNT: usize>(
    simd: S,
    losses: &mut [u32],
    origins: &[usize],
    payers: [Payers<V>; COUNT],
    half_wins: V,
) {
    let mut charged = half_wins.simd_gt(V::all(simd, 0)).to_bitmask();
    let half_wins = stored(half_wins);
    let mut blocks = [[Block::ZERO; 2]; COUNT];
    for (blocks, payers) in blocks.iter_mut().zip(payers) {
        *blocks = [stored(payers.castles), stored(payers.rises)];
    }
    while charged != 0 {
        let read = |block| lane(block, charged.trailing_zeros() as usize, size_of::<V::Element>());
        for [castles, rises] in &blocks {
            losses[origins[read(castles)] + read(rises) - 1] += read(&half_wins) as u32;
        }
        charged &= charged - 1;
    }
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
