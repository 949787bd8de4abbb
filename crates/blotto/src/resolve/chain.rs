//! One chain of the search: a fit that is redrawn row by row, each share with its chance.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::fit::{Fit, MISFIT_COST};
use super::line::{Line, REACH, Trade};
use crate::Control;

/// Most lines reach only this far, which is quicker.
const NEAR: i64 = 3;
/// The weight of evidence that has long been met.
const CALM: i64 = 1000;
/// The sweeps over which gained weight fades.
const MEMORY: i64 = 20;
/// The fits that a chain hands in after each excursion.
const SAMPLES: usize = 6;

/// What the parts of the cost count for, against 1 for taste.
#[derive(Clone, Copy)]
struct Chill<'p, 'a> {
    misfit: f64,
    waste: f64,
    /// The reward for each of the `peers` that has the same count.
    pull: f64,
    peers: &'p [Fit<'a>],
}

/// So cold that only equal or better fits are taken.
const FROZEN: Chill = Chill { misfit: 4.0 * MISFIT_COST, waste: 4.0, pull: 0.0, peers: &[] };

pub(super) struct Chain<'a> {
    line: Line<'a>,
    rng: Pcg64Mcg,
    /// The running total of the chances of a line's points.
    odds: Vec<f64>,
}

impl<'a> Chain<'a> {
    pub fn new(fit: Fit<'a>, rng: Pcg64Mcg) -> Self {
        Self { line: Line::new(fit), rng, odds: Vec::new() }
    }

    pub fn fit(&self) -> &Fit<'a> {
        &self.line.fit
    }

    pub fn restart(&mut self, fit: &Fit<'a>) {
        self.line.fit = fit.clone();
    }

    /// One sweep of a descent that is `progress` of the way to its end. Returns the fit with plain weights.
    pub fn strive(&mut self, progress: f64, peers: &[Fit<'a>], control: &Control) -> Fit<'a> {
        self.stress(0.25);
        let (misfit, pull) = ((0.5 + 0.6 * progress) / CALM as f64, 0.2 + 0.3 * progress);
        self.sweep(Chill { misfit, waste: 1.5, pull, peers }, control);
        let mut fit = self.fit().clone();
        fit.reweigh(|_, _| 1);
        fit
    }

    /// Warms and cools the chain, then draws some fits from among the equals of where it froze.
    pub fn excursion(&mut self, sweeps: usize, control: &Control) -> Vec<Fit<'a>> {
        self.line.fit.reweigh(|_, _| CALM);
        // A near fit needs mending, not melting.
        let warmth = if self.fit().misfit > 0 { 0.9 } else { self.rng.random_range(0.3..1.0) };
        for sweep in 0..sweeps {
            let misfit = (warmth + 2.0 * sweep as f64 / sweeps as f64) / CALM as f64;
            self.sweep(Chill { misfit, waste: 1.5, ..FROZEN }, control);
            self.stress(0.7);
        }
        self.line.fit.reweigh(|_, _| 1);
        let mut sample = |_| {
            self.sweep(FROZEN, control);
            self.fit().clone()
        };
        (0..SAMPLES).map(&mut sample).collect()
    }

    /// Missed evidence gains a `share` of the calm weight, and met evidence slowly loses it: the way out of a near fit.
    fn stress(&mut self, share: f64) {
        let strain = (share * CALM as f64) as i64;
        self.line
            .fit
            .reweigh(|weight, fault| weight.max(CALM) + strain * fault.min(1) - (weight - CALM).max(0) / MEMORY);
    }

    /// Redraws every row once.
    fn sweep(&mut self, chill: Chill, control: &Control) {
        for (index, gap) in self.fit().puzzle.gaps.iter().enumerate().filter(|(_, gap)| gap.spare > 0) {
            if index % 16 == 0 && control.is_stopped() {
                return;
            }
            let cells = gap.hidden.len();
            for _ in 0..gap.trades() - 1 {
                let to = self.rng.random_range(0..cells);
                let from = (to + self.rng.random_range(1..cells)) % cells;
                self.redraw(index, gap.hidden[to], Some(gap.hidden[from]), chill);
            }
            // Few rows underspend, so that is tried mainly where there is a sign of it.
            let fit = &self.line.fit;
            let rarity = if fit.ladder.is_at_fault(gap.row) { 2 } else { 8 };
            if fit.unspent[index] > 0 || (fit.misfit > 0 && self.rng.random_ratio(1, rarity)) {
                let to = gap.hidden[self.rng.random_range(0..cells)];
                self.redraw(index, to, None, chill);
            }
        }
    }

    /// Draws a new share between two places of a row.
    fn redraw(&mut self, gap: usize, to: usize, from: Option<usize>, chill: Chill) {
        let spare = i64::from(self.fit().puzzle.gaps[gap].spare);
        let stride = 1 << self.rng.random_range(0..=(spare / REACH).max(1).ilog2());
        let reach = if self.rng.random_ratio(1, if from.is_some() { 3 } else { 10 }) { REACH } else { NEAR };
        self.line.scan(Trade { gap, to, from, stride, reach, with_copies: self.rng.random() });
        let draw = self.weigh_points(chill) * self.rng.random::<f64>();
        let point = self.odds.iter().position(|&sum| sum > draw).unwrap_or(self.line.origin);
        self.line.settle(point);
    }

    /// Fills in the odds of the line's points, and returns their total.
    fn weigh_points(&mut self, chill: Chill) -> f64 {
        /// A point that costs this much more than the cheapest has no chance, whatever its taste.
        const HOPELESS: f64 = 12.0;
        let (line, odds) = (&self.line, &mut self.odds);
        let cost = |(point, &misfit)| chill.misfit * misfit as f64 + chill.waste * line.waste(point);
        odds.clear();
        odds.extend(line.misfits.iter().enumerate().map(cost));
        let (least, mut total) = (odds.iter().copied().fold(f64::INFINITY, f64::min), 0.0);
        for (point, cost) in odds.iter_mut().enumerate() {
            if *cost - least < HOPELESS {
                total += (least - *cost - line.taste(point) + chill.pull * line.support(point, chill.peers)).exp();
            }
            *cost = total;
        }
        total
    }
}
