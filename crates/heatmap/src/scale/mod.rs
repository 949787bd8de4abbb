//! What the colours mean.

mod clip;
mod known;
mod ramp;
mod row_sum;
mod steps;

pub(crate) use ramp::{Ramp, Spot};

use crate::colour::Rgb;
use crate::geometry::Table;
use crate::stats::{self, Curve, Line};
use crate::{Calibration, Error, Hints, Sample};

/// The value at each position on a ramp.
pub(crate) struct Scale {
    pub curve: Curve,
    /// Whether the cells' colours fall on whole numbers.
    pub whole: bool,
    /// How far the curve itself may be out, in values.
    pub error: f64,
    /// The value from which on all cells have one colour.
    pub clip: Option<f64>,
    pub warnings: Vec<String>,
    source: String,
}

/// The positions of the cells that are on the ramp, and what can be told from them alone.
struct Positions {
    table: Table<Option<f64>>,
    ends: [f64; 2],
    noise: f64,
}

impl Positions {
    fn all(&self) -> impl Iterator<Item = f64> {
        self.table.items.iter().flatten().copied()
    }

    /// The ramp's ends, the one with the lower value first.
    fn ends_by_value(&self, curve: &Curve) -> [f64; 2] {
        let [first, last] = self.ends;
        if curve.at(first) <= curve.at(last) { [first, last] } else { [last, first] }
    }

    fn is_at(&self, end: f64, position: f64) -> bool {
        (position - end).abs() <= self.noise
    }
}

/// Sets the scale from the best evidence given.
pub(crate) fn calibrate(
    ramp: &Ramp,
    spots: &Table<Option<Spot>>,
    page: Option<Rgb>,
    hints: &Hints,
) -> Result<Scale, Error> {
    let positions = positions(ramp, spots);
    if positions.ends[1] - positions.ends[0] < 2.0 * ramp.noise {
        return Err(Error::NoHeatmap("all of the cells have the same colour".into()));
    }
    let [low, high] = likely_direction(ramp, &positions, page);
    let between = |values: [f64; 2]| {
        let slope = (values[1] - values[0]) / (high - low);
        Curve::from(Line { slope, offset: values[0] - slope * low })
    };
    let mut scale = if !hints.known.is_empty() {
        known::calibrate(&positions, hints)?
    } else if let Some(range) = hints.range {
        let guessed = "--range was laid from the colour nearest to the page's to the furthest, as there is no colour \
                       bar: check its direction, and that the cells reach both of its ends";
        Scale::new(between(range), "the range given").warning(guessed)
    } else if let Some(sum) = hints.row_sum {
        row_sum::calibrate(&positions, sum, hints.integer, low)?
    } else {
        let unscaled = "nothing sets the scale, so the values are positions from 0 to 1 along the colours: give \
                        --known, --range, or --row-sum with --integer";
        return Ok(Scale::new(between([0.0, 1.0]), "nothing: positions from 0 to 1").warning(unscaled));
    };
    scale.clip = clip::find(&positions, &scale, hints);
    Ok(scale)
}

fn positions(ramp: &Ramp, spots: &Table<Option<Spot>>) -> Positions {
    let table = spots.map(|spot| spot.filter(|spot| spot.on_ramp).map(|spot| spot.position));
    let mut sorted: Vec<f64> = table.items.iter().flatten().copied().collect();
    sorted.sort_unstable_by(f64::total_cmp);
    let first = end(&sorted, ramp.noise);
    sorted.reverse();
    let ends = [first, end(&sorted, ramp.noise)];
    Positions { table, ends, noise: ramp.noise }
}

/// Where the ramp ends, given the positions from that end inwards. The cells there scatter around the end by their
/// noise, and a few strays just beyond a great pile of cells are not the end.
fn end(inwards: &[f64], noise: f64) -> f64 {
    let pile = |from: usize| {
        let rest = &inwards[from..];
        &rest[..rest.partition_point(|position| (position - rest[0]).abs() <= 1.5 * noise)]
    };
    let piles = (0..=inwards.len() / 300)
        .map(|strays| (strays, pile(strays)))
        .filter(|(strays, pile)| pile.len() >= 20 * strays);
    stats::median(piles.map(|(_, pile)| pile).max_by_key(|pile| pile.len()).unwrap_or_default().iter().copied())
}

/// The ramp's ends, low first, going by the habit of drawing low values like the page.
fn likely_direction(ramp: &Ramp, positions: &Positions, page: Option<Rgb>) -> [f64; 2] {
    let [first, last] = positions.ends;
    let contrast = |end: f64| (ramp.colour_at(end).lightness() - page.map_or(255.0, Rgb::lightness)).abs();
    if contrast(first) <= contrast(last) { [first, last] } else { [last, first] }
}

impl Scale {
    fn new(curve: Curve, source: &str) -> Self {
        Self { curve, whole: false, error: 0.0, clip: None, warnings: Vec::new(), source: source.into() }
    }

    fn warning(mut self, warning: impl Into<String>) -> Self {
        self.warnings.push(warning.into());
        self
    }

    /// The value at a position, made whole if the scale is.
    pub fn value(&self, position: f64) -> f64 {
        let value = self.curve.at(position);
        if self.whole { value.round() + 0.0 } else { value }
    }

    /// How much the value changes within `reach` of a position.
    pub fn spread(&self, position: f64, reach: f64) -> f64 {
        (self.curve.at(position + reach) - self.curve.at(position - reach)).abs() / 2.0
    }

    pub fn describe(&self, ramp: &Ramp, spots: &Table<Option<Spot>>, hints: &Hints) -> Calibration {
        let positions = positions(ramp, spots);
        let [low, high] = positions.ends_by_value(&self.curve);
        let sample = |position: f64, value: f64| Sample {
            colour: ramp.colour_at(position).to_bytes(),
            position: (position - low) / (high - low),
            value,
            fitted: self.curve.at(position),
        };
        let along = (0..=100).map(|percent| low + (high - low) * f64::from(percent) / 100.0);
        let mut evidence: Vec<(f64, f64)> = known::points(&positions, hints).map(|(_, point)| point).collect();
        if evidence.is_empty() && self.whole {
            evidence = positions.all().map(|position| (position, self.value(position))).collect();
            evidence.sort_by(|a, b| a.0.total_cmp(&b.0));
            evidence.dedup_by(|a, b| (a.0 - b.0).abs() < 0.2);
        }
        Calibration {
            source: self.source.clone(),
            fit: along.map(|position| sample(position, self.curve.at(position))).collect(),
            evidence: evidence.into_iter().map(|(position, value)| sample(position, value)).collect(),
            clip: self.clip,
            log: hints.log,
        }
    }
}
