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
    let even = |count: usize| Axis::even(ends, count, pixels.clone());
    let mut guesses = period::guesses(picture, area, way);
    if let Some(count) = hints.count[way] {
        if count > pixels.len() {
            let problem = format!("{count} cells don't fit in the grid's {} pixels", pixels.len());
            return Err(Error::HintMisfits { flag: count_flag(way), problem });
        }
        guesses.retain(|guess| guess.count() == count);
        guesses.push(even(count));
        let fits = guesses.into_iter().map(|guess| probe.fit(guess));
        return Ok(fits.min_by(|a, b| a.variance.total_cmp(&b.variance)).map_or_else(|| even(count), |fit| fit.axis));
    }
    guesses.sort_by_key(Axis::count);
    let mut fits: Vec<Fit> = Vec::new();
    for guess in guesses.into_iter().filter(|guess| probe.is_promising(guess)) {
        let fit = probe.fit(guess);
        if fit.is_exact() {
            return Ok(fit.axis);
        }
        fits.push(fit);
    }
    fits.extend(probe.few_gradients(even).map(|guess| probe.fit(guess)));
    Ok(coarsest(fits).unwrap_or_else(|| even(1)))
}

/// More cells always fit a little better, so a finer lattice has to fit much better to be chosen.
fn coarsest(fits: Vec<Fit>) -> Option<Axis> {
    let least = fits.iter().map(|fit| fit.variance).min_by(f64::total_cmp)?;
    fits.into_iter().filter(|fit| fit.variance <= 2.0 * least).map(|fit| fit.axis).min_by_key(Axis::count)
}
