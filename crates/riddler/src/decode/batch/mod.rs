//! Many pictures into a folder.

mod budget;
mod names;

use std::collections::{HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};
use std::{fs, thread};

use riddler_table::Csv;
use serde::{Serialize, Serializer};

use super::{Decoder, Document, Panel, document};
use crate::input::plainly;
use crate::{DecodeOptions, Error, ErrorKind, Format, Input, Output, Report};
use budget::Budget;

/// Two of the largest pictures, or one ordinary one for each of many cores.
const PIXELS_AT_ONCE: u64 = 100_000_000;
/// An overlay takes about as much memory as a picture of this size.
const OVERLAY_PIXELS: u64 = 4_000_000;

/// Where the tables of many pictures go. `figure.png` gives `figure.csv`, and the overlay `figure.overlay.png`.
/// Of several heatmaps in one file each has its own, such as `figure.panel2.csv` or `paper.page4.panel1.csv`.
#[derive(Debug, Clone)]
pub struct Batch {
    folder: PathBuf,
    format: Format,
    overlays: Option<PathBuf>,
}

/// What became of each picture of a [`Batch`].
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct BatchReport {
    /// In the order given, with one for each heatmap of a file that has several.
    pub pictures: Vec<Outcome>,
    /// How many of them have an error.
    pub failed: usize,
}

/// What became of one picture, or of one of its heatmaps.
#[derive(Debug, Clone, Default, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The picture's name.
    pub image: String,
    /// The heatmap's page, from 1, if the file was read that far.
    pub page: Option<usize>,
    /// Its number on that page, from 1.
    pub panel: Option<usize>,
    /// What tells it from the file's other heatmaps, if there are any: `page 4, panel 2`.
    #[serde(skip)]
    pub place: Option<String>,
    /// On a file's first outcome, [`Panels::remark`](crate::Panels::remark).
    #[serde(skip)]
    pub remark: Option<String>,
    /// The table's file, if it was written.
    #[serde(serialize_with = "as_path")]
    pub output: Option<PathBuf>,
    /// The overlay's file, if it was written.
    #[serde(serialize_with = "as_path")]
    pub overlay: Option<PathBuf>,
    /// What was found, in a line.
    pub summary: Option<String>,
    /// The reading's warnings.
    pub warnings: Vec<String>,
    /// Why it failed, if it did.
    #[serde(serialize_with = "as_message")]
    pub error: Option<Error>,
}

impl Batch {
    /// CSV files in a folder, which is made if need be.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), format: Format::Csv, overlays: None }
    }

    /// Writes the tables in another of [`Format::DATA`].
    pub fn with_format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Draws an overlay of each picture into a folder, which may be that of the tables.
    pub fn with_overlays(self, folder: impl Into<PathBuf>) -> Self {
        Self { overlays: Some(folder.into()), ..self }
    }

    /// Reads the pictures in parallel, and calls `done` with the outcomes of each. A picture that fails does not stop the
    /// rest: only bad options, or a folder that can't be made, are an error.
    pub fn decode(
        &self,
        images: &[Input],
        options: &DecodeOptions,
        mut done: impl FnMut(&[Outcome]),
    ) -> Result<BatchReport, Error> {
        let run = Run::new(self, images, options)?;
        let mut pictures = vec![Vec::new(); images.len()];
        thread::scope(|scope| {
            let (sender, outcomes) = mpsc::channel();
            // Threads of the pool must not wait for the budget: the pictures that hold it may need them.
            for sender in std::iter::repeat_n(sender, rayon::current_num_threads().min(images.len())) {
                let run = &run;
                scope.spawn(move || std::iter::from_fn(|| run.next()).try_for_each(|ended| sender.send(ended).ok()));
            }
            outcomes.into_iter().try_for_each(|(index, outcomes)| {
                let mut errors = outcomes.iter().filter_map(|outcome| outcome.error.clone());
                errors.find(|error| error.kind() == ErrorKind::Usage).map_or(Ok(()), Err)?;
                done(&outcomes);
                pictures[index] = outcomes;
                Ok::<(), Error>(())
            })
        })?;
        let pictures = pictures.concat();
        Ok(BatchReport { failed: pictures.iter().filter(|picture| picture.error.is_some()).count(), pictures })
    }
}

/// A batch under way.
struct Run<'a> {
    batch: &'a Batch,
    decoder: Decoder,
    images: &'a [Input],
    names: Vec<String>,
    /// The names in lower case.
    taken: HashSet<String>,
    /// The inputs by their true paths, and under `None` those that have none.
    inputs: HashMap<Option<PathBuf>, &'a Input>,
    waiting: Mutex<std::ops::Range<usize>>,
    budget: Budget,
}

impl<'a> Run<'a> {
    fn new(batch: &'a Batch, images: &'a [Input], options: &'a DecodeOptions) -> Result<Self, Error> {
        let decoder = Decoder::load(options)?;
        let folders = || batch.overlays.iter().chain([&batch.folder]);
        folders().try_for_each(|folder| check_folder(folder))?;
        folders().try_for_each(|folder| make_folder(folder))?;
        let true_path = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let inputs = images.iter().chain(options.inputs()).map(|input| (input.file().map(true_path), input)).collect();
        let (waiting, budget) = (Mutex::new(0..images.len()), Budget::new(PIXELS_AT_ONCE));
        let names = names::distinct(images);
        let taken = names.iter().map(|name| name.to_lowercase()).collect();
        Ok(Self { batch, decoder, images, names, taken, inputs, waiting, budget })
    }

