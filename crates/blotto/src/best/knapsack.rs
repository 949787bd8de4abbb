//! Ranking by points: castles add up independently, so the best plan is a knapsack with one level from each.

use std::cmp::Reverse;

use super::Proof;
use super::anneal::{Annealer, Judge};
use super::game::Game;
use super::leaders::Leaders;
use crate::{BestOptions, Control, Error};

const MAX_STATES: u128 = 10_000_000;

/// The spendings that earn more than any cheaper one, as (steps, merit), both rising.
type Frontier = Vec<(u64, u128)>;

/// The merit of each castle's levels.
pub(super) struct Gains(Vec<Vec<u128>>);

impl Gains {
    pub fn new(game: &Game) -> Self {
        let gains = |castle: usize| {
            game.levels[castle]
                .iter()
                .map(move |level| game.ranks[castle].half_weights(game.rules, castle, level.position))
        };
        Self((0..game.castles()).map(|castle| gains(castle).collect()).collect())
    }
}

impl Judge for &Gains {
    fn merit(&mut self, levels: &[u32]) -> u128 {
        self.0.iter().zip(levels).map(|(gains, &level)| gains[level as usize]).sum()
    }
}

pub(super) fn solve(
    game: &Game,
    options: &BestOptions,
    leaders: &mut Leaders,
    control: &Control,
) -> Result<Proof, Error> {
    let gains = Gains::new(game);
    // Something to show if the knapsack is stopped.
    Annealer::start(game, || &gains, options, leaders, control);
    let Some(frontiers) = frontiers(game, &gains, control)? else {
        return Ok(Proof { open: Some(gains.0.iter().filter_map(|gains| gains.last()).sum()), boxes: 0 });
    };
    let knapsack = Knapsack { game, gains, frontiers, control };
    // A fresh list keeps the seed out of the choice among equals.
    let annealed = std::mem::replace(leaders, Leaders::new(leaders.room()));
    let complete = knapsack.list(&mut Vec::new(), game.army, 0, leaders);
    if !complete {
        leaders.merge(annealed);
    }
    Ok(Proof { open: (!complete).then(|| knapsack.most(0, game.army)), boxes: 0 })
}

/// For each castle, the frontier of the castles from it on. `None` when stopped.
fn frontiers(game: &Game, gains: &Gains, control: &Control) -> Result<Option<Vec<Frontier>>, Error> {
    let mut frontiers = vec![vec![(0, 0)]; game.castles() + 1];
    let mut states = 0;
    for castle in (0..game.castles()).rev() {
        for (level, &gain) in game.levels[castle].iter().zip(&gains.0[castle]) {
            if control.is_stopped() {
                return Ok(None);
            }
            let taken = frontiers[castle + 1].iter().map(|&(steps, merit)| (steps + level.least, merit + gain));
            frontiers[castle] = merged(&frontiers[castle], taken.take_while(|&(steps, _)| steps <= game.army));
            let states = states + frontiers[castle].len() as u128;
            Error::check_limit("ways to spend the army (a larger step has fewer)", states, MAX_STATES)?;
        }
        states += frontiers[castle].len() as u128;
        control.report("proving", 1.0 - castle as f64 / game.castles() as f64, None);
    }
    Ok(Some(frontiers))
}

fn merged(frontier: &Frontier, more: impl Iterator<Item = (u64, u128)>) -> Frontier {
    let mut all: Frontier = frontier.iter().copied().chain(more).collect();
    // The stable sort merges two sorted runs in linear time.
    all.sort_by_key(|&(steps, merit)| (steps, Reverse(merit)));
    all.dedup_by(|dearer, cheaper| dearer.1 <= cheaper.1);
    all
}

struct Knapsack<'a> {
    game: &'a Game<'a>,
    gains: Gains,
    frontiers: Vec<Frontier>,
    control: &'a Control,
}

impl Knapsack<'_> {
    /// The most that `steps` can earn at the castles from `castle` on.
    fn most(&self, castle: usize, steps: u64) -> u128 {
        let frontier = &self.frontiers[castle];
        frontier[frontier.partition_point(|&(cost, _)| cost <= steps) - 1].1
    }

    /// Offers the plans that begin with `levels`, the most promising first, and tells whether it got through them.
    fn list(&self, levels: &mut Vec<u32>, left: u64, earned: u128, leaders: &mut Leaders) -> bool {
        let castle = levels.len();
        if castle == self.game.castles() {
            self.game.plans(levels, leaders.room()).iter().for_each(|plan| leaders.offer(earned, plan));
            return true;
        }
        let after =
            |level: u32| (left - self.game.level(castle, level).least, earned + self.gains.0[castle][level as usize]);
        let reach = |(left, earned)| earned + self.most(castle + 1, left);
        let mut choices: Vec<_> =
            (0..=self.game.level_of(castle, left)).map(|level| (reach(after(level)), level)).collect();
        choices.sort_unstable();
        while let Some((_, level)) = choices.pop().filter(|&(reach, _)| reach >= leaders.needed()) {
            let (left, earned) = after(level);
            levels.push(level);
            if self.control.is_stopped() || !self.list(levels, left, earned, leaders) {
                return false;
            }
            levels.pop();
        }
        true
    }
}
