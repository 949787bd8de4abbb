//! Boxes of plans: a span of levels for each castle.

use super::game::{Game, Level};

/// The levels `low..=high` of one castle.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub low: u32,
    pub high: u32,
}

impl Span {
    pub fn width(self) -> u32 {
        self.high - self.low
    }
}

#[derive(Clone)]
pub(super) struct PlanBox {
    pub spans: Vec<Span>,
    /// No plan in the box that could still lead has more half wins.
    pub bound: u32,
    /// The part of the search that it stands for, as progress counts it.
    pub share: f64,
}

impl PlanBox {
    pub fn everything(game: &Game) -> Self {
        let spans = game.levels.iter().map(|levels| Span { low: 0, high: levels.len() as u32 - 1 }).collect();
        Self { spans, bound: 2 * game.entries as u32, share: 1.0 }
    }

    pub fn width(&self) -> u64 {
        self.spans.iter().map(|span| u64::from(span.width())).sum()
    }

    /// The fewest steps at each castle. No plan in the box comes earlier in dictionary order.
    pub fn low_corner(&self, game: &Game) -> impl Iterator<Item = u64> {
        self.spans.iter().zip(&game.levels).map(|(span, levels)| levels[span.low as usize].least)
    }

    pub fn high_corner(&self, game: &Game) -> impl Iterator<Item = Level> {
        self.spans.iter().zip(&game.levels).map(|(span, levels)| levels[span.high as usize])
    }

    /// Lowers each high end to what the army can pay for, and returns the steps left over at the low corner. `None`
    /// when no plan in the box spends just the army.
    pub fn fit_army(&mut self, game: &Game) -> Option<u64> {
        let spare = game.army.checked_sub(self.low_corner(game).sum())?;
        for (span, levels) in self.spans.iter_mut().zip(&game.levels) {
            let most = levels[span.low as usize].least + spare;
            while levels[span.high as usize].least > most {
                span.high -= 1;
            }
        }
        (self.high_corner(game).map(|level| level.most).sum::<u64>() >= game.army).then_some(spare)
    }

    /// The lower and upper halves at the castle where the most is undecided. `None` when nothing is.
    pub fn split(mut self, game: &Game) -> Option<[Self; 2]> {
        let undecided = self.spans.iter().enumerate().filter(|(_, span)| span.width() > 0);
        // The bits of positive floats are in the same order as the numbers.
        let (castle, &span) = undecided.max_by_key(|&(castle, &span)| doubt(game, castle, span).to_bits())?;
        let cut = median(&game.levels[castle], span);
        self.share /= 2.0;
        let mut upper = self.clone();
        (self.spans[castle].high, upper.spans[castle].low) = (cut, cut + 1);
        Some([self, upper])
    }
}

/// Grows with the entries that a span leaves undecided, less with the castle's value, and least with its soldiers.
fn doubt(game: &Game, castle: usize, span: Span) -> f64 {
    let (low, high) = (game.level(castle, span.low), game.level(castle, span.high));
    let entries = f64::from(high.taken - low.taken + 1);
    let points = entries * game.rules.weights()[castle] as f64;
    points * points * points * entries * (high.least - low.least) as f64
}

/// The level below the span's high end that halves the entries at stake.
fn median(levels: &[Level], span: Span) -> u32 {
    let (low, high) = (span.low as usize, span.high as usize);
    let half = levels[low].taken.midpoint(levels[high].taken);
    span.low + levels[low + 1..high].partition_point(|level| level.taken <= half) as u32
}
