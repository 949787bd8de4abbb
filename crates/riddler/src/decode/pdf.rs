//! Finding and reading the heatmaps of a PDF. Pages count from 1.

use std::sync::Arc;

use rayon::prelude::*;
use riddler_heatmap::{self as heatmap, Hints, Picture, Reading};
use riddler_pdf::Survey;

use super::Decoder;
use super::document::{Backdrop, Findings, Found, PageReading, adopt, blame};
use crate::Error;

/// Pages are read together while they have no more than this.
pub(super) const PIXELS_AT_ONCE: u64 = 50_000_000;
/// Cells of fewer pixels than this get a second look, with twice as many.
const THIN_CELL: f64 = 3.0;
/// A second look must be this much finer to be worth its time.
const LEAST_ZOOM: f64 = 1.25;
/// Below this many pixels to a cell, whole rows may be lost in the drawing.
const THINNEST_CELL: f64 = 1.5;

#[derive(Debug, Clone)]
pub(super) struct Pdf(Arc<riddler_pdf::Pdf>);

/// What the reader made of one drawing of a page.
type Look = Result<Vec<Found>, heatmap::Error>;

/// A page that is worth drawing.
struct Sheet<'a> {
    pdf: &'a Pdf,
    decoder: &'a Decoder,
    page: usize,
    survey: Survey,
    dpi: f64,
}

impl Pdf {
    pub fn open(bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self(riddler_pdf::Pdf::open(bytes).map_err(Error::input)?.into()))
    }

    pub fn page_count(&self) -> usize {
        self.0.page_count()
    }

    pub fn dpi(&self, page: usize) -> Result<f64, Error> {
        Ok(self.0.survey(page - 1).map_err(Error::input)?.dpi)
    }

    pub fn draw(&self, page: usize, dpi: f64) -> Result<Picture, Error> {
        let drawing = self.0.draw(page - 1, dpi).map_err(Error::input)?;
        Picture::from_rgb(drawing.width, drawing.height, drawing.rgb).map_err(blame)
    }

    pub fn read(&self, decoder: &Decoder) -> Result<Findings, Error> {
        match decoder.choice.page.or((self.page_count() == 1).then_some(1)) {
            Some(page) => {
                let found = self.sheet(page, decoder).and_then(|sheet| sheet.finish(sheet.read(1.0)?.map_err(blame)?));
                Ok(PageReading { page, found }.into())
            }
            None if decoder.choice.boxes.iter().any(Option::is_some) => {
                Err(Error::usage("--box and --bar are places on one page").with_help("give --page"))
            }
            None => Ok(self.search(decoder)),
        }
    }

    /// Leaves out the pages without a heatmap, but not those that can't be drawn.
    fn search(&self, decoder: &Decoder) -> Findings {
        let (mut pages, mut sheets) = (Vec::new(), Vec::new());
        let surveyed: Vec<_> = (1..=self.page_count()).into_par_iter().map(|page| self.sheet(page, decoder)).collect();
        for (page, sheet) in (1..).zip(surveyed) {
            match sheet {
                Ok(sheet) => sheets.extend(sheet.survey.may_hold_heatmap.then_some(sheet)),
                Err(error) => pages.push(PageReading { page, found: Err(error) }),
            }
        }
        in_waves(&sheets).for_each(|wave| pages.extend(read_wave(wave)));
        pages.sort_by_key(|reading| reading.page);
        let is_absent = |page: &usize| pages.binary_search_by_key(page, |reading| reading.page).is_err();
        Findings { passed_over: sheets.iter().map(|sheet| sheet.page).filter(is_absent).collect(), pages }
    }

    fn sheet<'a>(&'a self, page: usize, decoder: &'a Decoder) -> Result<Sheet<'a>, Error> {
        let survey = self.0.survey(page - 1).map_err(Error::input)?;
        Ok(Sheet { pdf: self, decoder, page, dpi: decoder.choice.dpi.unwrap_or(survey.dpi), survey })
    }
}

fn in_waves<'a>(sheets: &'a [Sheet]) -> impl Iterator<Item = &'a [Sheet<'a>]> {
    let mut rest = sheets;
    std::iter::from_fn(move || {
        let mut pixels = 0u64;
        let fits = |sheet: &&Sheet| {
            pixels = pixels.saturating_add(sheet.survey.pixels(sheet.dpi));
            pixels <= PIXELS_AT_ONCE
        };
        rest.split_off(..rest.iter().take_while(fits).count().max(1))
    })
}

