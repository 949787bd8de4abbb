//! `blotto elimination`

use std::num::NonZero;

use riddler::blotto::{self, Elimination, EliminationStanding};

use super::entries::FieldArgs;
use super::show;
use crate::args::Common;
use crate::console::{BOLD, Failure, count};
use crate::grid::Grid;

/// Drop the last-placed entry, replay the round robin, and repeat until one is left
#[derive(clap::Args)]
#[command(after_help = "Example:\n  riddler blotto elimination entries.csv -o order.csv")]
pub struct Args {
    /// How many entries to print; --json and -o always hold them all
    #[arg(long, value_name = "N", default_value = "20")]
    top: NonZero<usize>,
    /// The seed of the lots that settle ties which nothing else does
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    field: FieldArgs,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let sink = common.sink(&self.field.files)?;
        let elimination = blotto::elimination(&self.field.load()?, self.seed)?;
        sink.show(&elimination, || describe(&elimination, self.top.get()))
    }
}

fn describe(elimination: &Elimination, top: usize) -> String {
    let all = elimination.standings.len();
    let shown = &elimination.standings[..top.min(all)];
    let named = shown.iter().any(|standing| standing.entry.name.is_some());
    let mut grid = Grid::new();
    grid.cells(["Place", "Row"]).names(named.then_some("Name")).bar().cells(1..=shown[0].entry.plan.len());
    for EliminationStanding { rank, entry, .. } in shown {
        let name = named.then(|| entry.name.as_deref().unwrap_or_default());
        grid.next_row().cells([*rank, entry.row]).names(name).bar().cells(entry.plan.iter());
    }
    let text = format!("{BOLD}Elimination of {}{BOLD:#}\n\n{grid}", count(all, "entry", "entries"));
    text + &show::beyond_top(all, top)
}
