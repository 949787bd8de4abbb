//! Connected patches in a table of marks.

use crate::geometry::{Rect, Table};

/// The steps to the places that count as touching.
pub(crate) const SIDES: &[(isize, isize)] = &[(-1, 0), (1, 0), (0, -1), (0, 1)];
pub(crate) const SIDES_AND_CORNERS: &[(isize, isize)] =
    &[(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];

/// The bounds of each patch, in the order in which reading meets them.
pub(crate) fn find(mut marks: Table<bool>, steps: &[(isize, isize)]) -> Vec<Rect> {
    (0..marks.items.len()).filter_map(|at| take(&mut marks, at, steps)).collect()
}

/// Clears the patch that a mark belongs to, and gives its bounds.
fn take(marks: &mut Table<bool>, first: usize, steps: &[(isize, isize)]) -> Option<Rect> {
    if !marks.items[first] {
        return None;
    }
    let (cols, rows) = (marks.cols, marks.height());
    let (place, first) = (|(x, y)| Rect { x: x..x + 1, y: y..y + 1 }, (first % cols, first / cols));
    let (mut bounds, mut open) = (place(first), vec![first]);
    while let Some((x, y)) = open.pop() {
        bounds = bounds.union(&place((x, y)));
        let around = steps.iter().map(|&(right, down)| (x.wrapping_add_signed(right), y.wrapping_add_signed(down)));
        open.extend(around.filter(|&(x, y)| x < cols && y < rows && std::mem::take(&mut marks.items[y * cols + x])));
    }
    Some(bounds)
}
