//! The search: chains that pull on one another until one fits, then part to find the fits that are as good.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::chain::Chain;
use super::fit::Fit;
use super::survey::Survey;
use crate::Control;

const CHAINS: usize = 6;
/// The sweeps of one descent. Each later one is longer by as much again.
const DESCENT: usize = 60;
const MAX_SWEEPS: usize = 600;
/// The rivals that one chain may visit in all its descents. It cuts the sweeps of large fields.
const EFFORT: usize = 40_000_000;
/// How often the chains are warmed and cooled again, each on its own, once they have a fit.
const EXCURSIONS: usize = 4;

/// Searches from `start`, and sums up the best fits found.
pub(super) fn survey<'a>(start: &Fit<'a>, seed: u64, control: &Control) -> Survey<'a> {
    let mut seeds = Pcg64Mcg::seed_from_u64(seed);
    let mut chains: Vec<Chain> =
        (0..CHAINS).map(|_| Chain::new(start.clone(), Pcg64Mcg::from_rng(&mut seeds))).collect();
    let work: usize = start.puzzle.gaps.iter().map(|gap| (gap.rivals.len() + 10) * gap.trades()).sum();
    let budget = (EFFORT / work.max(1)).clamp(20, MAX_SWEEPS);
    let mut best = descend(&mut chains, start, budget, control);
    let mut fits = Vec::new();
    for excursion in 0..EXCURSIONS {
        control.report("comparing fits", excursion as f64 / EXCURSIONS as f64, None);
        // Where nothing fits exactly, the chains stay apart: what they disagree on is open.
        if best.misfit == 0 {
            chains.iter_mut().filter(|it| it.fit().cost() > Survey::bar(&best)).for_each(|it| it.restart(&best));
        }
        let sweeps = (budget / 8).min(15);
        fits.par_extend(chains.par_iter_mut().flat_map_iter(|chain| chain.excursion(sweeps, control)));
        best = cheapest(&best, &fits);
    }
    if control.is_stopped() {
        return Survey::blind(best, false);
    }
    if best.misfit == 0 {
        fits.retain(|fit| fit.cost() <= Survey::bar(&best));
    }
    Survey::new(best, fits, control)
}

/// Sweeps all chains in step until one has no misfit or the budget is spent. Returns the best fit seen.
fn descend<'a>(chains: &mut [Chain<'a>], start: &Fit<'a>, budget: usize, control: &Control) -> Fit<'a> {
    let (mut best, mut fits) = (start.clone(), Vec::new());
    let (mut length, mut age) = (DESCENT.min(budget), 0);
    for sweep in 0..budget {
        if best.misfit == 0 || control.is_stopped() {
            break;
        }
        control.report("resolving", sweep as f64 / budget as f64, None);
        if age == length {
            (length, age) = ((length + DESCENT).min(budget - sweep), 0);
        }
        age += 1;
        let progress = age as f64 / length as f64;
        fits = chains.par_iter_mut().map(|chain| chain.strive(progress, &fits, control)).collect();
        best = cheapest(&best, &fits);
    }
    best
}

fn cheapest<'a>(best: &Fit<'a>, fits: &[Fit<'a>]) -> Fit<'a> {
    fits.iter().fold(best, |best, fit| if fit.cost() < best.cost() { fit } else { best }).clone()
}
