//! Lifts frames and other straight lines off thin cells. An ordinary frame hides a whole row of a tall heatmap.

use hayro::hayro_interpret::font::GlyphRun;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageData, ImageDrawProps, LumaData, Paint, SoftMask,
};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, BezPath, PathSeg, Point, Rect, Shape, Size};

use crate::draw::{COVERAGE, Drawing};
use crate::marks::{Grid, tiles};

/// Cells of fewer points than this may be lost under a line.
const THIN: f64 = 2.0;
/// Shorter lines are ticks and symbols. In points.
const SHORTEST_LINE: f64 = 10.0;

#[derive(Clone, Copy, PartialEq)]
enum Cover {
    None,
    Line,
    Lifted,
}

/// The page is played twice: to find the lines, and then to paint the cells again where they lie.
struct Uncovering<'d> {
    drawing: &'d mut Drawing,
    /// Pixels to a point.
    scale: f64,
    grids: Vec<Grid>,
    /// In points.
    lines: Vec<Rect>,
    cover: Vec<Cover>,
    is_painting: bool,
    /// In points. A group that is not opaque has an empty one, since its cells are not in their own colours.
    clips: Vec<Rect>,
}

pub(crate) fn thin_cells(page: &Page, mut grids: Vec<Grid>, scale: f64, drawing: &mut Drawing) {
    grids.retain(|grid| grid.pitch < THIN);
    if grids.is_empty() {
        return;
    }
    let (cover, clips) = (vec![Cover::None; drawing.rgb.len() / 3], vec![crate::size_of(page).to_rect()]);
    let mut device = Uncovering { drawing, scale, grids, lines: Vec::new(), cover, is_painting: false, clips };
    crate::play(page, &mut device);
    device.is_painting = true;
    crate::play(page, &mut device);
    std::mem::take(&mut device.lines).into_iter().for_each(|line| device.trim(line));
}

impl Uncovering<'_> {
    fn clip(&self) -> Rect {
        self.clips.last().copied().unwrap_or_default()
    }

    fn holds_thin_cells(&self, area: Rect, pitch: f64) -> bool {
        self.grids.iter().any(|grid| grid.area.contains_rect(area) && (0.8..1.25).contains(&(pitch / grid.pitch)))
    }

    /// The pixels that reach more than `margin` of a pixel into an area, with their centres in points.
    fn pixels(&self, area: Rect, margin: f64) -> impl Iterator<Item = (usize, Point)> + use<> {
        let (scale, width, height) = (self.scale, self.drawing.width as usize, self.drawing.height as usize);
        let span = move |from: f64, to: f64, most: usize| {
            (from * scale + margin) as usize..((to * scale - margin).ceil() as usize).min(most)
        };
        let rows = if area.is_zero_area() { 0..0 } else { span(area.y0, area.y1, height) };
        let centre = move |at: usize| (at as f64 + 0.5) / scale;
        rows.flat_map(move |y| {
            span(area.x0, area.x1, width).map(move |x| (y * width + x, (centre(x), centre(y)).into()))
        })
    }

    fn find_lines(&mut self, path: &BezPath, place: Affine, width: f64) {
        let reach = (0.5 * width * place.determinant().abs().sqrt()).max(1.0 / self.scale);
        for side in path.segments().filter(|side| matches!(side, PathSeg::Line(_))) {
            let line = (place * side).bounding_box();
            if line.size().min_side() < 0.01 && line.size().max_side() >= SHORTEST_LINE {
                let line = line.inflate(reach, reach);
                self.pixels(line, 0.0).for_each(|(at, _)| self.cover[at] = Cover::Line);
                self.lines.push(line);
            }
        }
    }

    fn paint(&mut self, area: Rect, margin: f64, colour_at: impl Fn(Point) -> Option<[u8; 3]>) {
        for (at, centre) in self.pixels(area.intersect(self.clip()), margin) {
            if self.cover[at] != Cover::None
                && let Some(colour) = colour_at(centre)
            {
                (self.drawing.rgb.as_chunks_mut().0[at], self.cover[at]) = (colour, Cover::Lifted);
            }
        }
    }

    /// Leaves one pixel of a frame's outer half, which is as thick as a row and could be taken for one.
    fn trim(&mut self, line: Rect) {
        let (is_level, pixel) = (line.width() > line.height(), 1.0 / self.scale);
        let with_sides = if is_level { line.inflate(0.0, pixel) } else { line.inflate(pixel, 0.0) };
        let width = self.drawing.width as usize;
        let along = |at: &usize| if is_level { at % width } else { at / width };
        let mut pixels: Vec<usize> = self.pixels(with_sides, 0.0).map(|(at, _)| at).collect();
        pixels.sort_by_key(along);
        for section in pixels.chunk_by_mut(|a, b| along(a) == along(b)) {
            self.trim_section(section);
            section.reverse();
            self.trim_section(section);
        }
    }

    /// The pixels cross a line, from one beside it to one on its other side, whose colour the trimmed ones take.
    fn trim_section(&mut self, section: &[usize]) {
        let [_, across @ .., outside] = section else { return };
        if let Some(last_cell) = across.iter().rposition(|&at| self.cover[at] == Cover::Lifted) {
            let rgb = self.drawing.rgb.as_chunks_mut::<3>().0;
            across.iter().skip(last_cell + 2).for_each(|&at| rgb[at] = rgb[*outside]);
        }
    }
}

