//! The cells along one direction.

use std::ops::Range;

use super::blur::{Blur, Resampling};

/// Evenly spaced cells along one direction, as they were drawn.
#[derive(Debug, Clone)]
pub(crate) struct Axis {
    ends: [f64; 2],
    /// Where each edge was drawn, both ends included. Tools round edges to whole or part pixels, so these stray a
    /// little from the even lines.
    pub(super) edges: Vec<f64>,
    pub(super) blur: Blur,
    /// The pixels that show the cells.
    pub pixels: Range<usize>,
}

impl Axis {
    pub(super) fn even(ends: [f64; 2], count: usize, pixels: Range<usize>) -> Self {
        let edges = (0..=count).map(|line| ends[0] + (ends[1] - ends[0]) * line as f64 / count as f64).collect();
        Self { ends, edges, blur: Blur::SHARP, pixels }
    }

    pub(super) fn with_blur(self, blur: Blur) -> Self {
        Self { blur, ..self }
    }

    /// Even edges between ends that have moved by so many pixels.
    pub(super) fn moved(&self, by: [f64; 2]) -> Self {
        let ends = [self.ends[0] + by[0], (self.ends[1] + by[1]).max(self.ends[0] + by[0] + 1.0)];
        Self::even(ends, self.count(), self.pixels.clone()).with_blur(self.blur)
    }

    pub fn count(&self) -> usize {
        self.edges.len() - 1
    }

    pub fn pitch(&self) -> f64 {
        (self.ends[1] - self.ends[0]) / self.count() as f64
    }

    /// The position that lies so many cells from the start.
    pub fn line(&self, cells: f64) -> f64 {
        self.ends[0] + cells * self.pitch()
    }

    /// The most that a cell's colour changes from one pixel to the next well away from its edges, in levels.
    pub fn steepest_shading(&self) -> u8 {
        (255.0 * self.blur.slope(2.0, 0.5).abs()) as u8
    }

    /// How much of a pixel with this centre may come from outside the grid.
    pub(super) fn leak(&self, centre: f64) -> f64 {
        let inside = (centre - self.ends[0]).min(self.ends[1] - centre);
        // Gradients from cell to cell are drawn before there is a page to blend with.
        let between_cells = self.blur.resampling == Resampling::Enlarging && self.blur.width > 0.8 * self.pitch();
        let blur = if between_cells { Blur::SHARP } else { self.blur };
        let play = (0.1 * self.pitch() - 0.4).max(0.15);
        [inside - play, inside].map(|inside| (1.0 - blur.share(inside)).abs()).into_iter().fold(0.0, f64::max)
    }

    /// Both edges of each cell.
    pub fn spans(&self) -> Vec<[f64; 2]> {
        (0..self.count()).map(|cell| [self.line(cell as f64), self.line(cell as f64 + 1.0)]).collect()
    }
}
