//! What the colours mean.

mod clip;
mod key;
mod known;
mod positions;
mod ramp;
mod range;
mod row_sum;
mod spots;
mod steps;
mod trace;

pub(crate) use key::{Key, Origin};
pub(crate) use ramp::Ramp;
pub(crate) use spots::{Spot, locate};

use self::positions::{Positions, likely_direction, positions};
use self::range::from_range;
use crate::bar::Ruler;
use crate::colour::Rgb;
use crate::geometry::Table;
use crate::stats::Curve;
use crate::{Calibration, Error, Hints, Sample};

/// The value at each position on a ramp.
pub(crate) struct Scale {
    /// On a logarithmic scale this gives the value's logarithm.
    pub curve: Curve,
    pub log: bool,
    /// Whether the cells' colours fall on whole numbers.
    pub whole: bool,
    /// How far the curve itself may be out, in values and in positions.
    pub error: f64,
    pub play: f64,
    /// The value from which on all cells have one colour.
    pub clip: Option<f64>,
    /// The ramp's first and last position, where it is known to end. Any value beyond has the colour there.
    pub limits: Option<[Limit; 2]>,
    pub warnings: Vec<String>,
    source: String,
}

/// One end of a colour scale.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub position: f64,
    /// Whether there are signs that values lie beyond it.
    pub exceeded: bool,
}

/// Sets the scale from the best evidence given.
pub(crate) fn calibrate(
    key: &Key,
    ruler: Option<&Ruler>,
    spots: &Table<Option<Spot>>,
    page: Option<Rgb>,
    hints: &Hints,
) -> Result<Scale, Error> {
    let (ramp, positions) = (&key.ramp, positions(&key.ramp, spots));
    known::check_places(&positions, hints)?;
    if let (Origin::Bar(bar), Some(ruler)) = (&key.origin, ruler) {
        let per_pixel = ramp.length() / bar.length();
        let scale =
            Scale { warnings: ruler.warnings.clone(), ..Scale::new(ruler.curve.stretched(per_pixel), &ruler.source) };
        return Ok(
            Scale { log: ruler.log, play: ruler.error * per_pixel, ..scale }.of_whole_ramp(key, &positions, hints)
        );
    }
    if !hints.ticks.is_empty() {
        return Err(Error::NoScale("--ticks needs a colour bar, and none was found: give its edges with --bar".into()));
    }
    let traced = matches!(key.origin, Origin::Traced);
    if traced && positions.ends[1] - positions.ends[0] < 2.0 * ramp.noise {
        return Err(Error::NoHeatmap("all of the cells have the same colour".into()));
    }
    let ends = if traced { likely_direction(ramp, &positions, page) } else { [0.0, ramp.length()] };
    let mut scale = match (hints.known.is_empty(), hints.range, hints.row_sum) {
        (false, ..) => known::calibrate(&positions, hints)?,
        (true, None, Some(sum)) => row_sum::calibrate(&positions, sum, hints.integer, ends[0] < ends[1])?,
        _ if traced => from_range(key, ends, hints),
        _ => return Ok(from_range(key, ends, hints).of_whole_ramp(key, &positions, hints)),
    };
    if !scale.log && (hints.range.is_some() || hints.row_sum.is_some() || !hints.known.is_empty()) {
        scale.clip = clip::find(&positions, &scale, hints);
    }
    Ok(scale)
}

impl Scale {
    fn new(curve: Curve, source: &str) -> Self {
        let (warnings, source) = (Vec::new(), source.into());
        Self { curve, log: false, whole: false, error: 0.0, play: 0.0, clip: None, limits: None, warnings, source }
    }

    /// A value from what the curve gives.
    pub fn unwarp(&self, warped: f64) -> f64 {
        if self.log { 10f64.powf(warped) } else { warped }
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
        let ends = self.limits.map_or(positions.ends, |limits| limits.map(|limit| limit.position));
        let [low, high] = Positions { ends, ..positions.clone() }.ends_by_value(&self.curve);
        let sample = |position: f64, value: f64| Sample {
            colour: ramp.colour_at(position).to_bytes(),
            position: (position - low) / (high - low),
            value,
            fitted: self.unwarp(self.curve.at(position)),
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
            fit: along.map(|position| sample(position, self.unwarp(self.curve.at(position)))).collect(),
            evidence: evidence.into_iter().map(|(position, value)| sample(position, value)).collect(),
            clip: self.clip,
            log: self.log,
        }
    }
}
