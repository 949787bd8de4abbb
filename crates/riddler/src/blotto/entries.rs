//! Files of entries, pooled into a field.

use std::collections::BTreeMap;

use riddler_blotto::{self as game, Amount, Field};
use serde::Serialize;

use super::RuleOptions;
use super::columns::{Columns, numbers_the_castles};
use crate::sheet::Sheet;
use crate::{Error, Input};

/// A row that holds no valid entry.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Skipped {
    /// Its position among the data rows of the pooled files, from 1.
    pub row: usize,
    /// The file that it is in.
    pub file: String,
    /// The line on which it starts, from 1.
    pub line: usize,
    /// What is wrong with it.
    pub reason: String,
}

/// The valid entries of one or more files, and the rows that were skipped.
#[derive(Debug, Clone)]
pub struct Entries {
    field: Field,
    /// Each entry's row, from 1.
    rows: Vec<usize>,
    /// Each entry's name, up to the last that has one.
    names: Vec<Option<Box<str>>>,
    skipped: Vec<Skipped>,
    warnings: Vec<String>,
}

impl Entries {
    /// Reads and pools files, each of which must hold a valid entry.
    pub fn load(inputs: &[Input], options: &RuleOptions) -> Result<Self, Error> {
        let army = options.rules(None)?.enemy_soldiers();
        let mut pool: Option<Self> = None;
        for input in inputs {
            let mut sheet = Sheet::read(input)?;
            let remark = take_numbered_header(&mut sheet, army);
            let columns = Columns::find(&sheet)?;
            let rules = options.rules(Some(columns.len())).map_err(|error| error.about(input))?;
            let pool = pool.get_or_insert_with(|| Field::new(rules).into());
            pool.warnings.extend(remark);
            pool.add(&sheet, &columns, options)?;
        }
        pool.ok_or_else(|| Error::usage("no file of entries was given"))
    }

    /// The valid entries, in row order.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The rows that hold no valid entry.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    /// What seems wrong with the files as a whole.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The row, from 1, of the entry at this index of the field.
    pub(crate) fn row(&self, index: usize) -> usize {
        self.rows[index]
    }

    /// The name of the entry at this index of the field, if its file gives one.
    pub(crate) fn name(&self, index: usize) -> Option<&str> {
        self.names.get(index)?.as_deref()
    }

    /// Refuses a skipped row, for work in which a missing entry would falsify all the others.
    pub(super) fn require_every_row(&self) -> Result<(), Error> {
        let Some(first) = self.skipped.first() else { return Ok(()) };
        let error = Error::input(&first.reason).about(&first.file).at_line(first.line);
        Err(error.with_help("mend or remove the row, since the order of the rows depends on every entry"))
    }

    fn add(&mut self, sheet: &Sheet, columns: &Columns, options: &RuleOptions) -> Result<(), Error> {
        self.check_width(sheet, columns.len(), options)?;
        let (entries_before, skipped_before) = (self.rows.len(), self.skipped.len());
        let mut overspent = BTreeMap::<Amount, usize>::new();
        for (row, cells) in (entries_before + skipped_before + 1..).zip(sheet.rows()) {
            let reason = match columns.plan(cells).map(|plan| self.field.push(&plan)) {
                Ok(Ok(())) => {
                    self.rows.push(row);
                    continue;
                }
                Ok(Err(fault @ game::Error::Overspent { spent, .. })) => {
                    *overspent.entry(spent).or_default() += 1;
                    fault.to_string()
                }
                Ok(Err(fault)) => return Err(sheet.error(cells, fault)),
                Err(reason) => reason,
            };
            self.skipped.push(Skipped { row, file: sheet.input.to_string(), line: cells.line(), reason });
        }
        let (valid, skipped) = (self.rows.len() - entries_before, &self.skipped[skipped_before..]);
        let advice = army_advice(&overspent, valid + skipped.len(), options);
        if valid == 0 {
            return Err(no_entries(sheet, skipped.first(), advice));
        }
        self.warnings.extend(advice.map(|advice| format!("{}: {advice}", sheet.input)));
        Ok(())
    }

    fn check_width(&self, sheet: &Sheet, width: usize, options: &RuleOptions) -> Result<(), Error> {
        let castles = self.field.rules().castles();
        let source = match (&options.values, options.castles) {
            _ if width == castles => return Ok(()),
            (Some(_), _) => "--values lists",
            (None, Some(_)) => "--castles says",
            (None, None) => "the file before it has",
        };
        let error = sheet.input.error(format!("it has {width} castles, but {source} {castles}"));
        Err(error.with_help("if some columns aren't castles, title the ones that are Castle 1, Castle 2, ..."))
    }
}

impl From<Field> for Entries {
    fn from(field: Field) -> Self {
        let rows = (1..=field.len()).collect();
        Self { rows, field, names: Vec::new(), skipped: Vec::new(), warnings: Vec::new() }
    }
}

/// Takes a first row of 1, 2, 3... for the header, and says so, since it could be a short entry.
fn take_numbered_header(sheet: &mut Sheet, army: Amount) -> Option<String> {
    let line = sheet.rows().next().filter(|row| sheet.titles.is_empty() && numbers_the_castles(*row, army))?.line();
    sheet.rows().nth(1)?;
    sheet.promote_first_row();
    Some(format!("{}, line {line}: taken for the header, since it counts the castles", sheet.input))
}

/// When most rows spend too much, the rules are more likely wrong than the rows.
fn army_advice(overspent: &BTreeMap<Amount, usize>, rows: usize, options: &RuleOptions) -> Option<String> {
    let (spent, &count) = overspent.iter().max_by_key(|(_, count)| **count)?;
    let flag = if options.enemy_soldiers.is_some() { "--enemy-soldiers" } else { "--soldiers" };
    if 2 * count > rows {
        return Some(format!("most rows add up to {spent}: try {flag} {spent}"));
    }
    let advice = format!("most rows spend too much: set {flag}, or title the castles' columns Castle 1, Castle 2, ...");
    (2 * overspent.values().sum::<usize>() > rows).then_some(advice)
}

fn no_entries(sheet: &Sheet, first: Option<&Skipped>, advice: Option<String>) -> Error {
    let why = first.map(|first| format!(" (line {}: {})", first.line, first.reason)).unwrap_or_default();
    advice.into_iter().fold(sheet.input.error(format!("no row is a valid entry{why}")), Error::with_help)
}
