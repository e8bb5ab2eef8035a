//! The part of a sheet that the user names, as in `Sheet1!B2:J10`.

use crate::format::{
    buffer::{Buffer, HEAD, SheetRow, SheetRows},
    csv,
    error::{ReadError, Setting},
    options::ReadOptions,
};
use std::ops::RangeInclusive;

/// The most empty rows or columns that a range adds to a sheet.
const MOST_ADDED: u64 = 200;

#[derive(Clone)]
pub(in crate::format) struct Range {
    #[cfg_attr(not(feature = "xlsx"), expect(dead_code, reason = "only a workbook has sheets"))]
    pub sheet: Option<String>,
    rows: RangeInclusive<u64>,
    columns: RangeInclusive<u64>,
}

impl Range {
    /// The range that the options name, if any.
    pub fn asked(options: &ReadOptions) -> Result<Option<Self>, ReadError> {
        let malformed = || ReadError::new("name the cells as in B2:J10 or Sheet1!B2:J10").settled_by(Setting::Range);
        options.range.as_deref().map(|text| Self::parse(text).ok_or_else(malformed)).transpose()
    }

    fn parse(text: &str) -> Option<Self> {
        let (sheet, cells) = text.rsplit_once('!').map_or((None, text), |(sheet, cells)| (Some(sheet), cells));
        let corner = |name: &str| {
            let name = name.trim().replace('$', "").to_ascii_uppercase();
            let (letters, row) =
                name.split_at(name.find(|c: char| !c.is_ascii_uppercase()).filter(|at| (1..=3).contains(at))?);
            let column = letters.bytes().fold(0, |column, letter| column * 26 + u64::from(letter - b'A') + 1);
            Some((row.parse::<u32>().ok().filter(|&row| row > 0).map(u64::from)?, column - 1))
        };
        let (first, last) = cells.split_once(':').unwrap_or((cells, cells));
        let ((top, left), (bottom, right)) = (corner(first)?, corner(last)?);
        let sheet = sheet.map(|sheet| sheet.trim_matches('\'').into());
        (top <= bottom && left <= right).then_some(Self { sheet, rows: top..=bottom, columns: left..=right })
    }

    /// The cells of the range, all of which count as framed. With `in_place` they stay in their columns.
    pub fn crop(self, rows: SheetRows, in_place: bool) -> SheetRows {
        let (left, right) = (*self.columns.start(), *self.columns.end());
        let (mut rows, mut added) = (rows.peekable(), 0);
        Box::new(self.rows.map_while(move |number| {
            while rows.next_if(|row| row.as_ref().is_ok_and(|row| row.number < number)).is_some() {}
            let cells = match rows.next_if(|row| !row.as_ref().is_ok_and(|row| row.number > number)) {
                Some(Ok(row)) => row.cells,
                Some(Err(error)) => return Some(Err(error)),
                None if rows.peek().is_none() && added == MOST_ADDED => return None,
                None => {
                    added += u64::from(rows.peek().is_none());
                    Vec::new()
                }
            };
            let cell = |column: u64| {
                (column >= left).then(|| cells.get(column as usize).cloned().flatten().unwrap_or_default())
            };
            let columns = if in_place { 0 } else { left }..=right.min(left.max(cells.len() as u64) + MOST_ADDED);
            Some(Ok(SheetRow { number, cells: columns.map(cell).collect() }))
        }))
    }
}

/// The rows of delimited text.
pub(in crate::format) fn rows_of(mut buffer: Buffer) -> SheetRows {
    let head = &buffer.rest().as_bytes()[..buffer.rest().len().min(HEAD)];
    let delimiter = csv::DELIMITERS.iter().copied().max_by_key(|&it| memchr::memchr_iter(it, head).count());
    let mut number = 0;
    Box::new(std::iter::from_fn(move || {
        loop {
            let next = buffer.lines(delimiter).next().map(|row| {
                let cells = row.fields.iter().map(|field| Some(csv::value(row.text, field).into())).collect();
                (cells, row.text.len() + row.end.len())
            });
            if let Some((cells, length)) = next {
                buffer.advance(length);
                number += 1;
                return Some(Ok(SheetRow { number, cells }));
            } else if buffer.is_complete() && buffer.rest().is_empty() {
                return None;
            } else if let Err(error) = buffer.grow("the row") {
                return Some(Err(error));
            }
        }
    }))
}
