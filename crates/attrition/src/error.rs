//! What can be wrong with a question about a battle.

/// Why a question about a battle can't be answered.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a number that can be read exactly.
    #[error("{0:?} is not a number such as 12, 0.4, 2/5, 40% or 1e6, with at most 100 digits")]
    NotANumber(String),
    /// A chance is 0, 1 or beyond.
    #[error("a chance must lie strictly between 0 and 1, and {0} does not")]
    NotAChance(String),
    /// An army is negative or fractional.
    #[error("an army is a whole number from 0 up, and {0} is not")]
    NotAnArmy(String),
    /// The job is beyond a stated limit of size.
    #[error("too many {what}: the limit is {limit}")]
    TooMany {
        /// What there is too much of.
        what: &'static str,
        /// How many are supported.
        limit: u128,
    },
}

impl Error {
    /// Refuses a size beyond its limit.
    pub(crate) fn check_limit(what: &'static str, found: u128, limit: u128) -> Result<(), Self> {
        if found > limit { Err(Self::TooMany { what, limit }) } else { Ok(()) }
    }
}
