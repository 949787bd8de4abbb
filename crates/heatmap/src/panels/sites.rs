//! Which blocks are heatmaps, rather than photographs, charts or legends.

use super::pairing::{self, Pairing, Suitor};
use super::pieces::{Sheet, is_grey};
use super::{blocks, headings};
use crate::bar::ColourBar;
use crate::geometry::{Direction, Rect};
use crate::layout::Region;
use crate::scale::Ramp;
use crate::{Hints, Reading, Topic, stats};

/// Where one heatmap is.
pub(super) struct Site {
    pub block: Rect,
    pub region: Region,
    pub pairing: Option<Pairing>,
}

/// All that was found in a picture.
pub(super) struct Scene<'a> {
    pub sheet: Sheet<'a>,
    pub bars: &'a [ColourBar],
    /// The pixels that each bar takes.
    pub rooms: &'a [Rect],
    pub blocks: &'a [Rect],
    pub hints: &'a Hints,
}

impl Scene<'_> {
    pub fn sites(&self) -> Vec<Site> {
        let ramps: Vec<Ramp> = self.bars.iter().map(Ramp::from_bar).collect();
        let suitor =
            |block: &Rect| Suitor { block: block.clone(), bars: pairing::scales_of(self.sheet, block, &ramps) };
        let large = self.blocks.iter().filter(|block| blocks::is_large(block)).map(suitor);
        let (mut heatmaps, mut rest): (Vec<_>, Vec<_>) = large.partition(|it| {
            blocks::is_a_grid(self.sheet, &it.block) && (!it.bars.is_empty() || self.stands_without_bar(&it.block))
        });
        let largest = heatmaps.iter().map(|it| it.block.area()).max().unwrap_or(0);
        heatmaps.retain(|it| self.is_no_lookalike(it, largest));
        let pairings = pairing::pair(&heatmaps, self.rooms);
        for bar in (0..self.bars.len()).filter(|&bar| pairings.iter().flatten().all(|pairing| pairing.bar != bar)) {
            heatmaps.extend(self.adopt(bar, &mut rest));
        }
        let pairings = pairing::pair(&heatmaps, self.rooms);
        let site = |(Suitor { block, .. }, pairing)| Site { region: self.region(&block), block, pairing };
        heatmaps.into_iter().zip(pairings).map(site).collect()
    }

    /// A small legend or logo, or a sparse chart, may have a bar's colours too. Reading it tells.
    fn is_no_lookalike(&self, Suitor { block, bars }: &Suitor, largest_area: usize) -> bool {
        let reading = || self.try_reading(block, bars.first().map(|&bar| &self.bars[bar]));
        if 6 * block.area() <= largest_area {
            return reading().as_ref().is_some_and(has_sure_grid);
        }
        self.sheet.fullness(block) > 0.7 || reading().is_some()
    }

    /// A bar with no heatmap takes the largest block near it, however sparse or noisy, if that reads as a grid.
    fn adopt(&self, bar: usize, rest: &mut Vec<Suitor>) -> Option<Suitor> {
        let (room, length) = (&self.rooms[bar], self.bars[bar].length() as usize);
        let is_near = |&at: &usize| {
            2 * pairing::distance(&rest[at].block, room) < length && rest[at].block.area() > 2 * room.area()
        };
        let is_coloured = |block| stats::share(self.sheet.samples(block), |pixel| !is_grey(pixel)) > 0.05;
        let at = (0..rest.len())
            .filter(is_near)
            .filter(|&at| is_coloured(&rest[at].block))
            .max_by_key(|&at| rest[at].block.area())?;
        self.try_reading(&rest[at].block, Some(&self.bars[bar]))
            .map(|_| Suitor { bars: vec![bar], ..rest.swap_remove(at) })
    }

    /// With no bar or named map to vouch for it, a block must be full of flat cells in many colours.
    fn stands_without_bar(&self, block: &Rect) -> bool {
        let Self { sheet, hints, .. } = *self;
        let is_tiled = |way: Direction| {
            let flat = sheet.even_samples(block, way, sheet.noise / 2).concat();
            5 * flat.len() > sheet.samples(block).len() && sheet.count_colours(&flat, 3 * sheet.noise) >= 7
        };
        // A grey photograph reads as a smooth field with a cell for each pixel, and stacked bars as ragged cells.
        let is_convincing = |it: Reading| {
            let has_cells = 3 * it.rows < 2 * block.y.len() || 3 * it.cols < 2 * block.x.len();
            has_cells && (sheet.fullness(block) > 0.88 || has_sure_grid(&it))
        };
        let is_named = hints.colormap.is_some();
        (is_named || Direction::BOTH.into_iter().all(is_tiled))
            && self.try_reading(block, None).is_some_and(|it| is_named || is_convincing(it))
    }

    /// The block's reading with no hint of its values, if it has one.
    fn try_reading(&self, block: &Rect, bar: Option<&ColourBar>) -> Option<Reading> {
        // A range keeps the bar's labels out of the question.
        let hints = Hints { colormap: self.hints.colormap.clone(), range: bar.map(|_| [0.0, 1.0]), ..Hints::default() };
        crate::read(self.sheet.picture, Some(self.sheet.page), bar, Some(&self.region(block)), &hints).ok()
    }

    /// A block's surroundings, without its headings, the bars and the other blocks. Specks may be cells of its own.
    fn region(&self, block: &Rect) -> Region {
        let strips = headings::strips(self.sheet, block);
        let others =
            self.blocks.iter().filter(|other| other.shared_area(block) == 0 && 30 * other.area() > block.area());
        Region::around(block, others.chain(self.rooms).chain(&strips), self.sheet.picture, self.sheet.page)
    }
}

fn has_sure_grid(reading: &Reading) -> bool {
    reading.rows.min(reading.cols) > 1 && reading.warnings.iter().all(|warning| warning.topic != Topic::Grid)
}
