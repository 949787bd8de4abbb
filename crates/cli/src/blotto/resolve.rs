//! `blotto resolve`

use std::slice;

use riddler::Input;
use riddler::blotto::{self, Amount, Entries, ResolveOptions};

use super::entries::FileArgs;
use super::rules::RuleArgs;
use super::show;
use crate::args::{self, Common};
use crate::console::{self, Failure};
use crate::search::SearchArgs;

/// Recover counts hidden above a clip, from the order of the rows
#[derive(clap::Args)]
#[command(after_help = "Examples:
  riddler blotto resolve capped.csv --clip 30 -o field.csv
  riddler blotto resolve capped.csv --clip 30 --known winners.csv --records records.csv")]
pub struct Args {
    /// The entries, best first; `-` is standard input
    #[arg(value_parser = args::input())]
    file: Input,
    /// A count of N or more stands for any count from N up
    #[arg(long, value_name = "N")]
    clip: Amount,
    /// A table of rows whose true counts are known, with a `row` column unless they are the top rows
    #[arg(long, value_name = "FILE", value_parser = args::input())]
    known: Option<Input>,
    /// A table of published records, with the columns row, wins, ties and losses
    #[arg(long, value_name = "FILE", value_parser = args::input())]
    records: Option<Input>,
    #[command(flatten)]
    reading: FileArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let sink = common.sink([&self.file].into_iter().chain(&self.known).chain(&self.records))?;
        let entries = Entries::load_with(slice::from_ref(&self.file), &self.rules.options(), &self.reading.options())?;
        let mut options = ResolveOptions::default();
        (options.known, options.records, options.seed) = (self.known, self.records, self.search.seed);
        let resolution = self.search.run(common, |control| blotto::resolve(&entries, self.clip, &options, control))?;
        entries.warnings().iter().chain(&resolution.warnings).for_each(console::warn);
        sink.show(&resolution, || show::resolution(&resolution))
    }
}
