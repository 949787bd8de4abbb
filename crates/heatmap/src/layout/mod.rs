//! Where the grid is, among margins and labels.

mod block;
mod extent;
mod frame;

use crate::colour::{self, Rgb};
use crate::geometry::{Both, Direction, Rect, pixels_between};
use crate::lattice::{self, Lattice};
use crate::{Error, Hints, Picture, stats};

/// Differences of up to this many levels are not taken for a change of colour.
const SAME_COLOUR: u8 = 2;

/// The grid and its surroundings.
pub(crate) struct Grid {
    pub lattice: Lattice,
    /// The colour around the figure, unless the cells fill the picture.
    pub page: Option<Rgb>,
    /// Whether a frame or the user says where the grid ends, so that cells in the page's colour can't be missed.
    pub bounded: bool,
}

pub(crate) fn find_grid(picture: &Picture, hints: &Hints) -> Result<Grid, Error> {
    let page = page_colour(picture);
    let grid = |lattice, bounded| Grid { lattice, page: page.map(Rgb::from), bounded };
    if let Some(edges) = hints.grid_box {
        let area = Both::from_fn(|way| pixels_between(edges[way][0], edges[way][1], &picture.bounds()[way]));
        return Ok(grid(lattice::fit(picture, &area, hints)?, true));
    }
    let Some(page) = page else {
        return Ok(grid(lattice::fit(picture, &frame::inside(picture, &picture.bounds()), hints)?, true));
    };
    let block = block::largest(picture, |pixel| colour::difference(pixel, page) > SAME_COLOUR)
        .ok_or_else(|| Error::NoHeatmap("the picture has no block of coloured cells".into()))?;
    let area = frame::inside(picture, &block);
    if area != block {
        return Ok(grid(lattice::fit(picture, &area, hints)?, true));
    }
    Ok(grid(grow(picture, area, page, hints)?, false))
}

/// Fits a lattice to a first guess at the grid, and again if the lattice shows that the grid ends elsewhere.
fn grow(picture: &Picture, mut area: Rect, page: [u8; 3], hints: &Hints) -> Result<Lattice, Error> {
    let unhinted = Hints::default();
    let mut fitted = lattice::fit(picture, &area, &unhinted)?;
    for _ in 0..3 {
        let Some(better) = extent::revise(picture, &fitted, page) else { break };
        area = better;
        fitted = lattice::fit(picture, &area, &unhinted)?;
    }
    let as_hinted =
        Direction::BOTH.iter().all(|&way| hints.count[way].is_none_or(|count| count == fitted[way].count()));
    if as_hinted { Ok(fitted) } else { lattice::fit(picture, &area, hints) }
}

/// The colour of most of the picture's rim, if two whole sides have it: a grid that fills the picture may well
/// have one colour along much of its rim.
fn page_colour(picture: &Picture) -> Option<[u8; 3]> {
    let bounds = picture.bounds();
    let sides: Vec<Vec<[u8; 3]>> = Direction::BOTH
        .iter()
        .flat_map(|&way| [0, bounds[way].end - 1].map(|along| picture.slice(way, along, &bounds)))
        .collect();
    let page = colour::median(&sides.concat());
    let plain = |side: &Vec<[u8; 3]>| stats::share(side, |&pixel| colour::difference(pixel, page) <= SAME_COLOUR) > 0.9;
    (sides.iter().filter(|side| plain(side)).count() >= 2).then_some(page)
}
