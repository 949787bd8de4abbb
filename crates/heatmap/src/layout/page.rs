//! The colour of the page.

use std::collections::BTreeMap;

use crate::geometry::{Both, Direction, Rect};
use crate::paint::{Paint, SAME_COLOUR};
use crate::{Picture, colour, stats};

/// The colour of most of the picture's rim, if two whole sides have it: a grid that fills the picture may well
/// have one colour along much of its rim.
pub(crate) fn page_colour(picture: &Picture) -> Option<[u8; 3]> {
    let sides = sides(picture, &picture.bounds());
    let page = colour::median(&sides.concat());
    let plain =
        |side: &&Vec<[u8; 3]>| stats::share(*side, |&pixel| colour::difference(pixel, page) <= 3 * SAME_COLOUR) > 0.8;
    (sides.iter().filter(plain).count() >= 2).then_some(page)
}

/// The commonest colour around a colour bar. In a screenshot that is the figure's page, and the rim is not.
pub(crate) fn page_around(picture: &Picture, bar: &Rect) -> Option<[u8; 3]> {
    let (bounds, mut counts) = (picture.bounds(), BTreeMap::<[u8; 3], usize>::new());
    for reach in [3, 5, 8, 12] {
        let ring =
            Both::from_fn(|way| bar[way].start.saturating_sub(reach)..(bar[way].end + reach).min(bounds[way].end));
        sides(picture, &ring).into_iter().flatten().for_each(|pixel| *counts.entry(pixel).or_default() += 1);
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(colour, _)| colour)
}

/// The part of the picture that the page covers. In a screenshot, a window lies around it.
pub(super) fn sheet(picture: &Picture, paint: &Paint) -> Rect {
    let bounds = picture.bounds();
    Both::from_fn(|way| {
        let across = || bounds[way.other()].clone().step_by(bounds[way.other()].len() / 200 + 1);
        let shows_page =
            |&along: &usize| stats::share(across(), |across| paint.is_page(picture.at(way, along, across))) > 0.03;
        let [first, last] = [bounds[way].clone().find(shows_page), bounds[way].clone().rfind(shows_page)];
        first.unwrap_or(0)..last.map_or(bounds[way].end, |last| last + 1)
    })
}

fn sides(picture: &Picture, area: &Rect) -> Vec<Vec<[u8; 3]>> {
    let ends = |way: Direction| [area[way].start, area[way].end - 1].map(|along| picture.slice(way, along, area));
    Direction::BOTH.into_iter().flat_map(ends).collect()
}
