//! Recovering the counts that a clipped picture hides, from the order of its rows.

mod belief;
mod chain;
mod evidence;
mod fit;
mod forecast;
mod gap;
mod ladder;
mod line;
mod order;
mod prior;
mod puzzle;
mod resolution;
mod search;
mod survey;
mod vectors;

pub use evidence::Evidence;
pub use resolution::{CellRange, RecordCheck, Resolution, Status};

use crate::{Amount, Control, Error, Field};
use fit::Fit;
use puzzle::Puzzle;
use survey::Survey;

/// Recovers the hidden counts of a field whose rows are ranked best first.
///
/// A cell at or above `clip` means "`clip` or more", whatever it holds. The field may have up to 10,000 rows.
///
/// ```
/// use riddler_blotto::{Control, Evidence, Field, Plan, Rules, Status, resolve};
///
/// let mut capped = Field::new(Rules::from_castles(3)?);
/// capped.push(&"10,20,40".parse::<Plan>()?)?;
/// let found = resolve(&capped, 40.into(), &Evidence::default(), &Control::default())?;
/// assert_eq!(found.field.get(0), Some(&*"10,20,70".parse::<Plan>()?));
/// assert_eq!(found.status, [Status::Inferred]);
/// # Ok::<(), riddler_blotto::Error>(())
/// ```
pub fn resolve(capped: &Field, clip: Amount, evidence: &Evidence, control: &Control) -> Result<Resolution, Error> {
    let puzzle = Puzzle::new(capped, clip, evidence)?;
    let even = Fit::even(&puzzle);
    if !even.ladder.is_shuffled() {
        let survey = search::survey(&even, evidence.seed, control);
        if !survey.complete || survey.likeliest.ladder.is_ranked() {
            return Resolution::new(&survey, true);
        }
    }
    let survey = if evidence.records.is_empty() {
        Survey::blind(even, true)
    } else {
        search::survey(&even.ignoring_order(), evidence.seed, control)
    };
    Resolution::new(&survey, false)
}
