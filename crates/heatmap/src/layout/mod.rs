//! Where the grid is, among margins and labels.

mod block;
mod extent;
mod frame;

use std::borrow::Cow;

use self::frame::Frame;
use crate::colour::{self, Rgb};
use crate::geometry::{Both, Direction, Rect, pixels_between};
use crate::lattice::{self, Lattice};
use crate::{Error, Hints, Picture, stats};

/// Differences of up to this many levels are not taken for a change of colour.
const SAME_COLOUR: u8 = 2;

/// The grid and its surroundings.
pub(crate) struct Grid<'a> {
    /// The picture, cleared of what a frame did to the cells.
    pub picture: Cow<'a, Picture>,
    pub lattice: Lattice,
    /// The colour around the figure, unless the cells fill the picture.
    pub page: Option<Rgb>,
    /// Whether a frame or the user says where the grid ends, so that cells in the page's colour can't be missed.
    pub bounded: bool,
}

pub(crate) fn find_grid<'a>(picture: &'a Picture, hints: &Hints) -> Result<Grid<'a>, Error> {
    let page = page_colour(picture);
    if let Some(edges) = hints.grid_box {
        let block = Both::from_fn(|way| pixels_between(edges[way][0], edges[way][1], &picture.bounds()[way]));
        return Ok(Grid { bounded: true, ..fit_block(picture, &block, page, hints)? });
    }
    let Some(page) = page else { return fit_block(picture, &picture.bounds(), None, hints) };
    let mut block = block::largest(picture, |pixel| colour::difference(pixel, page) > SAME_COLOUR)
        .ok_or_else(|| Error::NoHeatmap("the picture has no block of coloured cells".into()))?;
    // The block is a first guess: its lattice may show that the grid ends elsewhere.
    let unhinted = Hints::default();
    let mut grid = fit_block(picture, &block, Some(page), &unhinted)?;
    for _ in 0..3 {
        let Some(better) = extent::revise(picture, &grid.lattice, page).filter(|_| !grid.bounded) else { break };
        block = better;
        grid = fit_block(picture, &block, Some(page), &unhinted)?;
    }
    let as_hinted = |way: Direction| hints.count[way].is_none_or(|count| count == grid.lattice[way].count());
    if Direction::BOTH.into_iter().all(as_hinted) { Ok(grid) } else { fit_block(picture, &block, Some(page), hints) }
}

fn fit_block<'a>(picture: &'a Picture, block: &Rect, page: Option<[u8; 3]>, hints: &Hints) -> Result<Grid<'a>, Error> {
    let frame = Frame::around(picture, block, page.unwrap_or([255; 3]));
    let area = frame.inside(block);
    let picture = frame.untint(picture, &area).map_or(Cow::Borrowed(picture), Cow::Owned);
    let lattice = lattice::fit(&picture, &area, hints)?;
    Ok(Grid { picture, lattice, page: page.map(Rgb::from), bounded: frame.is_closed() })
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
