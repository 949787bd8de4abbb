//! Cuts a text out of a picture, upright and at the recogniser's size.

use ndarray::Array3;

use crate::geometry::Both;

const HEIGHT: usize = 20;
/// The height that digits are scaled to.
const DIGIT: f64 = 10.0;
/// No label is longer than this many columns, some 40 digits.
const MAX_WIDTH: usize = 320;
/// A patch with nothing darker than this is blank, and its noise is not enlarged.
const FAINTEST: f32 = 30.0;

/// Which way a text reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turn {
    Rightwards,
    Upwards,
    Downwards,
}

/// Where a text is. The recogniser takes ink that touches a patch's ends for tick marks, never for a minus sign.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Patch {
    pub turn: Turn,
    /// Its extent in the direction of reading, in the picture's x or y.
    pub span: [f64; 2],
    /// Its middle in the other direction.
    pub middle: f64,
    /// The height of a digit.
    pub size: f64,
    /// How much blank page is put at each end.
    pub margin: f64,
}

impl Patch {
    /// The ink by row, column and a single channel, from 0 to 1, taking the digits to be `factor` times their size.
    pub(super) fn cut(&self, factor: f64, ink: &impl Fn(i32, i32) -> f32) -> Array3<f32> {
        let (step, length) = (factor * self.size / DIGIT, self.span[1] - self.span[0] + 2.0 * self.margin);
        let width = ((length / step / 2.0).round() as usize * 2).clamp(8, MAX_WIDTH);
        let (across, samples) = (length / width as f64, (step.ceil() as usize).clamp(1, 6));
        let offsets = || (0..samples).map(|k| (k as f64 + 0.5) / samples as f64);
        let strip = Array3::from_shape_fn((HEIGHT, width, 1), |(row, col, _)| {
            let at = |down: f64, right: f64| {
                self.ink_at((col as f64 + right) * across, (row as f64 + down - HEIGHT as f64 / 2.0) * step, ink)
            };
            offsets().flat_map(|down| offsets().map(move |right| at(down, right))).sum::<f32>() / samples.pow(2) as f32
        });
        let black = strip.fold(FAINTEST, |black, &ink| black.max(ink));
        strip / black
    }

    /// The ink at a distance from the patch's start and below its middle, as the text is read.
    fn ink_at(&self, onwards: f64, down: f64, ink: &impl Fn(i32, i32) -> f32) -> f32 {
        let ([first, last], onwards) = (self.span, onwards - self.margin);
        if !(0.0..=last - first).contains(&onwards) {
            return 0.0;
        }
        let onwards = onwards.min(last - first - 0.5).max(0.5);
        let at = match self.turn {
            Turn::Rightwards => Both { x: first + onwards, y: self.middle + down },
            Turn::Upwards => Both { x: self.middle + down, y: last - onwards },
            Turn::Downwards => Both { x: self.middle - down, y: first + onwards },
        };
        let (x, y) = (at.x - 0.5, at.y - 0.5);
        let (left, top, right_share, lower_share) = (x.floor() as i32, y.floor() as i32, x - x.floor(), y - y.floor());
        let blend = |a: f32, b: f32, share: f64| a + (b - a) * share as f32;
        let line = |y: i32| blend(ink(left, y), ink(left + 1, y), right_share);
        blend(line(top), line(top + 1), lower_share)
    }
}
