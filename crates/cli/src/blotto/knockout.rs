//! `blotto knockout`

use riddler::blotto::{self, Knockout, Pairing, Seeding};

use super::entries::FieldArgs;
use crate::args::Common;
use crate::console::{BOLD, DIM, Failure, count};
use crate::grid::{Grid, harmless};

/// Play a seeded single-elimination bracket
#[derive(clap::Args)]
#[command(after_help = "Examples:
  riddler blotto knockout entries.csv
  riddler blotto knockout ranked.csv --keep-order --rounds 3 -o wars.csv")]
pub struct Args {
    /// Take the file's order as the seeding, instead of a round robin's
    #[arg(long)]
    keep_order: bool,
    /// How many of the last rounds to print; --json and -o always hold them all
    #[arg(long, value_name = "N", default_value_t = 4)]
    rounds: usize,
    #[command(flatten)]
    field: FieldArgs,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let sink = common.sink(&self.field.files)?;
        let seeding = if self.keep_order { Seeding::RowOrder } else { Seeding::RoundRobin };
        let knockout = blotto::knockout(&self.field.load()?, seeding)?;
        sink.show(&knockout, || describe(&knockout, self.rounds))
    }
}

fn describe(knockout: &Knockout, shown: usize) -> String {
    let (rounds, hidden) = (knockout.rounds.len(), knockout.rounds.len().saturating_sub(shown));
    let mut text = format!("{BOLD}Knock-out of {}{BOLD:#}\n\n", count(knockout.seeds.len(), "entry", "entries"));
    if hidden > 0 {
        text += &format!(
            "{DIM}{} before these: --rounds {rounds} prints them.{DIM:#}\n\n",
            count(hidden, "round", "rounds")
        );
    }
    let mut grid = Grid::new();
    grid.cells(["Round"]).bar().cells(["Seed", "Entry"]).bar().cells(["Points"]).bar().cells(["Seed", "Entry"]);
    for (round, wars) in knockout.rounds.iter().enumerate().skip(hidden) {
        for (place, war) in wars.iter().enumerate() {
            grid.next_row().cells([if place == 0 { round_name(rounds - round) } else { String::new() }]);
            add_war(&mut grid, knockout, war);
        }
    }
    if hidden < rounds {
        text += &format!("{grid}\n");
    }
    let winner = knockout.seeds.iter().position(|seed| seed.row == knockout.winner).unwrap_or_default();
    let (label, plan) = (label(knockout, winner + 1), &knockout.seeds[winner].plan);
    text + &format!("Winner: {BOLD}{label}{BOLD:#}, seed {}, with {plan}\n", winner + 1)
}

/// The side that goes on comes first.
fn add_war(grid: &mut Grid, knockout: &Knockout, war: &Pairing) {
    let [won, lost] = if war.winner == war.rows[0] { [0, 1] } else { [1, 0] };
    let side = |side: usize| [war.seeds[side].to_string(), label(knockout, war.seeds[side])];
    let verb = if war.points[0] == war.points[1] { "outranks" } else { "beats" };
    grid.bar().styled(side(won), BOLD).bar().cells([format!("{verb} {}–{}", war.points[won], war.points[lost])]);
    grid.bar().cells(side(lost));
}

fn label(knockout: &Knockout, seed: usize) -> String {
    let entry = &knockout.seeds[seed - 1];
    entry.name.as_deref().map_or_else(|| format!("row {}", entry.row), harmless)
}

fn round_name(rounds_left: usize) -> String {
    match rounds_left {
        1 => "Final".into(),
        2 => "Semi-finals".into(),
        3 => "Quarter-finals".into(),
        _ => format!("Last {}", 1usize << rounds_left),
    }
}
