//! Holds the answer against the picture, and decides between trust, a warning and a refusal.

use crate::cells::Patch;
use crate::colour::Rgb;
use crate::geometry::{Direction, Table};
use crate::hints::count_flag;
use crate::layout::Grid;
use crate::paint::Paint;
use crate::scale::{Key, Origin, Ramp, Scale, Spot};
use crate::{Cell, Error, Flag, Hints, Topic, Warning, stats, values};

const GEOMETRY_FLAGS: &str = "if there is one, give its edges with --box and its shape with --rows and --cols";

/// Whether flat cells on the lattice redraw the picture.
pub(crate) fn grid_matches(
    grid: &Grid,
    cells: &Table<Patch>,
    paint: &Paint,
    has_bar: bool,
    hints: &Hints,
) -> Result<Vec<Warning>, Error> {
    let (rows, cols, shape_given) = (cells.height(), cells.cols, hints.count.x.is_some() && hints.count.y.is_some());
    let is_a_line = rows < 2 && hints.count.y.is_none() || cols < 2 && hints.count.x.is_none();
    if is_a_line && (!has_bar || rows * cols < 3) {
        return Err(Error::NoHeatmap(format!("the picture shows no rows and columns of cells; {GEOMETRY_FLAGS}")));
    }
    // Without a scale to hold the colours against, only a close fit shows that this is a heatmap at all.
    let repetition = if grid.smooth || shape_given || hints.row_sum.is_some() { 0.0 } else { grid.repetition() };
    let most_misfit = if paint.ramp.is_some() { f32::MAX } else { 12.0 };
    let is_wash = rows * cols < 25 && (grid.lattice.x.is_smeared() || grid.lattice.y.is_smeared());
    let is_loose = paint.ramp.is_none() && (grid.unexplained() > 0.02 && !paint.rippled || repetition > 0.6 || is_wash);
    if (is_loose || stats::share(&cells.items, |cell| cell.mixed || cell.misfit > most_misfit) > 0.3) && !shape_given {
        return Err(Error::NoHeatmap(format!("no grid of flat cells explains the picture; {GEOMETRY_FLAGS}")));
    }
    let differs =
        |places| format!("the picture differs from a {rows} x {cols} grid in {places}: check --box, --rows and --cols");
    let is_ragged =
        |way: Direction| !grid.smooth && grid.lattice[way].overhang() > (0.3 * grid.lattice[way].pitch()).max(2.5);
    let doubts = [
        cell_list(cells, |cell| cell.mixed).map(differs),
        (!grid.smooth && grid.unexplained() > 0.06).then(|| differs("general".into())),
        Direction::BOTH.into_iter().any(is_ragged).then(|| "the outer cells are not as large as the others: check --box, --rows and --cols".into()),
        (grid.smooth && !shape_given).then(|| "the picture is a smooth field with no cells, so it was read at every pixel: --rows and --cols sample it".into()),
        (repetition > 0.25).then(|| {
            "many rows or columns repeat the one before, so there may be fewer: check --rows and --cols".into()
        }),
        Direction::BOTH.into_iter().find(|&way| hints.count[way].is_none() && may_be_aliased(grid, cells, way)).map(|way| {
            format!("the cells are so thin and so like their neighbours that there may be more: check {}", count_flag(way))
        }),
        grid.is_guesswork().then(|| "the cells were smoothed by a filter that is not known exactly, so values may lie outside their intervals".into()),
        (grid.ink_elsewhere > 0.12).then(|| "there are cells outside the grid that was read, perhaps of another heatmap: choose one with --box".into()),
    ];
    Ok(doubts.into_iter().flatten().map(|message| Topic::Grid.warn(message)).collect())
}

/// Cells of just under two pixels beat against the pixels as those of just over two do, and only sharp changes from
/// cell to cell tell them apart.
fn may_be_aliased(grid: &Grid, cells: &Table<Patch>, way: Direction) -> bool {
    let (pitch, stride) = (grid.lattice[way].pitch(), if way == Direction::X { 1 } else { cells.cols });
    let steps = || cells.items.iter().zip(&cells.items[stride..]).map(|(a, b)| a.colour.distance(b.colour).into());
    !grid.smooth && (2.01..2.5).contains(&pitch) && stats::quantile(steps(), 0.8) < 4.0
}

