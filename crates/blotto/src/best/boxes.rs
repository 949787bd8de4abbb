//! The proof: branch and bound on boxes of plans. More soldiers never hurt, so a box's high corner bounds its score.

use rayon::prelude::*;

use super::Proof;
use super::corner::{Corner, Margins};
use super::game::Game;
use super::leaders::Leaders;
use crate::Control;
use crate::tally::score_of;

/// Tasks share their finds only between rounds, and these sizes are fixed, so threads don't change what is visited.
const TASKS_PER_ROUND: usize = 256;
const BOXES_PER_TASK: u64 = 512;

/// The plans with each castle's level in `low..=high`.
#[derive(Clone)]
struct PlanBox {
    low: Vec<u32>,
    high: Vec<u32>,
    /// No plan in the box has more half wins.
    bound: u32,
    /// The part of the search that it stands for, as progress counts it.
    share: f64,
    /// Whether the low levels have been raised as far as this high corner shows.
    shaved: bool,
}

pub(super) fn prove(game: &Game, margins: &Margins, leaders: &mut Leaders, control: &Control) -> Proof {
    let high: Vec<u32> = game.levels.iter().map(|levels| levels.len() as u32 - 1).collect();
    let bound = Corner::new(margins).move_to(&high);
    let mut open = vec![PlanBox { low: vec![0; game.castles()], high, bound, share: 1.0, shaved: false }];
    let mut boxes = 0;
    while !open.is_empty() && !control.is_stopped() {
        let round = open.split_off(open.len().saturating_sub(TASKS_PER_ROUND));
        let search = |corner: &mut Corner, start| Task::new(game, start, leaders.challengers()).run(corner, control);
        let tasks: Vec<Task> =
            round.into_par_iter().with_max_len(4).map_init(|| Corner::new(margins), search).collect();
        for task in tasks {
            open.extend(task.open);
            leaders.merge(task.found);
            boxes += task.boxes;
        }
        open.retain(|open| u128::from(open.bound) >= leaders.needed());
        let done = 1.0 - open.iter().map(|open| open.share).sum::<f64>();
        control.report("proving", done.max(0.0), leaders.best().map(|merit| score_of(game.rules, merit)));
    }
    Proof { open: open.iter().map(|open| open.bound.into()).max(), boxes }
}

/// A short depth-first search from one box.
struct Task<'a> {
    game: &'a Game<'a>,
    open: Vec<PlanBox>,
    found: Leaders,
    boxes: u64,
}

impl<'a> Task<'a> {
    fn new(game: &'a Game<'a>, start: PlanBox, found: Leaders) -> Self {
        Self { game, open: vec![start], found, boxes: 0 }
    }

    fn run(mut self, corner: &mut Corner, control: &Control) -> Self {
        while self.boxes < BOXES_PER_TASK && !(self.boxes.is_multiple_of(8) && control.is_stopped()) {
            let Some(mut plans) = self.open.pop() else { break };
            self.boxes += 1;
            if self.shrink(&mut plans, corner).is_some() {
                self.offer_corner(&plans);
                self.split(plans);
            }
        }
        self
    }

    /// Trims a box to the plans that could still lead. `None` when there are none.
    fn shrink(&mut self, plans: &mut PlanBox, corner: &mut Corner) -> Option<()> {
        let needed = self.found.needed() as u32;
        let mut spare = self.game.army.checked_sub(self.cost(&plans.low))?;
        if !self.lower_highs(plans, spare) && plans.shaved {
            return (plans.bound >= needed).then_some(());
        }
        loop {
            plans.bound = Some(corner.move_to(&plans.high)).filter(|&bound| bound >= needed)?;
            for castle in (0..self.game.castles()).rev() {
                let low = lowest_viable(corner, plans, castle, needed);
                spare = spare.checked_sub(self.least(castle, low) - self.least(castle, plans.low[castle]))?;
                plans.low[castle] = low;
            }
            if !self.lower_highs(plans, spare) {
                return self.can_spend_all(plans).then_some(());
            }
        }
    }

    /// Lowers each high level to what the spare soldiers can pay for, and tells whether any moved.
    fn lower_highs(&self, plans: &mut PlanBox, spare: u64) -> bool {
        let mut moved = false;
        for ((levels, &low), high) in self.game.levels.iter().zip(&plans.low).zip(&mut plans.high) {
            let most = levels[low as usize].least + spare;
            while levels[*high as usize].least > most {
                *high -= 1;
                moved = true;
            }
        }
        moved
    }

    fn can_spend_all(&self, plans: &PlanBox) -> bool {
        let most = plans.high.iter().enumerate().map(|(castle, &high)| self.game.level(castle, high).most);
        most.sum::<u64>() >= self.game.army
    }

    fn offer_corner(&mut self, plans: &PlanBox) {
        if self.cost(&plans.high) <= self.game.army {
            for plan in self.game.plans(&plans.high, self.found.room()) {
                self.found.offer(plans.bound.into(), &plan);
            }
        }
    }

    /// Halves the box at the castle where the most is undecided.
    fn split(&mut self, plans: PlanBox) {
        let doubt = |&castle: &usize| {
            let [low, high] = [&plans.low, &plans.high].map(|levels| self.game.level(castle, levels[castle]));
            let points = (high.taken - low.taken + 1) as f32 * self.game.rules.weights()[castle] as f32;
            // The bits of positive floats are in the same order as the numbers.
            (points * ((high.least - low.least) as f32).sqrt()).to_bits()
        };
        let undecided = (0..self.game.castles()).filter(|&castle| plans.low[castle] < plans.high[castle]);
        let Some(castle) = undecided.max_by_key(doubt) else { return };
        let cut = self.middle(castle, plans.low[castle], plans.high[castle]);
        let mut lower = PlanBox { share: plans.share / 2.0, shaved: false, ..plans };
        let mut upper = PlanBox { shaved: true, ..lower.clone() };
        (lower.high[castle], upper.low[castle]) = (cut, cut + 1);
        self.open.extend([lower, upper]);
    }

    /// A level in `low..high`, midway between the middle level and the one that halves the entries at stake.
    fn middle(&self, castle: usize, low: u32, high: u32) -> u32 {
        let half = self.game.level(castle, low).taken.midpoint(self.game.level(castle, high).taken);
        let levels = &self.game.levels[castle][low as usize + 1..high as usize];
        let median = low + levels.partition_point(|level| level.taken <= half) as u32;
        median.midpoint(low.midpoint(high))
    }

    fn least(&self, castle: usize, level: u32) -> u64 {
        self.game.level(castle, level).least
    }

    fn cost(&self, levels: &[u32]) -> u64 {
        levels.iter().enumerate().map(|(castle, &level)| self.least(castle, level)).sum()
    }
}

/// The lowest level at one castle that reaches `needed` with all others at their highest.
fn lowest_viable(corner: &Corner, plans: &PlanBox, castle: usize, needed: u32) -> u32 {
    let (mut low, mut viable) = (plans.low[castle], plans.high[castle]);
    // The answer is mostly at or just above the low level, so gallop from there before bisecting.
    while low < viable {
        let level = low + ((low - plans.low[castle]) / 2).min((viable - low) / 2);
        if corner.probe(castle, level) >= needed {
            viable = level;
        } else {
            low = level + 1;
        }
    }
    viable
}
