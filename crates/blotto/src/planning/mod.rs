//! A plan for the next round, from the rounds before it.

mod backtest;
mod contest;
mod fit;
mod forecast;
#[cfg(test)]
mod tests;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;
use serde::Serialize;

pub use self::backtest::{Finish, Method, backtest};
pub use self::contest::Contest;
use self::forecast::History;
pub use self::forecast::Weights;
use crate::best::annealed;
use crate::{Control, Error, Field, Plan};

const MAX_ROUNDS: u128 = 100;
/// The entries of the field that plans are tuned against, and the runs of annealing on it.
const FORECAST_ENTRIES: usize = 8000;
const RUNS: usize = 96;
/// Plans that are judged, and those that are listed.
const CANDIDATES: usize = 12;
const LISTED: usize = 4;
/// Plans are unlike if this share of the army must move to turn one into the other.
const UNLIKE: f64 = 0.15;
/// Contests played to choose among plans, and again to say how the chosen ones fare.
const TRIALS: usize = 60;
/// A contest with more entries is simulated with this many, and its places are scaled up.
const TRIAL_ENTRIES: usize = 2000;

/// What the next field is taken to be.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Basis {
    /// Past entries, imitators of past winners, and entrants who optimise against the last round.
    #[default]
    Forecast,
    /// The entries of all past rounds, pooled.
    AllRounds,
}

/// What [`plan`] and [`backtest`] plan for. The default is a round robin, with seed 0.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct PlanOptions {
    contest: Contest,
    basis: Basis,
    seed: u64,
}

impl PlanOptions {
    /// Sets how the next round is played.
    pub fn with_contest(self, contest: Contest) -> Self {
        Self { contest, ..self }
    }

    /// Sets what [`plan`] takes the next field to be.
    pub fn with_basis(self, basis: Basis) -> Self {
        Self { basis, ..self }
    }

    /// Seeds the forecast, the search and the simulations.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

/// A plan and where it finished in simulated contests.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Prospect {
    /// The soldiers sent to each castle.
    pub plan: Plan,
    /// Its median place.
    pub rank: usize,
    /// The places between which it finished in eight contests of ten.
    pub rank_range: [usize; 2],
    /// The share of the contests that it won.
    pub chance: f64,
}

/// Plans for the next round.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The recommended plan, and then others that are unlike it and one another.
    pub prospects: Vec<Prospect>,
    /// What the next field was taken to be.
    pub basis: Basis,
    /// The forecast's weights, which the simulated contests vary around under either basis.
    pub weights: Weights,
    /// The entries that the next round is taken to have: as many as the last.
    pub entries: usize,
    /// The contests that the places come from.
    pub trials: usize,
    /// Whether all the work was done, and not stopped.
    pub complete: bool,
}

/// Recommends a plan for the round after these, which come oldest first and share their rules.
///
/// ```
/// use riddler_blotto::{Control, PlanOptions, Rules, Style, plan, random};
///
/// let rules = Rules::from_castles(4)?.with_soldiers(12.into());
/// let rounds = [random(&rules, 30, Style::Uniform, 1)?, random(&rules, 30, Style::Leaning, 2)?];
/// let advice = plan(&rounds, &PlanOptions::default(), &Control::default())?;
/// assert!(advice.prospects[0].rank < 15);
/// # Ok::<(), riddler_blotto::Error>(())
/// ```
pub fn plan(rounds: &[Field], options: &PlanOptions, control: &Control) -> Result<Advice, Error> {
    advise(&History::new(rounds, options.seed, control)?, rounds.len(), options, control)
}

/// Plans for the round that follows the first `seen`.
fn advise(history: &History, seen: usize, options: &PlanOptions, control: &Control) -> Result<Advice, Error> {
    let mut rng = Pcg64Mcg::seed_from_u64(options.seed);
    let weights = fit::weights(history, seen, &mut rng, control)?;
    let field = match options.basis {
        Basis::Forecast => history.forecast(seen, &weights, FORECAST_ENTRIES, &mut rng)?,
        Basis::AllRounds => history.pooled(seen, &mut rng)?,
    };
    let mut plans = candidates(&field, options.contest, rng.random(), control)?;
    let trials = Trials { history, seen, weights, contest: options.contest, control };
    // In a round robin the score against the whole field orders the plans more surely than a few contests could.
    if options.contest != Contest::RoundRobin {
        let merit = |places: &Vec<usize>| places.iter().map(|&place| (place as f64).ln()).sum::<f64>();
        let mut judged: Vec<_> = trials.places(&plans, "choosing", &mut rng)?.iter().map(merit).zip(plans).collect();
        judged.sort_by(|a, b| a.0.total_cmp(&b.0));
        plans = judged.into_iter().map(|(_, plan)| plan).collect();
    }
    let plans = unlike(plans, LISTED);
    let places = trials.places(&plans, "simulating", &mut rng)?;
    Ok(Advice {
        trials: places[0].len(),
        prospects: plans.into_iter().zip(places).map(|(plan, places)| prospect(plan, places)).collect(),
        basis: options.basis,
        weights,
        entries: history.entries(seen - 1),
        complete: !control.is_stopped(),
    })
}

