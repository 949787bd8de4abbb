//! What the user knows about a picture.

use crate::geometry::{Area, Both, Direction};
use crate::{Colormap, Error, Picture};

/// What you know about a picture. Each hint replaces one automatic step, and none is needed when the picture holds
/// the answer.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Hints {
    pub(crate) count: Both<Option<usize>>,
    pub(crate) grid_box: Option<Area>,
    pub(crate) bar_box: Option<Area>,
    pub(crate) range: Option<[f64; 2]>,
    pub(crate) ticks: Vec<f64>,
    pub(crate) log: bool,
    pub(crate) colormap: Option<Colormap>,
    pub(crate) known: Vec<Known>,
    pub(crate) integer: bool,
    pub(crate) row_sum: Option<f64>,
}

/// A cell whose true value is known.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Known {
    pub row: usize,
    pub col: usize,
    pub value: f64,
}

impl Hints {
    /// The number of rows.
    pub fn with_rows(mut self, rows: usize) -> Self {
        self.count.y = Some(rows);
        self
    }

    /// The number of columns.
    pub fn with_cols(mut self, cols: usize) -> Self {
        self.count.x = Some(cols);
        self
    }

    /// The grid's outer edges in pixels: left, top, right, bottom. The top-left pixel spans 0 to 1.
    pub fn with_box(self, [x0, y0, x1, y1]: [f64; 4]) -> Self {
        Self { grid_box: Some(Both { x: [x0, x1], y: [y0, y1] }), ..self }
    }

    /// The colour bar's outer edges in pixels, without its arrows: left, top, right, bottom.
    pub fn with_bar(self, [x0, y0, x1, y1]: [f64; 4]) -> Self {
        Self { bar_box: Some(Both { x: [x0, x1], y: [y0, y1] }), ..self }
    }

    /// The values printed beside the colour bar: all of them, or just the lowest and the highest. They run from the
    /// bar's bottom or left, and replace the reading of its labels.
    pub fn with_ticks(self, ticks: &[f64]) -> Self {
        Self { ticks: ticks.to_vec(), ..self }
    }

    /// The colours of the scale, for a picture with no colour bar.
    pub fn with_colormap(self, colormap: Colormap) -> Self {
        Self { colormap: Some(colormap), ..self }
    }

    /// Whether the colour scale is logarithmic.
    pub fn with_log(self, log: bool) -> Self {
        Self { log, ..self }
    }

    /// The values at the two ends of the colour scale.
    pub fn with_range(self, low: f64, high: f64) -> Self {
        Self { range: Some([low, high]), ..self }
    }

    /// The true value of one cell, counting rows and columns from 0.
    pub fn with_known(mut self, row: usize, col: usize, value: f64) -> Self {
        self.known.push(Known { row, col, value });
        self
    }

    /// Whether all values are whole numbers.
    pub fn with_integer(self, integer: bool) -> Self {
        Self { integer, ..self }
    }

    /// What a row normally adds up to. It can set the scale, and it fills in clipped cells.
    pub fn with_row_sum(self, sum: f64) -> Self {
        Self { row_sum: Some(sum), ..self }
    }

    /// Refuses hints that can't be true of this picture.
    pub(crate) fn check(&self, picture: &Picture) -> Result<(), Error> {
        let require = |holds: bool, flag, problem: &str| {
            if holds { Ok(()) } else { Err(Error::BadHint { flag, problem: problem.into() }) }
        };
        let sane = |value: f64| value.abs() < 1e100;
        for direction in Direction::BOTH {
            require(self.count[direction] != Some(0), count_flag(direction), "must be at least 1")?;
            let Some([from, to]) = self.grid_box.map(|edges| edges[direction]) else { continue };
            require(from + 2.0 <= to, "--box", "must be left, top, right, bottom, at least 2 pixels apart")?;
            if from <= -0.5 || to >= picture.bounds()[direction].end as f64 + 0.5 {
                let problem =
                    format!("it reaches outside the picture's {} x {} pixels", picture.width(), picture.height());
                return Err(Error::HintMisfits { flag: "--box", problem });
            }
        }
        let range_is_sound = self.range.is_none_or(|[low, high]| sane(low) && sane(high) && low != high);
        let is_positive = !self.log || self.range.is_none_or(|ends| ends.iter().all(|&end| end > 0.0));
        require(is_positive, "--range", "must be above 0 on a logarithmic scale")?;
        require(!self.log || self.known.is_empty(), "--log", "does not go with --known, which fits its own curve")?;
        require(range_is_sound, "--range", "must be two different numbers")?;
        require(self.known.iter().all(|known| sane(known.value)), "--known", "holds a value that is not a number")?;
        require(self.row_sum.is_none_or(|sum| sane(sum) && sum > 0.0), "--row-sum", "must be a positive number")?;
        let sum_is_whole = !self.integer || self.row_sum.is_none_or(|sum| sum.fract() == 0.0);
        require(sum_is_whole, "--row-sum", "must be a whole number when --integer is given")
    }
}

/// The flag that sets the number of cells in a direction.
pub(crate) fn count_flag(direction: Direction) -> &'static str {
    Both { x: "--cols", y: "--rows" }[direction]
}
