//! All the heatmaps of a picture or PDF.

use std::ffi::OsString;
use std::path::PathBuf;

use riddler_table::Csv;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::document::{Findings, Found, PageReading};
use super::{Decoded, Decoder, Document, counted, to_hundredths};
use crate::{Error, ErrorKind, FileFormat, Input, Output, Report};

/// The heatmaps of a picture or PDF. As a table, each has a heading, or in the long form its page and panel.
#[derive(Debug, Clone, serde::Serialize)]
#[non_exhaustive]
pub struct Panels {
    /// Page by page, in rows from the top left. There is at least one.
    pub panels: Vec<Panel>,
    /// The pages that have some figure, but in which a search found no heatmap. Reading one alone tells why.
    #[serde(skip)]
    pub passed_over: Vec<usize>,
    #[serde(skip)]
    name: String,
    #[serde(skip)]
    long: bool,
}

/// One heatmap, or a page that could not be searched.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Panel {
    /// The page that it is on, from 1.
    pub page: usize,
    /// Its number on that page, from 1.
    pub panel: usize,
    /// The grid's outer edges in the page's pixels, if it was found: left, top, right, bottom.
    pub grid_box: Option<[f64; 4]>,
    /// For a PDF, the pixels to the inch of the page's picture, if it was drawn.
    pub dpi: Option<f64>,
    /// Its table, or why that could not be read.
    pub decoded: Result<Decoded, Error>,
    has_other_pages: bool,
    has_other_panels: bool,
}

impl Panel {
    fn all_of(PageReading { page, found }: PageReading, document: &Document, decoder: &Decoder) -> Vec<Self> {
        let has_other_pages = document.page_count() > 1;
        let has_other_panels = found.as_ref().is_ok_and(|(_, found)| found.len() > 1);
        let new = |panel, grid_box, dpi, decoded: Result<Decoded, Error>| {
            let subject =
                document.subject(page) + &if has_other_panels { format!(", panel {panel}") } else { "".into() };
            let blame = |error: Error| if error.kind() == ErrorKind::Usage { error } else { error.about(subject) };
            Self { page, panel, grid_box, dpi, decoded: decoded.map_err(blame), has_other_pages, has_other_panels }
        };
        let (backdrop, found) = match found {
            Ok(found) => found,
            Err(error) => return vec![new(1, None, None, Err(error))],
        };
        let label = |(panel, (edges, reading)): (usize, Found)| {
            let decoded = reading.and_then(|reading| decoder.label(reading, &backdrop, page, panel));
            new(panel, Some(edges.map(to_hundredths)), backdrop.dpi(), decoded)
        };
        (1..).zip(found).map(label).collect()
    }

    /// Where it is, such as `page 4, panel 2` or `panel 2`. `None` for the one heatmap of a one-page file.
    pub fn place(&self) -> Option<String> {
        (self.has_other_pages || self.has_other_panels).then(|| self.words(" ", ", "))
    }

    /// What was found, or why it was not read, in a line.
    pub fn summary(&self) -> String {
        let edges = self.grid_box.map(|edges| format!(" at {}", edges.map(|edge| edge.to_string()).join(",")));
        match &self.decoded {
            Ok(decoded) => decoded.summary(),
            Err(error) => format!("not read{}: {}", edges.unwrap_or_default(), error.unnamed()),
        }
    }

    /// Its part of a file's name.
    pub(super) fn tag(&self) -> String {
        self.words("", ".")
    }

    fn words(&self, space: &str, comma: &str) -> String {
        let page = self.has_other_pages.then(|| format!("page{space}{}{comma}", self.page));
        format!("{}panel{space}{}", page.unwrap_or_default(), self.panel)
    }
}

impl Panels {
    /// A file of which nothing was found but an error gives that error.
    pub(super) fn new(findings: Findings, document: &Document, decoder: &Decoder) -> Result<Self, Error> {
        let Findings { pages, passed_over } = findings;
        let panels: Vec<Panel> = pages.into_iter().flat_map(|page| Panel::all_of(page, document, decoder)).collect();
        let mut errors = panels.iter().filter_map(|panel| panel.decoded.as_ref().err());
        errors.find(|error| error.kind() == ErrorKind::Usage).cloned().map_or(Ok(()), Err)?;
        match &panels[..] {
            [] => {
                let cause = format!("no heatmap found on any of its {} pages", document.page_count());
                Err(remark(&passed_over).into_iter().fold(Error::input(cause).about(document.name()), Error::with_help))
            }
            [Panel { grid_box: None, decoded: Err(error), .. }] => Err(error.clone()),
            _ => Ok(Self { panels, passed_over, name: document.name().into(), long: decoder.long }),
        }
    }

