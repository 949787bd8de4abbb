//! The files of entries that a command pools.

use riddler::Input;
use riddler::blotto::{Entries, Skipped};

use super::rules::RuleArgs;
use crate::args;
use crate::console::{self, Failure, count};

const SKIPPED_SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct FieldArgs {
    /// Tables with an entry in each row; `-` is standard input
    #[arg(value_name = "FILE", required = true, value_parser = args::input())]
    pub files: Vec<Input>,
    #[command(flatten)]
    rules: RuleArgs,
}

impl FieldArgs {
    /// Loads the entries, and tells of the rows that were skipped.
    pub fn load(&self) -> Result<Entries, Failure> {
        let entries = Entries::load(&self.files, &self.rules.options())?;
        list_skipped(entries.skipped());
        entries.warnings().iter().for_each(console::warn);
        Ok(entries)
    }
}

fn list_skipped(skipped: &[Skipped]) {
    if !skipped.is_empty() {
        console::warn(format_args!("skipped {}", count(skipped.len(), "row", "rows")));
    }
    for Skipped { row, file, line, reason, .. } in skipped.iter().take(SKIPPED_SHOWN) {
        console::note(format_args!("  {file}, line {line} (row {row}): {reason}"));
    }
    if skipped.len() > SKIPPED_SHOWN {
        console::note(format_args!("  and {} more; --json lists them all", skipped.len() - SKIPPED_SHOWN));
    }
}
