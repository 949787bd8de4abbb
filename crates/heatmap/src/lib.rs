//! Gets the numbers back out of a heatmap picture, and says how sure it is of each.
//!
//! Data flows one way, one module a step, and a [`Hints`] can replace any step:
//! picture → layout → lattice → cell colours → scale → values → check.
//!
//! ```
//! use riddler_heatmap::{Hints, Picture, decode};
//!
//! let table = [[0u8, 4, 2], [3, 1, 0]];
//! let pixels = (0..40 * 60).flat_map(|at| [50 * table[at / 60 / 20][at % 60 / 20], 40, 90]).collect();
//! let picture = Picture::from_rgb(60, 40, pixels)?;
//! let hints = Hints::default().with_known(0, 0, 0.0).with_known(0, 1, 4.0).with_known(0, 2, 2.0);
//! let reading = decode(&picture, &hints)?;
//! assert_eq!((reading.rows, reading.cols), (2, 3));
//! assert_eq!(reading.cells[3].value, Some(3.0));
//! # Ok::<(), riddler_heatmap::Error>(())
//! ```

mod bar;
mod cells;
mod check;
mod colormap;
mod colour;
mod error;
mod geometry;
mod hints;
mod lattice;
mod layout;
mod picture;
mod reading;
mod scale;
mod stats;
mod values;

pub use colormap::Colormap;
pub use error::Error;
pub use hints::Hints;
pub use picture::Picture;
pub use reading::{Bar, Calibration, Cell, Flag, Reading, Sample, Tick, Topic, Warning};

/// Reads the table that a heatmap shows.
pub fn decode(picture: &Picture, hints: &Hints) -> Result<Reading, Error> {
    hints.check(picture)?;
    let grid = layout::find_grid(picture, hints)?;
    let cells = cells::read(&grid.picture, &grid.lattice);
    let mut warnings = Vec::from_iter(check::cells_match(&cells, hints)?);
    let ramp = scale::Ramp::trace(&cells, grid.page);
    let spots = ramp.locate_all(&cells, grid.page);
    warnings.extend(check::colours_match(&spots)?);
    warnings.extend(check::edges_are_visible(&ramp, &grid));
    let scale = scale::calibrate(&ramp, &spots, grid.page, hints)?;
    let table = values::read(&spots, &scale, hints);
    warnings.extend(scale.warnings.iter().map(|warning| Topic::Scale.warn(warning)));
    warnings.extend(check::values_are_sure(&table, &scale, hints));
    Ok(Reading::new(&grid.lattice, table, scale.describe(&ramp, &spots, hints), warnings))
}
