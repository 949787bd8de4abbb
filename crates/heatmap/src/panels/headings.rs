//! The words that name a facet.

use std::ops::Range;

use super::pieces::{Sheet, is_grey, tint};
use crate::colour::Rgb;
use crate::geometry::{Direction, Rect};
use crate::{colour, stats};

/// Whether a few words run along a side, near its `edge` and about its middle, on the page or on a grey strip.
pub(super) fn has_heading(sheet: Sheet, way: Direction, side: &Range<usize>, edge: usize) -> bool {
    let reach = 10 * sheet.tile + side.len() / 10;
    let lines = edge.saturating_sub(reach)..(edge + reach).min(sheet.picture.bounds()[way.other()].end);
    holds_words(&lines.map(|across| middle_of(sheet, way, side, across)).collect::<Vec<_>>())
}

/// The grey strips that hold a block's headings.
pub(super) fn strips(sheet: Sheet, block: &Rect) -> Vec<Rect> {
    let sides = Direction::BOTH.into_iter().flat_map(|way| [(way, false), (way, true)]);
    let strip = |(way, is_last): (Direction, bool)| {
        let (mut strip, Range { start, end }) =
            (block.grown(sheet.tile + 1, &sheet.picture.bounds()), block[way].clone());
        let inwards = (0..(end - start) / 3).map(|depth| if is_last { end - 1 - depth } else { start + depth });
        let lines = inwards.map(|at| middle_of(sheet, way.other(), &block[way.other()], at));
        let depth = sheet.tile + strip_depth(sheet, lines.skip(sheet.tile))?;
        strip[way] = if is_last { end - depth..strip[way].end } else { strip[way].start..start + depth };
        Some(strip)
    };
    sides.filter_map(strip).collect()
}

/// How many of the lines that lead into a block are of one grey, if words are written on them.
fn strip_depth(sheet: Sheet, lines: impl Iterator<Item = Vec<[u8; 3]>>) -> Option<usize> {
    let mut lines = lines.peekable();
    let ground = Some(colour::median(lines.peek()?)).filter(|&ground| is_grey(ground) && sheet.is_ink(ground))?;
    let is_strip = |line: &Vec<[u8; 3]>| {
        stats::share(line, |&pixel| colour::difference(pixel, ground) <= sheet.noise + 2) > 0.3
            && stats::share(line, |&pixel| is_grey(pixel)) > 0.7
    };
    let strip: Vec<_> = lines.take_while(is_strip).collect();
    holds_words(&strip).then_some(strip.len())
}

/// The pixels along a side, without its ends.
fn middle_of(sheet: Sheet, way: Direction, side: &Range<usize>, across: usize) -> Vec<[u8; 3]> {
    (side.start + side.len() / 8..side.end - side.len() / 8).map(|along| sheet.picture.at(way, along, across)).collect()
}

fn holds_words(lines: &[Vec<[u8; 3]>]) -> bool {
    let written: Vec<bool> = lines.iter().map(|line| is_centred_text(line)).collect();
    written.windows(5).any(|lines| lines == [true; 5])
}

/// Whether a line is plain and grey but for thin strokes, close together about its middle.
fn is_centred_text(line: &[[u8; 3]]) -> bool {
    let (ground, length) = (line[0], line.len());
    let marks: Vec<usize> = (0..length).filter(|&at| colour::difference(line[at], ground) > 40).collect();
    let (Some(first), Some(last)) = (marks.first(), marks.last()) else { return false };
    let mean = marks.iter().fold(Rgb::default(), |sum, &at| sum + line[at].into()) * (1.0 / marks.len() as f32);
    is_grey(ground)
        // Text that is smoothed for a screen has coloured fringes, which cancel out.
        && tint(mean.to_bytes()) < 30
        && (first + last).abs_diff(length) < length / 4
        && marks.windows(2).all(|pair| pair[1] - pair[0] < 12 + length / 12)
        && marks.chunk_by(|a, b| a + 1 == *b).all(|stroke| stroke.len() < 10 + length / 20)
}