    /// Panels are numbered on each page, so a number chooses only among those of one.
    pub(super) fn choose(mut self, number: Option<usize>) -> Result<Self, Error> {
        let Some(number) = number else { return Ok(self) };
        if self.is_on_several_pages() {
            return Err(self.listed("--panel needs --page, since it has heatmaps on several pages"));
        }
        if number > self.panels.len() {
            let cause = format!("there is no panel {number}: it has {}", counted(self.panels.len(), "heatmap"));
            return Err(self.listed(&cause));
        }
        self.panels.retain(|panel| panel.panel == number);
        Ok(self)
    }

    /// Names the pages that were passed over, if any were.
    pub fn remark(&self) -> Option<String> {
        remark(&self.passed_over)
    }

    /// The one heatmap. If there are several, the error lists them.
    pub fn into_only(mut self) -> Result<Decoded, Error> {
        if self.panels.len() == 1 {
            return self.panels.remove(0).decoded;
        }
        let flags = match (self.is_on_several_pages(), self.panels.iter().any(|panel| panel.has_other_panels)) {
            (true, true) => "--page and --panel",
            (true, false) => "--page",
            (false, _) => "--panel",
        };
        Err(self.listed(&format!("it has {} heatmaps; choose one with {flags}", self.panels.len())))
    }

    /// A file for each heatmap that was read, named after `file`: `table.csv` gives `table.panel2.csv`, or
    /// `table.page4.panel2.csv` if there are several pages. None may be one of `inputs`.
    pub fn outputs(&self, file: &Output, inputs: &[Input]) -> Result<Vec<(&Decoded, Output)>, Error> {
        let formats = [FileFormat::DATA, FileFormat::PICTURES].concat();
        let read = self.panels.iter().filter_map(|panel| Some((panel, panel.decoded.as_ref().ok()?)));
        read.map(|(panel, decoded)| Ok((decoded, Output::new(tagged(file, panel), &formats, inputs)?))).collect()
    }

    fn is_on_several_pages(&self) -> bool {
        self.panels.windows(2).any(|pair| pair[0].page != pair[1].page)
    }

    fn listed(&self, cause: &str) -> Error {
        let line = |panel: &Panel| format!("\n  {}: {}", panel.words(" ", ", "), panel.summary());
        Error::input(format!("{cause}:{}", self.panels.iter().map(line).collect::<String>())).about(&self.name)
    }

    fn write_long(&self, table: &mut Csv) {
        let read = self.panels.iter().filter_map(|panel| panel.decoded.as_ref().ok());
        read.clone().take(1).for_each(|decoded| decoded.write_long_titles(table.texts(["page", "panel"])));
        read.for_each(|decoded| decoded.write_long(&[decoded.page, decoded.panel], table));
    }

    fn write_matrices(&self, table: &mut Csv) {
        for (index, Panel { page, panel, decoded, .. }) in self.panels.iter().enumerate() {
            if index > 0 {
                table.end_row();
            }
            let shape = |decoded: &Decoded| format!("{} by {}", decoded.rows(), decoded.cols());
            table
                .texts([format!("# page {page} panel {panel}: {}", decoded.as_ref().map_or("not read".into(), shape))]);
            table.end_row();
            decoded.iter().for_each(|decoded| decoded.write_matrix(table));
        }
    }
}

fn remark(passed_over: &[usize]) -> Option<String> {
    let pages: Vec<String> = passed_over.iter().map(usize::to_string).collect();
    let place = format!("page{} {}", if pages.len() > 1 { "s" } else { "" }, pages.join(", "));
    (!pages.is_empty()).then(|| format!("no figure on {place} was taken for a heatmap, and --page tells why"))
}

fn tagged(file: &Output, panel: &Panel) -> PathBuf {
    let mut ending = OsString::from(panel.tag() + ".");
    ending.push(file.path().extension().unwrap_or_default());
    file.path().with_extension(ending)
}

impl Report for Panels {
    fn write_table(&self, table: &mut Csv) {
        if self.long { self.write_long(table) } else { self.write_matrices(table) }
    }
}

impl Serialize for Panel {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let error = match &self.decoded {
            Ok(decoded) => return decoded.serialize(serializer),
            Err(error) => error,
        };
        let mut json = serializer.serialize_map(None)?;
        json.serialize_entry("page", &self.page)?;
        json.serialize_entry("panel", &self.panel)?;
        json.serialize_entry("dpi", &self.dpi)?;
        json.serialize_entry("box", &self.grid_box)?;
        json.serialize_entry("error", &error.to_string())?;
        json.end()
    }
}
