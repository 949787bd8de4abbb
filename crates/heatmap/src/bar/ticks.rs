//! Where the labelled ticks are. Labels say which marks count, and marks give the exact places.

use super::ColourBar;
use super::labels::{self, Label, Labels, Side};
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
    /// The most digits that its label can hold.
    pub room: f64,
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
    /// Why these may be the wrong places altogether.
    pub doubt: Option<&'static str>,
}

impl Ticks {
    fn marked(mut all: Vec<Tick>, marks: &[Mark]) -> Self {
        all.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        all.dedup_by(|a, b| a.distance - b.distance < 1.0);
        // A wide mark is likely a thin one enlarged, along with the rounding of its place.
        let bias = 0.3 + 0.4 * stats::median(marks.iter().map(|mark| mark.width)).min(4.0);
        Self { all, are_marked: true, look_logarithmic: crowd_like_logarithms(marks), bias, doubt: None }
    }

    pub fn gaps(&self) -> impl Iterator<Item = f64> {
        self.all.windows(2).map(|pair| pair[1].distance - pair[0].distance)
    }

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
        let is_on_line = |(&value, tick): (&f64, &Tick)| {
            (line.at(value) - tick.distance).abs() <= self.bias.min(1.2) + 1.2 * tick.error
        };
        values.iter().zip(&self.all).all(is_on_line).then_some(line)
    }
}

/// The ticks on whichever side has the more convincing labels. `given` is how many values the user gave.
pub(super) fn find(view: View, bar: &ColourBar, given: usize) -> Option<Ticks> {
    let inside = marks::inside(view, bar);
    let judge = |side: usize| {
        let (merit, ticks) = on_side(Side::new(view, bar, side), bar, &inside)?;
        let has_count = given > 2 && ticks.all.len() == given;
        let is_regular = ticks.is_even() && ticks.all.len() > 2;
        // Labels are more often right of a bar, or below it.
        Some((merit + 0.7 * side as f64 + 0.7 * f64::from(is_regular) + 2.0 * f64::from(has_count), ticks))
    };
    let mut sides: Vec<(f64, Ticks)> = [0, 1].into_iter().filter_map(judge).collect();
    sides.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (merit, ticks) = sides.pop()?;
    let has_rival = sides.pop().is_some_and(|rival| merit - rival.0 < 0.4);
    Some(Ticks { doubt: ticks.doubt.or(has_rival.then_some("could be the text on either side of it")), ..ticks })
}

/// The ticks that one side's labels give, and how much speaks for those being the bar's own.
fn on_side(side: Side, bar: &ColourBar, inside: &[Vec<Mark>]) -> Option<(f64, Ticks)> {
    let labels = labels::find(side, bar);
    let outside = marks::outside(side, bar, labels.as_ref().map_or(3, |labels| labels.depth));
    let marked = labels.as_ref().and_then(|labels| at_marks(bar, labels, &outside, true));
    let by_marks = [at_every_mark(side, bar, &outside, labels.as_ref()), marked].into_iter().flatten();
    if let Some(ticks) = by_marks.max_by_key(|ticks| ticks.all.len()) {
        return Some((3.0, ticks));
    }
    let labels = labels?;
    let lanes = inside.iter().filter_map(|marks| at_marks(bar, &labels, marks, false));
    let best =
        lanes.max_by_key(|ticks| (ticks.is_even(), ticks.all.iter().filter(|tick| tick.error <= MARK_ERROR).count()));
    let marked = best.or_else(|| at_marks(bar, &labels, &step_edges(bar), false));
    let merit = 1.5 * f64::from(marked.is_some())
        - f64::from(labels.depth) / labels.size
        - 2.0 * f64::from(labels.hug_the_grid);
    Some((merit, marked.unwrap_or_else(|| at_text(bar, &labels))))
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
        Mark { position, strength: 1.0, width: 1.0 }
    };
    let is_coarse = bar.swatches.len() <= 24;
    steps.filter(|_| is_coarse).flat_map(|step| step.span).map(mark).collect()
}

