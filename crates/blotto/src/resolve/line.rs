//! The one move of the search: all the ways to share soldiers between two places in a row, weighed in one pass.
//!
//! Along such a line a war changes only where a count meets a rival's, so the pass visits those crossings alone.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::fit::Fit;
use super::gap::Gap;
use super::ladder::Tally;
use super::puzzle::Spoils;

/// A line reaches this many points to either side. Longer ones take strides.
pub(super) const REACH: i64 = 50;

/// Which soldiers a line moves.
#[derive(Clone, Copy)]
pub(super) struct Trade {
    pub gap: usize,
    /// The castle that gains along the line.
    pub to: usize,
    /// The castle that loses, or `None` for the soldiers left at home.
    pub from: Option<usize>,
    /// The steps between two points of the line.
    pub stride: i64,
    /// The most points to either side, up to [`REACH`].
    pub reach: i64,
    /// Whether the row's exact copies move with it.
    pub with_copies: bool,
}

/// A fit, and the line that it stands on. The buffers serve one line after another.
pub(super) struct Line<'a> {
    pub fit: Fit<'a>,
    /// The misfit at each point.
    pub misfits: Vec<i64>,
    /// The point at which the fit stood when the line was laid.
    pub origin: usize,
    /// The rows that move.
    movers: Vec<usize>,
    trade: Trade,
    /// The point that the ladder and the wars stand at.
    at: usize,
    /// The rival and the spoils of each war that the line crosses.
    wars: Vec<(usize, Spoils)>,
    /// For each point, the wars whose spoils differ from the point before, and by what.
    crossings: Vec<Vec<(usize, Spoils)>>,
}

impl<'a> Line<'a> {
    pub fn new(fit: Fit<'a>) -> Self {
        let trade = Trade { gap: 0, to: 0, from: None, stride: 1, reach: 0, with_copies: false };
        let crossings = vec![Vec::new(); 2 * REACH as usize + 1];
        Self { fit, misfits: vec![], origin: 0, movers: vec![], trade, at: 0, wars: vec![], crossings }
    }

    /// Lays a line through the fit and weighs every point. [`Self::settle`] must follow.
    pub fn scan(&mut self, trade: Trade) {
        self.lay(trade);
        self.find_crossings();
        self.walk_to(0);
        for point in 1..self.misfits.len() {
            self.misfits[point] = self.misfits[point - 1] + self.cross::<true>(point, 1);
        }
        self.at = self.misfits.len() - 1;
        let offset = self.fit.misfit - self.misfits[self.origin];
        self.misfits.iter_mut().for_each(|misfit| *misfit += offset);
    }

    /// Moves the fit to a point of the line.
    pub fn settle(&mut self, point: usize) {
        self.walk_to(point);
        self.fit.misfit = self.misfits[point];
        let (puzzle, unspent) = (self.fit.puzzle, self.unspent(point));
        let castles = [Some(self.trade.to), self.trade.from];
        let cells = castles.map(|castle| castle.map(|castle| (castle, self.key(castle, point))));
        for &row in &self.movers {
            cells.iter().flatten().for_each(|&(castle, key)| self.fit.keys[puzzle.cell(row, castle)] = key);
            puzzle.gap_of_row[row].iter().for_each(|&gap| self.fit.unspent[gap] = unspent);
        }
    }

    /// The moving row's key for a castle at a point.
    pub fn key(&self, castle: usize, point: usize) -> i64 {
        let direction = i64::from(castle == self.trade.to) - i64::from(Some(castle) == self.trade.from);
        self.fit.plan(self.gap().row)[castle] + direction * self.steps_to(point) * self.fit.puzzle.key_step
    }

    /// The cost of the soldiers that the moving rows leave at home at a point.
    pub fn waste(&self, point: usize) -> f64 {
        self.movers.len() as f64 * self.fit.puzzle.prior.waste(self.unspent(point))
    }

