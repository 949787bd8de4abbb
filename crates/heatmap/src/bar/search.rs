//! Which strip of the picture is its colour bar.

use super::outline::{self, End};
use super::strips::{self, Strip};
use super::view::{self, INK, View, contrast, off_blend};
use super::{ColourBar, swatches, ticks};
use crate::colour::{self, Rgb};
use crate::geometry::{Both, Direction};
use crate::{Error, Picture, stats};

const MIN_LENGTH: usize = 24;
/// The colours of the rest of the picture are sampled on a lattice with this many points a side.
const SAMPLES_A_SIDE: usize = 48;

/// The bar whose edges the user gave.
pub(super) fn at(picture: &Picture, edges: Both<[f64; 2]>) -> Result<ColourBar, Error> {
    for way in Direction::BOTH {
        let [from, to] = edges[way];
        if !(from.is_finite() && to.is_finite() && from + 2.0 <= to) {
            let problem = "must be left, top, right, bottom, at least 2 pixels apart".into();
            return Err(Error::BadHint { flag: "--bar", problem });
        }
        if from <= -0.5 || to >= picture.bounds()[way].end as f64 + 0.5 {
            let problem = format!("it reaches outside the picture's {} x {} pixels", picture.width(), picture.height());
            return Err(Error::HintMisfits { flag: "--bar", problem });
        }
    }
    let way = if edges.y[1] - edges.y[0] > edges.x[1] - edges.x[0] { Direction::Y } else { Direction::X };
    let view = View::around(picture, way, edges);
    let strip = Strip { along: view::pixels(edges[way]), across: view::pixels(edges[way.other()]) };
    let [first, last] = outline::ends(view, &strip);
    let bar = read(view, edges, [first.arrow, last.arrow]);
    if colour_span(&bar) < 10.0 {
        return Err(Error::HintMisfits { flag: "--bar", problem: "the colour does not change along it".into() });
    }
    Ok(bar)
}

/// The likeliest bar. Less evidence will do if the user has said that there is one.
pub(super) fn anywhere(picture: &Picture, page: Option<[u8; 3]>, is_expected: bool) -> Option<ColourBar> {
    let samples = flat_samples(picture);
    let least = if is_expected { 0.2 } else { 0.4 };
    backgrounds(picture, page, &samples).into_iter().find_map(|page| {
        let inked = strips::inked(picture, page);
        let views = Direction::BOTH.map(|way| View { picture, way, page });
        let bars = views.into_iter().flat_map(|view| candidates(view, &strips::find(view, &inked)));
        let scored = bars.map(|bar| (score(View { picture, way: bar.way, page }, &bar, &samples), bar));
        scored.filter(|(score, _)| *score >= least).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, bar)| bar)
    })
}

/// What a bar may be lying on: the page, the picture's rim, or in a screenshot a white sheet within them.
fn backgrounds(picture: &Picture, page: Option<[u8; 3]>, samples: &[Sample]) -> Vec<Rgb> {
    let bounds = picture.bounds();
    let rim =
        Direction::BOTH.map(|way| [0, bounds[way].end - 1].map(|along| picture.slice(way, along, &bounds)).concat());
    let mut greys: Vec<[u8; 3]> = samples.iter().map(|sample| sample.colour.to_bytes()).collect();
    greys.retain(|&[r, g, b]| r.abs_diff(g).max(g.abs_diff(b)) < 12);
    greys.sort_unstable();
    let commonest = greys.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map(|same| same[0]);
    let mut found: Vec<Rgb> = Vec::new();
    for colour in [page, Some(colour::median(&rim.concat())), commonest].into_iter().flatten().map(Rgb::from) {
        if found.iter().all(|&other| contrast(colour, other) > 4.0) {
            found.push(colour);
        }
    }
    found
}

fn candidates(view: View, strips: &[Strip]) -> Vec<ColourBar> {
    let is_shaped = |strip: &&Strip| strip.along.len() >= MIN_LENGTH.max(strip.across.len() * 3 / 2);
    let is_single = |strip: &&Strip| strip.stands_alone(view) && !strips.iter().any(|other| strip.is_twin_of(other));
    let bars = strips.iter().filter(is_shaped).filter(is_single).filter_map(|strip| measure(view, strip));
    bars.filter(|bar| colour_span(bar) > 35.0 && swatches::unevenness(view, bar) < 15.0 && is_a_scale(bar)).collect()
}

fn measure(view: View, strip: &Strip) -> Option<ColourBar> {
    let [End { position: from, arrow: first }, End { position: to, arrow: last }] = outline::ends(view, strip);
    let sides = [strip.across.start, strip.across.end].map(f64::from);
    let inside = |way, at: f64| at.clamp(0.0, view.picture.bounds()[way].end as f64);
    let edges = Both::from_fn(|way| if way == view.way { [from, to] } else { sides }.map(|at| inside(way, at)));
    (to - from >= MIN_LENGTH as f64 / 2.0).then(|| read(view, edges, [first, last]))
}

