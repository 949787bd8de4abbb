//! What the order says of a stretch of rows whose leads, each row's score less the next one's, are known roughly.
//!
//! This is expectation propagation: the leads are jointly normal, and a bell curve stands in for each "at least 0".
//! The covariance matters. Rows with the same count err together, and taken one by one would count many times over.

use std::ops::Range;

use super::vectors::{add, add_product, difference, dot, invert};

/// Whole scores may be level, so a lead is only known to be above minus this.
const LEEWAY: f32 = 0.5;
/// The variance of a bell that says nothing.
const VAGUE: f32 = 2000.0;
/// The least variance of a lead.
const BLUR: f32 = 0.08;
/// The share of variance added for the wars between two gaps, which the covariance counts one side at a time.
const INTERPLAY: f32 = 0.05;
/// The share of the slope that the beliefs are taken to have yielded to. In theory all, but that oscillates.
const YIELD: f32 = 0.6;

/// A normal curve.
#[derive(Clone, Copy)]
struct Bell {
    mean: f32,
    variance: f32,
}

pub(super) struct Stretch {
    pub rows: Range<usize>,
    /// The leads that the beliefs expect.
    leads: Vec<f32>,
    /// The covariance of the leads, gathered afresh in each sweep.
    covariance: Vec<f32>,
    bells: Vec<Bell>,
    /// The inverse of the covariance with the bells' variances added.
    precision: Vec<f32>,
    /// How the log likelihood grows with each lead.
    slope: Vec<f32>,
    /// The slope to which the beliefs have already yielded. It is taken out, so that no evidence counts twice.
    pull: Vec<f32>,
}

/// How one gap moves the leads of a stretch: a vector for each split.
pub(super) struct Effects(pub Vec<Vec<f32>>);

impl Effects {
    fn mean(&self, envoys: &[(usize, f32)]) -> Vec<f32> {
        let mut mean = vec![0.0; self.0[0].len()];
        envoys.iter().for_each(|&(split, share)| add(&mut mean, share, &self.0[split]));
        mean
    }

    /// Vectors whose outer squares add up to the covariance.
    fn deviations(&self, envoys: &[(usize, f32)]) -> Vec<Vec<f32>> {
        let mean = self.mean(envoys);
        let deviation = |&(split, share): &(usize, f32)| {
            self.0[split].iter().zip(&mean).map(|(effect, mean)| share.sqrt() * (effect - mean)).collect()
        };
        envoys.iter().filter(|_| envoys.len() > 1).map(deviation).collect()
    }
}

impl Stretch {
    pub fn new(rows: Range<usize>, leads: Vec<f32>) -> Self {
        let (zeros, square) = (vec![0.0; rows.len()], vec![0.0; rows.len().pow(2)]);
        let bells = vec![Bell { mean: 0.0, variance: VAGUE }; rows.len()];
        Self { rows, leads, covariance: square.clone(), bells, precision: square, slope: zeros.clone(), pull: zeros }
    }

    /// Adds each split's log likelihood, given all the other gaps, to `logs`.
    pub fn weigh(&self, effects: &Effects, envoys: &[(usize, f32)], logs: &mut [f32]) {
        let (slope, echoes) = self.without(&effects.deviations(envoys));
        let mean = effects.mean(envoys);
        let (mut shift, mut pressed, mut last) = (vec![0.0; mean.len()], vec![0.0; mean.len()], &mean);
        for (effect, log) in effects.0.iter().zip(logs) {
            // A split differs from the one before in few leads, which makes this product quick.
            let step = difference(effect, last);
            add_product(&mut pressed, &self.precision, &step);
            add(&mut shift, 1.0, &step);
            let echoed: f32 = echoes.iter().map(|echo| dot(echo, &shift).powi(2)).sum();
            *log += dot(&slope, &shift) - 0.5 * (dot(&pressed, &shift) + echoed);
            last = effect;
        }
    }

