//! Parquet files, a row at a time.

use super::{guarded, number, seekable};
use crate::format::{
    ReadError,
    reader::{Document, Documents},
    source::{Input, Text},
    write::csv_field,
};
use itertools::Itertools;
use parquet::{
    file::reader::{FileReader, SerializedFileReader},
    record::{Field, reader::RowIter},
};
use std::io::{self, Cursor, Read};

pub(in crate::format) fn parquet(input: Input) -> Result<Documents, ReadError> {
    let file = seekable(input)?;
    let reader = guarded("Parquet file", || SerializedFileReader::new(file))?;
    let columns = reader.metadata().file_metadata().schema().get_fields();
    let header = line(columns.iter().map(|column| column.name().to_owned()).collect());
    let rows = guarded("Parquet file", || Ok::<_, String>(RowIter::from_file_into(Box::new(reader))))?;
    let text = Text::new(Box::new(Rows { rows, line: Cursor::new(header) }));
    // The header is not a row of the file, so the first row after it is row 1.
    Ok(Box::new(std::iter::once(Ok(Document { text, sheet: None, first_row: Some(0) }))))
}

/// The rows as lines of CSV.
struct Rows {
    rows: RowIter<'static>,
    line: Cursor<String>,
}

impl Read for Rows {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut filled = self.line.read(buffer)?;
        while filled < buffer.len() {
            let row = guarded("Parquet file", || self.rows.next().transpose()).map_err(io::Error::other)?;
            let Some(row) = row else { break };
            self.line = Cursor::new(line(row.get_column_iter().map(|(_, field)| text(field)).collect()));
            filled += self.line.read(&mut buffer[filled..])?;
        }
        Ok(filled)
    }
}

fn line(fields: Vec<String>) -> String {
    // A single column still needs a comma to be read as a table, in which a bad row is a bad record.
    fields.iter().map(|field| csv_field(field)).join(",") + if fields.len() == 1 { ",\n" } else { "\n" }
}

fn text(field: &Field) -> String {
    match field {
        Field::Null => String::new(),
        Field::Str(text) => text.clone(),
        Field::Bytes(bytes) => String::from_utf8_lossy(bytes.data()).into(),
        Field::Float(value) => number(f64::from(*value)),
        Field::Double(value) => number(*value),
        Field::ListInternal(list) => {
            let element = |field: &Field| {
                if matches!(field, Field::Null | Field::Str(_)) { field.to_string() } else { text(field) }
            };
            format!("[{}]", list.elements().iter().map(element).join(","))
        }
        other => other.to_string(),
    }
}