/// Whether the cells' colours lie on the scale.
pub(crate) fn colours_match(spots: &Table<Option<Spot>>, key: &Key) -> Result<Vec<Warning>, Error> {
    let on_ramp = stats::share(spots.items.iter().flatten(), |spot| spot.on_ramp);
    if on_ramp < 0.8 || key.ramp.noise > 25.0 || stats::share(&spots.items, Option::is_none) > 0.9 {
        return Err(match key.origin {
            Origin::Bar(_) => {
                Error::NoScale("the cells' colours are not those of the bar: check --bar and --box".into())
            }
            Origin::Given => Error::NoScale("the cells' colours are not those of --colormap".into()),
            Origin::Recognised(_) | Origin::Traced => Error::NoHeatmap("the colours do not lie along one scale".into()),
        });
    }
    let places = |test: fn(Spot) -> bool| cell_list(spots, |spot| spot.is_some_and(test));
    let share = 100.0 * key.ramp.noise / key.ramp.length();
    let doubts = [
        places(|spot| !spot.on_ramp).map(|places| format!("the colour is off the scale in {places}")),
        (stats::share(spots.items.iter().flatten(), |spot| spot.place.distance > 0.6 + 1.5 * key.ramp.noise) > 0.03
            && key.ramp.noise < 2.0)
            .then(|| "part of the scale differs a little from the cells' colours: go by the intervals".into()),
        places(|spot| spot.place.ambiguous).map(|places| format!("the colour stands for two values in {places}")),
        (share > 1.2 && key.ramp.noise > 2.0)
            .then(|| format!("the colours are damaged, by about {share:.1}% of the scale: go by the intervals")),
    ];
    Ok(doubts.into_iter().flatten().map(|message| Topic::Cells.warn(message)).collect())
}

/// Whether many intervals are wider than a smooth bar leads one to expect.
pub(crate) fn intervals_are_tight(spots: &Table<Option<Spot>>, key: &Key, scale: &Scale) -> Option<Warning> {
    let is_smooth = matches!(key.origin, Origin::Bar(bar) if !bar.stepped);
    let is_wide = |spot: &Spot| spot.place.span[1] - spot.place.span[0] + 2.0 * scale.play > 0.05 * key.ramp.length();
    let message = "the bar fixes many cells only to within 2.5% of its range or worse: go by the intervals";
    (is_smooth && stats::share(spots.items.iter().flatten(), is_wide) > 0.04).then(|| Topic::Scale.warn(message))
}

/// Whether outer rows or columns could be hiding in the page's colour, as much of the rim does.
pub(crate) fn edges_are_visible(ramp: &Ramp, grid: &Grid, cells: &Table<Patch>, page: Option<Rgb>) -> Option<Warning> {
    let is_page = |cell: &Patch| page.is_some_and(|page| page.distance(cell.colour) < 3.0);
    let rows = [0, cells.height() - 1].map(|row| stats::share(cells.row(row), is_page));
    let cols = [0, cells.cols - 1].map(|col| stats::share(cells.rows(), |row| is_page(&row[col])));
    let is_on_scale = ramp.distance(page?) <= 2.0 * ramp.noise;
    let message = "outer rows or columns wholly in the page's colour can't be seen: if there are any, give the grid's \
                   edges with --box";
    let limit = if is_on_scale { 0.5 } else { 0.7 };
    (rows.into_iter().chain(cols).any(|share| share > limit) && !grid.bounded).then(|| Topic::Grid.warn(message))
}

/// What is left in doubt about the values.
pub(crate) fn values_are_sure(table: &Table<Cell>, scale: &Scale, hints: &Hints) -> Vec<Warning> {
    let cells = |flag: Flag| cell_list(table, |cell| cell.flag == Some(flag));
    let rows = |flag: Flag| row_list(table, |row| row.iter().any(|cell| cell.flag == Some(flag)));
    let sum = hints.row_sum;
    let off_by = |sign: f64| {
        sum.and_then(|sum| row_list(table, |row| values::lack(row, sum).is_some_and(|lack| sign * lack < 0.0)))
    };
    let at = scale.clip.map(|clip| format!(" at {}", (clip * 1e3).round() / 1e3)).unwrap_or_default();
    let clipped = format!("the scale is clipped{at}");
    let doubts = [
        (
            Topic::Cells,
            "the colour does not single out one whole number".into(),
            cells(Flag::Doubtful).filter(|_| hints.integer),
        ),
        (
            Topic::Clip,
            format!("{clipped}, so the true value may lie beyond its end"),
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
