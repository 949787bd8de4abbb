//! A picture or a PDF as a list of pages.

use std::sync::Arc;

use riddler_heatmap::{self as heatmap, Picture, Reading};

use super::options::check_dpi;
use super::pdf::{self, Pdf};
use super::{Decoder, counted};
use crate::{DecodeOptions, Decoded, Error, Input, Panels};

const PDF_MARK: &[u8] = b"%PDF-";
/// Viewers allow this many bytes before the mark.
const PDF_MARK_WITHIN: usize = 1024;

/// An open picture or PDF, which can be read many times and is cheap to clone. A picture is one page.
#[derive(Debug, Clone)]
pub struct Document {
    name: String,
    pages: Pages,
}

#[derive(Debug, Clone)]
enum Pages {
    Picture(Arc<Picture>),
    Pdf(Pdf),
}

/// A page as it is read. The places in results and hints are its pixels.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct PagePicture {
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// For a PDF, the pixels to the inch.
    pub dpi: Option<f64>,
    /// The pixels as a PNG file.
    pub png: Vec<u8>,
}

/// The way to a page's pixels. Those of a PDF are drawn anew, so that results from many pages take little memory.
#[derive(Debug, Clone)]
pub(super) enum Backdrop {
    Picture(Arc<Picture>),
    Page { pdf: Pdf, page: usize, dpi: f64 },
}

/// What was found in a file.
pub(super) struct Findings {
    pub pages: Vec<PageReading>,
    pub passed_over: Vec<usize>,
}

impl From<PageReading> for Findings {
    fn from(page: PageReading) -> Self {
        Self { pages: vec![page], passed_over: Vec::new() }
    }
}

/// What was found on a page.
pub(super) struct PageReading {
    pub page: usize,
    pub found: Result<(Backdrop, Vec<Found>), Error>,
}

/// A heatmap's outer edges, and its table.
pub(super) type Found = ([f64; 4], Result<Reading, Error>);

impl Document {
    /// Opens a PDF, PNG, JPEG, WebP, GIF, BMP or TIFF file, whatever its name.
    pub fn open(input: &Input) -> Result<Self, Error> {
        Self::from_bytes(input, &input.read()?)
    }

    pub(super) fn from_bytes(input: &Input, bytes: &[u8]) -> Result<Self, Error> {
        let pages = if is_pdf(bytes) {
            Pages::Pdf(Pdf::open(bytes).map_err(|error| error.about(input))?)
        } else {
            Pages::Picture(Picture::open(bytes).map_err(|cause| input.error(cause))?.into())
        };
        Ok(Self { name: input.to_string(), pages })
    }

    /// The number of pages, which is at least 1.
    pub fn page_count(&self) -> usize {
        match &self.pages {
            Pages::Picture(_) => 1,
            Pages::Pdf(pdf) => pdf.page_count(),
        }
    }

    /// As [`decode`](crate::decode).
    pub fn decode(&self, options: &DecodeOptions) -> Result<Decoded, Error> {
        self.decode_all(options)?.into_only()
    }

    /// As [`decode_all`](crate::decode_all).
    pub fn decode_all(&self, options: &DecodeOptions) -> Result<Panels, Error> {
        Decoder::load(options)?.decode(self)
    }

    /// The picture of a page, from 1, whether or not it has a heatmap. `dpi` is that of [`DecodeOptions`].
    pub fn picture(&self, page: usize, dpi: Option<f64>) -> Result<PagePicture, Error> {
        check_dpi(dpi)?;
        self.check_page(page)?;
        let blame = |error: Error| error.about(self.subject(page));
        let backdrop = match &self.pages {
            Pages::Picture(picture) => Backdrop::Picture(picture.clone()),
            Pages::Pdf(pdf) => {
                Backdrop::Page { pdf: pdf.clone(), page, dpi: dpi.map_or_else(|| pdf.dpi(page), Ok).map_err(blame)? }
            }
        };
        backdrop.encoded().map_err(blame)
    }

    /// Reads the chosen page, or else all that have a heatmap.
    pub(super) fn read(&self, decoder: &Decoder) -> Result<Findings, Error> {
        decoder.choice.page.map_or(Ok(()), |page| self.check_page(page))?;
        match &self.pages {
            Pages::Pdf(pdf) => pdf.read(decoder),
            Pages::Picture(_) if decoder.choice.dpi.is_some() => {
                Err(Error::input("--dpi is for PDFs, and this is a picture").about(&self.name))
            }
            Pages::Picture(picture) => {
                let found = heatmap::decode_panels(picture, &decoder.hints).map(adopt).map_err(blame);
                Ok(PageReading { page: 1, found: found.map(|found| (Backdrop::Picture(picture.clone()), found)) }
                    .into())
            }
        }
    }

    fn check_page(&self, page: usize) -> Result<(), Error> {
        if (1..=self.page_count()).contains(&page) {
            return Ok(());
        }
        let kind = if matches!(self.pages, Pages::Pdf(_)) { "the PDF" } else { "a picture" };
        let cause = format!("there is no page {page}: {kind} has {}", counted(self.page_count(), "page"));
        Err(Error::input(cause).about(&self.name))
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    /// What messages call a page.
    pub(super) fn subject(&self, page: usize) -> String {
        if self.page_count() > 1 { format!("{}, page {page}", self.name) } else { self.name.clone() }
    }
}

impl Backdrop {
    pub fn picture(&self) -> Result<Arc<Picture>, Error> {
        match self {
            Self::Picture(picture) => Ok(picture.clone()),
            Self::Page { pdf, page, dpi } => pdf.draw(*page, *dpi).map(Arc::new),
        }
    }

    pub fn encoded(&self) -> Result<PagePicture, Error> {
        let picture = self.picture()?;
        let png = to_png(&picture).map_err(Error::output)?;
        Ok(PagePicture { width: picture.width(), height: picture.height(), dpi: self.dpi(), png })
    }

    pub fn dpi(&self) -> Option<f64> {
        if let Self::Page { dpi, .. } = self { Some(*dpi) } else { None }
    }
}

pub(super) fn adopt(panels: Vec<heatmap::Panel>) -> Vec<Found> {
    panels.into_iter().map(|panel| (panel.grid_box, panel.reading.map_err(blame))).collect()
}

pub(super) fn blame(cause: heatmap::Error) -> Error {
    if matches!(cause, heatmap::Error::BadHint { .. }) { Error::usage(cause) } else { Error::input(cause) }
}

/// The most pixels that reading this file holds at a time.
pub(super) fn pixels_at_once(bytes: &[u8]) -> u64 {
    if is_pdf(bytes) { pdf::PIXELS_AT_ONCE } else { Picture::count_pixels(bytes).unwrap_or(0) }
}

/// A picture's notes may hold the mark too.
fn is_pdf(bytes: &[u8]) -> bool {
    let mut starts = bytes.windows(PDF_MARK.len()).take(PDF_MARK_WITHIN);
    starts.any(|start| start == PDF_MARK) && Picture::count_pixels(bytes) == Err(heatmap::Error::UnknownFormat)
}

fn to_png(picture: &Picture) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.rgb())?;
    writer.finish().map(|()| file)
}
