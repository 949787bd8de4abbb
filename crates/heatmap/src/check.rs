//! Holds the answer against the picture, and decides between trust, a warning and a refusal.

use crate::cells::Patch;
use crate::geometry::Table;
use crate::layout::Grid;
use crate::scale::{Ramp, Scale, Spot};
use crate::{Cell, Error, Flag, Hints, Topic, Warning, stats, values};

/// A cell whose pixels are this far from their redrawing, in levels, is not one flat colour.
const MISFIT: f32 = 6.0;
const GEOMETRY_FLAGS: &str = "if there is one, give its edges with --box and its shape with --rows and --cols";

/// Whether flat cells on the lattice redraw the picture.
pub(crate) fn cells_match(cells: &Table<Patch>, hints: &Hints) -> Result<Option<Warning>, Error> {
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
    Ok(places.map(warn).map(|message| Topic::Grid.warn(message)))
}

/// Whether the cells' colours lie on one scale.
pub(crate) fn colours_match(spots: &Table<Option<Spot>>) -> Result<Option<Warning>, Error> {
    if stats::share(spots.items.iter().flatten(), |spot| spot.on_ramp) < 0.8 {
        return Err(Error::NoHeatmap("the colours do not lie along one scale".into()));
    }
    let places = cell_list(spots, |spot| spot.is_some_and(|spot| !spot.on_ramp));
    Ok(places.map(|places| Topic::Cells.warn(format!("the colour is off the scale in {places}"))))
}

/// Whether outer rows or columns could be hiding in the page's colour.
pub(crate) fn edges_are_visible(ramp: &Ramp, grid: &Grid) -> Option<Warning> {
    let page_is_on_scale = ramp.locate(grid.page?).1 <= ramp.noise;
    let message = "the page's colour is on the scale, so outer rows or columns wholly in that colour can't be seen: \
                   if there are any, give the grid's edges with --box";
    (page_is_on_scale && !grid.bounded).then(|| Topic::Grid.warn(message))
}

/// What is left in doubt about the values.
pub(crate) fn values_are_sure(table: &Table<Cell>, scale: &Scale, hints: &Hints) -> Vec<Warning> {
    let cells = |flag: Flag| cell_list(table, |cell| cell.flag == Some(flag));
    let rows = |flag: Flag| row_list(table, |row| row.iter().any(|cell| cell.flag == Some(flag)));
    let sum = hints.row_sum;
    let off_by = |sign: f64| {
        sum.and_then(|sum| row_list(table, |row| values::lack(row, sum).is_some_and(|lack| sign * lack < 0.0)))
    };
    let clipped = format!("the scale is clipped at {}", (scale.clip.unwrap_or_default() * 1e3).round() / 1e3);
    let doubts = [
        (Topic::Cells, "the colour does not single out one whole number".into(), cells(Flag::Doubtful)),
        (
            Topic::Clip,
            format!("{clipped}, so without --row-sum the true value may be larger"),
            cells(Flag::Clipped).filter(|_| sum.is_none()),
        ),
        (Topic::Clip, format!("{clipped}, and one clipped cell takes the rest of the row sum"), rows(Flag::Remainder)),
        (
            Topic::Clip,
            format!("{clipped}, and several clipped cells share the rest evenly, as a guess,"),
            rows(Flag::Shared),
        ),
        (Topic::RowSum, "the total is less than the row sum, and stays as read,".into(), off_by(-1.0)),
        (Topic::Cells, "the total is more than the row sum, and stays as read,".into(), off_by(1.0)),
    ];
    doubts
        .into_iter()
        .filter_map(|(topic, doubt, places)| Some(topic.warn(format!("{doubt} in {}", places?))))
        .collect()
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
