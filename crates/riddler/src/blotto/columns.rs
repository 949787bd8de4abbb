//! Which columns of a file of entries are the castles, and what plan a row holds.

use riddler_blotto::{self as game, Amount};
use riddler_table::Row;

use crate::Error;
use crate::error::quoted;
use crate::sheet::Sheet;

/// Titles of columns that hold numbers, but not soldiers.
const OTHER_TITLES: [&str; 18] = [
    "",
    "#",
    "row",
    "rank",
    "place",
    "id",
    "index",
    "no",
    "no.",
    "entry",
    "wins",
    "ties",
    "losses",
    "score",
    "points",
    "total",
    "sum",
    "timestamp",
];

/// The castles' columns, first castle first.
pub(super) struct Columns {
    castles: Vec<usize>,
    /// The column after the last castle, if a number there can only be one castle too many.
    overflow: Option<usize>,
}

impl Columns {
    /// Goes by the castles' titles, or else takes the columns that mostly hold numbers.
    pub(super) fn find(sheet: &Sheet) -> Result<Self, Error> {
        let census = sheet.census();
        let is_castle = |&column: &usize| {
            let is_other = sheet.titles.get(column).is_some_and(|title| OTHER_TITLES.contains(&title.as_str()));
            2 * census[column].numbers >= census[column].rows && !is_other
        };
        let castles = sheet.castle_columns()?.unwrap_or_else(|| {
            // A castle that is mistyped in most of a few rows still lies between the others.
            let ends = (0..census.len()).find(is_castle).zip((0..census.len()).rfind(is_castle));
            let is_slip = |column: usize| sheet.titles.is_empty() && census[column].numbers > 0;
            ends.into_iter().flat_map(|(first, last)| first..=last).filter(|c| is_castle(c) || is_slip(*c)).collect()
        });
        let Some(next) = castles.iter().max().map(|last| last + 1) else {
            return Err(sheet.input.error("no column holds soldiers").with_help("title them Castle 1, Castle 2, ..."));
        };
        let is_titled = sheet.titles.get(next).is_some_and(|title| !title.is_empty());
        let is_comment = census.get(next).is_some_and(|column| column.words > column.numbers);
        Ok(Self { castles, overflow: (!is_titled && !is_comment).then_some(next) })
    }

    pub(super) fn len(&self) -> usize {
        self.castles.len()
    }

    /// The row's plan, or why it has none.
    pub(super) fn plan(&self, row: Row) -> Result<Vec<Amount>, String> {
        if self.overflow.is_some_and(|column| row.number(column).is_some()) {
            return Err(format!("it has more than {} numbers", self.len()));
        }
        let soldiers = |(castle, &column)| soldiers(row, column).map_err(|fault| format!("castle {castle}{fault}"));
        (1..).zip(&self.castles).map(soldiers).collect()
    }
}

fn soldiers(row: Row, column: usize) -> Result<Amount, String> {
    let cell = row.cell(column);
    match row.number(column).map(|number| number.parse()) {
        Some(Ok(soldiers)) => Ok(soldiers),
        Some(Err(game::Error::Negative(_))) => Err(format!(": {} is negative", quoted(cell))),
        Some(Err(_)) => Err(format!(": {} is too large or has too many decimals", quoted(cell))),
        None if cell.is_empty() => Err(" is empty".to_owned()),
        None => Err(format!(": {} is not a number", quoted(cell))),
    }
}

/// Whether a row's numbers are 1, 2, 3... or 0, 1, 2..., and don't make an army: then they are the castles' titles.
pub(super) fn numbers_the_castles(row: Row, army: Amount) -> bool {
    let numbers: Vec<Amount> = (0..row.width()).filter_map(|column| row.number(column)?.parse().ok()).collect();
    let counts_from = |first: u32| numbers.iter().zip(first..).all(|(&number, count)| number == count.into());
    numbers.len() >= 5 && (counts_from(0) || counts_from(1)) && numbers.iter().copied().sum::<Amount>() != army
}
