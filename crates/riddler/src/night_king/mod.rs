//! The Night King's battle: the living's chance, the army that they need, who remains, and charts of each.
//!
//! ```
//! use riddler::night_king::{self, Chance};
//!
//! let fair = Chance::even();
//! assert_eq!(night_king::odds(3, 9, &fair, true)?.exact.as_deref(), Some("131975/262144"));
//! assert_eq!(night_king::needed(100, &fair, &Chance::even())?.living, Some(10_942));
//! # Ok::<(), riddler::Error>(())
//! ```

mod contour;
mod needed;
mod odds;
mod outcomes;
pub mod plot;
mod simulate;
mod table;
mod words;

pub use needed::{Needed, needed};
pub use odds::{Likelihood, Odds, odds};
pub use outcomes::{Outcomes, Side, SurvivorBin, outcomes};
/// Why a [`Chance`] or an army can't be read. It converts to [`crate::Error`].
pub use riddler_attrition::Error as BattleError;
pub use riddler_attrition::{Chance, parse_army};
pub use simulate::{Simulation, simulate};
pub use table::{Row, Table, table};
pub use words::{formula, grouped, percent};

use crate::Error;

/// Every question is asked in arguments, so whatever is wrong with it is wrong usage.
impl From<riddler_attrition::Error> for Error {
    fn from(error: riddler_attrition::Error) -> Self {
        Self::usage(error)
    }
}
