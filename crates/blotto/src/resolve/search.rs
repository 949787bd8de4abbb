//! Annealing: independent chains that cool to a fit, wander among its equals, and are warmed again.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::fit::{Fit, MISFIT_COST};
use super::line::{Line, REACH, Trade};
use super::survey::Survey;
use crate::Control;

const CHAINS: u64 = 8;
const MIN_ROUNDS: usize = 3;
const MAX_ROUNDS: usize = 10;
/// The rivals that one chain may visit in one cooling. It shortens the coolings of large fields.
const EFFORT: usize = 30_000_000;
/// The fits that a chain hands in after each cooling.
const SAMPLES: usize = 6;

fn knob(name: &str, default: f64) -> f64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}

/// The weights of misfit and of unspent soldiers, against a weight of 1 for taste.
#[derive(Clone, Copy)]
struct Chill {
    misfit: f64,
    waste: f64,
}

/// So cold that only equal or better fits are taken.
const FROZEN: Chill = Chill { misfit: 4.0 * MISFIT_COST, waste: 4.0 };

/// Searches from `start`, and sums up the best fits found.
pub(super) fn survey<'a>(start: &Fit<'a>, seed: u64, control: &Control) -> Survey<'a> {
    let mut seeds = Pcg64Mcg::seed_from_u64(seed);
    let mut chain = |_| Chain { line: Line::new(start.clone()), rng: Pcg64Mcg::from_rng(&mut seeds), odds: Vec::new() };
    let mut chains: Vec<Chain> = (0..CHAINS).map(&mut chain).collect();
    let work: usize = start.puzzle.gaps.iter().map(|gap| (gap.rivals.len() + 10) * gap.hidden.len().pow(2)).sum();
    let sweeps = (EFFORT / work.max(1)).clamp(10, knob("SW", 60.0) as usize);
    let (mut fits, mut best, mut stale) = (Vec::new(), start.clone(), 0);
    for round in 0..MAX_ROUNDS {
        control.report("resolving", round as f64 / (round + 1).max(MIN_ROUNDS) as f64, None);
        let warmth = if round == 0 { knob("W0", 0.05) } else { knob("W1", 0.3) };
        fits.par_extend(chains.par_iter_mut().flat_map_iter(|chain| chain.round(warmth, sweeps, control)));
        if std::env::var("TRACE").is_ok() {
            eprintln!("{:?}", chains.iter().map(|c| (c.line.fit.misfit, c.line.fit.cost() as i64)).collect::<Vec<_>>());
        }
        let leader = fits.iter().fold(&best, |leader, fit| if fit.cost() < leader.cost() { fit } else { leader });
        stale = if leader.cost() < best.cost() - 1e-9 { 0 } else { stale + 1 };
        best = leader.clone();
        fits.retain(|fit| fit.cost() <= Survey::bar(&best));
        if control.is_stopped() {
            return Survey::blind(best, false);
        }
        if round + 1 >= MIN_ROUNDS && stale >= if best.misfit == 0 { 1 } else { 3 } {
            break;
        }
        // Half of the chains stay independent, to find fits that differ in many rows at once.
        for chain in chains.iter_mut().step_by(2).filter(|chain| chain.line.fit.cost() > Survey::bar(&best)) {
            chain.line.fit = best.clone();
        }
    }
    let survey = Survey::new(best, fits, control);
    control.report("resolving", 1.0, None);
    survey
}

struct Chain<'a> {
    line: Line<'a>,
    rng: Pcg64Mcg,
    /// The running total of the chances of a line's points.
    odds: Vec<f64>,
}

impl<'a> Chain<'a> {
    /// Cools from a weight of misfit of `warmth`, then draws some fits from among the equals of where it froze.
    fn round(&mut self, warmth: f64, sweeps: usize, control: &Control) -> Vec<Fit<'a>> {
        let cold = knob("C", 3.0);
        for sweep in 0..sweeps {
            let misfit = warmth * (cold / warmth).powf(sweep as f64 / sweeps as f64);
            self.sweep(Chill { misfit, waste: knob("WA", 1.0) }, control);
        }
        let mut sample = |_| {
            self.sweep(FROZEN, control);
            self.line.fit.clone()
        };
        (0..SAMPLES).map(&mut sample).collect()
    }

    /// Redraws every row once.
    fn sweep(&mut self, chill: Chill, control: &Control) {
        for (index, gap) in self.line.fit.puzzle.gaps.iter().enumerate().filter(|(_, gap)| gap.spare > 0) {
            if index % 16 == 0 && control.is_stopped() {
                return;
            }
            let cells = gap.hidden.len();
            for _ in 0..2 * cells - 3.min(2 * cells) {
                let to = self.rng.random_range(0..cells);
                let from = (to + self.rng.random_range(1..cells)) % cells;
                self.redraw(index, gap.hidden[to], Some(gap.hidden[from]), chill);
            }
            // Few rows underspend, so that is tried mainly where there is a sign of it.
            let fit = &self.line.fit;
            let suspect = chill.misfit > knob("S", 0.5) && fit.ladder.is_at_fault(gap.row);
            if suspect || fit.unspent[index] > 0 || (fit.misfit > 0 && self.rng.random_ratio(1, 8)) {
                let to = gap.hidden[self.rng.random_range(0..cells)];
                self.redraw(index, to, None, chill);
            }
        }
    }

    /// Draws a new share between two places of a row, each with its chance at this chill.
    fn redraw(&mut self, gap: usize, to: usize, from: Option<usize>, chill: Chill) {
        /// A point that costs this much more than the cheapest has no chance, whatever its taste.
        const HOPELESS: f64 = 14.0;
        let spare = i64::from(self.line.fit.puzzle.gaps[gap].spare);
        let stride = 1 << self.rng.random_range(0..=(spare / REACH).max(1).ilog2());
        self.line.scan(Trade { gap, to, from, stride, with_copies: self.rng.random() });
        let (line, odds) = (&self.line, &mut self.odds);
        let cost = |(point, &misfit)| chill.misfit * misfit as f64 + chill.waste * line.waste(point);
        odds.clear();
        odds.extend(line.misfits.iter().enumerate().map(cost));
        let (least, mut total) = (odds.iter().copied().fold(f64::INFINITY, f64::min), 0.0);
        for (point, cost) in odds.iter_mut().enumerate() {
            if *cost - least < HOPELESS {
                total += (least - *cost - line.taste(point)).exp();
            }
            *cost = total;
        }
        let draw = self.rng.random::<f64>() * total;
        let point = odds.iter().position(|&sum| sum > draw).unwrap_or(line.origin);
        self.line.settle(point);
    }
}
