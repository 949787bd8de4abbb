//! The cells' edges: how many there are, where they lie, and how they were blurred.

mod axis;
mod banded;
mod blur;
mod boundaries;
mod mixing;
mod period;
mod probe;

pub(crate) use axis::Axis;
pub(crate) use mixing::Mixing;

use crate::geometry::{Both, Direction, Rect};
use crate::hints::count_flag;
use crate::paint::Paint;
use crate::{Error, Hints, Picture};
use boundaries::Found;
use probe::{Fit, Probe};

pub(crate) type Lattice = Both<Axis>;

/// Gradients between cells that leave less than this share of the variance unexplained are taken for real.
const FITS_WELL: f64 = 0.002;

/// Finds the coarsest lattice that explains the pixels of an area. `ends` are the grid's outer edges, as far as
/// they are known: a frame may hide a little of it.
pub(crate) fn fit(
    picture: &Picture,
    area: &Rect,
    ends: Both<[f64; 2]>,
    paint: &Paint,
    hints: &Hints,
) -> Result<Lattice, Error> {
    let axis = |way: Direction| {
        let whole = Axis::even(ends[way], 1, area[way].clone());
        let as_hinted = |found: &Found| hints.count[way].is_none_or(|count| count == found.axis.count());
        let Some(found) = boundaries::fit(picture, area, way, &whole, paint).filter(as_hinted) else {
            return by_redrawing(picture, area, way, &whole, hints.count[way]);
        };
        let soft = found.is_wide.then(|| by_redrawing(picture, area, way, &whole, hints.count[way])).transpose()?;
        Ok(soft.filter(|soft| soft.unexplained < FITS_WELL && soft.count() >= found.axis.count()).unwrap_or(found.axis))
    };
    Ok(Both { x: axis(Direction::X)?, y: axis(Direction::Y)? })
}

/// The places at which to sample a smooth field: as many as asked for, or else every pixel.
pub(crate) fn sampling(area: &Rect, hints: &Hints) -> Lattice {
    Both::from_fn(|way| {
        let pixels = &area[way];
        Axis::even([pixels.start as f64, pixels.end as f64], hints.count[way].unwrap_or(pixels.len()), pixels.clone())
    })
}

/// For cells that are too thin, soft or noisy to have flat middles.
fn by_redrawing(
    picture: &Picture,
    area: &Rect,
    way: Direction,
    whole: &Axis,
    count: Option<usize>,
) -> Result<Axis, Error> {
    let (pixels, probe) = (&area[way], Probe::new(picture, area, way));
    let even = |count: usize| whole.divided(count);
    let mut guesses = period::guesses(picture, area, way, whole);
    if let Some(count) = count {
        if count > pixels.len() {
            let problem = format!("{count} cells don't fit in the grid's {} pixels", pixels.len());
            return Err(Error::HintMisfits { flag: count_flag(way), problem });
        }
        guesses.retain(|guess| guess.count() == count);
        guesses.push(even(count));
        let fits = guesses.into_iter().map(|guess| probe.fit(guess));
        return Ok(fits
            .min_by(|a, b| a.variance.total_cmp(&b.variance))
            .map_or_else(|| even(count), |fit| probe.accept(fit)));
    }
    // Coarsest first. But a lattice can slip a cell unseen in a long run of equal ones, so among nearly equal counts
    // the strongest rhythm keeps its lead.
    let counts: Vec<usize> = guesses.iter().map(Axis::count).collect();
    guesses.sort_by_key(|guess| counts.iter().find(|count| 12 * count.abs_diff(guess.count()) < guess.count()));
    let mut fits: Vec<Fit> = Vec::new();
    for guess in guesses.into_iter().filter(|guess| probe.is_promising(guess)) {
        fits.push(probe.fit(guess));
        if fits.iter().any(Fit::is_exact) {
            break;
        }
    }
    if !fits.iter().any(Fit::is_exact) {
        fits.splice(0..0, probe.few_gradients(even).map(|guess| probe.fit(guess)));
    }
    Ok(probe.accept(coarsest(fits, probe.total_variance).unwrap_or_else(|| probe.fit(even(1)))))
}

/// More cells always fit a little better, so a finer lattice has to fit much better to be chosen.
/// No filter is modelled perfectly, and what that leaves over grows with the contrast.
fn coarsest(fits: Vec<Fit>, total_variance: f64) -> Option<Fit> {
    let least = fits.iter().map(|fit| fit.variance).min_by(f64::total_cmp)?;
    // Compression's ripples are wider than a pixel, so a fine lattice can follow a good part of them.
    let much = if least > 1.0 { 8.0 } else { 2.0 };
    fits.into_iter().find(|fit| fit.variance <= much * least + 5e-4 * total_variance)
}
