//! Solves a matrix game by the simplex method on a dense tableau, starting from the last solution.
//!
//! With payoffs shifted above 0, the column player maximises the sum of weights that hold every row to 1. Nothing
//! proved rests on the answer, which is only a mix to be tested.

use fearless_simd::Level;
use rayon::prelude::*;

use super::budget::Budget;

const SHIFT: f64 = 2.0;
/// A weight or cost this little below zero counts as zero.
const SLACK: f64 = 1e-12;
/// A column whose cost is below minus this waits for the next phase.
const WAITING: f64 = 1e-10;
const LEAST_PIVOT: f64 = 1e-7;
const MAX_PHASES: usize = 3;
/// Smaller parts of a tableau are not worth handing to another thread.
const CELLS_PER_TASK: usize = 200_000;

/// A row or column of the game.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// A tiny number of its own, which breaks the many ties between vertices.
    pub nudge: f64,
    /// Whether the solution rests on it.
    pub active: bool,
    /// Its share of the solution, not yet scaled to add up to 1.
    pub weight: f64,
}

/// Each row gives a basic variable in terms of the others, with its value last. The last row holds the costs.
struct Tableau {
    cells: Vec<f64>,
    /// The variable of each row and of each column, as a side of the game and one of its lines.
    rows: Vec<(usize, usize)>,
    columns: Vec<(usize, usize)>,
    /// For each row with a negative value, its squared value over its squared length: the steepest-edge rule.
    urgency: Vec<f64>,
    level: Level,
}

/// Updates the `lines` of the row player, who maximises `payoff`, and of the column player. Tells whether the budget
/// lasted.
pub(super) fn solve(lines: &mut [Vec<Line>; 2], payoff: impl Fn(usize, usize) -> f64, budget: &mut Budget) -> bool {
    let mut tableau = Tableau::new(lines, payoff);
    budget.spend(40 * tableau.cells.len());
    tableau.restore(lines, budget);
    for _ in 0..MAX_PHASES {
        // The dual method on the transposed tableau is the primal method.
        for _ in 0..2 {
            tableau.make_feasible(budget);
            tableau.transpose();
        }
        if tableau.costs().iter().copied().chain(tableau.values()).all(|number| number > -WAITING) {
            break;
        }
    }
    tableau.read(lines);
    !budget.is_spent()
}

impl Tableau {
    fn new([rows, columns]: &[Vec<Line>; 2], payoff: impl Fn(usize, usize) -> f64) -> Self {
        let mut cells = Vec::with_capacity((rows.len() + 1) * (columns.len() + 1));
        for (row, line) in rows.iter().enumerate() {
            cells.extend((0..columns.len()).map(|column| -SHIFT - payoff(row, column)).chain([1.0 + line.nudge]));
        }
        cells.extend(columns.iter().map(|line| -1.0 - line.nudge).chain([0.0]));
        let [rows, columns] =
            [(0, rows), (1, columns)].map(|(side, all)| (0..all.len()).map(|at| (side, at)).collect());
        Self { cells, rows, columns, urgency: Vec::new(), level: Level::new() }
    }

    fn row(&self, row: usize) -> &[f64] {
        let width = self.columns.len() + 1;
        &self.cells[row * width..][..width]
    }

    fn costs(&self) -> &[f64] {
        &self.row(self.rows.len())[..self.columns.len()]
    }

    fn values(&self) -> impl Iterator<Item = f64> {
        (0..self.rows.len()).map(|row| self.row(row)[self.columns.len()])
    }

    /// Pivots the active lines back in. Starting from the payoffs each time keeps rounding errors from piling up.
    fn restore(&mut self, lines: &[Vec<Line>; 2], budget: &mut Budget) {
        let mut free: Vec<usize> = (0..lines[0].len()).filter(|&row| lines[0][row].active).collect();
        for column in (0..lines[1].len()).filter(|&column| lines[1][column].active) {
            let sizes = free.iter().map(|&row| self.row(row)[column].abs()).enumerate();
            if let Some(at) = largest(sizes, LEAST_PIVOT).filter(|_| !budget.is_spent()) {
                self.pivot(free.swap_remove(at), column, budget);
            }
        }
    }

