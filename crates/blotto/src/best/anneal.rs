//! Annealing finds good plans quickly, and the better they are, the less the proof must visit.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::game::Game;
use super::leaders::Leaders;
use crate::random::leaning;
use crate::tally::score_of;
use crate::{BestOptions, Control};

const RUNS_PER_ROUND: usize = 16;
const MOVES_PER_CASTLE: usize = 400;
const MAX_MOVES: usize = 20_000;
/// The share of its merit that a plan may give up in one move at the start of a run.
const HEAT: f64 = 0.02;

/// Tells the merit of a level for each castle.
pub(super) trait Judge {
    fn merit(&mut self, levels: &[u32]) -> u128;
}

/// A seeded series of rounds of annealing.
pub(super) struct Annealer<'a, F> {
    game: &'a Game<'a>,
    judge: F,
    seeds: Pcg64Mcg,
    rounds: usize,
}

impl<'a, J: Judge, F: Fn() -> J + Sync> Annealer<'a, F> {
    /// Runs the opening rounds, which offer `leaders` at least one plan even when stopped.
    pub fn start(game: &'a Game, judge: F, options: &BestOptions, leaders: &mut Leaders, control: &Control) -> Self {
        let mut annealer = Self { game, judge, seeds: Pcg64Mcg::seed_from_u64(options.seed), rounds: 0 };
        while annealer.rounds < options.annealing_rounds && (annealer.rounds == 0 || !control.is_stopped()) {
            annealer.round(leaders, control);
            let best = leaders.best().map(|merit| score_of(game.rules, merit));
            control.report("annealing", annealer.rounds as f64 / options.annealing_rounds as f64, best);
        }
        annealer
    }

    pub fn round(&mut self, leaders: &mut Leaders, control: &Control) {
        let runs: Vec<Pcg64Mcg> = (0..RUNS_PER_ROUND).map(|_| Pcg64Mcg::seed_from_u64(self.seeds.random())).collect();
        let run = |rng| run(self.game, (self.judge)(), rng, leaders.challengers(), control);
        let found: Vec<Leaders> = runs.into_par_iter().map(run).collect();
        found.into_iter().for_each(|found| leaders.merge(found));
        self.rounds += 1;
    }
}

/// The best plan of each run, best first. Once stopped, only the first run is begun.
pub(super) fn each_run<J: Judge>(
    game: &Game,
    judge: impl Fn() -> J + Sync,
    runs: usize,
    seed: u64,
    control: &Control,
) -> Vec<Vec<u64>> {
    let mut seeds = Pcg64Mcg::seed_from_u64(seed);
    let seeds: Vec<u64> = (0..runs).map(|_| seeds.random()).collect();
    let begun = seeds.into_par_iter().enumerate().filter(|&(index, _)| index == 0 || !control.is_stopped());
    let found = begun.map(|(_, seed)| run(game, judge(), Pcg64Mcg::seed_from_u64(seed), Leaders::new(1), control));
    let mut found: Vec<_> = found.map(|found| (std::cmp::Reverse(found.best()), found.into_plans())).collect();
    found.sort();
    found.into_iter().flat_map(|(_, plans)| plans).collect()
}

fn run(game: &Game, mut judge: impl Judge, mut rng: Pcg64Mcg, mut found: Leaders, control: &Control) -> Leaders {
    let mut plan = leaning(game.army, game.rules.weights(), &mut rng);
    let mut levels: Vec<u32> = plan.iter().enumerate().map(|(castle, &sent)| game.level_of(castle, sent)).collect();
    let mut merit = judge.merit(&levels);
    found.offer(merit, &plan);
    let moves = MAX_MOVES.min(MOVES_PER_CASTLE * game.castles());
    for left in (0..moves).rev().take_while(|left| left % 16 != 15 || !control.is_stopped()) {
        let Some(([from, to], moved)) = draw_move(game, &plan, &mut rng) else { continue };
        transfer(game, &mut plan, &mut levels, [from, to], moved);
        let next = judge.merit(&levels);
        let allowance = merit as f64 * HEAT * left as f64 / moves as f64 * rng.random::<f64>();
        if next as f64 + allowance >= merit as f64 {
            merit = next;
            found.offer(merit, &plan);
        } else {
            transfer(game, &mut plan, &mut levels, [to, from], moved);
        }
    }
    found
}

/// Two castles and the steps to move from the first to the second, unless the draw allows none. Half of the moves are
/// small, and the others take up to the castle's whole force.
pub(super) fn draw_move(game: &Game, plan: &[u64], rng: &mut Pcg64Mcg) -> Option<([usize; 2], u64)> {
    let [from, to] = [(); 2].map(|()| rng.random_range(0..game.castles()));
    if from == to || plan[from] == 0 {
        return None;
    }
    let most = if rng.random() { plan[from] } else { plan[from].min(game.army / 32 + 1) };
    Some(([from, to], rng.random_range(1..=most)))
}

pub(super) fn transfer(game: &Game, plan: &mut [u64], levels: &mut [u32], [from, to]: [usize; 2], moved: u64) {
    plan[from] -= moved;
    plan[to] += moved;
    for castle in [from, to] {
        levels[castle] = game.level_of(castle, plan[castle]);
    }
}
