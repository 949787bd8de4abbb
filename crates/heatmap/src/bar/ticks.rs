//! Where the labelled ticks are. Labels say which marks count, and marks give the exact places.

use super::ColourBar;
use super::labels::{self, Labels, Side};
use super::marks::{self, Mark};
use super::view::View;
use crate::geometry::Direction;
use crate::stats::{self, Line};

/// The place of one label's value.
#[derive(Debug, Clone, Copy)]
pub(super) struct Tick {
    pub distance: f64,
    /// How far out that may be, in pixels.
    pub error: f64,
}

/// The ticks of a bar, in order of distance.
pub(super) struct Ticks {
    pub all: Vec<Tick>,
    /// Whether marks or the edges of steps placed them, and not their text alone.
    pub are_marked: bool,
    /// Whether unlabelled marks crowd towards one end of each interval.
    pub look_logarithmic: bool,
    /// The part of each tick's error that they all share, which no fit removes.
    pub bias: f64,
}

impl Ticks {
    pub fn is_even(&self) -> bool {
        self.fit(&(0..self.all.len()).map(|rank| rank as f64).collect::<Vec<_>>()).is_some()
    }

    /// The line from one value for each tick to its distance, if every tick lies on it.
    pub fn fit(&self, values: &[f64]) -> Option<Line> {
        let best = stats::extremes(self.all.iter().map(|tick| tick.error)).0;
        let points = |limit: f64| -> Vec<(f64, f64)> {
            let good = values.iter().zip(&self.all).filter(|(_, tick)| tick.error <= limit);
            good.map(|(&value, tick)| (value, tick.distance)).collect()
        };
        let is_enough = |points: &Vec<_>| points.len() >= 2.max(values.len().div_ceil(2));
        let line = Line::fit(&Some(points(1.5 * best)).filter(is_enough).unwrap_or_else(|| points(f64::INFINITY)))?;
        let is_on_line =
            |(&value, tick): (&f64, &Tick)| (line.at(value) - tick.distance).abs() <= 0.6 + 1.2 * tick.error;
        values.iter().zip(&self.all).all(is_on_line).then_some(line)
    }
}

/// The ticks on whichever side has the more convincing labels. `given` is how many values the user gave.
pub(super) fn find(view: View, bar: &ColourBar, given: usize) -> Option<Ticks> {
    let inside = marks::inside(view, bar);
    let on_side = |side: usize| {
        let side = Side::new(view, bar, side);
        let labels = labels::find(side, bar)?;
        let outside = marks::outside(side, bar, &labels);
        let marked = at_marks(bar, &labels, &outside, true);
        let merit = 3.0 * f64::from(marked.is_some()) - f64::from(labels.depth) / labels.size;
        let within = || {
            let both = inside.iter().filter_map(|marks| at_marks(bar, &labels, marks, false));
            both.max_by_key(|ticks| (ticks.is_even(), ticks.all.iter().filter(|tick| tick.error <= MARK_ERROR).count()))
        };
        let marked = marked.or_else(within).or_else(|| at_marks(bar, &labels, &step_edges(bar), false));
        let ticks = marked.unwrap_or_else(|| at_text(bar, &labels));
        let has_count = given > 2 && ticks.all.len() == given;
        let is_regular = ticks.is_even() && (ticks.all.len() > 2 || !ticks.are_marked);
        Some((merit + f64::from(ticks.are_marked) + f64::from(is_regular) + 2.0 * f64::from(has_count), ticks))
    };
    [0, 1].into_iter().filter_map(on_side).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, ticks)| ticks)
}

const MARK_ERROR: f64 = 0.5;

fn text_error(labels: &Labels) -> f64 {
    0.6 + 0.04 * labels.size
}

fn centre(span: &[f64; 2]) -> f64 {
    span[0].midpoint(span[1])
}

/// The edges of a stepped bar's steps, as marks.
fn step_edges(bar: &ColourBar) -> Vec<Mark> {
    let steps = bar.swatches.iter().filter(|_| bar.stepped);
    let mark = |distance: f64| {
        let position = if bar.way == Direction::X { bar.edges.x[0] + distance } else { bar.edges.y[1] - distance };
        Mark { position, strength: 1.0, is_snapped: false }
    };
    let is_coarse = bar.swatches.len() <= 24;
    steps.filter(|_| is_coarse).flat_map(|step| step.span).map(mark).collect()
}

