//! The hints as users give them.

use riddler_heatmap::Hints;

use crate::Input;
use crate::known::Known;

/// What you know about a picture. Each hint replaces one automatic step, and none is needed when the picture holds
/// the answer.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct DecodeOptions {
    /// The number of rows.
    pub rows: Option<usize>,
    /// The number of columns.
    pub cols: Option<usize>,
    /// The grid's outer edges in pixels: left, top, right, bottom.
    pub grid_box: Option<[f64; 4]>,
    /// The values at the two ends of the colour scale.
    pub range: Option<[f64; 2]>,
    /// A table of rows whose true values are known.
    pub known: Option<Input>,
    /// Whether all values are whole numbers.
    pub integer: bool,
    /// What a row normally adds up to.
    pub row_sum: Option<f64>,
    /// Whether the CSV has a line for each cell, with its interval and flag, instead of being the matrix.
    pub long: bool,
}

impl DecodeOptions {
    pub(super) fn hints(&self, known: Option<&Known>) -> Hints {
        let mut hints = Hints::default().with_integer(self.integer);
        hints = self.rows.into_iter().fold(hints, Hints::with_rows);
        hints = self.cols.into_iter().fold(hints, Hints::with_cols);
        hints = self.grid_box.into_iter().fold(hints, Hints::with_box);
        hints = self.range.into_iter().fold(hints, |hints, [low, high]| hints.with_range(low, high));
        hints = self.row_sum.into_iter().fold(hints, Hints::with_row_sum);
        let cells = known.iter().flat_map(|known| &known.cells);
        cells.fold(hints, |hints, cell| hints.with_known(cell.row, cell.column, cell.value))
    }
}
