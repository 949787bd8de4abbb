//! What is believed of one row: a chance for each way to share its spare soldiers.

use super::gap::Gap;
use super::puzzle::Puzzle;
use crate::RankBy;

/// A row with more splits than this shares its soldiers in lumps.
const MAX_SPLITS: usize = 400;
/// The most steps that a lone hidden cell is expected to leave at home.
const MAX_UNSPENT: u32 = 3;
/// The share of the way to its new chances that a belief moves in one sweep. Faster, it jumps to conclusions.
const PACE: f32 = 0.35;
/// The most splits that stand for a belief.
const ENVOYS: f32 = 32.0;

pub(super) struct Belief {
    /// The steps that each split adds to each hidden cell.
    pub splits: Vec<Vec<u32>>,
    /// For each clipped castle, its key in every split. Floats, so that the wars vectorise.
    keys: Vec<Vec<f32>>,
    /// The logarithm of each split's chance before any evidence.
    pub prior: Vec<f32>,
    pub chances: Vec<f32>,
    /// The few splits that stand for all in the other rows' wars, with their shares.
    pub envoys: Vec<(usize, f32)>,
}

impl Belief {
    /// Wholly sure of the first split, as far as the other rows can tell.
    pub fn new(puzzle: &Puzzle, gap: &Gap) -> Self {
        let splits = splits(gap);
        let key = |split: &[u32], castle: usize| {
            let steps = gap.hidden.binary_search(&castle).map_or(0, |place| split[place]);
            puzzle.floor_keys[puzzle.cell(gap.row, castle)] + i64::from(steps) * puzzle.key_step
        };
        let keys = gap.clipped.iter().map(|&castle| splits.iter().map(|it| key(it, castle) as f32).collect()).collect();
        let cost = |split: &[u32]| {
            let counts = gap.hidden.iter().map(|&castle| key(split, castle) / puzzle.key_step);
            puzzle.prior.taste(counts, 0) + puzzle.prior.waste(gap.spare - split.iter().sum::<u32>())
        };
        let prior: Vec<f32> = splits.iter().map(|split| -cost(split) as f32).collect();
        Self { keys, chances: chances(&prior), prior, splits, envoys: vec![(0, 1.0)] }
    }

    /// Moves part of the way to the chances that `logs` give, and picks envoys at even intervals of chance.
    /// `offset`, from 0 to 1, shifts the intervals.
    pub fn revise(&mut self, logs: &[f32], offset: f32) {
        self.chances.iter_mut().zip(chances(logs)).for_each(|(old, new)| *old += PACE * (new - *old));
        let (mut passed, mut total) = (0.0, 0.0);
        let whole: f32 = self.chances.iter().sum();
        self.envoys.clear();
        for (split, chance) in self.chances.iter().enumerate() {
            total += chance;
            let reached = (total / whole * ENVOYS + offset).floor().min(ENVOYS);
            if reached > passed {
                self.envoys.push((split, (reached - passed) / ENVOYS));
            }
            passed = reached;
        }
    }

    pub fn likeliest(&self) -> &[u32] {
        let best = (0..self.splits.len()).max_by(|&a, &b| self.chances[a].total_cmp(&self.chances[b]));
        &self.splits[best.unwrap_or(0)]
    }
}

/// Chances in proportion to the exponentials of `logs`.
fn chances(logs: &[f32]) -> Vec<f32> {
    let top = logs.iter().copied().fold(f32::MIN, f32::max);
    let odds: Vec<f32> = logs.iter().map(|log| (log - top).max(-40.0).exp()).collect();
    let total: f32 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}

/// For each split of a gap, the score that each side expects from its wars.
#[derive(Default)]
pub(super) struct Prospects {
    /// The gap's own score against all its rivals.
    pub ours: Vec<f32>,
    /// Each rival's score against the gap, one rival after another.
    pub theirs: Vec<f32>,
}

