//! What kind of thing a row holds: nothing, titles, units or data.

use riddler_table::Row;

use crate::titles;

const UNITS: [&str; 5] = ["soldiers", "troops", "units", "count", "%"];
const PLACEHOLDERS: [&str; 10] = ["", "?", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null"];

pub(super) fn is_blank(row: Row) -> bool {
    row.cells().all(str::is_empty)
}

/// Whether a cell is empty, or stands for nothing.
pub(crate) fn is_missing(cell: &str) -> bool {
    PLACEHOLDERS.iter().any(|placeholder| cell.eq_ignore_ascii_case(placeholder))
}

pub(super) fn is_word(row: Row, column: usize) -> bool {
    !is_missing(row.cell(column)) && row.number(column).is_none()
}

pub(super) fn count_words(row: Row) -> usize {
    (0..row.width()).filter(|&column| is_word(row, column)).count()
}

pub(super) fn count_numbers(row: Row) -> usize {
    (0..row.width()).filter(|&column| row.number(column).is_some()).count()
}

/// Whether a row is data, if perhaps mistyped, in a table whose rows hold `usual` numbers.
pub(super) fn is_data(row: Row, usual: usize) -> bool {
    let (numbers, words) = (count_numbers(row), count_words(row));
    // Spaces part "Castle 1 Castle 2" into words and numbers.
    let names_castles = row.cells().filter(|cell| cell.eq_ignore_ascii_case("castle")).count() >= 2;
    let fills_a_row = 2 * numbers > usual || numbers > 0 && numbers + words >= usual;
    (words == 0 || fills_a_row) && !names_castles && !has_known_titles(row)
}

pub(super) fn titles_of(row: Row) -> Vec<String> {
    row.cells().map(|cell| cell.trim_start_matches("# ").to_lowercase()).collect()
}

pub(super) fn has_known_titles(row: Row) -> bool {
    let titles = titles_of(row);
    let castles = titles.iter().filter_map(|title| titles::castle_number(title)).count();
    let is_numbered = || counts_castles(row).is_some() && titles.iter().any(|title| titles::is_usual(title));
    titles.iter().any(|title| title == "row") || castles >= count_numbers(row).max(2) || is_numbered()
}

pub(super) fn are_known(titles: &[String]) -> bool {
    let castles = titles.iter().filter_map(|title| titles::castle_number(title)).count();
    castles >= 2 || titles.iter().any(|title| title == "row")
}

/// A row's numbers, if they are 1, 2, 3... or 0, 1, 2... in some order, as the castles' titles may be.
pub(crate) fn counts_castles(row: Row) -> Option<Vec<u32>> {
    let columns = (0..row.width()).filter(|&column| row.number(column).is_some());
    let mut numbers: Vec<u32> = columns.map(|column| row.digits(column)).collect::<Option<_>>()?;
    numbers.sort_unstable();
    let counts = numbers.iter().zip(*numbers.first()?.min(&1)..).all(|(&number, count)| number == count);
    (counts && numbers.len() >= 2).then_some(numbers)
}

pub(super) fn is_units(row: Row) -> bool {
    let is_unit = |cell: &str| {
        cell.starts_with(['(', '[']) || cell.contains("---") || UNITS.contains(&cell.to_lowercase().as_str())
    };
    row.cells().all(|cell| is_missing(cell) || is_unit(cell)) && count_words(row) > 0
}
