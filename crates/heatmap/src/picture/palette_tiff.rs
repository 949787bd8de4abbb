//! TIFF files with a palette, as ImageJ saves them. The decoder refuses them, but reads their indices as greys.

use std::borrow::Cow;

use super::header::{big_endian, little_endian};

const INTERPRETATION_TAG: u32 = 262;
const PALETTE_TAG: u32 = 320;
const PALETTE: u32 = 3;
const BLACK_IS_ZERO: u8 = 1;
const COLOURS: usize = 256;

/// An 8-bit palette TIFF as a grey one, and the colour of each grey. Any other file stays as it is.
pub(super) fn as_grey(bytes: &[u8]) -> (Cow<'_, [u8]>, Option<Vec<[u8; 3]>>) {
    let Some((interpretation, palette)) = find_palette(bytes) else { return (bytes.into(), None) };
    let mut grey = bytes.to_vec();
    grey[interpretation] = BLACK_IS_ZERO;
    (grey.into(), Some(palette))
}

/// The place of the byte that says that there is a palette, and the palette.
fn find_palette(bytes: &[u8]) -> Option<(usize, Vec<[u8; 3]>)> {
    let is_big = bytes.starts_with(b"MM\0*");
    (is_big || bytes.starts_with(b"II*\0")).then_some(())?;
    let number = |at, length| if is_big { big_endian(bytes, at, length) } else { little_endian(bytes, at, length) };
    let directory = number(4, 4)? as usize;
    let entries = (0..number(directory, 2)? as usize).map(|entry| directory + 2 + 12 * entry);
    let entry = |tag| entries.clone().find(|&at| number(at, 2) == Some(tag));
    let (interpretation, palette) = (entry(INTERPRETATION_TAG)? + 8, entry(PALETTE_TAG)?);
    (number(interpretation, 2)? == PALETTE && number(palette + 4, 4)? as usize == 3 * COLOURS).then_some(())?;
    let start = number(palette + 8, 4)? as usize;
    let level = |index: usize| Some((number(start + 2 * index, 2)? >> 8) as u8);
    let colour = |index| Some([level(index)?, level(COLOURS + index)?, level(2 * COLOURS + index)?]);
    Some((interpretation + usize::from(is_big), (0..COLOURS).map(colour).collect::<Option<_>>()?))
}
