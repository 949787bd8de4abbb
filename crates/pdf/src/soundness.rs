//! Finds damage. The renderer draws what it can of a damaged page, and half a heatmap would pass for a whole one.

use std::collections::{HashMap, HashSet};
use std::io::{self, Read};
use std::sync::{Mutex, PoisonError};

use flate2::bufread::{DeflateDecoder, ZlibDecoder};
use hayro::hayro_syntax::object::dict::keys::{CONTENTS, COUNT, FORM, PAGES, RESOURCES, SMASK, SUBTYPE, XOBJECT};
use hayro::hayro_syntax::object::{Array, Dict, Name, ObjectIdentifier, Stream};
use hayro::hayro_syntax::{Filter, Pdf, page::Page};
use memchr::memmem;

use crate::{Error, MAX_PAGES};

const MAX_STREAM_BYTES: u64 = 500_000_000;

/// Padding may follow the last end mark, but no object may.
pub(crate) fn check_end(bytes: &[u8]) -> Result<(), Error> {
    match memmem::rfind(bytes, b"%%EOF") {
        Some(end) if memmem::find(&bytes[end..], b" obj").is_none() => Ok(()),
        _ => Err(Error::Damaged("its end is missing")),
    }
}

/// A lost page would shift the numbers of those after it.
pub(crate) fn check_pages(file: &Pdf) -> Result<(), Error> {
    let catalogue = file.xref().get::<Dict>(file.xref().root_id());
    let stated = catalogue.and_then(|catalogue| catalogue.get::<Dict>(PAGES)?.get::<usize>(COUNT));
    match file.pages().len() {
        pages if pages > MAX_PAGES => Err(Error::TooManyPages(pages)),
        pages if pages < stated.unwrap_or(1).max(1) => Err(Error::Damaged("some of its pages are missing")),
        _ => Ok(()),
    }
}

/// The verdicts on a file's streams, which many pages may share.
#[derive(Default)]
pub(crate) struct Streams(Mutex<HashMap<ObjectIdentifier, Result<(), Error>>>);

impl Streams {
    /// Checks the page's instructions, and those of the figures that it can call on.
    pub fn check_page(&self, page: &Page) -> Result<(), Error> {
        let contents = match page.raw().get::<Array>(CONTENTS) {
            Some(parts) => {
                let mut streams = parts.iter::<Stream>();
                parts.raw_iter().map(|_| streams.next()).collect()
            }
            None if page.raw().get_ref(CONTENTS).is_some() => vec![page.raw().get::<Stream>(CONTENTS)],
            None => Vec::new(),
        };
        for part in contents {
            self.check(&part.ok_or(Error::Damaged("the page's contents are missing"))?)?;
        }
        self.check_forms(page.resources().x_objects.clone())
    }

    fn check_forms(&self, objects: Dict) -> Result<(), Error> {
        let (mut waiting, mut seen) = (vec![objects], HashSet::new());
        while let Some(objects) = waiting.pop() {
            let is_form = |stream: &Stream| stream.dict().get::<Name>(SUBTYPE).as_deref() == Some(FORM);
            let forms = objects.keys().filter_map(|name| objects.get::<Stream>(&*name)).filter(is_form);
            for form in forms.filter(|form| seen.insert(form.obj_id())) {
                self.check(&form)?;
                waiting.extend(form.dict().get::<Dict>(RESOURCES).and_then(|own| own.get::<Dict>(XOBJECT)));
            }
        }
        Ok(())
    }

    pub fn check_raster(&self, raster: &Stream) -> Result<(), Error> {
        // One that is written among the instructions has no number, and was checked with them.
        if raster.dict().obj_id().is_none() {
            return Ok(());
        }
        raster.dict().get::<Stream>(SMASK).iter().chain([raster]).try_for_each(|stream| self.check(stream))
    }

    fn check(&self, stream: &Stream) -> Result<(), Error> {
        let verdicts = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(verdict) = verdicts().get(&stream.obj_id()) {
            return verdict.clone();
        }
        let is_deflated = matches!(stream.filters().first(), Some(Filter::FlateDecode));
        let verdict = if is_deflated { check_deflated(&stream.raw_data()) } else { Ok(()) };
        verdicts().insert(stream.obj_id(), verdict.clone());
        verdict
    }
}

fn check_deflated(bytes: &[u8]) -> Result<(), Error> {
    let measure = |unpacked: &mut dyn Read| io::copy(&mut unpacked.take(MAX_STREAM_BYTES + 1), &mut io::sink());
    let Some(body) = bytes.get(2..).filter(|body| !body.is_empty()) else { return Ok(()) };
    let size = measure(&mut ZlibDecoder::new(bytes)).or_else(|error| match error.kind() {
        // Some writers leave out the checksum.
        io::ErrorKind::UnexpectedEof => measure(&mut DeflateDecoder::new(body)),
        _ => Err(error),
    });
    match size {
        Ok(..=MAX_STREAM_BYTES) => Ok(()),
        Ok(_) => Err(Error::TooLarge("a part of it unpacks to more than the limit of 500 MB".into())),
        Err(_) => Err(Error::Damaged("a part of the page can't be unpacked")),
    }
}
