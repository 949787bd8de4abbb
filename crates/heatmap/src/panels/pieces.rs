//! The patches of solid ink on a page, whatever their colours. Text, ticks and lines are too thin to count.

use std::cmp::Reverse;

use crate::geometry::{Both, Direction, Rect, Table};
use crate::paint::{SAME_COLOUR, is_rippled};
use crate::{Picture, colour};

/// Only the largest pieces are kept, which bounds the time on a grid of many separate cells.
const MAX_PIECES: usize = 3000;

/// A picture on its page, seen in square tiles.
#[derive(Clone, Copy)]
pub(super) struct Sheet<'a> {
    pub picture: &'a Picture,
    pub page: [u8; 3],
    /// The side of a tile in pixels. Two by two of them don't fit in a stroke of text.
    pub tile: usize,
    /// The most that a pixel of the page differs from its colour.
    pub noise: u8,
}

impl<'a> Sheet<'a> {
    pub fn new(picture: &'a Picture, page: [u8; 3]) -> Self {
        let tile = (picture.width().max(picture.height()) as usize / 700).max(3);
        Self { picture, page, tile, noise: if is_rippled(picture, Some(page)) { 3 * SAME_COLOUR } else { SAME_COLOUR } }
    }

    pub fn is_ink(&self, pixel: [u8; 3]) -> bool {
        colour::difference(pixel, self.page) > self.noise
    }

    /// The bounds of each connected patch of solid tiles, largest first.
    pub fn pieces(&self) -> Vec<Rect> {
        let mut open = self.thick_tiles();
        let mut pieces: Vec<Rect> = (0..open.items.len()).filter_map(|at| take_patch(&mut open, at)).collect();
        pieces.sort_by_key(|piece| Reverse(piece.area()));
        pieces.truncate(MAX_PIECES);
        let in_pixels =
            |piece: &Rect| Both::from_fn(|way| piece[way].start * self.tile..(piece[way].end + 1) * self.tile);
        pieces.iter().map(in_pixels).collect()
    }

    /// The tiles at the top left of two by two solid ones. The last row and column are left empty.
    fn thick_tiles(&self) -> Table<bool> {
        let (tile, bounds) = (self.tile, self.picture.bounds());
        let (rows, cols) = (bounds.y.end / tile, bounds.x.end / tile);
        let mut tiles = Table::filled(rows + 1, cols + 1, false);
        for row in 0..rows {
            for (col, is_solid) in tiles.row_mut(row)[..cols].iter_mut().enumerate() {
                let is_filled = |y| (col * tile..(col + 1) * tile).all(|x| self.is_filled(x, y));
                *is_solid = (row * tile..(row + 1) * tile).all(is_filled);
            }
        }
        for at in 0..rows * tiles.cols {
            tiles.items[at] = [0, 1, tiles.cols, tiles.cols + 1].iter().all(|step| tiles.items[at + step]);
        }
        tiles
    }

    /// Whether a pixel is ink, or part of a thin border between coloured cells.
    #[inline]
    fn is_filled(&self, x: usize, y: usize) -> bool {
        let is_coloured = |x: usize, y: usize| {
            x < self.picture.width() as usize && y < self.picture.height() as usize && {
                let pixel = self.picture.row(y)[x];
                pixel != self.page && !is_grey(pixel) && self.is_ink(pixel)
            }
        };
        self.is_ink(self.picture.row(y)[x])
            || is_coloured(x + 2, y + 2) && is_coloured(x.wrapping_sub(2), y.wrapping_sub(2))
    }

    /// The pixels of up to `most` lines that run one way through an area, and up to `most` on each.
    pub fn lines(&self, area: &Rect, way: Direction, most: usize) -> Vec<Vec<[u8; 3]>> {
        let spread = |way: Direction| {
            let step = area[way].len().div_ceil(most).max(1);
            area[way].clone().skip(step / 2).step_by(step)
        };
        let line = |across| spread(way).map(|along| self.picture.at(way, along, across)).collect();
        spread(way.other()).map(line).collect()
    }
}

/// Clears the patch that a tile belongs to, and gives its bounds.
fn take_patch(open: &mut Table<bool>, first: usize) -> Option<Rect> {
    let cols = open.cols;
    if !open.items[first] {
        return None;
    }
    let tile = |at: usize| Rect { x: at % cols..at % cols + 1, y: at / cols..at / cols + 1 };
    let (mut bounds, mut stack) = (tile(first), vec![first]);
    while let Some(at) = stack.pop() {
        bounds = bounds.union(&tile(at));
        for next in [at.wrapping_sub(1), at + 1, at.wrapping_sub(cols), at + cols] {
            if open.items.get_mut(next).is_some_and(std::mem::take) {
                stack.push(next);
            }
        }
    }
    Some(bounds)
}

pub(super) fn is_grey(pixel: [u8; 3]) -> bool {
    colour::difference(pixel, [pixel[1]; 3]) <= 12
}
