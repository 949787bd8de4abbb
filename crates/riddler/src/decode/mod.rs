//! From a picture's file to its table.

mod axis;
mod batch;
mod document;
mod labels;
mod options;
mod overlay;
mod panels;
#[cfg_attr(not(feature = "pdf"), path = "no_pdf.rs")]
mod pdf;
mod report;
mod words;

use riddler_chart::Canvas;
use riddler_heatmap::{self as heatmap, Bar, Cell, Hints, Reading, Topic};

pub use batch::{Batch, BatchOutcome, BatchReport};
pub use document::{Document, PagePicture};
pub use labels::Labels;
pub use options::DecodeOptions;
pub use panels::{Panel, Panels};

use crate::known::Known;
use crate::{Chart, Error, Input};
use axis::{Axis, AxisOptions};
use document::Backdrop;
use options::Choice;
use words::{counted, describe_bar, round_to, tick_values};

/// The table that a heatmap shows.
#[derive(Debug, Clone)]
pub struct Decoded {
    backdrop: Backdrop,
    page: usize,
    panel: usize,
    reading: Reading,
    x: Axis,
    y: Axis,
    long: bool,
}

/// Reads the table that a heatmap shows, with an interval for each cell. If the picture or PDF has several and the
/// options choose none, the error lists them.
pub fn decode(image: &Input, options: &DecodeOptions) -> Result<Decoded, Error> {
    decode_all(image, options)?.into_only()
}

/// Reads every heatmap of a picture or PDF, or those that the options choose.
pub fn decode_all(image: &Input, options: &DecodeOptions) -> Result<Panels, Error> {
    Decoder::load(options)?.decode(&Document::open(image)?)
}

/// Reads one heatmap, with the table of known cells already read.
pub(crate) fn decode_with(image: &Input, known: Option<&Known>, options: &DecodeOptions) -> Result<Decoded, Error> {
    Decoder::new(options, known)?.decode(&Document::open(image)?)?.into_only()
}

/// The options, checked and with their files read, for any number of pictures.
struct Decoder {
    hints: Hints,
    choice: Choice,
    x: AxisOptions,
    y: AxisOptions,
    long: bool,
}

impl Decoder {
    fn load(options: &DecodeOptions) -> Result<Self, Error> {
        Self::new(options, options.known.as_ref().map(Known::read).transpose()?.as_ref())
    }

    fn new(options: &DecodeOptions, known: Option<&Known>) -> Result<Self, Error> {
        let (x, y) = (AxisOptions::of_columns(options)?, AxisOptions::of_rows(options)?);
        Ok(Self { hints: options.hints(known)?, choice: options.choice()?, x, y, long: options.long })
    }

    fn decode(&self, document: &Document) -> Result<Panels, Error> {
        Panels::new(document.read(self)?, document, self)?.choose(self.choice.panel)
    }

    fn label(&self, reading: Reading, backdrop: &Backdrop, page: usize, panel: usize) -> Result<Decoded, Error> {
        let (y, x) = (self.y.fit(&reading.row_edges)?, self.x.fit(&reading.col_edges)?);
        Ok(Decoded { backdrop: backdrop.clone(), page, panel, reading, x, y, long: self.long })
    }
}

impl Decoded {
    /// The page that it is on, from 1.
    pub fn page(&self) -> usize {
        self.page
    }

    /// Its number among the heatmaps of that page, from 1, in rows from the top left.
    pub fn panel(&self) -> usize {
        self.panel
    }

    /// For a PDF, the pixels to the inch of the page's picture, in which all places are given.
    pub fn dpi(&self) -> Option<f64> {
        self.backdrop.dpi()
    }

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
        self.reading.grid_box().map(to_hundredths)
    }

    /// The top and bottom edge of each row, in pixels.
    pub fn row_edges(&self) -> &[[f64; 2]] {
        &self.reading.row_edges
    }

    /// The left and right edge of each column, in pixels.
    pub fn col_edges(&self) -> &[[f64; 2]] {
        &self.reading.col_edges
    }

    /// The picture that it was read from.
    pub(crate) fn picture(&self) -> Result<PagePicture, Error> {
        self.backdrop.encoded()
    }

    /// The colour bar and its ticks, if the picture has one.
    pub fn bar(&self) -> Option<&Bar> {
        self.reading.bar.as_ref()
    }

    /// What was found, in a line.
    pub fn summary(&self) -> String {
        let edges = |edges: [f64; 4]| edges.map(|edge| to_hundredths(edge).to_string()).join(",");
        let log = self.reading.calibration.log;
        let bar = self.bar().map(|bar| format!(", bar at {}; bar: {}", edges(bar.bar_box), describe_bar(bar, log)));
        let (rows, cols, grid) = (counted(self.rows(), "row"), counted(self.cols(), "column"), edges(self.grid_box()));
        let grid = self.dpi().map_or(grid.clone(), |dpi| format!("{grid} ({dpi} dpi)"));
        format!("{rows} by {cols} at {grid}{}; scale set by {}", bar.unwrap_or_default(), self.scale())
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

    /// Draws what was found on the picture, beside the picture redrawn from the answer and the calibration.
    pub fn overlay(&self) -> Chart {
        // A page that was drawn once can be drawn again.
        Chart(
            self.backdrop
                .picture()
                .map_or_else(|_| Canvas::new(1, 1), |picture| overlay::draw(&picture, &self.reading)),
        )
    }
}

fn to_hundredths(pixels: f64) -> f64 {
    (pixels * 100.0).round() / 100.0 + 0.0
}
