//! What workbooks and Parquet files have in common: another crate parses them, from their end.

use crate::format::{error::ReadError, source::Stream};
use std::{
    io::{self, Read, Seek, Write},
    panic::{self, AssertUnwindSafe},
};

/// Copies what comes from a pipe or out of a wrapper to where it can be read in any order.
pub(super) fn spool<W: Write + Seek>(stream: Stream, mut copy: W) -> Result<W, ReadError> {
    const MAX_SPOOLED: u64 = 1 << 30;
    if io::copy(&mut stream.take(MAX_SPOOLED + 1), &mut copy)? > MAX_SPOOLED {
        return Err(ReadError::new("a piped or compressed table is over the limit of 1 GiB; save it as a file"));
    }
    copy.rewind()?;
    Ok(copy)
}

/// Runs another crate's parser, which may panic on a damaged file.
pub(super) fn guarded<T, E: ToString>(format: &str, parse: impl FnOnce() -> Result<T, E>) -> Result<T, ReadError> {
    let why = match panic::catch_unwind(AssertUnwindSafe(parse)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => error.to_string(),
        Err(_) => "it is damaged".into(),
    };
    let why = &why[..why.floor_char_boundary(200)];
    Err(ReadError::new(format!("this {format} cannot be read: {why}")))
}

/// A whole number as one; a long one in the rounded form that says what has become of it.
pub(super) fn number(value: f64) -> String {
    if value.abs() >= 1e15 { format!("{value:E}").replace('E', "E+") } else { value.to_string() }
}
