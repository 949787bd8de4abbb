//! The proof: passes of branch and bound that rule out ever lower scores, down to that of the last leader.

use rayon::prelude::*;

use super::Proof;
use super::anneal::Annealer;
use super::boxes::PlanBox;
use super::columns::{Columns, Scorer};
use super::game::Game;
use super::leaders::Leaders;
use super::task::{Goal, Outcome, Searcher};
use crate::tally::score_of;
use crate::{BestOptions, Control};

/// Tasks share their finds only between rounds, and their sizes are fixed, so threads don't change what is visited.
const TASKS_PER_ROUND: usize = 256;
/// Annealing goes on beside the proof, with a small share of the time.
const BOXES_PER_ANNEALING: u64 = 50_000;
/// Ties are broken until that has taken this many boxes and a quarter of all.
const FREE_TIED_BOXES: u64 = 20_000;

pub(super) fn prove(
    game: &Game,
    columns: &Columns,
    options: &BestOptions,
    leaders: &mut Leaders,
    control: &Control,
) -> Proof {
    let mut annealer = Annealer::start(game, || Scorer::new(columns), options, leaders, control);
    let anneal = &mut |leaders: &mut Leaders| annealer.round(leaders, control);
    let max_boxes = options.max_boxes;
    let mut search =
        Search { game, columns, control, anneal, leaders, max_boxes, boxes: 0, tied_boxes: 0, annealings: 0 };
    let mut ladder = Ladder::new(2 * game.entries as u32, search.leaders.needed() as u32);
    loop {
        let (floor, boxes) = (ladder.next_floor(search.leaders.needed() as u32, options.bound_first), search.boxes);
        let open = search.pass(floor, &ladder);
        // The leaders may have risen past the floor, and then it has hidden nothing.
        let hidden = (floor > 0 && u128::from(floor) >= search.leaders.needed()).then(|| floor - 1);
        if open.is_some() || hidden.is_none() {
            let open = open.max(hidden).map(|bound| bound.min(ladder.bound).into());
            return Proof { open, boxes: search.boxes };
        }
        ladder.descend(floor, search.boxes - boxes);
    }
}

/// The floors of the passes before the last. They cost little beside it, and give a stopped search a useful bound.
struct Ladder {
    /// The half wins of a plan that beats everyone.
    top: u32,
    /// No plan outside the leaders has more half wins.
    bound: u32,
    stride: f64,
    longest_stride: f64,
    last_boxes: u64,
}

impl Ladder {
    /// Each pass should take about this many times the boxes of the one before.
    const GROWTH: f64 = 3.0;
    /// The last pass begins within this many strides of the leaders.
    const LAST_STRIDES: f64 = 2.0;
    /// It begins sooner if it should take fewer boxes than this, which is a matter of seconds.
    const QUICK_PROOF: f64 = 2e6;
    /// Passes much smaller than this say nothing about growth.
    const FEW_BOXES: f64 = 500.0;

    fn new(top: u32, needed: u32) -> Self {
        let stride = (f64::from(top.saturating_sub(needed)) / 16.0).max(1.0);
        Self { top, bound: top, stride, longest_stride: 4.0 * stride, last_boxes: 0 }
    }

    /// Zero for the last pass.
    fn next_floor(&self, needed: u32, bound_first: bool) -> u32 {
        let strides = f64::from(self.bound.saturating_sub(needed)) / self.stride;
        let forecast = (self.last_boxes as f64 + Self::FEW_BOXES) * Self::GROWTH.powi(strides.ceil() as i32);
        if strides < Self::LAST_STRIDES || (forecast < Self::QUICK_PROOF && !bound_first) {
            0
        } else {
            self.bound + 1 - self.stride as u32
        }
    }

    fn descend(&mut self, floor: u32, boxes: u64) {
        let growth = (boxes as f64 + Self::FEW_BOXES) / (self.last_boxes as f64 + Self::FEW_BOXES);
        // Square roots, unlike logarithms, are the same on every machine.
        self.stride = (self.stride * (Self::GROWTH / growth).sqrt().max(0.5)).clamp(1.0, self.longest_stride);
        (self.bound, self.last_boxes) = (floor - 1, boxes);
    }

    /// The share of the way from the top down to the leaders that is behind.
    fn done(&self, needed: u32) -> f64 {
        (f64::from(self.top - self.bound) / f64::from(self.top.saturating_sub(needed) + 1)).min(1.0)
    }
}

struct Search<'a> {
    game: &'a Game<'a>,
    columns: &'a Columns,
    control: &'a Control,
    anneal: &'a mut dyn FnMut(&mut Leaders),
    leaders: &'a mut Leaders,
    max_boxes: u64,
    boxes: u64,
    tied_boxes: u64,
    annealings: u64,
}

impl Search<'_> {
    /// Finds the leaders that have at least `floor` half wins. If stopped, returns the highest bound of an open box.
    fn pass(&mut self, floor: u32, ladder: &Ladder) -> Option<u32> {
        let mut open = vec![PlanBox::everything(self.game)];
        while !open.is_empty() && self.boxes < self.max_boxes && !self.control.is_stopped() {
            self.round(&mut open, floor);
            while self.annealings < self.boxes / BOXES_PER_ANNEALING {
                (self.anneal)(self.leaders);
                self.annealings += 1;
            }
            let best = self.leaders.best().map(|merit| score_of(self.game.rules, merit));
            if floor == 0 {
                self.control.report("proving", (1.0 - open.iter().map(|open| open.share).sum::<f64>()).max(0.0), best);
            } else {
                self.control.report("bounding", ladder.done(self.leaders.needed() as u32), best);
            }
        }
        open.iter().map(|open| open.bound).max()
    }

    fn round(&mut self, open: &mut Vec<PlanBox>, floor: u32) {
        let Self { game, columns, control, .. } = *self;
        let goal = Goal { floor, break_ties: self.tied_boxes < FREE_TIED_BOXES.max(self.boxes / 4) };
        let starts = open.split_off(open.len().saturating_sub(TASKS_PER_ROUND)).into_par_iter().with_max_len(4);
        let leaders = &*self.leaders;
        let run = |searcher: &mut Searcher, start| searcher.run(start, leaders.challengers(), control);
        let outcomes: Vec<Outcome> = starts.map_init(|| Searcher::new(game, columns, goal), run).collect();
        for outcome in outcomes {
            open.extend(outcome.open);
            self.leaders.merge(outcome.found);
            self.boxes += outcome.boxes;
            self.tied_boxes += outcome.tied_boxes;
        }
    }
}
