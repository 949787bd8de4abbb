//! Which strip of the picture is its colour bar.

use std::cmp::Reverse;

use super::outline::{self, End};
use super::strips::{self, Strip};
use super::view::{self, INK, View, contrast, off_blend};
use super::{ColourBar, swatches, ticks};
use crate::colour::{self, Rgb};
use crate::geometry::{Both, Direction};
use crate::{Error, Picture, stats};

const MIN_LENGTH: usize = 24;
/// The score at which no better bar is looked for.
const CONVINCING: f64 = 0.8;
/// The colours of the rest of the picture are sampled on a lattice with this many points a side.
const SAMPLES_A_SIDE: usize = 40;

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
    let (mut best, mut to_beat) = (None, if is_expected { 0.2 } else { 0.4 });
    for page in backgrounds(picture, page, &samples) {
        let inked = strips::inked(picture, page);
        // Most bars are upright, and a convincing one ends the search.
        for view in [Direction::Y, Direction::X].map(|way| View { picture, way, page }) {
            for bar in candidates(view, &strips::find(view, &inked)) {
                let score = score(view, &bar, &samples, to_beat);
                if score > to_beat {
                    (best, to_beat) = (Some(bar), score);
                }
            }
            if to_beat > CONVINCING {
                return best;
            }
        }
    }
    best
}

/// What a bar may be lying on: the page, the picture's rim, or in a screenshot a sheet of some greyish colour.
fn backgrounds(picture: &Picture, page: Option<[u8; 3]>, samples: &[Sample]) -> Vec<Rgb> {
    let bounds = picture.bounds();
    let rim =
        Direction::BOTH.map(|way| [0, bounds[way].end - 1].map(|along| picture.slice(way, along, &bounds)).concat());
    let mut greys: Vec<[u8; 3]> = samples.iter().map(|sample| sample.colour.to_bytes()).collect();
    greys.retain(|&[r, g, b]| r.max(g).max(b) - r.min(g).min(b) < 45);
    greys.sort_unstable();
    let mut common: Vec<_> = greys.chunk_by(|a, b| a == b).filter(|same| same.len() > samples.len() / 100).collect();
    common.sort_by_key(|same| Reverse(same.len()));
    let sheets = common.iter().take(4).map(|same| same[0]);
    let mut found: Vec<Rgb> = Vec::new();
    for colour in page.into_iter().chain([colour::median(&rim.concat())]).chain(sheets).map(Rgb::from) {
        if found.iter().all(|&other| contrast(colour, other) > 4.0) {
            found.push(colour);
        }
    }
    found
}

fn candidates(view: View, strips: &[Strip]) -> Vec<ColourBar> {
    let is_shaped = |strip: &&Strip| strip.along.len() >= MIN_LENGTH.max(strip.across.len() * 3 / 2);
    let is_single = |strip: &&Strip| !strips.iter().any(|other| strip.is_twin_of(other));
    let plausible = |strip: &Strip| {
        let clear_sides = strip.sides_on_the_page(view);
        let bar = (clear_sides > 0).then(|| measure(view, strip))??;
        let is_apart = clear_sides == 2 || is_a_ramp(&bar);
        (is_apart && colour_span(&bar) > 35.0 && swatches::unevenness(view, &bar) < 15.0 && is_a_scale(&bar))
            .then_some(bar)
    };
    strips.iter().filter(is_shaped).filter(is_single).filter_map(plausible).collect()
}

fn measure(view: View, strip: &Strip) -> Option<ColourBar> {
    let [End { position: from, arrow: first }, End { position: to, arrow: last }] = outline::ends(view, strip);
    let sides = [strip.across.start, strip.across.end].map(f64::from);
    let inside = |way, at: f64| at.clamp(0.0, view.picture.bounds()[way].end as f64);
    let edges = Both::from_fn(|way| if way == view.way { [from, to] } else { sides }.map(|at| inside(way, at)));
    (to - from >= MIN_LENGTH as f64).then(|| with_blank_steps(view, read(view, edges, [first, last])))
}

