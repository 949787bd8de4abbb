use std::io::Cursor;

use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, tiff::TiffEncoder, webp::WebPEncoder};
use image::{ColorType, DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use moxcms::ColorProfile;

use super::*;

/// Three by two squares of 16 pixels, as in `tools/make_picture_files.py`.
const COLOURS: [[u8; 3]; 6] = [[200, 30, 40], [20, 160, 70], [30, 60, 190], [240, 220, 90], [10; 3], [250; 3]];

fn squares() -> DynamicImage {
    RgbImage::from_fn(48, 32, |x, y| Rgb(COLOURS[(y / 16 * 3 + x / 16) as usize])).into()
}

fn saved(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn fixtures() -> Vec<(String, Vec<u8>)> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/files")).unwrap().map(Result::unwrap);
    files.map(|file| (file.file_name().into_string().unwrap(), std::fs::read(file.path()).unwrap())).collect()
}

fn fixture(name: &str) -> Vec<u8> {
    fixtures().into_iter().find(|file| file.0 == name).unwrap().1
}

#[test]
fn every_kind_of_file_shows_the_same_picture() {
    assert_eq!(fixtures().len(), 14);
    for (name, bytes) in fixtures() {
        let picture = Picture::open(&bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!((picture.width(), picture.height(), Picture::count_pixels(&bytes)), (48, 32, Ok(1536)), "{name}");
        let tolerance = if name.ends_with("jpg") || name.ends_with("webp") { 4 } else { 0 };
        for (square, colour) in COLOURS.iter().enumerate() {
            let read = picture.row(square / 3 * 16 + 8)[square % 3 * 16 + 8];
            assert!((0..3).all(|at| read[at].abs_diff(colour[at]) <= tolerance), "{name}: {read:?} for {colour:?}");
        }
    }
}

#[test]
fn depth_and_an_opaque_alpha_change_nothing() {
    let (image, grey) = (squares(), DynamicImage::from(squares().into_luma8()));
    let deep: [DynamicImage; 3] = [image.to_rgba8().into(), image.to_rgb16().into(), image.to_rgba16().into()];
    for format in [ImageFormat::Png, ImageFormat::Tiff] {
        deep.iter().for_each(|deep| assert_eq!(Picture::open(&saved(deep, format)).unwrap().rgb(), image.as_bytes()));
        assert_eq!(Picture::open(&saved(&grey.to_luma16().into(), format)).unwrap().rgb(), grey.to_rgb8().into_raw());
    }
    assert_eq!(
        Picture::open(&saved(&grey.to_luma_alpha16().into(), ImageFormat::Png)).unwrap().rgb(),
        grey.to_rgb8().into_raw()
    );
}

#[test]
fn a_file_cut_short_is_refused_or_whole() {
    for (name, bytes) in fixtures() {
        let whole = Picture::open(&bytes).unwrap();
        for length in (0..bytes.len()).step_by(13) {
            assert!(Picture::open(&bytes[..length]).ok().is_none_or(|cut| cut.rgb == whole.rgb), "{name}: {length}");
        }
    }
}

#[test]
fn what_follows_a_jpeg_is_ignored() {
    let file = fixture("progressive.jpg");
    assert_eq!(Picture::open(&[&file[..], b"video\xff\xda"].concat()).unwrap(), Picture::open(&file).unwrap());
}

#[test]
fn a_huge_claim_is_refused_in_every_format() {
    let patched = |format, mark: &[u8], offset: usize, claim: &[u8]| {
        let mut file = saved(&squares(), format);
        let at = file.windows(mark.len()).position(|window| window == mark).unwrap() + offset;
        file[at..at + claim.len()].copy_from_slice(claim);
        file
    };
    let files = [
        patched(ImageFormat::Png, b"IHDR", 4, &[0x7f; 8]),
        patched(ImageFormat::Jpeg, b"\xff\xc0", 5, &[0x7f; 4]),
        patched(ImageFormat::Bmp, b"BM", 18, &[0x7f; 8]),
        patched(ImageFormat::Gif, b"GIF", 6, &[0x7f; 4]),
        patched(ImageFormat::Gif, b",\0\0\0\0", 5, &[0x28; 4]),
        patched(ImageFormat::WebP, b"VP8L", 9, &[0xf0, 0xff, 0xf0, 0x0f]),
        patched(ImageFormat::WebP, b"VP8L", 0, b"VP8X\x0a\0\0\0\0\0\0\0\xff\xff\xff\xff\xff\xff"),
        patched(ImageFormat::Tiff, b"\0\x01\x04\0\x01\0\0\0", 8, &[0, 0, 0, 1]),
    ];
    for (index, file) in files.iter().enumerate() {
        assert!(matches!(Picture::open(file), Err(Error::TooLarge { .. })), "{index}: {:?}", Picture::open(file));
    }
}

#[test]
#[ignore = "takes a gigabyte of memory"]
fn fifty_megapixels_of_the_deepest_kind_open() {
    for format in [ImageFormat::Png, ImageFormat::Tiff] {
        let file = saved(&DynamicImage::new(10_000, 5_000, ColorType::Rgba16), format);
        assert_eq!(Picture::open(&file).unwrap().row(4_999)[9_999], [255; 3]);
    }
}

#[test]
fn the_page_is_dark_only_under_white_labels() {
    let page = |labels: [u8; 4]| {
        let image = RgbaImage::from_fn(200, 200, |x, y| match (x, y) {
            (50..150, 50..150) => Rgba([250, 250, 250, 255]),
            (160.., _) if x % 4 == 0 => Rgba([255; 4]),
            (10..40, 90..100) if (x + y) % 5 == 0 => Rgba(labels),
            _ => Rgba([255, 255, 255, 0]),
        });
        Picture::open(&saved(&image.into(), ImageFormat::Png)).unwrap().row(0)[0]
    };
    assert_eq!([[255; 4], [0, 0, 0, 255], [0; 4]].map(page), [[17; 3], [255; 3], [255; 3]]);
}

fn tag(mut encoder: impl ImageEncoder, profile: &[u8]) {
    encoder.set_icc_profile(profile.to_vec()).unwrap();
    squares().write_with_encoder(encoder).unwrap();
}

fn tagged_png(profile: &[u8]) -> Picture {
    let mut file = Vec::new();
    tag(PngEncoder::new(&mut file), profile);
    Picture::open(&file).unwrap()
}

#[test]
fn a_profile_moves_named_colours_and_leaves_the_pixels() {
    let p3 = ColorProfile::new_display_p3().encode().unwrap();
    let mut files = [const { Vec::new() }; 4];
    tag(PngEncoder::new(&mut files[0]), &p3);
    tag(JpegEncoder::new(&mut files[1]), &p3);
    tag(WebPEncoder::new_lossless(&mut files[2]), &p3);
    tag(TiffEncoder::new(Cursor::new(&mut files[3])), &p3);
    for (index, file) in files.iter().enumerate() {
        let red = Picture::open(file).unwrap().in_own_space(&[[255, 0, 0]]);
        assert_eq!(red, Some(vec![[234, 51, 35]]), "{index}");
    }
    assert_eq!(tagged_png(&p3).rgb(), squares().as_bytes());
    assert_eq!(tagged_png(&ColorProfile::new_srgb().encode().unwrap()).in_own_space(&COLOURS).unwrap(), COLOURS);
    assert_eq!(tagged_png(b"not a profile").in_own_space(&COLOURS), None);
}

#[test]
fn gamma_moves_named_colours() {
    let own = |name| Picture::open(&fixture(name)).unwrap().in_own_space(&[[0, 128, 255]]);
    assert_eq!((own("linear.png"), own("palette.png")), (Some(vec![[0, 56, 255]]), None));
}
