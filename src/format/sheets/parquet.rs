//! Parquet files, a row at a time.

use super::{field, guarded, number, seekable};
use crate::format::{
    ReadError, cells,
    reader::{Document, Documents},
    source::{Input, Text},
};
use bytes::Bytes;
use itertools::Itertools;
use parquet::{
    errors::ParquetError,
    file::reader::{ChunkReader, FileReader, Length, SerializedFileReader},
    record::{Field, reader::RowIter},
};
use std::{
    fs::File,
    io::{self, BufRead, BufReader, Cursor, Read},
};

/// The most that a page may unpack to. Writers aim at 1 MiB.
const MAX_PAGE: u64 = 256 << 20;

pub(in crate::format) fn parquet(input: Input) -> Result<Documents, ReadError> {
    let file = seekable(input)?;
    let reader = guarded("Parquet file", || SerializedFileReader::new(Bounded(file)))?;
    let columns = reader.metadata().file_metadata().schema().get_fields();
    let header = line(columns.iter().map(|column| column.name().to_owned()).collect());
    let rows = guarded("Parquet file", || Ok::<_, String>(RowIter::from_file_into(Box::new(reader))))?;
    let text = Text::new(Box::new(Rows { rows, line: Cursor::new(header) }));
    // The header is not a row of the file, so the first row after it is row 1.
    Ok(Box::new(std::iter::once(Ok(Document { text, sheet: None, first_row: Some(0) }))))
}

/// A file that refuses a page over the limit, since the parser reserves whatever size a page declares.
struct Bounded(File);

impl Length for Bounded {
    fn len(&self) -> u64 {
        self.0.len()
    }
}

impl ChunkReader for Bounded {
    type T = BufReader<File>;

    /// The parser asks for this at the header of each page.
    fn get_read(&self, start: u64) -> Result<Self::T, ParquetError> {
        let mut reader = self.0.get_read(start)?;
        // In Thrift's compact form a header starts with the page's type and then its size: doubled, seven bits a byte.
        if let [0x15, 0..8, 0x15, size @ ..] = reader.fill_buf()? {
            let length = size.iter().take(5).take_while_inclusive(|&&byte| byte >= 0x80).count();
            if size[..length].iter().rfold(0, |high, &byte| high << 7 | u64::from(byte & 0x7f)) / 2 > MAX_PAGE {
                return Err(ParquetError::General("a page unpacks to more than the limit of 256 MiB".into()));
            }
        }
        Ok(reader)
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes, ParquetError> {
        if start.saturating_add(length as u64) > self.len() {
            return Err(ParquetError::General("it is cut short".into()));
        }
        self.0.get_bytes(start, length)
    }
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

/// Every row is a record, so none may pass for a comment or an empty row, and a single column needs a comma.
fn line(values: Vec<String>) -> String {
    let shielded = |value| match field(value) {
        bare if cells::is_comment(&bare) => format!("\"{bare}\"").into(),
        field => field,
    };
    let end = match values.len() {
        _ if values.iter().all(String::is_empty) => ",null\n",
        1 => ",\n",
        _ => "\n",
    };
    values.iter().map(String::as_str).map(shielded).join(",") + end
}

/// Text, or a byte for each cell, or something else such as a picture.
fn binary(bytes: &[u8]) -> String {
    if cells::size_of(bytes.len()).is_some_and(|size| bytes.iter().all(|&byte| usize::from(byte) <= size)) {
        return format!("[{}]", bytes.iter().join(","));
    }
    str::from_utf8(bytes).map_or_else(|_| format!("[{} bytes]", bytes.len()), String::from)
}

fn text(field: &Field) -> String {
    match field {
        Field::Null => String::new(),
        Field::Str(text) => text.clone(),
        Field::Bytes(bytes) => binary(bytes.data()),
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
