//! What was found, drawn on the picture, beside the colour scale's calibration.

use riddler_chart::{Canvas, Color, Layer, Plot, Rect, Stroke, Text};
use riddler_heatmap::{Calibration, Flag, Picture, Reading, Sample};

const MARGIN: f64 = 24.0;
const PANEL_WIDTH: f64 = 600.0;
const LINE_HEIGHT: f64 = 20.0;
const FOUND: Color = Color::rgb([0x00, 0x9a, 0xd6]);
/// Cells smaller than this would vanish under their edges, which are then marked beside the grid.
const ROOM_FOR_LINES: f64 = 8.0;
const MARKS: [(Flag, Color, &str); 5] = [
    (Flag::Clipped, Color::INK, "clipped"),
    (Flag::Remainder, Color::rgb([0x00, 0x7a, 0x4d]), "clipped, and given what the row lacks"),
    (Flag::Shared, Color::rgb([0x5b, 0x1f, 0xc4]), "clipped, and sharing what the row lacks"),
    (Flag::OffScale, Color::rgb([0xe0, 0x00, 0x20]), "off the scale"),
    (Flag::Doubtful, Color::rgb([0xff, 0x00, 0xc8]), "doubtful"),
];

pub(super) fn draw(picture: &Picture, reading: &Reading) -> Canvas {
    let (width, height) = (f64::from(picture.width()), f64::from(picture.height()));
    let longer = width.max(height);
    let zoom = if longer > 4000.0 { 4000.0 / longer } else { (1000.0 / longer).floor().max(1.0) };
    let notes = notes(reading);
    let left = 2.0 * MARGIN + zoom * width;
    let charts_top = MARGIN + LINE_HEIGHT * (notes.len() + 1) as f64;
    let page_height = (zoom * height).max(charts_top + 640.0) + 2.0 * MARGIN;
    let mut canvas = Canvas::new((left + PANEL_WIDTH + MARGIN) as u32, page_height as u32);
    let area = Rect::new(MARGIN, MARGIN, zoom * width, zoom * height);
    canvas.picture(area, picture.width() as usize, picture.rgb().as_chunks().0.iter().copied());
    let place = |x: f64, y: f64| [MARGIN + zoom * x, MARGIN + zoom * y];
    draw_grid(&mut canvas, reading, zoom, place);
    mark_cells(&mut canvas, reading, place);
    for (line, note) in notes.iter().enumerate() {
        canvas.text([left, MARGIN + LINE_HEIGHT * (line + 1) as f64], note);
    }
    canvas.plot(Rect::new(left, charts_top, PANEL_WIDTH, 420.0), &calibration(&reading.calibration));
    if !reading.calibration.evidence.is_empty() {
        canvas.plot(Rect::new(left, charts_top + 430.0, PANEL_WIDTH, 230.0), &residuals(&reading.calibration));
    }
    canvas
}

fn draw_grid(canvas: &mut Canvas, reading: &Reading, zoom: f64, place: impl Fn(f64, f64) -> [f64; 2]) {
    let [x0, y0, x1, y1] = reading.grid_box();
    let mut draw_edges = |spans: &[[f64; 2]], [from, to]: [f64; 2], point: &dyn Fn(f64, f64) -> [f64; 2]| {
        let roomy = spans.iter().all(|[start, end]| zoom * (end - start) >= ROOM_FOR_LINES);
        for (index, &[start, end]) in spans.iter().enumerate() {
            if roomy {
                canvas.line(&[point(start, from), point(start, to)], Stroke::new(FOUND.with_opacity(0.7), 1.0));
            } else if index % 2 == 0 {
                canvas.fill(Rect::between(point(start, to + 3.0 / zoom), point(end, to + 11.0 / zoom)), FOUND);
            }
        }
    };
    draw_edges(&reading.col_edges, [y0, y1], &|along, across| place(along, across));
    draw_edges(&reading.row_edges, [x0, x1], &|along, across| place(across, along));
    let ([left, top], [right, bottom]) = (place(x0, y0), place(x1, y1));
    canvas.outline(Rect::between([left - 1.0, top - 1.0], [right + 1.0, bottom + 1.0]), Stroke::new(FOUND, 1.5));
}

