//! A plan for the next round.

use riddler_blotto::{self as game, Basis, Control, Field, PlanOptions, Prospect, Weights};
use riddler_table::Csv;
use serde::Serialize;

use super::{Entries, Skipped, castle_titles};
use crate::{Error, Report};

/// A plan for the next round, and where it may finish.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// The recommended plan.
    #[serde(flatten)]
    pub recommended: Prospect,
    /// Other good plans, unlike it and one another.
    pub alternatives: Vec<Prospect>,
    /// What the next field was taken to be.
    pub basis: Basis,
    /// What the forecast is made of.
    pub weights: Weights,
    /// The entries that the next round is taken to have: as many as the last.
    pub entries: usize,
    /// The contests that were simulated.
    pub trials: usize,
    /// Whether all the work was done, and not stopped.
    pub complete: bool,
    /// The rows that hold no valid entry, each counted within its own file.
    pub skipped: Vec<Skipped>,
}

/// Recommends a plan for the round after these, which come oldest first.
pub fn plan(rounds: &[Entries], options: &PlanOptions, control: &Control) -> Result<Advice, Error> {
    let game::Advice { mut prospects, basis, weights, entries, trials, complete, .. } =
        game::plan(&fields(rounds)?, options, control)?;
    let recommended = prospects.remove(0);
    Ok(Advice {
        recommended,
        alternatives: prospects,
        basis,
        weights,
        entries,
        trials,
        complete,
        skipped: skipped(rounds),
    })
}

/// The rounds' fields, which must have the same castles.
pub(super) fn fields(rounds: &[Entries]) -> Result<Vec<Field>, Error> {
    let castles = |round: &Entries| round.field().rules().castles();
    if let Some([before, odd]) = rounds.array_windows().find(|[a, b]| castles(a) != castles(b)) {
        let problem = format!("it has {} castles, but the round before has {}", castles(odd), castles(before));
        return Err(Error::input(problem)
            .about(odd.name_of_files())
            .with_help("give only rounds with the same castles"));
    }
    Ok(rounds.iter().map(|round| round.field().clone()).collect())
}

pub(super) fn skipped(rounds: &[Entries]) -> Vec<Skipped> {
    rounds.iter().flat_map(Entries::skipped).cloned().collect()
}

impl Report for Advice {
    fn write_table(&self, table: &mut Csv) {
        table
            .texts(castle_titles(self.recommended.plan.len()))
            .texts(["rank", "rank_low", "rank_high", "forecast_rank"])
            .end_row();
        for Prospect { plan, rank, rank_range, forecast_rank, .. } in
            [&self.recommended].into_iter().chain(&self.alternatives)
        {
            table.numbers(plan.iter()).numbers([rank]).numbers(rank_range).numbers([forecast_rank]).end_row();
        }
    }
}