/// The colour at a place given in shares of a raster's width and height, if it is opaque there.
fn sample(image: &ImageData, alpha: Option<&LumaData>, share: Point) -> Option<[u8; 3]> {
    let index = |width: u32, height: u32| {
        let nearest = |share: f64, size: u32| ((share * f64::from(size)) as u32).min(size.saturating_sub(1)) as usize;
        nearest(share.y, height) * width as usize + nearest(share.x, width)
    };
    let is_opaque = alpha.is_none_or(|alpha| alpha.data.get(index(alpha.width, alpha.height)) == Some(&u8::MAX));
    let colour = match image {
        ImageData::Rgb(rgb) => *rgb.data.as_chunks().0.get(index(rgb.width, rgb.height))?,
        ImageData::Luma(grey) => [*grey.data.get(index(grey.width, grey.height))?; 3],
    };
    (is_opaque && Rect::new(0.0, 0.0, 1.0, 1.0).contains(share)).then_some(colour)
}

fn is_plain(mask: Option<&SoftMask>, blend: BlendMode) -> bool {
    mask.is_none() && blend == BlendMode::Normal
}

impl<'a> Device<'a> for Uncovering<'_> {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        match (mode, &props.paint) {
            (DrawMode::Stroke(pen) | DrawMode::FillAndStroke(_, pen), _) if !self.is_painting => {
                self.find_lines(path, props.transform, pen.line_width.into());
            }
            (DrawMode::Fill(_) | DrawMode::FillAndStroke(..), Paint::Color(colour))
                if self.is_painting && is_plain(props.soft_mask.as_ref(), props.blend_mode) =>
            {
                let [red, green, blue, u8::MAX] = colour.to_rgba().to_rgba8() else { return };
                for cell in tiles(path, props.transform) {
                    if self.holds_thin_cells(cell, cell.size().min_side()) {
                        self.paint(cell, f64::from(COVERAGE) / 255.0, |_| Some([red, green, blue]));
                    }
                }
            }
            _ => {}
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let Image::Raster(raster) = image else { return };
        let size = Size::new(raster.width().into(), raster.height().into());
        let (area, [a, b, c, d, ..]) =
            (props.transform.transform_rect_bbox(size.to_rect()), props.transform.as_coeffs());
        let is_thin = self.holds_thin_cells(area, a.hypot(b).min(c.hypot(d)));
        if self.is_painting && is_thin && is_plain(props.soft_mask.as_ref(), props.blend_mode) {
            let to_shares = (props.transform * Affine::scale_non_uniform(size.width, size.height)).inverse();
            let paint =
                |image, alpha: Option<_>| self.paint(area, 0.5, |at| sample(&image, alpha.as_ref(), to_shares * at));
            raster.with_rgba(paint, None);
        }
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.clips.push(self.clip().intersect(clip.path.bounding_box()));
    }

    fn push_transparency_group(&mut self, opacity: f32, mask: Option<SoftMask<'a>>, blend: BlendMode) {
        self.clips.push(if opacity >= 1.0 && is_plain(mask.as_ref(), blend) { self.clip() } else { Rect::ZERO });
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn pop_transparency_group(&mut self) {
        self.clips.pop();
    }

    fn draw_glyph_run(&mut self, _: &GlyphRun<'_, 'a>, _: DrawProps<'a>, _: &DrawMode) {}
}
