//! One plan against a field.

use riddler_blotto::{self as game, Plan, Record};
use riddler_table::Csv;
use serde::Serialize;

use super::{Entries, RECORD_TITLES, Skipped, castle_titles, write_record};
use crate::{Error, Report};

/// How a plan would have fared.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The plan.
    pub plan: Plan,
    /// Its wars against the entries.
    #[serde(flatten)]
    pub record: Record,
    /// Wins + ties/2, or points if they rank the entries.
    pub score: f64,
    /// Its rank had it entered.
    pub rank: usize,
    /// The entries that it played.
    pub entries: usize,
    /// The rows that hold no valid entry.
    pub skipped: Vec<Skipped>,
}

/// Plays a plan against every entry.
pub fn score(plan: &Plan, entries: &Entries) -> Result<Score, Error> {
    let field = entries.field();
    let placing = game::score(plan, field).map_err(|cause| Error::from(cause).about(plan))?;
    Ok(Score {
        plan: plan.clone(),
        record: placing.record,
        score: field.rules().score(&placing.record),
        rank: placing.rank,
        entries: field.len(),
        skipped: entries.skipped().to_vec(),
    })
}

impl Report for Score {
    fn write_table(&self, table: &mut Csv) {
        table.texts(["rank"]).texts(castle_titles(self.plan.len())).texts(RECORD_TITLES).end_row();
        write_record(table.numbers([self.rank]).numbers(self.plan.iter()), &self.record).end_row();
    }
}
