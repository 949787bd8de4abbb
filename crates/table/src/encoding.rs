//! Bytes to text, in whatever encoding they were saved.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::Error;

const SAMPLE_BYTES: usize = 1 << 16;

const SIGNATURES: [(&[u8], &str); 5] = [
    (b"\xd0\xcf\x11\xe0", "an old (.xls) or password-protected Office file"),
    (b"\x1f\x8b", "a gzip archive"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"%PDF-", "a PDF"),
];

/// The text of a file, in whatever encoding it was saved.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    if let Some((_, kind)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Err(Error::NotText(kind));
    }
    // A byte order mark overrules the guess.
    let (text, ..) = unmarked_utf16(bytes).unwrap_or_else(|| single_bytes(bytes)).decode(bytes);
    if is_binary(text.trim_end_matches(['\0', '\u{1a}'])) { Err(Error::NotText("binary data")) } else { Ok(text) }
}

/// A tenth of random bytes are control characters, while text has a stray one at most.
fn is_binary(text: &str) -> bool {
    20 * text.bytes().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count() > text.len()
}

/// In UTF-16, every other byte of digits and separators is zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (pairs, _) = bytes[..bytes.len().min(SAMPLE_BYTES)].as_chunks::<2>();
    let mostly_zero = |side: usize| 2 * pairs.iter().filter(|pair| pair[side] == 0).count() > pairs.len();
    [(1, UTF_16LE), (0, UTF_16BE)].into_iter().find(|&(side, _)| mostly_zero(side)).map(|(_, encoding)| encoding)
}

fn single_bytes(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let from_first_accent = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(64)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&from_first_accent[..from_first_accent.len().min(SAMPLE_BYTES)], false);
    detector.guess(None, Utf8Detection::Allow)
}