/// Adds an outer step that has the page's colour and no frame, if a tick mark shows where it ends.
fn with_blank_steps(view: View, bar: ColourBar) -> ColourBar {
    if !bar.stepped {
        return bar;
    }
    let step = stats::median(bar.swatches.iter().map(|step| step.span[1] - step.span[0]));
    let is_marked = |position: f64, side: usize| {
        let (edge, out) = view::end_of(&bar.across(), side);
        let is_inked = |along: i32| (1..=2).any(|depth| view.ink(along, edge + out * depth) > 2.0 * INK);
        let along = position as i32;
        (along - 2..=along + 1).any(is_inked) && !is_inked(along - 5) && !is_inked(along + 5)
    };
    let mut edges = bar.edges;
    for (edge, out) in edges[bar.way].iter_mut().zip([-step, step]) {
        let is_blank = [0.3, 0.6, 1.0]
            .iter()
            .all(|share| contrast(view.core((*edge + share * out) as i32, &bar.across()), view.page) < 8.0);
        if is_blank && (is_marked(*edge + out, 0) || is_marked(*edge + out, 1)) {
            *edge += out;
        }
    }
    if edges == bar.edges || bar.arrows != [None; 2] { bar } else { read(view, edges, [None; 2]) }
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
    let is_repeat = |&at: &usize| colours[..at - 1].iter().any(|&earlier| earlier.distance(colours[at]) < 3.0);
    // Maps of categories, such as tab10, turn at most steps but never repeat.
    if bar.stepped { (2..colours.len()).filter(is_repeat).count() <= colours.len() / 8 } else { turns(&colours) <= 3 }
}

/// How often a run of colours turns sharply back.
fn turns(colours: &[Rgb]) -> usize {
    let turns_back = |three: &&[Rgb]| {
        let (before, after) = (three[1] - three[0], three[2] - three[1]);
        before.length().min(after.length()) > 8.0 && before.dot(after) < -0.5 * before.length() * after.length()
    };
    colours.windows(3).filter(turns_back).count()
}

/// How much speaks for a bar, from 0 to 1: it has labels, it is a smooth ramp, and the picture uses its colours.
/// The labels are not looked for if they could not lift it above `to_beat`.
fn score(view: View, bar: &ColourBar, samples: &[Sample], to_beat: f64) -> f64 {
    let used = share_explained(view, bar, samples);
    let form = if is_a_ramp(bar) { 0.35 + 0.65 * used } else { used * likeness_of_steps(view, bar, samples) };
    if form <= to_beat {
        return form;
    }
    form * ticks::find(view, bar, 2).map_or(0.3, |found| if found.is_even() { 1.0 } else { 0.8 })
}

/// The share of the rest of the picture that has a bar's colours. A blend of two steps, as in thin cells, counts half.
fn share_explained(view: View, bar: &ColourBar, samples: &[Sample]) -> f64 {
    let mut colours = outline_colours(bar, 32);
    colours.splice(..0, bar.swatches.first().map(|swatch| swatch.colour));
    colours.extend(bar.swatches.last().map(|swatch| swatch.colour));
    let is_outside = |sample: &&Sample| {
        Direction::BOTH
            .into_iter()
            .any(|way| !(bar.edges[way][0] - 2.0..bar.edges[way][1] + 2.0).contains(&sample.at[way]))
    };
    let rest = samples.iter().filter(is_outside).map(|sample| sample.colour);
    let rest = || rest.clone().filter(|&colour| contrast(colour, view.page) > INK);
    let blends =
        stats::share(rest(), |colour| colours.windows(2).any(|pair| off_blend(colour, pair[0], pair[1]) < 10.0));
    let steps = || stats::share(rest(), |colour| colours.iter().any(|&step| contrast(colour, step) < 10.0));
    if bar.stepped { blends.midpoint(steps()) } else { blends }
}

/// Whether the colours change gradually, and all the way along.
fn is_a_ramp(bar: &ColourBar) -> bool {
    let jumps = bar.swatches.windows(3).map(|three| contrast(three[0].colour, three[2].colour));
    let changing = stats::share(outline_colours(bar, 10).windows(2), |pair| pair[0].distance(pair[1]) > 3.0);
    !bar.stepped && jumps.fold(0.0, f32::max) < 0.5 * colour_span(bar) && changing > 0.6
}

/// Steps are easily confused with a run of cells, which goes to and fro, is uneven, or lies amid other cells.
fn likeness_of_steps(view: View, bar: &ColourBar, samples: &[Sample]) -> f64 {
    let (shortest, longest) = stats::extremes(bar.swatches.iter().map(|step| step.span[1] - step.span[0]));
    let across = bar.way.other();
    let is_abreast = |sample: &&Sample| (bar.edges[bar.way][0]..bar.edges[bar.way][1]).contains(&sample.at[bar.way]);
    let is_filled = |side: &dyn Fn(f64) -> bool| {
        let there = samples.iter().filter(is_abreast).filter(|sample| side(sample.at[across]));
        stats::share(there, |sample| contrast(sample.colour, view.page) > INK) > 0.12
    };
    let is_amid = is_filled(&|at| at < bar.edges[across][0] - 2.0) && is_filled(&|at| at > bar.edges[across][1] + 2.0);
    let faults = [!bar.stepped, longest > 1.2 * shortest + 3.0, turns(&outline_colours(bar, 32)) > 1, is_amid];
    0.85 * 0.6f64.powi(faults.into_iter().filter(|&fault| fault).count() as i32)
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
