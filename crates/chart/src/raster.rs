//! A canvas as pixels.

use std::iter::repeat_n;
use std::sync::Arc;

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg;

use crate::canvas::Part;
use crate::{Canvas, Error, Rect};

pub(crate) const MAX_PIXELS: u64 = 250_000_000;
/// The longest side to which a picture in an SVG is enlarged.
const MAX_ENLARGED: usize = 1000;

/// At least one whole row of RGB pixels.
#[derive(Debug, Clone)]
pub(crate) struct Picture {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub(crate) fn new(width: usize, pixels: impl IntoIterator<Item = [u8; 3]>) -> Option<Self> {
        let mut pixels: Vec<_> = pixels.into_iter().collect();
        pixels.truncate(pixels.len().checked_div(width)? * width);
        (!pixels.is_empty()).then_some(Self { width, pixels })
    }

    fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// Repeats each pixel as often as fits in `area`, so that cells stay sharp in a viewer that smooths pictures.
    pub(crate) fn enlarged(&self, area: Rect) -> Self {
        let times = |length: f64, count: usize| ((length as usize).min(MAX_ENLARGED) / count).max(1);
        let (across, down) = (times(area.width, self.width), times(area.height, self.height()));
        let rows = self.pixels.chunks(self.width).flat_map(|row| repeat_n(row, down));
        Self { width: self.width * across, pixels: rows.flatten().flat_map(|&pixel| repeat_n(pixel, across)).collect() }
    }

    pub(crate) fn to_png(&self) -> Result<Vec<u8>, Error> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header().map_err(failure)?;
        writer.write_image_data(self.pixels.as_flattened()).and_then(|()| writer.finish()).map_err(failure)?;
        Ok(file)
    }

    /// Copies the nearest pixel to each of the page's pixels whose centre lies in `area`.
    fn paste(&self, page: &mut Pixmap, area: Rect, scale: f64) {
        let columns = sources(area.x * scale, area.width * scale, self.width, page.width());
        let rows = sources(area.y * scale, area.height * scale, self.height(), page.height());
        let page_width = page.width() as usize;
        let (page, _) = page.data_mut().as_chunks_mut::<4>();
        for (y, row) in rows {
            for &(x, column) in &columns {
                page[y * page_width + x][..3].copy_from_slice(&self.pixels[row * self.width + column]);
            }
        }
    }
}

/// Along one axis: each pixel of the page that a picture covers, with the picture's pixel there.
fn sources(start: f64, length: f64, count: usize, page: u32) -> Vec<(usize, usize)> {
    let source = |pixel: usize| {
        let share = (pixel as f64 + 0.5 - start) / length;
        (0.0..1.0).contains(&share).then(|| (pixel, ((share * count as f64) as usize).min(count - 1)))
    };
    (0..page as usize).filter_map(source).collect()
}

pub(crate) fn render(canvas: &Canvas, scale: f64) -> Result<Picture, Error> {
    let [width, height] = [canvas.width, canvas.height].map(|side| (f64::from(side) * scale).round() as u32);
    let bad_size = Error::Size { width, height };
    let fits = u64::from(width) * u64::from(height) <= MAX_PIXELS;
    let mut page = fits.then(|| Pixmap::new(width, height)).flatten().ok_or(bad_size.clone())?;
    page.fill(Color::WHITE);
    let options = with_font();
    for part in &canvas.parts {
        match part {
            Part::Picture(area, picture) => picture.paste(&mut page, *area, scale),
            Part::Svg(elements) => {
                let tree = usvg::Tree::from_str(&canvas.document(elements), &options).map_err(failure)?;
                resvg::render(&tree, Transform::from_scale(scale as f32, scale as f32), &mut page.as_mut());
            }
        }
    }
    let (pixels, _) = page.data().as_chunks::<4>();
    Picture::new(width as usize, pixels.iter().map(|&[red, green, blue, _]| [red, green, blue])).ok_or(bad_size)
}

fn with_font() -> usvg::Options<'static> {
    let mut options = usvg::Options::default();
    options.fontdb_mut().load_font_source(usvg::fontdb::Source::Binary(Arc::new(dejavu::sans::regular())));
    options
}

fn failure(cause: impl ToString) -> Error {
    Error::Render(cause.to_string())
}
