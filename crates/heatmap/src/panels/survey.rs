//! Finds a picture's heatmaps and their bars, without reading them.

use super::pairing::{self, Pairing, Suitor};
use super::pieces::Sheet;
use super::{blocks, facets, headings};
use crate::bar::{self, ColourBar};
use crate::geometry::{Direction, Rect};
use crate::layout::{self, Region};
use crate::paint::roughness_around;
use crate::scale::Ramp;
use crate::{Error, Hints, Picture, stats};

/// A block that takes less of the picture than this is a figure on a page.
const SMALL_SHARE: f64 = 0.1;

/// The heatmaps of a picture that holds more than one plain figure.
pub(super) struct Survey {
    /// In reading order.
    pub sites: Vec<Site>,
    pub bars: Vec<ColourBar>,
}

/// Where one heatmap is.
pub(super) struct Site {
    pub block: Rect,
    pub region: Region,
    pub pairing: Option<Pairing>,
}

/// `None` if the picture is best read as a whole.
pub(super) fn survey(picture: &Picture, page: [u8; 3], hints: &Hints) -> Option<Survey> {
    let sheet = Sheet::new(picture, page);
    let mut pieces = sheet.pieces();
    if is_one_figure(picture, &pieces) {
        return None;
    }
    let bars = bar::find_all(picture, page);
    let rooms: Vec<Rect> = bars.iter().map(|bar| layout::room_for(bar, picture)).collect();
    pieces.retain(|piece| rooms.iter().all(|room| 2 * room.shared_area(piece) < piece.area()));
    let blocks = blocks::gather(sheet, &pieces, &rooms);
    let blocks: Vec<Rect> = blocks.iter().flat_map(|block| facets::split(sheet, block, &pieces)).collect();

    let region = |block: &Rect| region_of(sheet, block, &blocks, &rooms);
    let ramps: Vec<Ramp> = bars.iter().map(Ramp::from_bar).collect();
    let grids = blocks.iter().filter(|block| blocks::is_a_grid(sheet, block));
    let mut suitors: Vec<Suitor> =
        grids.map(|block| Suitor { block: block.clone(), bars: pairing::scales_of(sheet, block, &ramps) }).collect();
    suitors.retain(|it| !it.bars.is_empty() || stands_without_bar(sheet, &it.block, &region(&it.block), hints));
    let pairings = pairing::pair(&suitors, &rooms);
    let site = |(Suitor { block, .. }, pairing)| Site { region: region(&block), block, pairing };
    let sites = in_reading_order(suitors.into_iter().zip(pairings).map(site).collect());

    let is_small = |block: &Rect| (block.area() as f64) < SMALL_SHARE * picture.bounds().area() as f64;
    let has_company =
        |site: &Site| blocks.iter().any(|other| *other != site.block && 8 * other.area() > site.block.area());
    let is_apart = match &sites[..] {
        [] => bars.is_empty() && blocks.len() > 1,
        [site] => is_small(&site.block) || has_company(site),
        _ => true,
    };
    is_apart.then_some(Survey { sites, bars })
}

/// A block's surroundings, without its headings, the bars and the other blocks. Specks may be stray cells of its own.
fn region_of(sheet: Sheet, block: &Rect, blocks: &[Rect], bars: &[Rect]) -> Region {
    let strips = headings::strips(sheet, block);
    let others = blocks.iter().filter(|other| other.shared_area(block) == 0 && 30 * other.area() > block.area());
    Region::around(block, others.chain(bars).chain(&strips), sheet.picture, sheet.page)
}

/// Whether one piece takes a good part of the picture, and all the rest are strips or specks.
fn is_one_figure(picture: &Picture, pieces: &[Rect]) -> bool {
    let Some((largest, rest)) = pieces.split_first() else { return false };
    let is_strip = |piece: &&Rect| piece.x.len().max(piece.y.len()) > 4 * piece.x.len().min(piece.y.len());
    let others = rest.iter().filter(|piece| !is_strip(piece) && piece.shared_area(largest) == 0);
    4 * largest.area() > picture.bounds().area() && 50 * others.map(Rect::area).sum::<usize>() < largest.area()
}

/// With no bar to vouch for it, a block must be full of flat cells in many colours, and read as a grid.
fn stands_without_bar(sheet: Sheet, block: &Rect, region: &Region, hints: &Hints) -> bool {
    let spread = |way: Direction| block[way].clone().step_by(block[way].len() / 23 + 1);
    let places = || spread(Direction::Y).flat_map(|y| spread(Direction::X).map(move |x| (x, y)));
    let is_flat = |&(x, y): &(usize, usize)| roughness_around(sheet.picture, x, y) <= sheet.noise;
    let flat: Vec<[u8; 3]> = places().filter(is_flat).map(|(x, y)| sheet.picture.row(y)[x]).collect();
    let is_tiled = stats::share(places(), |place| is_flat(&place)) > 0.3
        && blocks::count_colours(flat, sheet.noise) >= 7
        && blocks::fullness(sheet, block) > 0.45;
    let colours = Hints { colormap: hints.colormap.clone(), ..Hints::default() };
    let read = || crate::read(sheet.picture, Some(sheet.page), None, Some(region), &colours);
    (is_tiled || hints.colormap.is_some()) && !matches!(read(), Err(Error::NoHeatmap(_) | Error::NoScale(_)))
}

/// A row of panels is the topmost one and all that begin above its middle.
fn in_reading_order(mut sites: Vec<Site>) -> Vec<Site> {
    sites.sort_by_key(|site| site.block.y.start);
    let mut rest = &mut sites[..];
    while let Some(top) = rest.first().map(|site| site.block.y.clone()) {
        let count = rest.partition_point(|site| site.block.y.start <= top.start.midpoint(top.end));
        let (row, below) = rest.split_at_mut(count);
        row.sort_by_key(|site| site.block.x.start);
        rest = below;
    }
    sites
}
