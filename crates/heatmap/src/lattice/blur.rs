//! How resampling spread an edge over pixels.

use std::f64::consts::PI;
use std::sync::LazyLock;

/// The filters that pictures are resampled with.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Filter {
    /// The mean over an area. As wide as a cell, it is linear interpolation between the cells' centres.
    Box,
    Tent,
    Cubic,
    Lanczos,
}

const STEPS: usize = 240;

impl Filter {
    pub const ALL: [Self; 4] = [Self::Box, Self::Tent, Self::Cubic, Self::Lanczos];

    fn radius(self) -> f64 {
        [0.5, 1.0, 2.0, 3.0][self as usize]
    }

    fn height(self, x: f64) -> f64 {
        let sinc = |x: f64| (PI * x).sin() / (PI * x);
        match self {
            Self::Box => 1.0,
            Self::Tent => 1.0 - x,
            Self::Cubic if x < 1.0 => (1.5 * x - 2.5) * x * x + 1.0,
            Self::Cubic => ((2.5 - 0.5 * x) * x - 4.0) * x + 2.0,
            Self::Lanczos => sinc(x) * sinc(x / 3.0),
        }
    }

    /// The filter's running total from one end to the other, rising from 0 to 1.
    fn integral(self) -> Vec<f64> {
        let mut totals = vec![0.0];
        for step in 0..STEPS {
            let x = ((2 * step + 1) as f64 / STEPS as f64 - 1.0) * self.radius();
            totals.push(totals[step] + self.height(x.abs()));
        }
        totals.iter().map(|total| total / totals[STEPS]).collect()
    }
}

static INTEGRALS: LazyLock<[Vec<f64>; 4]> = LazyLock::new(|| Filter::ALL.map(Filter::integral));

/// A filter, stretched to `width` pixels for each of its units.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Blur {
    pub filter: Filter,
    pub width: f64,
}

impl Blur {
    /// Each pixel is the mean of what it covers.
    pub const SHARP: Self = Self { filter: Filter::Box, width: 1.0 };

    /// How far an edge reaches, in pixels.
    pub fn radius(self) -> f64 {
        self.filter.radius() * self.width
    }

    /// The share of a pixel's colour that comes from beyond an edge, when its centre lies `past` that edge.
    pub fn share(self, past: f64) -> f64 {
        let at = (past / self.radius() + 1.0).clamp(0.0, 2.0) * (STEPS / 2) as f64;
        let (integral, step) = (&INTEGRALS[self.filter as usize], (at as usize).min(STEPS - 1));
        integral[step] + (integral[step + 1] - integral[step]) * (at - step as f64)
    }

    /// How fast that share changes with the edge's position, on average within `reach` of it.
    pub fn slope(self, past: f64, reach: f64) -> f64 {
        (self.share(past + reach) - self.share(past - reach)) / (2.0 * reach)
    }
}
