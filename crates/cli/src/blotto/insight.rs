//! `blotto insight`

use std::path::PathBuf;

use riddler::blotto::{self, Insight, Scores, Spread, View};

use super::entries::FieldArgs;
use crate::args::{self, Common};
use crate::console::{BOLD, Failure, count};
use crate::grid::Grid;

pub const SPREAD_TITLES: [&str; 6] = ["Mean", "Least", "25%", "Median", "75%", "Most"];
const LONGEST_BAR: usize = 40;

/// Show where a field sends its soldiers, what soldiers earn against it, and how its scores are spread
#[derive(clap::Args)]
#[command(after_help = "Examples:
  riddler blotto insight entries.csv --chart field.png
  riddler blotto insight entries.csv --only scores -o scores.csv")]
pub struct Args {
    /// Keep the tables and the chart to one view [default: all three]
    #[arg(long, value_name = "VIEW")]
    #[arg(value_parser = args::one_of([("soldiers", View::Soldiers), ("points", View::Points), ("scores", View::Scores)]))]
    only: Option<View>,
    /// Draw the views to a .png or .svg file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    field: FieldArgs,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let sink = common.sink(&self.field.files)?;
        let chart = args::picture(self.chart.as_ref(), &self.field.files)?;
        let insight = blotto::insight(&self.field.load()?, self.only)?;
        args::draw(chart, || Ok(insight.chart()))?;
        sink.show(&insight, || describe(&insight))
    }
}

fn describe(insight: &Insight) -> String {
    let entries = count(insight.entries, "entry", "entries");
    let views = [
        insight.shows(View::Soldiers).then(|| (format!("Soldiers sent by {entries}"), soldiers(insight).to_string())),
        insight
            .shows(View::Points)
            .then(|| ("Expected points, by soldiers sent".to_owned(), points(insight).to_string())),
        insight.scores.as_ref().map(|spread| (format!("Scores of {entries} in the round robin"), scores(spread))),
    ];
    let sections = views.into_iter().flatten().map(|(heading, body)| format!("{BOLD}{heading}{BOLD:#}\n\n{body}"));
    sections.collect::<Vec<_>>().join("\n")
}

fn soldiers(insight: &Insight) -> Grid {
    let mut grid = Grid::new();
    grid.cells(["Castle", "Value"]).bar().cells(SPREAD_TITLES).bar().cells(["Empty"]);
    for castle in &insight.castles {
        let empty = format!("{:.1}%", 100.0 * castle.empty as f64 / insight.entries as f64);
        grid.next_row().cells([castle.castle]).cells([castle.value]).bar();
        grid.cells(spread_cells(&castle.soldiers)).bar().cells([empty]);
    }
    grid
}

fn points(insight: &Insight) -> Grid {
    let forces = insight.sample_forces();
    let places = decimals(insight.castles.iter().map(|castle| castle.value.to_f64()).fold(0.0, f64::max) / 2.0);
    let mut grid = Grid::new();
    grid.cells(["Castle"]).bar().cells(&forces);
    for castle in &insight.castles {
        let earned = forces.iter().map(|&soldiers| format!("{:.places$}", castle.points(soldiers)));
        grid.next_row().cells([castle.castle]).bar().cells(earned);
    }
    grid
}

fn scores(scores: &Scores) -> String {
    let mut spread = Grid::new();
    spread.cells(SPREAD_TITLES).next_row().cells(spread_cells(&scores.spread));
    let tallest = scores.bins.iter().map(|bin| bin.entries).fold(1, usize::max);
    let mut histogram = Grid::new();
    histogram.cells(["From", "Below"]).bar().cells(["Entries", ""]);
    for bin in &scores.bins {
        let bar = format!("{:LONGEST_BAR$}", "█".repeat((LONGEST_BAR * bin.entries).div_ceil(tallest)));
        histogram.next_row().cells([bin.from, bin.below]).bar().cells([bin.entries]).cells([bar]);
    }
    format!("{spread}\n{histogram}").lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// The cells under [`SPREAD_TITLES`].
pub fn spread_cells(spread: &Spread) -> impl Iterator<Item = String> + use<> {
    let quartiles = [spread.min, spread.lower_quartile, spread.median, spread.upper_quartile, spread.max];
    let places = decimals(spread.max).max(if spread.max < 1e4 { 2 } else { 0 });
    [format!("{:.places$}", spread.mean)].into_iter().chain(quartiles.map(|number| number.to_string()))
}

/// The decimals that show a number of this size to three digits.
fn decimals(size: f64) -> usize {
    if size > 0.0 { (2.0 - size.log10().floor()) as usize } else { 0 }
}