/// Puts each label at its mark, if most have one.
fn at_marks(bar: &ColourBar, labels: &Labels, marks: &[Mark], are_outside: bool) -> Option<Ticks> {
    let matched = || labels.all.iter().map(|label| (label, mark_of(bar.way, &label.span, labels, marks)));
    let is_at_end =
        |label: &Label| bar.edges[bar.way].iter().any(|end| (centre(&label.span) - end).abs() < 0.4 * labels.size);
    let expected = labels.all.iter().filter(|label| are_outside || !is_at_end(label)).count();
    let shifts: Vec<f64> = matched().filter_map(|(label, mark)| Some(mark?.position - centre(&label.span))).collect();
    if shifts.is_empty() || 5 * shifts.len() < 3 * expected {
        return None;
    }
    let shift = stats::median(shifts);
    let snap = if are_outside { snapping(matched().filter_map(|(_, mark)| mark)) } else { 0.0 };
    let tick = |(label, mark): (&Label, Option<Mark>)| {
        let by_text = (centre(&label.span) + shift, 2.0 * text_error(labels));
        // A faint mark inside the bar that is out of step with its label is noise.
        let is_in_step = |mark: &Mark| (mark.position - by_text.0).abs() < 0.7 + 0.08 * labels.size;
        let mark =
            mark.filter(|mark| are_outside || bar.way == Direction::X || mark.strength > 60.0 || is_in_step(mark));
        let (position, error) = mark.map_or(by_text, |mark| (mark.position, MARK_ERROR));
        Tick { distance: bar.distance(position - snap), error, room: label.room }
    };
    let mut ticks = Ticks::marked(matched().map(tick).collect(), marks);
    if are_outside && !ticks.is_even() {
        ticks.all.retain(|tick| tick.error <= MARK_ERROR);
    }
    (ticks.all.len() >= 2).then_some(ticks)
}

/// Takes all the marks if they are even and each has text, for labels that touch or that slant away from their marks.
fn at_every_mark(side: Side, bar: &ColourBar, marks: &[Mark], labels: Option<&Labels>) -> Option<Ticks> {
    let strongest = stats::extremes(marks.iter().map(|mark| mark.strength)).1;
    let strong = || marks.iter().filter(|mark| mark.strength > 0.5 * strongest);
    let snap = snapping(strong().copied());
    let tick =
        |mark: &Mark| Tick { distance: bar.distance(mark.position - snap), error: MARK_ERROR, room: f64::INFINITY };
    let ticks = Ticks::marked(strong().map(tick).collect(), marks);
    let are_labelled = labels.is_some_and(|labels| labels.all.len() == ticks.all.len())
        || strong().all(|mark| marks::has_text(side, mark));
    (ticks.all.len() > 2 && ticks.is_even() && are_labelled).then_some(ticks)
}

/// How far the tool has moved its outside marks. Matplotlib draws a thin one in the pixel after the nearest pixel edge.
fn snapping(marks: impl Iterator<Item = Mark>) -> f64 {
    if stats::share(marks, |mark| mark.width < 1.25) > 0.7 { 0.5 } else { 0.0 }
}

/// The mark by a label. Of several, it is the strong one near the text's centre.
fn mark_of(way: Direction, span: &[f64; 2], labels: &Labels, marks: &[Mark]) -> Option<Mark> {
    let length = span[1] - span[0];
    let reach = match way {
        Direction::Y => 1.0 + 0.3 * labels.size,
        Direction::X if labels.are_slanted => 4.0 + 0.5 * length,
        Direction::X => 1.0 + (0.4 * labels.size).max(0.2 * length),
    };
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
    let mut all: Vec<&Label> = labels.all.iter().collect();
    if bar.way == Direction::Y {
        all.reverse();
    }
    let ends = [(0, 0.0), (all.len() - 1, bar.length())];
    let flush = ends.map(|(at, end)| {
        let half = (all[at].span[1] - all[at].span[0]) / 2.0;
        let inset = (bar.distance(centre(&all[at].span)) - end).abs() - half;
        (-1.5..1.0 + 0.4 * labels.size).contains(&inset)
    });
    let placed = |moved: [bool; 2]| {
        let tick = |label: &&Label| Tick { distance: bar.distance(centre(&label.span)), error, room: label.room };
        let mut all: Vec<Tick> = all.iter().map(tick).collect();
        for (_, (at, end)) in moved.into_iter().zip(ends).filter(|(moved, _)| *moved) {
            all[at].distance = end;
        }
        let doubt = labels.are_slanted.then_some("are slanted and have no marks, so their places are unsure");
        let ticks = Ticks { all, are_marked: false, look_logarithmic: false, bias: error, doubt };
        let (least, most) = stats::extremes(ticks.gaps());
        // Three labels are as even with both ends moved as with neither, so moving wins a near tie.
        (most - least + if moved == flush { 0.0 } else { error }, ticks)
    };
    let others = [[flush[0], false], [false, flush[1]], [false; 2]].map(placed);
    others.into_iter().fold(placed(flush), |best, other| if other.0 < best.0 { other } else { best }).1
}
