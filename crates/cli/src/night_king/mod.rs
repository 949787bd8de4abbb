//! The `night-king` commands.

mod plot;
mod show;

use riddler::night_king::{self, Chance, parse_army};

use crate::args::Common;
use crate::console::Failure;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    /// The living soldier's chance in one duel, such as 0.4, 2/5 or 40%
    #[arg(long, global = true, value_name = "P", default_value = "0.5")]
    duel_odds: Chance,
}

#[derive(clap::Args)]
struct Armies {
    /// The army of the dead
    #[arg(value_parser = parse_army)]
    dead: u64,
    /// The army of the living
    #[arg(value_parser = parse_army)]
    living: u64,
}

#[derive(clap::Args)]
struct Goal {
    /// The chance of winning that the living want
    #[arg(long, value_name = "P", default_value = "0.5")]
    chance: Chance,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Give the chance that the living win
    #[command(after_help = "Examples:
  riddler night-king odds 3 9 --exact
  riddler night-king odds 1e6 1e13 --duel-odds 0.499999")]
    Odds {
        #[command(flatten)]
        armies: Armies,
        /// Give the fraction too
        #[arg(long)]
        exact: bool,
    },
    /// Find the fewest living that have a given chance
    #[command(after_help = "Examples:
  riddler night-king needed 1000000
  riddler night-king needed 40 --chance 80%")]
    Needed {
        /// The army of the dead
        #[arg(value_parser = parse_army)]
        dead: u64,
        #[command(flatten)]
        goal: Goal,
    },
    /// Show who remains when the battle ends
    #[command(after_help = "Examples:
  riddler night-king outcomes 10 110
  riddler night-king outcomes 10 110 -o outcomes.csv")]
    Outcomes(Armies),
    /// List the armies needed, with the best quadratic through them
    #[command(after_help = "Examples:
  riddler night-king table
  riddler night-king table --to 1000 --every 100 --chance 2/3")]
    Table {
        /// The most dead
        #[arg(long, value_name = "DEAD", default_value = "100", value_parser = parse_army)]
        to: u64,
        /// The dead from one row to the next
        #[arg(long, value_name = "DEAD", default_value = "10", value_parser = parse_army)]
        every: u64,
        #[command(flatten)]
        goal: Goal,
    },
    /// Fight the battle with random duels, and compare with the exact chance
    #[command(after_help = "Example:
  riddler night-king simulate 10 110 --battles 1000000 --seed 7")]
    Simulate {
        #[command(flatten)]
        armies: Armies,
        /// Battles to fight [default: 100,000, or fewer for large armies]
        #[arg(long, value_name = "N")]
        battles: Option<u64>,
        /// The same seed gives the same battles
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
    },
    /// Draw a chart to the .png or .svg file that -o names
    #[command(subcommand)]
    Plot(plot::Command),
}

impl Args {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let duel = &self.duel_odds;
        match self.command {
            Command::Odds { armies: Armies { dead, living }, exact } => {
                deliver(common, duel, || night_king::odds(dead, living, duel, exact), show::odds)
            }
            Command::Needed { dead, goal } => {
                deliver(common, duel, || night_king::needed(dead, duel, &goal.chance), show::needed)
            }
            Command::Outcomes(Armies { dead, living }) => {
                deliver(common, duel, || night_king::outcomes(dead, living, duel), show::outcomes)
            }
            Command::Table { to, every, goal } => {
                deliver(common, duel, || night_king::table(to, every, duel, &goal.chance), show::table)
            }
            Command::Simulate { armies: Armies { dead, living }, battles, seed } => {
                deliver(common, duel, || night_king::simulate(dead, living, duel, battles, seed), show::simulation)
            }
            Command::Plot(command) => command.run(common, duel),
        }
    }
}

/// Checks the output, and then does the work.
fn deliver<R: riddler::Report>(
    common: &Common,
    duel: &Chance,
    work: impl FnOnce() -> Result<R, riddler::Error>,
    describe: fn(&R, &Chance) -> String,
) -> Result<(), Failure> {
    let sink = common.sink([])?;
    let report = work()?;
    sink.show(&report, || describe(&report, duel))
}
