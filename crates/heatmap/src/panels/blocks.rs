//! Gathers pieces into blocks. Borders, gaps and blank cells break a grid up, but only labels stand between two grids.

use super::pieces::{Sheet, is_grey};
use crate::geometry::{Both, Direction, Rect};
use crate::{colour, stats};

/// The least width and height of a heatmap among others, in pixels.
const MIN_SIDE: usize = 24;
/// The widest gap that is bridged in each round, in tiles. Near pieces join first, so that far ones are judged whole.
const REACHES: [usize; 7] = [1, 2, 3, 5, 8, 14, 24];

pub(super) fn gather(sheet: Sheet, pieces: &[Rect], bars: &[Rect]) -> Vec<Rect> {
    REACHES.iter().fold(pieces.to_vec(), |pieces, reach| {
        let mut blocks: Vec<Rect> = Vec::new();
        for mut block in pieces {
            let is_near = |a: &Rect, b: &Rect| a.gap(b, Direction::X).max(a.gap(b, Direction::Y)) <= reach * sheet.tile;
            let joins = |a: &Rect, b: &Rect| is_near(a, b) && belong_together(sheet, a, b, bars);
            while let Some(at) = blocks.iter().rposition(|other| joins(&block, other)) {
                block = block.union(&blocks.swap_remove(at));
            }
            blocks.push(block);
        }
        blocks
    })
}

fn belong_together(sheet: Sheet, a: &Rect, b: &Rect, bars: &[Rect]) -> bool {
    let way = a.way_to(b);
    if a.gap(b, way) <= 2 * sheet.tile {
        return true;
    }
    let between = Both::from_fn(|way| {
        let (from, to) = (a[way].end.min(b[way].end), a[way].start.max(b[way].start));
        from.min(to)..from.max(to)
    });
    if bars.iter().any(|bar| bar.shared_area(&between) > 0) {
        return false;
    }
    let grids = [a, b].into_iter().filter(|block| is_a_grid(sheet, block)).count();
    let is_abreast = a.gap(b, way.other()) == 0;
    match grids {
        0 => true,
        1 => is_abreast && (is_tied(sheet, &between, way) || !has_writing(sheet, &a.union(b), &between, way)),
        _ => {
            is_abreast && is_tied(sheet, &between, way)
                || are_in_line(sheet, a, b, way) && !has_writing(sheet, &a.union(b), &between, way)
        }
    }
}

fn are_in_line(sheet: Sheet, a: &Rect, b: &Rect, way: Direction) -> bool {
    let (a, b) = (&a[way.other()], &b[way.other()]);
    a.start.abs_diff(b.start).min(a.end.abs_diff(b.end)) <= sheet.tile
}

/// Whether a line runs right across a gap, as the frame round one grid does.
fn is_tied(sheet: Sheet, gap: &Rect, way: Direction) -> bool {
    let is_drawn = |along, across| colour::difference(sheet.picture.at(way, along, across), sheet.page) > 30;
    let mut lines = gap.grown(sheet.tile + 1, &sheet.picture.bounds())[way.other()].clone();
    lines.any(|across| gap[way].clone().all(|along| is_drawn(along, across)))
}

/// Whether there is text or an axis in a gap, anywhere along the `whole` that would span it.
fn has_writing(sheet: Sheet, whole: &Rect, gap: &Rect, way: Direction) -> bool {
    let is_written = |pixel| is_grey(pixel) && colour::difference(pixel, sheet.page) > 90;
    let mut slices = gap[way].start + sheet.tile..gap[way].end - sheet.tile;
    slices.any(|along| sheet.picture.slice(way, along, whole).into_iter().any(is_written))
}

/// Whether a block is large and full enough for a heatmap, and changes colour both ways, as a bar chart does not.
pub(super) fn is_a_grid(sheet: Sheet, block: &Rect) -> bool {
    let varies = |way: Direction| {
        let is_varied = |line: &Vec<[u8; 3]>| {
            // Alike neighbours leave out edges and text.
            let flat = line.windows(2).filter(|pair| colour::difference(pair[0], pair[1]) <= 40).map(|pair| pair[0]);
            count_colours(flat.filter(|&pixel| sheet.is_ink(pixel)), sheet.noise) >= 2
        };
        stats::share(&sheet.lines(block, way, 24), is_varied) > 0.4
    };
    block.x.len().min(block.y.len()) >= MIN_SIDE
        && fullness(sheet, block) > 0.35
        && Direction::BOTH.into_iter().all(varies)
}

/// The share of a block that is ink.
pub(super) fn fullness(sheet: Sheet, block: &Rect) -> f64 {
    stats::share(sheet.lines(block, Direction::X, 24).concat(), |pixel| sheet.is_ink(pixel))
}

/// How many colours there are that differ by more than `noise`, counting up to a dozen.
pub(super) fn count_colours(pixels: impl IntoIterator<Item = [u8; 3]>, noise: u8) -> usize {
    let mut seen: Vec<[u8; 3]> = Vec::new();
    for pixel in pixels {
        if seen.len() < 12 && seen.iter().all(|&other| colour::difference(pixel, other) > noise) {
            seen.push(pixel);
        }
    }
    seen.len()
}
