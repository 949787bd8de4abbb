//! The resolution that a page needs.

use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Rect, Size};

use crate::draw::{MAX_PIXELS, MAX_SIDE};
use crate::letters::Letters;
use crate::marks::{Grid, Marks};
use crate::soundness::Streams;
use crate::{Error, POINTS_PER_INCH};

const LEAST_DPI: f64 = 150.0;
const CELL_PIXELS: f64 = 5.0;
const DIGIT_PIXELS: f64 = 14.0;
/// Digits that need more than this are no labels.
const MOST_DPI_FOR_DIGITS: f64 = 400.0;
/// For labels that were turned into outlines, whose size is not known.
const DPI_WITHOUT_DIGITS: f64 = 250.0;
/// A picture with a side of fewer points than this is a logo, an icon or a colour bar.
const SMALLEST_FIGURE: f64 = 30.0;

/// What a page holds, as far as that shows without drawing it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Survey {
    /// False for a page of text, rules and tables.
    pub may_hold_heatmap: bool,
    /// The pixels to the inch that its cells, rasters and digits need. It depends on the page alone.
    pub dpi: f64,
    /// The most pixels to the inch at which it can be drawn.
    pub max_dpi: f64,
    size: Size,
    grids: Vec<Grid>,
    pictures: Vec<Rect>,
}

impl Survey {
    pub(crate) fn of(page: &Page, streams: &Streams) -> Result<Self, Error> {
        let mut marks = Marks::of(page, streams)?;
        marks.pictures.retain(|picture| picture.area.size().min_side() >= SMALLEST_FIGURE);
        let (size, grids) = (crate::size_of(page), marks.grids());
        let max_dpi = max_dpi(size);
        let dpi = (100.0 * choose_dpi(page, &marks, &grids, max_dpi) - 0.01).ceil() / 100.0;
        let pictures: Vec<Rect> = marks.pictures.iter().map(|picture| picture.area).collect();
        let may_hold_heatmap = marks.has_figure() || !pictures.is_empty();
        Ok(Self { may_hold_heatmap, dpi: dpi.min(max_dpi), max_dpi, size, grids, pictures })
    }

    /// About how many pixels the page has at a resolution.
    pub fn pixels(&self, dpi: f64) -> u64 {
        (self.size * dpi / POINTS_PER_INCH).area() as u64
    }

    /// Each block of cells that the file draws one by one: its left, top, right and bottom edge, and the shorter side
    /// of a cell, in pixels at `dpi`.
    pub fn grids(&self, dpi: f64) -> impl Iterator<Item = ([f64; 4], f64)> {
        let scale = dpi / POINTS_PER_INCH;
        let blocks = self.grids.iter().filter(|grid| grid.filled > 0.3 * grid.area.area());
        blocks.map(move |&Grid { area, pitch, .. }| {
            ([area.x0, area.y0, area.x1, area.y1].map(|edge| edge * scale), pitch * scale)
        })
    }

    /// Whether most of such a box lies in an embedded picture, which shows no more when it is drawn finer.
    pub fn is_in_picture(&self, [x0, y0, x1, y1]: [f64; 4], dpi: f64) -> bool {
        let area = Rect::new(x0, y0, x1, y1).scale_from_origin(POINTS_PER_INCH / dpi);
        self.pictures.iter().any(|picture| picture.intersect(area).area() > 0.5 * area.area())
    }
}

/// Leaves room for rounding each side up.
fn max_dpi(size: Size) -> f64 {
    let scale = (0.995 * MAX_PIXELS / size.area()).sqrt().min((MAX_SIDE - 1.0) / size.max_side());
    (100.0 * POINTS_PER_INCH * scale).floor() / 100.0
}

/// A picture is drawn pixel for pixel, or where the rest of the page needs more, at a whole multiple of that.
fn choose_dpi(page: &Page, marks: &Marks, grids: &[Grid], max_dpi: f64) -> f64 {
    let for_cells = grids.iter().map(|grid| CELL_PIXELS * POINTS_PER_INCH / grid.pitch).fold(0.0, f64::max);
    let needed = || for_cells.max(dpi_for_digits(page)).max(LEAST_DPI);
    match marks.pictures.iter().max_by(|a, b| a.dpi.total_cmp(&b.dpi)) {
        None if marks.has_figure() => (needed() / 10.0).ceil() * 10.0,
        None => LEAST_DPI,
        // Enlarged, each smoothed pixel would look like a cell.
        Some(picture) if !marks.has_figure() || picture.is_busy && grids.is_empty() => picture.dpi,
        Some(picture) => picture.dpi * (needed() / picture.dpi).ceil().min((max_dpi / picture.dpi).floor()).max(1.0),
    }
}

fn dpi_for_digits(page: &Page) -> f64 {
    let dpi = Letters::of(page).smallest_digit.map(|height| DIGIT_PIXELS * POINTS_PER_INCH / height);
    dpi.unwrap_or(DPI_WITHOUT_DIGITS).min(MOST_DPI_FOR_DIGITS)
}
