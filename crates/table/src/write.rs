//! Writing CSV.

use std::fmt::{Display, Write};

/// CSV text in the making. A spreadsheet that opens it takes no text for a formula.
#[derive(Debug, Clone, Default)]
pub struct Csv {
    text: String,
    row_started: bool,
    tabs: bool,
}

impl Csv {
    /// Parts the cells by tabs instead of commas.
    pub fn with_tabs() -> Self {
        Self { tabs: true, ..Self::default() }
    }

    /// Adds cells of text to the row. One that starts like a formula gets an apostrophe before it, and control
    /// characters that a terminal would obey become `�`.
    pub fn texts(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> &mut Self {
        for cell in cells {
            let is_command = |letter: char| letter.is_control() && !matches!(letter, '\t' | '\n' | '\r');
            let cell = cell.as_ref().replace(is_command, "\u{fffd}");
            let guard = if cell.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
            let quote = if cell.contains([',', ';', '\t', '"', '\n', '\r']) { "\"" } else { "" };
            self.next_cell().extend([quote, guard, &cell.replace('"', "\"\""), quote]);
        }
        self
    }

    /// Adds numbers to the row.
    pub fn numbers(&mut self, cells: impl IntoIterator<Item = impl Display>) -> &mut Self {
        for cell in cells {
            // Writing to a string can't fail.
            let _ = write!(self.next_cell(), "{cell}");
        }
        self
    }

    /// Ends the row.
    pub fn end_row(&mut self) {
        self.text.push('\n');
        self.row_started = false;
    }

    /// The text written.
    pub fn finish(self) -> String {
        self.text
    }

    fn next_cell(&mut self) -> &mut String {
        if std::mem::replace(&mut self.row_started, true) {
            self.text.push(if self.tabs { '\t' } else { ',' });
        }
        &mut self.text
    }
}
