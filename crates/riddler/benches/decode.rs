//! Times the reading of contest pictures beside merely opening them.
//!
//!     cargo bench --bench decode -- [PICTURE...]

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use riddler_heatmap::{Hints, Picture, decode};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/contest.png");

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    if paths.is_empty() {
        paths.push(EXAMPLE.into());
    }
    let hints = Hints::default().with_row_sum(100.0).with_integer(true);
    for path in paths {
        let bytes = std::fs::read(&path)?;
        decode(&Picture::open(&bytes)?, &hints)?;
        let open = milliseconds(|| Picture::open(&bytes));
        let read = milliseconds(|| decode(&Picture::open(&bytes)?, &hints));
        println!("{path}: open {open:.1} ms, open and read {read:.1} ms, ratio {:.1}", read / open);
    }
    Ok(())
}

/// The median of many runs.
fn milliseconds<T>(job: impl Fn() -> T) -> f64 {
    let once = |_| {
        let start = Instant::now();
        black_box(job());
        1000.0 * start.elapsed().as_secs_f64()
    };
    let mut times: Vec<f64> = (0..21).map(once).collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
