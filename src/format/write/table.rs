//! CSV whose rows need not all have the same columns.

use crate::format::{csv, source::scratch};
use itertools::Itertools;
use std::{
    borrow::Cow,
    collections::HashMap,
    io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write},
};
use tempfile::SpooledTempFile;

/// As many as a spreadsheet has.
const MOST_COLUMNS: usize = 1 << 14;

/// A text as one field of CSV: in quotes where it needs them, and after an apostrophe where a spreadsheet would run
/// it as a formula.
pub fn escape_csv(text: &str) -> Cow<'_, str> {
    let is_formula = text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.parse::<f64>().is_err();
    if is_formula {
        csv::field(&format!("'{text}"), b',', false).into_owned().into()
    } else {
        csv::field(text, b',', false)
    }
}

/// Sets rows aside until the last has shown what the header must be. Memory does not grow with them.
#[derive(Debug)]
pub struct TableWriter {
    names: Vec<String>,
    columns: HashMap<String, usize>,
    /// Each row as its number of fields and two lengths on a line, and then its fields and its ending.
    rows: BufWriter<SpooledTempFile>,
}

impl Default for TableWriter {
    fn default() -> Self {
        Self { names: Vec::new(), columns: HashMap::new(), rows: BufWriter::new(scratch()) }
    }
}

impl TableWriter {
    /// The same values, each under a name of its own: one with none is `column_3`, and a repeat gets its number too.
    pub fn named_apart(mut values: Vec<(String, String)>) -> Vec<(String, String)> {
        let repeated = values.iter().map(|(name, _)| name).duplicates().cloned().collect_vec();
        let mut seen = Vec::new();
        for (number, (name, _)) in (1..).zip(&mut values) {
            if name.is_empty() || seen.contains(name) {
                *name = format!("{}_{number}", if name.is_empty() { "column" } else { name.as_str() });
            } else if repeated.contains(name) {
                seen.push(name.clone());
            }
        }
        values
    }

    /// The columns so far.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Takes a row's names and values. `ending` is what follows its last column, with the line end.
    pub fn push(&mut self, values: Vec<(String, String)>, ending: &[u8]) -> io::Result<()> {
        let (values, mut fields) = (Self::named_apart(values), Vec::new());
        for (name, value) in &values {
            let column = self.columns.get(name).copied().unwrap_or_else(|| {
                self.columns.insert(name.clone(), self.names.len());
                self.names.push(name.clone());
                self.names.len() - 1
            });
            fields.resize(fields.len().max(column + 1), Cow::Borrowed(""));
            // The first field of a row must not pass for a comment.
            fields[column] = if column == 0 && value.starts_with(['#', '%', '/']) {
                csv::field(value, b',', true)
            } else {
                escape_csv(value)
            };
        }
        if self.names.len() > MOST_COLUMNS {
            return Err(io::Error::other(format!("the records have more than {MOST_COLUMNS} different fields")));
        }
        let row = fields.join(",");
        write!(self.rows, "{} {} {}\n{row}", fields.len().max(1), row.len(), ending.len())?;
        self.rows.write_all(ending)
    }

    /// Writes the header, with its own ending, and all the rows; nothing if there is none.
    pub fn finish(self, ending: &str, out: &mut dyn Write) -> io::Result<()> {
        let mut rows = self.rows.into_inner()?;
        rows.rewind()?;
        let (mut rows, mut line, mut out) = (BufReader::new(rows), String::new(), BufWriter::new(out));
        if !self.names.is_empty() {
            write!(out, "{}{ending}", self.names.iter().map(|name| escape_csv(name)).join(","))?;
        }
        while rows.read_line(&mut line)? > 0 {
            let numbers = line.split_whitespace().flat_map(str::parse::<usize>).collect_tuple();
            let (fields, length, ending) = numbers.ok_or(io::ErrorKind::InvalidData)?;
            let mut text = vec![0; length + ending];
            rows.read_exact(&mut text)?;
            text.splice(length..length, vec![b','; self.names.len().saturating_sub(fields)]);
            out.write_all(&text)?;
            line.clear();
        }
        out.flush()
    }
}
