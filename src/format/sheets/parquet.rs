//! Parquet files, a row at a time.

use super::shared::{guarded, number, spool};
use crate::format::{
    buffer::{LEFT_OUT, SheetRow, SheetRows},
    cells,
    error::ReadError,
    source::Input,
};
use bytes::Bytes;
use itertools::Itertools;
use parquet::{
    basic::ConvertedType,
    errors::ParquetError,
    file::reader::{ChunkReader, FileReader, Length, SerializedFileReader},
    record::{Field, Row, reader::RowIter},
    schema::types::Type,
};
use std::{
    fs::File,
    io::{BufRead, BufReader},
};

/// The most that a page may unpack to. Writers aim at 1 MiB.
const MAX_PAGE: u64 = 256 << 20;
/// The end of the year 9999.
const LAST_SECOND: u64 = 253_402_300_799;

/// The names of the columns as row 0, and then the rows.
pub(in crate::format) fn rows(input: Input) -> Result<SheetRows, ReadError> {
    let file = match input {
        Input::File(file) => file,
        Input::Stream(stream) => spool(stream, tempfile::tempfile()?)?,
    };
    let reader = guarded("Parquet file", || SerializedFileReader::new(Bounded(file)))?;
    let schema = reader.metadata().file_metadata().schema().clone();
    let (columns, unreadable): (Vec<_>, Vec<_>) = schema.get_fields().iter().cloned().partition(|it| is_readable(it));
    let names = columns.iter().chain(&unreadable).map(|column| Some(column.name().into()));
    let header = SheetRow { number: 0, cells: names.collect() };
    let left_out = vec![Some(format!("{LEFT_OUT}[an interval]")); unreadable.len()];
    let mut rows = guarded("Parquet file", || {
        let readable = Type::group_type_builder(schema.name()).with_fields(columns).build()?;
        RowIter::from_file_into(Box::new(reader)).project(Some(readable))
    })?;
    let rows = (1..).map_while(move |number| {
        let cells =
            |row: Row| row.get_column_iter().map(|(_, field)| Some(text(field))).chain(left_out.clone()).collect();
        let row = guarded("Parquet file", || rows.next().map(|row| row.map(cells)).transpose()).transpose()?;
        Some(row.map(|cells| SheetRow { number, cells }))
    });
    Ok(Box::new([Ok(header)].into_iter().chain(rows)))
}

/// The parser has no value for a length of time, which is neither a puzzle nor a rule.
fn is_readable(column: &Type) -> bool {
    let is_interval = column.get_basic_info().converted_type() == ConvertedType::INTERVAL;
    !is_interval && (column.is_primitive() || column.get_fields().iter().all(|inner| is_readable(inner)))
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

/// A byte for each cell, text, a UUID or other bytes in hexadecimal. A picture is too large to carry along.
fn binary(bytes: &[u8]) -> String {
    const LONGEST: usize = 64_000;
    let hex = || bytes.iter().map(|byte| format!("{byte:02x}")).join("");
    match str::from_utf8(bytes) {
        _ if cells::size_of(bytes.len()).is_some_and(|size| bytes.iter().all(|&byte| usize::from(byte) <= size)) => {
            format!("[{}]", bytes.iter().join(","))
        }
        Ok(text) if bytes.len() != 16 || !text.contains(char::is_control) => text.into(),
        _ if bytes.len() == 16 => [0..8, 8..12, 12..16, 16..20, 20..32].map(|part| hex()[part].to_owned()).join("-"),
        _ if bytes.len() <= LONGEST => hex(),
        _ => format!("{LEFT_OUT}[{} bytes]", bytes.len()),
    }
}

fn text(field: &Field) -> String {
    match field {
        Field::Null => String::new(),
        Field::Str(text) => text.clone(),
        Field::Bytes(bytes) => binary(bytes.data()),
        Field::Float(value) if value.abs() < 1e15 => value.to_string(),
        Field::Float(value) => number(f64::from(*value)),
        Field::Double(value) => number(*value),
        Field::Decimal(_) => field.to_string().trim_end_matches('.').into(),
        // Some programs mark an open end with a time that no calendar reaches.
        Field::TimestampMillis(time) if time.unsigned_abs() > LAST_SECOND * 1000 => time.to_string(),
        Field::TimestampMicros(time) if time.unsigned_abs() > LAST_SECOND * 1_000_000 => time.to_string(),
        Field::Date(day) if u64::from(day.unsigned_abs()) > LAST_SECOND / 86_400 => day.to_string(),
        Field::ListInternal(list) => format!("[{}]", list.elements().iter().map(json).join(",")),
        Field::Group(group) => {
            // Structs of several kinds share all their keys, and each leaves those of the others null.
            let members = group.get_column_iter().filter(|(_, value)| **value != Field::Null);
            format!("{{{}}}", members.map(|(name, it)| format!("{name:?}:{}", json(it))).join(","))
        }
        Field::MapInternal(map) => {
            format!("{{{}}}", map.entries().iter().map(|(key, it)| format!("{:?}:{}", text(key), json(it))).join(","))
        }
        other => other.to_string(),
    }
}

/// A value within a list or a group.
fn json(field: &Field) -> String {
    match field {
        Field::Null => "null".into(),
        Field::Str(_) | Field::Date(_) | Field::TimestampMillis(_) | Field::TimestampMicros(_) | Field::Bytes(_) => {
            serde_json::Value::from(text(field)).to_string()
        }
        other => text(other),
    }
}
