//! Repeated elimination.

use riddler_blotto as game;
use riddler_table::Csv;
use serde::Serialize;

use super::{Entries, Entry, Skipped, castle_titles};
use crate::{Error, Report};

/// An entry's place in an elimination.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EliminationStanding {
    /// Its place: 1 for the entry that was left.
    pub rank: usize,
    /// The entry.
    #[serde(flatten)]
    pub entry: Entry,
}

/// The result of an elimination.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Elimination {
    /// The rows, winner first.
    pub order: Vec<usize>,
    /// The entries in that order.
    pub standings: Vec<EliminationStanding>,
    /// The rows that hold no valid entry.
    pub skipped: Vec<Skipped>,
}

/// Drops the last-placed entry and replays the round robin, until one is left. `seed` draws the lots that settle
/// what nothing else does.
pub fn elimination(entries: &Entries, seed: u64) -> Result<Elimination, Error> {
    let indices = game::elimination(entries.field(), seed).map_err(|cause| entries.error(cause))?;
    let standing = |(rank, index)| EliminationStanding { rank, entry: entries.entry(index) };
    let standings: Vec<_> = (1..).zip(indices).map(standing).collect();
    let order = standings.iter().map(|standing| standing.entry.row).collect();
    Ok(Elimination { order, standings, skipped: entries.skipped().to_vec() })
}

impl Report for Elimination {
    fn write_table(&self, table: &mut Csv) {
        let castles = self.standings.first().map_or(0, |standing| standing.entry.plan.len());
        let named = self.standings.iter().any(|standing| standing.entry.name.is_some());
        table.texts(["rank", "row"]).texts(named.then_some("name")).texts(castle_titles(castles)).end_row();
        for EliminationStanding { rank, entry: Entry { row, name, plan } } in &self.standings {
            let name = named.then(|| name.as_deref().unwrap_or_default());
            table.numbers([rank, row]).texts(name).numbers(plan.iter()).end_row();
        }
    }
}
