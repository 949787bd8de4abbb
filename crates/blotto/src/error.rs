//! What can be wrong with rules, plans and fields.

use crate::Amount;

/// Why a plan, a field or a set of rules can't be used.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a decimal number.
    #[error("{0:?} is not a number")]
    NotANumber(String),
    /// The number is below zero.
    #[error("{0} is negative")]
    Negative(String),
    /// The number is too large or too fine for an [`Amount`].
    #[error("{0} is out of range: numbers must be below 1e13 and have at most 24 decimals")]
    OutOfRange(String),
    /// A plan has the wrong number of castles.
    #[error("the plan has {found} castles, but the rules have {expected}")]
    WrongCastles {
        /// Castles in the plan.
        found: usize,
        /// Castles in the rules.
        expected: usize,
    },
    /// A plan sends more soldiers than the army has.
    #[error("the plan spends {spent} soldiers, but the army has {army}")]
    Overspent {
        /// Soldiers that the plan sends.
        spent: Amount,
        /// Soldiers that the rules allow.
        army: Amount,
    },
    /// The rules describe no playable game.
    #[error("{0}")]
    BadRules(&'static str),
    /// The job needs at least one entry.
    #[error("the field has no entries")]
    EmptyField,
    /// The job is beyond a stated limit of size.
    #[error("too many {what}: {found}, and the limit is {limit}")]
    TooMany {
        /// What there is too much of.
        what: &'static str,
        /// How many were asked for.
        found: u128,
        /// How many are supported.
        limit: u128,
    },
}

impl Error {
    /// Refuses a size beyond its limit.
    pub(crate) fn check_limit(what: &'static str, found: u128, limit: u128) -> Result<(), Self> {
        if found > limit { Err(Self::TooMany { what, found, limit }) } else { Ok(()) }
    }
}
