//! A grid of values shown as colours, and its colour bar.

use crate::axis::Axis;
use crate::plot::TICK_INK;
use crate::{Align, Canvas, Color, Rect, Stroke, Text};

/// From orange through near white to blue, evenly spaced.
const RAMP: [[u8; 3]; 5] = [[140, 52, 4], [232, 146, 74], [247, 245, 240], [96, 165, 208], [8, 62, 120]];
const BAR_GAP: f64 = 18.0;
const BAR_WIDTH: f64 = 16.0;

/// Values that fill a plot, from orange at the low end through white to blue at the high end.
#[derive(Debug, Clone)]
pub struct Shading {
    label: String,
    scale: Axis,
    columns: usize,
    values: Vec<f64>,
}

impl Shading {
    /// What the colour bar takes beside the plot.
    pub(crate) const BAR_ROOM: f64 = 100.0;

    /// `values` holds rows of `columns`, top row first. The colours span `range`, and `label` says what they measure.
    pub fn new(label: impl Into<String>, range: [f64; 2], columns: usize, values: Vec<f64>) -> Self {
        let scale = Axis::new(range[0], range[1]).unwrap_or_else(|| Axis::around(values.iter().copied()));
        Self { label: label.into(), scale, columns, values }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        canvas.picture(area, self.columns, self.values.iter().map(|&value| color(self.scale.share(value))));
        canvas.outline(area, Stroke::new(Color::GREY, 1.0));
    }

    /// Draws the colour bar to the right of `plot`.
    pub(crate) fn draw_bar(&self, canvas: &mut Canvas, plot: Rect) {
        let bar = Rect::new(plot.x + plot.width + BAR_GAP, plot.y, BAR_WIDTH, plot.height);
        let [_, [right, bottom]] = bar.corners();
        canvas.picture(bar, 1, (0..256).rev().map(|level| color((f64::from(level) + 0.5) / 256.0)));
        canvas.outline(bar, Stroke::new(Color::GREY, 1.0));
        for (value, label) in self.scale.ticks(bar.height / 50.0, false) {
            let y = bottom - bar.height * self.scale.share(value);
            canvas.line(&[[right, y], [right + 4.0, y]], Stroke::new(Color::GREY, 1.0));
            canvas.text([right + 7.0, y + 4.0], &Text::new(label, 11.0).with_color(TICK_INK));
        }
        let label = Text::new(&self.label, 13.0).with_align(Align::Middle).upwards();
        canvas.text([right + 48.0, bar.y + bar.height / 2.0], &label);
    }
}

/// The colour at a share of the scale. A missing value is grey.
fn color(share: f64) -> [u8; 3] {
    if share.is_nan() {
        return [0xbb; 3];
    }
    let place = share.clamp(0.0, 1.0) * (RAMP.len() - 1) as f64;
    let below = (place as usize).min(RAMP.len() - 2);
    let mix = |low: u8, high: u8| f64::from(low) + (place - below as f64) * (f64::from(high) - f64::from(low));
    [0, 1, 2].map(|channel| mix(RAMP[below][channel], RAMP[below + 1][channel]).round() as u8)
}
