//! Feeds a file's lines to `records`, and hands those that are alike to the fast path.

use super::{
    line,
    pattern::{GridPattern, LinePattern},
    pieces::{Content, Pieces},
    records::{self, Entry, ReadString, Records},
    style::Style,
};
use crate::exchange;
use crate::format::{
    board::{self, Board},
    buffer::{Buffer, HEAD, Line, lines},
    cells::words,
    decoder::Decoder,
    error::{Place, ReadError, quoted},
    foreign,
    options::ReadOptions,
    plain::{self, Plain},
    record::{Details, Frame, Parse, Want},
    sink::{self, Sink},
    vocabulary,
};
use itertools::Itertools;
use std::sync::Arc;

enum Pattern {
    Line(LinePattern),
    Grid(Box<GridPattern>),
}

impl Pattern {
    fn find(&self, text: &str) -> Option<Plain> {
        match self {
            Self::Line(pattern) => pattern.find(text),
            Self::Grid(pattern) => pattern.find(text),
        }
    }
}

pub(in crate::format) struct Scanner {
    records: Records,
    /// How the last record was written, if the fast path can read the like of it.
    pattern: Option<Pattern>,
    parse: Parse,
    follows_line: bool,
}

/// The details of a record that the fast path took.
fn details(place: Place, _: Want) -> Details {
    let decoder = &mut Decoder::default();
    let draft = match place.text.contains(['\n', '\r']) {
        true => records::scan(place.text, decoder).pop().map(|entry| entry.draft),
        false => line::read(place.text, decoder).pop(),
    };
    draft.map(|draft| draft.settled(place).details).unwrap_or_default()
}

/// Whether the text ends in a whole puzzle, so that a program that sends one and waits can get its answer.
fn is_answerable(text: &str, options: &ReadOptions) -> bool {
    let last = text.trim_end().rsplit('\n').next().unwrap_or_default();
    let has_puzzle = || board::compact(last, options).iter().any(|it| it.cells.len() > 27 && Board::is_sound(it));
    text.ends_with('\n') && (has_puzzle() || exchange::find_link(last).is_some() && !foreign::is_dotted(last))
}

impl Scanner {
    pub fn new(head: &str, options: &ReadOptions, read_string: ReadString) -> Result<Self, ReadError> {
        let records = Records::new(Style::of(head, options)?, read_string);
        Ok(Self { records, pattern: None, parse: Arc::new(details), follows_line: false })
    }

    /// The pattern of the record that has just been read; `lead` is where the one before it ended.
    fn pattern(
        &self,
        entry: &Entry,
        pieces: &Pieces,
        lead: usize,
        is_sheet: bool,
        decoder: &Decoder,
    ) -> Option<Pattern> {
        let (style, rows) = (&self.records.style, &pieces.rows[entry.rows.clone()]);
        let is_plain = entry.draft.board.as_ref().is_ok_and(|puzzle| puzzle.as_nine().is_some()) && decoder.is_plain();
        match rows {
            _ if !is_plain || !entry.draft.leftovers.is_empty() || is_sheet || style.alternates => None,
            [row] if !style.each_titled => {
                LinePattern::of(row.line.text, self.records.is_paired, !style.is_column).map(Pattern::Line)
            }
            _ if self.records.is_paired || decoder.stated_boxes.is_some() => None,
            _ => Some(Pattern::Grid(GridPattern::of(pieces.rows.get(lead..entry.rows.start)?, rows, entry)?.into())),
        }
    }

