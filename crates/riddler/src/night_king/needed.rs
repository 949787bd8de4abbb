//! The fewest living for a given chance.

use riddler_attrition::{self as attrition, Battle, Chance};
use riddler_table::Csv;
use serde::Serialize;

use super::Likelihood;
use super::words::{Cell, army_cell};
use crate::{Error, Report};

/// The smallest army that has a given chance.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Needed {
    /// The army of the dead.
    pub dead: u64,
    /// The chance asked for.
    pub chance: f64,
    /// The fewest living that have it; `None` if no army is enough.
    pub living: Option<u128>,
    /// That army's own chance, if it is of at most 10¹⁸.
    pub probability: Option<f64>,
    /// The chance that ever more living approach, or 0 where it underflows.
    pub ceiling: f64,
    /// The ceiling's logarithm to base 10.
    pub ceiling_log10: f64,
    #[serde(skip)]
    limit: Likelihood,
}

impl Needed {
    /// The ceiling, in a form to show to people.
    pub fn limit(&self) -> Likelihood {
        self.limit
    }
}

/// The fewest living that win with at least `chance`, when each wins a duel with the chance `duel`.
pub fn needed(dead: u64, duel: &Chance, chance: &Chance) -> Result<Needed, Error> {
    let living = attrition::needed(dead, duel, chance)?;
    let battle = living.and_then(|living| Battle::new(dead, living.try_into().ok()?, duel).ok());
    let ceiling = attrition::ceiling(dead, duel);
    Ok(Needed {
        dead,
        chance: chance.to_f64(),
        living,
        probability: battle.map(|battle| battle.odds().probability),
        ceiling: ceiling.probability,
        ceiling_log10: ceiling.log10,
        limit: Likelihood::against(dead, ceiling),
    })
}

impl Report for Needed {
    fn write_table(&self, table: &mut Csv) {
        table.texts(["dead", "chance", "living", "probability", "ceiling", "ceiling_log10"]).end_row();
        table.numbers([self.dead]).numbers([Cell(Some(self.chance))]).numbers(army_cell(self.living));
        table.numbers([self.probability, Some(self.ceiling), Some(self.ceiling_log10)].map(Cell)).end_row();
    }
}
