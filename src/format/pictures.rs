//! A picture file's grids, as printed grids.

use super::{
    buffer::Buffer,
    decoder::Decoder,
    error::ReadError,
    printed::{self, Board, Doubt, Houses, Printed},
    sink::{self, Sink},
    source::Stream,
};
use crate::picture::{self, Reading, Seen};
use crate::puzzle::Geometry;
use std::io::Read;

impl From<Reading> for Printed {
    fn from(reading: Reading) -> Self {
        let Seen { size, symbols, boxes, doubt, doubtful, unread } = match reading.grid {
            Ok(seen) => seen,
            Err(why) => return Self::picture(Err(why)),
        };
        let board = Geometry::new(size, size).map_err(|error| error.to_string()).map(|geometry| Board {
            geometry,
            symbols: symbols.into_iter().map(String::from_iter).collect(),
            houses: boxes.map_or(Houses::Unmarked, |(rows, columns)| Houses::Boxes(rows, columns)),
            cages: Vec::new(),
        });
        Self { unread, doubt: doubt.map(|why| Doubt { why, cells: doubtful }), ..Self::picture(board) }
    }
}

pub(super) struct Scanner {
    grids: printed::Scanner,
    notes: Vec<&'static str>,
}

impl Scanner {
    /// Reads the picture. Yesterday's answer, and a neighbour that the edge cuts through, are not what it was taken for.
    pub fn new(stream: Stream) -> Result<Self, ReadError> {
        let mut bytes = Vec::new();
        stream.take(picture::MOST_BYTES + 1).read_to_end(&mut bytes)?;
        let mut readings = picture::read(&picture::decode(&bytes).map_err(ReadError::new)?);
        let mut notes = Vec::new();
        let mut leave_out = |note, is_aside: fn(&Reading, &Reading) -> bool| {
            let is_left_out = |reading| readings.iter().any(|other| is_aside(reading, other));
            let mut left_out = Vec::from_iter(readings.iter().map(is_left_out)).into_iter();
            notes.extend(left_out.as_slice().contains(&true).then_some(note));
            readings.retain(|_| left_out.next() == Some(false));
        };
        leave_out("a full grid beside the puzzle is taken for an answer, and left out", |it, other| {
            it.is_full && !other.is_full && (!other.is_cut_off || other.area() > it.area())
        });
        leave_out("a grid that runs off the picture is left out", |it, other| {
            it.is_cut_off && !other.is_cut_off && other.area() > it.area() / 2.0
        });
        Ok(Self { grids: printed::Scanner(readings.into_iter().map(Printed::from).collect()), notes })
    }
}

impl sink::Scanner for Scanner {
    fn step(&mut self, buffer: &mut Buffer, decoder: &mut Decoder, sink: &mut Sink) -> Result<bool, ReadError> {
        self.notes.drain(..).for_each(|note| decoder.notes.add(note.into()));
        self.grids.step(buffer, decoder, sink)
    }

    fn why_empty(&self) -> Option<String> {
        Some("the picture shows no grid with legible digits".into())
    }
}
