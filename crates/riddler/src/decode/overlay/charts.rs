//! The colour scale's calibration, as charts.

use riddler_chart::{Color, Layer, Plot, Rect};
use riddler_heatmap::{Calibration, Sample};

use crate::decode::round_to;

/// More would only cover one another.
const MOST_DOTS: usize = 1000;

pub(super) fn fit(calibration: &Calibration) -> Plot {
    let (x, label) = value_axis(calibration);
    let fit = || calibration.fit.iter();
    let ribbon = fit().zip(fit().skip(1)).filter(|(from, to)| (x(to.value) - x(from.value)).is_finite());
    let ribbon =
        ribbon.map(|(from, to)| (Rect::between([x(from.value), -0.09], [x(to.value), -0.04]), Color::rgb(from.colour)));
    let dot = |sample: &Sample| ([x(sample.value), sample.position], Color::rgb(sample.colour));
    let plot = Plot::new("Colour against value")
        .with_labels(label, "position along the colours")
        .with(Layer::cells(ribbon))
        .with(Layer::line(fit().map(|sample| [x(sample.value), sample.position]), Color::GREY).named("fit"))
        .with(Layer::colored_points(evidence(calibration).map(dot)));
    let clip = |clip: f64| {
        Layer::vertical(x(clip), Color::BLUE)
            .dashed()
            .named(format!("clipped from {}", round_to(clip, clip.abs() / 1e4)))
    };
    calibration.clip.map(clip).into_iter().fold(plot, Plot::with)
}

/// Clipped cells have no residual: the fit does not claim to know them.
pub(super) fn residuals(calibration: &Calibration) -> Plot {
    let (x, label) = value_axis(calibration);
    let unclipped = evidence(calibration).filter(|sample| calibration.clip.is_none_or(|clip| sample.value <= clip));
    let dot = |sample: &Sample| ([x(sample.value), x(sample.fitted) - x(sample.value)], Color::rgb(sample.colour));
    Plot::new("Residual")
        .with_labels(label, if calibration.log { "log₁₀ (fit / value)" } else { "fit − value" })
        .with(Layer::horizontal(0.0, Color::GREY))
        .with(Layer::colored_points(unclipped.map(dot)))
}

fn value_axis(calibration: &Calibration) -> (fn(f64) -> f64, &'static str) {
    if calibration.log { (f64::log10, "log₁₀ value") } else { (|value| value, "value") }
}

fn evidence(calibration: &Calibration) -> impl Iterator<Item = &Sample> {
    calibration.evidence.iter().step_by(calibration.evidence.len().div_ceil(MOST_DOTS).max(1))
}
