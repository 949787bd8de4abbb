//! Gets the numbers back out of a heatmap picture, and says how sure it is of each.
//!
//! Data flows one way, one module a step, and a [`Hints`] can replace any step:
//! picture → panels → colour bar → layout → lattice → cell colours → scale → values → check.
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
mod paint;
mod panels;
mod patches;
mod picture;
mod reading;
mod scale;
mod stats;
mod text;
mod values;

pub use colormap::Colormap;
pub use error::Error;
pub use hints::Hints;
pub use panels::{Panel, decode, decode_panels};
pub use picture::Picture;
pub use reading::{Bar, Calibration, Cell, Flag, Reading, Sample, Tick, Topic, Warning};

use crate::bar::ColourBar;
use crate::colour::Rgb;
use crate::geometry::Direction;
use crate::layout::Region;
use crate::paint::Paint;
use crate::scale::Key;

/// Reads a heatmap by its bar or by its cells alone, whichever the hints favour, and failing that the other way.
fn either_way(
    hints: &Hints,
    by_bar: impl Fn() -> Result<Reading, Error>,
    by_cells: impl Fn() -> Result<Reading, Error>,
) -> Result<Reading, Error> {
    if hints.bar_box.is_some() || !hints.ticks.is_empty() {
        return by_bar();
    }
    // Unless the user speaks of a bar, what looks like one may be something else.
    if hints.range.is_none() && (hints.row_sum.is_some() || !hints.known.is_empty()) {
        return by_cells().or_else(|error| by_bar().map_err(|_| error));
    }
    by_bar()
        .or_else(|error| if matches!(error, Error::NoScale(_)) { by_cells().map_err(|_| error) } else { Err(error) })
}

/// Reads the heatmap in one region, or in the whole picture.
fn read(
    picture: &Picture,
    rim: Option<[u8; 3]>,
    bar: Option<&ColourBar>,
    region: Option<&Region>,
    hints: &Hints,
) -> Result<Reading, Error> {
    let bar_area = bar.map(|bar| layout::room_for(bar, picture));
    let page = bar_area.as_ref().and_then(|area| layout::page_around(picture, area)).or(rim);
    let ruler = bar.map(|bar| bar.ruler(picture, hints)).transpose()?.flatten();

    let key = Key::beforehand(picture, bar, hints);
    let cut = region.map(|region| region.cut(picture)).transpose()?;
    let (picture, origin) = (cut.as_ref().unwrap_or(picture), region.map(Region::origin).unwrap_or_default());
    let paint = Paint::new(picture, page, key.as_ref().map(|key| &key.ramp), bar_area.filter(|_| cut.is_none()));
    let grid = layout::find_grid(picture, &paint, hints)?;
    let cells = cells::read(&grid, &paint);
    let mut warnings = check::grid_matches(&grid, &cells, &paint, bar.is_some(), hints)?;

    let (page, rippled) = (page.map(Rgb::from), paint.rippled);
    let key = key.map_or_else(|| Key::from_cells(&cells, page, hints), |key| key.with_noise_of(&cells, page));
    let spots = scale::locate(&key.ramp, &cells, page);
    warnings.extend(check::colours_match(&spots, &key)?);
    warnings.extend(check::edges_are_visible(&key.ramp, &grid, &cells, page));

    let scale = scale::calibrate(&key, ruler.as_ref(), &spots, page, hints)?;
    let table = values::read(&spots, &key.ramp, &scale, hints);
    warnings.extend(scale.warnings.iter().map(|warning| Topic::Scale.warn(warning)));
    warnings.extend(check::intervals_are_tight(&spots, &key, &scale).filter(|_| !rippled));
    warnings.extend(check::values_are_sure(&table, &scale, hints));
    Ok(Reading {
        rows: table.height(),
        cols: table.cols,
        cells: table.items,
        row_edges: grid.spans(Direction::Y, origin.y),
        col_edges: grid.spans(Direction::X, origin.x),
        bar: bar.map(|bar| Bar::new(bar, ruler.as_ref())),
        calibration: scale.describe(&key.ramp, &spots, hints),
        warnings,
    })
}
