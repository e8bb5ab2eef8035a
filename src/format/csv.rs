//! The rows and fields of CSV, as `csv_core` cuts them. Fields are slices of the input, so that an error can point into
//! them, and a quote that is never closed spoils no row but its own.

use super::cells::{is_comment, is_space, offset_in};
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use std::{borrow::Cow, cell::RefCell};

pub(super) const DELIMITERS: [u8; 4] = *b"\t;,|";
/// The longest row that may span lines. A quote that stays open for longer is a stray one.
const LONGEST_QUOTE: usize = 32 << 10;

thread_local! {
    /// A reader takes far longer to build than a row to read.
    static READERS: RefCell<Vec<(u8, Reader)>> = RefCell::default();
}

/// The fields of the first row as they are written, and whether the row ends within the text.
fn cut(text: &str, delimiter: u8) -> (Vec<&str>, bool) {
    READERS.with_borrow_mut(|readers| {
        let known = readers.iter().position(|(known, _)| *known == delimiter).unwrap_or_else(|| {
            readers.push((delimiter, ReaderBuilder::new().delimiter(delimiter).build()));
            readers.len() - 1
        });
        let reader = &mut readers[known].1;
        reader.reset();
        let (mut fields, mut start, mut at, mut unquoted) = (Vec::new(), 0, 0, [0; 256]);
        while at < text.len() {
            let (result, read, _) = reader.read_field(&text.as_bytes()[at..], &mut unquoted);
            at += read;
            if let ReadFieldResult::Field { record_end } = result {
                fields.push(&text[std::mem::replace(&mut start, at)..at - 1]);
                if record_end {
                    return (fields, true);
                }
            }
        }
        fields.push(&text[start..]);
        (fields, false)
    })
}

/// The length and the fields of the first row; `None` if more text may lengthen it.
pub(super) fn row(text: &str, delimiter: u8, complete: bool) -> Option<(usize, Vec<&str>)> {
    let line = &text[..memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())];
    let reach =
        &text[..if line.contains('"') { text.ceil_char_boundary(line.len() + LONGEST_QUOTE) } else { line.len() }];
    let (mut fields, is_ended) = cut(reach, delimiter);
    let is_open = |field: &&str| field.starts_with('"') && !field.trim_end().ends_with('"') || *field == "\"";
    if !is_ended && reach.len() == text.len() && !complete {
        return None;
    } else if fields.iter().any(is_open) || !is_ended && reach.len() < text.len() && reach.len() > line.len() {
        fields = line.split(char::from(delimiter)).collect();
    }
    let length = fields.last().map_or(0, |last| offset_in(text, last) + last.len());
    Some((length, fields.into_iter().map(unquoted).collect()))
}

pub(super) fn fields(text: &str, delimiter: u8) -> Vec<&str> {
    row(text, delimiter, true).unwrap_or_default().1
}

/// What a field holds. A spreadsheet keeps a string's leading zeros if it is written as `="007"`.
fn unquoted(field: &str) -> &str {
    let inner = field.trim_start_matches([' ', '=']).strip_prefix('"').and_then(|it| it.trim_end().strip_suffix('"'));
    inner.unwrap_or_else(|| trimmed(field))
}

/// A field without the spaces around it, unless they may be the blanks of a puzzle.
pub(super) fn trimmed(field: &str) -> &str {
    if field.len() == 81 && field.contains("  ") { field } else { field.trim_matches(is_space) }
}

/// The value of a field of that row, with its doubled quotes undone.
pub(super) fn value<'a>(row: &str, field: &'a str) -> Cow<'a, str> {
    let is_escaped =
        field.contains("\"\"") && row.get(..offset_in(row, field)).is_some_and(|it| it.trim_end().ends_with('"'));
    if is_escaped { field.replace("\"\"", "\"").into() } else { field.into() }
}

/// A value as a field, in quotes where it needs them. The first of a row must not pass for a comment.
pub(super) fn field(text: &str, delimiter: u8, is_first: bool) -> Cow<'_, str> {
    let needs_quotes = text.contains([char::from(delimiter), '"', '\n', '\r']) || is_first && is_comment(text);
    if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")).into() } else { text.into() }
}
