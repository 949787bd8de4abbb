//! A short depth-first search from one box: bound it, trim it, split it.

use super::boxes::PlanBox;
use super::charges::{Assessment, Charges};
use super::columns::Columns;
use super::game::Game;
use super::leaders::Leaders;
use super::trim::Trimmer;
use crate::Control;

const BOXES_PER_TASK: u64 = 128;
/// A box that trimming takes below this percentage of its width is bounded again before it is split. So is one
/// trimmed to a point, which is how it comes to be offered.
const RETRIM_BELOW: u64 = 80;

/// Good plans spend unevenly, so at most castles they lie below an even share of the spare steps.
const GUESSED_SHARE: f32 = 0.7;

/// Which plans a search is after.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// Plans with fewer half wins are passed over, even if they would lead.
    pub floor: u32,
    /// Whether to look for plans that draw level with the last leader and come before it in dictionary order.
    pub break_ties: bool,
}

/// What a task hands back.
pub(super) struct Outcome {
    pub open: Vec<PlanBox>,
    pub found: Leaders,
    pub boxes: u64,
    /// The boxes that were kept only to break a tie.
    pub tied_boxes: u64,
}

/// One thread's working memory.
pub(super) struct Searcher<'a> {
    game: &'a Game<'a>,
    goal: Goal,
    charges: Charges<'a>,
    trimmer: Trimmer<'a>,
}

impl<'a> Searcher<'a> {
    pub fn new(game: &'a Game, columns: &'a Columns, goal: Goal) -> Self {
        Self { game, goal, charges: Charges::new(columns), trimmer: Trimmer::new(columns.kernel.level, game) }
    }

    pub fn run(&mut self, start: PlanBox, found: Leaders, control: &Control) -> Outcome {
        let mut task = Outcome { open: vec![start], found, boxes: 0, tied_boxes: 0 };
        while task.boxes < BOXES_PER_TASK && !(task.boxes.is_multiple_of(8) && control.is_stopped()) {
            let Some(mut plans) = task.open.pop() else { break };
            task.boxes += 1;
            if self.shrink(&mut plans, &mut task.found).is_some() {
                task.tied_boxes += u64::from(u128::from(plans.bound) < task.found.needed());
                task.open.extend(plans.split(self.game).into_iter().flatten());
            }
        }
        task
    }

    /// Trims a box to the plans that could still lead. `None` when there are none.
    fn shrink(&mut self, plans: &mut PlanBox, found: &mut Leaders) -> Option<()> {
        let mut spare = plans.fit_army(self.game)?;
        loop {
            let width = plans.width();
            let height = GUESSED_SHARE * plans.affordable_share(self.game, spare);
            let Assessment { corner, refund } = self.charges.assess(&plans.spans, height);
            let needed = self.needed(plans, found);
            let slack = corner.checked_sub(needed)? + refund;
            self.offer_corner(plans, corner, found);
            let loss = self.trimmer.trim(&mut plans.spans, &self.charges, spare, slack)?;
            plans.bound =
                Some(plans.bound.min(corner - loss.saturating_sub(refund))).filter(|&bound| bound >= needed)?;
            spare = plans.fit_army(self.game)?;
            if 100 * plans.width() >= RETRIM_BELOW * width {
                return Some(());
            }
        }
    }

    /// The fewest half wins that make a plan in this box worth finding.
    fn needed(&self, plans: &PlanBox, found: &Leaders) -> u32 {
        let tie_is_enough = self.goal.break_ties && found.wins_tie(plans.low_corner(self.game));
        self.goal.floor.max(found.needed() as u32 - u32::from(tie_is_enough))
    }

    fn offer_corner(&self, plans: &PlanBox, half_wins: u32, found: &mut Leaders) {
        if plans.high_corner(self.game).map(|level| level.least).sum::<u64>() <= self.game.army {
            let levels: Vec<u32> = plans.spans.iter().map(|span| span.high).collect();
            self.game.plans(&levels, found.room()).iter().for_each(|plan| found.offer(half_wins.into(), plan));
        }
    }
}
