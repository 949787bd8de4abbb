//! `blotto tournament`

use std::num::NonZero;
use std::path::PathBuf;

use riddler::blotto::{self, Amount, Tournament};

use super::entries::FieldArgs;
use super::show;
use crate::args::{self, Common};
use crate::console::{BOLD, Failure, count};

/// Play all against all, and rank the entries
#[derive(clap::Args)]
#[command(after_help = "Examples:
  riddler blotto tournament entries.csv -o standings.csv
  riddler blotto tournament entries.csv --heatmap field.png --clip 30")]
pub struct Args {
    /// How many entries to print; --json and -o always hold them all
    #[arg(long, value_name = "N", default_value = "20")]
    top: NonZero<usize>,
    /// Draw the ranked field to a .png or .svg file
    #[arg(long, value_name = "FILE")]
    heatmap: Option<PathBuf>,
    /// In the heatmap, give counts from N up the same colour [default: the largest count]
    #[arg(long, value_name = "N", requires = "heatmap")]
    clip: Option<Amount>,
    #[command(flatten)]
    field: FieldArgs,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let sink = common.sink(&self.field.files)?;
        let heatmap = args::picture(self.heatmap.as_ref(), &self.field.files)?;
        let tournament = blotto::tournament(&self.field.load()?)?;
        args::draw(heatmap, || tournament.heatmap(self.clip))?;
        sink.show(&tournament, || describe(&tournament, self.top.get()))
    }
}

fn describe(tournament: &Tournament, top: usize) -> String {
    let all = tournament.standings.len();
    let table = show::standings(&tournament.standings[..top.min(all)]);
    let text = format!("{BOLD}Standings of {}{BOLD:#}\n\n{table}", count(all, "entry", "entries"));
    text + &show::beyond_top(all, top)
}
