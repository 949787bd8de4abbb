//! The rule flags.

use riddler::blotto::{Amount, Plan, RankBy, RuleOptions, TiedCastle};

use crate::args::one_of;

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// Castles, worth 1 to N [default: the width of the plan or file, else 10]
    #[arg(long, value_name = "N")]
    castles: Option<usize>,
    /// What each castle is worth, such as 3,5,8
    #[arg(long, value_name = "V1,V2,...", allow_hyphen_values = true)]
    values: Option<Plan>,
    /// The size of an army [default: 100]
    #[arg(long, value_name = "N")]
    soldiers: Option<Amount>,
    /// The size of the enemy's army, and of every entry's, if it differs from yours
    #[arg(long, value_name = "N")]
    enemy_soldiers: Option<Amount>,
    /// The smallest unit that a search may send, such as 0.1 [default: 1]
    #[arg(long, value_name = "UNIT")]
    step: Option<Amount>,
    /// Who gets the points of a tied castle
    #[arg(long, value_name = "RULE", default_value = "split")]
    #[arg(value_parser = one_of([("split", TiedCastle::Split), ("none", TiedCastle::None)]))]
    tied_castle: TiedCastle,
    /// What ranks the entries: wins + ties/2, or total victory points
    #[arg(long, value_name = "SCORE", default_value = "wins")]
    #[arg(value_parser = one_of([("wins", RankBy::Wins), ("points", RankBy::Points)]))]
    rank_by: RankBy,
}

impl RuleArgs {
    pub fn options(&self) -> RuleOptions {
        let mut options = RuleOptions::default();
        options.castles = self.castles;
        options.values = self.values.as_deref().map(<[Amount]>::to_vec);
        options.soldiers = self.soldiers;
        options.enemy_soldiers = self.enemy_soldiers;
        options.step = self.step;
        options.tied_castle = self.tied_castle;
        options.rank_by = self.rank_by;
        options
    }
}
