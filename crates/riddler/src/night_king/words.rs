//! Numbers as people and spreadsheets read them.

use std::fmt::{self, Display};

/// The sizes that read well without an exponent.
pub(super) const PLAIN: std::ops::Range<f64> = 1e-6..1e15;

/// A number with commas between its thousands, and a true minus sign.
pub fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let (start, end) = (usize::from(text.starts_with(['-', '+'])), text.find(['.', 'e']).unwrap_or(text.len()));
    (start + 1..end).rev().skip(2).step_by(3).for_each(|at| text.insert(at, ','));
    text.replace('-', "−")
}

/// A probability to four digits, and to more where it would otherwise round to 100%. A tiny one is no percentage,
/// but a power of ten.
pub fn percent(probability: f64) -> String {
    let nearest_end = probability.min(1.0 - probability);
    match probability {
        ..=0.0 => "0%".to_owned(),
        1.0.. => "100%".to_owned(),
        _ if probability < PLAIN.start => format!("{probability:.3e}"),
        _ => {
            let digits = if probability < 0.5 { 4.0 } else { 2.0 };
            let places = (digits - 3.0 - nearest_end.log10().floor()).max(2.0) as usize;
            format!("{}%", format!("{:.places$}", 100.0 * probability).trim_end_matches('0').trim_end_matches('.'))
        }
    }
}

/// A quadratic in d, such as `1.099d² − 0.491d + 0.756`, from its coefficients, square first.
pub fn formula(coefficients: [f64; 3], places: usize) -> String {
    let mut text = String::new();
    for (coefficient, power) in coefficients.into_iter().zip(["d²", "d", ""]).filter(|term| term.0 != 0.0) {
        let size = coefficient.abs();
        text += match (text.is_empty(), coefficient < 0.0) {
            (true, true) => "−",
            (true, false) => "",
            (false, true) => " − ",
            (false, false) => " + ",
        };
        text += &if (1e-3..1e6).contains(&size) { format!("{size:.places$}") } else { format!("{size:.places$e}") };
        text += power;
    }
    if text.is_empty() { "0".to_owned() } else { text }
}

/// A cell of a CSV table: all of a number's digits but not hundreds of zeros, or nothing.
pub(super) struct Cell(pub(super) Option<f64>);

impl Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(number) if number == 0.0 || PLAIN.contains(&number.abs()) => write!(out, "{number}"),
            Some(number) => write!(out, "{number:e}"),
            None => Ok(()),
        }
    }
}

/// An army's cell, which is empty where none is enough.
pub(super) fn army_cell(living: Option<u128>) -> [String; 1] {
    [living.map(|living| living.to_string()).unwrap_or_default()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!(["100", "-100", "+1234.5678", "1234567"].map(grouped), ["100", "−100", "+1,234.5678", "1,234,567"]);
        assert_eq!([0.5, 2.0 / 3.0, 0.015367, 0.9999987].map(percent), ["50%", "66.67%", "1.537%", "99.99987%"]);
        assert_eq!(formula([1.0991, -0.4912, 0.0], 3), "1.099d² − 0.491d");
    }
}
