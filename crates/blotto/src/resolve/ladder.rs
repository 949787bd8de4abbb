//! Every row's standing, and how badly the standings fit the evidence.

use std::ops::{Add, Mul, Sub};

use super::puzzle::Puzzle;
use crate::RankBy;

/// A row is compared with this many on either side.
const REACH: usize = 3;
/// A larger rise costs no more, so that one misplaced row can't outweigh the rest.
const MAX_RISE: i64 = 24;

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
    published: &'a [Option<[usize; 3]>],
    /// Rises count in units of two to this power: about what one castle of one war can change.
    rise_unit: u32,
}

impl<'a> Ladder<'a> {
    pub fn new(puzzle: &'a Puzzle, tallies: Vec<Tally>) -> Self {
        let weights = puzzle.rules.weights();
        let rise_unit = match puzzle.rules.rank_by() {
            RankBy::Wins => 0,
            RankBy::Points => (weights.iter().sum::<i64>() / weights.len() as i64).max(1).ilog2() + 1,
        };
        Self { tallies, ordered: true, published: &puzzle.published, rise_unit }
    }

    /// The rises in score between nearby rows, plus the distance from the published records: 0 for a perfect fit.
    pub fn misfit(&self) -> i64 {
        let of_row = |(row, &tally): (usize, &Tally)| {
            let rises: i64 = self.above(row).iter().map(|above| self.rise(above.score, tally.score)).sum();
            rises * i64::from(self.ordered) + self.off_record(row, tally)
        };
        self.tallies.iter().enumerate().map(of_row).sum()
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
        4 * self.inversions() < self.tallies.len()
    }

    /// Whether so many pairs of rows are in the wrong order that no search is needed to tell.
    pub fn is_shuffled(&self) -> bool {
        const ENOUGH_ROWS: usize = 30;
        let rows = self.tallies.len();
        let passed = |row: usize| self.tallies[..row].iter().filter(|it| it.score < self.tallies[row].score).count();
        rows >= ENOUGH_ROWS && 3 * (0..rows).map(passed).sum::<usize>() > rows * (rows - 1) / 2
    }

    #[inline]
    fn misfit_at(&self, row: usize, tally: Tally) -> i64 {
        let below = &self.tallies[row + 1..self.tallies.len().min(row + 1 + REACH)];
        let over: i64 = self.above(row).iter().map(|above| self.rise(above.score, tally.score)).sum();
        let under: i64 = below.iter().map(|below| self.rise(tally.score, below.score)).sum();
        (over + under) * i64::from(self.ordered) + self.off_record(row, tally)
    }

    fn above(&self, row: usize) -> &[Tally] {
        &self.tallies[row.saturating_sub(REACH)..row]
    }

    fn rise(&self, above: i64, below: i64) -> i64 {
        (-(above.wrapping_sub(below) >> self.rise_unit)).clamp(0, MAX_RISE)
    }

    fn off_record(&self, row: usize, tally: Tally) -> i64 {
        let Some([wins, ties, _]) = self.published[row] else { return 0 };
        let (wins, ties) = (i64::from(tally.wins) - wins as i64, i64::from(tally.ties) - ties as i64);
        // The last term is the error in losses.
        (wins.abs() + ties.abs() + (wins + ties).abs()) / 2
    }
}