    /// The dual simplex method, over the columns whose costs allow it.
    fn make_feasible(&mut self, budget: &mut Budget) {
        self.urgency = (0..self.rows.len()).map(|row| urgency(self.row(row))).collect();
        for _ in 0..10 * (self.rows.len() + self.columns.len()) {
            let urgencies = self.urgency.iter().copied().take(self.rows.len()).enumerate();
            let Some(row) = largest(urgencies, 0.0).filter(|_| !budget.is_spent()) else { return };
            match self.entering(row) {
                Some(column) => self.pivot(row, column, budget),
                None => self.urgency[row] = 0.0,
            }
        }
    }

    /// Harris's ratio test: the largest pivot among those that nearly have the least ratio.
    fn entering(&self, row: usize) -> Option<usize> {
        let columns = self.row(row).iter().zip(self.costs()).enumerate();
        let usable = columns.filter(|&(_, (&pivot, &cost))| pivot > LEAST_PIVOT && cost > -WAITING);
        let ratios = usable.clone().map(|(_, (pivot, cost))| (cost.max(0.0) + SLACK) / pivot);
        let reach = ratios.fold(f64::INFINITY, f64::min);
        largest(usable.filter(|&(_, (pivot, cost))| cost / pivot <= reach).map(|(at, (&pivot, _))| (at, pivot)), 0.0)
    }

    fn pivot(&mut self, row: usize, column: usize, budget: &mut Budget) {
        let (width, pivot, level) = (self.columns.len() + 1, self.row(row)[column], self.level);
        let mut solved: Vec<f64> = self.row(row).iter().map(|cell| -cell / pivot).collect();
        solved[column] = 1.0 / pivot;
        // Substituting into a row that is just the entering variable leaves the solved row there.
        self.cells[row * width..][..width].fill(0.0);
        self.cells[row * width + column] = 1.0;
        let rows = self.cells.par_chunks_exact_mut(width).with_min_len(CELLS_PER_TASK / width + 1);
        rows.map(|cells| fearless_simd::dispatch!(level, _simd => substitute(cells, &solved, column)))
            .collect_into_vec(&mut self.urgency);
        std::mem::swap(&mut self.rows[row], &mut self.columns[column]);
        budget.spend(self.cells.len());
    }

    /// Turns the tableau into that of the dual problem.
    fn transpose(&mut self) {
        let (height, width) = (self.rows.len(), self.columns.len());
        let sign = |row, column| if row < height && column < width { -1.0 } else { 1.0 };
        let places = (0..=width).flat_map(|column| (0..=height).map(move |row| (row, column)));
        self.cells = places.map(|(row, column)| sign(row, column) * self.cells[row * (width + 1) + column]).collect();
        std::mem::swap(&mut self.rows, &mut self.columns);
    }

    fn read(&self, lines: &mut [Vec<Line>; 2]) {
        let basic = self.rows.iter().zip(self.values()).map(|(line, value)| (line, line.0 == 1, value));
        let others = self.columns.iter().zip(self.costs()).map(|(line, &cost)| (line, line.0 == 0, cost));
        for (&(side, at), active, weight) in basic.chain(others) {
            lines[side][at] = Line { active, weight: if active { weight } else { 0.0 }, ..lines[side][at] };
        }
    }
}

#[inline(always)]
fn substitute(cells: &mut [f64], solved: &[f64], column: usize) -> f64 {
    let factor = std::mem::take(&mut cells[column]);
    cells.iter_mut().zip(solved).for_each(|(cell, solved)| *cell += factor * solved);
    urgency(cells)
}

#[inline(always)]
fn urgency(row: &[f64]) -> f64 {
    let value = row[row.len() - 1];
    if value >= -SLACK {
        return 0.0;
    }
    let (mut sums, (chunks, rest)) = ([0.0; 8], row.as_chunks::<8>());
    for chunk in chunks {
        sums = std::array::from_fn(|lane| sums[lane] + chunk[lane] * chunk[lane]);
    }
    value * value / (1.0 + sums.iter().sum::<f64>() + rest.iter().map(|cell| cell * cell).sum::<f64>())
}

/// The place of the largest number above `floor`.
fn largest(numbers: impl Iterator<Item = (usize, f64)>, floor: f64) -> Option<usize> {
    numbers.filter(|&(_, number)| number > floor).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at)
}
