//! Reading a heatmap.

use riddler::{DecodeOptions, Decoded, Document, Panel, Report};
use riddler_table::Csv;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, Context, command_line};
use crate::refusal::Refusal;

/// A larger table would choke the page.
const MAX_CELLS: usize = 1_000_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    file: String,
    #[serde(default)]
    hints: DecodeOptions,
}

/// Lists the heatmaps that the hints lead to, and gives the first one's table, or why there is none.
pub(super) fn decode(context: &Context, request: &[u8]) -> Result<Answer, Refusal> {
    let request: Request = serde_json::from_slice(request)?;
    let file = context.files.get(&request.file)?;
    let (document, mut options) = (file.document()?, request.hints);
    let found = document.decode_all(&options);
    let panels = found.as_ref().map_or(&[][..], |found| &found.panels);
    if let Some(first) = panels.first() {
        options.page = (document.page_count() > 1).then_some(first.page);
        let has_company = panels.iter().filter(|panel| panel.page == first.page).count() > 1;
        options.panel = options.panel.or(has_company.then_some(first.panel));
    }
    let listed = |panel: &Panel| json!({ "page": panel.page, "panel": panel.panel, "box": panel.grid_box });
    let mut answer = json!({
        "pages": document.page_count(),
        "page": options.page.unwrap_or(1),
        "panels": Vec::from_iter(panels.iter().map(listed)),
        "remark": found.as_ref().ok().and_then(|found| found.remark()),
    });
    let first = found.as_ref().and_then(|found| found.panels[0].decoded.as_ref());
    match first.map_err(|error| Refusal::from(error.clone())).and_then(|decoded| Ok((table(decoded)?, decoded))) {
        Ok((table, decoded)) => {
            (answer["table"], answer["layout"]) = (table, layout(decoded));
            answer["table"]["command"] = command_line::decode(&file.input.to_string(), &options).into();
        }
        Err(refusal) => (answer["error"], answer["layout"]) = (refusal.message.into(), draft(&document, options)),
    }
    Ok(answer.into())
}

fn table(decoded: &Decoded) -> Result<Value, Refusal> {
    if decoded.rows() * decoded.cols() > MAX_CELLS {
        return Err(Refusal::unusable(
            "it has over a million cells: give fewer --rows and --cols, or use the command line",
        ));
    }
    let (mut table, mut tabs) = (serde_json::to_value(decoded)?, Csv::with_tabs());
    decoded.write_table(&mut tabs);
    let packed = |[red, green, blue]: [u8; 3]| u32::from_be_bytes([0, red, green, blue]);
    table["colours"] = decoded.cells().flatten().map(|cell| cell.colour.map(packed)).collect();
    (table["csv"], table["tsv"]) = (decoded.to_csv().into(), tabs.finish().into());
    Ok(table)
}

fn layout(decoded: &Decoded) -> Value {
    let bar = decoded.bar().map(|bar| json!({ "box": bar.bar_box, "vertical": bar.vertical }));
    json!({ "box": decoded.grid_box(), "row_edges": decoded.row_edges(), "col_edges": decoded.col_edges(), "bar": bar })
}

/// The grid and the bar of a picture whose values were refused, for the user to start from.
fn draft(document: &Document, mut options: DecodeOptions) -> Value {
    (options.range, options.ticks, options.log) = (Some([0.0, 1.0]), Vec::new(), false);
    (options.row_labels, options.col_labels, options.row_sum) = (None, None, None);
    options.page = options.page.or(Some(1));
    document.decode(&options).map_or(Value::Null, |decoded| layout(&decoded))
}

/// A page's pixels as they are read, whatever the file's format and orientation.
pub(super) fn picture(context: &Context, request: &[u8]) -> Result<Answer, Refusal> {
    let Request { file, hints } = serde_json::from_slice(request)?;
    let picture = context.files.get(&file)?.document()?.picture(hints.page.unwrap_or(1), hints.dpi)?;
    Ok(Answer { media: "image/png", body: picture.png.into() })
}
