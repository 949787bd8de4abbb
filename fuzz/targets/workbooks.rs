//! Text as the XML of a spreadsheet. It is packed here, since random bytes would never pass a checksum.
#![no_main]

mod sheets;

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const KIND: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

libfuzzer_sys::fuzz_target!(|xml: &[u8]| {
    let is_xlsx = xml.starts_with(b"<worksheet");
    let bytes = if is_xlsx { xlsx(xml) } else { archive([("content.xml", xml)]) };
    sheets::read(&bytes, xml.len().is_multiple_of(4).then_some("1"));
});

/// A `|` parts the sheet, the shared strings and the styles.
fn xlsx(xml: &[u8]) -> Vec<u8> {
    let link = |what, to| {
        format!(r#"<Relationships><Relationship Id="a" Type="{KIND}/{what}" Target="{to}"/></Relationships>"#)
    };
    let frame = [
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/a.xml")),
        (
            "xl/workbook.xml",
            format!(r#"<workbook xmlns:r="{KIND}"><sheets><sheet name="A" r:id="a"/></sheets></workbook>"#),
        ),
    ];
    let names = ["xl/worksheets/a.xml", "xl/sharedStrings.xml", "xl/styles.xml"];
    let parts = names.into_iter().zip(xml.split(|&byte| byte == b'|'));
    archive(frame.iter().map(|(name, text)| (*name, text.as_bytes())).chain(parts))
}

fn archive<'a>(parts: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        zip.start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
