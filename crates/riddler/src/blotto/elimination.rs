//! Repeated elimination.

use riddler_blotto::{self as game, Plan};
use riddler_table::Csv;
use serde::Serialize;

use super::{Entries, Skipped, castle_titles};
use crate::{Error, Report};

/// An entry's place in an elimination.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finisher {
    /// Its place: 1 for the entry that was left.
    pub rank: usize,
    /// Its position among the data rows.
    pub row: usize,
    /// Its name, if the file gives one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Its plan.
    pub plan: Plan,
}

/// The result of an elimination.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Elimination {
    /// The rows, winner first.
    pub order: Vec<usize>,
    /// The entries in that order.
    pub standings: Vec<Finisher>,
    /// The rows that hold no valid entry.
    pub skipped: Vec<Skipped>,
}

/// Drops the last-placed entry and replays the round robin, until one is left. `seed` draws the lots that settle
/// what nothing else does.
pub fn elimination(entries: &Entries, seed: u64) -> Result<Elimination, Error> {
    let finisher = |(rank, index): (usize, usize)| Finisher {
        rank,
        row: entries.row(index),
        name: entries.name(index).map(Into::into),
        plan: entries.field().get(index).unwrap_or_default().into(),
    };
    let standings: Vec<Finisher> = (1..)
        .zip(game::elimination(entries.field(), seed).map_err(|cause| entries.error(cause))?)
        .map(finisher)
        .collect();
    let order = standings.iter().map(|finisher| finisher.row).collect();
    Ok(Elimination { order, standings, skipped: entries.skipped().to_vec() })
}

impl Report for Elimination {
    fn write_table(&self, table: &mut Csv) {
        let castles = self.standings.first().map_or(0, |finisher| finisher.plan.len());
        let named = self.standings.iter().any(|finisher| finisher.name.is_some());
        table.texts(["rank", "row"]).texts(named.then_some("name")).texts(castle_titles(castles)).end_row();
        for Finisher { rank, row, name, plan } in &self.standings {
            let name = named.then(|| name.as_deref().unwrap_or_default());
            table.numbers([rank, row]).texts(name).numbers(plan.iter()).end_row();
        }
    }
}
