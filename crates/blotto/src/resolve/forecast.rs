//! The first phase: every row holds a chance for each of its splits, and the chances sharpen one another.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::belief::{Belief, Prospects};
use super::fit::Fit;
use super::order::{Effects, Stretch};
use super::puzzle::Puzzle;
use crate::Control;

/// The most rows whose covariance is kept together. Its inverse takes the cube of this.
const STRETCH: usize = 512;

pub(super) struct Forecast<'a> {
    puzzle: &'a Puzzle<'a>,
    beliefs: Vec<Belief>,
    stretches: Vec<Stretch>,
    prospects: Prospects,
    /// Scores count in this unit: about what one castle of one war can change.
    unit: f32,
    rng: Pcg64Mcg,
}

impl<'a> Forecast<'a> {
    pub fn new(even: &Fit<'a>, rng: Pcg64Mcg) -> Self {
        let (puzzle, unit) = (even.puzzle, (1_u64 << even.ladder.rise_unit) as f32);
        let beliefs: Vec<Belief> = puzzle.gaps.iter().map(|gap| Belief::new(puzzle, gap)).collect();
        let leads = leads(&Fit::new(puzzle, beliefs.iter().map(|belief| belief.splits[0].clone())), unit);
        let length = leads.len().div_ceil(leads.len().div_ceil(STRETCH).max(1)).max(1);
        let stretch = |(first, leads): (usize, &[f32])| Stretch::new(first..first + leads.len(), leads.to_vec());
        let stretches = (0..).step_by(length).zip(leads.chunks(length)).map(stretch).collect();
        Self { puzzle, beliefs, stretches, prospects: Prospects::default(), unit, rng }
    }

    /// Gives each split a random bias of up to `whim`, so that this forecast may end far from the others.
    pub fn bias(&mut self, whim: f32) {
        let priors = self.beliefs.iter_mut().flat_map(|belief| &mut belief.prior);
        priors.for_each(|prior| *prior += whim * self.rng.random::<f32>());
    }

    pub fn likeliest(&self) -> Fit<'a> {
        Fit::new(self.puzzle, self.beliefs.iter().map(|belief| belief.likeliest().to_vec()))
    }

    /// Revises every belief once.
    pub fn sweep(&mut self, control: &Control) {
        (0..self.beliefs.len()).take_while(|_| !control.is_stopped()).for_each(|index| self.revise(index));
        self.stretches.iter_mut().take_while(|_| !control.is_stopped()).for_each(Stretch::refit);
    }

    fn revise(&mut self, index: usize) {
        let (effects, mut logs) = (self.effects(index), self.beliefs[index].prior.clone());
        let belief = &mut self.beliefs[index];
        for (stretch, effects) in self.stretches.iter().zip(&effects) {
            stretch.weigh(effects, &belief.envoys, &mut logs);
        }
        let before = belief.envoys.clone();
        belief.revise(&logs, self.rng.random());
        for (stretch, effects) in self.stretches.iter_mut().zip(&effects) {
            stretch.follow(effects, &before, &belief.envoys);
        }
    }

    /// How each split of a gap moves the leads of each stretch.
    fn effects(&mut self, index: usize) -> Vec<Effects> {
        self.prospects.find(self.puzzle, &self.beliefs, index);
        let (gap, Prospects { ours, theirs }) = (&self.puzzle.gaps[index], &self.prospects);
        let mut effects: Vec<Effects> = self.stretches.iter().map(|_| Effects(Vec::new())).collect();
        let mut scores = vec![0.0; self.puzzle.rows()];
        for split in 0..ours.len() {
            scores[gap.row] = ours[split] - ours[0];
            for (rival, theirs) in gap.rivals.iter().zip(theirs.chunks(ours.len())) {
                scores[rival.row] = theirs[split] - theirs[0];
            }
            for (Stretch { rows, .. }, effects) in self.stretches.iter().zip(&mut effects) {
                let pairs = scores[rows.clone()].iter().zip(&scores[rows.start + 1..]);
                effects.0.push(pairs.map(|(upper, lower)| (upper - lower) / self.unit).collect());
            }
        }
        effects
    }
}

/// Each row's score less the next one's.
fn leads(fit: &Fit, unit: f32) -> Vec<f32> {
    fit.ladder.tallies.windows(2).map(|pair| (pair[0] - pair[1]).score as f32 / unit).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::{Amount, Evidence, Field, RankBy, Rules, TiedCastle};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn every_effect_agrees_with_a_replay(
            rows in prop::collection::vec(prop::array::uniform4(prop::sample::select(vec![0_u32, 2, 4, 4])), 1..8),
            rank_by in prop::sample::select(vec![RankBy::Wins, RankBy::Points]),
            tied in prop::sample::select(vec![TiedCastle::Split, TiedCastle::None]),
        ) {
            let rules = Rules::from_castles(4)?.with_soldiers(18.into()).with_rank_by(rank_by).with_tied_castle(tied);
            let mut field = Field::new(rules);
            [[4, 4, 0, 4]].iter().chain(&rows).try_for_each(|row| field.push(&row.map(Amount::from)))?;
            let puzzle = Puzzle::new(&field, 4.into(), &Evidence::default().with_cell(0, 1, 6.into()))?;
            let mut forecast = Forecast::new(&Fit::even(&puzzle), Pcg64Mcg::new(1));
            for index in 0..puzzle.gaps.len() {
                let effects = forecast.effects(index);
                let leads = |split: usize| {
                    let beliefs = forecast.beliefs.iter().enumerate();
                    let splits = beliefs.map(|(gap, it)| it.splits[if gap == index { split } else { 0 }].clone());
                    leads(&Fit::new(&puzzle, splits), forecast.unit)
                };
                for (split, effect) in effects[0].0.iter().enumerate() {
                    prop_assert_eq!(effect, &super::super::vectors::difference(&leads(split), &leads(0)));
                }
            }
        }
    }
}