impl Prospects {
    pub fn find(&mut self, puzzle: &Puzzle, beliefs: &[Belief], index: usize) {
        let (gap, belief, count) = (&puzzle.gaps[index], &beliefs[index], beliefs[index].splits.len());
        for (scores, sides) in [(&mut self.ours, 1), (&mut self.theirs, gap.rivals.len())] {
            scores.clear();
            scores.resize(count * sides, 0.0);
        }
        let (mut our_spoils, mut their_spoils) = (vec![0.0; count], vec![0.0; count]);
        for (rival, theirs) in gap.rivals.iter().zip(self.theirs.chunks_mut(count)) {
            let other = puzzle.gap_of_row[rival.row].map(|other| (&puzzle.gaps[other], &beliefs[other]));
            for &(split, share) in other.map_or(&[(0, 1.0)][..], |(_, belief)| &belief.envoys) {
                our_spoils.fill(rival.settled[0] as f32);
                their_spoils.fill(rival.settled[1] as f32);
                for (&castle, keys) in gap.clipped.iter().zip(&belief.keys) {
                    let believed =
                        other.and_then(|(gap, it)| Some(it.keys[gap.clipped.binary_search(&castle).ok()?][split]));
                    let enemy = believed.unwrap_or(puzzle.floor_keys[puzzle.cell(rival.row, castle)] as f32);
                    let [lost, tied, won] = puzzle.spoils[castle].map(|spoils| spoils[0] as f32);
                    for ((ours, theirs), &key) in our_spoils.iter_mut().zip(&mut their_spoils).zip(keys) {
                        *ours += if key > enemy {
                            won
                        } else if key < enemy {
                            lost
                        } else {
                            tied
                        };
                        *theirs += if key < enemy {
                            won
                        } else if key > enemy {
                            lost
                        } else {
                            tied
                        };
                    }
                }
                add_scores(puzzle, &mut self.ours, share, &our_spoils, &their_spoils);
                add_scores(puzzle, theirs, share, &their_spoils, &our_spoils);
            }
        }
    }
}

fn add_scores(puzzle: &Puzzle, scores: &mut [f32], share: f32, ours: &[f32], theirs: &[f32]) {
    let wars = scores.iter_mut().zip(ours.iter().zip(theirs));
    match puzzle.rules.rank_by() {
        RankBy::Wins => wars.for_each(|(score, (ours, theirs))| {
            *score += if ours > theirs { share } else { 0.0 } + if ours >= theirs { share } else { 0.0 };
        }),
        RankBy::Points => wars.for_each(|(score, (ours, _))| *score += share * ours),
    }
}

/// The lumps in which a gap shares its spare steps, and the number of ways to share them.
pub(super) fn lumps(gap: &Gap) -> (u32, usize) {
    let one_more = |&(lumps, ways): &(u32, usize)| {
        let ways = ways * (lumps as usize + gap.hidden.len()) / (lumps as usize + 1);
        (gap.hidden.len() > 1 && lumps < gap.spare && ways <= MAX_SPLITS).then_some((lumps + 1, ways))
    };
    std::iter::successors(Some((0, 1)), one_more).last().unwrap_or((0, 1))
}

/// The ways to share a gap's spare steps, in order.
fn splits(gap: &Gap) -> Vec<Vec<u32>> {
    let cells = gap.hidden.len();
    if cells == 1 {
        return (0..=gap.spare.min(MAX_UNSPENT)).map(|unspent| vec![gap.spare - unspent]).collect();
    }
    let (lumps, _) = lumps(gap);
    let size = gap.spare.checked_div(lumps).unwrap_or(0);
    let mut splits = vec![(lumps, even_split(gap.spare - lumps * size, cells).collect::<Vec<u32>>())];
    for place in 0..cells {
        let extend = |(left, split): (u32, Vec<u32>)| {
            (if place + 1 < cells { 0 } else { left }..=left).map(move |taken| {
                let mut split = split.clone();
                split[place] += taken * size;
                (left - taken, split)
            })
        };
        splits = splits.into_iter().flat_map(extend).collect();
    }
    splits.into_iter().map(|(_, split)| split).collect()
}

/// So many steps shared evenly, the odd ones going to the later cells.
pub(super) fn even_split(steps: u32, cells: usize) -> impl Iterator<Item = u32> {
    (0..cells).map(move |place| ((steps as usize + place) / cells) as u32)
}
