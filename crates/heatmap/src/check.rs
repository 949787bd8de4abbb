//! Holds the answer against the picture, and decides between trust, a warning and a refusal.

use crate::cells::Patch;
use crate::geometry::Table;
use crate::layout::Grid;
use crate::scale::{Ramp, Scale, Spot};
use crate::{Cell, Error, Flag, Hints, stats, values};

/// A cell whose pixels are this far from their redrawing, in levels, is not one flat colour.
const MISFIT: f32 = 6.0;
const GEOMETRY_FLAGS: &str = "if there is one, give its edges with --box and its shape with --rows and --cols";

/// Whether flat cells on the lattice redraw the picture.
pub(crate) fn cells_match(cells: &Table<Patch>, hints: &Hints) -> Result<Vec<String>, Error> {
    let (rows, cols) = (cells.height(), cells.cols);
    if rows < 2 && hints.count.y.is_none() || cols < 2 && hints.count.x.is_none() {
        return Err(Error::NoHeatmap(format!("the picture shows no rows and columns of cells; {GEOMETRY_FLAGS}")));
    }
    let unlike = stats::share(&cells.items, |cell| cell.misfit > MISFIT);
    if unlike > 0.3 && (hints.count.x.is_none() || hints.count.y.is_none()) {
        return Err(Error::NoHeatmap(format!("no grid of flat cells explains the picture; {GEOMETRY_FLAGS}")));
    }
    let places = cell_list(cells, |cell| cell.misfit > MISFIT);
    let warn =
        |places| format!("the picture differs from a {rows} x {cols} grid in {places}: check --box, --rows and --cols");
    Ok(places.map(warn).into_iter().collect())
}

/// Whether the cells' colours lie on one scale.
pub(crate) fn colours_match(spots: &Table<Option<Spot>>) -> Result<Option<String>, Error> {
    if stats::share(spots.items.iter().flatten(), |spot| spot.on_ramp) < 0.8 {
        return Err(Error::NoHeatmap("the colours do not lie along one scale".into()));
    }
    let places = cell_list(spots, |spot| spot.is_some_and(|spot| !spot.on_ramp));
    Ok(places.map(|places| format!("the colour is off the scale in {places}")))
}

/// Whether outer rows or columns could be hiding in the page's colour.
pub(crate) fn edges_are_visible(ramp: &Ramp, grid: &Grid) -> Option<String> {
    let page_is_on_scale = ramp.locate(grid.page?).1 <= ramp.noise;
    (page_is_on_scale && !grid.bounded).then(|| {
        "the page's colour is on the scale, so outer rows or columns wholly in that colour can't be seen: if there are \
         any, give the grid's edges with --box"
            .into()
    })
}

/// What is left in doubt about the values.
pub(crate) fn values_are_sure(table: &Table<Cell>, scale: &Scale, hints: &Hints) -> Vec<String> {
    let flagged = |flag: Flag| move |cell: &Cell| cell.flag == Some(flag);
    let mut warnings = Vec::new();
    warnings.extend(
        cell_list(table, flagged(Flag::Doubtful))
            .map(|places| format!("the colour does not single out one whole number in {places}")),
    );
    let clip = scale.clip.map(|clip| (clip * 1e3).round() / 1e3).unwrap_or_default();
    let Some(sum) = hints.row_sum else {
        warnings.extend(cell_list(table, flagged(Flag::Clipped)).map(|places| {
            format!("the scale is clipped at {clip}, so the true value may be larger in {places}: --row-sum can fill them in")
        }));
        return warnings;
    };
    let has = |flag: Flag| move |row: &[Cell]| row.iter().any(flagged(flag));
    warnings.extend(
        row_list(table, has(Flag::Remainder)).map(|rows| {
            format!("the scale is clipped at {clip}; one clipped cell takes what is left of {sum} in {rows}")
        }),
    );
    warnings.extend(
        row_list(table, has(Flag::Shared))
            .map(|rows| format!("several clipped cells share what is left evenly, which is a guess, in {rows}")),
    );
    for (sign, word) in [(1.0, "less"), (-1.0, "more")] {
        let rows = row_list(table, |row| values::lack(row, sum).is_some_and(|lack| sign * lack > 0.0));
        warnings.extend(rows.map(|rows| format!("the total is {word} than {sum}, and stays as read, in {rows}")));
    }
    warnings
}

fn row_list<T>(table: &Table<T>, test: impl Fn(&[T]) -> bool) -> Option<String> {
    let rows = table.rows().enumerate().filter(|(_, row)| test(row));
    list("row", 12, rows.map(|(row, _)| row).collect(), |row| (row + 1).to_string())
}

fn cell_list<T>(table: &Table<T>, test: impl Fn(&T) -> bool) -> Option<String> {
    let cells = (0..table.items.len()).filter(|&at| test(&table.items[at]));
    list("cell", 2, cells.collect(), |at| format!("row {} column {}", at / table.cols + 1, at % table.cols + 1))
}

/// Such as "3 rows (5, 8, 13)", naming up to `most` of them.
fn list(noun: &str, most: usize, places: Vec<usize>, name: impl Fn(usize) -> String) -> Option<String> {
    let names: Vec<String> = places.iter().take(most).map(|&place| name(place)).collect();
    let (plural, more) = (if places.len() == 1 { "" } else { "s" }, if places.len() > most { ", …" } else { "" });
    (!places.is_empty()).then(|| format!("{} {noun}{plural} ({}{more})", places.len(), names.join(", ")))
}
