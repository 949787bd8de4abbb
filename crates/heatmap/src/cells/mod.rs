//! The colour of each cell, and how well it explains the cell's pixels.

mod sampled;
mod unmixed;

use crate::colour::Rgb;
use crate::geometry::Table;
use crate::layout::Grid;
use crate::paint::Paint;

/// A cell as the picture shows it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Patch {
    pub colour: Rgb,
    /// The typical distance between its pixels and their redrawing, in levels.
    pub misfit: f32,
    /// How far that may put its colour out.
    pub error: f32,
    /// Whether it is plainly not one colour.
    pub mixed: bool,
}

/// Roomy cells are read from their middles, and thin or soft ones are solved for.
pub(crate) fn read(grid: &Grid, paint: &Paint) -> Table<Patch> {
    if grid.smooth {
        return sampled::read_centres(&grid.picture, &grid.lattice);
    }
    if grid.lattice.x.is_roomy() && grid.lattice.y.is_roomy() {
        return sampled::read(&grid.picture, &grid.lattice, paint);
    }
    let mut cells = unmixed::read(&grid.picture, &grid.lattice);
    if let Some(ramp) = paint.ramp.filter(|_| grid.in_positions) {
        for cell in &mut cells.items {
            cell.colour = ramp.colour_at(f64::from(cell.colour.dot(Rgb([1.0; 3]))) / (3.0 * 255.0) * ramp.length());
            cell.error *= ramp.length() as f32 / (3f32.sqrt() * 255.0);
        }
    }
    cells
}
