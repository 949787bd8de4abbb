//! From the values that the user gave, and the ticks that were found, to the values along the bar.

use super::ticks::Ticks;
use super::{ColourBar, Ruler};
use crate::stats::{self, Curve, Line};
use crate::{Error, Hints};

pub(super) fn check_hints(hints: &Hints) -> Result<(), Error> {
    let require = |holds: bool, flag, problem: &str| {
        if holds { Ok(()) } else { Err(Error::BadHint { flag, problem: problem.into() }) }
    };
    let ticks = &hints.ticks;
    require(ticks.iter().all(|tick| tick.abs() < 1e100), "--ticks", "holds a value that is not a number")?;
    require(ticks.len() != 1, "--ticks", "needs at least two values: the bar's lowest and highest label")?;
    let is_in_order = ticks.is_sorted_by(|a, b| a < b) || ticks.is_sorted_by(|a, b| a > b);
    require(is_in_order, "--ticks", "must rise or fall all the way, with no value twice")?;
    let is_allowed = |value: &f64| !hints.log || *value > 0.0;
    require(ticks.iter().all(is_allowed), "--ticks", "must be positive when --log is given")?;
    require(hints.range.iter().flatten().all(is_allowed), "--range", "must be positive when --log is given")
}

pub(super) fn from_range(bar: &ColourBar, range: [f64; 2], log: bool) -> Ruler {
    let [low, high] = range.map(|value| if log { value.log10() } else { value });
    let curve = Line { slope: (high - low) / bar.length(), offset: low }.into();
    Ruler { curve, error: 1.0, ticks: Vec::new(), source: "the range given".into(), warnings: Vec::new() }
}

pub(super) fn from_ticks(bar: &ColourBar, found: Option<Ticks>, hints: &Hints) -> Result<Ruler, Error> {
    let found = found.ok_or_else(|| refuse("no labels were found beside the colour bar"))?;
    let values: Vec<f64> = hints.ticks.iter().map(|&value| if hints.log { value.log10() } else { value }).collect();
    let mut ruler = match values[..] {
        _ if values.len() == found.all.len() => through_all(bar, &found, &values)?,
        [first, last] => between_ends(bar, &found, [first, last], hints.log)?,
        _ => despite_count(bar, &found, &values)?,
    };
    let is_straight = values.len() == 2 || found.fit(&values).is_some();
    if !hints.log && is_straight && (found.look_logarithmic || are_decades(&hints.ticks, found.all.len())) {
        ruler.warnings.push("the colour bar's ticks look logarithmic: if they are, give --log".into());
    }
    if let Some(rounding) = rounding_of_ends(bar, &found, hints) {
        ruler.error += rounding * bar.length();
        if rounding > 0.01 {
            let doubt = "the colour bar is labelled only at its ends, perhaps with rounded values";
            ruler.warnings.push(format!("{doubt}: give --range if you know the exact ones"));
        }
    }
    Ok(ruler)
}

fn refuse(problem: &str) -> Error {
    Error::NoScale(format!("{problem}: give the values at its ends with --range, or its edges with --bar"))
}

/// Each label has its value: one line if that fits, and else a line from each tick to the next.
fn through_all(bar: &ColourBar, found: &Ticks, values: &[f64]) -> Result<Ruler, Error> {
    let fitted = found.fit(values);
    let place = |(&value, tick): (&f64, &super::ticks::Tick)| fitted.map_or(tick.distance, |line| line.at(value));
    let ticks: Vec<f64> = values.iter().zip(&found.all).map(place).collect();
    let curve = Curve::through(ticks.iter().copied().zip(values.iter().copied()).collect());
    let curve = curve.ok_or_else(|| refuse("the labels beside the colour bar overlap"))?;
    // Beyond the outer ticks the error of the slope adds up.
    let (first, last) = (ticks[0], ticks[ticks.len() - 1]);
    let lever = 1.0 + 2.0 * first.max(bar.length() - last).max(0.0) / (last - first);
    let averaged = if fitted.is_some() { (2.0 / ticks.len() as f64).sqrt() } else { 1.0 };
    let error = found.bias + lever * averaged * stats::median(found.all.iter().map(|tick| tick.error));
    let by = if found.are_marked { "ticks" } else { "labels" };
    Ok(Ruler { curve, error, source: format!("{} {by} on the colour bar", ticks.len()), ticks, warnings: Vec::new() })
}

/// Only the outer labels have values, and the rest are taken to be evenly valued between them.
fn between_ends(bar: &ColourBar, found: &Ticks, [first, last]: [f64; 2], log: bool) -> Result<Ruler, Error> {
    let count = found.all.len();
    let ranks = ranks(found);
    let steps = ranks.as_ref().map_or(count - 1, |ranks| ranks[count - 1]);
    let value = |rank: usize| first + (last - first) * rank as f64 / steps as f64;
    let is_round = |steps: usize| is_round_step(first, (last - first) / steps as f64, bar.stepped);
    let advice = "give all the labels with --ticks";
    let (mut ruler, doubt) = match ranks {
        Some(ranks) => {
            let ruler = through_all(bar, found, &ranks.into_iter().map(value).collect::<Vec<_>>())?;
            let is_sure =
                if log { ((last - first) * 2.0 / steps as f64 + 0.15).rem_euclid(1.0) < 0.3 } else { is_round(steps) };
            let spans_the_bar = ruler.ticks[0].abs().max((bar.length() - ruler.ticks[count - 1]).abs()) < 2.0;
            let is_sure = is_sure || spans_the_bar && !bar.stepped && steps + 1 == count;
            (ruler, (!is_sure).then_some("would not be round numbers if evenly valued"))
        }
        None if log => {
            let ends = Ticks { all: vec![found.all[0], found.all[count - 1]], ..*found };
            (through_all(bar, &ends, &[first, last])?, (!found.are_marked).then_some("are unevenly spaced"))
        }
        None if is_round(steps) && has_one_bend(found) => {
            let ruler = through_all(bar, found, &(0..count).map(value).collect::<Vec<_>>())?;
            (ruler, Some("are unevenly spaced, and were taken to be evenly valued"))
        }
        None => {
            let problem = format!("the {count} labels found beside the colour bar are unevenly spaced");
            return Err(Error::NoScale(format!("{problem}: {advice}, or give --log or --range")));
        }
    };
    ruler
        .warnings
        .extend(doubt.map(|doubt| format!("the {count} labels found beside the colour bar {doubt}: {advice}")));
    Ok(ruler)
}

