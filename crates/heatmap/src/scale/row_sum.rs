//! The scale from what a row normally adds up to.

use super::{Positions, Scale, steps};
use crate::Error;
use crate::stats::{self, Curve, Line};

/// `likely_low` is the end of the ramp to take for the low one where the rows leave that open.
pub(super) fn calibrate(positions: &Positions, sum: f64, integer: bool, likely_low: f64) -> Result<Scale, Error> {
    let [first, last] = positions.ends;
    let directions = if likely_low == first { [[first, last], [last, first]] } else { [[last, first], [first, last]] };
    let best =
        |scales: Vec<(f64, Scale)>| scales.into_iter().reduce(|best, next| if next.0 > best.0 { next } else { best });
    let judged = |scale: Scale| (support(positions, &scale, sum), scale);
    let convincing = |(support, scale): (f64, Scale)| (support >= 0.6).then_some(scale);
    if integer {
        let countings = steps::countings(&positions.all().collect::<Vec<_>>(), positions.noise);
        let rivals =
            countings.iter().flat_map(|counting| directions.map(|ends| on_steps(positions, counting, ends, sum)));
        if let Some(scale) = best(rivals.flatten().map(judged).collect()).and_then(convincing) {
            return Ok(scale);
        }
    }
    let rivals = directions.iter().filter_map(|&ends| from_zero(positions, ends, sum));
    best(rivals.map(judged).collect()).and_then(convincing).ok_or_else(|| {
        Error::NoScale(format!("no scale makes most rows add up to {sum}: check --row-sum, or give --known"))
    })
}

/// Each row's total and its number of cells, by some measure of a position. Rows with the top colour may be clipped,
/// so they are used only if there are no others.
fn totals(positions: &Positions, top: f64, measure: impl Fn(f64) -> f64) -> Vec<f64> {
    let whole_rows = positions.table.rows().filter(|row| row.iter().all(Option::is_some));
    let is_clear = |row: &&[Option<f64>]| !row.iter().flatten().any(|&position| positions.is_at(top, position));
    let any_clear = whole_rows.clone().any(|row| is_clear(&row));
    let rows = whole_rows.filter(|row| !any_clear || is_clear(row));
    rows.map(|row| row.iter().flatten().map(|&position| measure(position)).sum()).collect()
}

/// Counts steps up from the low end. The usual total of steps then says what a step and the low end are worth.
fn on_steps(positions: &Positions, counting: &Curve, [low, high]: [f64; 2], sum: f64) -> Option<Scale> {
    let sign = (high - low).signum();
    let steps = counting.then(Line { slope: sign, offset: -sign * counting.at(low).round() });
    let total = stats::median(totals(positions, high, |position| steps.at(position).round()));
    let by_lowest = Line { slope: 1.0, offset: (sum - total) / positions.table.cols as f64 };
    let by_step = Line { slope: sum / total, offset: 0.0 };
    let is_whole = |line: &Line| line.offset >= 0.0 && line.offset.fract() == 0.0 && line.slope.fract() == 0.0;
    let line = [by_step, by_lowest].into_iter().find(is_whole)?;
    let scale = Scale { whole: true, ..Scale::new(steps.then(line), "the row sum, with colours on whole steps") };
    if total != sum {
        let (lowest, step) = (line.offset, line.slope);
        return Some(scale.warning(format!(
            "the rows add up to {sum} only if the lowest colour is {lowest} and each step is {step}: check --row-sum, \
             or confirm it with --known"
        )));
    }
    Some(scale)
}

/// Takes the low end for zero and the ramp for even, which a row sum alone can't show.
fn from_zero(positions: &Positions, [low, high]: [f64; 2], sum: f64) -> Option<Scale> {
    let slope = sum / stats::median(totals(positions, high, |position| position - low));
    let assumed = "the scale rests on the row sum alone, and takes the lowest colour for 0: confirm it with --known, \
                   or with --integer if the values are whole numbers";
    let curve = Line { slope, offset: -slope * low }.into();
    slope.is_finite().then(|| Scale::new(curve, "the row sum, with the lowest colour as 0").warning(assumed))
}

/// The share of rows that a scale explains. A row that falls short but has the top colour may be clipped: it is no
/// evidence either way, and counts as a small part of a row.
fn support(positions: &Positions, scale: &Scale, sum: f64) -> f64 {
    let top = positions.ends_by_value(&scale.curve)[1];
    let (mut explained, mut rows) = (0.0, 0.0);
    for row in positions.table.rows().filter(|row| row.iter().all(Option::is_some)) {
        let lack = sum - row.iter().flatten().map(|&position| scale.value(position)).sum::<f64>();
        let slack = scale.row_slack(row.len(), top, positions.noise);
        if lack.abs() <= slack {
            (explained, rows) = (explained + 1.0, rows + 1.0);
        } else if lack > 0.0 && row.iter().flatten().any(|&position| positions.is_at(top, position)) {
            rows += 0.05;
        } else {
            rows += 1.0;
        }
    }
    explained / f64::max(rows, 1.0)
}

impl Scale {
    /// How far the total of a row of cells may be out, by noise near a position.
    pub(super) fn row_slack(&self, cells: usize, position: f64, noise: f64) -> f64 {
        if self.whole { 0.5 } else { (cells as f64).sqrt() * (self.error + self.spread(position, noise)) }
    }
}
