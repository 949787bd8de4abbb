//! `blotto random`

use riddler::blotto::{self, Style};

use super::rules::RuleArgs;
use crate::args::{Common, one_of};
use crate::console::Failure;

/// Draw random entries, as CSV
#[derive(clap::Args)]
#[command(after_help = "Example:\n  riddler blotto random 500 --style leaning --seed 7 -o entries.csv")]
pub struct Args {
    /// How many entries
    #[arg(value_name = "N")]
    count: usize,
    /// Every plan equally likely, or leaning to the valuable castles
    #[arg(long, default_value = "uniform")]
    #[arg(value_parser = one_of([("uniform", Style::Uniform), ("leaning", Style::Leaning)]))]
    style: Style,
    /// The same seed gives the same entries
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        common.sink([])?.show_csv(&blotto::random(self.count, self.style, self.seed, &self.rules.options())?)
    }
}
