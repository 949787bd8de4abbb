//! The ink beside a bar, gathered into letters.

use std::ops::Range;

use super::ColourBar;
use super::strips::runs;
use super::view::{INK, View, end_of, spread};
use crate::geometry::Table;
use crate::stats;

/// Labels are looked for up to this many pixels from a bar.
const MAX_REACH: usize = 600;

/// One side of a bar. A *depth* counts lines of pixels away from the bar, from 0 just outside its frame.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub view: View<'a>,
    first: i32,
    out: i32,
}

impl<'a> Side<'a> {
    pub fn new(view: View<'a>, bar: &ColourBar, side: usize) -> Self {
        let (edge, out) = end_of(&bar.across(), side);
        let is_solid = |&depth: &i32| {
            stats::share(spread(bar.along(), 60), |along| view.ink(along, edge + out * (1 + depth)) > INK) > 0.6
        };
        Self { view, first: edge + out * (1 + (0..4).take_while(is_solid).count() as i32), out }
    }

    /// Whether most of the line at a depth is drawn on.
    pub fn is_solid(&self, depth: i32, bar: &ColourBar) -> bool {
        stats::share(spread(bar.along(), 40), |along| self.view.ink(along, self.across(depth)) > INK) > 0.85
    }

    fn across(&self, depth: i32) -> i32 {
        self.first + self.out * depth
    }

    /// The positions in the picture between two depths, the lesser first.
    pub fn between(&self, [near, far]: [f64; 2]) -> [f64; 2] {
        let first = f64::from(self.first);
        if self.out > 0 { [first + near, first + far] } else { [first + 1.0 - far, first + 1.0 - near] }
    }

    /// How much lighter or darker than the page a pixel is: JPEG keeps that sharp.
    pub fn ink(&self, along: i32, depth: i32) -> f32 {
        (self.view.at(along, self.across(depth)) - self.view.page).lightness().abs()
    }
}

/// A letter, or any other connected ink.
#[derive(Debug, Clone)]
pub(super) struct Glyph {
    pub along: Range<i32>,
    pub depth: Range<i32>,
}

/// Which pixels near one side of a bar are as dark as text, by depth and then along the bar.
pub(super) struct Sheet {
    inked: Table<bool>,
    /// The position along the bar of the first column.
    start: i32,
    /// The first depth beyond the tick marks.
    clear: i32,
    longest_glyph: usize,
}

impl Sheet {
    /// `least_reach` is how deep the sheet must go, whatever the bar's size suggests.
    pub fn new(side: Side, bar: &ColourBar, least_reach: usize) -> Self {
        let along = bar.along();
        let reach = (3 * bar.across().len()).max(along.len() / 6).clamp(70, MAX_REACH) as i32;
        let deepest = reach.max(least_reach.min(2 * MAX_REACH) as i32);
        let window = along.start - reach / 2..along.end + reach / 2;
        let wall = (4..deepest).find(|&depth| (0..3).all(|k| side.is_solid(depth + k, bar))).unwrap_or(deepest);
        let mut ink = Table { cols: window.len(), items: Vec::new() };
        for depth in 0..wall {
            ink.items.extend(window.clone().map(|along| side.ink(along, depth)));
        }
        let beside = (along.start - window.start) as usize..(along.end - window.start) as usize;
        let is_written_on = |line: &&[f32]| line[beside.clone()].iter().any(|&ink| ink > INK);
        let near = ink.rows().filter(is_written_on).take(reach as usize / 4).flat_map(|line| &line[beside.clone()]);
        let black = stats::quantile(near.filter(|&&ink| ink > INK).map(|&ink| ink.into()), 0.9) as f32;
        let inked = ink.map(|&ink| ink > (0.33 * black).max(INK));
        let count = |line: &[bool]| line[beside.clone()].iter().filter(|&&on| on).count();
        let counts: Vec<usize> = inked.rows().take(8 + reach as usize / 8).map(count).collect();
        Self { inked, start: window.start, clear: past_the_marks(&counts), longest_glyph: along.len() / 2 }
    }

    /// The connected ink between the tick marks and a depth.
    pub fn glyphs(&self, until: i32) -> Vec<Glyph> {
        let glyphs = connect((0..until).zip(self.inked.rows()).skip(self.clear as usize));
        let is_text = |glyph: &Glyph| glyph.along.len() < self.longest_glyph && !self.is_a_block(glyph);
        let placed =
            |glyph: Glyph| Glyph { along: glyph.along.start + self.start..glyph.along.end + self.start, ..glyph };
        glyphs.into_iter().filter(is_text).map(placed).collect()
    }

    /// Whether a glyph is filled in, as a cell or a legend's key is.
    fn is_a_block(&self, glyph: &Glyph) -> bool {
        let line = |depth: i32| &self.inked.row(depth as usize)[glyph.along.start as usize..glyph.along.end as usize];
        glyph.along.len().min(glyph.depth.len()) >= 9
            && stats::share(glyph.depth.clone().flat_map(line), |&on| on) > 0.85
    }
}

/// The first depth with no ink, or with the least before the text if that touches the marks.
fn past_the_marks(counts: &[usize]) -> i32 {
    let mut least = 0;
    for (depth, &count) in counts.iter().enumerate() {
        if counts[least] == 0 || count > 2 * counts[least] + 2 {
            break;
        }
        if count < counts[least] {
            least = depth;
        }
    }
    least as i32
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
pub(super) fn merge(mut glyphs: Vec<Glyph>, gap: f64) -> Vec<Glyph> {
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
