//! `blotto best`

use std::num::NonZero;

use riddler::blotto::{self, BestOptions};

use super::entries::FieldArgs;
use super::show;
use crate::args::Common;
use crate::console::Failure;
use crate::search::SearchArgs;

/// Find the best plan against a field, and prove that none is better
#[derive(clap::Args)]
#[command(after_help = "Examples:
  riddler blotto best entries.csv
  riddler blotto best last-year.csv this-year.csv --top 5 --time-limit 60")]
pub struct Args {
    /// List the N best plans
    #[arg(long, value_name = "N", default_value = "1")]
    top: NonZero<usize>,
    #[command(flatten)]
    field: FieldArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let sink = common.sink(&self.field.files)?;
        let entries = self.field.load()?;
        let options = BestOptions::default().with_top(self.top.get()).with_seed(self.search.seed);
        let best = self.search.run(common, |control| blotto::best(&entries, &options, control))?;
        sink.show(&best, || show::best(&best))
    }
}
