//! The field as vectors: for each castle and entry, the levels that tie and beat it there.

use fearless_simd::prelude::*;

use super::anneal::Judge;
use super::game::Game;
use crate::lanes::{Block, Kernel, Lanes, vectorised};

/// A byte counts the half wins of this many wars.
pub(super) const WARS_PER_BYTE: usize = 127;

/// What one castle asks against a vector of entries. A level past the last stands for one that nobody can afford.
#[derive(Clone, Copy)]
pub(super) struct Hurdles {
    /// The lowest level that doesn't lose the castle.
    pub hold: Block,
    /// The lowest level that takes it.
    pub take: Block,
}

impl Hurdles {
    /// Plus the weight, zero or minus the weight.
    #[inline(always)]
    pub fn margins<S: Simd, V: Lanes<S>>(&self, simd: S, level: V, weight: V) -> V {
        let (lost, untaken) = (V::read(simd, &self.hold).simd_gt(level), V::read(simd, &self.take).simd_gt(level));
        weight - only(simd, lost, weight) - only(simd, untaken, weight)
    }
}

pub(super) struct Columns {
    pub kernel: Kernel,
    /// Each castle's weight, in every lane.
    pub weights: Vec<Block>,
    /// Every castle for the first vector of entries, then for the second, and so on. Spare lanes can't be held.
    pub hurdles: Vec<Hurdles>,
}

impl Columns {
    /// Widens the kernel's lanes until they hold any level and castle number too.
    pub fn new(kernel: Kernel, game: &Game) -> Self {
        let largest = game.levels.iter().map(Vec::len).fold(game.castles(), usize::max);
        let bytes = [1, 2].into_iter().find(|bytes| largest < 1 << (8 * bytes - 1)).unwrap_or(4);
        let kernel = Kernel { lane_bytes: kernel.lane_bytes.max(bytes), ..kernel };
        let starts = (0..game.entries).step_by(kernel.lanes());
        let vector = |start| (0..game.castles()).map(move |castle| hurdles(kernel, game, castle, start));
        let weights = game.rules.weights().iter().map(|&weight| block(kernel, |_| weight as u64)).collect();
        Self { kernel, weights, hurdles: starts.flat_map(vector).collect() }
    }

    pub fn castles(&self) -> usize {
        self.weights.len()
    }
}

fn hurdles(kernel: Kernel, game: &Game, castle: usize, start: usize) -> Hurdles {
    let position = |lane| game.ranks[castle].entries.get(start + lane).copied().unwrap_or(u32::MAX);
    let levels = &game.levels[castle];
    Hurdles {
        hold: block(kernel, |lane| levels.partition_point(|level| level.position < position(lane)) as u64),
        take: block(kernel, |lane| levels.partition_point(|level| level.position <= position(lane)) as u64),
    }
}

fn block(kernel: Kernel, value: impl Fn(usize) -> u64) -> Block {
    let mut block = Block::ZERO;
    for (lane, bytes) in block.0.chunks_exact_mut(kernel.lane_bytes).enumerate() {
        bytes.copy_from_slice(&value(lane).to_le_bytes()[..kernel.lane_bytes]);
        if cfg!(target_endian = "big") {
            bytes.reverse();
        }
    }
    block
}

/// A level or castle number in every lane.
#[inline(always)]
pub(super) fn splat<S: Simd, V: Lanes<S>>(simd: S, number: u32) -> V {
    V::from_bytes(match size_of::<V::Element>() {
        1 => fearless_simd::u8x64::splat(simd, number as u8),
        2 => fearless_simd::u16x32::splat(simd, number as u16).to_bytes(),
        4 => fearless_simd::u32x16::splat(simd, number).to_bytes(),
        _ => fearless_simd::u64x8::splat(simd, number.into()).to_bytes(),
    })
}

/// The chosen lanes, with zero in the others.
#[inline(always)]
pub(super) fn only<S: Simd, V: Lanes<S>>(simd: S, chosen: V::Mask, lanes: V) -> V {
    chosen.select(lanes, V::all(simd, 0))
}

/// The sum of lanes that each hold an unsigned byte.
#[inline(always)]
pub(super) fn total<S: Simd, V: Lanes<S>>(counts: V) -> u32 {
    let (low, high) = counts.to_bytes().widen();
    (low + high).reduce_sum().into()
}

/// A level for each castle, with its lead over every entry, so that a move costs only the castles that change.
pub(super) struct Scorer<'a> {
    columns: &'a Columns,
    levels: Vec<Option<u32>>,
    leads: Vec<Block>,
}

impl<'a> Scorer<'a> {
    pub fn new(columns: &'a Columns) -> Self {
        let leads = vec![Block::ZERO; columns.hurdles.len() / columns.castles()];
        Self { columns, levels: vec![None; columns.castles()], leads }
    }
}

impl Judge for Scorer<'_> {
    fn merit(&mut self, levels: &[u32]) -> u128 {
        vectorised!(self.columns.kernel, half_wins(self, levels)).into()
    }
}

#[inline(always)]
fn half_wins<S: Simd, V: Lanes<S>>(simd: S, scorer: &mut Scorer, levels: &[u32]) -> u32 {
    for (castle, &level) in levels.iter().enumerate() {
        if scorer.levels[castle] != Some(level) {
            change::<S, V>(simd, scorer, castle, level);
        }
    }
    let mut half_wins = 0;
    for leads in scorer.leads.chunks(WARS_PER_BYTE) {
        let mut counts = V::all(simd, leads.len() as i8);
        for lead in leads {
            counts += V::read(simd, lead).verdicts(simd);
        }
        half_wins += total(counts);
    }
    half_wins
}

#[inline(always)]
fn change<S: Simd, V: Lanes<S>>(simd: S, scorer: &mut Scorer, castle: usize, level: u32) {
    let (columns, old) = (scorer.columns, scorer.levels[castle].replace(level));
    let weight = V::read(simd, &columns.weights[castle]);
    let old_weight = if old.is_some() { weight } else { V::all(simd, 0) };
    let (old, new): (V, V) = (splat(simd, old.unwrap_or(0)), splat(simd, level));
    for (lead, hurdles) in scorer.leads.iter_mut().zip(columns.hurdles[castle..].iter().step_by(columns.castles())) {
        (V::read(simd, lead) - hurdles.margins(simd, old, old_weight) + hurdles.margins(simd, new, weight)).write(lead);
    }
}
