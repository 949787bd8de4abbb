//! `blotto duel`

use std::cmp::Ordering;

use anstyle::Style;
use riddler::blotto::{self, Duel, Plan};

use super::rules::RuleArgs;
use crate::args::Common;
use crate::console::{BOLD, Failure, GOOD};
use crate::grid::Grid;

/// Fight one war, castle by castle
#[derive(clap::Args)]
#[command(after_help = "Example:\n  riddler blotto duel 3,5,8,10,13,1,26,30,2,2 10,10,10,10,10,10,10,10,10,10")]
pub struct Args {
    /// Your soldiers at each castle, parted by commas
    #[arg(allow_hyphen_values = true)]
    plan: Plan,
    /// The enemy's
    #[arg(allow_hyphen_values = true)]
    enemy: Plan,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let sink = common.sink([])?;
        let duel = blotto::duel(&self.plan, &self.enemy, &self.rules.options())?;
        sink.show(&duel, || format!("{}\n{BOLD}{}{BOLD:#}\n", castles(&duel), verdict(duel.points)))
    }
}

fn castles(duel: &Duel) -> Grid {
    let mut grid = Grid::new();
    grid.cells(["Castle", "Worth"]).bar().cells(["First", "Second"]).bar().cells(["Taken by"]);
    for (castle, value) in duel.values.iter().enumerate() {
        let [first, second] = duel.plans.each_ref().map(|plan| plan[castle]);
        let style = |takes: bool| if takes { GOOD } else { Style::new() };
        let taker = match first.cmp(&second) {
            Ordering::Greater => "first",
            Ordering::Less => "second",
            Ordering::Equal => "tied",
        };
        grid.next_row().cells([castle + 1]).cells([value]).bar();
        grid.styled([first], style(first > second)).styled([second], style(second > first)).bar().cells([taker]);
    }
    grid
}

fn verdict([first, second]: [f64; 2]) -> String {
    match first.total_cmp(&second) {
        Ordering::Greater => format!("The first plan wins, {first} to {second}."),
        Ordering::Less => format!("The second plan wins, {second} to {first}."),
        Ordering::Equal => format!("The war is tied, {first} to {second}."),
    }
}
