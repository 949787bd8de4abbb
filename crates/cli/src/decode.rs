//! `decode`

use std::path::PathBuf;

use riddler::{DecodeOptions, Decoded, Input, Output};

use crate::args::{self, Common};
use crate::console::{self, Failure, count};

/// Get the numbers back out of a heatmap picture
#[derive(clap::Args)]
#[command(after_help = "Examples:
  riddler decode contest.png --row-sum 100 --integer -o table.csv
  riddler decode figure.png --known first-rows.csv --overlay check.png")]
pub struct Args {
    /// The picture: PNG, JPEG, WebP, GIF, BMP or TIFF; `-` is standard input
    #[arg(value_parser = args::input())]
    image: Input,
    /// Write a line for each cell: row, column, value, low, high, flag
    #[arg(long)]
    long: bool,
    #[command(flatten)]
    hints: HintArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Picture")]
pub struct HintArgs {
    /// The number of rows
    #[arg(long, value_name = "N")]
    rows: Option<usize>,
    /// The number of columns
    #[arg(long, value_name = "N")]
    cols: Option<usize>,
    /// The grid's outer edges in pixels, y down
    #[arg(long = "box", value_name = "X0,Y0,X1,Y1", value_parser = numbers::<4>, allow_hyphen_values = true)]
    grid_box: Option<[f64; 4]>,
    /// The values at the colour scale's two ends
    #[arg(long, value_name = "LOW,HIGH", value_parser = numbers::<2>, allow_hyphen_values = true, group = "scale")]
    range: Option<[f64; 2]>,
    /// A table of rows whose true values are known, with a `row` column unless they are the top rows
    #[arg(long, value_name = "FILE", value_parser = args::input(), group = "scale")]
    known: Option<Input>,
    /// The values are whole numbers
    #[arg(long)]
    integer: bool,
    /// What a row normally adds up to: it can set the scale, and it fills in clipped cells
    #[arg(long, value_name = "N")]
    row_sum: Option<f64>,
    /// Draw what was found, and the scale's calibration, to a .png or .svg file
    #[arg(long, value_name = "FILE")]
    overlay: Option<PathBuf>,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let inputs = self.hints.inputs(&self.image);
        let (sink, overlay) = (common.sink(&inputs)?, self.hints.overlay(&inputs)?);
        let mut options = self.hints.options();
        options.long = self.long;
        let decoded = riddler::decode(&self.image, &options)?;
        console::note(format_args!("{}: {}", self.image, summary(&decoded)));
        decoded.warnings().iter().for_each(console::warn);
        draw(overlay, &decoded)?;
        sink.show_csv(&decoded)
    }
}

impl HintArgs {
    pub fn inputs(&self, image: &Input) -> Vec<Input> {
        [image].into_iter().chain(&self.known).cloned().collect()
    }

    pub fn overlay(&self, inputs: &[Input]) -> Result<Option<Output>, Failure> {
        args::picture(self.overlay.as_ref(), inputs)
    }

    pub fn options(&self) -> DecodeOptions {
        let mut options = DecodeOptions::default();
        (options.rows, options.cols, options.grid_box) = (self.rows, self.cols, self.grid_box);
        (options.range, options.known) = (self.range, self.known.clone());
        (options.integer, options.row_sum) = (self.integer, self.row_sum);
        options
    }
}

pub fn draw(overlay: Option<Output>, decoded: &Decoded) -> Result<(), Failure> {
    if let Some(file) = overlay {
        file.draw(&decoded.overlay())?;
        console::wrote(&file);
    }
    Ok(())
}

pub fn summary(decoded: &Decoded) -> String {
    let (rows, cols) = (count(decoded.rows(), "row", "rows"), count(decoded.cols(), "column", "columns"));
    let [x0, y0, x1, y1] = decoded.grid_box();
    format!("{rows} by {cols} at {x0},{y0},{x1},{y1}; scale set by {}", decoded.scale())
}

fn numbers<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let numbers: Option<Vec<f64>> =
        text.split(',').map(|number| number.trim().replace('−', "-").parse().ok()).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or(format!("give {N} numbers, parted by commas"))
}
