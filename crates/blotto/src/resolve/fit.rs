//! One guess at all the hidden counts, with the standings that follow from it.

use rayon::prelude::*;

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
    /// Each row's spare soldiers shared evenly, the odd ones going to the later castles.
    pub fn even(puzzle: &'a Puzzle) -> Self {
        let mut keys = puzzle.floor_keys.clone();
        for gap in &puzzle.gaps {
            for (place, &castle) in gap.hidden.iter().enumerate() {
                let share = (gap.spare as usize + place) / gap.hidden.len();
                keys[puzzle.cell(gap.row, castle)] += share as i64 * puzzle.key_step;
            }
        }
        let ladder = Ladder::new(puzzle, replay(puzzle, &keys));
        Self { puzzle, keys, unspent: vec![0; puzzle.gaps.len()], misfit: ladder.misfit(), ladder }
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
