//! Tables as people save them, read into cells with their line numbers.
//!
//! The encoding, the separator and the way that numbers are written are found from the text itself.
//!
//! ```
//! use riddler_table::Table;
//!
//! let table = Table::read(b"Caf\xe9 prices\r\n\r\nitem;price\r\n\"tea; green\";2,50\r\n")?;
//! let tea = table.rows().last().unwrap();
//! assert_eq!((tea.line(), tea.cell(0)), (4, "tea; green"));
//! assert_eq!(tea.number(1).unwrap(), "2.50");
//! # Ok::<(), riddler_table::Error>(())
//! ```

mod delimited;
mod encoding;
mod number;
mod table;
mod write;

pub use table::{Row, Table};
pub use write::Csv;

/// Why bytes can't be read as a table.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No cell holds anything.
    #[error("it is empty")]
    Empty,
    /// The bytes are some other kind of file, which is named.
    #[error("it is {0}, not a table in text such as CSV")]
    NotText(&'static str),
    /// The text is beyond the limit of 4 GB.
    #[error("it holds more than 4 GB of text")]
    TooLarge,
}
