//! The cells' edges: how many there are, where they lie, and how they were blurred.

mod axis;
mod banded;
mod blur;
mod mixing;
mod period;
mod probe;

pub(crate) use axis::Axis;
pub(crate) use mixing::Mixing;

use crate::geometry::{Both, Direction, Rect};
use crate::hints::count_flag;
use crate::{Error, Hints, Picture};
use probe::{Fit, Probe};

pub(crate) type Lattice = Both<Axis>;

/// Finds the coarsest lattice that explains the pixels of an area.
pub(crate) fn fit(picture: &Picture, area: &Rect, hints: &Hints) -> Result<Lattice, Error> {
    Ok(Both { x: fit_axis(picture, area, Direction::X, hints)?, y: fit_axis(picture, area, Direction::Y, hints)? })
}

fn fit_axis(picture: &Picture, area: &Rect, way: Direction, hints: &Hints) -> Result<Axis, Error> {
    let pixels = area[way].clone();
    let ends = hints.grid_box.map_or([pixels.start as f64, pixels.end as f64], |edges| edges[way]);
    let probe = Probe::new(picture, area, way);
    let mut guesses = period::guesses(picture, area, way);
    if let Some(count) = hints.count[way] {
        if count > pixels.len() {
            let problem = format!("{count} cells don't fit in the grid's {} pixels", pixels.len());
            return Err(Error::BadHint { flag: count_flag(way), problem });
        }
        guesses.retain(|guess| guess.count() == count);
    }
    let fallback = || probe.fit(Axis::even(ends, hints.count[way].unwrap_or(1), pixels.clone())).axis;
    Ok(coarsest(&probe, guesses).unwrap_or_else(fallback))
}

/// More cells always fit a little better, so a finer lattice has to fit much better to be chosen.
fn coarsest(probe: &Probe, mut guesses: Vec<Axis>) -> Option<Axis> {
    guesses.sort_by_key(Axis::count);
    let mut fits: Vec<Fit> = Vec::new();
    for guess in guesses.into_iter().filter(|guess| probe.is_promising(guess)) {
        fits.push(probe.fit(guess));
        if fits.last().is_some_and(Fit::is_exact) {
            break;
        }
    }
    let least = fits.iter().map(|fit| fit.variance).min_by(f64::total_cmp)?;
    fits.into_iter().find(|fit| fit.is_exact() || fit.variance <= 2.0 * least).map(|fit| fit.axis)
}
