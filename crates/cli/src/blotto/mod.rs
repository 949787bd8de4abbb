//! The `blotto` commands.

mod backtest;
mod best;
mod duel;
mod elimination;
mod entries;
mod equilibrium;
mod insight;
mod knockout;
mod plan;
mod random;
mod resolve;
pub mod rules;
mod score;
pub mod show;
mod spy;
mod tournament;

use crate::args::Common;
use crate::console::Failure;

#[derive(clap::Subcommand)]
pub enum Command {
    Duel(duel::Args),
    Tournament(tournament::Args),
    Knockout(knockout::Args),
    Elimination(elimination::Args),
    Score(score::Args),
    Best(best::Args),
    Plan(plan::Args),
    Backtest(backtest::Args),
    Equilibrium(equilibrium::Args),
    Spy(spy::Args),
    Insight(insight::Args),
    Random(random::Args),
    Resolve(resolve::Args),
}

impl Command {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        match self {
            Self::Duel(args) => args.run(common),
            Self::Tournament(args) => args.run(common),
            Self::Knockout(args) => args.run(common),
            Self::Elimination(args) => args.run(common),
            Self::Score(args) => args.run(common),
            Self::Best(args) => args.run(common),
            Self::Plan(args) => args.run(common),
            Self::Backtest(args) => args.run(common),
            Self::Equilibrium(args) => args.run(common),
            Self::Spy(args) => args.run(common),
            Self::Insight(args) => args.run(common),
            Self::Random(args) => args.run(common),
            Self::Resolve(args) => args.run(common),
        }
    }
}
