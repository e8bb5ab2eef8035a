//! What the fast path needs to know a line or a grid that is written like the last one.

use super::{records::Entry, row::Row};
use crate::format::{
    buffer::line_end,
    cells::{self, may_be_map, nine, words},
    plain::{Plain, blank_of, is_harmless},
};
use itertools::Itertools;

/// The most that may stand before or after the cells of a line.
const LONGEST_NOTE: usize = 50;

pub(super) struct LinePattern {
    start: usize,
    blank: u8,
    solution: Option<usize>,
    /// Whether empty lines may come between the puzzles.
    pub has_gaps: bool,
}

pub(super) struct GridPattern {
    /// The lines above the grid, in which a number may be any other.
    lead: Vec<u8>,
    /// How much of the lead is empty lines.
    gap: usize,
    body: Vec<u8>,
    /// All ones for each byte of the body that is no cell.
    fixed: Vec<u8>,
    places: [u16; 81],
    blank: u8,
    lines: (u64, u64),
    last_end: usize,
}

fn is_gap(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'|' | b'"' | b'\'')
}

impl LinePattern {
    pub fn of(line: &str, is_paired: bool, has_gaps: bool) -> Option<Self> {
        let mut boards = words(line).filter(|word| word.len() == 81).map(|word| cells::offset_in(line, word));
        let (start, solution) = (boards.next().filter(|&start| start < LONGEST_NOTE)?, boards.next());
        let blank = blank_of(&line.as_bytes()[start..][..81]);
        (solution.is_some() == is_paired && line.len() < 4 * 81).then_some(Self { start, blank, solution, has_gaps })
    }

    #[inline(always)]
    pub fn find(&self, text: &str) -> Option<Plain> {
        let rest = text.as_bytes();
        let cells = nine(rest.get(self.start..)?, self.blank).filter(|cells| !may_be_map(cells))?;
        let mut end = self.start + 81;
        if self.start > 0 || self.solution.is_some() || !matches!(rest.get(end)?, b'\n' | b'\r') {
            end = self.line_length(text)?;
        }
        let (mut length, mut lines) = (end + line_end(&rest[end..]).len(), 1);
        while let [b'\n' | b'\r', ..] = rest[length..]
            && self.has_gaps
        {
            (length, lines) = (length + line_end(&rest[length..]).len(), lines + 1);
        }
        Some(Plain { cells, span: 0..end, length, lines: (0, lines), solution: self.solution.map(|at| at as u16) })
    }

    /// Where the line ends, if nothing else on it can be a puzzle or a rule.
    fn line_length(&self, text: &str) -> Option<usize> {
        let rest = text.as_bytes();
        let (id, mut at) = (&rest[..self.start], self.start + 81);
        let is_id = id.iter().all(|byte| byte.is_ascii_hexdigit() || is_gap(byte)) && id.last().is_none_or(is_gap);
        let is_note =
            |note: &str| note.len() < LONGEST_NOTE && note.as_bytes().first().is_none_or(is_gap) && is_harmless(note);
        if let Some(start) = self.solution {
            let (between, solution) = (rest.get(at..start)?, nine(rest.get(start..)?, b'0')?);
            let is_apart =
                between.iter().all(|byte| byte.is_ascii_digit() || is_gap(byte)) && between.last().is_some_and(is_gap);
            let is_full = solution.iter().fold(true, |is_full, &digit| is_full & (digit != 0));
            let is_open = rest[self.start..at]
                .iter()
                .fold(false, |is_open, &cell| is_open | (cell == b'0') | (cell == self.blank));
            (is_apart && is_gap(&between[0]) && is_full && is_open && !may_be_map(&solution)).then_some(())?;
            at = start + 81;
        }
        let length = memchr::memchr2(b'\n', b'\r', &rest[at..])?;
        (is_id && id.first() != Some(&b';') && is_note(text.get(at..at + length)?)).then_some(at + length)
    }
}

impl GridPattern {
    /// `lead` is the lines between the entry and the record before it.
    pub fn of(lead: &[Row], rows: &[Row], entry: &Entry) -> Option<Self> {
        let bytes =
            |rows: &[Row]| rows.iter().flat_map(|row| [row.line.text, row.line.end]).flat_map(str::bytes).collect_vec();
        let (body, base) = (bytes(rows), rows.first()?.line.text.as_ptr() as usize);
        let places = entry.cells.iter().map(|cell| u16::try_from(cell.wrapping_sub(base)).ok());
        let places: [u16; 81] = places.collect::<Option<Vec<_>>>()?.try_into().ok()?;
        let written = places.iter().map(|&at| body.get(usize::from(at)).copied()).collect::<Option<Vec<u8>>>()?;
        let (mut fixed, blank) = (vec![u8::MAX; body.len()], blank_of(&written));
        places.iter().for_each(|&at| fixed[usize::from(at)] = 0);
        let is_same = nine(&written, blank).as_ref() == entry.draft.board.as_ref().ok()?.as_nine();
        // Stars at the corners may mean that the next grid is a game in progress, and bare numbers may be a count.
        let is_plain = !body.windows(2).any(|two| two == b"*-") && lead.iter().all(|row| row.header().is_none());
        let gap = bytes(&lead[..lead.iter().take_while(|row| row.line.text.is_empty()).count()]).len();
        let (lines, last_end) = ((lead.len() as u64, (lead.len() + rows.len()) as u64), rows.last()?.line.end.len());
        (is_same && is_plain && last_end > 0).then(|| Self {
            lead: bytes(lead),
            gap,
            body,
            fixed,
            places,
            blank,
            lines,
            last_end,
        })
    }

    #[inline(always)]
    pub fn find(&self, text: &str) -> Option<Plain> {
        let (rest, mut top) = (text.as_bytes(), 0);
        for expected in self.lead.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
            let digits = || rest[top..].iter().take(8).take_while(|byte| byte.is_ascii_digit()).count();
            top += if expected[0].is_ascii_digit() {
                Some(digits()).filter(|&count| count > 0)?
            } else {
                (rest.get(top)? == &expected[0]).then_some(1)?
            };
        }
        let length = top + self.body.len();
        let body = rest.get(top..length)?;
        let differences =
            body.iter().zip(&self.body).zip(&self.fixed).fold(0, |all, ((a, b), fixed)| all | (a ^ b) & fixed);
        let cells = nine(&self.places.map(|at| body[usize::from(at)]), self.blank)?;
        let is_open = cells.iter().fold(false, |is_open, &digit| is_open | (digit == 0));
        // Where nothing parts the grids, a lost row shows only as a clash.
        let is_sound = differences == 0 && is_open && !may_be_map(&cells) && (top > 0 || !has_clash_in_box(&cells));
        is_sound.then_some(Plain {
            cells,
            span: self.gap..length - self.last_end,
            length,
            lines: self.lines,
            solution: None,
        })
    }
}

fn has_clash_in_box(cells: &[u8; 81]) -> bool {
    let (mut boxes, mut clashes) = ([0u16; 9], 0);
    for (index, &digit) in cells.iter().enumerate() {
        let seen = &mut boxes[index / 27 * 3 + index % 9 / 3];
        clashes |= *seen & 1 << digit;
        *seen |= 1 << digit;
    }
    clashes > 1
}
