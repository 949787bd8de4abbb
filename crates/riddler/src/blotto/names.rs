//! Which columns of a file of entries name the entrants.

use riddler_table::Row;

use crate::sheet::{SAMPLE_ROWS, Sheet};
use crate::titles;

/// Untitled text that is mostly longer than this is comment.
const MAX_NAME_BYTES: usize = 60;

/// The column of names, or those of first and last names, or none.
pub(super) struct Names(Vec<usize>);

impl Names {
    /// Goes by the titles, or else takes the first column before the castles that looks like names.
    pub(super) fn find(sheet: &Sheet, castles: &[usize]) -> Self {
        let first = sheet.column(&["first name", "first_name", "firstname", "given name"]);
        let last = sheet.column(&["last name", "last_name", "lastname", "family name", "surname"]);
        if let Some(both) = first.zip(last) {
            return Self(<[usize; 2]>::from(both).into());
        }
        let others = sheet.titles.iter().enumerate().filter(|(column, _)| !castles.contains(column));
        let titled = others.filter_map(|(column, title)| Some((titles::name_doubt(title)?, column))).min();
        let before = 0..castles.iter().copied().min().unwrap_or(0);
        let untitled = || before.into_iter().find(|&column| looks_like_names(sheet, column));
        Self(titled.map(|(_, column)| column).or_else(untitled).into_iter().collect())
    }

    pub(super) fn read(&self, row: Row) -> Option<Box<str>> {
        let parts: Vec<&str> = self.0.iter().map(|&column| row.cell(column)).filter(|part| !part.is_empty()).collect();
        (!parts.is_empty()).then(|| parts.join(" ").into())
    }
}

/// Times start with a digit, and addresses are kept out of standings that may be published.
fn looks_like_names(sheet: &Sheet, column: usize) -> bool {
    let is_address = |cell: &str| cell.find('@').is_some_and(|at| at > 0);
    let is_name = |cell: &&str| {
        let is_wordy = cell.contains(char::is_alphabetic) && !cell.starts_with(|letter: char| letter.is_ascii_digit());
        is_wordy && cell.len() <= MAX_NAME_BYTES && !is_address(cell)
    };
    let cells = sheet.rows().take(SAMPLE_ROWS).map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
    let is_other = sheet.titles.get(column).is_some_and(|title| title != "entry" && titles::is_other(title));
    !is_other && 2 * cells.clone().filter(is_name).count() > cells.count()
}
