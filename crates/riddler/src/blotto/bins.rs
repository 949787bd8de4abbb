//! Histograms with round edges.

use riddler_chart::{Color, Layer};
use serde::Serialize;

use super::spread::Counts;

/// One bar of a histogram.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bin {
    /// The least number that it may hold.
    pub from: f64,
    /// Its numbers are less than this.
    pub below: f64,
    /// How many it holds.
    pub entries: usize,
}

/// Equal bins whose width is 1, 2 or 5 times a power of ten.
#[derive(Clone, Copy)]
pub(super) struct Bins {
    factor: f64,
    power: i32,
    /// The first and the last bin, counted from the one that starts at 0.
    span: [i64; 2],
    grain: f64,
}

impl Bins {
    /// Bins for multiples of `grain` are at least that wide.
    pub(super) fn new([low, high]: [f64; 2], most: usize, grain: f64) -> Self {
        let least = grain.max(1e-9 * high).max(1e-24);
        let rough = if high > low { (high - low) / most as f64 } else { high / 100.0 }.max(least);
        let power = rough.log10().floor() as i32;
        let factor = [1.0, 2.0, 5.0].into_iter().find(|factor| factor * 10f64.powi(power) >= rough).unwrap_or(10.0);
        let bins = Self { factor, power, span: [0; 2], grain };
        Self { span: [low, high].map(|number| bins.holding(number)), ..bins }
    }

    /// Dividing by ten gives 0.3 where multiplying by a tenth does not.
    fn edge(self, bin: i64) -> f64 {
        let (digits, scale) = (bin as f64 * self.factor, 10f64.powi(self.power.abs()));
        if self.power < 0 { digits / scale } else { digits * scale }
    }

    fn holding(self, number: f64) -> i64 {
        let nearest = (number / self.width()).round() as i64;
        nearest - i64::from(number < self.edge(nearest))
    }

    pub(super) fn width(self) -> f64 {
        self.edge(1)
    }

    pub(super) fn edges(self) -> impl Iterator<Item = f64> {
        (self.span[0]..=self.span[1] + 1).map(move |bin| self.edge(bin))
    }

    /// Counts the numbers in each bin. Any beyond the bins are left out.
    pub(super) fn fill(self, counts: &Counts) -> Vec<Bin> {
        let empty = |bin| Bin { from: self.edge(bin), below: self.edge(bin + 1), entries: 0 };
        let mut bins: Vec<Bin> = (self.span[0]..=self.span[1]).map(empty).collect();
        for (number, count) in counts.iter() {
            let bin = usize::try_from(self.holding(number) - self.span[0]).ok().and_then(|at| bins.get_mut(at));
            bin.into_iter().for_each(|bin| bin.entries += count);
        }
        bins
    }

    /// Where a bin's edge is drawn: a multiple of the grain stands in the middle of its place.
    fn drawn(self, edge: f64) -> f64 {
        edge - self.grain / 2.0
    }

    /// The ends of an axis for these bins.
    pub(super) fn range(self) -> [f64; 2] {
        let room = 0.4 * self.width();
        [self.drawn(self.edge(self.span[0])) - room, self.drawn(self.edge(self.span[1] + 1)) + room]
    }

    /// Bars that are `height` high for each entry, over this part of each bin's width.
    pub(super) fn bars(self, bins: &[Bin], height: f64, part: [f64; 2], color: Color) -> Layer {
        let across = |bin: &Bin| part.map(|share| self.drawn(bin.from) + share * self.width());
        Layer::bars(bins.iter().map(|bin| (across(bin), [0.0, bin.entries as f64 * height])), color)
    }
}

/// The most entries in any of the bins.
pub(super) fn tallest<'a>(bins: impl IntoIterator<Item = &'a Bin>) -> f64 {
    bins.into_iter().map(|bin| bin.entries).max().unwrap_or(0) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bins_hold_each_number_between_their_edges() {
        let tenths = (0..=30).map(|tenths| f64::from(tenths) / 10.0).collect();
        for numbers in [tenths, vec![0.0], vec![7.5], vec![3.0, 9e12], vec![1e12, 1e12 + 0.5], vec![0.0, 1e-24]] {
            let counts = Counts::of(numbers.iter().copied());
            let bins = counts.bins(30).fill(&counts);
            assert!(bins.len() <= 32 && bins.iter().map(|bin| bin.entries).sum::<usize>() == numbers.len());
            for Bin { from, below, entries } in bins {
                assert_eq!(entries, numbers.iter().filter(|number| (from..below).contains(number)).count());
            }
        }
    }
}
