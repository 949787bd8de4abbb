//! The blobs of text beside a bar. They are placed, never read.

use std::ops::Range;

use super::ColourBar;
use super::strips::runs;
use super::view::{INK, View, contrast, end_of, spread};
use crate::geometry::{Direction, Table};
use crate::stats;

/// One side of a bar. A *depth* counts lines of pixels away from the bar, from 0 just outside its frame.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub view: View<'a>,
    first: i32,
    out: i32,
}

/// The labels on one side, in the picture's order.
pub(super) struct Labels {
    pub spans: Vec<[f64; 2]>,
    /// The height of a digit.
    pub size: f64,
    /// The depth at which the text starts.
    pub depth: i32,
}

/// A letter, or any other connected ink.
#[derive(Debug, Clone)]
struct Glyph {
    along: Range<i32>,
    depth: Range<i32>,
}

impl<'a> Side<'a> {
    pub fn new(view: View<'a>, bar: &ColourBar, side: usize) -> Self {
        let (edge, out) = end_of(&bar.across(), side);
        let is_solid = |&depth: &i32| {
            stats::share(spread(bar.along(), 60), |along| view.ink(along, edge + out * (1 + depth)) > INK) > 0.6
        };
        Self { view, first: edge + out * (1 + (0..4).take_while(is_solid).count() as i32), out }
    }

    pub fn across(&self, depth: i32) -> i32 {
        self.first + self.out * depth
    }

    /// How much lighter or darker than the page a pixel is: JPEG keeps that sharp.
    pub fn ink(&self, along: i32, depth: i32) -> f32 {
        (self.view.at(along, self.across(depth)) - self.view.page).lightness().abs()
    }
}

pub(super) fn find(side: Side, bar: &ColourBar) -> Option<Labels> {
    let along = bar.along();
    let reach = (4 * bar.across().len()).max(along.len() / 4).max(60) as i32;
    let mut glyphs = glyphs(side, along.start - reach..along.end + reach, &along, reach);
    let slack = slack(side.view, bar);
    let beside = along.start - slack[0]..along.end + slack[1];
    let is_beside = |span: &Range<i32>| beside.contains(&span.start.midpoint(span.end));
    let size = digit_size(bar.way, glyphs.iter().filter(|glyph| is_beside(&glyph.along)))?;
    glyphs.retain(|glyph| bar.way == Direction::X || is_beside(&glyph.along));
    let band = nearest_band(bar.way, glyphs.iter().filter(|glyph| is_beside(&glyph.along)), size)?;
    glyphs.retain(|glyph| band.contains(&glyph.depth.start) && height(bar.way, glyph) < 2.5 * size + 12.0);
    let mut words = words(bar.way, glyphs, size);
    words.retain(|word| is_beside(&word.along) && height(bar.way, word) >= 0.7 * size);
    let spans: Vec<_> = words.iter().map(|word| exact_span(side, word)).collect();
    let depth = words.iter().map(|word| word.depth.start).min()?;
    (spans.len() >= 2 && f64::from(depth) < 4.0 * size + 8.0).then_some(Labels { spans, size, depth })
}

/// How far beyond each end a label's centre may be: further where the end is lost in the page.
fn slack(view: View, bar: &ColourBar) -> [i32; 2] {
    [0, 1].map(|end| {
        let (last, out) = end_of(&bar.along(), end);
        let is_pale = (-1..3).all(|k| contrast(view.core(last - k * out, &bar.across()), view.page) < INK / 2.0);
        3 + (bar.length() * if is_pale { 0.04 } else { 0.008 }) as i32
    })
}

fn height(way: Direction, glyph: &Glyph) -> f64 {
    if way == Direction::Y { glyph.along.len() as f64 } else { glyph.depth.len() as f64 }
}

/// The connected ink beyond the tick marks, within `reach` of the bar.
fn glyphs(side: Side, window: Range<i32>, bar: &Range<i32>, reach: i32) -> Vec<Glyph> {
    let ink = (0..reach).flat_map(|depth| window.clone().map(move |along| side.ink(along, depth)));
    let ink = Table { cols: window.len(), items: ink.collect() };
    let beside = (bar.start - window.start) as usize..(bar.end - window.start) as usize;
    let near = ink.rows().take(reach as usize * 2 / 3).flat_map(|line| &line[beside.clone()]);
    let black = stats::quantile(near.filter(|&&ink| ink > INK).map(|&ink| ink.into()), 0.9) as f32;
    let inked = ink.map(|&ink| ink > (0.36 * black).max(INK));
    let counts: Vec<usize> = inked.rows().map(|line| line[beside.clone()].iter().filter(|&&on| on).count()).collect();
    let start = past_the_marks(&counts[..counts.len().min(8 + reach as usize / 8)]);
    let mut glyphs = connect((start..reach).map(|depth| (depth, inked.row(depth as usize))));
    let is_text = |glyph: &Glyph| glyph.along.len() < bar.len() / 2 && glyph.along.len() * glyph.depth.len() > 1;
    glyphs.retain(is_text);
    glyphs.iter_mut().for_each(|glyph| glyph.along = glyph.along.start + window.start..glyph.along.end + window.start);
    glyphs
}