    /// Reads pieces until the lookahead runs short or the fast path can go on. Returns the offset that it reached.
    fn read(&mut self, buffer: &Buffer, decoder: &mut Decoder, sink: &mut Sink) -> u64 {
        let (options, end) = (decoder.options.clone(), buffer.offset() + buffer.rest().len() as u64);
        let mut pieces = Pieces::new(buffer.lines(None), buffer.rest(), buffer.is_complete(), &options);
        pieces.follows_line = self.follows_line;
        let (mut at, mut lead, mut offset, mut entries) = (0, 0, buffer.offset(), Vec::new());
        while let Some(next) = self.records.next(&mut pieces, at, decoder, &mut entries) {
            let rows = pieces.get(next - 1).map_or(0..1, |last| last.rows.clone());
            self.follows_line = pieces.get(next - 1).is_some_and(|last| matches!(last.content, Content::Line));
            let is_shared = pieces.get(next).is_some_and(|next| next.rows == rows);
            (at, offset) = (next, pieces.rows[rows.end - 1].line.next_offset());
            self.pattern = entries
                .iter()
                .exactly_one()
                .ok()
                .filter(|_| sink.leftovers.is_empty())
                .and_then(|entry| self.pattern(entry, &pieces, lead, buffer.is_sheet, decoder));
            for Entry { mut draft, layout, rows, text, preamble, cells } in entries.drain(..) {
                let lines: Vec<&Line> = pieces.rows[rows.clone()].iter().map(|row| &row.line).collect();
                sink.begin(layout, || Frame { head: preamble, line_end: lines[0].end, ..Frame::default() });
                let corner = cells.first().and_then(|cell| cell.checked_sub(lines[0].text.as_ptr() as usize));
                draft.details.sheet_cell = sink.sheet_cell(lines[0], corner);
                let sheet = sink.sheet.as_ref().filter(|sheet| sheet.has_others && !cells.is_empty());
                draft.details.id = draft.details.id.or(sheet.map(|sheet| sheet.name.clone()));
                sink.push(decoder, draft, &lines, lines[0], text);
                lead = rows.end;
            }
            let rest = &buffer.rest()[(offset - buffer.offset()) as usize..];
            let finds = |pattern: &Pattern| pattern.find(&rest[pattern.find(rest)?.length..]);
            let is_short = end - offset < HEAD as u64 && !buffer.is_exhausted();
            if !is_shared && (is_short || at > HEAD || self.pattern.as_ref().and_then(finds).is_some()) {
                break;
            }
        }
        offset
    }
}

impl sink::Scanner for Scanner {
    fn step(&mut self, buffer: &mut Buffer, decoder: &mut Decoder, sink: &mut Sink) -> Result<bool, ReadError> {
        let has_run = match self.pattern.as_ref().filter(|_| sink.parts.is_empty()) {
            Some(Pattern::Line(pattern)) => plain::run(buffer, sink, &self.parse, true, |text| pattern.find(text)),
            Some(Pattern::Grid(pattern)) => plain::run(buffer, sink, &self.parse, true, |text| pattern.find(text)),
            None => false,
        };
        if has_run {
            return Ok(true);
        }
        let may_answer = |buffer: &Buffer| buffer.is_drained() && is_answerable(buffer.rest(), &decoder.options);
        while buffer.rest().len() < HEAD
            && !buffer.is_exhausted()
            && (self.records.style.alternates || !may_answer(buffer))
        {
            buffer.fill()?;
        }
        let start = buffer.offset();
        let end = self.read(buffer, decoder, sink);
        buffer.advance((end - start) as usize);
        if end == start && !(buffer.is_complete() && buffer.rest().is_empty()) {
            buffer.grow("the line")?;
        } else if end == start {
            sink.hold(self.records.heading.text.leftovers().into_iter().map(|(_, leftover)| leftover).collect());
            self.records.announced.iter().for_each(|&count| check_count(count, sink.seen, decoder));
        }
        Ok(end > start || !buffer.is_complete() || !buffer.rest().is_empty())
    }

    fn why_empty(&self) -> Option<String> {
        let heading = &self.records.heading;
        let is_name = |name: &str| vocabulary::puzzle_rank(&vocabulary::normal(name)).is_some();
        let is_header =
            |text: &str| lines(heading.written.trim()).count() == 1 && words(text).any(is_name) && !text.contains(' ');
        match &heading.first {
            Some((_, text)) if is_header(text) => None,
            Some((line, text)) => Some(format!(
                "expected a line of 81 cells, a grid, a table, JSON or XML, but line {line} is {}",
                quoted(text)
            )),
            None => (!heading.written.trim().is_empty()).then(|| "there is nothing but comments or borders".into()),
        }
    }
}

/// A number above several puzzles that is no year and no measure of their grid is their count.
fn check_count(announced: usize, seen: u64, decoder: &mut Decoder) {
    let size = decoder.last_size.unwrap_or(9);
    let is_other = size.is_multiple_of(announced)
        || announced == size * size
        || (1901..2100).contains(&announced) && announced != 2000;
    if seen > 1 && announced as u64 > seen && !is_other {
        let remark = || format!("the file starts with the number {announced}, but holds {seen} puzzles");
        decoder.notes.remark("count", remark);
    }
}
