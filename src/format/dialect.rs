//! Which scanner reads a text. That is settled once, by its head.

use super::{
    buffer::{Buffer, HEAD, Source, lines},
    cells::{self, characters, is_comment, words},
    decoder::Decoder,
    draft::Draft,
    error::{ReadError, Setting},
    foreign,
    options::Layout,
    own_book,
    sheets::{html, range},
    sink::Scanner,
    table::{rows, survey},
    text,
    tree::{json, search, xml},
};
use crate::exchange;
use crate::puzzle::MAX_SIZE;

/// Picks the scanner. The buffer of a web page, or of text with a range, becomes one of its rows. With `has_header`
/// the first row is known to name the columns.
pub(super) fn scanner(
    buffer: &mut Buffer,
    decoder: &mut Decoder,
    has_header: bool,
    wrappers: &mut Vec<&str>,
) -> Result<Box<dyn Scanner>, ReadError> {
    let options = decoder.options.clone();
    // Bare puzzles need no further look, so a program that sends one and waits gets its answer.
    let is_puzzle = |line: &str| cells::bare_nine(line).is_some_and(|cells| cells.contains(&0));
    let is_bare = |text: &str| text.ends_with('\n') && lines(text).all(is_puzzle);
    while buffer.rest().len() <= HEAD && !buffer.is_exhausted() && !(buffer.is_drained() && is_bare(buffer.rest())) {
        buffer.fill()?;
    }
    let head = head(buffer);
    if !buffer.is_sheet {
        refuse_foreign(head)?;
    }
    if let Some(program) = exchange::saving_program(head).filter(|_| !buffer.is_sheet && options.layout.is_none()) {
        return Ok(Box::new(foreign::Scanner(program)));
    }
    decoder.survey(head);
    let start = significant(head);
    let layout = match options.layout {
        Some(layout @ (Layout::Line | Layout::Grid | Layout::Marks)) => layout,
        _ if buffer.is_sheet => Layout::Csv,
        Some(layout) => layout,
        None if start.strip_prefix('<').is_some_and(is_tag) => Layout::Xml,
        None if starts_with_link(start) => Layout::Line,
        None if json::starts(start, &options) => Layout::Json,
        None if lines(start).any(cells::is_object) && !start.starts_with('"') => Layout::Line,
        None => Layout::Csv,
    };
    let rows = match (layout, range::Range::asked(&options)?.filter(|_| !buffer.is_sheet)) {
        (Layout::Xml, _) if own_book::is_book(head) => return Ok(Box::new(own_book::Scanner::default())),
        (Layout::Xml, _) if html::is_page(head) => {
            wrappers.push("a web page");
            html::rows(buffer.whole("web page")?, &options)
        }
        (Layout::Xml, _) => return Ok(Box::new(xml::Scanner::default())),
        (Layout::Json, _) => return Ok(Box::new(json::Scanner::default())),
        (_, Some(range)) => range.crop(range::rows_of(std::mem::take(buffer)), false),
        _ => {
            if layout == Layout::Csv
                && let Some(table) = survey::survey(buffer, head, has_header, &options)?
            {
                return Ok(Box::new(rows::Scanner::new(table, has_header)));
            }
            refuse_oversize(head)?;
            return Ok(Box::new(text::scanner::Scanner::new(head, &options, read_string)?));
        }
    };
    *buffer = Buffer::new(Source::Rows(rows), false);
    scanner(buffer, decoder, false, wrappers)
}

/// A link, or a line of JSON among lines of text.
fn read_string(text: &str, decoder: &mut Decoder) -> Draft {
    if cells::is_object(text) { search::only_record(text, decoder) } else { foreign::read_link(text, decoder) }
}

/// Whether what follows a `<` is markup, and not a link in angle brackets.
fn is_tag(tag: &str) -> bool {
    let name = tag.split([' ', '>']).next().unwrap_or_default();
    tag.starts_with(|c: char| c.is_alphabetic() || "?!".contains(c)) && !name.trim_end_matches('/').contains('/')
}

/// Whether the first line is a link, and no row of a table that has one.
fn starts_with_link(start: &str) -> bool {
    let first = lines(start).next().unwrap_or_default().trim();
    let is_row = first.contains(['"', '{']) || first.contains("://") && first.contains([',', '\t', ';']);
    exchange::find_link(first) == Some(first) && !is_row
}

/// The same text however the reads fell: whole lines, unless the first is longer than the head.
fn head(buffer: &Buffer) -> &str {
    let rest = buffer.rest();
    let head = &rest[..rest.floor_char_boundary(HEAD)];
    head.rfind(['\n', '\r']).filter(|&end| end > HEAD / 2 && rest.len() > HEAD).map_or(head, |end| &head[..end])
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
    let sample = &head.as_bytes()[..head.len().min(4096)];
    let controls = sample.iter().filter(|&&byte| byte < 0x20 && !b"\t\n\r\x0c\x1b".contains(&byte)).count();
    let what = if head.starts_with("version https://git-lfs") {
        "a Git LFS pointer, not the data itself; fetch that with `git lfs pull`"
    } else if head.as_bytes().get(257..262) == Some(b"ustar") {
        "a tar archive; unpack it first"
    } else if controls > 1 + sample.len() / 20 {
        let reason = "this is binary data, not text; if it is UTF-16, say utf-16le or utf-16be";
        return Err(ReadError::new(reason).settled_by(Setting::Charset));
    } else if lines(head).any(|line| line.starts_with("p cnf ")) {
        "a formula in DIMACS CNF, not a puzzle"
    } else {
        return Ok(());
    };
    Err(ReadError::new(format!("this is {what}")))
}

/// Refuses a grid that is too large, whose rows would otherwise pass for as many puzzles.
fn refuse_oversize(head: &str) -> Result<(), ReadError> {
    let cut = |line| -> Vec<&str> {
        let all: Vec<&str> = words(line).collect();
        if all.len() > MAX_SIZE { all } else { all.into_iter().flat_map(characters).collect() }
    };
    let first = lines(head)
        .take(8)
        .filter(|line| !is_comment(line))
        .map(|line| cut(line).len())
        .find(|&size| size > MAX_SIZE + 2);
    let Some(size) = first.filter(|&size| size != 81 && size < 144) else { return Ok(()) };
    let rows: Vec<Vec<&str>> = lines(head).take(4 * size).map(cut).filter(|row| row.len() == size).collect();
    let is_large = |row: &&Vec<&str>| row.iter().any(|cell| !cells::suits(cell, size.isqrt().max(9)));
    if rows.len() == size && rows.iter().filter(is_large).count() * 2 > size {
        return Err(ReadError::new(format!("this is a {size}x{size} grid, and the limit is {MAX_SIZE}x{MAX_SIZE}")));
    }
    Ok(())
}
