//! Standard output for results, standard error for the rest.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};
use riddler::{Csv, ErrorKind, Output, Report};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

/// Why a command ends early.
pub enum Failure {
    /// Nobody reads the output any more, as after `| head`.
    ClosedPipe,
    Error {
        message: String,
        status: u8,
    },
}

impl Failure {
    pub fn other(message: String) -> Self {
        Self::Error { message, status: 1 }
    }

    pub fn report(self) -> u8 {
        let Self::Error { message, status } = self else { return 0 };
        note(format_args!("{BAD}error:{BAD:#} {message}"));
        status
    }
}

impl From<riddler::Error> for Failure {
    fn from(error: riddler::Error) -> Self {
        Self::Error { message: error.to_string(), status: if error.kind() == ErrorKind::Usage { 2 } else { 1 } }
    }
}

/// Prints a result. Its styles are dropped unless it goes to a terminal.
pub fn print(text: &str) -> Result<(), Failure> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(unprinted)
}

/// Prints a result as JSON, a piece at a time.
pub fn print_json(report: &impl Report) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    report.write_json(&mut out).and_then(|()| out.flush()).map_err(unprinted)
}

/// Prints a result's table as CSV, a piece at a time.
pub fn print_csv(report: &impl Report) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    report.stream_table(Csv::default(), &mut out).and_then(|()| out.flush()).map_err(unprinted)
}

fn unprinted(cause: io::Error) -> Failure {
    match cause.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::other(format!("can't write to standard output: {cause}")),
    }
}

pub fn note(message: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{message}");
}

pub fn warn(message: impl Display) {
    note(format_args!("{DOUBTFUL}warning:{DOUBTFUL:#} {message}"));
}

pub fn wrote(file: &Output) {
    note(format_args!("Wrote {}", file.path().display()));
}

/// `1 entry`, `2 entries`.
pub fn count(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