/// The first depth with no ink, or with the least before the text if that touches the marks.
fn past_the_marks(counts: &[usize]) -> i32 {
    let text = counts.iter().position(|&count| count > 2 * counts[0].max(counts[1]) + 2).unwrap_or(counts.len());
    let least = || (0..text).rev().min_by_key(|&depth| counts[depth]).unwrap_or(0);
    (1..text).find(|&depth| counts[depth] == 0).unwrap_or_else(least) as i32
}

/// Gathers the runs of ink in successive lines into glyphs, wherever their extents touch.
fn connect<'a>(lines: impl Iterator<Item = (i32, &'a [bool])>) -> Vec<Glyph> {
    let (mut done, mut open) = (Vec::new(), Vec::<Glyph>::new());
    for (depth, line) in lines {
        open.extend(runs(line).map(|along| Glyph { along, depth: depth..depth + 1 }));
        let (going, ended): (Vec<_>, Vec<_>) = merge(open, 0.0).into_iter().partition(|glyph| glyph.depth.end > depth);
        done.extend(ended);
        open = going;
    }
    done.extend(open);
    done
}

/// Merges glyphs that are at most `gap` apart along the bar.
fn merge(mut glyphs: Vec<Glyph>, gap: f64) -> Vec<Glyph> {
    glyphs.sort_by_key(|glyph| glyph.along.start);
    glyphs.dedup_by(|next, word| {
        let joins = f64::from(next.along.start - word.along.end) <= gap;
        if joins {
            word.along.end = word.along.end.max(next.along.end);
            word.depth = word.depth.start.min(next.depth.start)..word.depth.end.max(next.depth.end);
        }
        joins
    });
    glyphs
}

/// The usual height of the glyphs nearest the bar, leaving out points and minus signs.
fn digit_size<'a>(way: Direction, glyphs: impl Iterator<Item = &'a Glyph>) -> Option<f64> {
    let tall: Vec<&Glyph> = glyphs.filter(|glyph| height(way, glyph) >= 4.0).collect();
    let first = tall.iter().min_by_key(|glyph| glyph.depth.start)?;
    let near = tall.iter().filter(|glyph| glyph.depth.start < first.depth.end + 2);
    Some(stats::quantile(near.map(|glyph| height(way, glyph)), 0.6))
}

/// The depths of the first column or line of text. A title stands beyond a clear gap.
fn nearest_band<'a>(way: Direction, glyphs: impl Iterator<Item = &'a Glyph>, size: f64) -> Option<Range<i32>> {
    let mut glyphs: Vec<&Glyph> = glyphs.collect();
    glyphs.sort_by_key(|glyph| glyph.depth.start);
    let first = glyphs.iter().position(|glyph| height(way, glyph) >= 0.7 * size)?;
    let gap = if way == Direction::Y { 0.42 * size } else { 0.0 };
    let mut band = glyphs[first].depth.clone();
    for glyph in &glyphs[first..] {
        if f64::from(glyph.depth.start - band.end) <= gap {
            band.end = band.end.max(glyph.depth.end);
        }
    }
    Some(band.start - if way == Direction::Y { size as i32 } else { 2 }..band.end)
}

/// Gathers glyphs into labels. Along a flat bar, the gap between labels is whichever spaces them most evenly.
fn words(way: Direction, glyphs: Vec<Glyph>, size: f64) -> Vec<Glyph> {
    if way == Direction::Y {
        return merge(glyphs, 0.0);
    }
    let unevenness = |words: &[Glyph]| {
        let doubled_centres = words.iter().map(|word| f64::from(word.along.start + word.along.end));
        let centres: Vec<f64> = doubled_centres.collect();
        let (least, most) = stats::extremes(centres.windows(2).map(|pair| pair[1] - pair[0]));
        if words.len() < 3 { f64::INFINITY } else { most / least }
    };
    let mut choices = [0.65, 0.5, 0.4, 0.3, 0.9].into_iter().map(|gap| merge(glyphs.clone(), gap * size));
    let usual = merge(glyphs.clone(), 0.65 * size);
    let is_crowded = usual.iter().any(|word| word.along.len() as f64 > 4.0 * size) || usual.len() > 3;
    choices.find(|words| is_crowded && unevenness(words) < 1.3).unwrap_or(usual)
}

/// A label's extent along the bar to a fraction of a pixel, from how dark its outermost slices are.
fn exact_span(side: Side, word: &Glyph) -> [f64; 2] {
    let darkest = |along: i32| word.depth.clone().map(|depth| side.ink(along, depth)).fold(0.0, f32::max);
    let black = word.along.clone().map(darkest).fold(1.0, f32::max);
    [0, 1].map(|end| {
        let (last, out) = end_of(&word.along, end);
        let covered = (darkest(last) + darkest(last + out)) / black;
        f64::from(last) + 0.5 + f64::from(out) * (f64::from(covered) - 0.5)
    })
}
