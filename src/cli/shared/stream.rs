//! Streams the records of all sources through worker threads, in order and in bounded memory.

use super::advice::FLAGS;
use super::file::refuse_own_output;
use super::input::{InputArgs, Source, TYPED};
use super::progress::Progress;
use super::status::{Done, Failure, Status};
use super::terminal;
use ninefold::internal::Note;
use ninefold::{ReadError, ReadOptions, Reader, Record, Verifier, Workers};
use std::any::Any;

pub use ninefold::internal::Fault;

impl InputArgs {
    /// Runs `work` on batches of records, each from one source, and gives the results to `deliver` in input order.
    ///
    /// A source that cannot be read is reported and the others go on; the status is then [`Status::Failed`].
    pub fn stream<R: Send + 'static>(
        &self,
        work: impl Fn(Vec<Record>) -> R + Sync,
        mut deliver: impl FnMut(R) -> Result<(), Failure>,
    ) -> Done {
        stream(self, self.threads.count, None, &|_, records| Box::new(work(records)), &mut |made| {
            deliver(unboxed(made))
        })
    }

    /// As [`InputArgs::stream`], with the verifier for each batch as a part of one run, so that varisat has its share.
    pub fn stream_run<R: Send + 'static>(
        &self,
        verifier: &Verifier,
        work: impl Fn(&Verifier, Vec<Record>) -> R + Sync,
        mut deliver: impl FnMut(R) -> Result<(), Failure>,
    ) -> Done {
        let work: &Work = &|own, records| Box::new(work(own.unwrap_or(verifier), records));
        stream(self, self.threads.count, Some(verifier), work, &mut |made| deliver(unboxed(made)))
    }

    /// The one puzzle of the input, for a command that takes no more.
    pub fn only_record(&self, command: &str) -> Result<Record, Failure> {
        let mut only = None;
        let mut keep = |batch: Made| {
            let is_second = unboxed::<Vec<Record>>(batch).into_iter().any(|record| only.replace(record).is_some());
            if is_second {
                Err(Failure::new(format!("{command} takes one puzzle, but the input has more")))
            } else {
                Ok(())
            }
        };
        let status = stream(self, 1, None, &|_, batch| Box::new(batch), &mut keep)?;
        only.filter(|_| status == Status::Fine).ok_or_else(|| Failure::new(format!("{command} needs one puzzle")))
    }
}

/// What a command makes of a batch. Its type is erased, so that the threads and their channels are compiled once and
/// not for every command.
type Made = Box<dyn Any + Send>;
type Work<'a> = dyn Fn(Option<&Verifier>, Vec<Record>) -> Made + Sync + 'a;

fn unboxed<R: 'static>(made: Made) -> R {
    *made.downcast().expect("a command is delivered what it made")
}

/// With a verifier, `work` is given the one for each batch of its run.
fn stream(
    input: &InputArgs,
    threads: usize,
    verifier: Option<&Verifier>,
    work: &Work,
    deliver: &mut dyn FnMut(Made) -> Result<(), Failure>,
) -> Done {
    let (sources, options) = (&input.sources()?[..], &input.read_options());
    refuse_own_output(sources.iter().filter_map(Source::file))?;
    let progress = Progress::new(sources.iter().map(Source::length).sum());
    let mut feed = Feed { sources, options, reader: None, following: None, bytes_before: 0 };
    let (mut status, mut has_records) = (Status::Fine, false);
    let mut run = verifier.map(Verifier::run);
    let all_typed = sources.iter().all(|source| matches!(source, Source::Typed(_)));
    Workers::new(if all_typed && sources.len() == 1 { 1 } else { threads }).run(
        |wanted| {
            let (records, reading) = feed.next(wanted)?;
            let verifier = run.as_mut().map(|run| run.next_batch(records.iter().flat_map(Record::puzzle)));
            Some((verifier, records, reading))
        },
        |(verifier, records, reading)| {
            (records.len(), (!records.is_empty()).then(|| work(verifier.as_ref(), records)), reading)
        },
        |(records, result, reading): (usize, Option<Made>, Reading<'_>)| {
            reading.notes.iter().for_each(|note| report(&reading.source.name(), note));
            result.map_or(Ok(()), &mut *deliver)?;
            if let Some(error) = reading.error {
                terminal::error(FLAGS.error(&error));
                status = Status::Failed;
            }
            has_records |= records > 0;
            progress.advance(records, reading.position);
            Ok::<(), Failure>(())
        },
    )?;
    if !has_records && status == Status::Fine {
        return Err(Failure::new("no puzzle found: every file is empty"));
    }
    Ok(status)
}

/// Prints a note on the input of that name. How a typed puzzle was read is not worth a word.
pub fn report(name: &str, note: &Note) {
    if name != TYPED {
        terminal::remark(format_args!("{name}: {note}"));
    }
}

/// What came of reading a batch, besides its records.
struct Reading<'a> {
    source: &'a Source,
    notes: Vec<Note>,
    error: Option<ReadError>,
    position: u64,
}

struct Feed<'a> {
    /// Those not yet finished; `reader` belongs to the first.
    sources: &'a [Source],
    options: &'a ReadOptions,
    reader: Option<Reader>,
    /// That of the second, if it was opened early.
    following: Option<Reader>,
    bytes_before: u64,
}

impl<'a> Feed<'a> {
    /// A book's answers may be in the file before or after it.
    fn open(&mut self, source: &Source, next: Option<&Source>) -> Result<Reader, ReadError> {
        let mut reader = self.following.take().map_or_else(|| source.open(self.options), Ok)?;
        // A file that cannot be opened is reported in its turn.
        self.following = next.filter(|_| reader.is_half_a_book()).and_then(|next| next.open(self.options).ok());
        self.following.iter_mut().for_each(|following| reader.pair_with(following));
        Ok(reader)
    }

    fn next(&mut self, wanted: usize) -> Option<(Vec<Record>, Reading<'a>)> {
        let (source, rest) = self.sources.split_first()?;
        // The reader looks one record ahead.
        let mut records = Vec::with_capacity(wanted + 1);
        let mut reading = Reading { source, notes: Vec::new(), error: None, position: self.bytes_before };
        let read = self.reader.take().map_or_else(|| self.open(source, rest.first()), Ok).and_then(|mut reader| {
            let read = reader.read_batch(&mut records, wanted);
            reading.notes = reader.take_notes();
            reading.position += reader.bytes_read();
            read.map(|()| reader)
        });
        match read {
            Ok(reader) if !records.is_empty() => self.reader = Some(reader),
            ended => {
                reading.error = ended.err();
                (self.sources, self.bytes_before) = (rest, reading.position);
            }
        }
        Some((records, reading))
    }
}
