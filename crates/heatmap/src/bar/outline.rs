//! Where a bar's colours begin and end: inside its frame, and without its arrows.

use super::ColourBar;
use super::strips::Strip;
use super::view::{INK, View, contrast, end_of, off_blend, spread};
use crate::colour::Rgb;
use crate::stats::{self, Line};

/// One end of a bar.
pub(super) struct End {
    pub position: f64,
    pub arrow: Option<Rgb>,
}

pub(super) fn ends(view: View, strip: &Strip) -> [End; 2] {
    let strip = &without_text(view, strip);
    let frame = frame_width(view, strip);
    [0, 1].map(|end| {
        arrow(view, strip, end).unwrap_or_else(|| {
            let out = f64::from(end_of(&strip.along, end).1);
            End { position: outer_edge(view, strip, end) - out * frame / 2.0, arrow: None }
        })
    })
}

/// Takes off a title or a multiplier that compression has joined to an end: uneven ink, and then a line of the page
/// before the colours set in sharply.
fn without_text(view: View, strip: &Strip) -> Strip {
    let [first, last] = [0, 1].map(|end| {
        let (last, out) = end_of(&strip.along, end);
        let ink = |depth: i32| contrast(view.core(last - depth * out, &strip.across), view.page);
        let is_uneven = |depth: i32| {
            let inner = strip.across.start + 2..strip.across.end - 2;
            let inks: Vec<f32> = inner.map(|across| view.ink(last - depth * out, across)).collect();
            inks.windows(2).filter(|pair| (pair[0] > 2.0 * INK) != (pair[1] > 2.0 * INK)).count() >= 4
        };
        let is_gap =
            |&depth: &i32| ink(depth) < INK && (2..6).all(|k| ink(depth + k) > 2.0 * INK && !is_uneven(depth + k));
        let gap = (4..(strip.along.len() as i32 / 5).min(40)).find(|depth| is_gap(depth) && (0..*depth).any(is_uneven));
        last - out * gap.unwrap_or(0)
    });
    Strip { along: first..last + 1, across: strip.across.clone() }
}

/// Whether nothing shows where a bar ends, since it fades into the page there.
pub(super) fn fades_out(view: View, bar: &ColourBar, end: usize) -> bool {
    let (last, out) = end_of(&bar.along(), end);
    (-1..3).all(|k| contrast(view.core(last - k * out, &bar.across()), view.page) < INK / 2.0)
}

/// How far out the ends that were found may be, in pixels.
pub(super) fn error_of_ends(view: View, bar: &ColourBar) -> f64 {
    1.0 + bar.length() * if (0..2).any(|end| fades_out(view, bar, end)) { 0.015 } else { 0.001 }
}

/// How many lines at a bar's side are neither its colour, nor the page's, nor a blend of them.
pub(super) fn frame_width(view: View, strip: &Strip) -> f64 {
    let cores: Vec<_> = spread(strip.along.clone(), 40).map(|along| (along, view.core(along, &strip.across))).collect();
    let [first, last] = [0, 1].map(|side| {
        let (edge, out) = end_of(&strip.across, side);
        let strangeness = |depth: i32| {
            let off = |&(along, core)| f64::from(off_blend(view.at(along, edge - depth * out), view.page, core));
            stats::quantile(cores.iter().map(off), 0.8)
        };
        let lines: Vec<f64> = (0..(strip.across.len() as i32 / 3).min(8)).map(strangeness).collect();
        let peak = stats::extremes(lines.iter().copied()).1;
        if peak > 35.0 { lines.iter().filter(|&&line| line > 0.4 * peak).count() } else { 0 }
    });
    first.min(last) as f64
}

/// Where the ink stops: at the outermost sharp rise from the page, or else where the fading colours would reach it.
fn outer_edge(view: View, strip: &Strip, end: usize) -> f64 {
    let (last, out) = end_of(&strip.along, end);
    let ink = |depth: i32| contrast(view.core(last - depth * out, &strip.across), view.page);
    let rise = |depth: i32| ink(depth + 1).max(ink(depth)) - ink(depth - 1);
    let reach = (strip.along.len() as i32 / 4).min(18);
    let sharpest = (0..reach).map(rise).fold(0.0, f32::max);
    // A pale outer step rises little, but from a clean page to a flat colour.
    let is_pale_step = |depth: i32| {
        ink(depth - 2) < 1.0 && ink(depth + 1) > 8.0 && (2..6).all(|k| (ink(depth + k) - ink(depth + 1)).abs() < 0.5)
    };
    let is_edge = |&depth: &i32| {
        rise(depth) > (0.4 * sharpest).max(4.0).max(1.5 * ink(depth - 1)) || rise(depth) > 4.0 && is_pale_step(depth)
    };
    let depth = match (0..reach).find(is_edge) {
        Some(depth) => {
            let full = (0..3).map(|k| ink(depth + k)).fold(1.0, f32::max);
            let first = (depth..depth + 3).find(|&depth| ink(depth) > 0.6 * full).unwrap_or(depth);
            let covered =
                (ink(first) + (ink(first - 1) - ink(first - 3)).max(0.0)) / ink(first).max(ink(first + 1)).max(1.0);
            (first + 1) as f32 - covered.min(1.5)
        }
        None => {
            let slope = (ink(2 * reach) - ink(0)) / (2 * reach) as f32;
            -(ink(0) / slope.max(0.01)).min(0.02 * strip.along.len() as f32)
        }
    };
    f64::from(last) + 0.5 + f64::from(out) * f64::from(0.5 - depth)
}

/// The base and colour of the triangle at an end, found from how the strip narrows.
fn arrow(view: View, strip: &Strip, end: usize) -> Option<End> {
    let (last, out) = end_of(&strip.along, end);
    let width = |along: i32| inked_width(view, strip, along);
    let full = stats::quantile(spread(strip.along.clone(), 15).map(width), 0.7);
    let mut inward = (0..strip.along.len() as i32 / 3).map(|depth| last - depth * out);
    let base = inward.find(|&along| width(along) >= 0.9 * full)?;
    let outward = (1..=4 * strip.across.len() as i32).map(|k| (f64::from(k), width(base + k * out)));
    let taper: Vec<_> =
        outward.take_while(|slice| slice.1 > 0.25 * full).filter(|slice| slice.1 < 0.9 * full).collect();
    let line = Line::fit(&taper).filter(|_| taper.len() >= 3)?;
    let narrowing = -line.slope * taper.len() as f64;
    let is_straight = stats::share(&taper, |&(k, width)| (line.at(k) - width).abs() < 1.5 + 0.04 * full) > 0.8;
    let start = (full - line.offset) / line.slope;
    (is_straight && narrowing > 0.4 * full).then(|| {
        let inside = base + out * (start + 0.3 * full / -line.slope).round() as i32;
        let centre = strip.across.start.midpoint(strip.across.end);
        let position = f64::from(base) + 0.5 + f64::from(out) * start;
        End { position, arrow: Some(view.mean(inside, centre - 1..centre + 1)) }
    })
}

/// From the first to the last inked pixel of a slice.
fn inked_width(view: View, strip: &Strip, along: i32) -> f64 {
    let darkest = strip.across.clone().map(|across| view.ink(along, across)).fold(0.0, f32::max);
    let is_inked = |&across: &i32| view.ink(along, across) > (0.4 * darkest).max(2.0);
    let (first, last) = (strip.across.clone().find(is_inked), strip.across.clone().rfind(is_inked));
    first.zip(last).map_or(0.0, |(first, last)| f64::from(last - first + 1))
}
