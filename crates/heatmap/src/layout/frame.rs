//! The line that some tools draw around a grid.

use crate::geometry::{Both, Direction, Rect};
use crate::{Picture, colour, stats};

/// A thin line of one colour along one side of a block.
#[derive(Clone, Copy)]
struct Rule {
    thickness: usize,
    colour: [u8; 3],
}

/// The block without its frame. A thin row of equal cells looks just like one side of a frame, so a side counts
/// only if it turns a corner.
pub(super) fn inside(picture: &Picture, block: &Rect) -> Rect {
    let thickest = 3 + block.x.len().max(block.y.len()) / 300;
    if block.x.len().min(block.y.len()) <= 4 * thickest {
        return block.clone();
    }
    let rules = Both::from_fn(|way| {
        let span = block[way].clone();
        [rule(picture, block, way, span.clone(), thickest), rule(picture, block, way, span.rev(), thickest)]
    });
    Both::from_fn(|way| {
        let turns_corner = |rule: &Rule| {
            rules[way.other()].iter().flatten().any(|other| colour::difference(rule.colour, other.colour) < 110)
        };
        let [first, last] = rules[way].map(|rule| rule.filter(turns_corner).map_or(0, |rule| rule.thickness));
        block[way].start + first..block[way].end - last
    })
}

/// The rule, if any, that the outermost slices of one side make.
fn rule(
    picture: &Picture,
    block: &Rect,
    way: Direction,
    inwards: impl Iterator<Item = usize>,
    thickest: usize,
) -> Option<Rule> {
    let slices: Vec<Vec<[u8; 3]>> = inwards.take(thickest + 2).map(|along| picture.slice(way, along, block)).collect();
    let inner = &slices[thickest + 1];
    let stands_out = |slice: &[[u8; 3]]| {
        let colour = colour::median(slice);
        let plain = stats::share(slice, |&pixel| colour::difference(pixel, colour) <= 24) > 0.85;
        let unlike_cells = stats::share(inner, |&pixel| colour::difference(pixel, colour) > 24) > 0.1;
        (plain && unlike_cells).then_some(colour)
    };
    let darkest = (0..thickest)
        .filter_map(|depth| Some((depth, stands_out(&slices[depth])?)))
        .min_by_key(|&(_, colour)| colour.iter().map(|&level| u32::from(level)).sum::<u32>());
    let (depth, colour) = darkest?;
    // A blurred edge is plain too, but lies between what is on either side of it. A drawn line is darker than both.
    let dark = |pixel: &[u8; 3]| colour::Rgb::from(*pixel).lightness();
    let darker_than_cells = stats::share(inner, |pixel| dark(pixel) > dark(&colour) + 8.0) > 0.5;
    let is_rule =
        |slice: &&Vec<[u8; 3]>| stands_out(slice).is_some_and(|other| colour::difference(other, colour) <= 24);
    darker_than_cells
        .then(|| Rule { thickness: depth + slices[depth..thickest].iter().take_while(is_rule).count(), colour })
}
