//! The colour bar: where it is, its colours, and the values along it.

mod agreement;
mod cautions;
mod evidence;
mod glyphs;
mod guess;
mod labels;
mod lettering;
mod marks;
mod multiplier;
mod outline;
mod placing;
mod printed;
mod ruler;
mod search;
mod strips;
mod swatches;
mod ticks;
mod verdict;
mod view;

use std::ops::Range;

use crate::colour::Rgb;
use crate::geometry::{Area, Direction};
use crate::stats::Curve;
use crate::{Error, Hints, Picture, Tick};
pub(crate) use search::find_all;
use view::View;

/// A colour bar. A *distance* is in pixels from its bottom or left edge.
pub(crate) struct ColourBar {
    /// Its outer edges, without its arrows.
    pub edges: Area,
    /// The direction that it runs in.
    pub way: Direction,
    /// Its colours in order of distance, free of ticks and frame: one for each pixel, or for each step.
    pub swatches: Vec<Swatch>,
    /// Whether it is a few flat steps, each of which stands for a whole bin of values.
    pub stepped: bool,
    /// The colour of the arrow beyond its first and its last end, if it has one.
    pub arrows: [Option<Rgb>; 2],
}

/// One colour of a bar, and the distances that it covers.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Swatch {
    pub span: [f64; 2],
    pub colour: Rgb,
}

/// The values along a bar.
pub(crate) struct Ruler {
    /// From a distance to its value, or to the value's logarithm to base 10 on a logarithmic scale.
    pub curve: Curve,
    /// How far the curve may be out, in pixels along the bar.
    pub error: f64,
    pub log: bool,
    /// The labelled ticks, in order of distance.
    pub ticks: Vec<Tick>,
    /// The multiplier or offset at the bar's end, as it was read.
    pub multiplier: Option<String>,
    /// What set the values, in words.
    pub source: String,
    pub warnings: Vec<String>,
}

/// The figure's colour bar, if it has one. `page` is the colour around the figure.
pub(crate) fn find(picture: &Picture, page: Option<[u8; 3]>, hints: &Hints) -> Result<Option<ColourBar>, Error> {
    ruler::check_hints(hints)?;
    match hints.bar_box {
        Some(edges) => search::at(picture, edges).map(Some),
        None if !hints.ticks.is_empty() => Ok(search::anywhere(picture, page, true)),
        None => Ok(search::anywhere(picture, page, false).or_else(|| vouched_for_by_labels(picture, page, hints))),
    }
}

/// A strip that is too unlike a bar to be taken for one, unless it has a scale printed beside it.
fn vouched_for_by_labels(picture: &Picture, page: Option<[u8; 3]>, hints: &Hints) -> Option<ColourBar> {
    let needs_labels = hints.range.is_none() && hints.known.is_empty() && hints.row_sum.is_none();
    let bar = needs_labels.then(|| search::anywhere(picture, page, true))??;
    let ruler = bar.ruler(picture, hints).ok()??;
    (ruler.ticks.len() > 2 && ruler.warnings.is_empty()).then_some(bar)
}

impl ColourBar {
    pub fn length(&self) -> f64 {
        self.edges[self.way][1] - self.edges[self.way][0]
    }

    /// The values along the bar: those given, or else those printed beside it. `None` if there are neither.
    pub fn ruler(&self, picture: &Picture, hints: &Hints) -> Result<Option<Ruler>, Error> {
        ruler::check_hints(hints)?;
        let view = View::around(picture, self.way, self.edges);
        if let (Some(range), []) = (hints.range, &hints.ticks[..]) {
            let error = if hints.bar_box.is_some() { 1.0 } else { outline::error_of_ends(view, self) };
            return Ok(Some(ruler::from_range(self, range, hints.log, error)));
        }
        let printed = printed::read(view, self, hints.log);
        if hints.ticks.is_empty() {
            // Known cells and the row sum set a scale of their own.
            return if hints.known.is_empty() && hints.row_sum.is_none() {
                printed
            } else {
                Ok(printed.ok().flatten())
            };
        }
        let given = ruler::in_order_of(printed.ok().flatten().as_ref(), &hints.ticks);
        ruler::from_ticks(self, ticks::find(view, self, given.len()), &given, hints.log).map(Some)
    }

    /// The position in the picture of a distance.
    fn position(&self, distance: f64) -> f64 {
        match self.way {
            Direction::X => self.edges.x[0] + distance,
            Direction::Y => self.edges.y[1] - distance,
        }
    }

    /// The distance of a position in the picture, along the bar's way.
    fn distance(&self, position: f64) -> f64 {
        match self.way {
            Direction::X => position - self.edges.x[0],
            Direction::Y => self.edges.y[1] - position,
        }
    }

    fn along(&self) -> Range<i32> {
        view::pixels(self.edges[self.way])
    }

    fn across(&self) -> Range<i32> {
        view::pixels(self.edges[self.way.other()])
    }
}

#[cfg(test)]
mod tests;