    /// Takes one gap's deviations out of the covariance, by the Sherman-Morrison formula.
    /// Returns the slope, and vectors whose outer squares add to the precision.
    fn without(&self, deviations: &[Vec<f32>]) -> (Vec<f32>, Vec<Vec<f32>>) {
        let (mut slope, mut echoes) = (self.slope.clone(), Vec::<Vec<f32>>::new());
        for deviation in deviations {
            let mut echo = vec![0.0; slope.len()];
            add_product(&mut echo, &self.precision, deviation);
            echoes.iter().for_each(|earlier| add(&mut echo, dot(earlier, deviation), earlier));
            // The covariance is a sweep old, so it may hold less than is taken out.
            let rest = (1.0 - dot(&echo, deviation)).max(0.2);
            let unexplained = dot(&slope, deviation) - dot(&self.pull, deviation);
            add(&mut slope, unexplained / rest, &echo);
            echoes.push(echo.iter().map(|cell| cell / rest.sqrt()).collect());
        }
        (slope, echoes)
    }

    /// Follows a gap from one belief to the next.
    pub fn follow(&mut self, effects: &Effects, before: &[(usize, f32)], after: &[(usize, f32)]) {
        let fall = difference(&effects.mean(before), &effects.mean(after));
        add(&mut self.leads, -1.0, &fall);
        add_product(&mut self.slope, &self.precision, &fall);
        for deviation in effects.deviations(after) {
            for (line, &scale) in self.covariance.chunks_mut(deviation.len()).zip(&deviation) {
                add(line, scale, &deviation);
            }
        }
    }

    /// Ends a sweep: fits the bells to the covariance that it gathered.
    pub fn refit(&mut self) {
        self.pull.iter_mut().zip(&self.slope).for_each(|(pull, slope)| *pull = (*pull + YIELD * slope) / 2.0);
        let mut pulled = vec![0.0; self.rows.len()];
        add_product(&mut pulled, &self.covariance, &self.pull);
        let unpulled = difference(&self.leads, &pulled);
        self.solve(&unpulled);
        for (row, bell) in self.bells.iter_mut().enumerate() {
            // What the other bells say of this lead.
            let variance = 1.0 / self.precision[row * self.rows.len() + row];
            let others =
                Bell { mean: bell.mean - self.slope[row] * variance, variance: (variance - bell.variance).max(BLUR) };
            *bell = bell.towards(others.cut_off());
        }
        self.solve(&unpulled);
        self.covariance.fill(0.0);
    }

    fn solve(&mut self, unpulled: &[f32]) {
        let size = self.rows.len();
        self.precision.clone_from(&self.covariance);
        for (cell, bell) in self.precision.iter_mut().step_by(size + 1).zip(&self.bells) {
            *cell += INTERPLAY * *cell + BLUR + bell.variance;
        }
        invert(&mut self.precision, size);
        let misses: Vec<f32> = self.bells.iter().zip(unpulled).map(|(bell, lead)| bell.mean - lead).collect();
        self.slope.fill(0.0);
        add_product(&mut self.slope, &self.precision, &misses);
    }
}

impl Bell {
    /// The bell that moves this one's mean and variance as cutting off its negative part would.
    fn cut_off(self) -> Self {
        /// A lead that is more deviations than this below 0 counts for no more.
        const OUTLIER: f32 = 3.0;
        let deviation = self.variance.sqrt();
        let height = ((self.mean + LEEWAY) / deviation).clamp(-OUTLIER, 2.0 * OUTLIER);
        let lift = mean_above(-height);
        let variance = self.variance * (1.0 / (lift * (lift + height)) - 1.0);
        Self { mean: self.mean + deviation / (lift + height), variance: variance.min(VAGUE.max(100.0 * self.variance)) }
    }

    /// Most of the way to another bell: they all move at once, and would overshoot.
    fn towards(self, other: Self) -> Self {
        let (ours, theirs) = (0.3 / self.variance, 0.7 / other.variance);
        Self { mean: (ours * self.mean + theirs * other.mean) / (ours + theirs), variance: 1.0 / (ours + theirs) }
    }
}

/// The mean of the part of a standard normal above `x`, by Abramowitz and Stegun's formula 26.2.17.
fn mean_above(x: f32) -> f32 {
    const TERMS: [f32; 5] = [1.330_274_5, -1.821_256, 1.781_478, -0.356_563_78, 0.319_381_53];
    let t = 1.0 / (1.0 + 0.231_641_9 * x.abs());
    let tail_over_density = TERMS.iter().fold(0.0, |sum, term| (sum + term) * t);
    let density = (-0.5 * x * x).exp() / std::f32::consts::TAU.sqrt();
    if x >= 0.0 { 1.0 / tail_over_density } else { density / (1.0 - density * tail_over_density) }
}
