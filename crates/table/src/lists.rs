//! A column whose cells are lists of numbers, such as `Ann: [1, 2, 3]`, spread over columns of their own.

use std::collections::BTreeMap;

use crate::{Error, Row, Table, number};

const SAMPLE_ROWS: usize = 200;

/// A cell, taken for a list.
struct List<'a> {
    /// The words beside the brackets.
    label: &'a str,
    items: Vec<&'a str>,
    has_brackets: bool,
}

impl<'a> List<'a> {
    fn of(cell: &'a str) -> Self {
        let brackets = cell.rfind(['[', '(', '{']).map(|open| {
            let (inside, after) = cell[open + 1..].split_once([']', ')', '}']).unwrap_or((&cell[open + 1..], ""));
            (if open == 0 { after } else { &cell[..open] }, inside)
        });
        let (label, inside) = brackets.unwrap_or(("", cell));
        let items = match [';', ','].into_iter().find(|&separator| inside.contains(separator)) {
            Some(separator) => inside.trim_end().split_terminator(separator).collect(),
            None => inside.split_whitespace().collect::<Vec<_>>(),
        };
        let items = items.into_iter().map(|item| item.trim().trim_matches(['"', '\''])).collect();
        Self { label: label.trim_matches([' ', ':', '=', '-', '#', ',', '[']), items, has_brackets: brackets.is_some() }
    }

    /// The list in a cell, if it holds the row's numbers rather than a remark on them.
    fn found(row: Row<'a>, column: usize) -> Option<Self> {
        let cell = row.cell(column);
        let list = (cell.contains([',', ';', ' ']) && !number::could_be(cell)).then(|| Self::of(cell))?;
        let numbers = list.items.iter().filter(|item| number::could_be(item)).count();
        let beside = || row.cells().filter(|cell| number::could_be(cell)).count();
        let is_bare_list = list.has_brackets && list.label.is_empty();
        (2 * numbers > list.items.len() && numbers >= 2 && (is_bare_list || numbers > beside())).then_some(list)
    }
}

/// Moves the items of a column of lists to the ends of their rows, under the titles `plan 1`, `plan 2` and so on.
pub(crate) fn spread(table: Table) -> Result<Table, Error> {
    let Some((column, length)) = find_column(&table) else { return Ok(table) };
    let is_head = |row: &Row| List::of(row.cell(column)).items.iter().filter(|item| number::could_be(item)).count() < 2;
    let head = if table.has_header() { 1 } else { table.rows().take_while(is_head).count() };
    let width = table.rows().skip(head).take(SAMPLE_ROWS).map(Row::width).max().unwrap_or(0);
    let header = table.rows().take(head).last();
    let mut spread = Table::empty();
    for other in 0..width {
        spread.push_cell(header.filter(|_| other != column).map_or("", |header| header.cell(other)));
    }
    (1..=length).for_each(|item| spread.push_cell(&format!("plan {item}")));
    spread.end_row(header.map_or(1, Row::line));
    for row in table.rows().skip(head) {
        let list = List::of(row.cell(column));
        (0..width).for_each(|other| spread.push_cell(if other == column { list.label } else { row.cell(other) }));
        list.items.iter().for_each(|item| spread.push_cell(item));
        // An empty list is still a row.
        list.items.is_empty().then(|| spread.push_cell("[]"));
        spread.end_row(row.line());
        spread.check_size([0; 2])?;
    }
    Ok(spread.like(&table).with_header())
}

/// The first column in which most rows have a list, and the lists' usual length.
fn find_column(table: &Table) -> Option<(usize, usize)> {
    let has_digits = |row: &Row| row.cells().any(|cell| cell.bytes().any(|byte| byte.is_ascii_digit()));
    let sample = table.rows().skip(table.has_header().into()).take(SAMPLE_ROWS).filter(has_digits);
    let mut lengths = BTreeMap::<usize, Vec<usize>>::new();
    for row in sample.clone() {
        if let Some((column, list)) = (0..row.width()).find_map(|column| Some((column, List::found(row, column)?))) {
            lengths.entry(column).or_default().push(list.items.len());
        }
    }
    let rows = sample.count();
    let (column, mut lengths) = lengths.into_iter().find(|(_, lengths)| 2 * lengths.len() > rows)?;
    lengths.sort_unstable();
    Some((column, lengths[lengths.len() / 2]))
}
