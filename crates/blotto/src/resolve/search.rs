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
/// How often the chains are warmed and cooled again, each on its own, after the last better fit or newly open row.
const EXCURSIONS: usize = 6;
const MAX_EXCURSIONS: usize = 60;

/// Searches from `start`, and sums up the best fits found.
pub(super) fn survey<'a>(start: &Fit<'a>, seed: u64, control: &Control) -> Survey<'a> {
    let mut seeds = Pcg64Mcg::seed_from_u64(seed);
    let mut chains: Vec<Chain> =
        (0..CHAINS).map(|_| Chain::new(start.clone(), Pcg64Mcg::from_rng(&mut seeds))).collect();
    let work: usize = start.puzzle.gaps.iter().map(|gap| (gap.rivals.len() + 10) * gap.trades()).sum();
    let budget = (EFFORT / work.max(1)).clamp(20, MAX_SWEEPS);
    let best = descend(&mut chains, start, budget, control);
    let (best, fits) = explore(&mut chains, best, (budget / 12).min(15), control);
    if control.is_stopped() { Survey::blind(best, false) } else { Survey::new(best, fits, control) }
}

/// Sends the chains on excursions. Returns the best fit, and those that count as being as good.
fn explore<'a>(
    chains: &mut [Chain<'a>],
    mut best: Fit<'a>,
    sweeps: usize,
    control: &Control,
) -> (Fit<'a>, Vec<Fit<'a>>) {
    let (mut fits, mut settled, mut disputed) = (Vec::<Fit>::new(), 0, 0);
    for excursion in 0..MAX_EXCURSIONS {
        if settled == EXCURSIONS || (best.misfit > 0 && excursion >= 3 * EXCURSIONS) || control.is_stopped() {
            break;
        }
        control.report("comparing fits", excursion as f64 / (excursion + EXCURSIONS - settled) as f64, None);
        // Where nothing fits exactly, half of the chains stay apart: what they disagree on is open.
        let latest = fits.iter().rfind(|fit| fit.cost() < best.cost() + 1e-9).unwrap_or(&best);
        let followers = chains.iter_mut().step_by(if best.misfit == 0 { 1 } else { 2 });
        followers.filter(|chain| chain.fit().cost() > best.cost() + 1.0).for_each(|chain| chain.restart(latest));
        fits.par_extend(chains.par_iter_mut().flat_map_iter(|chain| chain.excursion(sweeps, control)));
        let leader = cheapest(&best, &fits);
        let now_disputed = disputed_rows(&leader, &fits);
        let is_news = leader.cost() < best.cost() - 1e-9 || now_disputed > disputed;
        (best, disputed, settled) = (leader, now_disputed, if is_news { 0 } else { settled + 1 });
        let bar = Survey::bar(&best);
        fits.retain(|fit| fit.cost() <= bar || fit.misfit < 3 * best.misfit);
    }
    (best, fits)
}

/// The rows in which some fit as good as `best` differs from it.
fn disputed_rows(best: &Fit, fits: &[Fit]) -> usize {
    let least = best.cost();
    let equals: Vec<&Fit> = fits.iter().filter(|fit| fit.cost() < least + 1e-9).collect();
    best.puzzle.gaps.iter().filter(|gap| equals.iter().any(|fit| fit.plan(gap.row) != best.plan(gap.row))).count()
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