/// Second looks may be large, and take turns.
fn read_wave(wave: &[Sheet]) -> impl Iterator<Item = PageReading> {
    let first_looks: Vec<_> = wave.par_iter().map(|sheet| sheet.read(1.0)).collect();
    wave.iter().zip(first_looks).filter(|(_, look)| !matches!(look, Ok(Err(heatmap::Error::NoHeatmap(_))))).map(
        |(sheet, look)| PageReading {
            page: sheet.page,
            found: look.and_then(|look| sheet.finish(look.map_err(blame)?)),
        },
    )
}

impl Sheet<'_> {
    /// Draws the page `zoom` times as finely as its picture, and gives places in the picture. The outer error is
    /// that of the drawing.
    fn read(&self, zoom: f64) -> Result<Look, Error> {
        let picture = self.pdf.draw(self.page, self.dpi * zoom)?;
        let [grid, bar] = self.decoder.choice.boxes.map(|edges| edges.map(|edges| edges.map(|edge| edge * zoom)));
        let hints = grid.into_iter().fold(self.decoder.hints.clone(), Hints::with_box);
        let panels = heatmap::decode_panels(&picture, &bar.into_iter().fold(hints, Hints::with_bar));
        let place = |(edges, reading): Found| (edges.map(|edge| edge / zoom), reading.map(|read| shrink(read, zoom)));
        Ok(self.refuse_lost_cells(panels.map(|panels| adopt(panels).into_iter().map(place).collect()), zoom))
    }

    /// Where the file has cells too thin for the drawing, there is a heatmap, and no reading of it can be right.
    fn refuse_lost_cells(&self, mut look: Look, zoom: f64) -> Look {
        for (grid, side) in self.survey.grids(self.dpi).filter(|(_, side)| side * zoom < THINNEST_CELL) {
            let (mut found, refusal) = (look.unwrap_or_default(), self.too_thin(side));
            let lost = found.iter_mut().filter(|(edges, _)| holds_middle(grid, *edges));
            let refused = lost.map(|(_, reading)| *reading = Err(refusal.clone())).count();
            if refused == 0 && self.decoder.choice.boxes[0].is_none() || found.is_empty() {
                found.push((grid, Err(refusal)));
            }
            look = Ok(found);
        }
        look
    }

    fn too_thin(&self, side: f64) -> Error {
        let needed = (self.dpi * THIN_CELL / side).ceil();
        let help =
            if needed <= self.survey.max_dpi { format!("give --dpi {needed}") } else { "crop the page to it".into() };
        Error::input(format!("its cells are too thin to read: {side:.2} pixels at {} dpi", self.dpi)).with_help(help)
    }

    /// Takes a second look if cells came out thin. It stands unless it reads fewer heatmaps.
    fn finish(&self, first: Vec<Found>) -> Result<(Backdrop, Vec<Found>), Error> {
        let read = |found: &[Found]| found.iter().filter(|(_, reading)| reading.is_ok()).count();
        let second = self.zoom_for(&first).and_then(|zoom| self.read(zoom).ok()?.ok());
        let second = second.filter(|second| second.len() >= first.len() && read(second) >= read(&first));
        Ok((Backdrop::Page { pdf: self.pdf.clone(), page: self.page, dpi: self.dpi }, second.unwrap_or(first)))
    }

    fn zoom_for(&self, found: &[Found]) -> Option<f64> {
        let drawn = found.iter().filter(|(edges, _)| !self.survey.is_in_picture(*edges, self.dpi));
        let readings = drawn.filter_map(|(_, reading)| reading.as_ref().ok());
        let thinnest = readings.map(cell_side).reduce(f64::min).filter(|side| *side < THIN_CELL)?;
        let zoom = (2.0 * THIN_CELL / thinnest).ceil().min(self.survey.max_dpi / self.dpi);
        (zoom >= LEAST_ZOOM && self.decoder.choice.dpi.is_none()).then_some(zoom)
    }
}

fn holds_middle([left, top, right, bottom]: [f64; 4], [x0, y0, x1, y1]: [f64; 4]) -> bool {
    (left..right).contains(&x0.midpoint(x1)) && (top..bottom).contains(&y0.midpoint(y1))
}

fn cell_side(reading: &Reading) -> f64 {
    let [x0, y0, x1, y1] = reading.grid_box();
    ((x1 - x0) / reading.cols as f64).min((y1 - y0) / reading.rows as f64)
}

fn shrink(mut reading: Reading, zoom: f64) -> Reading {
    reading.row_edges.iter_mut().chain(&mut reading.col_edges).flatten().for_each(|edge| *edge /= zoom);
    if let Some(bar) = &mut reading.bar {
        bar.bar_box.iter_mut().chain(bar.ticks.iter_mut().map(|tick| &mut tick.at)).for_each(|place| *place /= zoom);
    }
    reading
}
