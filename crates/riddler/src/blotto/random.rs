//! Random entries.

use riddler_blotto::{self as game, Field, Style};
use riddler_table::Csv;
use serde::Serialize;

use super::{RuleOptions, write_field};
use crate::{Error, Report};

/// A field of random entries.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Random {
    /// The entries.
    pub field: Field,
}

/// Draws `count` entries. The same seed gives the same field.
pub fn random(count: usize, style: Style, seed: u64, options: &RuleOptions) -> Result<Random, Error> {
    Ok(Random { field: game::random(&options.rules(None)?, count, style, seed)? })
}

impl Report for Random {
    fn write_table(&self, table: &mut Csv) {
        write_field(table, &self.field);
    }
}