/// Puts each label at its mark, if most have one.
fn at_marks(bar: &ColourBar, labels: &Labels, marks: &[Mark], are_outside: bool) -> Option<Ticks> {
    let matched: Vec<Option<Mark>> =
        labels.spans.iter().map(|span| mark_of(bar.way, span, labels.size, marks)).collect();
    let is_at_end =
        |span: &&[f64; 2]| bar.edges[bar.way].iter().any(|end| (centre(span) - end).abs() < 0.4 * labels.size);
    let expected = labels.spans.iter().filter(|span| are_outside || !is_at_end(span)).count();
    let pairs = || labels.spans.iter().zip(&matched).filter_map(|(span, mark)| Some((centre(span), (*mark)?)));
    let count = pairs().count();
    if count == 0 || 5 * count < 3 * expected || count == 1 && labels.spans.len() > 3 {
        return None;
    }
    let shift = stats::median(pairs().map(|(centre, mark)| mark.position - centre));
    // Matplotlib draws a mark one pixel wide in the pixel after the nearest pixel edge.
    let is_snapped = stats::share(pairs(), |(_, mark)| mark.is_snapped) > 0.7;
    let snap = if are_outside && is_snapped { 0.5 } else { 0.0 };
    let tick = |(span, mark): (&[f64; 2], &Option<Mark>)| match mark {
        Some(mark) => Some(Tick { distance: bar.distance(mark.position - snap), error: MARK_ERROR }),
        None if are_outside && !is_at_end(&span) => None,
        None => Some(Tick { distance: bar.distance(centre(span) + shift - snap), error: 2.0 * text_error(labels) }),
    };
    let mut all: Vec<Tick> = labels.spans.iter().zip(&matched).filter_map(tick).collect();
    all.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    all.dedup_by(|a, b| a.distance - b.distance < 1.0);
    let look_logarithmic = crowd_like_logarithms(marks);
    (all.len() >= 2).then_some(Ticks { all, are_marked: true, look_logarithmic, bias: 0.5 })
}

/// The mark by a label. Of several, it is the strong one near the text's centre.
fn mark_of(way: Direction, span: &[f64; 2], size: f64, marks: &[Mark]) -> Option<Mark> {
    let reach = if way == Direction::Y { 1.0 + 0.3 * size } else { 1.0 + (0.4 * size).max(0.2 * (span[1] - span[0])) };
    let offset = |mark: &Mark| (mark.position - centre(span)).abs() / reach;
    let merit = |mark: &Mark| mark.strength * (1.0 - 0.5 * offset(mark));
    marks.iter().filter(|mark| offset(mark) <= 1.0).max_by(|a, b| merit(a).total_cmp(&merit(b))).copied()
}

/// Whether some marks in a row are spaced as 1, 2, 3, 4 and 5 are on a logarithmic scale, in either direction.
fn crowd_like_logarithms(marks: &[Mark]) -> bool {
    let fits = |five: &[Mark], order: [f64; 5]| {
        let points: Vec<_> = order.iter().zip(five).map(|(value, mark)| (value.log10(), mark.position)).collect();
        let is_close = |line: Line| points.iter().all(|&(x, y)| (line.at(x) - y).abs() < 0.8);
        Line::fit(&points).is_some_and(|line| line.slope.abs() > 30.0 && is_close(line))
    };
    marks.windows(5).any(|five| fits(five, [1.0, 2.0, 3.0, 4.0, 5.0]) || fits(five, [5.0, 4.0, 3.0, 2.0, 1.0]))
}

/// Puts each label at its text's centre, or at the bar's end if it was pushed in to lie flush with that.
fn at_text(bar: &ColourBar, labels: &Labels) -> Ticks {
    let error = text_error(labels);
    let mut spans: Vec<[f64; 2]> = labels.spans.iter().map(|span| span.map(|at| bar.distance(at))).collect();
    if bar.way == Direction::Y {
        spans = spans.into_iter().rev().map(|[top, bottom]| [bottom, top]).collect();
    }
    let last = spans.len() - 1;
    let is_flush = |inset: f64| (-1.5..1.0 + 0.4 * labels.size).contains(&inset);
    let flush = [is_flush(spans[0][0]), is_flush(bar.length() - spans[last][1])];
    let placed = |moved: [bool; 2]| {
        let mut all: Vec<Tick> = spans.iter().map(|span| Tick { distance: centre(span), error }).collect();
        for (moved, at, distance) in [(moved[0], 0, 0.0), (moved[1], last, bar.length())] {
            if moved {
                all[at].distance = distance;
            }
        }
        Ticks { all, are_marked: false, look_logarithmic: false, bias: error }
    };
    let roughness = |ticks: &Ticks| {
        let (least, most) = stats::extremes(ticks.all.windows(2).map(|pair| pair[1].distance - pair[0].distance));
        most - least
    };
    // Three labels are as even with both ends moved as with neither, so moving wins a near tie.
    let handicap = |moved: [bool; 2]| if moved == flush { 0.0 } else { error };
    let choices =
        [flush, [flush[0], false], [false, flush[1]], [false; 2]].map(|moved| (handicap(moved), placed(moved)));
    let best = choices.into_iter().min_by(|a, b| (a.0 + roughness(&a.1)).total_cmp(&(b.0 + roughness(&b.1))));
    best.map_or_else(|| placed(flush), |(_, ticks)| ticks)
}
