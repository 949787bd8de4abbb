//! From a file's bytes to upright, opaque pixels.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use crate::Error;
use crate::geometry::{Direction, Rect};

const MAX_PIXELS: u64 = 50 << 20;

/// A picture as a viewer shows it on a white page.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    width: usize,
    height: usize,
    rgb: Vec<u8>,
}

impl Picture {
    /// Opens a PNG, JPEG, WebP, GIF, BMP or TIFF file of up to 50 megapixels.
    pub fn open(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.is_empty() {
            return Err(Error::Empty);
        }
        let format =
            image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled).ok_or(Error::UnknownFormat)?;
        if format == ImageFormat::Jpeg && jpeg_is_cut_short(bytes) {
            return Err(Error::Damaged("the JPEG data has no end".into()));
        }
        let damaged = |error: ImageError| Error::Damaged(error.to_string());
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        reader.limits(Limits::default());
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        check_size(width, height)?;
        let orientation = decoder.orientation().map_err(damaged)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        image.apply_orientation(orientation);
        Self::from_rgb(image.width(), image.height(), on_white(image))
    }

    /// Takes pixels as red, green and blue bytes, top row first.
    pub fn from_rgb(width: u32, height: u32, rgb: Vec<u8>) -> Result<Self, Error> {
        check_size(width, height)?;
        let (width, height) = (width as usize, height as usize);
        if rgb.is_empty() || rgb.len() != 3 * width * height {
            return Err(Error::Damaged(format!("{} bytes are not {width} x {height} pixels", rgb.len())));
        }
        Ok(Self { width, height, rgb })
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width as u32
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height as u32
    }

    /// The pixels as red, green and blue bytes, top row first.
    pub fn rgb(&self) -> &[u8] {
        &self.rgb
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect { x: 0..self.width, y: 0..self.height }
    }

    pub(crate) fn row(&self, y: usize) -> &[[u8; 3]] {
        &self.rgb.as_chunks().0[y * self.width..][..self.width]
    }

    /// The pixel that lies `along` the direction, and `across` it.
    pub(crate) fn at(&self, direction: Direction, along: usize, across: usize) -> [u8; 3] {
        match direction {
            Direction::X => self.row(across)[along],
            Direction::Y => self.row(along)[across],
        }
    }

    pub(crate) fn at_mut(&mut self, direction: Direction, along: usize, across: usize) -> &mut [u8; 3] {
        let (x, y) = if direction == Direction::X { (along, across) } else { (across, along) };
        &mut self.rgb.as_chunks_mut().0[y * self.width + x]
    }

    /// The pixels of `within` at one position along the direction.
    pub(crate) fn slice(&self, direction: Direction, along: usize, within: &Rect) -> Vec<[u8; 3]> {
        within[direction.other()].clone().map(|across| self.at(direction, along, across)).collect()
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Picture({} x {})", self.width, self.height)
    }
}

fn check_size(width: u32, height: u32) -> Result<(), Error> {
    if u64::from(width) * u64::from(height) > MAX_PIXELS { Err(Error::TooLarge { width, height }) } else { Ok(()) }
}

/// The JPEG decoder paints what is missing grey, which would read as cells.
fn jpeg_is_cut_short(bytes: &[u8]) -> bool {
    let last = |marker: u8| bytes.windows(2).rposition(|pair| pair == [0xff, marker]);
    let (start_of_scan, end_of_image) = (0xda, 0xd9);
    last(end_of_image) < last(start_of_scan)
}

fn on_white(image: DynamicImage) -> Vec<u8> {
    if !image.color().has_alpha() {
        return image.into_rgb8().into_raw();
    }
    let blend = |level: u8, alpha: u8| 255 - ((u16::from(255 - level) * u16::from(alpha) + 127) / 255) as u8;
    let rgba = image.into_rgba8().into_raw();
    let pixels: Vec<[u8; 3]> = rgba
        .as_chunks()
        .0
        .iter()
        .map(|&[r, g, b, alpha]| [blend(r, alpha), blend(g, alpha), blend(b, alpha)])
        .collect();
    pixels.into_flattened()
}
