//! `blotto score`

use riddler::blotto::{self, Plan};

use super::entries::FieldArgs;
use super::show;
use crate::args::Common;
use crate::console::Failure;

/// Play a plan against a field, and find the place that it would have taken
#[derive(clap::Args)]
#[command(after_help = "Example:\n  riddler blotto score 3,5,8,10,13,1,26,30,2,2 entries.csv")]
pub struct Args {
    /// Your soldiers at each castle, parted by commas
    #[arg(allow_hyphen_values = true)]
    plan: Plan,
    #[command(flatten)]
    field: FieldArgs,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let sink = common.sink(&self.field.files)?;
        let score = blotto::score(&self.plan, &self.field.load()?)?;
        sink.show(&score, || show::placing(&score.plan, &score.record, score.score, Some(score.rank), score.entries))
    }
}
