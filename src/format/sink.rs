//! Where scanners put their records.

use super::{
    ReadError, Record,
    buffer::Buffer,
    decoder::Decoder,
    record::{Backing, Extras, Found, Frame, Origin},
};
use std::{ops::Range, sync::Arc};

/// A reader of one family of layouts.
pub(super) trait Scanner: Send {
    /// Reads on a little, perhaps to no record; `false` at the end of the text.
    fn step(&mut self, buffer: &mut Buffer, decoder: &mut Decoder, sink: &mut Sink) -> Result<bool, ReadError>;

    /// Why the text held no puzzle.
    fn why_empty(&self) -> String;
}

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
    /// Whether the text is only a string within a record, whose own sink will review the puzzle.
    pub nested: bool,
    pub origin: Arc<Origin>,
    /// The layout of the first record, in words.
    pub layout: Option<String>,
}

impl Sink {
    pub fn new(name: String, share: Range<u64>) -> Self {
        let origin = Arc::new(Origin { name, frame: Frame::default() });
        Self {
            records: Vec::new(),
            limit: usize::MAX,
            share,
            seen: 0,
            past_share: false,
            nested: false,
            origin,
            layout: None,
        }
    }

    /// Says what the records are like, before the first of them.
    pub fn begin(&mut self, layout: String, frame: Frame) {
        self.layout = Some(layout);
        self.origin = Arc::new(Origin { name: self.origin.name.clone(), frame });
    }

    /// Counts a record that starts at `offset`, and tells whether it is to be delivered.
    #[inline]
    pub fn admit(&mut self, offset: u64) -> bool {
        self.seen += 1;
        self.past_share |= offset >= self.share.end;
        offset >= self.share.start && !self.past_share
    }

    pub fn backing(&self, text: Arc<String>, extras: Extras) -> Arc<Backing> {
        Arc::new(Backing { text, origin: self.origin.clone(), extras })
    }

    pub fn push(&mut self, decoder: &mut Decoder, found: Found, line: u64, offset: u64, text: String) {
        let board = found.board.map(|puzzle| decoder.with_diagonals(puzzle));
        if let (Ok(puzzle), false) = (&board, self.nested) {
            decoder.review(puzzle, line);
        }
        if self.admit(offset) {
            let span = 0..text.len() as u32;
            let backing = self.backing(Arc::new(text), Extras::Parsed(found.details));
            self.records.push(Record { board, line, backing, span });
        }
    }
}
