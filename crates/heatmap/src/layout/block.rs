//! The largest solid block of ink. Text, ticks and lines are thin, and cells together are thick.

use std::ops::Range;

use crate::Picture;
use crate::geometry::{Both, Direction, Rect, Table};

/// The bounds of the heaviest group of thick ink that no clear gap divides.
pub(super) fn largest(picture: &Picture, is_ink: impl Fn([u8; 3]) -> bool) -> Option<Rect> {
    let squares = squares(picture, is_ink);
    let shorter_side = squares.cols.min(squares.height());
    let side = thickness(&squares, (shorter_side / 40).clamp(9, 200))?;
    let gap = side + (shorter_side / 100).max(3);
    let mut area = picture.bounds();
    loop {
        let ink = project(&squares, &area, side);
        let cut = Both::from_fn(|way| heaviest_run(&ink[way], area[way].start, gap));
        if cut == area {
            // Each square was counted at its bottom right corner.
            return Some(Both::from_fn(|way| (area[way].start + 1).saturating_sub(side)..area[way].end));
        }
        // One direction at a time: the heaviest runs of the two need not cross.
        let way = if cut.x != area.x { Direction::X } else { Direction::Y };
        area[way] = cut[way].clone();
    }
}

/// For each pixel, the side of the largest square of ink that has its bottom right corner there.
fn squares(picture: &Picture, is_ink: impl Fn([u8; 3]) -> bool) -> Table<u8> {
    let Rect { x, y } = picture.bounds();
    let mut squares = Table::filled(y.len(), x.len(), 0u8);
    let mut above = vec![0u8; x.len()];
    for y in y {
        let (mut left, mut above_left) = (0u8, 0u8);
        for (&pixel, above) in picture.row(y).iter().zip(&mut above) {
            left = if is_ink(pixel) { left.min(above_left).min(*above).saturating_add(1) } else { 0 };
            above_left = std::mem::replace(above, left);
        }
        squares.row_mut(y).copy_from_slice(&above);
    }
    squares
}

/// The largest side, up to `most`, of a square that still fits in a good part of the ink.
fn thickness(squares: &Table<u8>, most: usize) -> Option<usize> {
    let mut counts = [0usize; 256];
    squares.items.iter().for_each(|&side| counts[usize::from(side)] += 1);
    let fitting = |side: usize| counts[side..].iter().sum::<usize>();
    (2..=most).rev().find(|&side| fitting(side) > 0 && 5 * fitting(side) >= 2 * fitting(1))
}

/// How many squares of the given side end in each column and each row of the area.
fn project(squares: &Table<u8>, area: &Rect, side: usize) -> Both<Vec<usize>> {
    let mut ink = Both::from_fn(|way| vec![0; area[way].len()]);
    for (y, in_row) in area.y.clone().zip(&mut ink.y) {
        for (&square, in_col) in squares.row(y)[area.x.clone()].iter().zip(&mut ink.x) {
            let fits = usize::from(usize::from(square) >= side);
            *in_row += fits;
            *in_col += fits;
        }
    }
    ink
}

/// The stretch with the most ink, among those that empty gaps of at least `gap` divide.
fn heaviest_run(ink: &[usize], offset: usize, gap: usize) -> Range<usize> {
    let inked: Vec<usize> = (0..ink.len()).filter(|&at| ink[at] > 0).collect();
    let heaviest = inked.chunk_by(|a, b| b - a <= gap).max_by_key(|run| run.iter().map(|&at| ink[at]).sum::<usize>());
    heaviest.map_or(offset..offset, |run| offset + run[0]..offset + run[run.len() - 1] + 1)
}
