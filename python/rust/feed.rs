//! Reads the inputs of a call one after another.

use crate::errors::unreadable;
use crate::frame::Records;
use crate::interrupt::Call;
use crate::pieces::{Content, Input};
use ninefold::{ReadError, Reader, Record, Verifier};
use pyo3::prelude::*;
use std::collections::VecDeque;

/// The records of inputs in order, a batch at a time.
pub struct Feed {
    current: Option<Supply>,
    waiting: VecDeque<Content>,
}

enum Supply {
    Reader(Box<Reader>),
    Records(Records),
}

impl Feed {
    pub fn new(inputs: Vec<Input>) -> Self {
        Self { current: None, waiting: inputs.into_iter().map(|input| input.content).collect() }
    }

    /// Up to `wanted` records of one input, and none at the end of the last. An error follows its batch's records.
    pub fn next(&mut self, wanted: usize) -> (Vec<Record>, Result<(), ReadError>) {
        let mut records = Vec::new();
        let read = self.fill(&mut records, wanted);
        if read.is_err() {
            *self = Self::new(Vec::new());
        }
        (records, read)
    }

    fn fill(&mut self, records: &mut Vec<Record>, wanted: usize) -> Result<(), ReadError> {
        loop {
            match &mut self.current {
                Some(Supply::Reader(reader)) => reader.read_batch(records, wanted)?,
                Some(Supply::Records(rows)) => *records = rows.take(wanted).collect::<Result<_, _>>()?,
                None => {}
            }
            if !records.is_empty() {
                return Ok(());
            }
            self.current = Some(match self.waiting.pop_front() {
                Some(Content::Unopened(open)) => Supply::Reader(Box::new(self.paired(open()?))),
                Some(Content::Records(rows)) => Supply::Records(rows),
                None => return Ok(()),
            });
        }
    }

    /// A book's answers may be in the file before or after it.
    fn paired(&mut self, mut reader: Reader) -> Reader {
        let is_next_a_file = matches!(self.waiting.front(), Some(Content::Unopened(_)));
        if is_next_a_file
            && reader.is_half_a_book()
            && let Some(Content::Unopened(open)) = self.waiting.pop_front()
        {
            // A file that cannot be opened is reported in its turn.
            let mut following = open();
            following.iter_mut().for_each(|following| reader.pair_with(following));
            self.waiting.push_front(Content::Unopened(Box::new(|| following)));
        }
        reader
    }
}

/// Runs `work` on the records of all the inputs as one run, and hands the results to `deliver` in order.
pub fn each_batch<R: Send>(
    call: &Call,
    inputs: Vec<Input>,
    work: impl Fn(&Verifier, Vec<Record>) -> PyResult<R> + Sync,
    mut deliver: impl FnMut(R) -> PyResult<()>,
) -> PyResult<()> {
    let (mut feed, mut run) = (Feed::new(inputs), call.verifier.run());
    let next = |wanted| match feed.next(wanted) {
        (batch, Ok(())) if batch.is_empty() => None,
        (batch, read) => Some(read.map(|()| (run.next_batch(batch.iter().flat_map(Record::puzzle)), batch))),
    };
    let work = |read: Result<_, _>| read.map_err(unreadable).and_then(|(verifier, batch)| work(&verifier, batch));
    call.workers.run(next, work, |result| deliver(result?).and_then(|()| call.proceed()))
}
