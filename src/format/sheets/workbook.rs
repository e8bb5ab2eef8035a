//! Excel workbooks: each sheet is read as a table, or as grids with a digit in each cell.

use super::{
    range::Range,
    shared::{guarded, number, spool},
};
use crate::format::{
    buffer::{MAX_RECORD, SheetRow, SheetRows},
    error::ReadError,
    sink::Sheet,
    source::{Input, scratch},
};
use crate::puzzle::{MAX_SIZE, MIN_SIZE};
use calamine::{DataRef, Dimensions, ExcelDateTime, Reader, SheetType, Style, Xlsx};
use itertools::Itertools;
use std::{
    collections::{BTreeMap, BTreeSet},
    error::Error,
    io::{BufRead, BufReader, BufWriter, Read, Seek, Write},
};

trait Seekable: Read + Seek + Send {}
impl<T: Read + Seek + Send> Seekable for T {}

type Workbook = Xlsx<BufReader<Box<dyn Seekable>>>;
/// The cells that have a value, and whether it is longer than a digit; none if the sheet has too many to be grids.
type Filled = BTreeMap<(u32, u32), bool>;
type Failure = Box<dyn Error>;

/// The most that a workbook may unpack to.
const MAX_UNPACKED: u64 = 512 << 20;
/// The most tags outside the sheets. What they hold, the shared strings above all, is kept in memory.
const MAX_KEPT_TAGS: u64 = 12_000_000;
/// Excel's own limits.
const MAX_ROWS: u32 = 1 << 20;
const MAX_COLUMNS: u32 = 1 << 14;
/// Rows are filled up to the width of the sheet where that could be a grid's, whose empty cells count.
const MAX_FILLED: usize = 700;

/// Each sheet with its rows; with a range, the part that it names.
pub(in crate::format) fn sheets(
    input: Input,
    range: Option<Range>,
) -> Result<impl Iterator<Item = Result<(Sheet, SheetRows), ReadError>> + Send, ReadError> {
    let mut file: Box<dyn Seekable> = match input {
        Input::File(file) => Box::new(file),
        Input::Stream(stream) => Box::new(spool(stream, scratch())?),
    };
    if let Some(what) = guarded("zip archive", || other_archive(&mut file))? {
        return Err(ReadError::new(format!("this is {what}")));
    }
    file.rewind()?;
    let mut workbook = guarded("workbook", || Workbook::new(BufReader::new(file)))?;
    let sheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let (mut names, mut budget) = (Vec::from_iter(sheets.map(|sheet| sheet.name.clone())), MAX_UNPACKED);
    let (has_others, wanted) = (names.len() > 1, range.as_ref().and_then(|range| range.sheet.clone()));
    names.retain(|name| wanted.as_ref().is_none_or(|wanted| wanted.eq_ignore_ascii_case(name)));
    if names.is_empty() {
        return Err(ReadError::new("no puzzle found: the workbook has no such sheet"));
    }
    Ok(names.into_iter().map(move |name| {
        let (mut rows, filled) = guarded("workbook", || rows(&mut workbook, &name, &mut budget))?;
        let merges = if filled.is_empty() {
            Vec::new()
        } else {
            guarded("workbook", || workbook.merge_cells_by_sheet_name(&name))?
        };
        if let Some(range) = range.clone() {
            rows = range.crop(rows, true);
        }
        let (merged_rows, merged_columns) =
            (continued(&merges, &filled, |(row, _)| row), continued(&merges, &filled, |(_, column)| column));
        let sheet =
            Sheet { name, has_others, merged_columns: merged_columns.iter().map(|&column| column as usize).collect() };
        let kept = rows.filter_ok(move |row| !merged_rows.contains(&(row.number as u32 - 1))).map_ok(move |mut row| {
            let mut columns = 0..;
            row.cells.retain(|_| columns.next().is_some_and(|column| !merged_columns.contains(&column)));
            row
        });
        Ok((sheet, Box::new(kept) as SheetRows))
    }))
}

