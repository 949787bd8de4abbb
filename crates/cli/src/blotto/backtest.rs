//! `blotto backtest`

use std::path::PathBuf;

use anstyle::Style;
use riddler::blotto::{self, Backtest, Format, PlanOptions};

use super::entries::FieldArgs;
use super::plan::formats;
use crate::args::{self, Common};
use crate::console::{self, BOLD, DIM, Failure};
use crate::grid::Grid;
use crate::search::SearchArgs;

/// Show where each way of planning would have finished, from one file for each round, oldest first
#[derive(clap::Args)]
#[command(after_help = "Example:\n  riddler blotto backtest round1.csv round2.csv round3.csv --chart backtest.png")]
pub struct Args {
    /// How each round is played
    #[arg(long, value_parser = formats(), default_value = "round-robin")]
    format: Format,
    /// Draw the places to a .png or .svg file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    field: FieldArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let sink = common.sink(&self.field.files)?;
        let chart = args::picture(self.chart.as_ref(), &self.field.files)?;
        let rounds = self.field.load_each()?;
        let options = PlanOptions::default().with_format(self.format).with_seed(self.search.seed);
        let backtest = self.search.run(common, |control| blotto::backtest(&rounds, &options, control))?;
        if !backtest.complete {
            console::warn("the backtest was stopped early, so it may lack rounds or have weaker plans");
        }
        args::draw(chart, || Ok(backtest.chart()))?;
        sink.show(&backtest, || describe(&backtest))
    }
}

fn describe(backtest: &Backtest) -> String {
    let mut grid = Grid::new();
    let name = |file: &str| file.rsplit(['/', '\\']).next().unwrap_or(file).to_owned();
    grid.cells(["Method"]).bar().cells(backtest.rounds.iter().map(|round| name(&round.file))).bar().cells(["Mean"]);
    grid.next_row().styled(["Entries"], DIM).bar().styled(backtest.rounds.iter().map(|round| round.entries), DIM).bar();
    for (index, method) in backtest.methods.iter().enumerate() {
        grid.next_row().cells([method.description]).bar();
        for round in &backtest.rounds {
            let finish = &round.finishes[index];
            let is_best = round.finishes.iter().all(|other| other.rank >= finish.rank);
            let style = if is_best { BOLD } else { Style::new() };
            grid.styled([format!("{} ({:.1}%)", finish.rank, 100.0 * finish.share)], style);
        }
        grid.bar().cells([format!("{:.1}%", 100.0 * method.mean_share)]);
    }
    let note = "Each plan is chosen from the earlier rounds alone. The equilibrium's place is the median of its draws.";
    format!("{BOLD}Where each method would have finished{BOLD:#}\n\n{grid}\n  {DIM}{note}{DIM:#}\n")
}
