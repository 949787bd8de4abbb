//! What the best fits agree on, and how far each cell can move among them.

use std::collections::HashMap;

use rayon::prelude::*;

use super::fit::{Fit, MISFIT_COST};
use super::line::{Line, REACH, Trade};
use crate::Control;

/// The fits around which every row's other values are tried.
const PROBED: usize = 12;

pub(super) struct Survey<'a> {
    pub likeliest: Fit<'a>,
    /// The lowest and highest key of every cell over all the fits that are as good.
    pub spans: Spans,
    pub complete: bool,
}

type Spans = Vec<[i64; 2]>;

impl<'a> Survey<'a> {
    /// The cost up to which a fit is as good as the best. Evidence that nothing fits exactly is trusted less.
    pub fn bar(best: &Fit) -> f64 {
        best.cost() + 1.2 + MISFIT_COST * (best.misfit as f64).sqrt().floor()
    }

    /// Sums up the fits that count as being as good as `best`.
    pub fn new(best: Fit<'a>, mut fits: Vec<Fit<'a>>, control: &Control) -> Self {
        let bar = Self::bar(&best);
        fits.push(best);
        let likeliest = most_typical(&fits).clone();
        let probed: Vec<&Fit> = spread(&fits, PROBED).chain([&likeliest]).collect();
        let probes: Vec<Probe> = probed.into_par_iter().map(|fit| Probe::around(fit, bar, control)).collect();
        if control.is_stopped() {
            return Self::blind(likeliest, false);
        }
        let mut spans = spans_of(&likeliest);
        fits.iter().for_each(|fit| widen(&mut spans, &fit.keys));
        probes.iter().for_each(|probe| join(&mut spans, &probe.spans));
        Self { likeliest, spans, complete: true }
    }

    /// The share of the rows with a choice that are open.
    pub fn open_share(&self) -> f64 {
        let puzzle = self.likeliest.puzzle;
        let choices = || puzzle.gaps.iter().filter(|gap| gap.hidden.len() > 1 && gap.spare > 0);
        let open = choices().filter(|gap| puzzle.row(&self.spans, gap.row).iter().any(|[low, high]| low < high));
        open.count() as f64 / choices().count().max(1) as f64
    }

    /// Widens the spans to hold a fit, whatever its cost, and its equals nearby.
    pub fn admit(&mut self, fit: &Fit, control: &Control) {
        join(&mut self.spans, &Probe::around(fit, Self::bar(&self.likeliest), control).spans);
    }

    /// A guess with nothing to back it: any row with a choice could hold anything.
    pub fn blind(guess: Fit<'a>, complete: bool) -> Self {
        let (puzzle, mut spans) = (guess.puzzle, spans_of(&guess));
        for (gap, _) in puzzle.gaps.iter().zip(&guess.unspent).filter(|&(gap, &left)| gap.hidden.len() > 1 || left > 0)
        {
            for cell in gap.hidden.iter().map(|&castle| puzzle.cell(gap.row, castle)) {
                let floor = puzzle.floor_keys[cell];
                spans[cell] = [floor, floor + i64::from(gap.spare) * puzzle.key_step];
            }
        }
        Self { likeliest: guess, spans, complete }
    }
}

fn spans_of(fit: &Fit) -> Spans {
    fit.keys.iter().map(|&key| [key; 2]).collect()
}

fn widen(spans: &mut [[i64; 2]], keys: &[i64]) {
    spans.iter_mut().zip(keys).for_each(|(span, &key)| *span = [span[0].min(key), span[1].max(key)]);
}

fn join(spans: &mut [[i64; 2]], others: &[[i64; 2]]) {
    spans.iter_mut().zip(others).for_each(|(span, other)| *span = [span[0].min(other[0]), span[1].max(other[1])]);
}

/// At most `count` items, evenly spaced.
fn spread<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> {
    let count = count.min(items.len());
    (0..count).map(move |place| &items[place * items.len() / count])
}

/// Of the cheapest fits, the one whose rows recur most. The chains draw by likelihood, so those are the likeliest.
fn most_typical<'f, 'a>(fits: &'f [Fit<'a>]) -> &'f Fit<'a> {
    let rows = || fits[0].puzzle.gaps.iter().map(|gap| gap.row);
    let mut votes: HashMap<(usize, &[i64]), usize> = HashMap::new();
    for fit in fits {
        rows().for_each(|row| *votes.entry((row, fit.plan(row))).or_default() += 1);
    }
    let least = fits.iter().map(Fit::cost).fold(f64::INFINITY, f64::min);
    let cheapest = fits.iter().filter(|fit| fit.cost() < least + 1e-9);
    cheapest.max_by_key(|fit| rows().map(|row| votes[&(row, fit.plan(row))]).sum::<usize>()).unwrap_or(&fits[0])
}

/// Tries each row's other values, given the rest of a fit.
struct Probe<'a> {
    line: Line<'a>,
    spans: Spans,
    bar: f64,
}

impl<'a> Probe<'a> {
    fn around(fit: &Fit<'a>, bar: f64, control: &Control) -> Self {
        let mut probe = Self { line: Line::new(fit.clone()), spans: spans_of(fit), bar };
        let trades = trades(fit);
        // The second pass leaves each row at its farthest equal, which frees the rows that it held in place.
        for wander in [false, true] {
            trades.iter().take_while(|_| !control.is_stopped()).for_each(|&trade| probe.try_out(trade, wander));
        }
        probe
    }

    fn try_out(&mut self, trade: Trade, wander: bool) {
        let (puzzle, slack) = (self.line.fit.puzzle, (self.bar - self.line.fit.cost()).max(1e-9));
        self.line.scan(trade);
        let (line, origin) = (&self.line, self.line.origin);
        let extra = |point: usize| {
            MISFIT_COST * (line.misfits[point] - line.misfits[origin]) as f64 + line.waste(point) - line.waste(origin)
        };
        let mut farthest = origin;
        for point in 0..line.misfits.len() {
            // A row that must underspend may do so by any amount that fits.
            let fits = extra(point) <= slack || (trade.from.is_none() && line.misfits[point] <= line.misfits[origin]);
            for castle in trade.from.into_iter().chain([trade.to]).filter(|_| fits) {
                let cell = puzzle.cell(puzzle.gaps[trade.gap].row, castle);
                widen(&mut self.spans[cell..], &[line.key(castle, point)]);
            }
            if wander && extra(point).abs() < 1e-9 && point.abs_diff(origin) > farthest.abs_diff(origin) {
                farthest = point;
            }
        }
        self.line.settle(farthest);
    }
}

/// Every line through a fit that sends no full row's soldiers home.
fn trades(fit: &Fit) -> Vec<Trade> {
    let mut trades = Vec::new();
    for (index, gap) in fit.puzzle.gaps.iter().enumerate() {
        for (place, &to) in gap.hidden.iter().enumerate() {
            let home = (fit.unspent[index] > 0).then_some(None);
            for from in gap.hidden[..place].iter().rev().take(4).copied().map(Some).chain(home) {
                let mut add = |stride, with_copies| {
                    trades.push(Trade { gap: index, to, from, stride, reach: REACH, with_copies })
                };
                add(1, false);
                if !gap.lookalikes.is_empty() {
                    add(1, true);
                }
                if i64::from(gap.spare) > REACH {
                    add(i64::from(gap.spare) / REACH + 1, false);
                }
            }
        }
    }
    trades
}
