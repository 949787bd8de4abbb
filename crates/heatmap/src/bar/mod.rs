//! The colour bar: where it is, its colours, and the values along it.

use crate::colour::{self, Rgb};
use crate::geometry::{Both, Direction, pixels_between};
use crate::stats::{Curve, Line};
use crate::{Error, Hints, Picture};

/// A colour bar. A *distance* is in pixels from its bottom or left edge.
pub(crate) struct ColourBar {
    /// Its outer edges, without its arrows.
    pub edges: Both<[f64; 2]>,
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
    /// The distances of the labelled ticks.
    pub ticks: Vec<f64>,
    /// What set the values, in words.
    pub source: String,
    pub warnings: Vec<String>,
}

/// The figure's colour bar, if it has one. `page` is the colour around the figure.
pub(crate) fn find(picture: &Picture, _page: Option<[u8; 3]>, hints: &Hints) -> Result<Option<ColourBar>, Error> {
    let Some(edges) = hints.bar_box else { return Ok(None) };
    let way = if edges.y[1] - edges.y[0] > edges.x[1] - edges.x[0] { Direction::Y } else { Direction::X };
    let area = Both::from_fn(|way| pixels_between(edges[way][0] + 1.5, edges[way][1] - 1.5, &picture.bounds()[way]));
    let swatch = |along: usize| {
        let from = if way == Direction::X { along as f64 - edges.x[0] } else { edges.y[1] - along as f64 - 1.0 };
        Swatch { span: [from, from + 1.0], colour: colour::median(&picture.slice(way, along, &area)).into() }
    };
    let mut swatches: Vec<Swatch> = area[way].clone().map(swatch).collect();
    swatches.sort_by(|a, b| a.span[0].total_cmp(&b.span[0]));
    Ok(Some(ColourBar { edges, way, swatches, stepped: false, arrows: [None; 2] }))
}

impl ColourBar {
    pub fn length(&self) -> f64 {
        self.edges[self.way][1] - self.edges[self.way][0]
    }

    /// The values that `--ticks` or `--range` put along the bar; `None` if neither was given.
    pub fn ruler(&self, _picture: &Picture, _page: Option<[u8; 3]>, hints: &Hints) -> Result<Option<Ruler>, Error> {
        Ok(hints.range.map(|range| {
            let [low, high] = range.map(|value| if hints.log { value.log10() } else { value });
            let curve = Line { slope: (high - low) / self.length(), offset: low }.into();
            Ruler { curve, error: 0.5, ticks: Vec::new(), source: "the range given".into(), warnings: Vec::new() }
        }))
    }
}
