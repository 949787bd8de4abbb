//! Many pictures into a folder.

mod budget;
mod names;

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};
use std::{fs, thread};

use riddler_heatmap::Picture;
use riddler_table::Csv;
use serde::{Serialize, Serializer};

use super::Decoder;
use crate::input::plainly;
use crate::{DecodeOptions, Error, ErrorKind, Format, Input, Output, Report};
use budget::Budget;

/// Two of the largest pictures, or one ordinary one for each of many cores.
const PIXELS_AT_ONCE: u64 = 100_000_000;
/// An overlay takes about as much memory as a picture of this size.
const OVERLAY_PIXELS: u64 = 4_000_000;

/// Where the tables of many pictures go. `figure.png` gives `figure.csv`, and the overlay `figure.overlay.png`.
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
    /// In the order given.
    pub pictures: Vec<Outcome>,
    /// How many of them have an error.
    pub failed: usize,
}

/// What became of one picture.
#[derive(Debug, Clone, Default, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The picture's name.
    pub image: String,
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

    /// Reads the pictures in parallel, and calls `done` as each one ends. A picture that fails does not stop the
    /// rest: only bad options, or a folder that can't be made, are an error.
    pub fn decode(
        &self,
        images: &[Input],
        options: &DecodeOptions,
        mut done: impl FnMut(&Outcome),
    ) -> Result<BatchReport, Error> {
        let run = Run::new(self, images, options)?;
        let mut pictures = vec![Outcome::default(); images.len()];
        thread::scope(|scope| {
            let (sender, outcomes) = mpsc::channel();
            // Threads of the pool must not wait for the budget: the pictures that hold it may need them.
            for sender in std::iter::repeat_n(sender, rayon::current_num_threads().min(images.len())) {
                let run = &run;
                scope.spawn(move || std::iter::from_fn(|| run.next()).try_for_each(|ended| sender.send(ended).ok()));
            }
            outcomes.into_iter().try_for_each(|(index, outcome)| {
                outcome.error.clone().filter(|error| error.kind() == ErrorKind::Usage).map_or(Ok(()), Err)?;
                done(&outcome);
                pictures[index] = outcome;
                Ok::<(), Error>(())
            })
        })?;
        Ok(BatchReport { failed: pictures.iter().filter(|picture| picture.error.is_some()).count(), pictures })
    }
}

/// A batch under way.
struct Run<'a> {
    batch: &'a Batch,
    decoder: Decoder,
    images: &'a [Input],
    names: Vec<String>,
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
        Ok(Self { batch, decoder, images, names: names::distinct(images), inputs, waiting, budget })
    }

    /// Does the next picture. The queue stays locked until there is room for it, so only one file waits in memory.
    fn next(&self) -> Option<(usize, Outcome)> {
        let mut waiting = self.waiting.lock().ok()?;
        let index = waiting.next()?;
        let image = &self.images[index];
        let bytes = image.read();
        let _share = self.budget.take(bytes.as_deref().map_or(0, |bytes| self.weight(bytes)));
        drop(waiting);
        let mut outcome = Outcome { image: image.to_string(), ..Outcome::default() };
        let ended = catch_unwind(AssertUnwindSafe(|| self.decode(index, &bytes?, &mut outcome)));
        outcome.error = ended.unwrap_or_else(|_| Err(image.error("reading it met a fault in Riddler"))).err();
        Some((index, outcome))
    }

    fn weight(&self, bytes: &[u8]) -> u64 {
        let pixels = catch_unwind(|| Picture::count_pixels(bytes).unwrap_or(0)).unwrap_or(0);
        pixels.max(bytes.len() as u64 / 8) + self.batch.overlays.as_ref().map_or(0, |_| OVERLAY_PIXELS)
    }

    fn decode(&self, index: usize, bytes: &[u8], outcome: &mut Outcome) -> Result<(), Error> {
        let (Batch { folder, format, overlays }, name) = (self.batch, &self.names[index]);
        let table = self.output(folder.join(format!("{name}.{}", format.extension())), Format::DATA)?;
        let decoded = self.decoder.decode(&self.images[index], bytes)?;
        (outcome.summary, outcome.warnings) = (Some(decoded.summary()), decoded.warnings());
        table.save(&decoded)?;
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
        table.texts(["image", "output", "warnings", "error"]).end_row();
        for Outcome { image, output, warnings, error, .. } in &self.pictures {
            table.texts([image]).texts([output.as_deref().map(Path::to_string_lossy).unwrap_or_default()]);
            table.texts([warnings.join("; "), error.as_ref().map(Error::to_string).unwrap_or_default()]).end_row();
        }
    }
}