/// The rows or columns that only continue the merged cells of a grid, which are several and hold no words.
fn continued(merges: &[Dimensions], filled: &Filled, along: fn((u32, u32)) -> u32) -> BTreeSet<u32> {
    let cells = merges.iter().filter(|merge| filled.get(&merge.start) != Some(&true));
    let covered = cells.flat_map(|merge| (along(merge.start) + 1..=along(merge.end)).take(MAX_SIZE)).counts();
    let started: BTreeSet<u32> =
        merges.iter().map(|merge| merge.start).chain(filled.keys().copied()).map(along).collect();
    covered.into_iter().filter(|(at, count)| *count >= MIN_SIZE && !started.contains(at)).map(|(at, _)| at).collect()
}

/// How many digits the format pads a number to, as `000` does; where that changes down each column.
fn paddings(workbook: &mut Workbook, name: &str) -> Result<BTreeMap<(u32, u32), usize>, Failure> {
    let padding = |style: &Style| {
        let code = style.number_format.as_ref().map_or("", |format| &format.format_code);
        if code.len() > 1 && code.bytes().all(|byte| byte == b'0') { code.len().min(MAX_FILLED) } else { 0 }
    };
    let mut reader = workbook.worksheet_cells_reader(name)?;
    let (widths, mut changes) = (reader.styles().iter().map(padding).collect_vec(), BTreeMap::new());
    while widths.iter().any(|&width| width > 0)
        && let Some((cell, style)) = reader.next_cell_with_style_id()?
    {
        let ((row, column), width) = (cell.get_position(), widths.get(style).copied().unwrap_or(0));
        if padding_at(&changes, row, column) != width {
            changes.insert((column, row), width);
        }
    }
    Ok(changes)
}

fn padding_at(changes: &BTreeMap<(u32, u32), usize>, row: u32, column: u32) -> usize {
    changes.range((column, 0)..=(column, row)).next_back().map_or(0, |(_, &width)| width)
}

/// What the archive is, if it is no workbook. Unpacks every part of one once to hold it to the limits, since the sizes
/// that an archive declares can lie.
fn other_archive(file: &mut impl Seekable) -> Result<Option<&'static str>, Failure> {
    let mut archive = zip::ZipArchive::new(BufReader::new(file))?;
    let others = [
        ("word/document.xml", "a Word document; copy its puzzles out as text, or its table into a spreadsheet"),
        ("ppt/presentation.xml", "a PowerPoint presentation; copy its puzzles out as text"),
        ("content.xml", "an OpenDocument file; save it as xlsx, CSV or text"),
    ];
    if archive.by_name("xl/workbook.xml").is_err() {
        let other = others.into_iter().find(|(part, _)| archive.by_name(part).is_ok());
        return Ok(Some(other.map_or("a zip archive, but not an xlsx workbook; unpack it", |(_, what)| what)));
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
    Ok(None)
}

