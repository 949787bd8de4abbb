//! Pictures that look enough like figures to reach the code for bars, labels and panels.

use std::sync::LazyLock;

use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};

use crate::dice::Dice;

const MAX_STROKES: usize = 12;
static FIGURE: LazyLock<RgbImage> =
    LazyLock::new(|| image::load_from_memory(include_bytes!("../../../examples/figure.png")).unwrap().into_rgb8());
/// The figure's bar with its labels, its grid, and its labels `200` and `50`: left, top, width, height.
const PARTS: [[u32; 4]; 4] = [[440, 15, 60, 240], [58, 24, 374, 220], [467, 18, 30, 16], [467, 180, 22, 16]];

pub fn draw(dice: &mut Dice) -> RgbImage {
    let mut image = page(dice);
    for _ in 0..MAX_STROKES {
        if !dice.0.is_empty() {
            stroke(dice, &mut image);
        }
    }
    image
}

fn page(dice: &mut Dice) -> RgbImage {
    match dice.below(6) {
        0 => {
            // The grid's last columns, the bar and its labels.
            let left = 250 + dice.below(200);
            part([left, 14, 500 - left, 240])
        }
        1 => shrunk(&FIGURE, 1 + dice.below(300), 1 + dice.below(200)),
        2 => RgbImage::from_pixel(1 + dice.below(40), 1 + dice.below(40), Rgb(dice.colour())),
        _ => RgbImage::from_pixel(1 + dice.below(256), 1 + dice.below(200), Rgb([255; 3])),
    }
}

fn stroke(dice: &mut Dice, image: &mut RgbImage) {
    let area @ [left, top, width, height] = dice.area(image.width(), image.height());
    let mut paste = |piece: RgbImage| imageops::replace(image, &piece, left.into(), top.into());
    match dice.below(14) {
        0 | 1 => paste(grid(dice, width, height)),
        2 | 3 => paste(bar(dice, height)),
        4 => paste(imageops::rotate90(&bar(dice, width))),
        5 => paste(RgbImage::from_pixel(width, height, Rgb(dice.colour()))),
        6 => paste(part(dice.pick(&PARTS))),
        7 => paste(shrunk(&part(dice.pick(&PARTS)), width, height)),
        8 => paste(blot(dice)),
        9 => paste(RgbImage::from_pixel(dice.pick(&[1, 4, width]), dice.pick(&[1, 2, height]), Rgb(dice.colour()))),
        10 => *image = cut(image, area),
        11 => *image = imageops::rotate270(image),
        12 => *image = shrunk(image, width, height),
        _ => add_noise(dice, image),
    }
}

fn cut(image: &RgbImage, [left, top, width, height]: [u32; 4]) -> RgbImage {
    imageops::crop_imm(image, left, top, width, height).to_image()
}

fn part(area: [u32; 4]) -> RgbImage {
    cut(&FIGURE, area)
}

fn shrunk(image: &RgbImage, width: u32, height: u32) -> RgbImage {
    imageops::resize(image, width, height, FilterType::Triangle)
}

/// The figure's own colours, grey, or a blend of two, at a level from 0 to 255.
fn ramp(dice: &mut Dice) -> impl Fn(u32) -> Rgb<u8> + use<> {
    let ends = dice.pick(&[None, None, None, Some([[0; 3], [255; 3]]), Some([[229; 3], [222, 120, 72]])]);
    move |level| match ends {
        None => *FIGURE.get_pixel(453, 240 - level * 212 / 255),
        Some([from, to]) => Rgb([0, 1, 2].map(|band| ((from[band] * (255 - level) + to[band] * level) / 255) as u8)),
    }
}

fn scatter(seed: u32, x: u32, y: u32) -> u32 {
    let mixed = (seed + 257 * x + 65_537 * y).wrapping_mul(0x9e37_79b1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 24
}

fn grid(dice: &mut Dice, width: u32, height: u32) -> RgbImage {
    let (ramp, cols, rows, seed) = (ramp(dice), 1 + dice.below(16), 1 + dice.below(16), dice.below(256));
    let (gutter, line, step) = (dice.pick(&[0, 0, 1, 3]), Rgb(dice.colour()), dice.pick(&[1, 17, 51, 255]));
    RgbImage::from_fn(width, height, |x, y| {
        let is_line = x * cols % width < gutter * cols || y * rows % height < gutter * rows;
        if is_line { line } else { ramp(scatter(seed, x * cols / width, y * rows / height) / step * step) }
    })
}

/// An upright bar, with marks and labels on its right.
fn bar(dice: &mut Dice, length: u32) -> RgbImage {
    let (ramp, width, step) = (ramp(dice), 1 + dice.below(16), dice.pick(&[1, 1, 32, 64]));
    let (spacing, mark) = (2 + dice.below(60), dice.below(6));
    let mut bar = RgbImage::from_fn(width + dice.pick(&[32, 6, 0]), length, |x, y| match x.checked_sub(width) {
        None => ramp((255 - y * 255 / length) / step * step),
        Some(beyond) => Rgb([if beyond < mark && y % spacing == 0 { 0 } else { 255 }; 3]),
    });
    for y in (0..length).step_by(spacing as usize).take(dice.below(6) as usize) {
        imageops::replace(&mut bar, &blot(dice), (width + mark + 1).into(), i64::from(y) - 5);
    }
    bar
}

/// One of the figure's labels, or ink of about that size.
fn blot(dice: &mut Dice) -> RgbImage {
    let (kind, seed) = (dice.below(8), dice.below(256));
    let ink = |x, y| Rgb([if scatter(seed, x / 2, y / 2) < 100 { 0 } else { 255 }; 3]);
    if kind < 5 { part([467, 20 + 54 * kind, 28, 13]) } else { RgbImage::from_fn(1 + seed % 24, 1 + seed / 16, ink) }
}

fn add_noise(dice: &mut Dice, image: &mut RgbImage) {
    let (seed, strength) = (dice.below(256), dice.pick(&[2, 6, 20, 256]));
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        pixel.0 =
            [0, 1, 2].map(|band| pixel[band].saturating_sub((scatter(seed + band as u32, x, y) % strength) as u8));
    }
}