/// Plans that do well against the field, best first, and against those who will be left late in the contest.
fn candidates(field: &Field, contest: Contest, seed: u64, control: &Control) -> Result<Vec<Plan>, Error> {
    control.report("searching", 0.0, None);
    let mut plans = unlike(annealed(field, RUNS, seed, control)?, CANDIDATES / 2);
    if contest == Contest::RoundRobin || control.is_stopped() {
        return Ok(plans);
    }
    let sample = Field::of(field.rules().clone(), field.plans().step_by(field.len().div_ceil(TRIAL_ENTRIES)))?;
    let order = contest.order(&sample, seed)?;
    let stages = || std::iter::successors(Some(order.len()), |&left| (left > 16).then_some(left / 3));
    // Those who last are met at every stage, and each stage counts alike.
    for skipped in 0..3 {
        let stage = |left: usize| order[..left].iter().cycle().take(order.len() / 2 + 1);
        let met = stages().skip(skipped.min(stages().count() - 1)).flat_map(stage);
        let late = Field::of(field.rules().clone(), met.filter_map(|&entry| sample.get(entry)))?;
        plans.extend(unlike(annealed(&late, RUNS / 2, seed, control)?, CANDIDATES / 3));
    }
    Ok(plans)
}

/// The first plan, and each later one that is unlike all those kept.
fn unlike(plans: Vec<Plan>, count: usize) -> Vec<Plan> {
    let mut kept: Vec<Plan> = Vec::new();
    for plan in plans {
        let army: f64 = plan.iter().map(|sent| sent.to_f64()).sum();
        let moved = |other: &Plan| plan.iter().zip(other.iter()).map(|(a, b)| a.minus(*b).to_f64()).sum::<f64>();
        if kept.len() < count && kept.iter().all(|other| moved(other) > 0.0 && moved(other) >= UNLIKE * army) {
            kept.push(plan);
        }
    }
    kept
}

fn prospect(plan: Plan, mut places: Vec<usize>) -> Prospect {
    places.sort_unstable();
    let quantile = |tenths: usize| places[places.len() * tenths / 10];
    let chance = places.partition_point(|&place| place == 1) as f64 / places.len() as f64;
    Prospect { plan, rank: quantile(5), rank_range: [quantile(1), quantile(9)], chance }
}

/// Contests among fields that the next one may be like.
struct Trials<'a> {
    history: &'a History<'a>,
    seen: usize,
    weights: Weights,
    contest: Contest,
    control: &'a Control,
}

impl Trials<'_> {
    /// Each plan's places. All plans meet the same fields, and at least one even when stopped.
    fn places(&self, plans: &[Plan], stage: &'static str, rng: &mut Pcg64Mcg) -> Result<Vec<Vec<usize>>, Error> {
        let entries = self.history.entries(self.seen - 1);
        let trial = |(index, seed): (usize, u64)| {
            self.control.report(stage, index as f64 / TRIALS as f64, None);
            let mut rng = Pcg64Mcg::seed_from_u64(seed);
            let weights = self.weights.varied(&mut rng);
            let field = self.history.forecast(self.seen, &weights, entries.min(TRIAL_ENTRIES), &mut rng)?;
            let scaled = |place: usize| 1 + (place - 1) * entries / field.len();
            Ok(self.contest.places(plans, &field, seed)?.into_iter().map(scaled).collect())
        };
        let seeds: Vec<u64> = (0..TRIALS).map(|_| rng.random()).collect();
        let begun = seeds.into_par_iter().enumerate().filter(|&(index, _)| index == 0 || !self.control.is_stopped());
        let trials: Vec<Vec<usize>> = begun.map(trial).collect::<Result<_, Error>>()?;
        Ok((0..plans.len()).map(|plan| trials.iter().map(|places| places[plan]).collect()).collect())
    }
}
