//! A large game by wins: fictitious play grows a crowd of equally likely plans, and the best-plan proof bounds it.

use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::budget::Budget;
use super::contest::{Contest, Guarantee, Guarantees};
use super::{EquilibriumOptions, evenly};
use crate::best::replies;
use crate::random::leaning;
use crate::{BestOptions, Control, Error, Field, best};

/// The share of the budget that goes to the mix. The proof has the rest.
const MIXING: f64 = 0.6;
const FOUNDERS: usize = 64;
/// A crowd grows by about one part in this many between looks at the other.
const GROWTH: usize = 100;
/// The oldest plan leaves for every so many that join, as early plans answered a poor mix.
const JOINERS_PER_LEAVER: usize = 3;
const MOVES_PER_CASTLE: usize = 100;
const MAX_MOVES: usize = 5000;
/// The most plans times castles in a crowd.
const MAX_CELLS: usize = 1_000_000;
/// Even a stopped search looks this long for a counter-plan and a bound.
const GRACE: Duration = Duration::from_millis(300);

type Crowd = Vec<Vec<u64>>;

pub(super) fn solve(
    contest: &Contest,
    options: &EquilibriumOptions,
    budget: &Budget,
    known: &mut Guarantees,
) -> Result<(), Error> {
    let crowds = grow(contest, options.seed, &mut budget.part(MIXING))?;
    for (side, crowd) in crowds.iter().enumerate() {
        let budget = budget.part(1.0 / (crowds.len() - side) as f64);
        let work = if options.quick { 0.0 } else { budget.allowed() * (1.0 - MIXING) / (side + 1) as f64 };
        known.offer(side, certify(contest, side, crowd, options.seed, work, &budget.control)?);
    }
    Ok(())
}

fn grow(contest: &Contest, seed: u64, budget: &mut Budget) -> Result<Vec<Crowd>, Error> {
    let (mut rng, castles) = (Pcg64Mcg::seed_from_u64(seed), contest.rules.castles());
    let found =
        |side: usize| (0..FOUNDERS).map(|_| leaning(contest.armies[side], contest.rules.weights(), &mut rng)).collect();
    let mut crowds: Vec<Crowd> = contest.sides().map(found).collect();
    let moves = MAX_MOVES.min(MOVES_PER_CASTLE * castles);
    while !budget.is_spent() && crowds[0].len() * castles < MAX_CELLS {
        for side in contest.sides() {
            let (rival, size) = (contest.rival(side), crowds[side].len());
            let starts: Crowd =
                (0..6 + size / GROWTH).map(|_| crowds[side][rng.random_range(0..size)].clone()).collect();
            let joiners =
                replies(&field(contest, rival, &crowds[rival])?, starts, moves, rng.random(), &budget.control)?;
            budget.spend(joiners.len() * moves * (size / 4 + 150) + 100 * size * castles);
            crowds[side].drain(..joiners.len() / JOINERS_PER_LEAVER);
            crowds[side].extend(joiners);
        }
        budget.report("mixing");
    }
    Ok(crowds)
}

/// A side's crowd, as the field that the other side faces.
fn field(contest: &Contest, side: usize, crowd: &Crowd) -> Result<Field, Error> {
    let [own, other] = [side, 1 - side].map(|side| contest.rules.step().times(contest.armies[side]));
    let mut field = Field::new(contest.rules.clone().with_soldiers(other).with_enemy_soldiers(own));
    crowd.iter().try_for_each(|steps| field.push(&contest.plan(steps)))?;
    Ok(field)
}

fn certify(
    contest: &Contest,
    side: usize,
    crowd: &Crowd,
    seed: u64,
    work: f64,
    control: &Control,
) -> Result<Guarantee, Error> {
    let work_per_box = (crowd.len() + 1000) * contest.rules.castles();
    let options =
        BestOptions { max_boxes: (work / work_per_box as f64) as u64, ..BestOptions::default().with_seed(seed) };
    let control =
        if control.is_stopped() { Control::default().with_time_limit(GRACE) } else { control.without_scores() };
    let found = best(&field(contest, side, crowd)?, &options, &control)?;
    let counter = found.plan.iter().map(|sent| sent.in_steps(contest.rules.step()).0 as u64).collect();
    Ok(Guarantee { mix: evenly(crowd), counter, bound: 2.0 * found.bound / crowd.len() as f64 - 1.0 })
}
