//! Where scanners put their drafts, and the gate makes records of them.

use super::{
    buffer::{Buffer, Line},
    decoder::Decoder,
    draft::{Draft, Kind, Leftover},
    error::{Medium, Place, ReadError},
    gate,
    overlap::{self, separate},
    record::{Frame, Origin, Record, Syntax},
};
use crate::puzzle::{Arrangement, Puzzle};
use itertools::Itertools;
use std::{ops::Range, sync::Arc};

/// A reader of one family of layouts. What it finds never depends on how many records are wanted at a time.
pub(super) trait Scanner: Send {
    /// Reads on a little, perhaps to no record; `false` at the end of the text.
    fn step(&mut self, buffer: &mut Buffer, decoder: &mut Decoder, sink: &mut Sink) -> Result<bool, ReadError>;

    /// Why the text held no puzzle; `None` if it is empty, or a header with no row.
    fn why_empty(&self) -> Option<String>;
}

/// A sheet of a workbook.
#[derive(Clone, Default)]
pub(super) struct Sheet {
    pub name: String,
    pub has_others: bool,
    /// The columns that only continue merged cells, and are left out of the rows.
    pub merged_columns: Vec<usize>,
}

/// A draft with its place and its text.
pub(super) struct Found {
    draft: Draft,
    line: u64,
    offset: u64,
    text: String,
}

#[derive(Default)]
pub(super) struct Sink {
    pub records: Vec<Record>,
    /// How long `records` is meant to become.
    pub limit: usize,
    /// Records that start outside these bytes belong to other parts.
    pub share: Range<u64>,
    /// How many records the text has held so far, delivered or not.
    pub seen: u64,
    /// Whether a record beyond the share has come up.
    pub past_share: bool,
    pub origin: Arc<Origin>,
    /// The layout of the first record, in words.
    pub layout: Option<String>,
    /// Whether a row counts as one line even if it has several.
    pub counts_rows: bool,
    pub sheet: Option<Sheet>,
    /// What holds for every record from here on: the file's name, a table's title, a comment.
    pub leftovers: Vec<Leftover>,
    /// The last puzzle that came through the gate.
    pub last: Option<Puzzle>,
    /// The first grids of an arrangement, which wait for the others.
    pub parts: Vec<Found>,
}

impl Sink {
    /// Says what the records are like, before the first of them.
    pub fn begin(&mut self, layout: &str, frame: impl FnOnce() -> Frame) {
        if self.seen == 0 && self.parts.is_empty() {
            self.layout = Some(layout.into());
            Arc::make_mut(&mut self.origin).frame = frame();
        }
    }

    pub fn is_full(&self) -> bool {
        self.past_share || self.records.len() >= self.limit
    }

    /// Counts a record that starts at `offset`, and tells whether it is to be delivered.
    #[inline]
    pub fn admit(&mut self, offset: u64) -> bool {
        self.seen += 1;
        self.past_share |= offset >= self.share.end;
        offset >= self.share.start && !self.past_share
    }

    /// Takes leftovers that hold for every record from here on. One of each is enough.
    pub fn hold(&mut self, leftovers: Vec<Leftover>) {
        const MOST: usize = 64;
        for leftover in leftovers {
            if self.leftovers.len() < MOST && self.leftovers.iter().all(|held| held.kind != leftover.kind) {
                self.leftovers.push(leftover);
            }
        }
    }

    /// Takes a draft that lies in `lines`, and starts at `start`.
    pub fn push(&mut self, decoder: &mut Decoder, mut draft: Draft, lines: &[&Line], start: &Line, text: String) {
        draft.leftovers.extend(self.leftovers.iter().cloned());
        draft.details.is_scattered |= overlap::settle(&mut draft, &decoder.options);
        for spot in draft.spots().filter(|spot| spot.line == 0) {
            let line = *lines.iter().find(|line| spot.offset_in(line.text).is_some()).unwrap_or(&start);
            let cell = self.sheet_cell(line, spot.offset_in(line.text));
            spot.settle(line.place());
            if self.counts_rows {
                (spot.line, spot.sheet_cell) = (line.number, cell);
            }
        }
        // Each row of a table is one record.
        let may_be_part = draft.board.as_ref().map_or(!self.parts.is_empty(), |puzzle| puzzle.as_nine().is_some())
            && !matches!(self.origin.frame.syntax, Syntax::Table { .. });
        let named = separate::named(&self.parts.first().map_or(&draft, |first| &first.draft).leftovers);
        // A grid may start with the names of its columns, which stand before line 1.
        let found = Found { draft, line: start.number.max(1), offset: start.offset, text };
        match named.iter().map(|arrangement| arrangement.corners().count()).all_equal_value() {
            Ok(count) if may_be_part => {
                self.parts.push(found);
                if self.parts.len() == count {
                    self.release(decoder);
                }
            }
            _ => {
                self.release(decoder);
                self.deliver(decoder, found);
            }
        }
    }

