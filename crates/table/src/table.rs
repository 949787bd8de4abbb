//! Cells in rows, whatever kind of file they came from.

use std::borrow::Cow;

use crate::number::{self, Mark};
use crate::{Error, delimited, encoding};

/// Rows of cells. It takes the room of its text, 4 bytes a cell and 8 a row.
#[derive(Debug, Clone)]
pub struct Table {
    /// All cells, one after another.
    text: String,
    /// Where each cell starts in `text`, and where the last one ends.
    cell_bounds: Vec<u32>,
    /// Where each row starts in `cell_bounds`, and where the last one ends.
    row_bounds: Vec<u32>,
    lines: Vec<u32>,
    mark: Mark,
}

impl Table {
    /// Reads text whose cells are parted by commas, semicolons, tabs, bars or spaces.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        let text = encoding::decode(bytes)?;
        if text.len() >= u32::MAX as usize {
            return Err(Error::TooLarge);
        }
        if delimited::is_blank(&text) { Err(Error::Empty) } else { Ok(delimited::parse(&text)) }
    }

    /// The rows from the top, titles and header among them, but none that is blank.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        self.rows_with_blanks().filter(|row| row.bounds.first() != row.bounds.last())
    }

    /// The same, with the rows that are written out as empty cells (`,,`). An empty line is no row.
    pub fn rows_with_blanks(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        self.row_bounds.windows(2).zip(&self.lines).map(|(bounds, &line)| Row {
            table: self,
            bounds: &self.cell_bounds[bounds[0] as usize..=bounds[1] as usize],
            line,
        })
    }

    pub(crate) fn empty() -> Self {
        Self { text: String::new(), cell_bounds: vec![0], row_bounds: vec![0], lines: Vec::new(), mark: Mark::Unknown }
    }

    pub(crate) fn push_cell(&mut self, cell: &str) {
        let is_invisible = |letter: char| letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}');
        self.text += cell.trim_matches(is_invisible);
        self.cell_bounds.push(self.text.len() as u32);
    }

    pub(crate) fn end_row(&mut self, line: usize) {
        let first_cell = self.row_bounds[self.lines.len()] as usize;
        if self.cell_bounds[first_cell..] == [self.text.len() as u32; 2] {
            self.cell_bounds.pop();
        } else {
            self.row_bounds.push(self.cell_bounds.len() as u32 - 1);
            self.lines.push(line as u32);
        }
    }

    /// Settles the decimal mark, once all cells are in.
    pub(crate) fn finish(self, expect_decimal_commas: bool) -> Self {
        let shown = number::find_mark(self.rows().flat_map(Row::cells));
        Self { mark: shown.unwrap_or(if expect_decimal_commas { Mark::Comma } else { Mark::Unknown }), ..self }
    }
}

/// One row of a [`Table`]. Its cells have no space around them, and columns count from 0.
#[derive(Debug, Clone, Copy)]
pub struct Row<'a> {
    table: &'a Table,
    bounds: &'a [u32],
    line: u32,
}

impl<'a> Row<'a> {
    /// The line of the file on which the row starts, from 1.
    pub fn line(self) -> usize {
        self.line as usize
    }

    /// The number of cells, empty ones too.
    pub fn width(self) -> usize {
        self.bounds.len() - 1
    }

    /// A cell's text. Beyond the row's end it is empty.
    pub fn cell(self, column: usize) -> &'a str {
        match self.bounds.get(column..) {
            Some(&[start, end, ..]) => &self.table.text[start as usize..end as usize],
            _ => "",
        }
    }

    /// The cells from left to right.
    pub fn cells(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        (0..self.width()).map(move |column| self.cell(column))
    }

    /// A cell's number, if it is one, spelled as Rust parses it: `-1234.5` for `−1.234,5`. It stays text so that it
    /// can be read exactly. `1,000` is a number only where the table shows what its commas mean.
    pub fn number(self, column: usize) -> Option<Cow<'a, str>> {
        number::read(self.cell(column), self.table.mark)
    }
}
