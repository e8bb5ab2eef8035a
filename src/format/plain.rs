//! The fast path: a classic 9x9 as 81 characters, at a known place in each line.

use super::{
    Record,
    buffer::{Buffer, line_end},
    record::Extras,
    sink::Sink,
};
use crate::puzzle::Puzzle;

/// The cells of the first 81 bytes, if each is a digit or `blank`. Written without branches, so that it vectorises.
#[inline(always)]
pub(super) fn cells(bytes: &[u8], blank: u8) -> Option<[u8; 81]> {
    let bytes: &[u8; 81] = bytes.first_chunk()?;
    let mut cells = [0; 81];
    let mut largest = 0;
    for (cell, &byte) in cells.iter_mut().zip(bytes) {
        *cell = if byte == blank { 0 } else { byte.wrapping_sub(b'0') };
        largest = largest.max(*cell);
    }
    (largest <= 9).then_some(cells)
}

/// The puzzle, if the text is nothing but 81 digits and dots.
#[inline]
pub(super) fn parse(text: &str) -> Option<Puzzle> {
    cells(text.as_bytes(), b'.').filter(|_| text.len() == 81).map(Puzzle::nine)
}

/// The sign for a blank that a puzzle of 81 characters uses beside 0, if the fast path can take it.
pub(super) fn blank_of(word: &str) -> Option<u8> {
    b"._-*x?".iter().copied().find(|&blank| word.len() == 81 && cells(word.as_bytes(), blank).is_some())
}

/// Takes lines for as long as `find` vouches for them; `false` if it did not for the first.
///
/// Given the text from the start of a line, `find` returns where the puzzle starts and where the line ends.
#[inline(always)]
pub(super) fn run(
    buffer: &mut Buffer,
    sink: &mut Sink,
    blank: u8,
    extras: impl FnOnce() -> Extras,
    find: impl Fn(&str) -> Option<(usize, usize)>,
) -> bool {
    let (text, start) = buffer.shared();
    let (base, first) = (buffer.offset() - start as u64, buffer.place().line);
    let backing = sink.backing(text.clone(), extras());
    // A CR at the very end may be the first half of a CRLF.
    let usable = text.strip_suffix('\r').unwrap_or(text);
    let (mut at, mut line) = (start, first);
    while sink.records.len() < sink.limit && !sink.past_share {
        let Some(rest) = usable.get(at..) else { break };
        let Some((puzzle, length)) = find(rest) else { break };
        let Some(cells) = cells(&rest.as_bytes()[puzzle..], blank) else { break };
        if sink.admit(base + at as u64) {
            let span = at as u32..(at + length) as u32;
            sink.records.push(Record { board: Ok(Puzzle::nine(cells)), line, backing: backing.clone(), span });
        }
        at += length + line_end(&rest.as_bytes()[length..]).len();
        line += 1;
    }
    buffer.advance_lines(at - start, line - first);
    line > first
}
