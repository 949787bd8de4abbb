//! Excel workbooks.

use std::borrow::Cow;
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::{Sheets, damaged, find_sheet, shown};
use crate::{Error, Table};

pub(super) fn read(bytes: &[u8], wanted: Option<&str>) -> Result<Vec<Table>, Error> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let chosen = wanted.map(|wanted| find_sheet(&workbook.sheet_names(), wanted)).transpose()?;
    let mut sheets = Sheets::default();
    for (index, sheet) in workbook.sheets_metadata().to_vec().into_iter().enumerate() {
        let is_wanted = chosen.map_or(sheet.visible == SheetVisible::Visible, |chosen| chosen == index);
        if is_wanted && sheet.typ == SheetType::WorkSheet {
            let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
            while let Some(cell) = cells.next_cell().map_err(damaged)? {
                let (row, column) = cell.get_position();
                sheets.put(row as usize, column as usize, &text_of(cell.get_value()))?;
            }
            sheets.end_sheet(&sheet.name);
        }
    }
    Ok(sheets.done)
}

fn text_of<'a>(value: &'a DataRef) -> Cow<'a, str> {
    match value {
        DataRef::Empty => "".into(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.into(),
        DataRef::Int(number) => number.to_string().into(),
        DataRef::Float(number) => shown(*number).into(),
        DataRef::Bool(truth) => truth.to_string().into(),
        DataRef::Error(error) => error.to_string().into(),
        // Spreadsheets count days from 1900 to the end of 9999.
        DataRef::DateTime(time) if !(0.0..2_958_466.0).contains(&time.as_f64()) => "#DATE!".into(),
        DataRef::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}").into()
        }
    }
}
