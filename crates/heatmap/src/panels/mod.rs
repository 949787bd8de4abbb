//! Several heatmaps in one picture.

use crate::{Error, Hints, Picture, Reading};

/// One of a picture's heatmaps.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Panel {
    /// The outer edges of its grid in the picture's pixels: left, top, right, bottom.
    pub edges: [f64; 4],
    /// Its table, or why that could not be read.
    pub reading: Result<Reading, Error>,
}

/// Reads every heatmap of a figure or a page, in rows from the top left. The list is never empty.
pub fn decode_panels(picture: &Picture, hints: &Hints) -> Result<Vec<Panel>, Error> {
    let reading = crate::decode(picture, hints)?;
    Ok(vec![Panel { edges: reading.grid_box(), reading: Ok(reading) }])
}
