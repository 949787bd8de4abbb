//! Tests a guess at an axis against a few lines through the grid, and tunes it to them.

use super::blur::{Blur, Filter};
use super::{Axis, Mixing};
use crate::Picture;
use crate::colour::Rgb;
use crate::geometry::{Direction, Rect, Table, pixels_between};
use crate::stats::Line;

const LINES: usize = 24;
/// What rounding to whole levels leaves over, with room for a second rounding, in squared levels a channel.
const ROUNDING_VARIANCE: f64 = 0.25;
/// The furthest that rounding to pixels moves an edge, with room for the error of a first guess.
const MOST_STRAY: f64 = 0.8;

/// An axis, and the variance of the pixels that it leaves unexplained.
pub(super) struct Fit {
    pub axis: Axis,
    pub variance: f64,
}

impl Fit {
    pub fn is_exact(&self) -> bool {
        self.variance <= ROUNDING_VARIANCE
    }
}

/// The colours along a few lines through the grid: a row for each pixel, a column for each line.
pub(super) struct Probe {
    colours: Table<Rgb>,
    first_pixel: usize,
    /// The variance with no lattice at all.
    total_variance: f64,
}

/// The cells that explain a probe best, and what they leave over.
struct Trial {
    cells: Table<Rgb>,
    left_over: Table<Rgb>,
    variance: f64,
}

impl Probe {
    pub fn new(picture: &Picture, area: &Rect, way: Direction) -> Self {
        let (pixels, across) = (&area[way], &area[way.other()]);
        let lines = LINES.min(across.len());
        let line = |index: usize| across.start + (2 * index + 1) * across.len() / (2 * lines);
        let colours =
            pixels.clone().flat_map(|along| (0..lines).map(move |index| picture.at(way, along, line(index)).into()));
        let colours = Table { cols: lines, items: colours.collect() };
        let probe = Self { colours, first_pixel: pixels.start, total_variance: 0.0 };
        let whole = Axis::even([pixels.start as f64, pixels.end as f64], 1, pixels.clone());
        Self { total_variance: probe.trial(&whole).variance, ..probe }
    }

    /// Whether a guess explains enough as it stands to be worth tuning.
    pub fn is_promising(&self, guess: &Axis) -> bool {
        self.trial(guess).variance < 0.4 * self.total_variance
    }

    /// Tunes a guess's edges and blur.
    pub fn fit(&self, guess: Axis) -> Fit {
        let even = self.straighten(&guess);
        let mut best = self.tune_edges(&even, even.blur);
        let try_blur = |best: &mut Fit, blur: Blur| {
            let sensible = blur.width >= 0.7 && blur.width <= 1.2 * even.pitch().max(1.0);
            if best.is_exact() || !sensible || blur == best.axis.blur {
                return false;
            }
            let fit = self.tune_edges(&even, blur);
            let better = fit.variance < 0.95 * best.variance;
            if better {
                *best = fit;
            }
            better
        };
        for filter in Filter::ALL {
            try_blur(&mut best, Blur { filter, width: even.blur.width });
        }
        for factor in [1.4, 1.0 / 1.4, 1.15, 1.0 / 1.15, 1.05, 1.0 / 1.05] {
            while let blur = best.axis.blur
                && try_blur(&mut best, Blur { width: blur.width * factor, ..blur })
            {}
        }
        best
    }

    /// The even lattice nearest to where the edges turn out to be.
    fn straighten(&self, guess: &Axis) -> Axis {
        let tuned = self.tune_edges(guess, guess.blur).axis;
        let moved = (1..guess.count()).filter(|&line| (tuned.edges[line] - guess.edges[line]).abs() > 1e-3);
        let points: Vec<(f64, f64)> = moved.map(|line| (line as f64, tuned.edges[line])).collect();
        let Some(line) = Line::fit(&points).filter(|_| 2 * points.len() > guess.count()) else { return guess.clone() };
        let mut even = Axis::even([line.at(0.0), line.at(guess.count() as f64)], guess.count(), guess.pixels.clone());
        even.blur = guess.blur;
        even
    }

    /// Solves for the cells and moves the edges in turn, for as long as that helps.
    fn tune_edges(&self, even: &Axis, blur: Blur) -> Fit {
        let mut axis = even.clone();
        axis.blur = blur;
        let mut trial = self.trial(&axis);
        for _ in 0..12 {
            if trial.variance <= ROUNDING_VARIANCE / 2.0 {
                break;
            }
            let mut moved = axis.clone();
            (1..axis.count()).for_each(|line| moved.edges[line] = self.better_edge(&axis, line, &trial));
            let next = self.trial(&moved);
            let gain = 1.0 - next.variance / trial.variance;
            if gain > 0.0 {
                (axis, trial) = (moved, next);
            }
            if gain < 0.1 {
                break;
            }
        }
        Fit { axis, variance: trial.variance }
    }

    /// One Gauss-Newton step for an edge, held back a little so that an edge between equal cells stays put.
    fn better_edge(&self, axis: &Axis, line: usize, trial: &Trial) -> f64 {
        let (edge, reach) = (axis.edges[line], axis.blur.radius() + 0.1);
        let jumps = trial.cells.row(line - 1).iter().zip(trial.cells.row(line)).map(|(&before, &after)| before - after);
        let contrast: f32 = jumps.clone().map(|jump| jump.dot(jump)).sum();
        let (mut pull, mut stiffness) = (0.0, 10.0);
        for pixel in pixels_between(edge - reach, edge + reach, &axis.pixels) {
            let slope = axis.blur.slope(pixel as f64 + 0.5 - edge, 0.02);
            let left_over = trial.left_over.row(pixel - self.first_pixel);
            pull += slope * f64::from(jumps.clone().zip(left_over).map(|(jump, &left)| jump.dot(left)).sum::<f32>());
            stiffness += slope * slope * f64::from(contrast);
        }
        let (even, stray) = (axis.line(line as f64), MOST_STRAY.min(0.35 * axis.pitch()));
        (edge + pull / stiffness).clamp(even - stray, even + stray)
    }

    fn trial(&self, axis: &Axis) -> Trial {
        let mixing = Mixing::new(axis);
        let seen = |pixel: usize| self.colours.row(pixel - self.first_pixel);
        let cells = mixing.unmix(self.colours.cols, seen);
        let mut left_over = Table::filled(self.colours.height(), self.colours.cols, Rgb::default());
        let (mut squares, mut pixels) = (0.0, 0usize);
        for mix in mixing.mixes.iter().filter(|mix| !mix.is_on_rim()) {
            let row = left_over.row_mut(mix.pixel - self.first_pixel);
            mixing.draw(mix, &cells, row);
            row.iter_mut().zip(seen(mix.pixel)).for_each(|(drawn, &seen)| *drawn = seen - *drawn);
            squares += f64::from(row.iter().map(|left| left.dot(*left)).sum::<f32>());
            pixels += 1;
        }
        let freedom = pixels.saturating_sub(axis.count()).max(1) * 3 * self.colours.cols;
        Trial { cells, left_over, variance: squares / freedom as f64 }
    }
}
