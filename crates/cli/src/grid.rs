//! Tables for people.

use std::fmt::{self, Display};

use anstyle::Style;

use crate::console::DIM;

/// Right-aligned columns under a ruled header.
pub struct Grid {
    rows: Vec<Vec<(String, Style)>>,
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
        if let Some(row) = self.rows.last_mut() {
            row.extend(cells.into_iter().map(|cell| (cell.to_string(), style)));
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
        self.rows.iter().filter_map(|row| row.get(column)).map(|(text, _)| text.chars().count()).max().unwrap_or(0)
    }
}

impl Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = &self.rows[0];
        let widths: Vec<usize> = (0..header.len()).map(|column| self.width(column)).collect();
        let stroke = |((title, _), width): (&(String, Style), &usize)| match title.as_str() {
            "│" => "──┼".to_owned(),
            _ => "─".repeat(width + 2),
        };
        let rule: String = header.iter().zip(&widths).map(stroke).collect();
        for (index, row) in self.rows.iter().enumerate() {
            for ((text, style), width) in row.iter().zip(&widths) {
                write!(out, "  {style}{text:>width$}{style:#}")?;
            }
            writeln!(out)?;
            if index == 0 {
                writeln!(out, "  {DIM}{}{DIM:#}", rule.strip_prefix("──").unwrap_or(&rule))?;
            }
        }
        Ok(())
    }
}
