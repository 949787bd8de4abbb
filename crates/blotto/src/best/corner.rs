//! Scoring a choice of levels against the whole field, redoing only the castles that change.

use std::borrow::Cow;

use fearless_simd::prelude::*;
use rayon::prelude::*;

use super::anneal::Judge;
use super::game::Game;
use crate::lanes::{Block, Kernel, Lanes, vectorised};

/// A byte counts the half wins of this many wars.
const WARS_PER_BYTE: usize = 127;

/// The margin against every entry, for each castle and level.
pub(super) struct Margins<'a> {
    kernel: Kernel,
    game: &'a Game<'a>,
    blocks: usize,
    table: Vec<Vec<Vec<Block>>>,
}

impl<'a> Margins<'a> {
    pub fn new(kernel: Kernel, game: &'a Game<'a>, max_table_bytes: usize) -> Self {
        let mut margins = Self { kernel, game, blocks: game.entries.div_ceil(kernel.lanes()), table: Vec::new() };
        let levels: usize = game.levels.iter().map(Vec::len).sum();
        if levels.saturating_mul(margins.blocks * size_of::<Block>()) <= max_table_bytes {
            let rows = |castle: usize| {
                (0..game.levels[castle].len() as u32).map(|level| margins.work_out(castle, level)).collect()
            };
            margins.table = (0..game.castles()).into_par_iter().map(rows).collect();
        }
        margins
    }

    #[inline]
    fn row(&self, castle: usize, level: u32) -> Cow<'_, [Block]> {
        match self.table.get(castle) {
            Some(rows) => Cow::Borrowed(&rows[level as usize]),
            None => Cow::Owned(self.work_out(castle, level)),
        }
    }

    fn work_out(&self, castle: usize, level: u32) -> Vec<Block> {
        let (game, mut row) = (self.game, vec![Block::ZERO; self.blocks]);
        let position = game.level(castle, level).position;
        self.kernel.write_margins(&mut row, game.rules.weights()[castle], position, &game.ranks[castle].entries);
        row
    }

    /// Lanes beyond the last entry, which count as ties.
    fn spare_lanes(&self) -> u32 {
        (self.blocks * self.kernel.lanes() - self.game.entries) as u32
    }
}

/// A level for each castle, affordable or not, with its lead over every entry.
pub(super) struct Corner<'a> {
    margins: &'a Margins<'a>,
    levels: Vec<u32>,
    leads: Vec<Block>,
}

impl<'a> Corner<'a> {
    pub fn new(margins: &'a Margins<'a>) -> Self {
        let (castles, none) = (margins.game.castles(), vec![Block::ZERO; margins.blocks]);
        let mut leads = none.clone();
        for castle in 0..castles {
            let row = margins.row(castle, 0);
            vectorised!(margins.kernel, swap(&mut leads, &none, &row));
        }
        Self { margins, levels: vec![0; castles], leads }
    }

    /// Moves to `levels` and counts the half wins there.
    pub fn move_to(&mut self, levels: &[u32]) -> u32 {
        vectorised!(self.margins.kernel, move_to(self, levels)) - self.margins.spare_lanes()
    }

    /// The half wins if one castle had another level.
    pub fn probe(&self, castle: usize, level: u32) -> u32 {
        let (old, new) = (self.margins.row(castle, self.levels[castle]), self.margins.row(castle, level));
        vectorised!(self.margins.kernel, probe(&self.leads, &old, &new)) - self.margins.spare_lanes()
    }
}

impl Judge for Corner<'_> {
    fn merit(&mut self, levels: &[u32]) -> u128 {
        self.move_to(levels).into()
    }
}

#[inline(always)]
fn move_to<S: Simd, V: Lanes<S>>(simd: S, corner: &mut Corner, levels: &[u32]) -> u32 {
    for (castle, (old, &new)) in corner.levels.iter_mut().zip(levels).enumerate() {
        if *old != new {
            swap::<S, V>(simd, &mut corner.leads, &corner.margins.row(castle, *old), &corner.margins.row(castle, new));
            *old = new;
        }
    }
    let mut half_wins = 0;
    for leads in corner.leads.chunks(WARS_PER_BYTE) {
        let mut counts = V::all(simd, leads.len() as i8);
        for lead in leads {
            counts += V::read(simd, lead).verdicts(simd);
        }
        half_wins += total(counts);
    }
    half_wins
}

#[inline(always)]
fn swap<S: Simd, V: Lanes<S>>(simd: S, leads: &mut [Block], old: &[Block], new: &[Block]) {
    for ((lead, old), new) in leads.iter_mut().zip(old).zip(new) {
        (V::read(simd, lead) - V::read(simd, old) + V::read(simd, new)).write(lead);
    }
}

#[inline(always)]
fn probe<S: Simd, V: Lanes<S>>(simd: S, leads: &[Block], old: &[Block], new: &[Block]) -> u32 {
    let mut half_wins = 0;
    for (chunk, leads) in leads.chunks(WARS_PER_BYTE).enumerate() {
        let start = chunk * WARS_PER_BYTE;
        let mut counts = V::all(simd, leads.len() as i8);
        for ((lead, old), new) in leads.iter().zip(&old[start..]).zip(&new[start..]) {
            counts += (V::read(simd, lead) - V::read(simd, old) + V::read(simd, new)).verdicts(simd);
        }
        half_wins += total(counts);
    }
    half_wins
}

/// The sum of lanes that each hold an unsigned byte.
#[inline(always)]
fn total<S: Simd, V: Lanes<S>>(counts: V) -> u32 {
    let (low, high) = counts.to_bytes().widen();
    (low + high).reduce_sum().into()
}
