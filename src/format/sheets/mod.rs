//! Workbooks and Parquet files, turned into CSV so that one reader of tables serves for all.

#[cfg(feature = "parquet")]
mod parquet;
#[cfg(feature = "xlsx")]
mod workbook;

#[cfg(feature = "parquet")]
pub(super) use parquet::parquet;
#[cfg(feature = "xlsx")]
pub(super) use workbook::workbook;

use super::{ReadError, source::Input, write::csv_field};
use std::{
    borrow::Cow,
    cell::Cell,
    fs::File,
    io::{self, Read, Seek},
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

/// The most bytes that are copied from a pipe or out of a wrapper, for a format that must be read from its end.
const MAX_SPOOLED: u64 = 1 << 30;

fn seekable(input: Input) -> Result<File, ReadError> {
    let mut file = match input {
        Input::File(file) => file,
        Input::Stream(stream) => {
            let mut file = tempfile::tempfile()?;
            if io::copy(&mut stream.take(MAX_SPOOLED + 1), &mut file)? > MAX_SPOOLED {
                return Err(ReadError::new(
                    "a piped or compressed table is over the limit of 1 GiB; save it as a file",
                ));
            }
            file
        }
    };
    file.rewind()?;
    Ok(file)
}

/// Runs another crate's parser, which may panic on a damaged file.
fn guarded<T, E: ToString>(format: &str, parse: impl FnOnce() -> Result<T, E>) -> Result<T, ReadError> {
    thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });
    static QUIET_HOOK: Once = Once::new();
    // The panic becomes an error, so it must not be printed too. Any other goes to the hook that was there.
    QUIET_HOOK.call_once(|| {
        let hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_GUARDED.get() {
                hook(panic);
            }
        }));
    });
    IS_GUARDED.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(parse));
    IS_GUARDED.set(false);
    let why = match outcome {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => error.to_string(),
        Err(_) => "it is damaged".into(),
    };
    Err(ReadError::new(format!(
        "this {format} cannot be read: {}",
        why[..why.floor_char_boundary(200)].replace(char::is_control, " ")
    )))
}

/// The most bytes that are kept of a value. Even with every quote doubled, a table can take that as one field.
const LONGEST_VALUE: usize = 16_000;

/// A value as a field of CSV. An essay or a picture beside the puzzle is cut, and says so.
fn field(value: &str) -> Cow<'_, str> {
    if value.len() <= LONGEST_VALUE {
        return csv_field(value);
    }
    let kept = &value[..value.floor_char_boundary(LONGEST_VALUE)];
    csv_field(&format!("{kept} [cut from {} bytes]", value.len())).into_owned().into()
}

/// A whole number as one; a long one in the rounded form that says what has become of it.
fn number(value: f64) -> String {
    if value.abs() >= 1e15 { format!("{value:E}").replace('E', "E+") } else { value.to_string() }
}
