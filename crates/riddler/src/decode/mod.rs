//! From a picture's file to its table.

mod options;
mod overlay;

use riddler_chart::Canvas;
use riddler_heatmap::{self as heatmap, Cell, Picture, Reading, Topic};
use riddler_table::Csv;
use serde::ser::{Serialize, SerializeMap, Serializer};

pub use options::DecodeOptions;

use crate::known::Known;
use crate::{Error, Input, Report};

/// The table that a heatmap shows.
#[derive(Debug, Clone)]
pub struct Decoded {
    picture: Picture,
    reading: Reading,
    long: bool,
}

/// Reads the table that a heatmap shows, with an interval for each cell.
pub fn decode(image: &Input, options: &DecodeOptions) -> Result<Decoded, Error> {
    decode_with(image, options.known.as_ref().map(Known::read).transpose()?.as_ref(), options)
}

/// The same, with the table of known cells already read.
pub(crate) fn decode_with(image: &Input, known: Option<&Known>, options: &DecodeOptions) -> Result<Decoded, Error> {
    let blame = |cause| match cause {
        heatmap::Error::BadHint { .. } => Error::usage(cause),
        _ => image.error(cause),
    };
    let picture = Picture::open(&image.read()?).map_err(blame)?;
    let reading = heatmap::decode(&picture, &options.hints(known)).map_err(blame)?;
    Ok(Decoded { picture, reading, long: options.long })
}

impl Decoded {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.reading.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.reading.cols
    }

    /// The grid's outer edges in pixels: left, top, right, bottom.
    pub fn grid_box(&self) -> [f64; 4] {
        self.reading.grid_box().map(|edge| (edge * 100.0).round() / 100.0 + 0.0)
    }

    /// Each row's cells, top row first.
    pub fn cells(&self) -> impl Iterator<Item = &[Cell]> + Clone {
        self.reading.cells.chunks(self.cols())
    }

    /// What set the colour scale, in words.
    pub fn scale(&self) -> &str {
        &self.reading.calibration.source
    }

    /// The value from which on all cells have one colour, if the scale is clipped.
    pub fn clip(&self) -> Option<f64> {
        self.reading.calibration.clip
    }

    /// Empty only when the whole result can be trusted.
    pub fn warnings(&self) -> Vec<String> {
        self.reading.warnings.iter().map(ToString::to_string).collect()
    }

    /// The warnings that would still stand if the clipped cells were known.
    pub(crate) fn doubts(&self) -> impl Iterator<Item = String> {
        let stands = |warning: &&heatmap::Warning| !matches!(warning.topic, Topic::Clip | Topic::RowSum);
        self.reading.warnings.iter().filter(stands).map(ToString::to_string)
    }

    /// Draws what was found on the picture, beside the colour scale's calibration.
    pub fn overlay(&self) -> Canvas {
        overlay::draw(&self.picture, &self.reading)
    }

    fn matrix<T>(&self, part: impl Fn(&Cell) -> T) -> Vec<Vec<T>> {
        self.cells().map(|row| row.iter().map(&part).collect()).collect()
    }
}

impl Serialize for Decoded {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = serializer.serialize_map(None)?;
        json.serialize_entry("rows", &self.rows())?;
        json.serialize_entry("cols", &self.cols())?;
        json.serialize_entry("box", &self.grid_box())?;
        json.serialize_entry("scale", self.scale())?;
        json.serialize_entry("clip", &self.clip())?;
        json.serialize_entry("warnings", &self.warnings())?;
        json.serialize_entry("values", &self.matrix(|cell| cell.value))?;
        json.serialize_entry("low", &self.matrix(|cell| cell.low))?;
        json.serialize_entry("high", &self.matrix(|cell| cell.high))?;
        json.serialize_entry("flags", &self.matrix(|cell| cell.flag.map(heatmap::Flag::name)))?;
        json.end()
    }
}

impl Report for Decoded {
    fn write_table(&self, table: &mut Csv) {
        let number = |value: Option<f64>| value.map(|value| value.to_string()).unwrap_or_default();
        if !self.long {
            return self.cells().for_each(|row| table.numbers(row.iter().map(|cell| number(cell.value))).end_row());
        }
        table.texts(["row", "column", "value", "low", "high", "flag"]).end_row();
        for (row, cells) in (1..).zip(self.cells()) {
            for (column, cell) in (1..).zip(cells) {
                table.numbers([row, column]).numbers([cell.value, cell.low, cell.high].map(number));
                table.texts([cell.flag.map_or("", heatmap::Flag::name)]).end_row();
            }
        }
    }
}
