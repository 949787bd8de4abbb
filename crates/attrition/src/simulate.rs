//! The battle fought with random duels. It shares no formula with the exact answer.

use rand::SeedableRng;
use rand_distr::{Binomial, Distribution};
use rand_pcg::Pcg64;
use rayon::prelude::*;

use crate::{Battle, Error};

/// A battle of n duels takes up to about 4√n draws.
const MAX_EFFORT: u64 = 500_000_000;
/// Each batch has its own random stream, so the result does not depend on the threads.
const BATCH: u64 = 256;
/// A normal variable lies within this of its mean 95% of the time.
const Z: f64 = 1.959_963_984_540_054;

/// The tally of many random battles.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Simulation {
    /// The battles fought.
    pub battles: u64,
    /// Those that the living won.
    pub wins: u64,
    /// Wilson's 95% confidence interval for the living's chance.
    pub interval: [f64; 2],
    /// The mean number of survivors, counting the dead as negative.
    pub mean: f64,
}

impl Simulation {
    pub(crate) fn new(battle: &Battle, battles: u64, seed: u64) -> Result<Self, Error> {
        let (battles, effort) = (battles.max(1), (2 * battle.living + battle.dead + 1).isqrt());
        Error::check_limit("battles for armies of this size", battles.into(), (MAX_EFFORT / effort).into())?;
        let duel = battle.duel.to_f64();
        let batch = |batch: u64| {
            let mut random = Pcg64::seed_from_u64(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ batch);
            let fights = (batch * BATCH..battles.min((batch + 1) * BATCH)).map(|_| fight(battle, duel, &mut random));
            fights.fold((0, 0), |(wins, total), survivors| (wins + u64::from(survivors >= 0), total + survivors))
        };
        let (wins, total) =
            (0..battles.div_ceil(BATCH)).into_par_iter().map(batch).reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        Ok(Self { battles, wins, interval: wilson(wins as f64, battles as f64), mean: total as f64 / battles as f64 })
    }
}

/// The survivors of one battle. Neither army can run out in fewer duels than it has soldiers, so that many are
/// fought at once.
fn fight(battle: &Battle, duel: f64, random: &mut Pcg64) -> i128 {
    let (mut dead, mut living) = (battle.dead, battle.living);
    while let duels @ 1.. = dead.min(living) {
        let won = Binomial::new(duels, duel).map_or(0, |duels| duels.sample(random));
        (dead, living) = (dead - won + (duels - won), living - (duels - won));
    }
    i128::from(living) - i128::from(dead)
}

fn wilson(wins: f64, battles: f64) -> [f64; 2] {
    let reach = Z * (wins * (battles - wins) / battles + Z * Z / 4.0).sqrt();
    let [low, high] = [-reach, reach].map(|reach| (wins + Z * Z / 2.0 + reach) / (battles + Z * Z));
    [if wins == 0.0 { 0.0 } else { low }, if wins == battles { 1.0 } else { high }]
}
