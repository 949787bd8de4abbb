//! Tick marks: thin lines that stand out from a bar's side, or reach into it.

use std::ops::Range;

use super::labels::{Labels, Side};
use super::view::{self, View, end_of};
use super::{ColourBar, outline, strips::Strip};
use crate::stats;

/// How far beyond a bar's ends a mark is looked for.
const OVERHANG: i32 = 8;

#[derive(Debug, Clone, Copy)]
pub(super) struct Mark {
    pub position: f64,
    pub strength: f64,
    /// Whether it fills one pixel exactly, and so was moved there by the tool.
    pub is_snapped: bool,
}

/// The marks outside the bar, on the labels' side.
pub(super) fn outside(side: Side, bar: &ColourBar, labels: &Labels) -> Vec<Mark> {
    let depths = 0..(labels.depth - 1).clamp(1, 3);
    let slack = OVERHANG + (0.04 * bar.length()) as i32;
    let along = bar.along().start - slack..bar.along().end + slack;
    let ink = |along| depths.clone().map(|depth| f64::from(side.ink(along, depth))).sum::<f64>() / depths.len() as f64;
    peaks(along.start, &along.map(ink).collect::<Vec<_>>(), 14.0)
}

/// The marks just inside each side of the bar.
pub(super) fn inside(view: View, bar: &ColourBar) -> [Vec<Mark>; 2] {
    let (along, across) = (bar.along(), bar.across());
    let frame = outline::frame_width(view, &Strip { along: along.clone(), across: across.clone() }) as i32;
    [0, 1].map(|side| {
        let (edge, out) = end_of(&across, side);
        let [a, b] = [frame + 1, frame + (across.len() as i32 / 6).max(2)].map(|depth| edge - out * depth);
        let lane = a.min(b)..a.max(b) + 1;
        let lift = |along| f64::from((view.mean(along, lane.clone()) - view.core(along, &across)).lightness());
        let lifts: Vec<f64> = along.clone().map(lift).collect();
        let stand_out =
            |at: usize| (lifts[at] - stats::median(lifts[around(at, 5, lifts.len())].iter().copied())).abs();
        let mut marks = peaks(along.start, &(0..lifts.len()).map(stand_out).collect::<Vec<_>>(), 5.0);
        marks.retain(|mark| view::pixels([mark.position - 1.5, mark.position + 1.5]).all(|at| along.contains(&at)));
        marks
    })
}

fn around(at: usize, reach: usize, length: usize) -> Range<usize> {
    at.saturating_sub(reach)..length.min(at + reach + 1)
}

/// The narrow peaks of a signal that rise well above its noise, each at its centre of mass.
fn peaks(start: i32, signal: &[f64], least: f64) -> Vec<Mark> {
    let floor = stats::median(signal.iter().copied());
    let noise = stats::quantile(signal.iter().map(|level| (level - floor).abs()), 0.6);
    let is_peak = |&at: &usize| {
        let is_beaten_by = |other: usize| signal[other] > signal[at] || signal[other] == signal[at] && other < at;
        signal[at] - floor > least.max(5.0 * noise) && !around(at, 2, signal.len()).any(is_beaten_by)
    };
    let mark = |at: usize| {
        let weight = |at: usize| signal.get(at).map_or(0.0, |level| level - floor);
        let is_part = |other: &usize| weight(*other) > 0.15 * weight(at);
        let first = (0..at).rev().take_while(is_part).last().unwrap_or(at);
        let last = (at..signal.len()).take_while(is_part).last().unwrap_or(at);
        let strength: f64 = (first..=last).map(weight).sum();
        let centre = (first..=last).map(|at| weight(at) * at as f64).sum::<f64>() / strength;
        let is_snapped = weight(at) > 0.8 * strength;
        (last - first < 8 + signal.len() / 150).then_some(Mark {
            position: f64::from(start) + centre + 0.5,
            strength,
            is_snapped,
        })
    };
    let mut marks: Vec<Mark> = (0..signal.len()).filter(is_peak).filter_map(mark).collect();
    marks.dedup_by(|a, b| (a.position - b.position).abs() < 0.5);
    marks
}
