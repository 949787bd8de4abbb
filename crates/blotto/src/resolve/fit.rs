//! One guess at all the hidden counts, with the standings that follow from it.

use rayon::prelude::*;

use super::belief::even_split;
use super::ladder::{Ladder, Tally};
use super::puzzle::Puzzle;
use crate::{Amount, Error, Field};

/// The cost of one unit of misfit. It is above that of any small underspending: the order is fact, thrift is habit.
pub(super) const MISFIT_COST: f64 = 12.0;

#[derive(Clone)]
pub(super) struct Fit<'a> {
    pub puzzle: &'a Puzzle<'a>,
    /// Every cell, in the terms of [`Puzzle::floor_keys`].
    pub keys: Vec<i64>,
    /// The steps that each gap leaves at home.
    pub unspent: Vec<u32>,
    pub ladder: Ladder<'a>,
    /// The ladder's misfit, kept up to date by each move.
    pub misfit: i64,
}

impl<'a> Fit<'a> {
    /// The fit in which each gap's hidden cells hold so many steps above their least.
    pub fn new(puzzle: &'a Puzzle, splits: impl Iterator<Item = Vec<u32>>) -> Self {
        let (mut keys, mut unspent) = (puzzle.floor_keys.clone(), Vec::new());
        for (gap, split) in puzzle.gaps.iter().zip(splits) {
            for (&castle, &steps) in gap.hidden.iter().zip(&split) {
                keys[puzzle.cell(gap.row, castle)] += i64::from(steps) * puzzle.key_step;
            }
            unspent.push(gap.spare - split.iter().sum::<u32>());
        }
        let ladder = Ladder::new(puzzle, replay(puzzle, &keys));
        Self { puzzle, keys, unspent, misfit: ladder.misfit(), ladder }
    }

    /// Each row's spare soldiers shared evenly.
    pub fn even(puzzle: &'a Puzzle) -> Self {
        Self::new(puzzle, puzzle.gaps.iter().map(|gap| even_split(gap.spare, gap.hidden.len()).collect()))
    }

    /// The same guess, judged by the published records alone.
    pub fn ignoring_order(mut self) -> Self {
        self.ladder.ordered = false;
        self.misfit = self.ladder.misfit();
        self
    }

    /// Changes the weights of the evidence, as [`Ladder::reweigh`] does.
    pub fn reweigh(&mut self, weigh: impl Fn(i64, i64) -> i64) {
        self.ladder.reweigh(weigh);
        self.misfit = self.ladder.misfit();
    }

    /// Misfit and unspent soldiers together. Fits of equal cost are equally good.
    pub fn cost(&self) -> f64 {
        let waste: f64 = self.unspent.iter().map(|&unspent| self.puzzle.prior.waste(unspent)).sum();
        MISFIT_COST * self.misfit as f64 + waste
    }

    pub fn plan(&self, row: usize) -> &[i64] {
        self.puzzle.row(&self.keys, row)
    }

    pub fn field(&self) -> Result<Field, Error> {
        let mut field = Field::new(self.puzzle.rules.clone());
        let cells: Vec<Amount> = (0..).zip(&self.keys).map(|(cell, &key)| self.puzzle.soldiers(cell, key)).collect();
        cells.chunks(self.puzzle.rules.castles()).try_for_each(|plan| field.push(plan))?;
        Ok(field)
    }
}

/// Plays the whole tournament.
pub(super) fn replay(puzzle: &Puzzle, keys: &[i64]) -> Vec<Tally> {
    let war = |row, enemy| {
        puzzle.tally(puzzle.fight([0, 0], 0..puzzle.rules.castles(), puzzle.row(keys, row), puzzle.row(keys, enemy)))
    };
    let enemies = |row| (0..puzzle.rows()).filter(move |&enemy| enemy != row);
    let tally = |row| enemies(row).fold(Tally::default(), |sum, enemy| sum + war(row, enemy));
    (0..puzzle.rows()).into_par_iter().map(tally).collect()
}
