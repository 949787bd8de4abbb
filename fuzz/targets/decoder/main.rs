//! Small pictures with hints, both made from the input, through `decode_panels`.
//!
//! With `SHOW=case.png` set, the picture is saved there and the hints are printed.
#![no_main]

mod dice;
mod drawing;

use riddler_heatmap::{Hints, Picture, Reading, decode_panels};

use crate::dice::Dice;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (for_hints, for_picture) = bytes.split_at(bytes.len().min(32));
    let image = drawing::draw(&mut Dice(for_picture));
    let hints = hints(&mut Dice(for_hints), image.width(), image.height());
    if let Ok(path) = std::env::var("SHOW") {
        image.save(path).unwrap();
        println!("{:?} {hints:?}", image.dimensions());
    }
    let picture = Picture::from_rgb(image.width(), image.height(), image.into_raw()).unwrap();
    for panel in decode_panels(&picture, &hints).unwrap_or_default() {
        assert!(panel.grid_box.iter().all(|edge| edge.is_finite()));
        panel.reading.iter().for_each(check);
    }
});

fn hints(dice: &mut Dice, width: u32, height: u32) -> Hints {
    (0..dice.below(5)).fold(Hints::default(), |hints, _| match dice.below(12) {
        0 | 1 => hints.with_range(dice.number(), dice.number()),
        2 => hints.with_ticks(&Vec::from_iter((0..2 + dice.below(4)).map(|_| dice.number()))),
        3 => hints.with_rows(dice.count()),
        4 => hints.with_cols(dice.count()),
        5 => hints.with_box(dice.edges(width, height)),
        6 => hints.with_bar(dice.edges(width, height)),
        7 => hints.with_colormap(dice.pick(&["YlGnBu", "gray", "jet", "twilight", "red,blue"]).parse().unwrap()),
        8 => hints.with_log(true),
        9 => hints.with_integer(true),
        10 => hints.with_row_sum(dice.number()),
        _ => (0..=dice.below(4)).fold(hints, |hints, col| hints.with_known(dice.count(), col as usize, dice.number())),
    })
}

fn check(reading: &Reading) {
    assert_eq!(reading.cells.len(), reading.rows * reading.cols);
    assert_eq!((reading.row_edges.len(), reading.col_edges.len()), (reading.rows, reading.cols));
    for edges in reading.row_edges.iter().chain(&reading.col_edges) {
        assert!(is_in_order(edges), "edges {edges:?}");
    }
    for cell in &reading.cells {
        assert!(is_in_order(&Vec::from_iter([cell.low, cell.value, cell.high].into_iter().flatten())), "{cell:?}");
        // Only rounding to a whole number may give 0 on a logarithmic scale.
        let is_positive = cell.low.is_none_or(|low| low > 0.0) || cell.value == Some(0.0);
        assert!(!reading.calibration.log || is_positive, "{cell:?}");
    }
    for sample in reading.calibration.fit.iter().chain(&reading.calibration.evidence) {
        assert!([sample.position, sample.value, sample.fitted].iter().all(|number| number.is_finite()), "{sample:?}");
    }
    for tick in reading.bar.iter().flat_map(|bar| &bar.ticks) {
        assert!(tick.at.is_finite() && tick.value.is_finite(), "{tick:?}");
    }
    assert!(reading.calibration.clip.is_none_or(f64::is_finite));
}

fn is_in_order(numbers: &[f64]) -> bool {
    numbers.iter().all(|number| number.is_finite()) && numbers.is_sorted()
}
