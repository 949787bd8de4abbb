//! The one error type.

use std::fmt;

/// Whose fault an [`Error`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The options make no sense, whatever the input.
    Usage,
    /// The input can't be used.
    Input,
    /// The result can't be written.
    Output,
}

/// Why a job can't be done. It reads `entries.csv, line 7: the cause; what would help`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    subject: Option<String>,
    line: Option<usize>,
    cause: String,
    help: Option<String>,
}

impl Error {
    fn new(kind: ErrorKind, cause: impl ToString) -> Self {
        Self { kind, subject: None, line: None, cause: cause.to_string(), help: None }
    }

    pub(crate) fn usage(cause: impl ToString) -> Self {
        Self::new(ErrorKind::Usage, cause)
    }

    pub(crate) fn input(cause: impl ToString) -> Self {
        Self::new(ErrorKind::Input, cause)
    }

    pub(crate) fn output(cause: impl ToString) -> Self {
        Self::new(ErrorKind::Output, cause)
    }

    /// Names the file, flag or plan at fault.
    pub(crate) fn about(self, subject: impl ToString) -> Self {
        Self { subject: Some(subject.to_string()), ..self }
    }

    /// The cause and the help, for a list that names the subject itself.
    pub(crate) fn unnamed(&self) -> Self {
        Self { subject: None, ..self.clone() }
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn with_help(self, help: impl ToString) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }

    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of the file at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.subject, self.line) {
            (Some(subject), Some(line)) => write!(out, "{subject}, line {line}: ")?,
            (Some(subject), None) => write!(out, "{subject}: ")?,
            (None, _) => {}
        }
        out.write_str(&self.cause)?;
        self.help.iter().try_for_each(|help| write!(out, "; {help}"))
    }
}

impl std::error::Error for Error {}

/// A cell's text as a message may show it: in quotes, short, and without control characters.
pub(crate) fn quoted(cell: &str) -> String {
    let start = &cell[..cell.floor_char_boundary(40)];
    format!("{start:?}{}", if start.len() < cell.len() { "…" } else { "" })
}