/// Each tick's place in an even row, of which a few may be missing.
fn ranks(found: &Ticks) -> Option<Vec<usize>> {
    let gaps = || found.all.windows(2).map(|pair| pair[1].distance - pair[0].distance);
    let usual = stats::quantile(gaps(), 0.4);
    let mut ranks = vec![0];
    for gap in gaps() {
        ranks.push(ranks[ranks.len() - 1] + ((gap / usual).round() as usize).max(1));
    }
    let missing = ranks[ranks.len() - 1] + 1 - ranks.len();
    let fits = found.fit(&ranks.iter().map(|&rank| rank as f64).collect::<Vec<_>>()).is_some();
    (fits && 5 * missing <= ranks.len() && !(missing > 0 && has_one_bend(found))).then_some(ranks)
}

/// Whether the ticks have one spacing up to some tick, and another from there on.
fn has_one_bend(found: &Ticks) -> bool {
    let gaps: Vec<f64> = found.all.windows(2).map(|pair| pair[1].distance - pair[0].distance).collect();
    gaps.windows(2).filter(|pair| (pair[0] - pair[1]).abs() > 2.5).count() == 1
}

/// Whether a plotting tool would label from `first` by this step. The bins of a stepped bar are often uneven, so
/// only the plainest steps pass there.
fn is_round_step(first: f64, step: f64, strict: bool) -> bool {
    let digits = step.abs() / 10f64.powf((step.abs().log10() + 1e-9).floor());
    let is_among = |round: &[f64]| round.iter().any(|round| (digits - round).abs() < 1e-6);
    let is_aligned = ((2.0 * first / step).round() - 2.0 * first / step).abs() < 1e-6;
    is_among(&[1.0, 2.0, 2.5, 5.0]) || !strict && is_aligned && is_among(&[1.5, 3.0, 4.0, 6.0, 7.5, 8.0])
}

/// Whether the outer values are powers of ten, with one label for each power between them.
fn are_decades(given: &[f64], count: usize) -> bool {
    let [first, last] = [given[0], given[given.len() - 1]].map(f64::log10);
    let is_whole = |power: f64| (power - power.round()).abs() < 1e-9;
    count > 2 && is_whole(first) && is_whole(last) && (last - first).abs().round() as usize == count - 1
}

/// The share of the range that rounding may hide, when a bar has only its data's least and greatest value as labels.
fn rounding_of_ends(bar: &ColourBar, found: &Ticks, hints: &Hints) -> Option<f64> {
    let (&[first, last], [low, high]) = (&hints.ticks[..], &found.all[..]) else { return None };
    let are_multiples =
        |unit: f64| [first, last].iter().all(|value| (value / unit - (value / unit).round()).abs() < 1e-6);
    let range = (last - first).abs();
    let unit =
        (0..6).map(|digits| 10f64.powf(range.log10().floor() - f64::from(digits))).find(|&unit| are_multiples(unit))?;
    let is_at_ends = !found.are_marked && low.distance == 0.0 && high.distance == bar.length();
    (is_at_ends && !hints.log && range > 10.0 * unit && !are_multiples(5.0 * unit)).then_some(0.5 * unit / range)
}

/// More or fewer labels were found than given. That is harmless if the outer ones fix a line that meets the others.
fn despite_count(bar: &ColourBar, found: &Ticks, values: &[f64]) -> Result<Ruler, Error> {
    let (count, given) = (found.all.len(), values.len());
    let (first, last) = (found.all[0].distance, found.all[count - 1].distance);
    let place = |value: f64| first + (last - first) * (value - values[0]) / (values[given - 1] - values[0]);
    let pair = |&value: &f64| {
        Some((value, *found.all.iter().find(|tick| (tick.distance - place(value)).abs() < 1.0 + tick.error)?))
    };
    let (values, all): (Vec<f64>, Vec<_>) = values.iter().filter_map(pair).unzip();
    if values.len() < count.min(given) || values.len() < 3 || 4 * values.len() < 3 * given {
        let problem = format!("{given} values were given, but {count} labels were found beside the colour bar");
        return Err(Error::HintMisfits { flag: "--ticks", problem: format!("{problem}; --range needs no labels") });
    }
    let mut ruler = through_all(bar, &Ticks { all, ..*found }, &values)?;
    ruler
        .warnings
        .push(format!("{given} ticks were given and {count} found: the outer ones were taken to be the same"));
    Ok(ruler)
}
