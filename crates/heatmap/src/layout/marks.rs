//! Rows and columns that show nothing, but that an axis has ticks for or a frame goes round.

use std::ops::Range;

use crate::geometry::{Both, Direction, Rect, pixels_between};
use crate::lattice::Lattice;
use crate::paint::Paint;
use crate::{Picture, colour, stats};

/// Adds the empty outer rows and columns that marks vouch for. Says whether marks vouch for all four ends.
pub(super) fn extend(picture: &Picture, lattice: &mut Lattice, paint: &Paint) -> bool {
    let Some(page) = paint.page else { return false };
    let more = Both::from_fn(|way| {
        let axes = Axes { picture, lattice, way, page, bar: paint.bar.as_ref() };
        axes.by_frame().or_else(|| axes.by_ticks())
    });
    for way in Direction::BOTH {
        lattice[way] = lattice[way].extended(more[way].unwrap_or_default(), &picture.bounds()[way]);
    }
    more.x.is_some() && more.y.is_some()
}

struct Axes<'a> {
    picture: &'a Picture,
    lattice: &'a Lattice,
    way: Direction,
    page: [u8; 3],
    bar: Option<&'a Rect>,
}

impl Axes<'_> {
    /// Whether a line along the axis has strong ink within `reach` pixels of a place that is counted in cells.
    fn has_ink(&self, cells: f64, reach: f64, line: usize) -> bool {
        let at = self.lattice[self.way].line(cells);
        let mut pixels = pixels_between(at - reach, at + reach, &self.picture.bounds()[self.way]);
        pixels.any(|along| colour::difference(self.picture.at(self.way, along, line), self.page) > 70)
    }

    /// Whether a row or column beyond the grid has next to nothing in it: no labels, and no colour bar.
    fn is_blank(&self, cell: f64) -> bool {
        let (axis, lines) = (&self.lattice[self.way], &self.lattice[self.way.other()].pixels);
        let span = pixels_between(axis.line(cell), axis.line(cell + 1.0), &self.picture.bounds()[self.way]);
        let overlap = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
        let meets_bar =
            self.bar.is_some_and(|bar| overlap(&bar[self.way], &span) && overlap(&bar[self.way.other()], lines));
        let inked = stats::share(lines.clone(), |line| self.has_ink(cell + 0.5, 0.3 * axis.pitch(), line));
        !meets_bar && span.len() as f64 > 0.9 * axis.pitch() && inked < 0.08
    }

    /// The cells to add before and after, if a line beside the grid has a tick at the centre of every cell.
    fn by_ticks(&self) -> Option<[usize; 2]> {
        let (axis, other) = (&self.lattice[self.way], &self.lattice[self.way.other()]);
        let (count, bounds) = (axis.count() as isize, &self.picture.bounds()[self.way.other()]);
        let has_tick = |cell: isize, line: usize| {
            let is_clear = |offset: f64| !self.has_ink(cell as f64 + offset, 0.12 * axis.pitch(), line);
            self.has_ink(cell as f64 + 0.5, 1.5, line) && is_clear(0.15) && is_clear(0.85)
        };
        let reach = 1.3 * other.pitch() + 12.0;
        let (start, end) = (other.line(0.0), other.line(other.count() as f64));
        let mut lines = pixels_between(start - reach, start - 1.0, bounds).rev().chain(pixels_between(
            end + 1.0,
            end + reach,
            bounds,
        ));
        let line = lines.find(|&line| axis.pitch() >= 10.0 && (0..count).all(|cell| has_tick(cell, line)))?;
        let belongs = |&cell: &isize| has_tick(cell, line) && self.is_blank(cell as f64);
        Some([(1..).map(|step| -step).take_while(belongs).count(), (count..).take_while(belongs).count()])
    }

    /// The cells to add before and after, if a line runs the grid's whole width on a lattice line at both ends.
    fn by_frame(&self) -> Option<[usize; 2]> {
        let (axis, lines) = (&self.lattice[self.way], &self.lattice[self.way.other()].pixels);
        let few_lines = || lines.clone().step_by(lines.len() / 40 + 1);
        let is_rule = |cells: f64| stats::share(few_lines(), |line| self.has_ink(cells, 1.5, line)) > 0.95;
        let has_side = |cells: f64, end: usize| {
            (end.saturating_sub(4)..(end + 4).min(self.picture.bounds()[self.way.other()].end))
                .any(|line| self.has_ink(cells, 0.5, line))
        };
        let is_empty = |cells: f64| {
            stats::share(few_lines(), |line| self.has_ink(cells, 0.5, line)) < 0.1
                && has_side(cells, lines.start)
                && has_side(cells, lines.end)
        };
        let ends = [(0.0, -1.0), (axis.count() as f64, 1.0)].map(|(end, outwards)| {
            let mut steps =
                (0..=axis.count()).take_while(|&step| step == 0 || is_empty(end + outwards * (step as f64 - 0.5)));
            steps.find(|&step| is_rule(end + outwards * (step as f64 + 1.0 / axis.pitch())))
        });
        Some([ends[0]?, ends[1]?]).filter(|_| axis.pitch() >= 5.0)
    }
}
