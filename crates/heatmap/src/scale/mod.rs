//! What the colours mean.

mod clip;
mod key;
mod known;
mod ramp;
mod row_sum;
mod spots;
mod steps;
mod trace;

pub(crate) use key::{Key, Origin};
pub(crate) use ramp::Ramp;
pub(crate) use spots::{Spot, locate};

use crate::bar::Ruler;
use crate::colour::Rgb;
use crate::geometry::Table;
use crate::stats::{self, Curve, Line};
use crate::{Calibration, Error, Hints, Sample};

/// Tools give one colour to all values within about this share of the scale.
const COLOUR_STEP: f64 = 1.0 / 256.0;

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

/// The positions of the cells that are on the ramp, and what can be told from them alone.
#[derive(Clone)]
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
    key: &Key,
    ruler: Option<&Ruler>,
    spots: &Table<Option<Spot>>,
    page: Option<Rgb>,
    hints: &Hints,
) -> Result<Scale, Error> {
    let (ramp, positions) = (&key.ramp, positions(&key.ramp, spots));
    if let (Origin::Bar(bar), Some(ruler)) = (&key.origin, ruler) {
        let per_pixel = ramp.length() / bar.length();
        let scale =
            Scale { warnings: ruler.warnings.clone(), ..Scale::new(ruler.curve.stretched(per_pixel), &ruler.source) };
        return Ok(
            Scale { log: hints.log, play: ruler.error * per_pixel, ..scale }.of_whole_ramp(key, &positions, hints)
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

/// Lays `--range`, or else 0 to 1, evenly between two positions.
fn from_range(key: &Key, [first, last]: [f64; 2], hints: &Hints) -> Scale {
    let log = hints.log && hints.range.is_some();
    let [low, high] = hints.range.unwrap_or([0.0, 1.0]).map(|value| if log { value.log10() } else { value });
    let slope = (high - low) / (last - first);
    let (colours, doubt, cure) = match &key.origin {
        Origin::Bar(_) => ("the bar".into(), None, "--ticks with the lowest and the highest of its labels"),
        Origin::Given => ("the colour map".into(), None, "--range"),
        Origin::Recognised(name) => (
            format!("the colour map {name}"),
            Some(format!(
                "the colours are those of {name}, taken as not reversed: confirm it with --colormap {name} or {name}_r"
            )),
            "--range",
        ),
        Origin::Traced => {
            let guessed = "--range was laid from the colour nearest to the page's to the furthest, as there is no colour \
                           bar: check its direction and that the cells reach both ends, or give --colormap";
            (
                "the cells' colours".into(),
                hints.range.map(|_| guessed.into()),
                "--known, --range, or --row-sum with --integer",
            )
        }
    };
    let unscaled =
        format!("nothing sets the scale, so the values are positions from 0 to 1 along {colours}: give {cure}");
    let source = if hints.range.is_some() {
        format!("the range given, along {colours}")
    } else {
        format!("positions from 0 to 1 along {colours}")
    };
    let warnings = doubt.into_iter().chain(hints.range.is_none().then_some(unscaled)).collect();
    Scale { log, warnings, ..Scale::new(Line { slope, offset: low - slope * first }.into(), &source) }
}

fn positions(ramp: &Ramp, spots: &Table<Option<Spot>>) -> Positions {
    let table = spots.map(|spot| spot.filter(|spot| spot.on_ramp).map(|spot| spot.place.position));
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
    if inwards.is_empty() {
        return 0.0;
    }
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
        let (warnings, source) = (Vec::new(), source.into());
        Self { curve, log: false, whole: false, error: 0.0, play: 0.0, clip: None, limits: None, warnings, source }
    }

    /// For a ramp that is the whole of the tool's scale, with its steps and its ends.
    fn of_whole_ramp(self, key: &Key, positions: &Positions, hints: &Hints) -> Self {
        let (length, bar) = (key.ramp.length(), if let Origin::Bar(bar) = key.origin { Some(bar) } else { None });
        let limits = [0, 1].map(|end| {
            let position = end as f64 * length;
            let has_arrow = bar.is_some_and(|bar| bar.arrows[end].is_some());
            // Counts pile up at 0 and correlations at 1 with no clipping, so without an arrow it takes a great pile.
            let piles_up = bar.is_none_or(|bar| !bar.stepped)
                && self.curve.at(position).abs() > 0.02 * self.spread(length / 2.0, length / 2.0)
                && clip::is_heaped(positions, position, length);
            Limit { position, exceeded: has_arrow || piles_up }
        });
        let top = limits[usize::from(self.curve.at(length) > self.curve.at(0.0))].position;
        let clip = (hints.row_sum.is_some() && !self.log)
            .then(|| self.curve.at(top))
            .map(|top| if hints.integer { top.round() } else { top });
        Self { limits: Some(limits), play: self.play.hypot(COLOUR_STEP * length / 2.0), clip, ..self }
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