    /// How unlike a real entry the moving row is at a point.
    pub fn taste(&self, point: usize) -> f64 {
        let (puzzle, gap) = (self.fit.puzzle, self.gap());
        let same = |row| gap.clipped.iter().all(|&castle| self.fit.plan(row)[castle] == self.key(castle, point));
        let copies = gap.lookalikes.iter().filter(|&&row| same(row) && !self.movers.contains(&row)).count();
        puzzle.prior.taste(gap.hidden.iter().map(|&castle| self.key(castle, point) / puzzle.key_step), copies)
    }

    /// How many of the peers have the moving counts of a point. Each of the two counts is worth a half.
    pub fn support(&self, point: usize, peers: &[Fit]) -> f64 {
        let Some(from) = self.trade.from else { return 0.0 };
        let agreeing = |castle: usize| {
            let (cell, key) = (self.fit.puzzle.cell(self.gap().row, castle), self.key(castle, point));
            peers.iter().filter(|peer| peer.keys[cell] == key).count()
        };
        (agreeing(self.trade.to) + agreeing(from)) as f64 / 2.0
    }

    fn gap(&self) -> &'a Gap {
        &self.fit.puzzle.gaps[self.trade.gap]
    }

    fn steps_to(&self, point: usize) -> i64 {
        (point as i64 - self.origin as i64) * self.trade.stride
    }

    fn unspent(&self, point: usize) -> u32 {
        let sent = if self.trade.from.is_none() { self.steps_to(point) } else { 0 };
        (i64::from(self.fit.unspent[self.trade.gap]) - sent) as u32
    }

    fn lay(&mut self, trade: Trade) {
        self.trade = trade;
        let (fit, puzzle, gap) = (&self.fit, self.fit.puzzle, self.gap());
        let floors = puzzle.row(&puzzle.floor_keys, gap.row);
        let extra = |castle: usize| (fit.plan(gap.row)[castle] - floors[castle]) / puzzle.key_step;
        let ahead = trade.from.map_or(fit.unspent[trade.gap].into(), extra);
        let [behind, ahead] = [extra(trade.to), ahead].map(|steps| (steps / trade.stride).min(trade.reach) as usize);
        (self.origin, self.at) = (behind, behind);
        self.misfits.clear();
        self.misfits.resize(behind + ahead + 1, 0);
        self.movers.clear();
        self.movers.push(gap.row);
        if trade.with_copies {
            let hides_alike =
                |row: usize| puzzle.gap_of_row[row].is_some_and(|it| puzzle.gaps[it].hidden == gap.hidden);
            let is_copy = |&&row: &&usize| fit.plan(row) == fit.plan(gap.row) && hides_alike(row);
            self.movers.extend(gap.lookalikes.iter().filter(is_copy));
        }
    }

    fn find_crossings(&mut self) {
        let (puzzle, gap, last) = (self.fit.puzzle, self.gap(), self.misfits.len() as i64 - 1);
        let pace = self.trade.stride * puzzle.key_step;
        self.wars.clear();
        self.crossings[..=last as usize].iter_mut().for_each(Vec::clear);
        let end = |castle: usize, direction: i64| (castle, direction, self.key(castle, 0));
        let ends = [Some(end(self.trade.to, 1)), self.trade.from.map(|castle| end(castle, -1))];
        for rival in gap.rivals.iter().filter(|rival| !self.movers[1..].contains(&rival.row)) {
            let (theirs, mut crossed) = (self.fit.plan(rival.row), false);
            for &(castle, direction, start) in ends.iter().flatten() {
                let distance = (theirs[castle] - start) * direction;
                if !(0..=last * pace).contains(&distance) {
                    continue;
                }
                let (short, beyond) = if direction > 0 { (Less, Greater) } else { (Greater, Less) };
                let [meets, passes] = if pace == 1 {
                    [distance, distance + 1]
                } else {
                    [(distance + pace - 1) / pace, distance / pace + 1]
                };
                for (point, before, after) in [(meets, short, Equal), (passes, Equal, beyond)] {
                    if (1..=last).contains(&point) {
                        let (before, after) = (puzzle.spoils(castle, before), puzzle.spoils(castle, after));
                        let change = [after[0] - before[0], after[1] - before[1]];
                        self.crossings[point as usize].push((self.wars.len(), change));
                    }
                }
                crossed = true;
            }
            if crossed {
                let spoils = puzzle.fight(rival.settled, gap.clipped.iter().copied(), self.fit.plan(gap.row), theirs);
                self.wars.push((rival.row, spoils));
            }
        }
    }

    fn walk_to(&mut self, target: usize) {
        for point in self.at + 1..=target {
            self.cross::<false>(point, 1);
        }
        for point in (target + 1..=self.at).rev() {
            self.cross::<false>(point, -1);
        }
        self.at = target;
    }

    /// Steps up to a point, or down from it. Returns the change in misfit if `WEIGH`.
    fn cross<const WEIGH: bool>(&mut self, point: usize, direction: i64) -> i64 {
        let (puzzle, ladder) = (self.fit.puzzle, &mut self.fit.ladder);
        let (mut ours, mut misfit) = (Tally::default(), 0);
        for &(war, change) in &self.crossings[point] {
            let (rival, before) = self.wars[war];
            let after = [before[0] + direction * change[0], before[1] + direction * change[1]];
            self.wars[war].1 = after;
            ours = ours + puzzle.tally(after) - puzzle.tally(before);
            let theirs = puzzle.tally([after[1], after[0]]) - puzzle.tally([before[1], before[0]]);
            if theirs != Tally::default() {
                misfit += ladder.add::<WEIGH>(rival, theirs * self.movers.len() as i32);
            }
        }
        if ours != Tally::default() {
            misfit += self.movers.iter().map(|&row| ladder.add::<WEIGH>(row, ours)).sum::<i64>();
        }
        misfit
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::fit::replay;
    use super::super::puzzle::Puzzle;
    use super::*;
    use crate::{Amount, Evidence, Field, RankBy, Rules, TiedCastle};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn every_move_agrees_with_a_replay(
            rows in prop::collection::vec(prop::array::uniform4(prop::sample::select(vec!["0", "2.5", "4", "4"])), 2..14),
            moves in prop::collection::vec(prop::array::uniform5(0..99_usize), 20),
            rank_by in prop::sample::select(vec![RankBy::Wins, RankBy::Points]),
            tied in prop::sample::select(vec![TiedCastle::Split, TiedCastle::None]),
        ) {
            let rules = Rules::from_castles(4)?.with_soldiers(21.into()).with_rank_by(rank_by).with_tied_castle(tied);
            let mut field = Field::new(rules);
            field.push(&[4, 4, 0, 4].map(Amount::from))?;
            rows.iter().try_for_each(|row| field.push(&row.map(|cell| cell.parse().unwrap())))?;
            let evidence = Evidence::default().with_cell(0, 1, 6.into()).with_record(1, 1, 1, rows.len() - 2);
            let puzzle = Puzzle::new(&field, 4.into(), &evidence)?;
            let mut line = Line::new(Fit::even(&puzzle));
            for [gap, to, from, point, style] in moves {
                let gap = gap % puzzle.gaps.len();
                let castle = |place: usize| puzzle.gaps[gap].hidden[place % puzzle.gaps[gap].hidden.len()];
                let (to, from) = (castle(to), Some(castle(from)).filter(|&from| from != castle(to)));
                line.scan(Trade { gap, to, from, stride: 1 + style as i64 % 3, reach: REACH, with_copies: style < 50 });
                line.settle(point % line.misfits.len());
                prop_assert_eq!(&line.fit.ladder.tallies, &replay(&puzzle, &line.fit.keys));
                prop_assert_eq!(line.fit.misfit, line.fit.ladder.misfit());
                prop_assert!(line.fit.field().is_ok());
            }
        }
    }
}
