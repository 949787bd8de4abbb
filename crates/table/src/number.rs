//! Numbers as different countries write them.

use std::borrow::Cow;

/// Marks that only ever group thousands.
const SPACERS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// Longer cells are prose.
const MAX_BYTES: usize = 200;

/// A table's decimal mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    Point,
    Comma,
    /// No cell tells, so `1,000` is left unread.
    Unknown,
}

/// The mark shown by the first cell that can be read in one way only.
pub(crate) fn find_mark<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Mark> {
    cells.filter(|cell| cell.contains(['.', ','])).find_map(|cell| match (with_mark(cell, '.'), with_mark(cell, ',')) {
        (Some(_), None) => Some(Mark::Point),
        (None, Some(_)) => Some(Mark::Comma),
        _ => None,
    })
}

pub(crate) fn could_be(cell: &str) -> bool {
    read(cell, Mark::Point).is_some()
}

/// The cell's number, spelled as Rust parses it.
pub(crate) fn read(cell: &str, mark: Mark) -> Option<Cow<'_, str>> {
    if mark != Mark::Comma && is_plain(cell) || !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(cell.into());
    }
    let number = match (with_mark(cell, '.'), with_mark(cell, ','), mark) {
        (Some(point), Some(comma), Mark::Unknown) if point != comma => None,
        (point, comma, Mark::Comma) => comma.or(point),
        (point, comma, _) => point.or(comma),
    };
    number.map(Cow::Owned)
}

fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'+' | b'-' | b'e' | b'E'))
        && text.parse::<f64>().is_ok()
}

fn with_mark(cell: &str, decimal: char) -> Option<String> {
    if cell.len() > MAX_BYTES {
        return None;
    }
    let cell: String = cell.strip_prefix('\'').unwrap_or(cell).chars().map(narrowed).collect();
    let unsigned = cell.strip_prefix(['-', '−', '–']);
    let (sign, digits) = unsigned.map_or(("", cell.as_str()), |digits| ("-", digits));
    let (whole, fraction) = digits.split_once(decimal).map_or((digits, None), |(whole, rest)| (whole, Some(rest)));
    let mut number = sign.to_owned() + &ungrouped(whole)?;
    if let Some(fraction) = fraction {
        // "1," is a number with a separator stuck to it.
        number.extend([".", (!fraction.is_empty()).then_some(fraction)?]);
    }
    is_plain(&number).then_some(number)
}

/// The ASCII twin of a full-width character, as East Asian keyboards type digits.
fn narrowed(letter: char) -> char {
    if ('！'..='～').contains(&letter) { char::from((u32::from(letter) - 0xfee0) as u8) } else { letter }
}

fn ungrouped(whole: &str) -> Option<String> {
    let groups: Vec<&str> = whole.split(|mark| mark == '.' || mark == ',' || SPACERS.contains(&mark)).collect();
    let (first, rest) = groups.split_first()?;
    let leads = (1..=3).contains(&first.len()) && !first.starts_with('0');
    (rest.is_empty() || leads && rest.iter().all(|group| group.len() == 3)).then(|| groups.concat())
}
