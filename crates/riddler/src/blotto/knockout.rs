//! A seeded knock-out.

use riddler_blotto::{self as game, Seeding};
use riddler_table::Csv;
use serde::Serialize;

use super::{Entries, Entry, Skipped};
use crate::{Error, Report};

/// One war of a knock-out. The higher seed comes first, and goes on unless it loses.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pairing {
    /// The two seeds, from 1.
    pub seeds: [usize; 2],
    /// Their rows.
    pub rows: [usize; 2],
    /// Their victory points.
    pub points: [f64; 2],
    /// The row that goes on.
    pub winner: usize,
}

/// The result of a knock-out.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Knockout {
    /// The rows of the two finalists, the higher seed first. A lone entry is the only one.
    #[serde(rename = "final")]
    pub final_rows: Vec<usize>,
    /// The winner's row.
    pub winner: usize,
    /// The entries, top seed first.
    pub seeds: Vec<Entry>,
    /// The wars of each round, from the top of the bracket down, without the byes.
    pub rounds: Vec<Vec<Pairing>>,
    /// The rows that hold no valid entry.
    pub skipped: Vec<Skipped>,
}

/// Plays the standard single-elimination bracket, with byes for the top seeds.
pub fn knockout(entries: &Entries, seeding: Seeding) -> Result<Knockout, Error> {
    let bracket = game::knockout(entries.field(), seeding).map_err(|cause| entries.error(cause))?;
    let seeds: Vec<Entry> = bracket.seeds.iter().map(|&index| entries.entry(index)).collect();
    let pairing = |war: &game::Pairing| Pairing {
        seeds: war.seeds.map(|seed| seed + 1),
        rows: war.seeds.map(|seed| seeds[seed].row),
        points: war.points,
        winner: seeds[war.winner].row,
    };
    let rounds: Vec<Vec<Pairing>> = bracket.rounds.iter().map(|round| round.iter().map(pairing).collect()).collect();
    let winner = seeds[bracket.winner].row;
    let final_rows = rounds.iter().flatten().last().map_or(vec![winner], |war| war.rows.to_vec());
    Ok(Knockout { final_rows, winner, seeds, rounds, skipped: entries.skipped().to_vec() })
}

impl Report for Knockout {
    fn write_table(&self, table: &mut Csv) {
        let sides =
            ["higher", "lower"].map(|side| ["seed", "row", "name", "points"].map(|what| format!("{side} {what}")));
        table.texts(["round"]).texts(sides.as_flattened()).texts(["winner"]).end_row();
        for (round, war) in (1..).zip(&self.rounds).flat_map(|(round, wars)| wars.iter().map(move |war| (round, war))) {
            table.numbers([round]);
            for side in 0..2 {
                let name = self.seeds[war.seeds[side] - 1].name.as_deref().unwrap_or_default();
                table.numbers([war.seeds[side], war.rows[side]]).texts([name]).numbers([war.points[side]]);
            }
            table.numbers([war.winner]).end_row();
        }
    }
}