    /// Takes the draft of a printed grid, which is a whole puzzle and lies in no text.
    pub fn push_printed(&mut self, decoder: &mut Decoder, draft: Draft) {
        let page = draft.details.medium.page();
        if let Some(reading) = draft.details.reading.as_ref().filter(|_| draft.details.doubtful.is_empty()) {
            let place = page.map_or_else(String::new, |page| format!("page {page}: "));
            let is_classic = draft.board.as_ref().is_ok_and(|puzzle| puzzle.rules().is_classic());
            let rules = if is_classic && decoder.options.rules.is_empty() { "; classic rules are assumed" } else { "" };
            decoder.notes.add(format!("{place}the digits were read by their shapes as {reading}{rules}"));
        }
        let text = draft.board.as_ref().map(Puzzle::to_string).unwrap_or_default();
        let draft = draft.beside(self.leftovers.iter().cloned());
        self.deliver(decoder, Found { draft, line: page.unwrap_or(1), offset: 0, text });
    }

    /// Delivers the grids that wait: as one puzzle, or else each under the name that made them wait.
    pub fn release(&mut self, decoder: &mut Decoder) {
        let parts = std::mem::take(&mut self.parts);
        let Some(first) = parts.first() else { return };
        if let Some(draft) = separate::join(&parts.iter().map(|part| &part.draft).collect_vec(), None) {
            let text = parts.iter().map(|part| &part.text).join("\n");
            return self.deliver(decoder, Found { draft, text, ..*first });
        }
        let names = first.draft.leftovers.iter().filter(|it| !separate::named(std::slice::from_ref(it)).is_empty());
        let names = names.cloned().collect_vec();
        for part in parts {
            self.deliver(decoder, Found { draft: part.draft.beside(names.clone()), ..part });
        }
    }

    fn deliver(&mut self, decoder: &mut Decoder, Found { mut draft, line, offset, text }: Found) {
        if let (Ok(puzzle), Medium::Text) = (&draft.board, draft.details.medium) {
            decoder.review(puzzle, line);
            if let Some(found) =
                (!puzzle.is_plain() && !draft.is_shape_stated).then(|| Arrangement::of(&puzzle.geometry())).flatten()
            {
                decoder.notes.remark("overlap", || format!("the grids overlap as in {found}"));
            }
        }
        if !self.admit(offset) {
            return;
        }
        let options = &decoder.options;
        let is_ruled =
            self.leftovers.iter().any(|it| matches!(it.kind, Kind::Rule(_) | Kind::Diagonal(_) | Kind::Arranged(_)));
        draft.details.is_scattered |= is_ruled || !options.rules.is_empty();
        let (mut board, details) = gate::resolve(draft, options);
        match &mut board {
            Ok(puzzle) => self.last = Some(puzzle.clone()),
            Err(invalid) => {
                invalid.spot_mut().settle(Place::new("", line));
                invalid.spot_mut().medium = details.medium;
            }
        }
        self.records.push(Record::of((board, details), line, text, self.origin.clone()));
    }

    /// In a workbook, the name of the row's cell at that offset, or else of its first cell with a value.
    pub fn sheet_cell(&self, row: &Line, offset: Option<usize>) -> Option<String> {
        let sheet = self.sheet.as_ref()?;
        let start = |field: &str| super::cells::offset_in(row.text, field);
        let at = offset.and_then(|offset| row.fields.iter().rposition(|field| start(field) <= offset));
        let column = at.or(row.fields.iter().position(|field| !field.is_empty())).unwrap_or(0);
        let mut number = 1 + sheet.merged_columns.iter().fold(column, |at, &merged| at + usize::from(merged <= at));
        let mut letters = String::new();
        while let Some(rest) = number.checked_sub(1) {
            letters.insert(0, char::from(b'A' + (rest % 26) as u8));
            number = rest / 26;
        }
        Some(format!("{}!{letters}{}", sheet.name, row.number))
    }
}
