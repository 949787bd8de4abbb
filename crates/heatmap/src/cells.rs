//! The colour of each cell, and how well it explains the cell's pixels.

use crate::Picture;
use crate::colour::Rgb;
use crate::geometry::Table;
use crate::lattice::{Lattice, Mixing};

/// A cell as the picture shows it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Patch {
    pub colour: Rgb,
    /// The typical distance between its pixels and their redrawing, in levels.
    pub misfit: f32,
}

pub(crate) fn read(picture: &Picture, lattice: &Lattice) -> Table<Patch> {
    let (across, down, xs) = (Mixing::new(&lattice.x), Mixing::new(&lattice.y), lattice.x.pixels.clone());
    let by_x = down.unmix(xs.len(), |y| &picture.row(y)[xs.clone()]).transposed();
    let colours = across.unmix(by_x.cols, |x| by_x.row(x - xs.start)).transposed();
    let misfits = misfits(picture, &colours, &across, &down);
    let patches = colours.items.iter().zip(misfits).map(|(&colour, misfit)| Patch { colour, misfit });
    Table { cols: colours.cols, items: patches.collect() }
}

/// Redraws the grid from the cells' colours, and measures what is left over in each.
fn misfits(picture: &Picture, colours: &Table<Rgb>, across: &Mixing, down: &Mixing) -> Vec<f32> {
    let mut sums = colours.map(|_| (0.0, f32::MIN_POSITIVE));
    let mut by_col = vec![Rgb::default(); colours.cols];
    for y in &down.mixes {
        down.draw(y, colours, &mut by_col);
        let (pixels, sums) = (picture.row(y.pixel), sums.row_mut(y.cell));
        for x in &across.mixes {
            let left =
                across.parts(x).fold(Rgb::from(pixels[x.pixel]), |left, (col, share)| left - by_col[col] * share);
            let (squares, trust) = &mut sums[x.cell];
            *squares += x.trust * y.trust * left.dot(left);
            *trust += x.trust * y.trust;
        }
    }
    sums.items.iter().map(|(squares, trust)| (squares / trust).sqrt()).collect()
}
