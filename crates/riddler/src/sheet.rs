//! A user's table, parted into titles, header and data.

use riddler_table::{Row, Table};

use crate::{Error, Input};

/// How many rows from the top show a table's layout.
const SAMPLE_ROWS: usize = 1000;
const CASTLE_WORDS: [&str; 4] = ["castle", "tower", "battlefield", "c"];
const PLACEHOLDERS: [&str; 10] = ["", "?", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null"];

/// A table, and the input that errors in it should name.
pub(crate) struct Sheet<'a> {
    pub(crate) input: &'a Input,
    table: Table,
    /// The header's cells in lower case, or none.
    pub(crate) titles: Vec<String>,
    /// The last line above the data, or 0.
    head_line: usize,
}

impl<'a> Sheet<'a> {
    pub(crate) fn read(input: &'a Input) -> Result<Self, Error> {
        let table = Table::read(&input.read()?).map_err(|cause| input.error(cause))?;
        let mut sheet = Self { input, table, titles: Vec::new(), head_line: 0 };
        sheet.find_header();
        if sheet.rows().next().is_none() {
            return Err(input.error("it has no rows of numbers"));
        }
        Ok(sheet)
    }

    /// The header is the row of known titles, or else the last row of several words above the first row of numbers.
    fn find_header(&mut self) {
        let sample = self.table.rows().take(SAMPLE_ROWS);
        let mut counts: Vec<usize> = sample.clone().map(count_numbers).filter(|&count| count > 0).collect();
        counts.sort_unstable();
        let usual = counts.get(counts.len() / 2).copied().unwrap_or(1);
        let head: Vec<Row> = sample.take_while(|row| !is_data(*row, usual)).collect();
        let known = head.iter().find(|row| has_known_titles(**row));
        let header = known.or_else(|| head.iter().rfind(|row| count_words(**row) >= usual.min(2)));
        self.titles = header.map(|row| titles_of(*row)).unwrap_or_default();
        self.head_line = known.or(head.last()).map_or(0, |row| row.line());
    }

    /// Takes the first row of data for the header.
    pub(crate) fn promote_first_row(&mut self) {
        if let Some((titles, line)) = { self.rows().next().map(|row| (titles_of(row), row.line())) } {
            (self.titles, self.head_line) = (titles, line);
        }
    }

    /// The rows of data.
    pub(crate) fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        self.table.rows().skip_while(|row| row.line() <= self.head_line)
    }

    /// The rows of data, and among them those written out as empty cells.
    pub(crate) fn rows_with_blanks(&self) -> impl Iterator<Item = Row<'_>> {
        // Blank rows under a title are mere spacing.
        let under_title = self.head_line > 0 && self.titles.is_empty();
        let is_above = move |row: &Row| row.line() <= self.head_line || under_title && row.cells().all(str::is_empty);
        self.table.rows_with_blanks().skip_while(is_above)
    }

    /// The column with one of these titles.
    pub(crate) fn column(&self, titles: &[&str]) -> Option<usize> {
        titles.iter().find_map(|wanted| self.titles.iter().position(|title| title == wanted))
    }

    /// The columns titled `Castle 1`, `Castle 2` and so on, in that order, if there are such titles.
    pub(crate) fn castle_columns(&self) -> Result<Option<Vec<usize>>, Error> {
        let numbered =
            self.titles.iter().enumerate().filter_map(|(column, title)| Some((castle_number(title)?, column)));
        let mut castles: Vec<(usize, usize)> = numbered.collect();
        castles.sort_unstable();
        let Some(&(first, _)) = castles.first() else { return Ok(None) };
        for (expected, &(found, _)) in (first.min(1)..).zip(&castles) {
            if found != expected {
                let fault =
                    if found < expected { format!("castle {found} twice") } else { format!("no castle {expected}") };
                return Err(self.input.error(format!("the header has {fault}")).at_line(self.head_line));
            }
        }
        Ok(Some(castles.into_iter().map(|(_, column)| column).collect()))
    }

    /// What each column holds in the rows at the top.
    pub(crate) fn census(&self) -> Vec<Census> {
        let sample = self.rows().take(SAMPLE_ROWS);
        let width = sample.clone().map(Row::width).max().unwrap_or(0).max(self.titles.len());
        let mut columns = vec![Census { rows: sample.clone().count(), numbers: 0, words: 0 }; width];
        for row in sample {
            for (column, census) in columns.iter_mut().enumerate().take(row.width()) {
                census.numbers += usize::from(row.number(column).is_some());
                census.words += usize::from(is_word(row, column));
            }
        }
        columns
    }

    /// An error at a row.
    pub(crate) fn error(&self, row: Row, cause: impl ToString) -> Error {
        self.input.error(cause).at_line(row.line())
    }

    /// A cell that must hold a whole number from `least` up.
    pub(crate) fn count(&self, row: Row, column: usize, least: usize) -> Result<usize, Error> {
        let number = row.number(column).and_then(|number| number.parse::<f64>().ok());
        let count = number.filter(|number| number.fract() == 0.0 && (least as f64..1e15).contains(number));
        count.map(|count| count as usize).ok_or_else(|| {
            let (title, cell) = (&self.titles[column], crate::error::quoted(row.cell(column)));
            self.error(row, format!("under \"{title}\", {cell} is not a whole number from {least} up"))
        })
    }
}

/// How many of a column's cells are numbers, and how many are other text.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Census {
    pub(crate) rows: usize,
    pub(crate) numbers: usize,
    pub(crate) words: usize,
}

/// Whether a cell is empty, or stands for nothing.
pub(crate) fn is_missing(cell: &str) -> bool {
    PLACEHOLDERS.iter().any(|placeholder| cell.eq_ignore_ascii_case(placeholder))
}

fn is_word(row: Row, column: usize) -> bool {
    !is_missing(row.cell(column)) && row.number(column).is_none()
}

fn count_words(row: Row) -> usize {
    (0..row.width()).filter(|&column| is_word(row, column)).count()
}

fn count_numbers(row: Row) -> usize {
    (0..row.width()).filter(|&column| row.number(column).is_some()).count()
}

/// Whether a row is data, if perhaps mistyped, in a table whose rows hold `usual` numbers.
fn is_data(row: Row, usual: usize) -> bool {
    let (numbers, words) = (count_numbers(row), count_words(row));
    // Spaces part "Castle 1 Castle 2" into words and numbers.
    let names_castles = row.cells().filter(|cell| cell.eq_ignore_ascii_case("castle")).count() >= 2;
    let fills_a_row = 2 * numbers > usual || numbers > 0 && numbers + words >= usual;
    (words == 0 || fills_a_row) && !names_castles && !has_known_titles(row)
}

fn titles_of(row: Row) -> Vec<String> {
    row.cells().map(|cell| cell.trim_start_matches("# ").to_lowercase()).collect()
}

fn has_known_titles(row: Row) -> bool {
    let titles = titles_of(row);
    titles.iter().any(|title| title == "row") || titles.iter().filter_map(|title| castle_number(title)).count() >= 2
}

/// The 3 in `castle 3`, `c3` or `tower #3 (3 points)`.
fn castle_number(title: &str) -> Option<usize> {
    let rest = CASTLE_WORDS.iter().find_map(|word| title.strip_prefix(word))?;
    rest.split(|letter: char| !letter.is_alphanumeric()).find(|word| !word.is_empty())?.parse().ok()
}
