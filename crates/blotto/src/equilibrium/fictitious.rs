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
const MIXING: f64 = 0.4;
const FOUNDERS: usize = 64;
/// A crowd grows by about one part in this many between looks at the other.
const GROWTH: usize = 250;
/// The newest part in this many of a crowd counts `ECHOES` more times. Replying to where it is heading damps the
/// circling of plain fictitious play.
const NEWEST: usize = 100;
const ECHOES: usize = 4;
const MOVES_PER_CASTLE: usize = 20;
/// The most plans times castles in a crowd.
const MAX_CELLS: usize = 1_000_000;
/// Even a stopped search looks this long for a counter-plan and a bound.
const GRACE: Duration = Duration::from_millis(300);

type Crowd = Vec<Vec<u64>>;

pub(super) fn solve(
    contest: &Contest,
    options: &EquilibriumOptions,
    budget: &mut Budget,
    known: &mut Guarantees,
) -> Result<(), Error> {
    let crowds = grow(contest, options.seed, &mut budget.take(MIXING))?;
    for (side, crowd) in crowds.iter().enumerate() {
        let budget = budget.take(1.0 / (crowds.len() - side) as f64);
        let work = if options.quick { 0.0 } else { budget.allowed() };
        known.offer(side, certify(contest, side, crowd, options.seed, work, &budget.control)?);
    }
    Ok(())
}

fn grow(contest: &Contest, seed: u64, budget: &mut Budget) -> Result<Vec<Crowd>, Error> {
    let (mut rng, weights) = (Pcg64Mcg::seed_from_u64(seed), contest.rules.weights());
    let found = |side: usize| (0..FOUNDERS).map(|_| leaning(contest.armies[side], weights, &mut rng)).collect();
    let mut crowds: Vec<Crowd> = contest.sides().map(found).collect();
    let moves = MOVES_PER_CASTLE * weights.len();
    while !budget.is_spent() && crowds[0].len() * weights.len() < MAX_CELLS {
        for side in contest.sides() {
            let (own, rivals) = (&crowds[side], &crowds[contest.rival(side)]);
            let echoes = rivals.iter().rev().take(rivals.len() / NEWEST).flat_map(|plan| [plan; ECHOES]);
            let field = field(contest, contest.rival(side), rivals.iter().chain(echoes))?;
            let starts = (0..6 + own.len() / GROWTH).map(|_| own[rng.random_range(0..own.len())].clone()).collect();
            let joiners = replies(&field, starts, moves, rng.random(), &budget.control)?;
            let (per_move, per_field) = (field.len() + 500 + 10 * weights.len(), 400 * field.len() * weights.len());
            budget.spend(joiners.len() * moves * per_move + per_field);
            crowds[side].extend(joiners);
        }
        budget.report("mixing");
    }
    Ok(crowds)
}

/// A side's crowd, as the field that the other side faces.
fn field<'a>(contest: &Contest, side: usize, mut crowd: impl Iterator<Item = &'a Vec<u64>>) -> Result<Field, Error> {
    let [own, other] = [side, 1 - side].map(|side| contest.rules.step().times(contest.armies[side]));
    let mut field = Field::new(contest.rules.clone().with_soldiers(other).with_enemy_soldiers(own));
    crowd.try_for_each(|steps| field.push(&contest.plan(steps)))?;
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
    let work_per_box = 5 * (crowd.len() + 1000) * contest.rules.castles();
    let options = BestOptions {
        max_boxes: (work / work_per_box as f64) as u64,
        bound_first: true,
        ..BestOptions::default().with_seed(seed)
    };
    let control =
        if control.is_stopped() { Control::default().with_time_limit(GRACE) } else { control.without_scores() };
    let found = best(&field(contest, side, crowd.iter())?, &options, &control)?;
    let counter = found.plan.iter().map(|sent| sent.in_steps(contest.rules.step()).0 as u64).collect();
    Ok(Guarantee { mix: evenly(crowd), counter, bound: 2.0 * found.bound / crowd.len() as f64 - 1.0 })
}
