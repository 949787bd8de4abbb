//! The round robin beside a plain parallel loop over byte columns.

use divan::Bencher;
use divan::counter::ItemsCount;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use riddler_blotto::{Field, Rules, Style, random, tournament};

const ENTRIES: usize = 200_000;

fn main() {
    divan::main();
}

fn large_field() -> Field {
    random(&Rules::default(), ENTRIES, Style::Uniform, 1).unwrap()
}

#[divan::bench(sample_count = 1, counter = ItemsCount::new(ENTRIES * ENTRIES))]
fn round_robin(bencher: Bencher) {
    let field = large_field();
    bencher.bench(|| tournament(&field));
}

/// The peer plays only one row in ten, which is enough for a rate.
#[divan::bench(sample_count = 1, counter = ItemsCount::new(ENTRIES / 10 * ENTRIES))]
fn round_robin_by_comparing_columns(bencher: Bencher) {
    let field = large_field();
    let column = |castle: usize| field.plans().map(|plan| plan[castle].to_f64() as i8).collect::<Vec<_>>();
    let columns: [Vec<i8>; 10] = std::array::from_fn(column);
    let play = |row| dispatch!(Level::new(), _ => net_wins(&columns, row));
    bencher.bench(|| (0..ENTRIES / 10).into_par_iter().map(play).collect::<Vec<_>>());
}

#[inline(always)]
fn net_wins(columns: &[Vec<i8>; 10], row: usize) -> i32 {
    let mut net = 0;
    for start in (0..ENTRIES).step_by(4000) {
        let mut leads = [0_i8; 4000];
        for (value, column) in (1..).zip(columns) {
            let sent = column[row];
            for (lead, &enemy) in leads.iter_mut().zip(&column[start..]) {
                *lead += if sent > enemy { value } else { 0 } - if sent < enemy { value } else { 0 };
            }
        }
        net += i32::from(leads.iter().map(|&lead| i16::from(lead.signum())).sum::<i16>());
    }
    net
}