    /// Does the next picture. The queue stays locked until there is room for it, so only one file waits in memory.
    fn next(&self) -> Option<(usize, Vec<Outcome>)> {
        let mut waiting = self.waiting.lock().ok()?;
        let index = waiting.next()?;
        let image = &self.images[index];
        let bytes = image.read();
        let _share = self.budget.take(bytes.as_deref().map_or(0, |bytes| self.weight(bytes)));
        drop(waiting);
        let ended = catch_unwind(AssertUnwindSafe(|| self.decode(index, &bytes?)));
        let ended = ended.unwrap_or_else(|_| Err(image.error("reading it met a fault in Riddler")));
        let failure = |error| vec![Outcome { image: image.to_string(), error: Some(error), ..Outcome::default() }];
        Some((index, ended.unwrap_or_else(failure)))
    }

    fn weight(&self, bytes: &[u8]) -> u64 {
        let pixels = catch_unwind(|| document::pixels_at_once(bytes)).unwrap_or(0);
        pixels.max(bytes.len() as u64 / 8) + self.batch.overlays.as_ref().map_or(0, |_| OVERLAY_PIXELS)
    }

    fn decode(&self, index: usize, bytes: &[u8]) -> Result<Vec<Outcome>, Error> {
        let (image, name) = (&self.images[index], &self.names[index]);
        let found = self.decoder.decode(&Document::from_bytes(image, bytes)?)?;
        let is_alone = found.panels.len() == 1;
        let save = |panel: &Panel| {
            let mut outcome = Outcome { image: image.to_string(), ..Outcome::default() };
            (outcome.page, outcome.panel, outcome.place) = (Some(panel.page), Some(panel.panel), panel.place());
            let name = if is_alone { name.clone() } else { names::of_panel(name, &panel.tag(), &self.taken) };
            outcome.error = self.save(panel, &name, &mut outcome).err();
            outcome
        };
        let mut outcomes: Vec<Outcome> = found.panels.iter().map(save).collect();
        outcomes[0].remark = found.remark();
        Ok(outcomes)
    }

    fn save(&self, panel: &Panel, name: &str, outcome: &mut Outcome) -> Result<(), Error> {
        let Batch { folder, format, overlays } = self.batch;
        let table = self.output(folder.join(format!("{name}.{}", format.extension())), Format::DATA)?;
        let decoded = panel.decoded.as_ref().map_err(Error::clone)?;
        (outcome.summary, outcome.warnings) = (Some(decoded.summary()), decoded.warnings());
        table.save(decoded)?;
        outcome.output = Some(table.path().into());
        if let Some(folder) = overlays {
            let overlay = self.output(folder.join(format!("{name}.overlay.png")), Format::PICTURES)?;
            overlay.draw(&decoded.overlay())?;
            outcome.overlay = Some(overlay.path().into());
        }
        Ok(())
    }

    /// Holds the file against the inputs that it could be: to open them all for each output would take quadratic time.
    fn output(&self, path: PathBuf, formats: &[Format]) -> Result<Output, Error> {
        let suspects = [fs::canonicalize(&path).ok(), None].map(|key| self.inputs.get(&key).copied());
        Output::new(path, formats, suspects.into_iter().flatten())
    }
}

/// A new folder called `table.csv` is a slip.
fn check_folder(folder: &Path) -> Result<(), Error> {
    let is_named = |format: &Format| folder.extension().is_some_and(|own| own.eq_ignore_ascii_case(format.extension()));
    if !folder.is_dir() && Format::DATA.iter().chain(Format::PICTURES).any(is_named) {
        let cause = "each picture gets a file of its own";
        return Err(Error::usage(cause).about(folder.display()).with_help("name a folder for them"));
    }
    Ok(())
}

fn make_folder(folder: &Path) -> Result<(), Error> {
    let failure = |cause| Error::output(format!("can't make the folder: {}", plainly(&cause))).about(folder.display());
    fs::create_dir_all(folder).map_err(failure)
}

fn as_path<S: Serializer>(path: &Option<PathBuf>, serializer: S) -> Result<S::Ok, S::Error> {
    path.as_deref().map(Path::to_string_lossy).serialize(serializer)
}

fn as_message<S: Serializer>(error: &Option<Error>, serializer: S) -> Result<S::Ok, S::Error> {
    error.as_ref().map(Error::to_string).serialize(serializer)
}

impl Report for BatchReport {
    fn write_table(&self, table: &mut Csv) {
        table.texts(["image", "output", "warnings", "error", "page", "panel"]).end_row();
        for Outcome { image, output, warnings, error, page, panel, .. } in &self.pictures {
            table.texts([image]).texts([output.as_deref().map(Path::to_string_lossy).unwrap_or_default()]);
            table.texts([warnings.join("; "), error.as_ref().map(Error::to_string).unwrap_or_default()]);
            table.texts([page, panel].map(|number| number.map(|number| number.to_string()).unwrap_or_default()));
            table.end_row();
        }
    }
}
