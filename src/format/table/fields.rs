//! The rows and fields of CSV. Fields are slices of the input, so that an error can point into them.

use std::borrow::Cow;

/// One field, without its quotes and the spaces around it.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub raw: &'a str,
    quoted: bool,
}

impl<'a> Field<'a> {
    pub fn text(self) -> Cow<'a, str> {
        if self.quoted && self.raw.contains('"') { self.raw.replace("\"\"", "\"").into() } else { self.raw.into() }
    }
}

/// Where the quote is that closes a field; `text` starts after the one that opens it.
fn closing_quote(text: &[u8]) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + memchr::memchr(b'"', &text[from..])?;
        if text.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        from = at + 2;
    }
}

/// The longest field in quotes that may span lines. A quote that stays open for longer is a stray one.
const LONGEST_QUOTE: usize = 32 << 10;

/// What a field that starts with a quote holds, and where its closing quote ends.
///
/// The error says whether more text could still close it.
fn quoted(text: &str, delimiter: u8) -> Result<(&str, usize), bool> {
    let start = text.len() - text.trim_start_matches([' ', '=']).len();
    let inner = text[start..].strip_prefix('"').ok_or(false)?;
    let close = closing_quote(inner.as_bytes()).ok_or(inner.len() <= LONGEST_QUOTE)?;
    let after = inner[close + 1..].trim_start_matches(' ');
    let spans_too_much = close > LONGEST_QUOTE && inner[..close].contains(['\n', '\r']);
    match after.as_bytes().first() {
        Some(next) if ![delimiter, b'\n', b'\r'].contains(next) || spans_too_much => Err(false),
        _ => Ok((&inner[..close], text.len() - after.len())),
    }
}

/// Where the first row ends, if it ends within the text. With `complete`, no more text will follow.
pub(super) fn row_end(text: &str, delimiter: u8, complete: bool) -> Option<usize> {
    let mut at = 0;
    loop {
        match quoted(&text[at..], delimiter) {
            Ok((_, end)) => at += end,
            Err(true) if !complete => return None,
            Err(_) => {}
        }
        at += memchr::memchr3(delimiter, b'\n', b'\r', &text.as_bytes()[at..])?;
        if text.as_bytes()[at] != delimiter {
            return Some(at);
        }
        at += 1;
    }
}

pub(super) fn split(row: &str, delimiter: u8) -> impl Iterator<Item = Field<'_>> {
    let mut rest = Some(row);
    std::iter::from_fn(move || {
        let text = rest?;
        let inner = quoted(text, delimiter).ok();
        let end =
            inner.map_or_else(|| memchr::memchr(delimiter, text.as_bytes()).unwrap_or(text.len()), |(_, end)| end);
        rest = text.get(end + 1..);
        Some(match inner {
            Some((raw, _)) => Field { raw, quoted: true },
            // Spaces may be the blanks of a puzzle.
            None if end == 81 && text[..end].contains("  ") => Field { raw: &text[..end], quoted: false },
            None => Field { raw: text[..end].trim_matches(crate::format::cells::is_space), quoted: false },
        })
    })
}