/// The rows of a sheet, the empty ones too. The parser cannot be left waiting, so they are set aside until wanted.
fn rows(workbook: &mut Workbook, name: &str, budget: &mut u64) -> Result<(SheetRows, Filled), Failure> {
    const MOST_FILLED: usize = 100_000;
    let (paddings, mut filled) = (paddings(workbook, name)?, Some(Filled::new()));
    let mut reader = workbook.worksheet_cells_reader(name)?;
    let (extent, mut out) = (reader.dimensions(), BufWriter::new(scratch()));
    let (mut row, mut cells, mut width, mut has_text) = (0, Vec::new(), 0, false);
    loop {
        let cell = reader.next_cell_with_formula()?;
        let (next, column) = cell.as_ref().map_or((row + 1, 0), |cell| cell.pos);
        if (next, column as usize) < (row, cells.len()) || next > MAX_ROWS || column >= MAX_COLUMNS {
            return Err("its cells are out of order or out of range".into());
        } else if next > row {
            width = width.max(cells.len());
            let line = serde_json::to_string(&(row + 1, std::mem::take(&mut cells)))?;
            *budget =
                budget.checked_sub(line.len() as u64).ok_or("its cells come to more than the limit of 512 MiB")?;
            writeln!(out, "{line}")?;
        }
        let Some(cell) = cell else { break };
        let value = match (cell.value, cell.formula) {
            (DataRef::Empty, Some(formula)) => format!("={formula}"),
            (DataRef::Float(value), _) if value.fract() == 0.0 && (0.0..1e15).contains(&value) => {
                format!("{value:0width$}", width = padding_at(&paddings, next, column))
            }
            (value, _) => text(&value),
        };
        filled = filled.filter(|filled| filled.len() < MOST_FILLED);
        filled.iter_mut().filter(|_| !value.is_empty()).for_each(|filled| _ = filled.insert(cell.pos, value.len() > 3));
        (row, has_text) = (next, has_text || value.len() > 2);
        cells.resize(column as usize, None);
        cells.push(Some(value));
    }
    let mut lines = out.into_inner().map_err(|error| error.into_error())?;
    lines.rewind()?;
    // A sheet that has nothing but digits and declares a square extent has drawn a frame.
    let ((top, left), (bottom, right)) = (extent.start, extent.end);
    let side = bottom.wrapping_sub(top);
    let is_framed = !has_text
        && side == right.wrapping_sub(left)
        && (side as usize) < MAX_SIZE
        && right < MAX_COLUMNS
        && bottom < MAX_ROWS;
    let width = if is_framed { width.max(right as usize + 1) } else { width };
    let written =
        BufReader::new(lines).lines().map(|line| Ok(serde_json::from_str(&line?).map_err(std::io::Error::from)?));
    let last = Some(Ok((bottom.saturating_add(1), Vec::new()))).filter(|_| is_framed && bottom > row);
    let mut previous = 0;
    let rows = written.chain(last).flat_map(move |row: Result<(u32, Vec<Option<String>>), ReadError>| {
        let (number, cells) = match row {
            Ok(row) => row,
            Err(error) => return vec![Err(error)],
        };
        let widened = |number: u32, mut cells: Vec<Option<String>>| {
            cells.resize(if width < MAX_FILLED { width } else { cells.len() }.max(1), None);
            let frame = cells.iter_mut().skip(left as usize).take(side as usize + 1);
            frame
                .filter(|_| is_framed && (top + 1..=bottom + 1).contains(&number))
                .for_each(|cell| _ = cell.get_or_insert_default());
            Ok(SheetRow { number: number.into(), cells })
        };
        let gap =
            (std::mem::replace(&mut previous, number) + 1).max(number.saturating_sub(2 * MAX_SIZE as u32))..number;
        gap.map(|number| widened(number, Vec::new())).chain([widened(number, cells)]).collect()
    });
    Ok((Box::new(rows), filled.unwrap_or_default()))
}

fn text(value: &DataRef) -> String {
    match value {
        DataRef::Float(value) => number(*value),
        DataRef::DateTime(value) if (0.0..3e6).contains(&value.as_f64()) => moment(value),
        other => calamine::Data::from(other.clone()).to_string(),
    }
}

/// A date, a time or both, or a length of time.
fn moment(value: &ExcelDateTime) -> String {
    let millis = (value.as_f64() * 86_400_000.0).round() as u64;
    let clock = |millis: u64| {
        let fraction = if millis.is_multiple_of(1000) { String::new() } else { format!(".{:03}", millis % 1000) };
        format!("{:02}:{:02}:{:02}{fraction}", millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60)
    };
    let (year, month, day, ..) = value.to_ymd_hms_milli();
    match millis % 86_400_000 {
        _ if value.is_duration() || value.as_f64() < 1.0 => clock(millis),
        0 => format!("{year}-{month:02}-{day:02}"),
        time => format!("{year}-{month:02}-{day:02} {}", clock(time)),
    }
}