/// Puts a small square in the middle of each cell that is not a plain reading.
fn mark_cells(canvas: &mut Canvas, reading: &Reading, place: impl Fn(f64, f64) -> [f64; 2]) {
    for (index, cell) in reading.cells.iter().enumerate() {
        let Some(&(_, color, _)) = MARKS.iter().find(|mark| cell.flag == Some(mark.0)) else { continue };
        let ([x0, x1], [y0, y1]) = (reading.col_edges[index % reading.cols], reading.row_edges[index / reading.cols]);
        let ([left, top], [right, bottom]) = (place(x0, y0), place(x1, y1));
        let (width, height) = ((right - left).min(8.0), (bottom - top).min(8.0));
        canvas.fill(Rect::new((left + right - width) / 2.0, (top + bottom - height) / 2.0, width, height), color);
    }
}

/// What was found, the key to the marks, and the warnings, a line each.
fn notes(reading: &Reading) -> Vec<Text> {
    let [x0, y0, x1, y1] = reading.grid_box();
    let (cell_width, cell_height) = ((x1 - x0) / reading.cols as f64, (y1 - y0) / reading.rows as f64);
    let mut notes = vec![Text::new(format!("{} rows × {} columns", reading.rows, reading.cols), 19.0)];
    let mut add = |words: &str, color: Color| notes.extend(wrap(words).into_iter().map(|line| line.with_color(color)));
    add(
        &format!("Grid: {x0:.1}, {y0:.1} to {x1:.1}, {y1:.1}, in cells of {cell_width:.2} × {cell_height:.2} pixels"),
        FOUND,
    );
    add(&format!("Scale: {}", reading.calibration.source), Color::INK);
    for (flag, color, meaning) in MARKS {
        let cells = reading.cells.iter().filter(|cell| cell.flag == Some(flag)).count();
        if cells > 0 {
            add(&format!("■ {meaning}: {cells}"), color);
        }
    }
    reading.warnings.iter().for_each(|warning| add(&format!("Warning: {warning}"), Color::GREY));
    notes
}

fn wrap(words: &str) -> Vec<Text> {
    let text = |line: &str| Text::new(line, 13.0);
    let mut lines: Vec<String> = Vec::new();
    for word in words.split(' ') {
        match lines.last_mut().filter(|line| text(&format!("{line} {word}")).width() < PANEL_WIDTH) {
            Some(line) => *line = format!("{line} {word}"),
            None => lines.push(word.into()),
        }
    }
    lines.iter().map(|line| text(line)).collect()
}

fn calibration(calibration: &Calibration) -> Plot {
    let fit = || calibration.fit.iter();
    let ribbon = fit().zip(fit().skip(1)).map(|(from, to)| {
        (Rect::between([from.value, -0.09], [to.value + (to.value - from.value) / 2.0, -0.04]), Color::rgb(from.colour))
    });
    let dot = |sample: &Sample| ([sample.value, sample.position], Color::rgb(sample.colour));
    let mut plot = Plot::new("Colour against value")
        .with_labels("value", "position along the colours")
        .with(Layer::cells(ribbon))
        .with(Layer::line(fit().map(|sample| [sample.value, sample.position]), Color::GREY).named("fit"))
        .with(Layer::colored_points(calibration.evidence.iter().map(dot)));
    if let Some(clip) = calibration.clip {
        plot = plot.with(
            Layer::vertical(clip, Color::BLUE)
                .dashed()
                .named(format!("clipped from {clip:.4}").trim_end_matches('0').trim_end_matches('.')),
        );
    }
    plot
}

/// Clipped cells have no residual: the fit does not claim to know them.
fn residuals(calibration: &Calibration) -> Plot {
    let unclipped =
        calibration.evidence.iter().filter(|sample| calibration.clip.is_none_or(|clip| sample.value <= clip));
    let dot = |sample: &Sample| ([sample.value, sample.fitted - sample.value], Color::rgb(sample.colour));
    Plot::new("Residual")
        .with_labels("value", "fit − value")
        .with(Layer::horizontal(0.0, Color::GREY))
        .with(Layer::colored_points(unclipped.map(dot)))
}
