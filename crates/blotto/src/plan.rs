//! One entry: the soldiers sent to each castle.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Amount, Error};

/// The soldiers sent to each castle, first castle first. Written as `3,5,8,10,13,1,26,30,2,2`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Plan(Box<[Amount]>);

impl Deref for Plan {
    type Target = [Amount];

    fn deref(&self) -> &[Amount] {
        &self.0
    }
}

impl From<&[Amount]> for Plan {
    fn from(soldiers: &[Amount]) -> Self {
        Self(soldiers.into())
    }
}

impl<A: Into<Amount>> FromIterator<A> for Plan {
    fn from_iter<I: IntoIterator<Item = A>>(soldiers: I) -> Self {
        Self(soldiers.into_iter().map(Into::into).collect())
    }
}

impl FromStr for Plan {
    type Err = Error;

    /// Reads numbers parted by commas or else by spaces, with or without brackets around them.
    fn from_str(text: &str) -> Result<Self, Error> {
        let list = text.trim().trim_start_matches(['[', '(']).trim_end_matches([']', ')']);
        if list.contains(',') {
            list.split(',').map(Amount::from_str).collect()
        } else {
            list.split_whitespace().map(Amount::from_str).collect()
        }
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.iter().map(Amount::to_string).collect::<Vec<_>>().join(","))
    }
}
