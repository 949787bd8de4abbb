//! Whole numbers show as separate colours. These are the ways to count them off along a ramp.

use std::f64::consts::TAU;

use crate::stats::{self, Curve, Line};

/// Steps closer than this, in levels, drown in rounding.
const FINEST_STEP: f64 = 1.3;
const BINS_PER_LEVEL: f64 = 8.0;

/// Rival maps from a position to a count of steps, simplest first. Only those that put nearly every cell on a step
/// are given.
pub(super) fn countings(positions: &[f64], noise: f64) -> Vec<Curve> {
    let bins = histogram(positions);
    let is_on_step = |curve: &Curve, position: f64| (curve.at(position) - curve.at(position).round()).abs() < 0.3;
    // Undoing a blur scatters colours along the ramp by more than the noise across it shows.
    let by_level = [1.3, 2.3, 3.5].map(|scatter| levels(&bins, scatter * noise));
    let by_level = by_level.iter().rev().flat_map(|levels| [by_neighbouring_gaps(levels), one_by_one(levels)]);
    let countings = [evenly_spaced(&bins)].into_iter().chain(by_level).flatten();
    countings.filter(|curve| stats::share(positions, |&position| is_on_step(curve, position)) > 0.9).collect()
}

/// The mean position and the number of cells in each bin that has any, in order.
fn histogram(positions: &[f64]) -> Vec<(f64, f64)> {
    let mut sorted = positions.to_vec();
    sorted.sort_by(f64::total_cmp);
    let bins = sorted.chunk_by(|a, b| (a * BINS_PER_LEVEL).floor() == (b * BINS_PER_LEVEL).floor());
    bins.map(|bin| (bin.iter().sum::<f64>() / bin.len() as f64, bin.len() as f64)).collect()
}

/// The coarsest comb that the positions fall on: right for a ramp drawn straight from one colour to another, even
/// where most steps are unused.
fn evenly_spaced(bins: &[(f64, f64)]) -> Option<Curve> {
    let span = bins.last()?.0 - bins[0].0;
    let weight: f64 = bins.iter().map(|bin| bin.1.sqrt()).sum();
    let agreement = |frequency: f64| {
        let (sin, cos) = bins.iter().fold((0.0, 0.0), |(sin, cos), &(position, cells)| {
            let turn = (TAU * frequency * position).sin_cos();
            (sin + cells.sqrt() * turn.0, cos + cells.sqrt() * turn.1)
        });
        (sin.hypot(cos) / weight, Line { slope: frequency, offset: -sin.atan2(cos) / TAU })
    };
    let combs: Vec<_> =
        (7..(8.0 * span / FINEST_STEP) as usize).map(|eighths| agreement(eighths as f64 / 8.0 / span)).collect();
    let best = combs.iter().map(|comb| comb.0).fold(0.5, f64::max);
    let is_peak = |at: usize| combs[at].0 >= 0.9 * best && combs.get(at + 1).is_none_or(|next| next.0 <= combs[at].0);
    let mut comb = combs[(0..combs.len()).find(|&at| is_peak(at))?].1;
    for _ in 0..2 {
        let near = bins.iter().filter(|bin| (comb.at(bin.0) - comb.at(bin.0).round()).abs() < 0.3);
        comb = Line::fit(&near.map(|bin| (bin.0, comb.at(bin.0).round())).collect::<Vec<_>>())?;
    }
    (comb.slope * span > 0.7).then(|| comb.into())
}

/// The positions around which cells gather, without the strays between two of them.
fn levels(bins: &[(f64, f64)], scatter: f64) -> Vec<f64> {
    let mut by_size = bins.to_vec();
    by_size.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut levels: Vec<(f64, f64)> = Vec::new();
    for (position, cells) in by_size {
        match levels.iter_mut().find(|level| (level.0 - position).abs() < scatter) {
            Some(level) => *level = (level.0 + (position - level.0) * cells / (level.1 + cells), level.1 + cells),
            None => levels.push((position, cells)),
        }
    }
    levels.sort_by(|a, b| a.0.total_cmp(&b.0));
    let positions: Vec<f64> = levels.iter().map(|level| level.0).collect();
    let is_stray = |at: usize| {
        let outweighs = |other: usize| {
            levels.get(other).is_some_and(|other| {
                other.1 > 4.0 * levels[at].1 && (other.0 - levels[at].0).abs() < 0.7 * usual_gap(&positions, at)
            })
        };
        outweighs(at.wrapping_sub(1)) || outweighs(at + 1)
    };
    (0..levels.len()).filter(|&at| !is_stray(at)).map(|at| positions[at]).collect()
}

/// The median gap between the levels around one.
fn usual_gap(levels: &[f64], at: usize) -> f64 {
    let around = &levels[at.saturating_sub(4)..(at + 4).min(levels.len())];
    stats::median(around.windows(2).map(|pair| pair[1] - pair[0]))
}

/// Measures each gap by those around it: right for a ramp whose pace changes slowly, with a few steps unused.
fn by_neighbouring_gaps(levels: &[f64]) -> Option<Curve> {
    let mut knots = vec![(*levels.first()?, 0.0)];
    for at in 1..levels.len() {
        let steps = ((levels[at] - levels[at - 1]) / usual_gap(levels, at)).round().max(1.0);
        knots.push((levels[at], knots[at - 1].1 + steps));
    }
    Curve::through(knots)
}

/// Takes each level for the next step: right for any ramp, if every step is used.
fn one_by_one(levels: &[f64]) -> Option<Curve> {
    Curve::through(levels.iter().enumerate().map(|(step, &position)| (position, step as f64)).collect())
}
