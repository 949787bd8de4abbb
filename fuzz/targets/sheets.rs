//! What must hold of any table that is read.

use riddler_table::Table;

/// Repeats let a tiny spreadsheet hold millions of cells.
const MAX_ROWS: usize = 100;

pub fn read(bytes: &[u8], wanted: Option<&str>) {
    for table in Table::read_sheets(bytes, wanted).unwrap_or_default() {
        assert!(table.rows_with_blanks().map(|row| row.line()).is_sorted());
        for row in table.rows().take(MAX_ROWS) {
            assert!(row.line() > 0 && row.cell(row.width()).is_empty());
            for column in 0..row.width() {
                let number = row.number(column).map(|number| number.parse::<f64>().unwrap());
                assert!(row.digits(column).is_none_or(|digits| number == Some(digits.into())));
            }
        }
    }
}
