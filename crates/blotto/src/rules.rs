//! The rules of a contest.

use crate::{Amount, Error, Record};

const MAX_CASTLES: u128 = 1000;
/// Keeps a war's points exact in an `f64`.
const MAX_TOTAL_WEIGHT: u128 = 1_000_000_000_000_000;
const MAX_STEPS: u128 = 1_000_000_000_000_000;

/// What becomes of a castle to which both sides sent the same number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TiedCastle {
    /// Each side gets half of its points.
    #[default]
    Split,
    /// Nobody gets its points.
    None,
}

/// What ranks the entries.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RankBy {
    /// Wars won, a tie counting a half.
    #[default]
    Wins,
    /// Victory points over all wars.
    Points,
}

/// The rules of a contest. The default is the original one: castles worth 1 to 10, and 100 soldiers a side.
#[derive(Debug, Clone, PartialEq)]
pub struct Rules {
    values: Vec<Amount>,
    /// The values as the smallest whole numbers in the same proportion.
    weights: Vec<i64>,
    /// The value of a weight of 1.
    unit: Amount,
    soldiers: Amount,
    enemy_soldiers: Option<Amount>,
    step: Amount,
    tied_castle: TiedCastle,
    rank_by: RankBy,
}

impl Default for Rules {
    fn default() -> Self {
        Self::in_units(1.into(), (1..=10).collect())
    }
}

impl Rules {
    /// The default rules with castles worth 1 to `castles`.
    pub fn from_castles(castles: usize) -> Result<Self, Error> {
        Error::check_limit("castles", castles as u128, MAX_CASTLES)?;
        Self::from_values(&(1..=castles as u32).map(Amount::from).collect::<Vec<_>>())
    }

    /// The default rules with castles of the given values.
    pub fn from_values(values: &[Amount]) -> Result<Self, Error> {
        Error::check_limit("castles", values.len() as u128, MAX_CASTLES)?;
        let unit = values.iter().fold(Amount::ZERO, |unit, &value| unit.common_unit(value));
        if unit == Amount::ZERO {
            return Err(Error::BadRules("at least one castle must be worth something"));
        }
        let weights = values.iter().map(|value| value.in_steps(unit).0);
        let total = weights.clone().fold(0, u128::saturating_add);
        Error::check_limit("points in play, in the values' smallest common unit", total, MAX_TOTAL_WEIGHT)?;
        Ok(Self::in_units(unit, weights.map(|weight| weight as i64).collect()))
    }

    fn in_units(unit: Amount, weights: Vec<i64>) -> Self {
        Self {
            values: weights.iter().map(|&weight| unit.times(weight as u64)).collect(),
            weights,
            unit,
            soldiers: 100.into(),
            enemy_soldiers: None,
            step: 1.into(),
            tied_castle: TiedCastle::default(),
            rank_by: RankBy::default(),
        }
    }

    /// Sets the size of your army, and of the enemy's unless that is set too.
    pub fn with_soldiers(self, soldiers: Amount) -> Self {
        Self { soldiers, ..self }
    }

    /// Sets the size of the enemy's army: that of every entry in a field.
    pub fn with_enemy_soldiers(self, soldiers: Amount) -> Self {
        Self { enemy_soldiers: Some(soldiers), ..self }
    }

    /// Sets the smallest unit that a search may send. Entries may be finer.
    pub fn with_step(self, step: Amount) -> Result<Self, Error> {
        if step == Amount::ZERO {
            return Err(Error::BadRules("the step must be more than 0"));
        }
        Ok(Self { step, ..self })
    }

    /// Sets what becomes of a tied castle.
    pub fn with_tied_castle(self, tied_castle: TiedCastle) -> Self {
        Self { tied_castle, ..self }
    }

    /// Sets what ranks the entries.
    pub fn with_rank_by(self, rank_by: RankBy) -> Self {
        Self { rank_by, ..self }
    }

    /// The number of castles.
    pub fn castles(&self) -> usize {
        self.values.len()
    }

    /// What each castle is worth.
    pub fn values(&self) -> &[Amount] {
        &self.values
    }

    /// The size of your army.
    pub fn soldiers(&self) -> Amount {
        self.soldiers
    }

    /// The size of the enemy's army: that of every entry in a field.
    pub fn enemy_soldiers(&self) -> Amount {
        self.enemy_soldiers.unwrap_or(self.soldiers)
    }

    /// The smallest unit that a search may send.
    pub fn step(&self) -> Amount {
        self.step
    }

    /// What becomes of a tied castle.
    pub fn tied_castle(&self) -> TiedCastle {
        self.tied_castle
    }

    /// What ranks the entries.
    pub fn rank_by(&self) -> RankBy {
        self.rank_by
    }

    /// What a record counts for in the ranking: wins + ties/2, or its points.
    pub fn score(&self, record: &Record) -> f64 {
        match self.rank_by {
            RankBy::Wins => record.wins as f64 + record.ties as f64 / 2.0,
            RankBy::Points => record.points,
        }
    }

    pub(crate) fn weights(&self) -> &[i64] {
        &self.weights
    }

    /// How many whole steps fit in an army.
    pub(crate) fn steps_in(&self, army: Amount) -> Result<u64, Error> {
        let steps = army.in_steps(self.step).0;
        Error::check_limit("steps in an army", steps, MAX_STEPS)?;
        Ok(steps as u64)
    }

    /// The points that so many halves of a weight stand for.
    pub(crate) fn points(&self, half_weights: u128) -> f64 {
        // Dividing by 10 is exact to the last digit where multiplying by 0.1 is not.
        match Amount::from(1).in_steps(self.unit) {
            (per_point, true) => half_weights as f64 / (2 * per_point) as f64,
            _ => half_weights as f64 * self.unit.to_f64() / 2.0,
        }
    }

    /// Refuses a plan that an army of this size can't play.
    pub(crate) fn check(&self, plan: &[Amount], army: Amount) -> Result<(), Error> {
        if plan.len() != self.castles() {
            return Err(Error::WrongCastles { found: plan.len(), expected: self.castles() });
        }
        let spent: Amount = plan.iter().copied().sum();
        if spent > army { Err(Error::Overspent { spent, army }) } else { Ok(()) }
    }
}
