//! Finding the grid and its cells.

use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::figure::*;

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    })]

    #[test]
    fn a_contest_comes_back_exactly(
        (rows, seed, clip) in (100..250usize, any::<u64>(), 25..=35u8),
        pitch in 2.2..6.0,
        ramp in select(vec![ORANGE, NIGHT, BENT, FROM_WHITE]),
        filter in select(vec![FilterType::Nearest, FilterType::Triangle]),
        drawn_at in select(vec![1, 7, 12]),
        page in select(vec![[255; 3], [40; 3]]),
        frame: bool,
    ) {
        let plain = Figure::of(contest(rows, seed));
        let figure = Figure { ramp, top: clip.into(), page, cell: [23.4, pitch], filter, drawn_at, frame, ..plain };
        let reading = figure.read(&by_row_sum());
        figure.assert_read(&reading, 0.0);
        prop_assert_eq!(reading.calibration.clip, Some(clip.into()));
    }
}

#[test]
fn the_box_is_found_within_half_a_pixel() {
    let figure = Figure::of(contest(80, 1));
    let ([width, height], margin) = (figure.size().map(f64::from), f64::from(MARGIN));
    let found = figure.read(&by_row_sum()).grid_box();
    let drawn = [margin, margin, margin + width, margin + height];
    assert!(found.iter().zip(drawn).all(|(found, drawn)| (found - drawn).abs() < 0.5), "{found:?}");
}

#[test]
fn a_long_run_of_equal_rows_is_counted() {
    let mut table = contest(120, 2);
    table[40..75].fill(vec![10.0; 10]);
    table[115..].fill(vec![0.0; 10]);
    let figure = Figure { cell: [30.0, 2.85], filter: FilterType::Triangle, ..Figure::of(table) };
    figure.assert_read(&figure.read(&by_row_sum()), 0.0);
}

#[test]
fn a_whole_page_can_be_shrunk() {
    let figure = Figure { cell: [90.0, 8.0], ..Figure::of(contest(150, 3)) };
    let large = figure.image();
    for filter in [FilterType::Triangle, FilterType::CatmullRom, FilterType::Lanczos3] {
        let small = imageops::resize(&large, large.width() * 10 / 29, large.height() * 10 / 29, filter);
        figure.assert_read(&read(small, &by_row_sum()).unwrap(), 0.0);
    }
}

#[test]
fn the_cells_can_fill_the_picture() {
    let figure = Figure::of(contest(90, 4));
    let [width, height] = figure.size();
    let cells = imageops::crop_imm(&figure.image(), MARGIN, MARGIN, width, height).to_image();
    figure.assert_read(&read(cells, &by_row_sum()).unwrap(), 0.0);
}

#[test]
fn outer_rows_mostly_in_the_page_s_colour_are_kept() {
    let mut table = contest(100, 5);
    table[97] = vec![0.0; 10];
    table[98] = [vec![100.0], vec![0.0; 9]].concat();
    table[99] = [vec![0.0; 9], vec![100.0]].concat();
    let figure = Figure { ramp: FROM_WHITE, ..Figure::of(table) };
    let reading = figure.read(&by_row_sum());
    figure.assert_read(&reading, 0.0);
    assert!(warns_of(&reading, "--box"));
}

#[test]
fn a_row_wholly_in_the_page_s_colour_needs_a_box() {
    let mut table = contest(100, 6);
    table[99] = vec![0.0; 10];
    let figure = Figure { ramp: FROM_WHITE, ..Figure::of(table) };
    let ([width, height], margin) = (figure.size().map(f64::from), f64::from(MARGIN));
    let reading = figure.read(&by_row_sum().with_box([margin, margin, margin + width, margin + height]));
    figure.assert_read(&reading, 0.0);
    assert!(!warns_of(&reading, "--box"));
}

#[test]
fn a_wrong_shape_is_obeyed_but_never_silently() {
    let figure = Figure { cell: [20.0, 20.0], ..Figure::of(noise(6, 8, 7)) };
    let hints = riddler_heatmap::Hints::default().with_rows(5).with_cols(8);
    let reading = figure.read(&hints);
    assert_eq!(reading.rows, 5);
    assert!(warns_of(&reading, "differs from a 5 x 8 grid"));
}

#[test]
fn a_smudged_cell_is_reported() {
    let figure = Figure { cell: [20.0, 20.0], ..Figure::of(contest(30, 8)) };
    let mut image = figure.image();
    imageops::replace(&mut image, &RgbImage::from_pixel(16, 16, Rgb([0, 90, 200])), 72, 52);
    assert!(warns_of(
        &read(image, &by_row_sum().with_box([30.0, 30.0, 230.0, 630.0]).with_rows(30).with_cols(10)).unwrap(),
        "row 2 column 3"
    ));
}
