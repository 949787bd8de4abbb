//! The smallest army that meets some linear demands, if soldiers could be cut into fractions.
//!
//! A dual simplex that holds only the demands that are tight, and is handed broken ones as they are found. It runs
//! in floating point, but whatever it rules out is checked in whole numbers, so rounding can't spoil a proof.

const TINY: f64 = 1e-9;
/// Multipliers are rounded to whole numbers of up to this size.
const PRECISION: f64 = (1u64 << 60) as f64;

/// `forces[castle] * sign`, summed over the terms, must be at least `least`.
#[derive(Debug, Clone)]
pub(super) struct Demand {
    pub terms: Vec<(usize, i8)>,
    pub least: i64,
}

#[derive(Clone)]
pub(super) struct Relaxation {
    /// As many demands as castles, which the current forces meet exactly.
    tight: Vec<Demand>,
    /// For each tight demand, how the forces move when it asks for one more.
    edges: Vec<Vec<f64>>,
}

pub(super) enum Verdict {
    /// The forces now meet the demand.
    Met,
    /// No plan of the army meets all demands.
    Impossible,
    /// Rounding has hidden which.
    Unknown,
}

impl Relaxation {
    /// Demands only that no force is negative.
    pub fn new(castles: usize) -> Self {
        let edge = |castle| (0..castles).map(|other| f64::from(other == castle)).collect();
        let tight = (0..castles).map(|castle| Demand { terms: vec![(castle, 1)], least: 0 }).collect();
        Self { tight, edges: (0..castles).map(edge).collect() }
    }

    pub fn forces(&self) -> Vec<f64> {
        let moves = || self.tight.iter().zip(&self.edges);
        let force = |castle: usize| moves().map(|(demand, edge)| demand.least as f64 * edge[castle]).sum();
        (0..self.edges.len()).map(force).collect()
    }

    /// Makes a broken demand tight, in the place of the one that is cheapest to let go.
    pub fn meet(&mut self, demand: Demand, army: u64) -> Verdict {
        let rate = |edge: &Vec<f64>| demand.terms.iter().map(|&(castle, sign)| f64::from(sign) * edge[castle]).sum();
        let rates: Vec<f64> = self.edges.iter().map(rate).collect();
        let Some(leaving) = self.cheapest_edge(&rates) else {
            let blend = self.tight.iter().zip(rates.iter().map(|rate| -rate)).chain([(&demand, 1.0)]);
            return if self.rules_out(blend, army) { Verdict::Impossible } else { Verdict::Unknown };
        };
        let entering: Vec<f64> = self.edges[leaving].iter().map(|step| step / rates[leaving]).collect();
        for (edge, rate) in self.edges.iter_mut().zip(rates) {
            edge.iter_mut().zip(&entering).for_each(|(step, along)| *step -= rate * along);
        }
        (self.tight[leaving], self.edges[leaving]) = (demand, entering);
        let blend = self.tight.iter().zip(self.edges.iter().map(|edge| edge.iter().sum()));
        if self.rules_out(blend, army) { Verdict::Impossible } else { Verdict::Met }
    }

    /// The edge that mends the demand for the fewest soldiers. Equals are told apart castle by castle, which keeps
    /// the simplex from cycling.
    fn cheapest_edge(&self, rates: &[f64]) -> Option<usize> {
        let costs = |at: usize| {
            let edge = &self.edges[at];
            [edge.iter().sum()].into_iter().chain(edge.iter().rev().copied()).map(move |cost: f64| cost / rates[at])
        };
        let is_cheaper = |a, b| costs(a).zip(costs(b)).find(|(a, b)| (a - b).abs() > TINY).is_some_and(|(a, b)| a < b);
        (0..rates.len()).filter(|&at| rates[at] > TINY).reduce(|best, at| if is_cheaper(at, best) { at } else { best })
    }

    /// Whether a blend of demands asks for more than the army could give by standing where it counts most. Exact.
    fn rules_out<'a>(&self, blend: impl Iterator<Item = (&'a Demand, f64)> + Clone, army: u64) -> bool {
        let scale = PRECISION / blend.clone().fold(TINY, |largest, (_, share)| largest.max(share));
        let (mut asked, mut counts) = (0, vec![0; self.edges.len()]);
        for (demand, share) in blend {
            let share = i128::from((share * scale) as u64);
            asked += share * i128::from(demand.least);
            demand.terms.iter().for_each(|&(castle, sign)| counts[castle] += share * i128::from(sign));
        }
        asked > counts.into_iter().fold(0, i128::max) * i128::from(army)
    }
}
