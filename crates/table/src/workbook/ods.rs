//! OpenDocument spreadsheets. Their rows and cells repeat by count, so a reader that lays a sheet out in full before
//! it returns could be made to fill the memory by a tiny file.

use std::io::BufReader;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::{Archive, MAX_COLUMNS, Sheets, damaged, find_sheet, shown};
use crate::{Error, Table};

pub(super) fn read(archive: &mut Archive, wanted: Option<&str>) -> Result<Vec<Table>, Error> {
    let find = |wanted| find_sheet(&walk(archive, Choice::None)?.names, wanted);
    let choice = wanted.map(find).transpose()?.map_or(Choice::Visible, Choice::One);
    Ok(walk(archive, choice)?.sheets.done)
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Choice {
    #[default]
    None,
    Visible,
    One(usize),
}

fn walk(archive: &mut Archive, choice: Choice) -> Result<Walk, Error> {
    let mut xml = Reader::from_reader(BufReader::new(archive.by_name("content.xml").map_err(damaged)?));
    xml.config_mut().expand_empty_elements = true;
    let (mut walk, mut buffer) = (Walk { choice, ..Walk::default() }, Vec::new());
    loop {
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) => walk.open(&tag),
            Event::End(tag) => walk.close(tag.local_name().as_ref())?,
            Event::Text(text) => walk.add_text(&text),
            Event::GeneralRef(name) => walk.add_text(&escape::unescape(&format!("&{};", &*name)).map_err(damaged)?),
            Event::Eof if walk.is_reading => return Err(damaged("it ends inside a sheet")),
            Event::Eof => return Ok(walk),
            _ => {}
        }
        buffer.clear();
    }
}

/// Where the reader stands in the document.
#[derive(Default)]
struct Walk {
    choice: Choice,
    sheets: Sheets,
    names: Vec<String>,
    style: Option<String>,
    hidden_styles: Vec<String>,
    is_reading: bool,
    in_paragraph: bool,
    in_note: bool,
    row: usize,
    row_repeats: usize,
    column: usize,
    cell_repeats: usize,
    /// The cell's number or date, which overrules its formatted text.
    value: Option<String>,
    text: String,
    /// The row's cells that hold something: first column, last column and text.
    cells: Vec<(usize, usize, String)>,
}

impl Walk {
    fn open(&mut self, tag: &BytesStart) {
        let repeats = |name| attribute(tag, name).and_then(|count| count.parse().ok()).unwrap_or(1).max(1);
        match tag.local_name().as_ref() {
            "style" => self.style = attribute(tag, "name"),
            "table-properties" if attribute(tag, "display").is_some_and(|shown| shown == "false") => {
                self.hidden_styles.extend(self.style.take());
            }
            "table" => self.open_sheet(tag),
            "table-row" => (self.row_repeats, self.column) = (repeats("number-rows-repeated"), 0),
            "table-cell" | "covered-table-cell" => {
                self.cell_repeats = repeats("number-columns-repeated");
                let number = attribute(tag, "value").and_then(|number| number.parse().ok());
                self.value = number.map(shown).or_else(|| attribute(tag, "date-value"));
                self.text.clear();
            }
            "annotation" => self.in_note = true,
            "p" => self.in_paragraph = true,
            "s" | "tab" => self.add_text(" "),
            "line-break" => self.add_text("\n"),
            _ => {}
        }
    }

    fn open_sheet(&mut self, tag: &BytesStart) {
        let is_hidden = attribute(tag, "style-name").is_some_and(|style| self.hidden_styles.contains(&style));
        self.is_reading = self.choice == Choice::One(self.names.len()) || self.choice == Choice::Visible && !is_hidden;
        self.names.push(attribute(tag, "name").unwrap_or_default());
        self.row = 0;
    }

    fn add_text(&mut self, text: &str) {
        if self.in_paragraph && !self.in_note {
            self.text += text;
        }
    }

    fn close(&mut self, tag: &str) -> Result<(), Error> {
        match tag {
            "annotation" => self.in_note = false,
            "p" => {
                self.add_text("\n");
                self.in_paragraph = false;
            }
            "table-cell" | "covered-table-cell" if self.is_reading => return self.close_cell(),
            "table-row" => return self.close_row(),
            "table" => {
                self.sheets.end_sheet(self.names.last().map_or("", String::as_str));
                self.is_reading = false;
            }
            _ => {}
        }
        Ok(())
    }

    fn close_cell(&mut self) -> Result<(), Error> {
        let (first, text) = (self.column, self.value.take().unwrap_or_else(|| self.text.trim().to_owned()));
        self.column = first.saturating_add(self.cell_repeats);
        if !text.trim().is_empty() {
            self.cells.push((first, self.column - 1, text));
        }
        if self.cells.len() > MAX_COLUMNS { Err(damaged("a row is wider than its sheet")) } else { Ok(()) }
    }

    fn close_row(&mut self) -> Result<(), Error> {
        let rows = self.row..self.row.saturating_add(self.row_repeats);
        self.row = rows.end;
        for row in rows.take_while(|_| !self.cells.is_empty()) {
            for (first, last, text) in &self.cells {
                (*first..=*last).try_for_each(|column| self.sheets.put(row, column, text))?;
            }
        }
        self.cells.clear();
        Ok(())
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag.attributes().flatten().find(|attribute| attribute.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}
