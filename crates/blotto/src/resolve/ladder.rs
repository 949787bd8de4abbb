//! Every row's standing, and how badly the standings fit the evidence.

use std::ops::{Add, Mul, Sub};

use super::puzzle::Puzzle;
use crate::RankBy;

/// A larger rise costs no more, so that one misplaced row can't outweigh the rest.
const MAX_RISE: i64 = 100;

/// A row's results, or a change in them. The score is in half wins, or in half weights.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Tally {
    pub score: i64,
    pub wins: i32,
    pub ties: i32,
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { score: self.score.wrapping_add(other.score), wins: self.wins + other.wins, ties: self.ties + other.ties }
    }
}

impl Mul<i32> for Tally {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self { score: self.score.wrapping_mul(times.into()), wins: self.wins * times, ties: self.ties * times }
    }
}

impl Sub for Tally {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1
    }
}

#[derive(Clone)]
pub(super) struct Ladder<'a> {
    pub tallies: Vec<Tally>,
    /// Whether the order of the rows is evidence.
    pub ordered: bool,
    /// For each row, the weight of its rise over the row above and of its distance from its record.
    weights: Vec<[i64; 2]>,
    published: &'a [Option<[usize; 3]>],
    /// Rises count in units of two to this power: about what one castle of one war can change.
    pub rise_unit: u32,
}

impl<'a> Ladder<'a> {
    pub fn new(puzzle: &'a Puzzle, tallies: Vec<Tally>) -> Self {
        let values = puzzle.rules.weights();
        let rise_unit = match puzzle.rules.rank_by() {
            RankBy::Wins => 0,
            RankBy::Points => (values.iter().sum::<i64>() / values.len() as i64).max(1).ilog2() + 1,
        };
        let weights = vec![[1; 2]; tallies.len()];
        Self { tallies, ordered: true, weights, published: &puzzle.published, rise_unit }
    }

    /// The rises in score from row to row plus the distances from the published records, each times its weight.
    pub fn misfit(&self) -> i64 {
        let of_row = |(row, weights): (usize, &[i64; 2])| {
            let faults = self.faults(row);
            faults[0] * weights[0] + faults[1] * weights[1]
        };
        self.weights.iter().enumerate().map(of_row).sum()
    }

    /// Sets every weight from its present value and from how far its piece of evidence is missed.
    pub fn reweigh(&mut self, weigh: impl Fn(i64, i64) -> i64) {
        for row in 0..self.tallies.len() {
            let (weights, faults) = (self.weights[row], self.faults(row));
            self.weights[row] = [weigh(weights[0], faults[0]), weigh(weights[1], faults[1])];
        }
    }

    /// Changes a row's tally, and returns the change in misfit if `WEIGH`.
    #[inline]
    pub fn add<const WEIGH: bool>(&mut self, row: usize, change: Tally) -> i64 {
        let before = self.tallies[row];
        let after = before + change;
        self.tallies[row] = after;
        if WEIGH { self.misfit_at(row, after) - self.misfit_at(row, before) } else { 0 }
    }

    /// Whether the row has a part in the misfit.
    pub fn is_at_fault(&self, row: usize) -> bool {
        self.misfit_at(row, self.tallies[row]) > 0
    }

    /// The rows that score more than the row just above them.
    pub fn inversions(&self) -> usize {
        self.tallies.windows(2).filter(|pair| pair[1].score > pair[0].score).count()
    }

    /// Whether a finished fit leaves few enough inversions to pass for a ranking. A shuffle inverts half of the rows.
    pub fn is_ranked(&self) -> bool {
        3 * self.inversions() < self.tallies.len()
    }

    /// Whether so many pairs of rows are in the wrong order that no search is needed to tell.
    pub fn is_shuffled(&self) -> bool {
        const ENOUGH_ROWS: usize = 30;
        let rows = self.tallies.len();
        let passed = |row: usize| self.tallies[..row].iter().filter(|it| it.score < self.tallies[row].score).count();
        rows >= ENOUGH_ROWS && 3 * (0..rows).map(passed).sum::<usize>() > rows * (rows - 1) / 2
    }

    /// A row's rise over the row above, and its distance from its record.
    fn faults(&self, row: usize) -> [i64; 2] {
        let tally = self.tallies[row];
        [if row > 0 { self.rise(self.tallies[row - 1], tally) } else { 0 }, self.off_record(row, tally)]
    }

    /// The part of the misfit that depends on a row's tally.
    #[inline]
    fn misfit_at(&self, row: usize, tally: Tally) -> i64 {
        let over = if row > 0 { self.weights[row][0] * self.rise(self.tallies[row - 1], tally) } else { 0 };
        let under = self.tallies.get(row + 1).map_or(0, |&below| self.weights[row + 1][0] * self.rise(tally, below));
        over + under + self.weights[row][1] * self.off_record(row, tally)
    }

    fn rise(&self, above: Tally, below: Tally) -> i64 {
        if self.ordered { (-(above.score.wrapping_sub(below.score) >> self.rise_unit)).clamp(0, MAX_RISE) } else { 0 }
    }

    fn off_record(&self, row: usize, tally: Tally) -> i64 {
        let Some([wins, ties, _]) = self.published[row] else { return 0 };
        let (wins, ties) = (i64::from(tally.wins) - wins as i64, i64::from(tally.ties) - ties as i64);
        // The last term is the error in losses.
        (wins.abs() + ties.abs() + (wins + ties).abs()) / 2
    }
}
