//! Tables for people.

use std::fmt::{self, Display};

use anstyle::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::console::DIM;

/// The most columns of a terminal that a name may take.
const NAME_WIDTH: usize = 28;

/// Columns under a ruled header: names to the left, all else to the right.
pub struct Grid {
    rows: Vec<Vec<Cell>>,
}

struct Cell {
    text: String,
    style: Style,
    is_name: bool,
}

impl Grid {
    pub fn new() -> Self {
        Self { rows: vec![Vec::new()] }
    }

    /// Adds cells to the current row. The first row is the header.
    pub fn cells(&mut self, cells: impl IntoIterator<Item = impl Display>) -> &mut Self {
        self.styled(cells, Style::new())
    }

    pub fn styled(&mut self, cells: impl IntoIterator<Item = impl Display>, style: Style) -> &mut Self {
        self.add(cells.into_iter().map(|cell| Cell { text: harmless(&cell.to_string()), style, is_name: false }))
    }

    /// Adds users' text, cut short if it is long.
    pub fn names<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) -> &mut Self {
        self.add(names.into_iter().map(|name| Cell { text: cut(harmless(name)), style: Style::new(), is_name: true }))
    }

    fn add(&mut self, cells: impl Iterator<Item = Cell>) -> &mut Self {
        if let Some(row) = self.rows.last_mut() {
            row.extend(cells);
        }
        self
    }

    /// Adds a line between groups of columns.
    pub fn bar(&mut self) -> &mut Self {
        self.styled(["│"], DIM)
    }

    pub fn next_row(&mut self) -> &mut Self {
        self.rows.push(Vec::new());
        self
    }

    fn width(&self, column: usize) -> usize {
        self.rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.text.width()).max().unwrap_or(0)
    }
}

/// Text that a terminal shows on one line and doesn't obey: no escapes, and no change of direction.
pub fn harmless(text: &str) -> String {
    let shown = |letter: char| match letter {
        _ if letter.is_whitespace() => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    text.chars().map(shown).collect()
}

fn cut(name: String) -> String {
    if name.width() <= NAME_WIDTH {
        return name;
    }
    let mut width = 0;
    let fits = |letter: &char| {
        width += letter.width().unwrap_or(0);
        width < NAME_WIDTH
    };
    name.chars().take_while(fits).chain(['…']).collect()
}

impl Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = &self.rows[0];
        let widths: Vec<usize> = (0..header.len()).map(|column| self.width(column)).collect();
        let stroke = |(title, width): (&Cell, &usize)| match title.text.as_str() {
            "│" => "──┼".to_owned(),
            _ => "─".repeat(width + 2),
        };
        let rule: String = header.iter().zip(&widths).map(stroke).collect();
        for (index, row) in self.rows.iter().enumerate() {
            for (Cell { text, style, is_name }, width) in row.iter().zip(&widths) {
                let gap = width - text.width();
                let (before, after) = if *is_name { (0, gap) } else { (gap, 0) };
                write!(out, "  {:before$}{style}{text}{style:#}{:after$}", "", "")?;
            }
            writeln!(out)?;
            if index == 0 {
                writeln!(out, "  {DIM}{}{DIM:#}", rule.strip_prefix("──").unwrap_or(&rule))?;
            }
        }
        Ok(())
    }
}
