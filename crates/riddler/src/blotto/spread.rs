//! How some numbers are spread.

use serde::Serialize;

use super::bins::Bins;

/// The mean and the quartiles of some numbers. Each quartile is one of the numbers: the least that a quarter, half or
/// three quarters of them don't exceed.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Spread {
    /// Their mean.
    pub mean: f64,
    /// The least.
    pub min: f64,
    /// The lower quartile.
    pub lower_quartile: f64,
    /// The median.
    pub median: f64,
    /// The upper quartile.
    pub upper_quartile: f64,
    /// The greatest.
    pub max: f64,
}

/// Numbers in rising order, each with how often it occurs.
pub(super) struct Counts(Vec<(f64, usize)>);

impl Counts {
    pub(super) fn new(counted: impl IntoIterator<Item = (f64, usize)>) -> Self {
        let mut counted: Vec<_> = counted.into_iter().filter(|&(_, count)| count > 0).collect();
        counted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let merged = |equals: &[(f64, usize)]| (equals[0].0, equals.iter().map(|(_, count)| count).sum());
        Self(counted.chunk_by(|a, b| a.0 == b.0).map(merged).collect())
    }

    pub(super) fn of(numbers: impl IntoIterator<Item = f64>) -> Self {
        Self::new(numbers.into_iter().map(|number| (number, 1)))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (f64, usize)> {
        self.0.iter().copied()
    }

    pub(super) fn total(&self) -> usize {
        self.iter().map(|(_, count)| count).sum()
    }

    /// The least number that this share of them don't exceed.
    pub(super) fn quantile(&self, share: f64) -> f64 {
        let (wanted, mut seen) = (share * self.total() as f64, 0);
        let reaches = |&(_, count): &(f64, usize)| {
            seen += count;
            seen as f64 >= wanted
        };
        self.iter().find(reaches).map_or(0.0, |(number, _)| number)
    }

    pub(super) fn spread(&self) -> Spread {
        let [min, lower_quartile, median, upper_quartile, max] =
            [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| self.quantile(share));
        let mean = self.iter().map(|(number, count)| number * count as f64).sum::<f64>() / self.total().max(1) as f64;
        Spread { mean, min, lower_quartile, median, upper_quartile, max }
    }

    /// The coarsest usual unit of which nearly all the numbers are multiples, or else 0.
    pub(super) fn grain(&self) -> f64 {
        let fits = |unit: &f64| {
            let strays = self.iter().filter(|(number, _)| (number / unit - (number / unit).round()).abs() > 1e-6);
            let vanishes = (f64::MIN_POSITIVE..*unit).contains(&self.quantile(1.0));
            !vanishes && 50 * strays.map(|(_, count)| count).sum::<usize>() <= self.total()
        };
        [1.0, 0.5, 0.1, 0.01].into_iter().find(fits).unwrap_or(0.0)
    }

    /// About `most` bins or fewer, that hold all the numbers.
    pub(super) fn bins(&self, most: usize) -> Bins {
        Bins::new([self.quantile(0.0), self.quantile(1.0)], most, self.grain())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quartiles_are_among_the_numbers() {
        let Spread { mean, min, lower_quartile, median, upper_quartile, max } =
            Counts::of([9.0, 1.0, 1.0, 4.0, 5.0]).spread();
        assert_eq!([mean, min, lower_quartile, median, upper_quartile, max], [4.0, 1.0, 1.0, 4.0, 5.0, 9.0]);
    }
}
