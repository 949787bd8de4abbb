//! The living's chance by the size of both armies.

use std::ops::RangeInclusive;

use rayon::prelude::*;
use riddler_attrition::Battle;
use riddler_chart::{Color, Layer, Plot, Shading};

use super::{HEIGHT, Ranges, WIDTH, duels};
use crate::night_king::contour::Contour;
use crate::night_king::{Chance, grouped};
use crate::{Chart, Error};

const MAX_COLUMNS: u64 = 180;
const MAX_ROWS: u64 = 160;
const MAX_LIVING: u128 = 10u128.pow(18);

/// The chance that the living win as a colour, by dead and living, and the curve where it reaches 50%.
pub fn map(ranges: &Ranges, duel: &Chance) -> Result<Chart, Error> {
    let dead = ranges.dead_or(40)?;
    let even = Contour::new(&dead, duel, &Chance::even())?;
    let living = ranges.living.clone().unwrap_or_else(|| 1..=usual_living(&even, *dead.end()));
    let ([left, right], [bottom, top]) = (edges(&dead), edges(&living));
    let hopeless = even.hopeless.map(|dead| format!(" No army has 50% against {} dead or more.", grouped(dead)));
    let curve = match even.armies.len() {
        1 => Layer::points(even.points(), Color::INK),
        _ => Layer::line(even.points(), Color::INK),
    };
    let plot = Plot::new("The chance that the living win")
        .with_note(duels(duel) + &hopeless.unwrap_or_default())
        .with_labels("Dead", "Living")
        .with_whole_ticks([true; 2])
        .with_x_range(left, right)
        .with_y_range(bottom, top)
        .with_shading(shading(&dead, &living, duel)?);
    let plot = if even.armies.is_empty() { plot } else { plot.with(curve.named("Fewest living for 50%")) };
    Ok(Chart(plot.to_canvas(WIDTH, HEIGHT + 40)))
}

/// Leaves as much room above the curve's end as below it.
fn usual_living(even: &Contour, most_dead: u64) -> u64 {
    let least = if even.hopeless.is_some() { 2 * most_dead } else { 0 };
    (2 * even.armies.last().unwrap_or(&0)).max(least.into()).clamp(10, MAX_LIVING) as u64
}

fn shading(dead: &RangeInclusive<u64>, living: &RangeInclusive<u64>, duel: &Chance) -> Result<Shading, Error> {
    Battle::new(*dead.end(), *living.end(), duel)?;
    let (columns, rows) = (samples(dead, MAX_COLUMNS), samples(living, MAX_ROWS));
    let chance = |dead, living| Battle::new(dead, living, duel).map(|battle| 100.0 * battle.odds().probability);
    let row = |&living| columns.iter().map(move |&dead| chance(dead, living));
    let chances = rows.par_iter().rev().flat_map_iter(row).collect::<Result<_, _>>()?;
    Ok(Shading::new("Chance (%)", [0.0, 100.0], columns.len(), chances))
}

/// Each army's cell is centred on it.
fn edges(range: &RangeInclusive<u64>) -> [f64; 2] {
    [*range.start() as f64 - 0.5, *range.end() as f64 + 0.5]
}

/// Every army of a range, or the one in the middle of each of `most` equal parts.
fn samples(range: &RangeInclusive<u64>, most: u64) -> Vec<u64> {
    let count = u128::from(range.end() - range.start()) + 1;
    let parts = count.min(most.into());
    (0..parts).map(|part| range.start() + ((2 * part + 1) * count / (2 * parts)) as u64).collect()
}
