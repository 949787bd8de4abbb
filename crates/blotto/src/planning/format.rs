//! The ways that a round is played, and where a newcomer finishes in each.

use serde::Serialize;

use crate::tournament::placings;
use crate::{Error, Field, Plan, Seeding, elimination, knockout, tournament};

/// How a round is played.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// All play all.
    #[default]
    RoundRobin,
    /// The last is dropped and the round robin replayed, until one is left.
    Elimination,
    /// A round robin seeds a bracket. Those who lose in the same round share a place.
    Knockout,
}

impl Format {
    /// The place that each plan takes if it alone joins the field.
    pub(super) fn places(self, plans: &[Plan], field: &Field, seed: u64) -> Result<Vec<usize>, Error> {
        if self == Self::RoundRobin {
            return Ok(placings(plans, field)?.iter().map(|placing| placing.rank).collect());
        }
        let rules = field.rules().clone();
        let rules = rules.clone().with_enemy_soldiers(rules.soldiers().max(rules.enemy_soldiers()));
        let place = |plan: &Plan| {
            let joined = Field::of(rules.clone(), field.plans().chain([&plan[..]]))?;
            if self == Self::Elimination {
                return Ok(1 + elimination(&joined, seed)?.iter().take_while(|&&entry| entry != field.len()).count());
            }
            let bracket = knockout(&joined, Seeding::RoundRobin)?;
            let is_ours = |seed: usize| bracket.seeds[seed] == field.len();
            let lost = |wars: &Vec<crate::Pairing>| {
                wars.iter().any(|war| war.seeds.into_iter().any(is_ours) && !is_ours(war.winner))
            };
            Ok(bracket.rounds.iter().rev().position(lost).map_or(1, |before_final| 1 + (1 << before_final)))
        };
        plans.iter().map(place).collect()
    }

    /// The entries, those first who are likeliest to be met late.
    pub(super) fn order(self, field: &Field, seed: u64) -> Result<Vec<usize>, Error> {
        match self {
            Self::Elimination => elimination(field, seed),
            _ => Ok(tournament(field)?.iter().map(|standing| standing.index).collect()),
        }
    }
}
