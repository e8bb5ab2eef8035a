//! The fast path: classic 9x9s, each written like a record that a scanner has read in full.

use super::{
    buffer::Buffer,
    draft::Leftover,
    record::{Backing, Parse, Record},
    sink::Sink,
};
use crate::prose::Variant;
use crate::puzzle::Puzzle;
use std::{
    ops::Range,
    sync::{Arc, LazyLock},
};

/// A record at the front of a text.
pub(super) struct Plain {
    pub cells: [u8; 81],
    pub span: Range<usize>,
    /// Where the next record starts.
    pub length: usize,
    /// How many lines come before the puzzle, and how many there are in all.
    pub lines: (u64, u64),
    /// Where the solution starts, within the span.
    pub solution: Option<u16>,
}

/// The sign for a blank that these cells use beside 0.
pub(super) fn blank_of(cells: &[u8]) -> u8 {
    cells.iter().copied().find(|byte| b"._-*x?".contains(byte)).unwrap_or(b'.')
}

/// Whether the text beside a puzzle holds nothing for the gate: no piece of a board, no cell's name, no variant's and
/// no rule. A `false` may be too cautious.
pub(super) fn is_harmless(text: &str) -> bool {
    const LONGEST_NUMBER: usize = 21;
    fn extended(code: usize, letter: u8) -> usize {
        (code << 5 | usize::from(letter & 31)) & 0x7fff
    }
    // How the words for variants start, in five bits a letter. Most text has none, and needs no closer look.
    static STARTS: LazyLock<Vec<bool>> = LazyLock::new(|| {
        let mut starts = vec![false; 0x8000];
        Variant::words().chain(["sud"]).for_each(|word| starts[word.bytes().take(3).fold(0, extended)] = true);
        starts
    });
    let (starts, mut code, mut numerals, mut last) = (&STARTS[..], 0, 0, 0);
    let (mut may_name, mut spaces) = (false, 0);
    for byte in text.bytes() {
        code = if byte.is_ascii_alphabetic() { extended(code, byte) } else { 0 };
        numerals = if matches!(byte, b'0'..=b'9' | b'*' | b'-' | b'.' | b'_' | b'?') { numerals + 1 } else { 0 };
        if numerals == LONGEST_NUMBER || matches!((last, byte), (b'.', b'.') | (b'r' | b'R', b'1'..=b'9') | (_, b'~')) {
            return false;
        }
        may_name |= starts[code] || !byte.is_ascii();
        spaces += usize::from(byte == b' ' && last.is_ascii_alphabetic());
        last = byte;
    }
    !may_name && spaces < 2 || Leftover::in_text(text, "").is_empty()
}

/// Takes records for as long as `find` vouches for them; `false` if it took none. Where what follows a record may
/// belong to it, the last one is `held_back` for the scanner.
#[inline(always)]
pub(super) fn run(
    buffer: &mut Buffer,
    sink: &mut Sink,
    parse: &Parse,
    held_back: bool,
    find: impl Fn(&str) -> Option<Plain>,
) -> bool {
    let (text, start) = buffer.shared();
    let (base, first) = (buffer.offset() - start as u64, buffer.place().line);
    let (origin, parse) = (sink.origin.clone(), Some(parse.clone()));
    let backing = Arc::new(Backing { text: text.clone(), origin, parse, ..Backing::default() });
    // A CR at the very end may be the first half of a CRLF.
    let usable = text.strip_suffix('\r').unwrap_or(text);
    let (mut at, mut line) = (start, first);
    let mut before_last = (at, line, sink.records.len(), sink.seen, sink.past_share);
    while sink.records.len() < sink.limit.saturating_add(held_back.into()) && !before_last.4 {
        let Some(plain) = usable.get(at..).and_then(&find) else { break };
        before_last = (at, line, sink.records.len(), sink.seen, sink.past_share);
        if sink.admit(base + (at + plain.span.start) as u64) {
            let (board, span) =
                (Ok(Puzzle::nine(plain.cells)), (at + plain.span.start) as u32..(at + plain.span.end) as u32);
            let (line, backing) = (line + plain.lines.0, backing.clone());
            sink.records.push(Record { board, line, backing, span, solution: plain.solution });
        }
        (at, line) = (at + plain.length, line + plain.lines.1);
    }
    if held_back {
        let length;
        (at, line, length, sink.seen, sink.past_share) = before_last;
        sink.records.truncate(length);
    }
    buffer.advance_lines(at - start, line - first);
    line > first
}
