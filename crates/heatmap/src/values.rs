//! From positions on the scale to values with intervals.

use crate::geometry::Table;
use crate::scale::{Scale, Spot};
use crate::{Cell, Flag, Hints};

pub(crate) fn read(spots: &Table<Option<Spot>>, scale: &Scale, hints: &Hints) -> Table<Cell> {
    let whole = scale.whole || hints.integer;
    let missing = Cell { flag: Some(Flag::Missing), ..Cell::default() };
    let mut table = spots.map(|spot| spot.map_or(missing, |spot| cell(spot, scale, hints.integer)));
    for known in &hints.known {
        let cell = &mut table.row_mut(known.row)[known.col];
        if cell.flag == Some(Flag::Clipped) && cell.low <= Some(known.value) {
            *cell =
                Cell { value: Some(known.value), low: Some(known.value), high: Some(known.value), flag: None, ..*cell };
        }
    }
    if let Some(sum) = hints.row_sum {
        for row in 0..table.height() {
            settle_doubt(table.row_mut(row), sum);
            fill_clipped(table.row_mut(row), sum, whole);
        }
    }
    table.map(tidy)
}

/// Drops the digits that a cell's interval makes meaningless.
fn tidy(cell: &Cell) -> Cell {
    let Some(value) = cell.value else { return *cell };
    let reach = [cell.low, cell.high].into_iter().flatten().map(|end| (end - value).abs()).fold(0.0, f64::max);
    if reach == 0.0 || value.fract() == 0.0 && cell.low.is_none_or(|low| low.fract() == 0.0) {
        return *cell;
    }
    let decimals = (1.3 - reach.min(value.abs().max(reach / 100.0)).log10()).ceil().clamp(-200.0, 200.0) as i32;
    // Dividing by a power of ten, unlike multiplying by its inverse, gives the nearest number to the decimal.
    let shift = |x: f64, by: i32| if by >= 0 { x * 10f64.powi(by) } else { x / 10f64.powi(-by) };
    let cut = |x: f64, round: fn(f64) -> f64| shift(round(shift(x, decimals)), -decimals) + 0.0;
    let (low, high) = (cell.low.map(|low| cut(low, f64::floor)), cell.high.map(|high| cut(high, f64::ceil)));
    Cell { value: Some(cut(value, f64::round)), low, high, ..*cell }
}

fn cell(spot: Spot, scale: &Scale, integer: bool) -> Cell {
    let exact = scale.curve.at(spot.position);
    let reach = scale.error + scale.spread(spot.position, spot.error);
    let (mut value, mut low, mut high) = (scale.value(spot.position), exact - reach, exact + reach);
    let mut flag = (!spot.on_ramp).then_some(Flag::OffScale);
    if integer {
        value = exact.round() + 0.0;
        (low, high) = (low.min(exact - 0.25).ceil() + 0.0, high.max(exact + 0.25).floor() + 0.0);
        // No whole number, or more than one, may be within reach of the colour.
        if low != high {
            (low, high) = (low.min(exact.floor()), high.max(exact.ceil()));
            flag = flag.or(Some(Flag::Doubtful));
        }
    } else if scale.whole && (exact - value).abs() > reach {
        value = exact;
    }
    let clipped = scale.clip.is_some_and(|clip| if integer || scale.whole { value >= clip } else { high >= clip });
    if clipped {
        return Cell {
            value: scale.clip,
            low: scale.clip.map(|clip| clip.min(low)),
            high: None,
            flag: if spot.on_ramp { Some(Flag::Clipped) } else { flag },
            colour: None,
        };
    }
    Cell { value: Some(value), low: Some(low), high: Some(high), flag, colour: None }
}

/// What a row lacks of the row sum, if that is more than the errors of its cells explain.
pub(crate) fn lack(row: &[Cell], sum: f64) -> Option<f64> {
    let lack = sum - row.iter().map(|cell| cell.value).sum::<Option<f64>>()?;
    let reach = |cell: &Cell| cell.high.zip(cell.low).map_or(0.0, |(high, low)| (high - low) / 2.0);
    let all_whole = row.iter().all(|cell| cell.value.is_some_and(|value| value.fract() == 0.0));
    let slack = if all_whole { 0.0 } else { row.iter().map(|cell| reach(cell).powi(2)).sum::<f64>().sqrt() };
    (lack.abs() > slack + 1e-9 * sum).then_some(lack)
}

/// Lets the row sum choose between the whole numbers that a row's one doubtful cell could be.
fn settle_doubt(row: &mut [Cell], sum: f64) {
    let lack = lack(row, sum).unwrap_or(0.0);
    let mut unsure = row.iter_mut().filter(|cell| cell.flag.is_some());
    if let (Some(cell), None) = (unsure.next(), unsure.next())
        && cell.flag == Some(Flag::Doubtful)
        && let value = cell.value.map(|value| value + lack)
        && (cell.low..=cell.high).contains(&value)
    {
        *cell = Cell { value, flag: None, ..*cell };
    }
}

/// Gives what a row lacks to its clipped cells, as evenly as can be.
fn fill_clipped(row: &mut [Cell], sum: f64, whole: bool) {
    let Some(mut rest) = lack(row, sum).filter(|&lack| lack > 0.0) else { return };
    let clipped: Vec<&mut Cell> = row.iter_mut().filter(|cell| cell.flag == Some(Flag::Clipped)).collect();
    let count = clipped.len();
    for (done, cell) in clipped.into_iter().enumerate() {
        let even = rest / (count - done) as f64;
        let share = if whole { even.floor() } else { even };
        rest -= share;
        cell.value = cell.value.map(|value| value + share);
        cell.flag = Some(if count == 1 { Flag::Remainder } else { Flag::Shared });
    }
}
