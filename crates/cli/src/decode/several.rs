//! `decode` of a picture or PDF that has several heatmaps.

use riddler::{Input, Output, Panel, Panels};

use crate::args::Sink;
use crate::console::{self, Failure};

/// Lists the heatmaps, and delivers those that were read. It fails at the end if any was not.
pub fn deliver(
    image: &Input,
    found: &Panels,
    sink: &Sink,
    overlay: Option<&Output>,
    inputs: &[Input],
) -> Result<(), Failure> {
    found.panels.iter().for_each(|panel| tell(image, panel));
    let files = |file: Option<&Output>| file.map_or(Ok(Vec::new()), |file| found.outputs(file, inputs));
    let (tables, overlays) = (files(sink.file())?, files(overlay)?);
    for (decoded, file) in tables {
        file.save(decoded)?;
        console::wrote(&file);
    }
    overlays.into_iter().try_for_each(|(decoded, file)| super::draw(Some(file), decoded))?;
    let printed = match sink.file() {
        _ if sink.is_json() => console::print_json(found),
        Some(_) => Ok(()),
        None => console::print_csv(found),
    };
    match found.panels.iter().filter(|panel| panel.decoded.is_err()).count() {
        0 => printed,
        failed => Err(Failure::other(format!("{failed} of {} heatmaps could not be read", found.panels.len()))),
    }
}

fn tell(image: &Input, panel: &Panel) {
    let title = super::title(image, panel.place().as_deref());
    console::note(format_args!("{title}: {}", panel.summary()));
    let warnings = panel.decoded.iter().flat_map(|decoded| decoded.warnings());
    warnings.for_each(|warning| console::warn(format_args!("{title}: {warning}")));
}
