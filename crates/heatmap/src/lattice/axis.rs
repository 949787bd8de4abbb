//! The cells along one direction.

use std::ops::Range;

use super::blur::Blur;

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

    /// Both edges of each cell.
    pub fn spans(&self) -> Vec<[f64; 2]> {
        (0..self.count()).map(|cell| [self.line(cell as f64), self.line(cell as f64 + 1.0)]).collect()
    }
}
