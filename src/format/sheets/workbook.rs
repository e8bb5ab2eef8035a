//! Excel workbooks: each sheet is read as a table, or as grids with a digit in each cell.

use super::{field, guarded, number, seekable};
use crate::format::{
    MAX_RECORD, ReadError,
    reader::{Document, Documents},
    source::{Input, Text},
};
use calamine::{DataRef, Reader, SheetType, Xlsx};
use std::{
    error::Error,
    fs::File,
    io::{BufRead, BufReader, BufWriter, Seek, Write},
};

type Workbook = Xlsx<BufReader<File>>;
type Failure = Box<dyn Error>;

/// The most that a workbook may unpack to.
const MAX_UNPACKED: u64 = 512 << 20;
/// The most tags outside the sheets. What they hold, the shared strings above all, is kept in memory.
const MAX_KEPT_TAGS: u64 = 12_000_000;
/// Excel's own limits.
const MAX_ROWS: u32 = 1 << 20;
const MAX_COLUMNS: u32 = 1 << 14;
/// Rows are filled up to the width of the sheet where that could be a grid's, whose empty cells count.
const MAX_FILLED: u32 = 700;

pub(in crate::format) fn workbook(input: Input) -> Result<Documents, ReadError> {
    let mut file = seekable(input)?;
    if !guarded("zip archive", || is_workbook(&file))? {
        return Err(ReadError::new(
            "this is a zip archive, but not an xlsx workbook; unpack it, or save it as xlsx or CSV",
        ));
    }
    file.rewind()?;
    let mut workbook = guarded("workbook", || Workbook::new(BufReader::new(file)))?;
    let sheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<String> = sheets.map(|sheet| sheet.name.clone()).collect();
    if names.is_empty() {
        return Err(ReadError::new("no puzzle found: the workbook has no sheet"));
    }
    let (several, mut budget) = (names.len() > 1, MAX_UNPACKED);
    Ok(Box::new(names.into_iter().map(move |name| {
        let text = guarded("workbook", || sheet(&mut workbook, &name, &mut budget))?;
        Ok(Document { text, sheet: several.then_some(name), first_row: Some(1) })
    })))
}

/// Unpacks every part once to hold it to the limits, since the sizes that an archive declares can lie.
fn is_workbook(file: &File) -> Result<bool, Failure> {
    let mut archive = zip::ZipArchive::new(BufReader::new(file))?;
    if archive.by_name("xl/workbook.xml").is_err() {
        return Ok(false);
    }
    let (mut unpacked, mut kept_tags) = (0, 0);
    for index in 0..archive.len() {
        let part = archive.by_index(index)?;
        let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
        let (is_xml, is_sheet) = (!name.contains("/media/") && !name.ends_with(".bin"), name.contains("worksheets/"));
        let (mut part, mut run) = (BufReader::new(part), 0);
        while let bytes @ [_, ..] = part.fill_buf()? {
            let length = bytes.len();
            run = memchr::memrchr(b'<', bytes).map_or(run + length, |last| length - last);
            kept_tags += if is_xml && !is_sheet { memchr::memchr_iter(b'<', bytes).count() as u64 } else { 0 };
            unpacked += length as u64;
            if unpacked > MAX_UNPACKED || kept_tags > MAX_KEPT_TAGS {
                return Err("it unpacks to more than the limit of 512 MiB or 3 million strings; save it as CSV".into());
            }
            if is_xml && run > MAX_RECORD {
                return Err("a cell is longer than the limit of 1 MiB for a record".into());
            }
            part.consume(length);
        }
    }
    Ok(true)
}

/// How wide the top of the sheet is, cells that have only a style included.
fn width(workbook: &mut Workbook, name: &str) -> Result<u32, Failure> {
    let mut cells = workbook.worksheet_cells_reader(name)?;
    let mut width = cells.dimensions().end.1;
    for _ in 0..4096 {
        let Some(cell) = cells.next_cell()? else { break };
        width = width.max(cell.get_position().1);
    }
    Ok(width)
}

/// The sheet as CSV, with a line for every row, the empty ones too.
fn sheet(workbook: &mut Workbook, name: &str, budget: &mut u64) -> Result<Text, Failure> {
    let last_column = Some(width(workbook, name)?).filter(|&last| last < MAX_FILLED).unwrap_or(0);
    let mut cells = workbook.worksheet_cells_reader(name)?;
    let mut out = BufWriter::new(tempfile::spooled_tempfile(4 << 20));
    let (mut row, mut column, mut is_taken) = (0, 0, false);
    let mut put = |text: &str| -> Result<(), Failure> {
        *budget = budget.checked_sub(text.len() as u64).ok_or("its cells come to more than the limit of 512 MiB")?;
        Ok(out.write_all(text.as_bytes())?)
    };
    let commas = |from: u32, to: u32| ",".repeat(to.saturating_sub(from) as usize);
    while let Some(cell) = cells.next_cell()? {
        let position = cell.get_position();
        if position < (row, column + u32::from(is_taken)) || position.0 >= MAX_ROWS || position.1 >= MAX_COLUMNS {
            return Err("its cells are out of order or out of range".into());
        }
        while row < position.0 {
            put(&(commas(column, last_column) + "\n"))?;
            (row, column) = (row + 1, 0);
        }
        put(&commas(column, position.1))?;
        put(&field(&text(cell.get_value())))?;
        (column, is_taken) = (position.1, true);
    }
    put(&commas(column, last_column))?;
    let mut spool = out.into_inner().map_err(|error| error.into_error())?;
    spool.rewind()?;
    Ok(Text::new(Box::new(spool)))
}

fn text(value: &DataRef) -> String {
    match value {
        DataRef::Float(value) => number(*value),
        DataRef::DateTime(value) if value.is_datetime() && (0.0..3e6).contains(&value.as_f64()) => {
            let (year, month, day, ..) = value.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => calamine::Data::from(other.clone()).to_string(),
    }
}
