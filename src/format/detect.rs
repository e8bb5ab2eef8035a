//! Which scanner reads a text, judged by its head.

use super::{
    HEAD, Layout, ReadError,
    buffer::{Buffer, lines},
    cells::is_comment,
    decoder::Decoder,
    json, plain,
    sink::Scanner,
    table, text, xml,
};

pub(super) fn scanner(
    buffer: &mut Buffer,
    decoder: &mut Decoder,
    first_row: Option<u64>,
) -> Result<Box<dyn Scanner>, ReadError> {
    // Plain lines need no further look, so a program that sends one and waits gets its answer.
    while buffer.rest().len() <= HEAD && !(buffer.is_drained() && is_plain(buffer.rest())) && !buffer.is_complete() {
        let length = buffer.rest().len();
        buffer.fill_to(length + 1)?;
        if buffer.rest().len() == length {
            break;
        }
    }
    buffer.skip_mark();
    let head = head(buffer);
    refuse_foreign(head)?;
    decoder.survey(head);
    let start = significant(head);
    let layout = decoder.options.layout.filter(|layout| !matches!(layout, Layout::Xlsx | Layout::Parquet));
    let detected = layout.or_else(|| match start.as_bytes().first() {
        _ if first_row.is_some() => None,
        Some(b'<') if start[1..].starts_with(|c: char| c.is_alphabetic() || "?!".contains(c)) => Some(Layout::Xml),
        Some(b'[' | b'{') if json::starts(start) => Some(Layout::Json),
        Some(b'"') if lines(start).next().is_some_and(|line| line.contains("\\n") && json::holds_puzzle(line)) => {
            Some(Layout::Json)
        }
        _ => None,
    });
    let table = match detected {
        Some(Layout::Json) => return Ok(Box::new(json::Scanner::default())),
        Some(Layout::Xml) => return Ok(Box::new(xml::Scanner::default())),
        None | Some(Layout::Csv) => table::Scanner::detect(head, &decoder.options, first_row.is_some())?,
        Some(_) => None,
    };
    let scanner: Box<dyn Scanner> = match table {
        Some(table) => Box::new(table),
        None => Box::new(text::Scanner::new(head, &decoder.options)?),
    };
    if let Some(first) = first_row {
        buffer.number_from(first);
    }
    Ok(scanner)
}

fn is_plain(text: &str) -> bool {
    text.ends_with('\n') && lines(text).all(|line| plain::parse(line).is_some())
}

/// The same text however the reads fell: whole lines, unless the first is longer than the head.
fn head(buffer: &Buffer) -> &str {
    let rest = buffer.rest();
    let limit = HEAD - '\u{feff}'.len_utf8();
    if rest.len() <= limit {
        return rest;
    }
    let head = &rest[..rest.floor_char_boundary(limit)];
    head.rfind(['\n', '\r']).filter(|&end| end > limit / 2).map_or(head, |end| &head[..end])
}

/// The text from its first line that is neither empty nor a comment.
fn significant(head: &str) -> &str {
    let mut rest = head.trim_start();
    while let Some(line) = lines(rest).next().filter(|line| is_comment(line)) {
        let end = if line.starts_with("/*") { rest.find("*/").map(|end| end + 2) } else { None };
        rest = rest[end.unwrap_or(line.len())..].trim_start();
    }
    rest
}

fn refuse_foreign(head: &str) -> Result<(), ReadError> {
    let start = head.trim_start().get(..14).unwrap_or_default().to_ascii_lowercase();
    let sample = &head.as_bytes()[..head.len().min(4096)];
    let controls = sample.iter().filter(|&&byte| byte < 0x20 && !b"\t\n\r\x0c\x1b".contains(&byte)).count();
    let what = if head.starts_with("version https://git-lfs") {
        "a Git LFS pointer, not the data itself; fetch that with `git lfs pull`"
    } else if head.as_bytes().get(257..262) == Some(b"ustar") {
        "a tar archive; unpack it first"
    } else if start == "<!doctype html" || start.starts_with("<html") {
        "a web page; if it was meant to be a download, fetch the raw file"
    } else if controls > 1 + sample.len() / 20 {
        "binary data, not text"
    } else if lines(head).any(|line| line.starts_with("p cnf ")) {
        "a formula in DIMACS CNF, not a puzzle"
    } else {
        return Ok(());
    };
    Err(ReadError::new(format!("this is {what}")))
}
