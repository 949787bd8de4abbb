//! Which bar belongs to which block: by its colours, and among like bars by its place.

use super::pieces::{Sheet, is_grey, tint};
use crate::geometry::{Direction, Rect};
use crate::scale::Ramp;
use crate::{colour, stats};

/// A colour this near to a scale is on it, and further in a noisy picture.
const NEAR_SCALE: f64 = 8.0;

/// A side of a block: the direction that leads to it, and whether it comes after the block.
type Side = (Direction, bool);
/// Right, below, left and above: the commonest places of a bar first.
const SIDES: [Side; 4] = [(Direction::X, true), (Direction::Y, true), (Direction::X, false), (Direction::Y, false)];

/// A block, and the indices of the bars that have its colours.
pub(super) struct Suitor {
    pub block: Rect,
    pub bars: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Pairing {
    pub bar: usize,
    /// Whether another bar of the same colours could be meant.
    pub in_doubt: bool,
}

/// The indices of the scales that explain a block's colours, and about as well as any does.
pub(super) fn scales_of(sheet: Sheet, block: &Rect, ramps: &[Ramp]) -> Vec<usize> {
    let flat = Direction::BOTH.map(|way| sheet.even_samples(block, way, 8).concat());
    // Thin cells have no flat pixels.
    let all = sheet.samples(block);
    let mut colours = if flat.iter().all(|flat| 4 * flat.len() > all.len()) { flat.concat() } else { all };
    colours.retain(|&pixel| sheet.is_ink(pixel));
    let near = NEAR_SCALE + 2.0 * f64::from(sheet.noise);
    let misfit = |ramp: &Ramp| {
        let is_dull = (0..=8).all(|at| tint(ramp.colour_at(ramp.length() * f64::from(at) / 8.0).to_bytes()) < 40);
        // Panels and strips are pale grey and borders dark. Only a dark one that is on the scale says anything.
        let distance = |&pixel: &[u8; 3]| {
            let far = ramp.rough_distance(pixel.into()).min(near);
            let is_dark = colour::difference(pixel, sheet.page) > 90;
            (is_dull || !is_grey(pixel) || is_dark && far < near).then_some(far)
        };
        let distances: Vec<f64> = colours.iter().filter_map(distance).collect();
        let is_explained = 30 * distances.len() > colours.len() && stats::share(&distances, |&far| far < near) > 0.6;
        if is_explained { distances.iter().sum::<f64>() / distances.len() as f64 } else { f64::INFINITY }
    };
    let misfits: Vec<f64> = ramps.iter().map(misfit).collect();
    let least = misfits.iter().copied().fold(f64::INFINITY, f64::min);
    (0..ramps.len()).filter(|&at| misfits[at] < least + 0.75 * f64::from(sheet.noise)).collect()
}

/// A figure keeps its bars on one side of their heatmaps, so each takes the nearest on the side that serves most.
pub(super) fn pair(suitors: &[Suitor], bars: &[Rect]) -> Vec<Option<Pairing>> {
    let unserved = |&side: &Side| {
        suitors.iter().filter(|it| !it.bars.iter().any(|&bar| is_beside(&it.block, &bars[bar], side))).count()
    };
    let side = SIDES.into_iter().min_by_key(unserved).unwrap_or(SIDES[0]);
    let choose = |Suitor { block, bars: own }: &Suitor| {
        own.iter().copied().min_by_key(|&bar| (!is_beside(block, &bars[bar], side), distance(block, &bars[bar])))
    };
    let mut chosen: Vec<Option<usize>> = suitors.iter().map(choose).collect();
    // Figures that were made apart keep no such rule: nobody shares a far bar while a near one is idle.
    for (at, Suitor { block, bars: own }) in suitors.iter().enumerate() {
        let is_free = |&bar: &usize| chosen[at] == Some(bar) || !chosen.contains(&Some(bar));
        if chosen.iter().filter(|&&other| other == chosen[at]).count() > 1 {
            chosen[at] = own.iter().copied().filter(is_free).min_by_key(|&bar| distance(block, &bars[bar]));
        }
    }
    let users = |bar: usize| chosen.iter().filter(|&&choice| choice == Some(bar)).count();
    let judge = |(Suitor { block, bars: own }, &bar): (&Suitor, &Option<usize>)| {
        let bar = bar?;
        let could_be_meant = |rival: usize| {
            let [to_bar, to_rival] = [bar, rival].map(|bar| distance(block, &bars[bar]));
            let is_abreast = SIDES.into_iter().any(|side| is_beside(block, &bars[rival], side));
            !is_beside(block, &bars[bar], side)
                || users(rival) == 0 && to_rival < 3 * to_bar
                || users(bar) > 1 && is_abreast && to_rival < to_bar
        };
        Some(Pairing { bar, in_doubt: own.iter().any(|&rival| rival != bar && could_be_meant(rival)) })
    };
    suitors.iter().zip(&chosen).map(judge).collect()
}

/// Whether a bar runs along one side of a block, however far off.
fn is_beside(block: &Rect, bar: &Rect, (way, after): Side) -> bool {
    let is_on_side = if after { bar[way].end > block[way].end } else { bar[way].start < block[way].start };
    is_on_side && bar[way].len() < bar[way.other()].len() && block.gap(bar, way.other()) == 0
}

pub(super) fn distance(block: &Rect, bar: &Rect) -> usize {
    block.gap(bar, Direction::X) + block.gap(bar, Direction::Y)
}
