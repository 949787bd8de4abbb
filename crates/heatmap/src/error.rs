//! Why a picture could not be read.

/// Why a picture could not be read. Each message gives the cause, and the flag that would help if one would.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There are no bytes at all.
    #[error("the file is empty")]
    Empty,
    /// The bytes are in no format that is supported.
    #[error("not a picture in a known format (PNG, JPEG, WebP, GIF, BMP or TIFF)")]
    UnknownFormat,
    /// The file starts as a picture, but can't be read to its end.
    #[error("the picture is truncated or damaged: {0}")]
    Damaged(String),
    /// The format is known, but not this kind of it.
    #[error("this kind of picture can't be read ({0}); save it as PNG")]
    Unsupported(String),
    /// The picture, or what its header claims, is beyond the limit of size.
    #[error("the picture is too large: {width} x {height} pixels, and the limit is 50 megapixels")]
    TooLarge {
        /// The claimed width.
        width: u32,
        /// The claimed height.
        height: u32,
    },
    /// Nothing in the picture looks like a grid of coloured cells.
    #[error("no heatmap found: {0}")]
    NoHeatmap(String),
    /// The picture has this many heatmaps, and one was asked for.
    #[error("the picture has {0} heatmaps: choose one with --box")]
    SeveralHeatmaps(usize),
    /// There is a grid, but what was given does not say what its colours mean.
    #[error("the colour scale could not be set: {0}")]
    NoScale(String),
    /// The colour bar has labels, but they can't be read with confidence.
    #[error("the colour bar's labels could not be read for sure: {0}; give the first and the last with --ticks")]
    Labels(String),
    /// A hint can't be true of this picture.
    #[error("{flag}: {problem}")]
    HintMisfits {
        /// The hint, named as on the command line.
        flag: &'static str,
        /// How it misses.
        problem: String,
    },
    /// A hint makes no sense, whatever the picture.
    #[error("{flag}: {problem}")]
    BadHint {
        /// The hint, named as on the command line.
        flag: &'static str,
        /// What is wrong with it.
        problem: String,
    },
}