/// `arrows` are in the picture's order, top or left first.
fn read(view: View, edges: Both<[f64; 2]>, mut arrows: [Option<Rgb>; 2]) -> ColourBar {
    if view.way == Direction::Y {
        arrows.reverse();
    }
    let mut bar = ColourBar { edges, way: view.way, swatches: Vec::new(), stepped: false, arrows };
    swatches::read(view, &mut bar);
    bar
}

/// The bar's colours at up to `count` even places, averaged so that noise drops out.
fn outline_colours(bar: &ColourBar, count: usize) -> Vec<Rgb> {
    let each = if bar.stepped { 1 } else { bar.swatches.len().div_ceil(count).max(1) };
    bar.swatches.chunks(each).map(|some| view::mean(some.iter().map(|swatch| swatch.colour))).collect()
}

fn colour_span(bar: &ColourBar) -> f32 {
    let colours = outline_colours(bar, 16);
    colours.iter().flat_map(|&a| colours.iter().map(move |&b| contrast(a, b))).fold(0.0, f32::max)
}

/// A scale's colours move on, where data and annotations go back and forth.
fn is_a_scale(bar: &ColourBar) -> bool {
    let colours = outline_colours(bar, 32);
    let turns_back = |three: &[Rgb]| {
        let (before, after) = (three[1] - three[0], three[2] - three[1]);
        before.length().min(after.length()) > 8.0 && before.dot(after) < -0.5 * before.length() * after.length()
    };
    let is_repeat = |at: usize| colours[..at - 1].iter().any(|&earlier| earlier.distance(colours[at]) < 3.0);
    let repeats = if bar.stepped { (2..colours.len()).filter(|&at| is_repeat(at)).count() } else { 0 };
    // Maps of categories, such as tab10, turn at most steps but never repeat.
    if bar.stepped { repeats <= colours.len() / 8 } else { colours.windows(3).filter(|c| turns_back(c)).count() <= 3 }
}

/// How much speaks for a bar, from 0 to 1: it has labels, it is a smooth ramp, and the picture uses its colours.
fn score(view: View, bar: &ColourBar, samples: &[Sample]) -> f64 {
    let colours = outline_colours(bar, 48);
    let is_on_bar = |colour: Rgb| match bar.stepped {
        true => colours.iter().any(|&step| contrast(colour, step) < 8.0),
        false => colours.windows(2).any(|pair| off_blend(colour, pair[0], pair[1]) < 8.0),
    };
    let is_outside = |sample: &&Sample| {
        Direction::BOTH
            .into_iter()
            .any(|way| !(bar.edges[way][0] - 2.0..bar.edges[way][1] + 2.0).contains(&sample.at[way]))
    };
    let rest = samples.iter().filter(is_outside).filter(|sample| contrast(sample.colour, view.page) > INK);
    let used = stats::share(rest, |sample| is_on_bar(sample.colour));
    let is_ramp = !bar.stepped && largest_jump(bar) < 0.5 * colour_span(bar);
    let form = if is_ramp { 0.35 + 0.65 * used } else { 0.8 * used };
    if form < 0.2 {
        return form;
    }
    let labels = ticks::find(view, bar, 2).map_or(0.3, |found| if found.is_even() { 1.0 } else { 0.8 });
    form * labels
}

fn largest_jump(bar: &ColourBar) -> f32 {
    bar.swatches.windows(3).map(|three| contrast(three[0].colour, three[2].colour)).fold(0.0, f32::max)
}

struct Sample {
    at: Both<f64>,
    colour: Rgb,
}

/// Pixels from all over the picture that are like a neighbour, and so are seldom the edges of text and lines.
fn flat_samples(picture: &Picture) -> Vec<Sample> {
    let places = |size: u32| view::spread(1..size as i32 - 1, SAMPLES_A_SIDE).map(|at| at as usize);
    let all = places(picture.height()).flat_map(|y| places(picture.width()).map(move |x| (x, y)));
    let sample = |(x, y): (usize, usize)| {
        let pixel = picture.row(y)[x];
        let is_like = |others: [[u8; 3]; 2]| others.iter().all(|&other| colour::difference(pixel, other) < 24);
        let is_flat =
            is_like([x - 1, x + 1].map(|x| picture.row(y)[x])) || is_like([y - 1, y + 1].map(|y| picture.row(y)[x]));
        is_flat.then(|| Sample { at: Both { x: x as f64, y: y as f64 }, colour: pixel.into() })
    };
    all.filter_map(sample).collect()
}
